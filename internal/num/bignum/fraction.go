package bignum

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Power is Base^Exponent. The base is not 0 if the exponent is negative.
type Power struct {
	Base     *big.Int
	Exponent int
}

// PowersOf writes f^exponent as a power of f's numerator and a power of its denominator.
func PowersOf(f *big.Rat, exponent int) []Power {
	return []Power{{f.Num(), exponent}, {f.Denom(), -exponent}}
}

// PowerBits returns about how many bits the powers have, with each exponent taken as positive.
func PowerBits(powers []Power) (bits float64) {
	for _, p := range powers {
		bits += Log2(p.Base) * math.Abs(float64(p.Exponent))
	}
	return bits
}

// A Scale is a product of powers, multiplied out into a numerator and a denominator.
type Scale struct {
	over, under *big.Int
	radical     *big.Int // has every prime factor of under
}

// NewScale multiplies out some powers. It does not advance the meter.
func NewScale(job work.Job, powers []Power) (Scale, error) {
	powers = slices.SortedFunc(slices.Values(powers), func(a, b Power) int { return a.Base.Cmp(b.Base) })
	var over, under, bases []*big.Int
	for i := 0; i < len(powers); {
		base, exponent := powers[i].Base, 0
		for ; i < len(powers) && powers[i].Base.Cmp(base) == 0; i++ {
			exponent += powers[i].Exponent
		}
		power, err := raise(job, base, max(exponent, -exponent))
		if err != nil {
			return Scale{}, err
		}
		if exponent < 0 {
			under, bases = append(under, power), append(bases, base)
		} else {
			over = append(over, power)
		}
	}
	var s Scale
	var errs [3]error
	s.over, errs[0] = Product(job, over)
	s.under, errs[1] = Product(job, under)
	s.radical, errs[2] = Product(job, bases)
	return s, cmp.Or(errs[:]...)
}

// raise returns base^exponent, by repeated squaring.
func raise(job work.Job, base *big.Int, exponent int) (*big.Int, error) {
	if exponent <= 1 {
		return new(big.Int).Exp(base, big.NewInt(int64(exponent)), nil), nil
	}
	power, err := raise(job, base, exponent/2)
	if err == nil {
		power, err = Mul(job, power, power)
	}
	if err != nil || exponent%2 == 0 {
		return power, err
	}
	return Mul(job, power, base)
}

// Times returns n times the scale, in lowest terms. The scale's negative powers have positive bases.
//
// A gcd takes quadratic time. But every prime of the denominator divides the radical, which is often
// short. So Times looks for common factors only in the radical, then in the square of what it found,
// and so on.
func (s Scale) Times(job work.Job, n *big.Int) (*big.Rat, error) {
	over, err := Mul(job, n, s.over)
	if err != nil || over.Sign() == 0 {
		return new(big.Rat), err
	}
	return Abandonable(job, over.BitLen(), func() *big.Rat {
		twos := min(over.TrailingZeroBits(), s.under.TrailingZeroBits()) // a rounded count has very many
		over, under := new(big.Int).Rsh(over, twos), new(big.Int).Rsh(s.under, twos)
		for within := s.radical; ; {
			common := new(big.Int).GCD(nil, nil, within, over)
			if common.GCD(nil, nil, common, under).BitLen() == 1 {
				break
			}
			over.Quo(over, common)
			under.Quo(under, common)
			within = common.Mul(common, common)
		}
		f := big.NewRat(1, 1) // its parts are set in place, since SetFrac would take the gcd
		f.Num().Set(over)
		f.Denom().Set(under)
		return f
	})
}

// Fraction returns n times some powers, in lowest terms.
func Fraction(job work.Job, n *big.Int, powers []Power) (*big.Rat, error) {
	s, err := NewScale(job, powers)
	if err != nil {
		return nil, err
	}
	return s.Times(job, n)
}

// Abandonable returns the result of compute, which calls math/big on numbers of so many bits. math/big
// can't be interrupted. So if the job is cancelled, Abandonable returns at once, and compute finishes
// in the background.
func Abandonable[T any](job work.Job, bits int, compute func() *T) (*T, error) {
	const quickBits = 1 << 16
	if bits < quickBits {
		return compute(), nil
	}
	done := make(chan *T, 1)
	go func() { done <- compute() }()
	select {
	case result := <-done:
		return result, nil
	case <-job.Ctx.Done():
		return nil, job.Err()
	}
}
