//go:build !purego

#include "textflag.h"

// ADD adds one word, and the carry. Neither MOVQ, LEAQ nor DECQ changes that.
#define ADD(offset) \
	MOVQ offset(DI), AX; \
	ADCQ offset(SI), AX; \
	MOVQ AX, offset(DI)

// func addWords(sum, addend []uint64)
TEXT ·addWords(SB), NOSPLIT, $0-48
	MOVQ sum_base+0(FP), DI
	MOVQ addend_base+24(FP), SI
	MOVQ sum_len+8(FP), CX
	MOVQ CX, DX
	SHRQ $2, DX // groups of four words
	INCQ DX
	ANDQ $3, CX // single words; this clears the carry too
	JZ   nextGroup

single:
	ADD(0)
	LEAQ 8(DI), DI
	LEAQ 8(SI), SI
	DECQ CX
	JNZ  single
	JMP  nextGroup

group:
	ADD(0)
	ADD(8)
	ADD(16)
	ADD(24)
	LEAQ 32(DI), DI
	LEAQ 32(SI), SI

nextGroup:
	DECQ DX
	JNZ  group
	RET
