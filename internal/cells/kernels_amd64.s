//go:build !purego

#include "textflag.h"

// Each leaf is its twin in kernels.go. CX counts the words that are left, and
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

// ADDMOD leaves dst+src modulo Y15 in sum. A negative difference picks the plain sum.
#define ADDMOD(offset, sum, spare) \
	VMOVDQU   offset(SI)(CX*8), sum;      \
	VPADDQ    offset(DI)(CX*8), sum, sum; \
	VPSUBQ    Y15, sum, spare;            \
	VBLENDVPD spare, sum, spare, sum

// func addModAVX2(dst, src []uint64, modulus uint64)
TEXT ·addModAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVQ         modulus+48(FP), DX
	VPBROADCASTQ modulus+48(FP), Y15
	SUBQ         $8, CX
	JLT          ones
	PCALIGN      $32

eight:
	ADDMOD(32, Y1, Y3)
	ADDMOD(0, Y0, Y2)
	VMOVDQU Y1, 32(DI)(CX*8)
	VMOVDQU Y0, (DI)(CX*8)
	SUBQ    $8, CX
	JGE     eight

ones:
	ADDQ $7, CX
	JLT  done

one:
	MOVQ    (SI)(CX*8), AX
	ADDQ    (DI)(CX*8), AX
	MOVQ    AX, BX
	SUBQ    DX, BX
	CMOVQCC BX, AX
	MOVQ    AX, (DI)(CX*8)
	DECQ    CX
	JGE     one

done:
	VZEROUPPER
	RET

// EACHGAP runs body with SI at the words that are a gap behind DI, for each of
// the R9 gaps at R8.
#define EACHGAP(label, body) \
	MOVQ R9, BX;          \
label:                    \
	MOVQ -8(R8)(BX*8), AX; \
	NEGQ AX;              \
	LEAQ (DI)(AX*8), SI;  \
	body;                 \
	DECQ BX;              \
	JNZ  label

#define ADD16 \
	VPADDQ 96(SI), Y3, Y3; \
	VPADDQ 64(SI), Y2, Y2; \
	VPADDQ 32(SI), Y1, Y1; \
	VPADDQ (SI), Y0, Y0
#define ADD4 VPADDQ (SI), Y0, Y0
#define ADD1 ADDQ (SI), DX

// func addBehindAVX2(words []uint64, lo int, gaps []int)
TEXT ·addBehindAVX2(SB), NOSPLIT, $0-56
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), CX
	LEAQ (DI)(CX*8), DI
	SUBQ lo+24(FP), CX
	MOVQ gaps_base+32(FP), R8
	MOVQ gaps_len+40(FP), R9
	SUBQ $16, CX
	JLT  fours

sixteen:
	SUBQ    $128, DI
	VMOVDQU 96(DI), Y3
	VMOVDQU 64(DI), Y2
	VMOVDQU 32(DI), Y1
	VMOVDQU (DI), Y0
	EACHGAP(gap16, ADD16)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y0, (DI)
	SUBQ    $16, CX
	JGE     sixteen

fours:
	ADDQ $12, CX
	JLT  ones

four:
	SUBQ    $32, DI
	VMOVDQU (DI), Y0
	EACHGAP(gap4, ADD4)
	VMOVDQU Y0, (DI)
	SUBQ    $4, CX
	JGE     four

ones:
	ADDQ $3, CX
	JLT  done

one:
	SUBQ $8, DI
	MOVQ (DI), DX
	EACHGAP(gap1, ADD1)
	MOVQ DX, (DI)
	DECQ CX
	JGE  one

done:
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
