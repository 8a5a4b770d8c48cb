package modular

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Mul returns a·b mod m, for any a and b.
func Mul(a, b, m uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	if hi >= m {
		hi %= m
	}
	_, rest := bits.Div64(hi, lo, m)
	return rest
}

// Add returns a+b mod m, for a and b below m. If a+b is below m, then a+b−m wraps round to
// a huge number, so the smaller of the two is always the right one, and no branch is
// needed.
func Add(a, b, m uint64) uint64 {
	return min(a+b, a+b-m)
}

// Sub returns a−b mod m, for a and b below m. Like Add, it relies on wrapping round.
func Sub(a, b, m uint64) uint64 {
	return min(a-b, a-b+m)
}

// Pow returns base^exp mod m, for any base.
func Pow(base, exp, m uint64) uint64 {
	power := 1 % m
	for ; exp > 0; exp >>= 1 {
		if exp&1 == 1 {
			power = Mul(power, base, m)
		}
		base = Mul(base, base, m)
	}
	return power
}

// Inverse returns 1/a mod m, by the extended Euclidean algorithm. a and m must be coprime.
func Inverse(a, m uint64) uint64 {
	x, next := int64(0), int64(1)
	for r, s := m, a%m; s != 0; r, s = s, r%s {
		x, next = next, x-int64(r/s)*next
	}
	return (uint64(x) + m) % m // x lies between −m and m
}

// Reduce sets z to z mod m, and returns z. A modulus of 0 leaves z as it is.
func Reduce(z *big.Int, m uint64) *big.Int {
	if m == 0 {
		return z
	}
	return z.Mod(z, new(big.Int).SetUint64(m))
}

// Residue returns n mod m, for an n of either sign.
func Residue(n int, m uint64) uint64 {
	if n < 0 {
		return Sub(0, uint64(-n)%m, m)
	}
	return uint64(n) % m
}

// ValueAt returns the value at n, modulo m, of a polynomial whose residues are listed from the constant term up.
func ValueAt(polynomial []uint64, n int, m uint64) (value uint64) {
	x := Residue(n, m)
	for i := len(polynomial) - 1; i >= 0; i-- {
		value = Add(Mul(value, x, m), polynomial[i], m)
	}
	return value
}

// GCD returns the greatest common divisor of a and b, which is never negative.
func GCD[T int | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	if a < 0 {
		return -a
	}
	return a
}

// AddTimes adds factor·src to dst, modulo m. It uses Shoup's method: with factor/m known to 64
// bits, a product's quotient is right to within 1, and costs a multiplication in place of a division.
func AddTimes(dst, src []uint64, factor, m uint64) {
	if len(dst) == 1 {
		dst[0] = Add(dst[0], Mul(src[0], factor, m), m)
		return
	}
	ratio, _ := bits.Div64(factor, 0, m)
	for i, word := range src[:len(dst)] {
		quotient, _ := bits.Mul64(word, ratio)
		product := word*factor - quotient*m
		dst[i] = Add(dst[i], min(product, product-m), m)
	}
}

// Dot returns Σ x[i]·y[i] mod m, for any words.
func Dot(x, y []uint64, m uint64) uint64 {
	var top, hi, lo, carry uint64
	for i, own := range y[:len(x)] {
		over, under := bits.Mul64(x[i], own)
		lo, carry = bits.Add64(lo, under, 0)
		hi, carry = bits.Add64(hi, over, carry)
		top, _ = bits.Add64(top, 0, carry)
	}
	if top != 0 || hi >= m {
		hi = bits.Rem64(top, hi, m)
	}
	_, lo = bits.Div64(hi, lo, m)
	return lo
}

// A Reducer finds the residues of many long numbers, with one division for each.
type Reducer struct {
	m      uint64
	powers []uint64 // of 2^64
}

// NewReducer prepares the modulus m.
func NewReducer(m uint64) *Reducer { return &Reducer{m, []uint64{1 % m}} }

// Words returns the residue of a number, given its words from the lowest up.
func (r *Reducer) Words(words []uint64) uint64 {
	for len(r.powers) < len(words) {
		r.powers = append(r.powers, bits.Rem64(r.powers[len(r.powers)-1], 0, r.m))
	}
	return Dot(words, r.powers, r.m)
}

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
