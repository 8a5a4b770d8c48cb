//go:build !purego

#include "textflag.h"

// A tip fills one Y register. Go's assembler puts the destination last, so VPSUBD a, b, c is c = b − a.

#define PRIME Y15
#define TWICE Y14 // the prime

// The value and the ratio of the root at hand, in every lane.
#define VALUE Y13
#define RATIO Y12

// LOAD_PRIME sets PRIME and TWICE from the smallField that AX points to.
#define LOAD_PRIME \
	VPBROADCASTD (AX), PRIME; \
	VPADDD       PRIME, PRIME, TWICE

// BELOW is the function below. It overwrites t.
#define BELOW(bound, x, t) \
	VPSUBD  bound, x, t; \
	VPMINUD t, x, x

// TIMES is root.times, and overwrites s and t. A wide product reads only the even lanes, so the
// quotients of the odd ones take a second.
#define TIMES(value, ratio, x, s, t) \
	VPSHUFD  $0xf5, x, t;    \
	VPMULUDQ ratio, x, s;    \
	VPMULUDQ ratio, t, t;    \
	VPSRLQ   $32, s, s;      \
	VPBLENDD $0xaa, t, s, s; \
	VPMULLD  value, x, x;    \
	VPMULLD  PRIME, s, s;    \
	VPSUBD   s, x, x

// func splitAVX2(x *tip, half, columns, nodes int, roots *root, f *smallField)
//
// The outer loop loads the root of one node, and the inner loop does one column of it.
//
//	SI, DI   the node, and the column in its first half
//	R8       half a node, in bytes
//	BX, CX   the nodes and the columns that are left; neither may start at 0
//	R10      the node's root
TEXT ·splitAVX2(SB), NOSPLIT, $0-48
	MOVQ f+40(FP), AX
	LOAD_PRIME
	MOVQ x+0(FP), SI
	MOVQ half+8(FP), R8
	MOVQ nodes+24(FP), BX
	MOVQ roots+32(FP), R10
	SHLQ $5, R8

node:
	VPBROADCASTD (R10), VALUE
	VPBROADCASTD 4(R10), RATIO
	MOVQ         SI, DI
	MOVQ         columns+16(FP), CX

column:
	VMOVDQU (DI), Y0
	VMOVDQU (DI)(R8*1), Y1
	TIMES(VALUE, RATIO, Y1, Y2, Y3)
	BELOW(TWICE, Y0, Y2)
	VPADDD  Y1, Y0, Y2
	VPADDD  TWICE, Y0, Y0
	VPSUBD  Y1, Y0, Y0
	VMOVDQU Y2, (DI)
	VMOVDQU Y0, (DI)(R8*1)
	ADDQ    $32, DI
	DECQ    CX
	JNZ     column

	LEAQ (SI)(R8*2), SI
	ADDQ $8, R10
	DECQ BX
	JNZ  node
	VZEROUPPER
	RET

// func joinAVX2(x *tip, half, columns, nodes int, roots *root, f *smallField)
//
// The loops and the registers are as in splitAVX2.
TEXT ·joinAVX2(SB), NOSPLIT, $0-48
	MOVQ f+40(FP), AX
	LOAD_PRIME
	MOVQ x+0(FP), SI
	MOVQ half+8(FP), R8
	MOVQ nodes+24(FP), BX
	MOVQ roots+32(FP), R10
	SHLQ $5, R8

node:
	VPBROADCASTD (R10), VALUE
	VPBROADCASTD 4(R10), RATIO
	MOVQ         SI, DI
	MOVQ         columns+16(FP), CX

column:
	VMOVDQU (DI), Y0
	VPADDD  TWICE, Y0, Y1
	VPSUBD  (DI)(R8*1), Y1, Y1
	VPADDD  (DI)(R8*1), Y0, Y0
	TIMES(VALUE, RATIO, Y1, Y2, Y3)
	BELOW(TWICE, Y0, Y2)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, (DI)(R8*1)
	ADDQ    $32, DI
	DECQ    CX
	JNZ     column

	LEAQ (SI)(R8*2), SI
	ADDQ $8, R10
	DECQ BX
	JNZ  node
	VZEROUPPER
	RET

// REDUCED takes a number that is below four times the prime to its residue. It overwrites t.
#define REDUCED(x, t) \
	BELOW(TWICE, x, t); \
	BELOW(PRIME, x, t)

// STAGE writes the arrays wrapped and mirrored of halveTip, one after the other, for the tips at an
// offset from SI and DI. They go to three times that offset from R12.
#define STAGE(offset) \
	VMOVDQU  offset(SI), Y0;           \
	VMOVDQU  offset(DI), Y1;           \
	VMOVDQA  Y0, Y4;                   \
	TIMES(VALUE, RATIO, Y4, Y2, Y3);   \
	BELOW(PRIME, Y4, Y2);              \
	REDUCED(Y0, Y2);                   \
	REDUCED(Y1, Y2);                   \
	VPSUBD   Y1, PRIME, Y2;            \
	VPBLENDD $0xaa, Y2, Y1, Y1;        \
	VMOVDQU  Y4, (3*offset)(R12);      \
	VMOVDQU  Y0, (3*offset+32)(R12);   \
	VMOVDQU  Y1, (3*offset+64)(R12)

// TERM adds the products with mirrored[i] to the four sums of each tip, which are in Y0 and Y1.
#define TERM(i) \
	VPBROADCASTD (64+4*i)(R12), Y2;           \
	VPBROADCASTD (160+4*i)(R12), Y3;          \
	VPMULUDQ     (32-4*i)(R12)(R9*4), Y2, Y2;  \
	VPMULUDQ     (128-4*i)(R12)(R9*4), Y3, Y3; \
	VPADDQ       Y2, Y0, Y0;                  \
	VPADDQ       Y3, Y1, Y1

// OVER_RADIX is Montgomery's reduction of four sums. It leaves each result in the upper half of its sum.
#define OVER_RADIX(sums) \
	VPMULUDQ Y11, sums, Y2; \
	VPMULUDQ PRIME, Y2, Y2; \
	VPADDQ   Y2, sums, sums

// func halveAVX2(first, second, a, q *tip, pairs, parity int, forward, inverse *root, f *smallField)
//
// The first loop stages every pair of tips on the stack, in 192 bytes each, and the second multiplies
// them. A load that straddles two stores would stall if it came straight after them.
//
//	SI, DI    a and q; then first and second
//	R10       the pair's root; then its inverse
//	R12, R13  the pair on the stack, and the first pair there
//	R9, CX    the parity, and the pairs that are left, which may not start at 0
//	Y11       minusInverse
//	Y10, Y9   the value and the ratio of undo
//	Y8        the order that puts the even lanes before the odd ones
TEXT ·halveAVX2(SB), 0, $6176-72
	MOVQ f+64(FP), AX
	LOAD_PRIME
	MOVQ a+16(FP), SI
	MOVQ q+24(FP), DI
	MOVQ pairs+32(FP), CX
	MOVQ forward+48(FP), R10
	LEAQ 31(SP), R13
	ANDQ $-32, R13
	MOVQ R13, R12
	VPCMPEQD Y11, Y11, Y11

stage:
	VPBROADCASTD (R10), VALUE
	VPBROADCASTD 4(R10), RATIO
	STAGE(0)
	VPSUBD       VALUE, PRIME, VALUE // the second tip has the opposite root
	VPXOR        Y11, RATIO, RATIO
	STAGE(32)
	ADDQ         $64, SI
	ADDQ         $64, DI
	ADDQ         $8, R10
	ADDQ         $192, R12
	DECQ         CX
	JNZ          stage

	VPBROADCASTD 4(AX), Y11
	VPBROADCASTD 8(AX), Y10
	VPBROADCASTD 12(AX), Y9
	MOVQ         $0x0705030106040200, AX
	VMOVQ        AX, X8
	VPMOVZXBD    X8, Y8
	MOVQ         first+0(FP), SI
	MOVQ         second+8(FP), DI
	MOVQ         pairs+32(FP), CX
	MOVQ         parity+40(FP), R9
	MOVQ         inverse+56(FP), R10
	MOVQ         R13, R12

multiply:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	TERM(0)
	TERM(1)
	TERM(2)
	TERM(3)
	TERM(4)
	TERM(5)
	TERM(6)
	TERM(7)
	OVER_RADIX(Y0)
	OVER_RADIX(Y1)
	VPSRLQ   $32, Y0, Y0
	VPBLENDD $0xaa, Y1, Y0, Y0
	REDUCED(Y0, Y2)

	// The even lanes hold u, and the odd ones v. They get u + v, and the inverse root times u − v.
	VPBROADCASTD (R10), VALUE
	VPBROADCASTD 4(R10), RATIO
	VPSHUFD      $0xb1, Y0, Y1
	VPADDD       Y1, Y0, Y4
	VPADDD       PRIME, Y1, Y1
	VPSUBD       Y0, Y1, Y1
	TIMES(VALUE, RATIO, Y1, Y2, Y3)
	VPBLENDD     $0xaa, Y1, Y4, Y0
	VPERMD       Y0, Y8, Y0
	VMOVDQU      Y0, (SI)
	TIMES(Y10, Y9, Y0, Y2, Y3)
	VMOVDQU      Y0, (DI)
	ADDQ         $32, SI
	ADDQ         $32, DI
	ADDQ         $8, R10
	ADDQ         $192, R12
	DECQ         CX
	JNZ          multiply
	VZEROUPPER
	RET
