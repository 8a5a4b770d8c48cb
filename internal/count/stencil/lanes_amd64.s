//go:build !purego

#include "textflag.h"

// The kernels work on whole vectors. They keep what the first and the last held, and at the end put back the parts of
// those that lie outside the lanes.
//
// CX is the byte that comes next, DX the end, and Y15 the modulus. R8 and R9 are the first source and the end of them.

// A vector that is read from here has some bytes of all ones, and then zeros.
DATA edge<>+0(SB)/8, $-1
DATA edge<>+8(SB)/8, $-1
DATA edge<>+16(SB)/8, $-1
DATA edge<>+24(SB)/8, $-1
GLOBL edge<>(SB), RODATA|NOPTR, $64

#define LOAD(offset, sum) VMOVDQU offset(SI)(CX*1), sum
#define STORE(offset, sum) VMOVDQU sum, offset(DI)(CX*1)
#define ADD16(offset, sum) VPADDW offset(SI)(CX*1), sum, sum; VPSUBW Y15, sum, Y4; VPMINUW Y4, sum, sum
#define ADD32(offset, sum) VPADDD offset(SI)(CX*1), sum, sum; VPSUBD Y15, sum, Y4; VPMINUD Y4, sum, sum
#define ADD64(offset, sum) VPADDQ offset(SI)(CX*1), sum, sum
#define ONE(op) op(0, Y0)
#define FOUR(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)
#define EIGHT(op) FOUR(op); op(128, Y5); op(160, Y6); op(192, Y7); op(224, Y8)

// BLOCKS sums so many bytes at a time, while their last vector begins before the end.
#define BLOCKS(bytes, again, source, stored, done, load, add, store) \
again:                       \
	LEAQ (bytes-32)(CX), AX; \
	CMPQ AX, DX;             \
	JGE  done;               \
	MOVQ (R8), SI;           \
	load;                    \
	LEAQ 24(R8), BX;         \
	CMPQ BX, R9;             \
	JEQ  stored;             \
source:                      \
	MOVQ (BX), SI;           \
	add;                     \
	ADDQ $24, BX;            \
	CMPQ BX, R9;             \
	JNE  source;             \
stored:                      \
	store;                   \
	ADDQ $bytes, CX;         \
	JMP  again;              \
done:

// KEEP finds the vector that a byte lies in, and loads what that holds, and a mask of its bytes before that one.
#define KEEP(byte, past, vector, old, mask) \
	LEAQ    -past(byte), vector;  \
	ANDQ    $-32, vector;         \
	VMOVDQU (DI)(vector*1), old;  \
	LEAQ    edge<>+32(SB), AX;    \
	ADDQ    vector, AX;           \
	SUBQ    byte, AX;             \
	VMOVDQU (AX), mask

// SUM is the body of each kernel, for lanes of 2^shift bytes.
#define SUM(shift, add) \
	LEAQ (R9)(R9*2), R9;        \
	LEAQ (R8)(R9*8), R9;        \
	SHLQ $shift, CX;            \
	SHLQ $shift, DX;            \
	KEEP(CX, 0, R10, Y10, Y11); \
	KEEP(DX, 1, R11, Y12, Y13); \
	MOVQ R10, CX;               \
	BLOCKS(256, again8, source8, stored8, done8, EIGHT(LOAD), EIGHT(add), EIGHT(STORE)); \
	BLOCKS(128, again4, source4, stored4, done4, FOUR(LOAD), FOUR(add), FOUR(STORE));    \
	BLOCKS(32, again1, source1, stored1, done1, ONE(LOAD), ONE(add), ONE(STORE));        \
	VPBLENDVB Y13, (DI)(R11*1), Y12, Y0; \
	VMOVDQU   Y0, (DI)(R11*1);           \
	VMOVDQU   (DI)(R10*1), Y0;           \
	VPBLENDVB Y11, Y10, Y0, Y0;          \
	VMOVDQU   Y0, (DI)(R10*1);           \
	VZEROUPPER

// func sum16AVX2(dst []uint16, sources [][]uint16, from, end int, modulus uint16)
TEXT ·sum16AVX2(SB), NOSPLIT, $0-66
	MOVQ         dst_base+0(FP), DI
	MOVQ         sources_base+24(FP), R8
	MOVQ         sources_len+32(FP), R9
	MOVQ         from+48(FP), CX
	MOVQ         end+56(FP), DX
	MOVWLZX      modulus+64(FP), AX
	VMOVD        AX, X15
	VPBROADCASTW X15, Y15
	SUM(1, ADD16)
	RET

// func sum32AVX2(dst []uint32, sources [][]uint32, from, end int, modulus uint32)
TEXT ·sum32AVX2(SB), NOSPLIT, $0-68
	MOVQ         dst_base+0(FP), DI
	MOVQ         sources_base+24(FP), R8
	MOVQ         sources_len+32(FP), R9
	MOVQ         from+48(FP), CX
	MOVQ         end+56(FP), DX
	MOVL         modulus+64(FP), AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	SUM(2, ADD32)
	RET

// func sum64AVX2(dst []uint64, sources [][]uint64, from, end int, modulus uint64)
TEXT ·sum64AVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ sources_base+24(FP), R8
	MOVQ sources_len+32(FP), R9
	MOVQ from+48(FP), CX
	MOVQ end+56(FP), DX
	SUM(3, ADD64)
	RET
