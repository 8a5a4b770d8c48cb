//go:build !purego

#include "textflag.h"
#include "field_amd64.h"

// func scaleAVX2(dst, src *residues, n int, factor *residues, l *lanes)
//
// Each turn of the loop does one coefficient, from SI to DI. CX counts down from n > 0, and
// Y12 is the factor.
TEXT ·scaleAVX2(SB), NOSPLIT, $0-40
	MOVQ l+32(FP), AX
	LOAD_FIELD
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVQ    n+16(FP), CX
	MOVQ    factor+24(FP), AX
	VMOVUPD (AX), Y12

loop:
	VMOVUPD (SI), Y0
	MULMOD(Y12, Y0, Y1, Y2)
	VMOVUPD Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	DECQ    CX
	JNZ     loop
	VZEROUPPER
	RET

// func butterflyAVX2(x, y *residues, n int, l *lanes)
//
// Each turn of the loop does one coefficient of x, at DI, and one of y, at SI. CX counts
// down from n > 0.
TEXT ·butterflyAVX2(SB), NOSPLIT, $0-32
	MOVQ l+24(FP), AX
	LOAD_FIELD
	MOVQ x+0(FP), DI
	MOVQ y+8(FP), SI
	MOVQ n+16(FP), CX

loop:
	VMOVUPD (DI), Y0
	VMOVUPD (SI), Y1
	VADDPD  Y1, Y0, Y2
	VSUBPD  Y1, Y0, Y3
	REDUCE(Y2, Y0)
	REDUCE(Y3, Y1)
	VMOVUPD Y2, (DI)
	VMOVUPD Y3, (SI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	DECQ    CX
	JNZ     loop
	VZEROUPPER
	RET

// MULROOT is MULMOD for a w whose ratio w/p is at hand. The quotient is then a·ratio, and
// need not wait for the product h. It has two roundings, so the bound for residues holds.
#define MULROOT(w, ratio, a, h, q) \
	VMOVAPD      ROUNDER, q;    \
	VFMADD231PD  ratio, a, q;   \
	VMULPD       w, a, h;       \
	VFMSUB132PD  w, h, a;       \
	VSUBPD       ROUNDER, q, q; \
	VFNMADD231PD P, q, h;       \
	VADDPD       h, a, a

// func splitAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)
//
// The outer loop loads the roots of one node, and the inner loop does one column of it.
// split has the formulas and their bounds. roots points to the first node's root, and
// childRoots to that of its first child.
//
//	SI, DI          the node, and the column in its first quarter
//	R8, R9          one quarter and three quarters, in bytes
//	BX, CX          the nodes and the columns that are left; neither may start at 0
//	R10, R11        the node's root, and its children's
//	Y12, Y11, Y10   w, w0, w1
//	Y9, Y8, Y7      their ratios to p
//	Y0 to Y3        a, b, c, d as loaded; Y4 to Y6 are temporary
TEXT ·splitAVX2(SB), NOSPLIT, $0-56
	MOVQ l+48(FP), AX
	LOAD_FIELD
	MOVQ x+0(FP), SI
	MOVQ quarter+8(FP), R8
	MOVQ nodes+24(FP), BX
	MOVQ roots+32(FP), R10
	MOVQ childRoots+40(FP), R11
	SHLQ $5, R8
	LEAQ (R8)(R8*2), R9

node:
	VMOVUPD (R10), Y12
	VMOVUPD (R11), Y11
	VMOVUPD 32(R11), Y10
	VMULPD  RECIPROCAL, Y12, Y9
	VMULPD  RECIPROCAL, Y11, Y8
	VMULPD  RECIPROCAL, Y10, Y7
	MOVQ    SI, DI
	MOVQ    columns+16(FP), CX

column:
	VMOVUPD (DI)(R9*1), Y3
	VMOVUPD (DI)(R8*2), Y2
	VMOVUPD (DI)(R8*1), Y1
	VMOVUPD (DI), Y0
	MULROOT(Y12, Y9, Y3, Y4, Y5)
	MULROOT(Y12, Y9, Y2, Y4, Y5)
	REDUCE(Y0, Y5)
	VSUBPD  Y3, Y1, Y6
	VADDPD  Y3, Y1, Y1
	VSUBPD  Y2, Y0, Y3
	VADDPD  Y2, Y0, Y0
	MULROOT(Y11, Y8, Y1, Y4, Y5)
	MULROOT(Y10, Y7, Y6, Y4, Y5)
	VADDPD  Y1, Y0, Y2
	VSUBPD  Y1, Y0, Y1
	VADDPD  Y6, Y3, Y4
	VSUBPD  Y6, Y3, Y5
	VMOVUPD Y2, (DI)
	VMOVUPD Y1, (DI)(R8*1)
	VMOVUPD Y4, (DI)(R8*2)
	VMOVUPD Y5, (DI)(R9*1)
	ADDQ    $32, DI
	DECQ    CX
	JNZ     column

	LEAQ (SI)(R8*4), SI
	ADDQ $32, R10
	ADDQ $64, R11
	DECQ BX
	JNZ  node
	VZEROUPPER
	RET

// func joinAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)
//
// The loops, the general registers and Y7 to Y12 are as in splitAVX2. A column's a, b, c, d
// are loaded into Y0, Y4, Y2, Y5, and after the first of join's two formulas they are in
// Y0 to Y3.
TEXT ·joinAVX2(SB), NOSPLIT, $0-56
	MOVQ l+48(FP), AX
	LOAD_FIELD
	MOVQ x+0(FP), SI
	MOVQ quarter+8(FP), R8
	MOVQ nodes+24(FP), BX
	MOVQ roots+32(FP), R10
	MOVQ childRoots+40(FP), R11
	SHLQ $5, R8
	LEAQ (R8)(R8*2), R9

node:
	VMOVUPD (R10), Y12
	VMOVUPD (R11), Y11
	VMOVUPD 32(R11), Y10
	VMULPD  RECIPROCAL, Y12, Y9
	VMULPD  RECIPROCAL, Y11, Y8
	VMULPD  RECIPROCAL, Y10, Y7
	MOVQ    SI, DI
	MOVQ    columns+16(FP), CX

column:
	VMOVUPD (DI), Y0
	VMOVUPD (DI)(R8*2), Y2
	VMOVUPD (DI)(R8*1), Y4
	VMOVUPD (DI)(R9*1), Y5
	VSUBPD  Y4, Y0, Y1
	VSUBPD  Y5, Y2, Y3
	VADDPD  Y4, Y0, Y0
	VADDPD  Y5, Y2, Y2
	MULROOT(Y11, Y8, Y1, Y4, Y5)
	MULROOT(Y10, Y7, Y3, Y4, Y5)
	VSUBPD  Y2, Y0, Y6
	VADDPD  Y2, Y0, Y0
	MULROOT(Y12, Y9, Y6, Y4, Y5)
	REDUCE(Y0, Y5)
	VSUBPD  Y3, Y1, Y2
	VADDPD  Y3, Y1, Y1
	MULROOT(Y12, Y9, Y2, Y4, Y5)
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, (DI)(R8*1)
	VMOVUPD Y6, (DI)(R8*2)
	VMOVUPD Y2, (DI)(R9*1)
	ADDQ    $32, DI
	DECQ    CX
	JNZ     column

	LEAQ (SI)(R8*4), SI
	ADDQ $32, R10
	ADDQ $64, R11
	DECQ BX
	JNZ  node
	VZEROUPPER
	RET

// func turnAVX2(x *residues, groups, length int, from, to *[2]int)
//
// It copies each group to the stack, and transposes that back as squares of four by four lanes.
//
//	DI, BX, R8   the group, the groups that are left, and a group's bytes
//	SI, DX       a square on the stack, and its place in the group
//	R9, R10      the bytes between squares, and between their rows, on the stack
//	R11, R12     likewise in the group
TEXT ·turnAVX2(SB), 0, $896-40
	MOVQ x+0(FP), DI
	MOVQ groups+8(FP), BX
	MOVQ length+16(FP), R8
	MOVQ from+24(FP), SI
	MOVQ to+32(FP), DX
	MOVQ (SI), R9
	MOVQ 8(SI), R10
	MOVQ (DX), R11
	MOVQ 8(DX), R12
	SHLQ $5, R8
	SHLQ $5, R9
	SHLQ $5, R10
	SHLQ $5, R11
	SHLQ $5, R12

group:
	LEAQ 0(SP), SI
	MOVQ DI, DX
	XORQ CX, CX

copy:
	VMOVUPD (DI)(CX*1), Y0
	VMOVUPD Y0, (SI)(CX*1)
	ADDQ    $32, CX
	CMPQ    CX, R8
	JLT     copy

square:
	LEAQ       (SI)(R10*2), AX
	VMOVUPD    (SI), Y0
	VMOVUPD    (AX), Y1
	VUNPCKLPD  (SI)(R10*1), Y0, Y2
	VUNPCKHPD  (SI)(R10*1), Y0, Y3
	VUNPCKLPD  (AX)(R10*1), Y1, Y4
	VUNPCKHPD  (AX)(R10*1), Y1, Y5
	VPERM2F128 $0x20, Y4, Y2, Y0
	VPERM2F128 $0x20, Y5, Y3, Y1
	VPERM2F128 $0x31, Y4, Y2, Y2
	VPERM2F128 $0x31, Y5, Y3, Y3
	LEAQ       (DX)(R12*2), AX
	VMOVUPD    Y0, (DX)
	VMOVUPD    Y1, (DX)(R12*1)
	VMOVUPD    Y2, (AX)
	VMOVUPD    Y3, (AX)(R12*1)
	ADDQ       R9, SI
	ADDQ       R11, DX
	SUBQ       $128, CX
	JGT        square

	ADDQ R8, DI
	DECQ BX
	JNZ  group
	VZEROUPPER
	RET
