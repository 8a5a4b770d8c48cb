// Arithmetic on a vector of residues. kernels.go states each kernel as a Go loop.

#define P Y15
#define RECIPROCAL Y14
#define ROUNDER Y13

// BROADCAST fills y, whose lower half is x, with a bit pattern. It uses AX.
#define BROADCAST(pattern, x, y) \
	MOVQ         $pattern, AX; \
	VMOVQ        AX, x;        \
	VPBROADCASTQ x, y

#define LOAD_FIELD \
	VMOVUPD ·moduli(SB), P;               \
	VMOVUPD ·reciprocals(SB), RECIPROCAL; \
	BROADCAST(0x4338000000000000, X13, ROUNDER)

// REDUCE takes from a the nearest multiple of p.
#define REDUCE(a, q) \
	VMOVAPD      ROUNDER, q;       \
	VFMADD231PD  RECIPROCAL, a, q; \
	VSUBPD       ROUNDER, q, q;    \
	VFNMADD231PD P, q, a

// MULMOD multiplies a by w. The rounded product h and its error are both exact
// integers, and so is h less a multiple of p, which is small.
#define MULMOD(w, a, h, q) \
	VMULPD      w, a, h; \
	VFMSUB132PD w, h, a; \
	REDUCE(h, q);        \
	VADDPD      h, a, a
