//go:build !purego

#include "textflag.h"

// func addPlaneTerms(sum *wideSum, sources []planePoint, dest, next *planePoint, factorials, inverses []uint32)
//
// Each turn of the loop adds the term of one source. Two 32-bit factors fit a word, and
// MULQ gives the whole product of two such words, so nothing is rounded or reduced.
//
// The loop would spend its time waiting for two of its reads. The next dest will meet
// mostly the same sources, at distances that differ by a constant, so each turn prefetches
// for that.
//
//	SI, CX         the source, of 12 bytes, and the end of the sources
//	R8             dest's x in the low half, and its y in the high half
//	R10, R11       factorials and inverses
//	R14, R15       the same, shifted by the change in x+y and in y from dest to next
//	R12, R13, DI   the sum, low word first
TEXT ·addPlaneTerms(SB), NOSPLIT, $0-96
	MOVQ  sources_base+8(FP), SI
	MOVQ  sources_len+16(FP), CX
	TESTQ CX, CX
	JZ    done
	LEAQ  (CX)(CX*2), CX
	LEAQ  (SI)(CX*4), CX
	MOVQ  factorials_base+48(FP), R10
	MOVQ  inverses_base+72(FP), R11

	// R14 and R15 may point outside the tables, where a prefetch does no harm.
	MOVQ    dest+32(FP), R8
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

	MOVQ (R8), R8
	MOVQ sum+0(FP), AX
	MOVQ 0(AX), R12
	MOVQ 8(AX), R13
	MOVQ 16(AX), DI

source:
	// One subtraction gives both distances. The source is below dest, so dx never borrows.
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
