//go:build !purego

#include "textflag.h"

// COPY copies the bytes from start to length in whole vectors, from src to DI.
#define COPY(start, src, length, again) \
	MOVQ    start, AX;         \
again:                         \
	VMOVDQU (src)(AX*1), Y2;   \
	VMOVDQU Y2, (DI)(AX*1);    \
	ADDQ    $32, AX;           \
	CMPQ    AX, length;        \
	JLT     again

// func spellAVX2(dst, head, tails []byte, lengths []int32) int
TEXT ·spellAVX2(SB), NOSPLIT, $0-104
	MOVQ    dst_base+0(FP), DI
	MOVQ    head_base+24(FP), R8
	MOVQ    head_len+32(FP), R9
	MOVQ    tails_base+48(FP), SI
	MOVQ    lengths_base+72(FP), BX
	MOVQ    lengths_len+80(FP), CX
	VMOVDQU (R8), X0
	TESTQ   CX, CX
	JZ      done
	PCALIGN $32

	// Most of a short line is two half vectors, which seldom straddle cache lines.
line:
	VMOVDQU X0, (DI)
	CMPQ    R9, $16
	JGT     longHead

tail:
	ADDQ    R9, DI
	MOVL    (BX), DX
	VMOVDQU (SI), X1
	VMOVDQU X1, (DI)
	CMPQ    DX, $16
	JGT     longTail

next:
	ADDQ DX, DI
	ADDQ DX, SI
	ADDQ $4, BX
	DECQ CX
	JNZ  line

done:
	SUBQ dst_base+0(FP), DI
	MOVQ DI, ret+96(FP)
	VZEROUPPER
	RET

longHead:
	COPY($16, R8, R9, moreHead)
	JMP tail

longTail:
	COPY($16, SI, DX, moreTail)
	JMP next
