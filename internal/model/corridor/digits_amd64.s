//go:build !purego

#include "textflag.h"

// CELL moves every lane on by one cell, the k-th of its word. Y0 has the sums at
// the cells before, and pick takes this cell's byte from gains.
//
// The frame has the sums above each cell of a word: the lane before left them
// there, a word ago. Lane 0 takes its own from the caller's sums, and lane 7
// gives its result back to those, seven words behind.
#define CELL(k, gains, pick) \
	VPBROADCASTD (4*(k))(DI), Y1             \
	VPBLENDD     $0xfe, (32*(k))(BX), Y1, Y1 \
	VPSHUFB      pick, gains, Y2             \
	VPMAXSD      Y1, Y0, Y0                  \
	VPADDD       Y2, Y0, Y0                  \
	VPERMD       Y0, Y12, Y1                 \
	VMOVDQA      Y1, (32*(k))(BX)            \
	VMOVD        X1, (4*(k)-7*64)(DI)

// FORWARD and BACKWARD do the four cells from the k-th on, in either order of the bytes.
#define FORWARD(k, gains) \
	CELL(k, gains, Y8)    \
	CELL(k+1, gains, Y9)  \
	CELL(k+2, gains, Y10) \
	CELL(k+3, gains, Y11)

#define BACKWARD(k, gains) \
	CELL(k, gains, Y11)   \
	CELL(k+1, gains, Y10) \
	CELL(k+2, gains, Y9)  \
	CELL(k+3, gains, Y8)

// SPREAD fills the lanes of a vector with the eight bytes of a constant.
#define SPREAD(bytes, vector) \
	MOVQ      $bytes, AX \
	VMOVQ     AX, X1     \
	VPMOVZXBD X1, vector

// FILL puts a constant into every lane of a vector.
#define FILL(lane, vector) \
	MOVL         $lane, AX \
	VMOVD        AX, X1    \
	VPBROADCASTD X1, vector

// func addEightAVX2(sums *int32, digits *uint64, offsets *[8]int32, words, direction int, flip uint64)
TEXT ·addEightAVX2(SB), 0, $544-48
	MOVQ    sums+0(FP), DI
	MOVQ    digits+8(FP), SI
	MOVQ    offsets+16(FP), AX
	MOVQ    words+24(FP), CX
	MOVQ    direction+32(FP), DX
	VMOVDQU (AX), Y13

	VPBROADCASTQ flip+40(FP), Y14
	FILL(0x0f0f0f0f, Y15)
	SPREAD(0x0605040302010007, Y12) // moves each lane to the next

	// Y8 to Y11 pick the bytes 0 to 3 of each lane, and clear the rest of it.
	FILL(0x80808000, Y2)
	SPREAD(0x0c0804000c080400, Y8)
	VPADDD Y2, Y8, Y8
	FILL(1, Y2)
	VPADDD Y2, Y8, Y9
	VPADDD Y2, Y9, Y10
	VPADDD Y2, Y10, Y11

	// No path has reached any lane yet, so Y0 and the frame begin as shortNone.
	FILL(0xc0000000, Y0)
	LEAQ 31(SP), BX
	ANDQ $-32, BX
	MOVQ $512, AX

clear:
	SUBQ    $32, AX
	VMOVDQA Y0, (BX)(AX*1)
	JNZ     clear

loop:
	// Y4 to Y7 get the gains of the word's sixteen cells, four in each.
	VPCMPEQD   Y1, Y1, Y1
	VPGATHERDD Y1, (SI)(Y13*8), Y4
	VPCMPEQD   Y1, Y1, Y1
	VPGATHERDD Y1, 4(SI)(Y13*8), Y5
	VPXOR      Y14, Y4, Y4
	VPXOR      Y14, Y5, Y5
	VPSRLD     $4, Y4, Y6
	VPSRLD     $4, Y5, Y7
	VPAND      Y15, Y4, Y4
	VPAND      Y15, Y5, Y5
	VPAND      Y15, Y6, Y6
	VPAND      Y15, Y7, Y7
	TESTQ      DX, DX
	JMI        backward
	FORWARD(0, Y4)
	FORWARD(4, Y5)
	FORWARD(8, Y6)
	FORWARD(12, Y7)
	JMP        next

backward:
	BACKWARD(0, Y7)
	BACKWARD(4, Y6)
	BACKWARD(8, Y5)
	BACKWARD(12, Y4)

next:
	LEAQ (SI)(DX*8), SI
	ADDQ $64, DI
	DECQ CX
	JNZ  loop
	VZEROUPPER
	RET
