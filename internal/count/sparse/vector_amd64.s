//go:build !purego

#include "textflag.h"

// Products of vectors, which are stated in Go in vector.go. The AVX2 kernels use these registers:
//
//	Y0 to Y7   the running product: one vector, of 256 bytes
//	Y8, Y9     temporaries
//	Y14        the other factor
//	Y15        the rounder
//	DX         the primes, with their reciprocals 256 bytes on
//	SI, DI     the vector to read, and the vector to write
//
// Go's assembler puts the destination last. The fused instructions round only once:
//
//	VFMADD213PD  a, b, c   c = c·b + a
//	VFMSUB213PD  a, b, c   c = c·b − a
//	VFNMADD231PD a, b, c   c = c − a·b

// SET_ROUNDER fills Y15 with 1.5·2^52. From 2^52 to 2^53 a float64 holds the integers and
// nothing between them, so adding this and taking it away rounds any number under 2^51 in
// size.
#define SET_ROUNDER \
	MOVQ         $0x4338000000000000, AX \
	VMOVQ        AX, X15                 \
	VBROADCASTSD X15, Y15

// EACH_REGISTER applies a macro to each eighth of a vector: its offset, and its register.
#define EACH_REGISTER(apply) \
	apply(0, Y0)   \
	apply(32, Y1)  \
	apply(64, Y2)  \
	apply(96, Y3)  \
	apply(128, Y4) \
	apply(160, Y5) \
	apply(192, Y6) \
	apply(224, Y7)

// REDUCE takes from x the nearest multiple of p, and needs |x/p| < 2^51. The multiple is
// never rounded on its own, and the difference is an integer below 2^53, so the result is
// exact.
#define REDUCE(at, x) \
	VMOVUPD      (256+at)(DX), Y9 \
	VFMADD213PD  Y15, x, Y9       \
	VSUBPD       Y15, Y9, Y9      \
	VFNMADD231PD at(DX), Y9, x

// MULTIPLY sets a to a·b mod p, for |a| < p and |b| < 2^51. The product is exactly
// high + low, where high, in Y8, is its rounding to 53 bits, and low is what the fused
// a·b − high gives. high is reduced, and low is added back.
//
// The result is again under p in size, with nothing to spare. As the product is under
// 2^102, low is at most 2^48, which is under p/4 for p > 2^50. The reciprocal is out by at
// most 2^-104, which moves the quotient by under 1/4 and the result by under p/4. Rounding
// the quotient to an integer adds at most p/2.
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

// TAKE_FROM_SUM subtracts a from the vector at DI. The difference is under 2p, and so is
// exact.
#define TAKE_FROM_SUM(at, a) \
	VMOVUPD at(DI), Y8 \
	VSUBPD  a, Y8, Y8  \
	REDUCE(at, Y8)     \
	VMOVUPD Y8, at(DI)

// NEXT_SLOT points SI to the vector of the slot at BX, and moves BX on. It overwrites AX.
//
// Slots are scattered over a table that may not fit the cache. So it prefetches the four
// cache lines of the vector 12 slots (48 bytes) further on, or of this one if the list ends
// sooner. The distance affects only the speed: a shorter one may not cover a read from main
// memory, and a longer one leaves more of each call's first vectors unfetched.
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
//
// Each turn of the loop multiplies all the lanes by one word. BX points to it, and CX
// counts the words that are left.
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
//
// The outer loop loads the first vector of a term, and the inner loop multiplies in the
// others. The number of slots must be a multiple of width, which must be at least 2.
//
//	R8        the table
//	BX, R9    the next slot, and the end of the slots
//	R10, CX   the width, and the factors that are left in this term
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

// With AVX-512 a vector is four registers, too few products to keep the processor busy. So
// the kernel below keeps two vectors, Z0 to Z3 and Z4 to Z7, which take the words in turn.
// Z16 to Z19 hold the primes, and Z20 to Z23 their reciprocals.

// MULTIPLY_WIDE is MULTIPLY for eight lanes.
#define MULTIPLY_WIDE(a, b, prime, reciprocal) \
	VMULPD       b, a, Z8             \
	VFMSUB213PD  Z8, b, a             \
	VMOVAPD      reciprocal, Z9       \
	VFMADD213PD  Z15, Z8, Z9          \
	VSUBPD       Z15, Z9, Z9          \
	VFNMADD231PD prime, Z9, Z8        \
	VADDPD       Z8, a, a

#define MULTIPLY_FOUR(a0, a1, a2, a3, b0, b1, b2, b3) \
	MULTIPLY_WIDE(a0, b0, Z16, Z20) \
	MULTIPLY_WIDE(a1, b1, Z17, Z21) \
	MULTIPLY_WIDE(a2, b2, Z18, Z22) \
	MULTIPLY_WIDE(a3, b3, Z19, Z23)

#define LOAD_FOUR(at, base, a, b, c, d) \
	VMOVUPD at(base), a       \
	VMOVUPD (at+64)(base), b  \
	VMOVUPD (at+128)(base), c \
	VMOVUPD (at+192)(base), d

// func multiplyByWordsAVX512(dst, src *vector, words []float64, primes *primeVector)
TEXT ·multiplyByWordsAVX512(SB), NOSPLIT, $0-48
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         words_base+16(FP), BX
	MOVQ         words_len+24(FP), CX
	MOVQ         primes+40(FP), DX
	SET_ROUNDER
	VBROADCASTSD X15, Z15
	LOAD_FOUR(0, SI, Z0, Z1, Z2, Z3)
	LOAD_FOUR(0, DX, Z16, Z17, Z18, Z19)
	LOAD_FOUR(256, DX, Z20, Z21, Z22, Z23)
	CMPQ         CX, $6 // with fewer words, joining the two vectors costs more than it saves
	JLT          rest
	MOVQ         $0x3ff0000000000000, AX // 1.0
	VPBROADCASTQ AX, Z4
	VMOVAPD      Z4, Z5
	VMOVAPD      Z4, Z6
	VMOVAPD      Z4, Z7

pair:
	VBROADCASTSD (BX), Z13
	VBROADCASTSD 8(BX), Z14
	MULTIPLY_FOUR(Z0, Z1, Z2, Z3, Z13, Z13, Z13, Z13)
	MULTIPLY_FOUR(Z4, Z5, Z6, Z7, Z14, Z14, Z14, Z14)
	ADDQ         $16, BX
	SUBQ         $2, CX
	CMPQ         CX, $2
	JGE          pair
	MULTIPLY_FOUR(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)

rest:
	DECQ         CX
	JLT          done
	VBROADCASTSD (BX), Z13
	MULTIPLY_FOUR(Z0, Z1, Z2, Z3, Z13, Z13, Z13, Z13)
	ADDQ         $8, BX
	JMP          rest

done:
	VMOVUPD Z0, (DI)
	VMOVUPD Z1, 64(DI)
	VMOVUPD Z2, 128(DI)
	VMOVUPD Z3, 192(DI)
	VZEROUPPER
	RET
