//go:build !purego

#include "textflag.h"

// RESCALE does the cells in a register, given others of the same size. Shifting by bytes keeps within each cell.
#define RESCALE(cells, other, limbMask, lowMask) \
	VPSRLQ  X12, cells, other;      \
	VPSLLDQ $8, other, other;       \
	VPAND   lowMask, cells, cells;  \
	VPADDQ  other, cells, cells;    \
	VPSLLQ  X14, cells, other;      \
	VPSRLDQ $8, other, other;       \
	VPAND   limbMask, other, other; \
	VPSRLQ  X13, cells, cells;      \
	VPOR    other, cells, cells

// func rescalePairsAVX2(dst, src []uint64, limb, shift uint)
TEXT ·rescalePairsAVX2(SB), NOSPLIT, $0-64
	MOVQ        dst_base+0(FP), DI
	MOVQ        dst_len+8(FP), CX
	MOVQ        src_base+24(FP), SI
	VMOVQ       limb+48(FP), X12
	VMOVQ       shift+56(FP), X13
	VPSUBQ      X13, X12, X14
	VPCMPEQQ    Y10, Y10, Y10
	VPSLLQ      X12, Y10, Y11
	VPXOR       Y10, Y11, Y11       // a limb's bits, in each word
	VPUNPCKLQDQ Y10, Y11, Y10       // those in a cell's first word, and all of its second
	XORQ        AX, AX
	SUBQ        $4, CX
	JLT         last

two:
	VMOVDQU (SI)(AX*8), Y0
	RESCALE(Y0, Y1, Y11, Y10)
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLE     two

last:
	TESTQ   $2, CX
	JEQ     done
	VMOVDQU (SI)(AX*8), X0
	RESCALE(X0, X1, X11, X10)
	VMOVDQU X0, (DI)(AX*8)

done:
	VZEROUPPER
	RET

// SPLIT loads four floats, with their first words in one register and their second in another.
#define SPLIT(row, low, top) \
	VMOVDQU     (row)(CX*8), Y8;   \
	VMOVDQU     32(row)(CX*8), Y9; \
	VPUNPCKLQDQ Y9, Y8, low;       \
	VPUNPCKHQDQ Y9, Y8, top

#define CONSTANT(value, x, y) MOVQ value, AX; VMOVQ AX, x; VPBROADCASTQ x, y

// addFloatsAVX2 is addFloatsGo for one or more blocks of four cells. A shift by 64 or more, or by a negative
// number, gives 0.
//
// func addFloatsAVX2(dst, xs, ys []uint64)
TEXT ·addFloatsAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ xs_base+24(FP), SI
	MOVQ ys_base+48(FP), DX
	CONSTANT($0xffffffff, X15, Y15)
	CONSTANT($64, X14, Y14)
	SUBQ $8, CX

block:
	SPLIT(SI, Y0, Y1)
	SPLIT(DX, Y2, Y3)

	// Put the greater in Y4 and Y5, and the lesser in Y2 and Y3.
	VPSUBQ    Y3, Y1, Y8
	VBLENDVPD Y8, Y2, Y0, Y4
	VBLENDVPD Y8, Y3, Y1, Y5
	VBLENDVPD Y8, Y0, Y2, Y2
	VBLENDVPD Y8, Y1, Y3, Y3

	// Shift the lesser by the gap between the exponents. Y6 is the greater exponent.
	VPSRLQ  $32, Y5, Y6
	VPSRLQ  $32, Y3, Y7
	VPSUBQ  Y7, Y6, Y7
	VPAND   Y15, Y5, Y5
	VPAND   Y15, Y3, Y3
	VPSRLVQ Y7, Y2, Y2
	VPSUBQ  Y7, Y14, Y8
	VPSLLVQ Y8, Y3, Y8
	VPSUBQ  Y14, Y7, Y9
	VPSRLVQ Y9, Y3, Y9
	VPOR    Y8, Y2, Y2
	VPOR    Y9, Y2, Y2
	VPSRLVQ Y7, Y3, Y3

	// Add. The low words carry if both have their top bit, or if one has and their sum hasn't.
	VPADDQ Y2, Y4, Y0
	VPOR   Y2, Y4, Y8
	VPAND  Y2, Y4, Y9
	VPANDN Y8, Y0, Y8
	VPOR   Y8, Y9, Y8
	VPSRLQ $63, Y8, Y8
	VPADDQ Y3, Y5, Y1
	VPADDQ Y8, Y1, Y1

	// Halve the sums that have outgrown the mantissa.
	VPSRLQ  $32, Y1, Y7
	VPAND   Y7, Y1, Y8
	VPSLLQ  $63, Y8, Y8
	VPSRLVQ Y7, Y0, Y0
	VPOR    Y8, Y0, Y0
	VPSRLVQ Y7, Y1, Y1
	VPADDQ  Y7, Y6, Y6
	VPSLLQ  $32, Y6, Y6
	VPOR    Y6, Y1, Y1

	VPUNPCKLQDQ Y1, Y0, Y8
	VPUNPCKHQDQ Y1, Y0, Y9
	VMOVDQU     Y8, (DI)(CX*8)
	VMOVDQU     Y9, 32(DI)(CX*8)
	SUBQ        $8, CX
	JGE         block
	VZEROUPPER
	RET
