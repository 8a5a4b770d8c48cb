package bignum

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Power is Base^Exponent. The base is not 0 if the exponent is negative.
type Power struct {
	Base     *big.Int
	Exponent int
}

// PowersOf returns a power of a fraction as those of its numerator and its denominator.
func PowersOf(f *big.Rat, exponent int) []Power {
	return []Power{{f.Num(), exponent}, {f.Denom(), -exponent}}
}

// Log2 returns about log₂|n|, or 0 for 0.
func Log2(n *big.Int) float64 {
	if n.Sign() == 0 {
		return 0
	}
	whole, part := roughLog10(n.Bits())
	return (float64(whole) + part) * math.Log2(10)
}

// PowerBits returns about how many bits the powers have, with each exponent taken as positive.
func PowerBits(powers []Power) (bits float64) {
	for _, p := range powers {
		bits += Log2(p.Base) * math.Abs(float64(p.Exponent))
	}
	return bits
}

// A Scale is a product of powers, worked out as far as multiplying an integer by it needs.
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
// A gcd takes quadratic time. But the denominator's primes are all in the radical, which is
// often short, so it looks for common factors only in that, then in its square, and so on.
func (s Scale) Times(job work.Job, n *big.Int) (*big.Rat, error) {
	over, err := Mul(job, n, s.over)
	if err != nil || over.Sign() == 0 {
		return new(big.Rat), err
	}
	return Abandonable(job, over.BitLen(), func() *big.Rat {
		twos := min(over.TrailingZeroBits(), s.under.TrailingZeroBits()) // of which a rounded count has very many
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

// Scientific writes a fraction with so many digits, rounded half to even, as in -3.125e-01.
func Scientific(job work.Job, f *big.Rat, digits int) (string, error) {
	if f.Sign() == 0 {
		return fmt.Sprintf("%.*e", digits-1, 0.0), nil
	}
	// Divide to a few more digits than are wanted, since the logarithms may be a little out.
	shift := digits + 2 - int(math.Floor((Log2(f.Num())-Log2(f.Denom()))*math.Log10(2)))
	ten, err := NewScale(job, []Power{{big.NewInt(10), shift}})
	if err != nil {
		return "", err
	}
	over, overErr := Mul(job, new(big.Int).Abs(f.Num()), ten.over)
	under, underErr := Mul(job, f.Denom(), ten.under)
	if err := cmp.Or(overErr, underErr); err != nil {
		return "", err
	}
	quotient, inexact := over.QuoRem(over, under, new(big.Int))
	text := quotient.String()
	kept, _ := new(big.Int).SetString(text[:digits], 10)
	dropped := strings.TrimRight(text[digits:]+strconv.Itoa(inexact.Sign()), "0")
	if dropped > "5" || dropped == "5" && kept.Bit(0) == 1 {
		kept.Add(kept, big.NewInt(1))
	}
	rounded, sign := kept.String(), strings.Repeat("-", max(-f.Sign(), 0))
	return fmt.Sprintf("%s%s.%se%+03d", sign, rounded[:1], rounded[1:digits], len(text)-1-shift+len(rounded)-digits), nil
}

// Abandonable returns what some work of math/big gives, on numbers of so many bits. That
// can't be interrupted, so if the job is cancelled it is left to finish unheard.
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

// GCDSeconds estimates the time for math/big to bring a fraction with so many bits to lowest terms.
func GCDSeconds(bits float64) float64 { return 2 * nanosecond * (bits / wordBits) * (bits / wordBits) }
