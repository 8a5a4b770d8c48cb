//go:build !purego

#include "textflag.h"
#include "field_amd64.h"

// A coefficient of the product of two tips is a sum of at most 7 products. Reducing each
// would be slow, so the sum is kept exactly, as high + low, and reduced once.
//
// The factors are at most 2p, so the sum is at most 28p², which is under 2^102. high starts
// at ANCHOR = 1.5·2^103, and so stays between 2^103 and 2^104, where a float64 holds just
// the multiples of 2^51. Adding a product to it loses an integer of at most 2^50. A second
// fused multiply-add recovers that, and low collects it, up to 7·2^50.
#define ANCHOR Y12

// Four tips are multiplied side by side, so that no instruction waits for the one before.
// They are first copied to the stack, which also lets y be x. The copies are interleaved,
// so each degree takes 4·32 = 128 bytes:
//
//	0                    x's coefficients
//	WRAPPED              y's coefficients times the root
//	WRAPPED + 128·tip    y's own coefficients
//
// The last two parts are the array b of mulTips. WRAPPED is 128·maxTip, and the frame is
// three times that, with 32 bytes more for alignment.
#define WRAPPED 896

// STAGE copies one coefficient of one tip of x and of y to the three parts of the stack.
#define STAGE(offset, xs, ys, root) \
	VMOVUPD xs, Y0;                   \
	VMOVUPD ys, Y1;                   \
	VMOVUPD Y0, offset(AX);           \
	VMOVUPD Y1, offset(AX)(R12*1);    \
	MULMOD(root, Y1, Y2, Y3);         \
	VMOVUPD Y1, (WRAPPED+offset)(AX)

// FIRST_TERM starts a sum with the product of the coefficients at R13 and DX.
#define FIRST_TERM(offset, high, low) \
	VMOVUPD     offset(R13), Y8; \
	VMOVUPD     offset(DX), Y9;  \
	VMOVAPD     ANCHOR, high;    \
	VFMADD231PD Y8, Y9, high;    \
	VSUBPD      high, ANCHOR, low; \
	VFMADD231PD Y8, Y9, low

// TERM adds the product of the coefficients at AX and R14. The old high less the new is
// exact, and adding the product to that gives what the rounding lost.
#define TERM(offset, high, low) \
	VMOVUPD     offset(AX), Y8; \
	VMOVUPD     offset(R14), Y9; \
	VMOVAPD     high, Y10;      \
	VFMADD231PD Y8, Y9, high;   \
	VSUBPD      high, Y10, Y10; \
	VFMADD231PD Y8, Y9, Y10;    \
	VADDPD      Y10, low, low

// FINISH leaves in high an integer below 2^53 that is congruent to the sum. The quotient
// can reach 28p, too large for ROUNDER, so VROUNDPD rounds it. Its error leaves a remainder
// under 2.7p. With low that is just under 2^53: an eighth term, or larger primes, could
// overflow.
#define FINISH(high, low) \
	VSUBPD       ANCHOR, high, high;   \
	VMULPD       RECIPROCAL, high, Y8; \
	VROUNDPD     $8, Y8, Y8;           \
	VFNMADD231PD P, Y8, high;          \
	VADDPD       low, high, high

// func mulTipsAVX2(x, y *residues, tip, fours int, roots *residues, l *lanes)
//
// For each four tips, one loop stages them, and then a loop over the coefficients of the
// product holds a loop over the terms of each. It needs tip ≥ 2 and fours > 0.
//
//	DI, SI     x and y
//	R8, R9     one tip and three tips, in bytes
//	BX, CX     the fours and the coefficients that are left
//	R10        the two roots of these four tips
//	R13, R11   the start and the end of x's coefficients on the stack
//	R12        the offset there of y's own coefficients
//	DX         in staging, the place in x; then y's coefficient of the degree being summed
//	AX, R14    the factors of a term: AX goes up through x, and R14 down through y
//	Y0 to Y3   high, for each tip
//	Y4 to Y7   in staging, each tip's root, with its sign; then low
TEXT ·mulTipsAVX2(SB), 0, $2720-48
	MOVQ l+40(FP), AX
	LOAD_FIELD
	BROADCAST(0x4668000000000000, X12, ANCHOR)
	MOVQ x+0(FP), DI
	MOVQ y+8(FP), SI
	MOVQ tip+16(FP), R8
	MOVQ fours+24(FP), BX
	MOVQ roots+32(FP), R10
	SHLQ $5, R8
	LEAQ (R8)(R8*2), R9
	LEAQ 31(SP), R13
	ANDQ $-32, R13
	LEAQ WRAPPED(R8)(R9*1), R12 // where y's own coefficients start
	LEAQ (R13)(R8*4), R11       // where x's end

four:
	VMOVUPD (R10), Y4
	VMOVUPD 32(R10), Y6
	VXORPD  Y0, Y0, Y0
	VSUBPD  Y4, Y0, Y5
	VSUBPD  Y6, Y0, Y7
	MOVQ    R13, AX
	MOVQ    DI, DX

stage:
	STAGE(0, (DX), (SI), Y4)
	STAGE(32, (DX)(R8*1), (SI)(R8*1), Y5)
	STAGE(64, (DX)(R8*2), (SI)(R8*2), Y6)
	STAGE(96, (DX)(R9*1), (SI)(R9*1), Y7)
	ADDQ $32, DX
	ADDQ $32, SI
	ADDQ $128, AX
	CMPQ AX, R11
	JNE  stage

	LEAQ (R13)(R12*1), DX
	MOVQ tip+16(FP), CX

coefficient:
	FIRST_TERM(0, Y0, Y4)
	FIRST_TERM(32, Y1, Y5)
	FIRST_TERM(64, Y2, Y6)
	FIRST_TERM(96, Y3, Y7)
	LEAQ 128(R13), AX
	LEAQ -128(DX), R14

term:
	TERM(0, Y0, Y4)
	TERM(32, Y1, Y5)
	TERM(64, Y2, Y6)
	TERM(96, Y3, Y7)
	ADDQ $128, AX
	SUBQ $128, R14
	CMPQ AX, R11
	JNE  term

	FINISH(Y0, Y4)
	FINISH(Y1, Y5)
	FINISH(Y2, Y6)
	FINISH(Y3, Y7)
	REDUCE(Y0, Y4)
	REDUCE(Y1, Y5)
	REDUCE(Y2, Y6)
	REDUCE(Y3, Y7)
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, (DI)(R8*1)
	VMOVUPD Y2, (DI)(R8*2)
	VMOVUPD Y3, (DI)(R9*1)
	ADDQ    $32, DI
	ADDQ    $128, DX
	DECQ    CX
	JNZ     coefficient

	ADDQ R9, DI
	ADDQ R9, SI
	ADDQ $64, R10
	DECQ BX
	JNZ  four
	VZEROUPPER
	RET
