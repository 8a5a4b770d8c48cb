//go:build !purego

#include "textflag.h"
#include "field_amd64.h"

// A coefficient of a leaf's product is a sum of at most 7 products, under
// 28p² < 2^102 in all. Added to ANCHOR = 1.5·2^103 they round to multiples of
// 2^51, and the errors, each at most 2^50, are summed exactly on the side.
#define ANCHOR Y12

// Four leaves are copied to the stack, interleaved, with 128 bytes to a degree:
// x's coefficients, and from WRAPPED on y's times the root, followed by y's own.
#define WRAPPED 896

#define STAGE(offset, xs, ys, root) \
	VMOVUPD xs, Y0;                   \
	VMOVUPD ys, Y1;                   \
	VMOVUPD Y0, offset(AX);           \
	VMOVUPD Y1, offset(AX)(R12*1);    \
	MULMOD(root, Y1, Y2, Y3);         \
	VMOVUPD Y1, (WRAPPED+offset)(AX)

#define FIRST_TERM(offset, high, low) \
	VMOVUPD     offset(R13), Y8; \
	VMOVUPD     offset(DX), Y9;  \
	VMOVAPD     ANCHOR, high;    \
	VFMADD231PD Y8, Y9, high;    \
	VSUBPD      high, ANCHOR, low; \
	VFMADD231PD Y8, Y9, low

#define TERM(offset, high, low) \
	VMOVUPD     offset(AX), Y8; \
	VMOVUPD     offset(R14), Y9; \
	VMOVAPD     high, Y10;      \
	VFMADD231PD Y8, Y9, high;   \
	VSUBPD      high, Y10, Y10; \
	VFMADD231PD Y8, Y9, Y10;    \
	VADDPD      Y10, low, low

// The quotient is too large for ROUNDER. It leaves under 2.7p, and with the
// errors that is still under 2^53.
#define FINISH(high, low) \
	VSUBPD       ANCHOR, high, high;   \
	VMULPD       RECIPROCAL, high, Y8; \
	VROUNDPD     $8, Y8, Y8;           \
	VFNMADD231PD P, Y8, high;          \
	VADDPD       low, high, high

// func mulLeavesAVX2(x, y *residues, leaf, fours int, roots *residues)
TEXT ·mulLeavesAVX2(SB), 0, $2720-40
	LOAD_FIELD
	BROADCAST(0x4668000000000000, X12, ANCHOR)
	MOVQ x+0(FP), DI
	MOVQ y+8(FP), SI
	MOVQ leaf+16(FP), R8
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
	MOVQ leaf+16(FP), CX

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
