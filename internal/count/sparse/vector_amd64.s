//go:build !purego

#include "textflag.h"

// A vector is in Y0 to Y7. DX points to the primes, and 256 bytes on to their
// reciprocals. Y15 is 1.5·2^52: adding it rounds a number below 2^51 to an integer.

#define SET_ROUNDER \
	MOVQ         $0x4338000000000000, AX \
	VMOVQ        AX, X15                 \
	VBROADCASTSD X15, Y15

#define EACH_REGISTER(step) \
	step(0, Y0)   \
	step(32, Y1)  \
	step(64, Y2)  \
	step(96, Y3)  \
	step(128, Y4) \
	step(160, Y5) \
	step(192, Y6) \
	step(224, Y7)

// REDUCE takes from x the nearest multiple of p. That is exact, since the
// difference is an integer below 2^53.
#define REDUCE(at, x) \
	VMOVUPD      (256+at)(DX), Y9 \
	VFMADD213PD  Y15, x, Y9       \
	VSUBPD       Y15, Y9, Y9      \
	VFNMADD231PD at(DX), Y9, x

// MULTIPLY sets a to a·b mod p, for |a| < p and |b| < 2^51. The product is
// high + low exactly. Both low and the error of the reciprocal come to less
// than p/4, and rounding the quotient to p/2, so again |a| < p.
#define MULTIPLY(at, a, b) \
	VMULPD      b, a, Y8 \
	VFMSUB213PD Y8, b, a \
	REDUCE(at, Y8)       \
	VADDPD      Y8, a, a

#define LOAD(at, a) VMOVUPD at(SI), a

#define STORE(at, a) VMOVUPD a, at(DI)

#define TIMES_WORD(at, a) MULTIPLY(at, a, Y14)

#define TIMES_VECTOR(at, a) \
	VMOVUPD at(SI), Y14 \
	MULTIPLY(at, a, Y14)

#define TAKE_FROM_SUM(at, a) \
	VMOVUPD at(DI), Y8 \
	VSUBPD  a, Y8, Y8  \
	REDUCE(at, Y8)     \
	VMOVUPD Y8, at(DI)

// NEXT_SLOT points SI to the vector of the slot at BX in the table at R8. It
// prefetches that of the twelfth slot on, if the list, which ends at R9, has one.
#define NEXT_SLOT \
	LEAQ       48(BX), AX      \
	CMPQ       AX, R9          \
	CMOVQCC    BX, AX          \
	MOVL       (AX), AX        \
	SHLQ       $8, AX          \
	PREFETCHT0 (R8)(AX*1)      \
	PREFETCHT0 64(R8)(AX*1)    \
	PREFETCHT0 128(R8)(AX*1)   \
	PREFETCHT0 192(R8)(AX*1)   \
	MOVL       (BX), SI        \
	ADDQ       $4, BX          \
	SHLQ       $8, SI          \
	ADDQ       R8, SI

// func multiplyByWordsAVX2(dst, src *vector, words []float64, primes *primeVector)
TEXT ·multiplyByWordsAVX2(SB), NOSPLIT, $0-48
	MOVQ  dst+0(FP), DI
	MOVQ  src+8(FP), SI
	MOVQ  words_base+16(FP), BX
	MOVQ  words_len+24(FP), CX
	MOVQ  primes+40(FP), DX
	SET_ROUNDER
	EACH_REGISTER(LOAD)
	TESTQ CX, CX
	JZ    done

word:
	VBROADCASTSD (BX), Y14
	EACH_REGISTER(TIMES_WORD)
	ADDQ         $8, BX
	DECQ         CX
	JNZ          word

done:
	EACH_REGISTER(STORE)
	VZEROUPPER
	RET

// func subtractProductsAVX2(sum *vector, table []float64, slots []uint32, width int, primes *primeVector)
TEXT ·subtractProductsAVX2(SB), NOSPLIT, $0-72
	MOVQ sum+0(FP), DI
	MOVQ table_base+8(FP), R8
	MOVQ slots_base+32(FP), BX
	MOVQ slots_len+40(FP), R9
	MOVQ width+56(FP), R10
	MOVQ primes+64(FP), DX
	LEAQ (BX)(R9*4), R9
	SET_ROUNDER

term:
	CMPQ BX, R9
	JAE  done
	NEXT_SLOT
	EACH_REGISTER(LOAD)
	LEAQ -1(R10), CX

factor:
	NEXT_SLOT
	EACH_REGISTER(TIMES_VECTOR)
	DECQ CX
	JNZ  factor
	EACH_REGISTER(TAKE_FROM_SUM)
	JMP  term

done:
	VZEROUPPER
	RET
