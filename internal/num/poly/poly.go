// Package poly has polynomials and truncated power series whose coefficients are integers of any size.
//
// A product is one multiplication of huge integers (Kronecker substitution). Put a power of the base
// that is larger than any coefficient of the result in place of x, multiply, and read the digits:
//
//	(2x + 3)·(4x + 5)     at x = 100 is     203·405 = 82215     so it is     8x² + 22x + 15
package poly

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A Poly lists the coefficients of a polynomial from the constant term up.
type Poly []*big.Int

// Zeros returns a polynomial with n coefficients, each of which is a new 0.
func Zeros(n int) Poly {
	p := make(Poly, n)
	for i := range p {
		p[i] = new(big.Int)
	}
	return p
}

// Integers multiplies fractions by their least common denominator. It returns the products and the denominator.
func Integers(job work.Job, fractions []*big.Rat) (Poly, *big.Int, error) {
	common, missing := big.NewInt(1), new(big.Int)
	for _, f := range fractions {
		if err := job.Err(); err != nil {
			return nil, nil, err
		}
		missing.GCD(nil, nil, common, f.Denom())
		common.Mul(common, missing.Quo(f.Denom(), missing))
	}
	if err := job.Afford(work.Cost{Bytes: float64(len(fractions)) * float64(common.BitLen()) / 8}); err != nil {
		return nil, nil, err
	}
	p := Zeros(len(fractions))
	for i, f := range fractions {
		if err := job.Err(); err != nil {
			return nil, nil, err
		}
		p[i].Mul(missing.Quo(common, f.Denom()), f.Num())
	}
	return p, common, nil
}

// At sets z to the polynomial's value at x, and returns z.
func (p Poly) At(z *big.Int, x int) *big.Int {
	at := big.NewInt(int64(x))
	z.SetInt64(0)
	for i := len(p) - 1; i >= 0; i-- {
		z.Mul(z, at).Add(z, p[i])
	}
	return z
}

// BitLen returns the length in bits of the longest coefficient.
func (p Poly) BitLen() (longest int) {
	for _, c := range p {
		longest = max(longest, c.BitLen())
	}
	return longest
}

// Dot returns Σ x[i]·y[i]. y is at least as long as x.
func Dot(job work.Job, x, y Poly) (*big.Int, error) {
	sum := new(big.Int)
	for i, c := range x {
		product, err := bignum.Mul(job, c, y[i])
		if err != nil {
			return nil, err
		}
		sum.Add(sum, product)
	}
	return sum, job.Err()
}

// MulCost estimates Mul on one thread, for factors of so many coefficients of so many bits.
func MulCost(terms int, coefficientBits float64) work.Cost {
	const bytesPerBit = 3 // the packed factors, the product, and the transform's buffers
	packed := float64(terms) * (2*coefficientBits + 2*bits.UintSize)
	return work.Cost{Seconds: bignum.MulSeconds(packed, packed), Bytes: bytesPerBit * packed}
}

// Mul returns the lowest coefficients of x·y, of which there are exactly terms.
func Mul(job work.Job, x, y Poly, terms int) (Poly, error) {
	x, y = x[:min(len(x), terms)], y[:min(len(y), terms)]
	width := (x.BitLen()+y.BitLen()+bits.Len(uint(terms)))/bits.UintSize + 1 // in words, with a bit for the sign
	product, err := bignum.Mul(job, x.pack(width), y.pack(width))
	if err != nil {
		return nil, err
	}
	return unpack(product, width, terms), job.Err()
}

// pack returns the polynomial's value at the power of 2 that is width words long.
func (p Poly) pack(width int) *big.Int {
	positive, negative := make([]big.Word, width*len(p)), make([]big.Word, width*len(p))
	for i, c := range p {
		if c.Sign() > 0 {
			copy(positive[i*width:], c.Bits())
		} else {
			copy(negative[i*width:], c.Bits())
		}
	}
	packed := new(big.Int).SetBits(positive)
	return packed.Sub(packed, new(big.Int).SetBits(negative))
}

// unpack undoes pack. A digit in the upper half of its range stands for a negative coefficient, which
// has borrowed 1 from the next digit.
func unpack(packed *big.Int, width, terms int) Poly {
	words, p := packed.Bits(), Zeros(terms)
	base := new(big.Int).Lsh(big.NewInt(1), uint(width*bits.UintSize))
	borrowed, digit := new(big.Int), new(big.Int)
	for i, c := range p {
		c.Add(digit.SetBits(words[min(i*width, len(words)):min((i+1)*width, len(words))]), borrowed)
		borrowed.SetInt64(0)
		if c.BitLen() >= width*bits.UintSize {
			c.Sub(c, base)
			borrowed.SetInt64(1)
		}
		if packed.Sign() < 0 {
			c.Neg(c)
		}
	}
	return p
}
