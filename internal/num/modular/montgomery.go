package modular

import "math/bits"

// Montgomery multiplies modulo an odd M without dividing. With R = 2^64, the
// form of x is x·R mod M.
type Montgomery struct {
	M       uint64
	inverse uint64 // 1/M mod R
}

// NewMontgomery prepares the odd modulus m.
func NewMontgomery(m uint64) Montgomery {
	inverse := 3*m ^ 2 // right to 5 bits; each of Newton's steps doubles them
	for range 4 {
		inverse *= 2 - m*inverse
	}
	return Montgomery{m, inverse}
}

// Mul returns a·b/R mod M. One of a and b must be below M.
func (r Montgomery) Mul(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	excess, _ := bits.Mul64(lo*r.inverse, r.M)
	rest, borrow := bits.Sub64(hi, excess, 0)
	return rest + r.M&-borrow
}

// form returns x·R mod M.
func (r Montgomery) form(x uint64) uint64 { return bits.Rem64(x, 0, r.M) }

// Restore returns x·R^count mod M, which makes up for count calls of Mul.
func (r Montgomery) Restore(x, count uint64) uint64 {
	x %= r.M
	for radix := r.form(r.form(1)); count > 0; count >>= 1 {
		if count&1 == 1 {
			x = r.Mul(x, radix)
		}
		radix = r.Mul(radix, radix)
	}
	return x
}
