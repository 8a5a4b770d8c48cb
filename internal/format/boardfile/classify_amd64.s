//go:build !purego

#include "textflag.h"

// CLASSIFY turns the 32 cells at offset(SI) into 32 bits at out(DI), and leaves
// a zero byte in Y15 if one of them is not plain. It is asciiSet.bit for 32
// bytes. VPSHUFB looks up the low four bits of each byte in a 16-byte table, and
// gives 0 for a byte over 127. For each cell c:
//
//	Y1 = 1 << (c>>4)        a shift, a mask with Y13, and a look-up in Y12
//	Y2 = plain[c&15] & Y1   not 0 if c is plain; Y15 keeps the least so far
//	Y3 = wall[c&15] & Y1    equal to Y1 if c is a wall
//
// VPMOVMSKB then gathers one bit from each byte of the comparison.
#define CLASSIFY(offset, out) \
	VMOVDQU   offset(SI), Y0 \
	VPSRLW    $4, Y0, Y1     \
	VPAND     Y13, Y1, Y1    \
	VPSHUFB   Y1, Y12, Y1    \
	VPSHUFB   Y0, Y10, Y2    \
	VPSHUFB   Y0, Y11, Y3    \
	VPAND     Y1, Y2, Y2     \
	VPAND     Y1, Y3, Y3     \
	VPMINUB   Y2, Y15, Y15   \
	VPCMPEQB  Y1, Y3, Y3     \
	VPMOVMSKB Y3, AX         \
	MOVL      AX, out(DI)

// func classifyAVX2(walls *uint64, cells *byte, words int, tables *symbolTables) bool
TEXT ·classifyAVX2(SB), NOSPLIT, $0-33
	MOVQ walls+0(FP), DI
	MOVQ cells+8(FP), SI
	MOVQ words+16(FP), CX
	MOVQ tables+24(FP), DX

	VBROADCASTI128 (DX), Y10   // plain
	VBROADCASTI128 16(DX), Y11 // wall

	// Y12 maps a high nibble to its bit. A byte above 127 looks up 0 in Y10.
	MOVQ         $0x8040201008040201, AX
	VMOVQ        AX, X12
	VPBROADCASTQ X12, Y12
	MOVQ         $0x0f0f0f0f0f0f0f0f, AX
	VMOVQ        AX, X13
	VPBROADCASTQ X13, Y13
	VPCMPEQB     Y15, Y15, Y15

loop:
	CLASSIFY(0, 0)
	CLASSIFY(32, 4)
	ADDQ $64, SI
	ADDQ $8, DI
	DECQ CX
	JNZ  loop

	// All the cells were plain if no byte of Y15 is zero.
	VPXOR    Y0, Y0, Y0
	VPCMPEQB Y0, Y15, Y15
	VPTEST   Y15, Y15
	SETEQ    ret+32(FP)
	VZEROUPPER
	RET
