//go:build !purego

#include "textflag.h"
#include "field_amd64.h"

// func scaleAVX2(dst, src *residues, n int, factor *residues)
TEXT ·scaleAVX2(SB), NOSPLIT, $0-32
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

// func butterflyAVX2(x, y *residues, n int)
TEXT ·butterflyAVX2(SB), NOSPLIT, $0-24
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

// func splitAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues)
TEXT ·splitAVX2(SB), NOSPLIT, $0-48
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
	MOVQ    SI, DI
	MOVQ    columns+16(FP), CX

column:
	VMOVUPD (DI)(R9*1), Y3
	VMOVUPD (DI)(R8*2), Y2
	VMOVUPD (DI)(R8*1), Y1
	VMOVUPD (DI), Y0
	MULMOD(Y12, Y3, Y4, Y5)
	MULMOD(Y12, Y2, Y4, Y5)
	REDUCE(Y0, Y5)
	VSUBPD  Y3, Y1, Y7
	VADDPD  Y3, Y1, Y1
	VSUBPD  Y2, Y0, Y6
	VADDPD  Y2, Y0, Y0
	MULMOD(Y11, Y1, Y4, Y5)
	MULMOD(Y10, Y7, Y4, Y5)
	VADDPD  Y1, Y0, Y2
	VSUBPD  Y1, Y0, Y3
	VADDPD  Y7, Y6, Y4
	VSUBPD  Y7, Y6, Y5
	VMOVUPD Y2, (DI)
	VMOVUPD Y3, (DI)(R8*1)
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

// func joinAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues)
TEXT ·joinAVX2(SB), NOSPLIT, $0-48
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
	MOVQ    SI, DI
	MOVQ    columns+16(FP), CX

column:
	VMOVUPD (DI), Y0
	VMOVUPD (DI)(R8*2), Y2
	VSUBPD  (DI)(R8*1), Y0, Y1
	VSUBPD  (DI)(R9*1), Y2, Y3
	VADDPD  (DI)(R8*1), Y0, Y0
	VADDPD  (DI)(R9*1), Y2, Y2
	MULMOD(Y11, Y1, Y4, Y5)
	MULMOD(Y10, Y3, Y4, Y5)
	VSUBPD  Y2, Y0, Y6
	VADDPD  Y2, Y0, Y0
	MULMOD(Y12, Y6, Y4, Y5)
	REDUCE(Y0, Y5)
	VSUBPD  Y3, Y1, Y7
	VADDPD  Y3, Y1, Y1
	MULMOD(Y12, Y7, Y4, Y5)
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, (DI)(R8*1)
	VMOVUPD Y6, (DI)(R8*2)
	VMOVUPD Y7, (DI)(R9*1)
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
