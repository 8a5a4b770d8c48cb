//go:build !purego

#include "textflag.h"

// Each kernel does what its generic fallback does in kernels.go, for blocks of 8 words from the end down. R0 is dst, and R1 the
// offset of the block in bytes. Every load of a block comes before its store, since the rows may overlap.

// NEXT_BLOCK moves R1 down, and returns if less than a block is left.
#define NEXT_BLOCK \
	SUBS $64, R1, R1; \
	BGE  2(PC);       \
	RET

#define LOAD_FIRST(row) \
	ADD  R1, row, R9; \
	VLD1 (R9), [V0.D2, V1.D2, V2.D2, V3.D2]

#define LOAD_SECOND(row) \
	ADD  R1, row, R9; \
	VLD1 (R9), [V4.D2, V5.D2, V6.D2, V7.D2]

#define STORE_FIRST \
	ADD  R1, R0, R9; \
	VST1 [V0.D2, V1.D2, V2.D2, V3.D2], (R9)

// EACH applies a macro to each vector of the first block, with that of the second.
#define EACH(op) op(V0, V4); op(V1, V5); op(V2, V6); op(V3, V7)

#define PLUS(a, b) VADD b.D2, a.D2, a.D2

// func addNEON(dst, src []uint64)
TEXT ·addNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src_base+24(FP), R2
	LSL  $3, R1

block:
	NEXT_BLOCK
	LOAD_FIRST(R0)
	LOAD_SECOND(R2)
	EACH(PLUS)
	STORE_FIRST
	B block

// SUM is the loop of a sum of two or more sources. R2 and R3 are their slices and their number,
// R4 and R5 the same for those that are left in a block, and R6 the row of one.
#define SUM(op) \
	LSL    $3, R1;      \
block:                  \
	NEXT_BLOCK;         \
	MOVD   R2, R4;      \
	SUB    $1, R3, R5;  \
	MOVD.P 24(R4), R6;  \
	LOAD_FIRST(R6);     \
source:                 \
	MOVD.P 24(R4), R6;  \
	LOAD_SECOND(R6);    \
	EACH(op);           \
	SUBS   $1, R5, R5;  \
	BNE    source;      \
	STORE_FIRST;        \
	B      block

// func sumNEON(dst []uint64, sources [][]uint64)
TEXT ·sumNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD sources_base+24(FP), R2
	MOVD sources_len+32(FP), R3
	SUM(PLUS)

// PLUS_MOD is addMod, with the modulus in V16 and the sign bit in V17. It overwrites b.
#define PLUS_MOD(a, b) \
	VADD   b.D2, a.D2, a.D2;      \
	VSUB   V16.D2, a.D2, a.D2;    \
	VCMTST V17.D2, a.D2, b.D2;    \
	VAND   V16.B16, b.B16, b.B16; \
	VADD   b.D2, a.D2, a.D2

// func sumModNEON(dst []uint64, sources [][]uint64, modulus uint64)
TEXT ·sumModNEON(SB), NOSPLIT, $0-56
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD sources_base+24(FP), R2
	MOVD sources_len+32(FP), R3
	MOVD modulus+48(FP), R4
	VDUP R4, V16.D2
	MOVD $(1<<63), R4
	VDUP R4, V17.D2
	SUM(PLUS_MOD)

// CARRY keeps a's limb, by the mask in V16, and adds what b, the words below, have above theirs.
#define CARRY(bits, a, b) \
	VAND  V16.B16, a.B16, a.B16; \
	VUSRA $bits, b.D2, a.D2

// CARRY_ALL is the loop for one length of limb, since a vector shifts only by a constant.
#define CARRY_ALL(label, bits) \
label:                     \
	NEXT_BLOCK;            \
	LOAD_FIRST(R0);        \
	LOAD_SECOND(R2);       \
	CARRY(bits, V0, V4);   \
	CARRY(bits, V1, V5);   \
	CARRY(bits, V2, V6);   \
	CARRY(bits, V3, V7);   \
	STORE_FIRST;           \
	B label

// func carryNEON(words []uint64, limb uint)
//
// It leaves out the lowest word, which has none below. The limb has 56, 48 or 40 bits.
TEXT ·carryNEON(SB), NOSPLIT, $0-32
	MOVD words_base+0(FP), R2
	MOVD words_len+8(FP), R1
	MOVD limb+24(FP), R3
	ADD  $8, R2, R0
	SUB  $1, R1
	LSL  $3, R1
	MOVD $1, R4
	LSL  R3, R4
	SUB  $1, R4
	VDUP R4, V16.D2
	CMP  $48, R3
	BLT  short
	BEQ  middle
	CARRY_ALL(long, 56)
	CARRY_ALL(middle, 48)
	CARRY_ALL(short, 40)

// LEVEL finishes one level's cell, for the four words in V0 and V1. lo and hi hold that level's latest.
#define LEVEL(lo, hi) \
	VLD1R.P (R7)(R8), [V2.D2];      \
	VADD    V0.D2, lo.D2, V3.D2;    \
	VADD    V1.D2, hi.D2, V4.D2;    \
	VMOV    V0.B16, lo.B16;         \
	VMOV    V1.B16, hi.B16;         \
	VAND    V2.B16, V3.B16, V0.B16; \
	VAND    V2.B16, V4.B16, V1.B16

// func cascadeNEON(row []uint64, width int, latest []uint64, open *[CascadeCells][CascadeLevels][4]uint64)
//
// Its generic fallback is in cascade.go. V16 to V29 are the seven levels' latest, two vectors for each.
//
//	R0, R1   four words of the row's last cell, and a cell's bytes
//	R2, R3   their part of latest, and the words of a cell that are left
//	R4, R5   the cell that is read, and how many are left
//	R6, R7   the bytes to the cell that is written, and the next mask
TEXT ·cascadeNEON(SB), NOSPLIT, $0-64
	MOVD row_base+0(FP), R0
	MOVD width+24(FP), R3
	MOVD latest_base+32(FP), R2
	LSL  $3, R3, R1
	ADD  R1<<5, R0, R0
	SUB  R1, R0, R0
	LSL  $3, R1, R6
	SUB  R1, R6, R6
	MOVD $32, R8

words:
	MOVD   R2, R9
	VLD1.P 64(R9), [V16.D2, V17.D2, V18.D2, V19.D2]
	VLD1.P 64(R9), [V20.D2, V21.D2, V22.D2, V23.D2]
	VLD1.P 64(R9), [V24.D2, V25.D2, V26.D2, V27.D2]
	VLD1   (R9), [V28.D2, V29.D2]
	MOVD   R0, R4
	MOVD   $32, R5
	MOVD   open+56(FP), R7

cell:
	VLD1 (R4), [V0.D2, V1.D2]
	LEVEL(V16, V17)
	LEVEL(V18, V19)
	LEVEL(V20, V21)
	LEVEL(V22, V23)
	LEVEL(V24, V25)
	LEVEL(V26, V27)
	LEVEL(V28, V29)
	ADD  R6, R4, R9
	VST1 [V0.D2, V1.D2], (R9)
	SUB  R1, R4, R4
	SUBS $1, R5, R5
	BNE  cell

	VST1.P [V16.D2, V17.D2, V18.D2, V19.D2], 64(R2)
	VST1.P [V20.D2, V21.D2, V22.D2, V23.D2], 64(R2)
	VST1.P [V24.D2, V25.D2, V26.D2, V27.D2], 64(R2)
	VST1.P [V28.D2, V29.D2], 32(R2)
	ADD    $32, R0, R0
	SUBS   $4, R3, R3
	BNE    words
	RET
