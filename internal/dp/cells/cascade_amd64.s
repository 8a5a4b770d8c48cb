//go:build !purego

#include "textflag.h"

// cascade.go explains the method, and holds this kernel's generic fallback. The registers are:
//
//	SI  the cell to read         DI  the top cell's current four words
//	BX  this read's seven masks  DX  those words' seven vectors in latest
//	AX  pairs of reads left      CX  words of a cell that are left
//
// 224 is the size of seven vectors.

// LEVEL finishes a cell of level t+1 from its two neighbours in level t.
#define LEVEL(t, cell, above, next) \
	VPADDQ cell, above, next; \
	VPAND  (t*32)(BX), next, next

// READ takes in a cell. a0 to a6 hold the last cell of each level, and b0 to b6
// get the new ones. The two sets swap roles from one read to the next, which
// spares copying them, so the loop does two reads at a time.
#define READ(a0, a1, a2, a3, a4, a5, a6, b0, b1, b2, b3, b4, b5, b6) \
	VMOVDQU (SI), b0;        \
	PREFETCHT0 (SI)(R10*1);  \
	LEVEL(0, b0, a0, b1);    \
	LEVEL(1, b1, a1, b2);    \
	LEVEL(2, b2, a2, b3);    \
	LEVEL(3, b3, a3, b4);    \
	LEVEL(4, b4, a4, b5);    \
	LEVEL(5, b5, a5, b6);    \
	LEVEL(6, b6, a6, Y14);   \
	VMOVDQU Y14, (SI)(R9*1); \
	SUBQ    R8, SI;          \
	ADDQ    $224, BX

#define LOAD(t, vector) VMOVDQU (t*32)(DX), vector
#define SAVE(t, vector) VMOVDQU vector, (t*32)(DX)
#define STATE(op) op(0, Y0); op(1, Y1); op(2, Y2); op(3, Y3); op(4, Y4); op(5, Y5); op(6, Y6)

// func cascadeAVX2(row []uint64, width int, latest []uint64, open *[CascadeCells][CascadeLevels][4]uint64)
TEXT ·cascadeAVX2(SB), NOSPLIT, $0-64
	MOVQ   width+24(FP), CX
	MOVQ   latest_base+32(FP), DX
	IMUL3Q $8, CX, R8   // bytes in a cell
	IMUL3Q $7, R8, R9   // from a cell that is read to the one that is written
	IMUL3Q $-32, R8, R10 // to the cell 32 lower, which is prefetched for the next call
	IMUL3Q $31, R8, DI  // to the top cell
	ADDQ   row_base+0(FP), DI

column:
	MOVQ DI, SI
	MOVQ open+56(FP), BX
	MOVQ $16, AX // half of CascadeCells
	STATE(LOAD)
	PCALIGN $32

pair:
	READ(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13)
	READ(Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	DECQ AX
	JNZ  pair
	STATE(SAVE)
	ADDQ $224, DX
	ADDQ $32, DI
	SUBQ $4, CX
	JNZ  column
	VZEROUPPER
	RET
