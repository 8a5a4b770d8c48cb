// Arithmetic on a residues, which is one Y register: four float64, one for each prime. The
// bounds that make it exact are in field.go, and each kernel is stated in Go in kernels.go.
//
// Go's assembler puts the destination last. The fused instructions round only once:
//
//	VFMADD231PD  a, b, c   c = c + a·b
//	VFNMADD231PD a, b, c   c = c − a·b
//	VFMSUB132PD  a, b, c   c = c·a − b

// Every kernel keeps the primes, their reciprocals and 1.5·2^52 (see rounder) in these
// registers.
#define P Y15
#define RECIPROCAL Y14
#define ROUNDER Y13

// BROADCAST fills the Y register y with a 64-bit pattern. x must name the lower half of y.
// It overwrites AX.
#define BROADCAST(pattern, x, y) \
	MOVQ         $pattern, AX; \
	VMOVQ        AX, x;        \
	VPBROADCASTQ x, y

// LOAD_FIELD sets P and RECIPROCAL from the lanes that AX points to, and ROUNDER. It overwrites AX.
#define LOAD_FIELD \
	VMOVUPD (AX), P;            \
	VMOVUPD 32(AX), RECIPROCAL; \
	BROADCAST(0x4338000000000000, X13, ROUNDER)

// REDUCE takes from a the nearest multiple of p, and overwrites q. It needs |a/p| < 2^51.
// The multiple may be too long for a float64, but it is never rounded on its own, and the
// difference is an integer below 2^53, so the result is exact.
#define REDUCE(a, q) \
	VMOVAPD      ROUNDER, q;       \
	VFMADD231PD  RECIPROCAL, a, q; \
	VSUBPD       ROUNDER, q, q;    \
	VFNMADD231PD P, q, a

// MULMOD sets a to a·w modulo p, and overwrites h and q. It needs |a·w| ≤ 6.4p².
//
// h is the product rounded to 53 bits, and the fused a·w − h is exactly what the rounding
// lost. Both are integers. Reducing h makes it small, and then the lost part can be added
// back.
#define MULMOD(w, a, h, q) \
	VMULPD      w, a, h; \
	VFMSUB132PD w, h, a; \
	REDUCE(h, q);        \
	VADDPD      h, a, a
