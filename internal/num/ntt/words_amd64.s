//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "field_amd64.h"

// func spreadAVX2(dst *residues, src *big.Word, n, width int)
//
// Each turn of the loop reads one coefficient as two overlapping words, its first 8 bytes
// and its last 8, so it reads nothing beyond the coefficient. They give the low piece, of 5
// bytes (see lowBits), and the high piece.
//
// AVX2 can't convert a 64-bit integer to a float64. So the low piece is ORed into the
// mantissa of 2^52, whose last bit is worth 1, and 2^52 is subtracted. The high piece is
// treated likewise with 2^92, whose last bit is worth 2^40, and so comes out already
// shifted. It is reduced, and the low piece is added, which leaves little over p/2.
//
//	SI, DI     the coefficient's bytes, and its residues
//	BX, CX     the width, and the coefficients that are left, from n > 0
//	Y12        the mask of the low piece
//	Y11, Y10   2^52 and 2^92
//	Y9         8·(5 + 8 − width): the bits of the last 8 bytes that belong to the low piece
TEXT ·spreadAVX2(SB), NOSPLIT, $0-32
	LEAQ ·fourPrimes(SB), AX
	LOAD_FIELD
	BROADCAST(0x000000ffffffffff, X12, Y12)
	BROADCAST(0x4330000000000000, X11, Y11)
	BROADCAST(0x45b0000000000000, X10, Y10)
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         width+24(FP), BX
	MOVQ         $13, AX
	SUBQ         BX, AX
	SHLQ         $3, AX
	VMOVQ        AX, X9
	VPBROADCASTQ X9, Y9

loop:
	VPBROADCASTQ -8(SI)(BX*1), Y1
	VPBROADCASTQ (SI), Y0
	VPSRLVQ      Y9, Y1, Y1
	VPAND        Y12, Y0, Y0
	VPOR         Y10, Y1, Y1
	VPOR         Y11, Y0, Y0
	VSUBPD       Y10, Y1, Y1
	VSUBPD       Y11, Y0, Y0
	REDUCE(Y1, Y2)
	VADDPD       Y1, Y0, Y0
	VMOVUPD      Y0, (DI)
	ADDQ         BX, SI
	ADDQ         $32, DI
	DECQ         CX
	JNZ          loop
	VZEROUPPER
	RET

// MULTIPLIERS replaces a coefficient's residues in memory with its four multipliers (see
// remainderTheorem), as integers. Two swaps and additions put Σ ±y_i/p_i in every lane, and
// VROUNDPD $8 rounds it to the nearest integer, k. The bias in Y9 includes 2^52, so each
// multiplier ends up as the mantissa of its lane, and the XOR clears the exponent.
#define MULTIPLIERS(at) \
	VMOVUPD     at, Y0;          \
	MULMOD(Y12, Y0, Y1, Y2);     \
	VMULPD      Y11, Y0, Y1;     \
	VADDPD      Y9, Y0, Y0;      \
	VPERM2F128  $1, Y1, Y1, Y2;  \
	VADDPD      Y2, Y1, Y1;      \
	VPERMILPD   $5, Y1, Y2;      \
	VADDPD      Y2, Y1, Y1;      \
	VROUNDPD    $8, Y1, Y1;      \
	VFMADD231PD Y10, Y1, Y0;     \
	VPXOR       Y8, Y0, Y0;      \
	VMOVUPD     Y0, at

// ACCUMULATE adds one multiplier times its cofactor to R8, R9, R10, low word first, modulo
// 2^192. It overwrites AX, DX and R11 to R13.
#define ACCUMULATE(lane) \
	MOVQ  (8*lane)(SI), DX;                                   \
	MULXQ (remainderTheorem_cofactors+24*lane)(BX), AX, R11;  \
	MULXQ (remainderTheorem_cofactors+24*lane+8)(BX), R12, R13; \
	IMULQ (remainderTheorem_cofactors+24*lane+16)(BX), DX;    \
	ADDQ  R12, R11;                                           \
	ADCQ  R13, DX;                                            \
	ADDQ  AX, R8;                                             \
	ADCQ  R11, R9;                                            \
	ADCQ  DX, R10

// func gatherAVX2(dst *big.Word, src *residues, n, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64)
//
// A coefficient needs vector work (MULTIPLIERS) and then integer work (ACCUMULATE). The
// first loop gives the vector work a lead of 8 coefficients, or 256 bytes, so n must be at
// least 8. The main loop then does one of each, and the processor overlaps them, as neither
// waits for the other.
//
// Each sum is stored as 16 bytes, but DI moves on by only width, so the next store
// overwrites the excess. The last store is why dst needs a spare word.
//
//	SI, DI          the coefficient's residues, and its bytes
//	BX, CX          crt, and the coefficients that are left
//	R8, R9, R10     the sum, which starts as the carry
//	R15, R14        the width in bytes, and in bits
//	Y12, Y11, Y10   factor, crt.weights, crt.fold
//	Y9, Y8          crt.bias + 2^52, and 2^52
TEXT ·gatherAVX2(SB), NOSPLIT, $0-56
	LEAQ ·fourPrimes(SB), AX
	LOAD_FIELD
	BROADCAST(0x4330000000000000, X8, Y8)
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVQ    factor+32(FP), AX
	MOVQ    crt+40(FP), BX
	VMOVUPD (AX), Y12
	VMOVUPD remainderTheorem_weights(BX), Y11
	VMOVUPD remainderTheorem_fold(BX), Y10
	VADDPD  remainderTheorem_bias(BX), Y8, Y9
	XORL    AX, AX

lead:
	MULTIPLIERS((SI)(AX*1))
	ADDQ $32, AX
	CMPQ AX, $256
	JNE  lead

	MOVQ n+16(FP), CX
	MOVQ carry+48(FP), AX
	MOVQ (AX), R8
	MOVQ 8(AX), R9
	MOVQ width+24(FP), R15
	LEAQ (R15*8), R14 // Shifts count modulo 64, so this moves R9, R10 down to make the next carry.

loop:
	CMPQ CX, $8
	JLE  integers
	MULTIPLIERS(256(SI))

integers:
	XORL  R10, R10
	ACCUMULATE(0)
	ACCUMULATE(1)
	ACCUMULATE(2)
	ACCUMULATE(3)
	MOVQ  R8, (DI)
	MOVQ  R9, 8(DI)
	MOVQ  R14, AX
	NEGQ  AX
	SHRXQ R14, R9, R8
	SHLXQ AX, R10, AX
	SHRXQ R14, R10, R9
	ORQ   AX, R8
	ADDQ  R15, DI
	ADDQ  $32, SI
	DECQ  CX
	JNZ   loop

	MOVQ carry+48(FP), AX
	MOVQ R8, (AX)
	MOVQ R9, 8(AX)
	VZEROUPPER
	RET
