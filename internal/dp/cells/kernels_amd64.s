//go:build !purego

#include "textflag.h"

// Each kernel does what its generic fallback does in kernels.go. CX counts the words that are left, and
// every load of a block comes before its stores, since the rows may overlap.

// func addAVX2(dst, src []uint64)
TEXT ·addAVX2(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	SUBQ $16, CX
	JLT  fours
	PCALIGN $32

sixteen:
	VMOVDQU 96(SI)(CX*8), Y3
	VMOVDQU 64(SI)(CX*8), Y2
	VMOVDQU 32(SI)(CX*8), Y1
	VMOVDQU (SI)(CX*8), Y0
	VPADDQ  96(DI)(CX*8), Y3, Y3
	VPADDQ  64(DI)(CX*8), Y2, Y2
	VPADDQ  32(DI)(CX*8), Y1, Y1
	VPADDQ  (DI)(CX*8), Y0, Y0
	VMOVDQU Y3, 96(DI)(CX*8)
	VMOVDQU Y2, 64(DI)(CX*8)
	VMOVDQU Y1, 32(DI)(CX*8)
	VMOVDQU Y0, (DI)(CX*8)
	SUBQ    $16, CX
	JGE     sixteen

fours:
	ADDQ $12, CX
	JLT  ones

four:
	VMOVDQU (SI)(CX*8), Y0
	VPADDQ  (DI)(CX*8), Y0, Y0
	VMOVDQU Y0, (DI)(CX*8)
	SUBQ    $4, CX
	JGE     four

ones:
	ADDQ $3, CX
	JLT  done

one:
	MOVQ (SI)(CX*8), AX
	ADDQ AX, (DI)(CX*8)
	DECQ CX
	JGE  one

done:
	VZEROUPPER
	RET

// BLOCK sums the R9 sources at R8 into dst, size words at a time while there are that many.
#define BLOCK(size, again, source, done, load, add, store) \
	SUBQ size, CX;     \
	JLT  done;         \
again:                 \
	MOVQ (R8), SI;     \
	load;              \
	LEAQ 24(R8), BX;   \
source:                \
	MOVQ (BX), SI;     \
	add;               \
	ADDQ $24, BX;      \
	CMPQ BX, R9;       \
	JNE  source;       \
	store;             \
	SUBQ size, CX;     \
	JGE  again;        \
done:                  \
	ADDQ size, CX

#define LOAD(offset, sum) VMOVDQU offset(SI)(CX*8), sum
#define STORE(offset, sum) VMOVDQU sum, offset(DI)(CX*8)
#define ADD(offset, sum) VPADDQ offset(SI)(CX*8), sum, sum
#define ADD1 ADDQ (SI)(CX*8), AX
#define FOUR(op) op(96, Y3); op(64, Y2); op(32, Y1); op(0, Y0)

// ADDMOD adds modulo Y15. A negative difference picks the plain sum.
#define ADDMOD(offset, sum) \
	ADD(offset, sum);       \
	VPSUBQ    Y15, sum, Y4; \
	VBLENDVPD Y4, sum, Y4, sum

#define ADDMOD1 \
	ADD1;            \
	MOVQ    AX, R10; \
	SUBQ    DX, R10; \
	CMOVQCC R10, AX

#define LOAD1 MOVQ (SI)(CX*8), AX
#define STORE1 MOVQ AX, (DI)(CX*8)

// func sumAVX2(dst []uint64, sources [][]uint64)
TEXT ·sumAVX2(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ sources_base+24(FP), R8
	MOVQ sources_len+32(FP), R9
	LEAQ (R9)(R9*2), R9
	LEAQ (R8)(R9*8), R9
	BLOCK($16, again16, source16, done16, FOUR(LOAD), FOUR(ADD), FOUR(STORE))
	BLOCK($4, again4, source4, done4, LOAD(0, Y0), ADD(0, Y0), STORE(0, Y0))
	BLOCK($1, again1, source1, done1, LOAD1, ADD1, STORE1)
	VZEROUPPER
	RET

// func sumModAVX2(dst []uint64, sources [][]uint64, modulus uint64)
TEXT ·sumModAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         sources_base+24(FP), R8
	MOVQ         sources_len+32(FP), R9
	MOVQ         modulus+48(FP), DX
	VPBROADCASTQ modulus+48(FP), Y15
	LEAQ         (R9)(R9*2), R9
	LEAQ         (R8)(R9*8), R9
	BLOCK($16, again16, source16, done16, FOUR(LOAD), FOUR(ADDMOD), FOUR(STORE))
	BLOCK($4, again4, source4, done4, LOAD(0, Y0), ADDMOD(0, Y0), STORE(0, Y0))
	BLOCK($1, again1, source1, done1, LOAD1, ADDMOD1, STORE1)
	VZEROUPPER
	RET

// Shifting the mask by these brings the bits of its last four words to the lanes' signs.
DATA lanes<>+0(SB)/8, $3
DATA lanes<>+8(SB)/8, $2
DATA lanes<>+16(SB)/8, $1
DATA lanes<>+24(SB)/8, $0
GLOBL lanes<>(SB), RODATA|NOPTR, $32

// SPREAD puts a word of a mask in Y13, ready for CLEAR.
#define SPREAD(word) VPBROADCASTQ word, Y13; VPSLLVQ lanes<>(SB), Y13, Y13

// CLEAR stores a vector with Y14, which is 0, in the lanes whose bits are set. Then it moves on to the next four bits.
#define CLEAR(offset, kept) \
	VBLENDVPD Y13, Y14, kept, kept; \
	STORE(offset, kept);            \
	VPSLLQ    $4, Y13, Y13

#define LOADDST(offset, sum) VMOVDQU offset(DI)(CX*8), sum

// func clearBlockAVX2(block *[64]uint64, mask uint64)
TEXT ·clearBlockAVX2(SB), NOSPLIT, $0-16
	MOVQ  block+0(FP), DI
	SPREAD(mask+8(FP))
	VPXOR Y14, Y14, Y14
	MOVQ  $48, CX

sixteen:
	FOUR(LOADDST)
	FOUR(CLEAR)
	SUBQ $16, CX
	JGE  sixteen
	VZEROUPPER
	RET

// func addModMaskedAVX2(dst, src, mask []uint64, modulus uint64)
TEXT ·addModMaskedAVX2(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVQ         mask_base+48(FP), R8
	MOVQ         mask_len+56(FP), R9
	VPBROADCASTQ modulus+72(FP), Y15
	VPXOR        Y14, Y14, Y14

block:
	SPREAD(-8(R8)(R9*8))

sixteen:
	SUBQ  $16, CX
	FOUR(LOADDST)
	FOUR(ADDMOD)
	FOUR(CLEAR)
	TESTQ $63, CX
	JNE   sixteen
	DECQ  R9
	JGT   block
	VZEROUPPER
	RET

// CARRY leaves a vector's low bits, plus the spare bits of the words below, in low.
#define CARRY(offset, below, low, high) \
	VPAND   offset(DI)(R8*8), Y15, low; \
	VMOVDQU below(DI)(R8*8), high;      \
	VPSRLVQ Y14, high, high;            \
	VPADDQ  high, low, low

// func carryAVX2(words []uint64, limb uint)
TEXT ·carryAVX2(SB), NOSPLIT, $0-32
	MOVQ         words_base+0(FP), DI
	MOVQ         words_len+8(FP), R8
	MOVQ         limb+24(FP), CX
	MOVQ         $1, DX
	SHLQ         CX, DX
	DECQ         DX
	VMOVQ        DX, X15
	VPBROADCASTQ X15, Y15
	VPBROADCASTQ limb+24(FP), Y14
	SUBQ         $8, R8
	JLE          ones
	PCALIGN      $32

eight:
	CARRY(32, 24, Y1, Y3)
	CARRY(0, -8, Y0, Y2)
	VMOVDQU Y1, 32(DI)(R8*8)
	VMOVDQU Y0, (DI)(R8*8)
	SUBQ    $8, R8
	JGT     eight

ones:
	ADDQ $7, R8
	JLE  first

one:
	MOVQ (DI)(R8*8), AX
	ANDQ DX, AX
	MOVQ -8(DI)(R8*8), BX
	SHRQ CX, BX
	ADDQ BX, AX
	MOVQ AX, (DI)(R8*8)
	DECQ R8
	JGT  one

first:
	ANDQ DX, (DI)
	VZEROUPPER
	RET
