//go:build !purego

#include "textflag.h"

// These are splitAVX2 and joinAVX2 in registers twice as wide, which hold two columns. Their
// registers have the same numbers and uses. If the columns are odd, the last turn has just one.

#define P Z15
#define RECIPROCAL Z14
#define ROUNDER Z13

#define REDUCE(a, q) \
	VMOVAPD      ROUNDER, q;       \
	VFMADD231PD  RECIPROCAL, a, q; \
	VSUBPD       ROUNDER, q, q;    \
	VFNMADD231PD P, q, a

#define MULROOT(w, ratio, a, h, q) \
	VMOVAPD      ROUNDER, q;    \
	VFMADD231PD  ratio, a, q;   \
	VMULPD       w, a, h;       \
	VFMSUB132PD  w, h, a;       \
	VSUBPD       ROUNDER, q, q; \
	VFNMADD231PD P, q, h;       \
	VADDPD       h, a, a

// BEGIN sets the field from the lanes at AX, and the quarters' distances from R8.
#define BEGIN \
	VBROADCASTF64X4 (AX), P;                 \
	VBROADCASTF64X4 32(AX), RECIPROCAL;      \
	MOVQ            $0x4338000000000000, AX; \
	VPBROADCASTQ    AX, ROUNDER;             \
	SHLQ            $5, R8;                  \
	LEAQ            (R8)(R8*2), R9

// BEGIN_NODE loads its roots, and has K1 pick both columns.
#define BEGIN_NODE \
	VBROADCASTF64X4 (R10), Z12;          \
	VBROADCASTF64X4 (R11), Z11;          \
	VBROADCASTF64X4 32(R11), Z10;        \
	VMULPD          RECIPROCAL, Z12, Z9; \
	VMULPD          RECIPROCAL, Z11, Z8; \
	VMULPD          RECIPROCAL, Z10, Z7; \
	KXNORW          K0, K0, K1;          \
	MOVQ            SI, DI;              \
	MOVQ            R12, CX

// NEXT goes on to the next two columns, or to the last one, or to the next node.
#define NEXT \
	ADDQ     $64, DI;        \
	SUBQ     $2, CX;         \
	CMPQ     CX, $1;         \
	JGT      column;         \
	KSHIFTRW $12, K1, K1;    \
	JEQ      column;         \
	LEAQ     (SI)(R8*4), SI; \
	ADDQ     $32, R10;       \
	ADDQ     $64, R11;       \
	DECQ     BX;             \
	JNZ      node

// func splitAVX512(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)
//
// It needs columns ≥ 2.
TEXT ·splitAVX512(SB), NOSPLIT, $0-56
	MOVQ x+0(FP), SI
	MOVQ quarter+8(FP), R8
	MOVQ columns+16(FP), R12
	MOVQ nodes+24(FP), BX
	MOVQ roots+32(FP), R10
	MOVQ childRoots+40(FP), R11
	MOVQ l+48(FP), AX
	BEGIN

node:
	BEGIN_NODE

column:
	VMOVUPD.Z (DI)(R9*1), K1, Z3
	VMOVUPD.Z (DI)(R8*2), K1, Z2
	VMOVUPD.Z (DI)(R8*1), K1, Z1
	VMOVUPD.Z (DI), K1, Z0
	MULROOT(Z12, Z9, Z3, Z4, Z5)
	MULROOT(Z12, Z9, Z2, Z4, Z5)
	REDUCE(Z0, Z5)
	VSUBPD    Z3, Z1, Z6
	VADDPD    Z3, Z1, Z1
	VSUBPD    Z2, Z0, Z3
	VADDPD    Z2, Z0, Z0
	MULROOT(Z11, Z8, Z1, Z4, Z5)
	MULROOT(Z10, Z7, Z6, Z4, Z5)
	VADDPD    Z1, Z0, Z2
	VSUBPD    Z1, Z0, Z1
	VADDPD    Z6, Z3, Z4
	VSUBPD    Z6, Z3, Z5
	VMOVUPD   Z2, K1, (DI)
	VMOVUPD   Z1, K1, (DI)(R8*1)
	VMOVUPD   Z4, K1, (DI)(R8*2)
	VMOVUPD   Z5, K1, (DI)(R9*1)
	NEXT
	VZEROUPPER
	RET

// func joinAVX512(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)
//
// It needs columns ≥ 2.
TEXT ·joinAVX512(SB), NOSPLIT, $0-56
	MOVQ x+0(FP), SI
	MOVQ quarter+8(FP), R8
	MOVQ columns+16(FP), R12
	MOVQ nodes+24(FP), BX
	MOVQ roots+32(FP), R10
	MOVQ childRoots+40(FP), R11
	MOVQ l+48(FP), AX
	BEGIN

node:
	BEGIN_NODE

column:
	VMOVUPD.Z (DI), K1, Z0
	VMOVUPD.Z (DI)(R8*2), K1, Z2
	VMOVUPD.Z (DI)(R8*1), K1, Z4
	VMOVUPD.Z (DI)(R9*1), K1, Z5
	VSUBPD    Z4, Z0, Z1
	VSUBPD    Z5, Z2, Z3
	VADDPD    Z4, Z0, Z0
	VADDPD    Z5, Z2, Z2
	MULROOT(Z11, Z8, Z1, Z4, Z5)
	MULROOT(Z10, Z7, Z3, Z4, Z5)
	VSUBPD    Z2, Z0, Z6
	VADDPD    Z2, Z0, Z0
	MULROOT(Z12, Z9, Z6, Z4, Z5)
	REDUCE(Z0, Z5)
	VSUBPD    Z3, Z1, Z2
	VADDPD    Z3, Z1, Z1
	MULROOT(Z12, Z9, Z2, Z4, Z5)
	VMOVUPD   Z0, K1, (DI)
	VMOVUPD   Z1, K1, (DI)(R8*1)
	VMOVUPD   Z6, K1, (DI)(R8*2)
	VMOVUPD   Z2, K1, (DI)(R9*1)
	NEXT
	VZEROUPPER
	RET
