package modular

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Montgomery multiplies modulo an odd M without dividing (Montgomery, "Modular
// multiplication without trial division", 1985). The price is that each product comes out
// divided by R = 2^64.
//
// There are two ways to make up for that. A factor can be given in its form, x·R mod M, so
// that the Rs cancel. Or the products can be counted, and the result passed to Restore.
type Montgomery struct {
	M       uint64
	inverse uint64 // 1/M mod R
}

// NewMontgomery prepares the odd modulus m.
func NewMontgomery(m uint64) Montgomery {
	return Montgomery{m, uint64(bignum.InverseModWord(uint(m)))}
}

// Mul returns a·b/R mod M. One of a and b must be below M.
//
// It subtracts from a·b the multiple of M that has the same low word. The difference is
// then its high word times R, and that word lies between −M and M.
func (r Montgomery) Mul(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	excess, _ := bits.Mul64(lo*r.inverse, r.M)
	rest, borrow := bits.Sub64(hi, excess, 0)
	return rest + r.M&-borrow
}

// Form returns x·R mod M.
func (r Montgomery) Form(x uint64) uint64 { return bits.Rem64(x, 0, r.M) }

// Restore returns x·R^count mod M, which makes up for count calls of Mul.
func (r Montgomery) Restore(x, count uint64) uint64 {
	x %= r.M
	for radix := r.Form(r.Form(1)); count > 0; count >>= 1 {
		if count&1 == 1 {
			x = r.Mul(x, radix)
		}
		radix = r.Mul(radix, radix)
	}
	return x
}
