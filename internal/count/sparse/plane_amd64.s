//go:build !purego

#include "textflag.h"

// func addPlaneTerms(sum *wideSum, sources []planePoint, target, next *planePoint, factorials, inverses []uint32)
TEXT ·addPlaneTerms(SB), NOSPLIT, $0-96
	MOVQ  sources_base+8(FP), SI
	MOVQ  sources_len+16(FP), CX
	TESTQ CX, CX
	JZ    done
	LEAQ  (CX)(CX*2), CX
	LEAQ  (SI)(CX*4), CX
	MOVQ  factorials_base+48(FP), R10
	MOVQ  inverses_base+72(FP), R11

	// R14 and R15 are the tables as the next target sees them. They may point
	// outside, where a prefetch does no harm.
	MOVQ    target+32(FP), R8
	MOVQ    next+40(FP), R9
	MOVL    0(R9), AX
	SUBL    0(R8), AX
	MOVL    4(R9), BX
	SUBL    4(R8), BX
	MOVLQSX AX, AX
	MOVLQSX BX, BX
	ADDQ    BX, AX
	LEAQ    (R10)(AX*4), R14
	LEAQ    (R11)(BX*4), R15

	MOVQ (R8), R8      // x and y together
	MOVQ sum+0(FP), AX
	MOVQ 0(AX), R12
	MOVQ 8(AX), R13
	MOVQ 16(AX), DI

source:
	MOVQ       R8, BX
	SUBQ       (SI), BX
	MOVL       BX, AX          // dx
	SHRQ       $32, BX         // dy
	MOVL       (R11)(AX*4), DX
	ADDQ       BX, AX          // dx + dy
	PREFETCHT0 (R14)(AX*4)
	PREFETCHT0 (R15)(BX*4)
	MOVL       (R10)(AX*4), AX
	MOVL       (R11)(BX*4), BX
	MOVL       8(SI), R9
	IMULQ      R9, DX
	IMULQ      BX, AX
	MULQ       DX
	ADDQ       AX, R12
	ADCQ       DX, R13
	ADCQ       $0, DI
	ADDQ       $12, SI
	CMPQ       SI, CX
	JB         source

	MOVQ sum+0(FP), AX
	MOVQ R12, 0(AX)
	MOVQ R13, 8(AX)
	MOVQ DI, 16(AX)

done:
	RET
