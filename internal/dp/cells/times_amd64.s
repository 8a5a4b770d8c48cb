//go:build !purego

#include "textflag.h"

// The generic fallbacks of these kernels are in times.go, which explains the steps.

// func addTimesSmallAVX2(dst, src []uint64, c *smallFactor)
TEXT ·addTimesSmallAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVQ         c+48(FP), AX
	VPBROADCASTQ 0(AX), Y15          // size
	VPBROADCASTQ 8(AX), Y14          // flip
	VPBROADCASTQ 16(AX), Y13         // half
	VPBROADCASTQ 24(AX), Y12         // negate
	VPBROADCASTQ 32(AX), Y11         // correction
	VPBROADCASTQ 40(AX), Y10         // its first lane is what the word before passes up
	XORQ         BX, BX
	PCALIGN      $32

four:
	VMOVDQU  (SI)(BX*8), Y0
	VPSRLQ   $32, Y0, Y1
	VPXOR    Y14, Y1, Y1
	VPMULUDQ Y15, Y0, Y0             // low
	VPMULUDQ Y15, Y1, Y1
	VPADDQ   Y13, Y1, Y1             // high
	VPSLLQ   $40, Y1, Y2
	VPSRLQ   $8, Y2, Y2              // what stays of high
	VPSRLQ   $24, Y1, Y1
	VPERMQ   $0x93, Y1, Y1           // what is passed up, a lane further on
	VPBLENDD $3, Y10, Y1, Y3
	VMOVDQA  Y1, Y10
	VPADDQ   Y2, Y0, Y0
	VPADDQ   Y3, Y0, Y0
	VPXOR    Y12, Y0, Y0
	VPADDQ   (DI)(BX*8), Y11, Y1
	VPADDQ   Y1, Y0, Y0
	VMOVDQU  Y0, (DI)(BX*8)
	ADDQ     $4, BX
	CMPQ     BX, CX
	JLT      four
	VZEROUPPER
	RET

// func addScaledAVX2(dst, src []uint64, factor uint32)
//
// A vector multiplies only halves of words, so each word takes two products.
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVL         factor+48(FP), AX
	VMOVQ        AX, X15
	VPBROADCASTQ X15, Y15
	SUBQ         $4, CX
	JLT          rest
	PCALIGN      $32

four:
	VMOVDQU  (SI)(CX*8), Y0
	VPSHUFD  $0xb1, Y0, Y1
	VPMULUDQ Y15, Y0, Y0
	VPMULUDQ Y15, Y1, Y1
	VPSLLQ   $32, Y1, Y1
	VPADDQ   (DI)(CX*8), Y0, Y0
	VPADDQ   Y1, Y0, Y0
	VMOVDQU  Y0, (DI)(CX*8)
	SUBQ     $4, CX
	JGE      four

rest:
	VZEROUPPER
	ADDQ $3, CX
	JLT  done

one:
	MOVQ  (SI)(CX*8), BX
	IMULQ AX, BX
	ADDQ  BX, (DI)(CX*8)
	DECQ  CX
	JGE   one

done:
	RET
