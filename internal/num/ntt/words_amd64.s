//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "field_amd64.h"

// func spreadAVX2(dst *residues, src *big.Word, n, width int)
//
// A piece becomes a double by being put in the mantissa of 2^52, or of 2^92 for
// the high one, which is then subtracted.
TEXT ·spreadAVX2(SB), NOSPLIT, $0-32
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
	VPBROADCASTQ X9, Y9 // the bits of a coefficient's last 8 bytes that belong to the low piece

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

// MULTIPLIERS replaces a coefficient's residues with its four integer multipliers.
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

// ACCUMULATE adds a multiplier times its cofactor to R8, R9, R10.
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
// The vector work runs 8 coefficients ahead of the integer work, so that they overlap.
TEXT ·gatherAVX2(SB), NOSPLIT, $0-56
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
	LEAQ (R15*8), R14 // as a shift, modulo 64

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
