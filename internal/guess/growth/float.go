package growth

import (
	"math"
	"math/big"
	"slices"
	"sync"
)

// precision is the length in bits of the numbers in a fit. A fit with 60 corrections loses about half.
const precision = 384

func newFloat() *big.Float { return new(big.Float).SetPrec(precision) }

func fromInt(n int) *big.Float { return newFloat().SetInt64(int64(n)) }

func add(x, y *big.Float) *big.Float { return newFloat().Add(x, y) }
func sub(x, y *big.Float) *big.Float { return newFloat().Sub(x, y) }
func mul(x, y *big.Float) *big.Float { return newFloat().Mul(x, y) }
func quo(x, y *big.Float) *big.Float { return newFloat().Quo(x, y) }

// rough returns the nearest float64.
func rough(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

// roughLog returns about log|x|, for an x of any size.
func roughLog(x *big.Float) float64 {
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	return math.Log(math.Abs(rough(mantissa))) + float64(exponent)*math.Ln2
}

// leadingBits returns an integer in so much precision. SetInt alone would keep memory for all of its bits.
func leadingBits(n *big.Int, bits uint) *big.Float {
	dropped := max(n.BitLen()-2*int(bits), 0)
	x := new(big.Float).SetPrec(bits).SetInt(new(big.Int).Rsh(n, uint(dropped)))
	return x.SetMantExp(x, dropped)
}

// floats rounds fractions to so many bits.
func floats(fractions []*big.Rat, bits uint) []*big.Float {
	list := make([]*big.Float, len(fractions))
	for i, f := range fractions {
		list[i] = new(big.Float).Quo(leadingBits(f.Num(), bits), leadingBits(f.Denom(), bits))
	}
	return list
}

// exp returns e^x. It halves x until Taylor's series is short, and then squares as often.
func exp(x *big.Float) *big.Float {
	halvings := max(x.MantExp(nil)+smallBits, 0)
	small, sum, other := newFloat().SetMantExp(x, -halvings), newFloat(), newFloat()
	for _, coefficient := range slices.Backward(taylor()) {
		sum.Add(other.Mul(sum, small), coefficient)
	}
	for range halvings {
		sum, other = other.Mul(sum, sum), sum
	}
	return sum
}

// smallBits is how many zeros after the point an argument of Taylor's series has.
const smallBits = 16

// taylor returns 1/0!, 1/1! and so on, as far as a small argument needs.
var taylor = sync.OnceValue(func() []*big.Float {
	list := []*big.Float{fromInt(1)}
	for k := 1; k <= precision/smallBits; k++ {
		list = append(list, quo(list[k-1], fromInt(k)))
	}
	return list
})

// log returns log|x|, for an x other than 0.
func log(x *big.Float) *big.Float {
	mantissa := newFloat()
	exponent := x.MantExp(mantissa)
	return add(logNearOne(mantissa.Abs(mantissa)), mul(fromInt(exponent), logOfTwo()))
}

var logOfTwo = sync.OnceValue(func() *big.Float { return logNearOne(fromInt(2)) })

// logNearOne corrects a float64's logarithm y. With x·e^−y = 1−d, the rest is −(d + d²/2 + d³/3 + ⋯).
func logNearOne(x *big.Float) *big.Float {
	y := newFloat().SetFloat64(math.Log(rough(x)))
	d := sub(fromInt(1), quo(x, exp(y)))
	for k, power := 1, d; power.Sign() != 0 && power.MantExp(nil) > -precision; k, power = k+1, mul(power, d) {
		y.Sub(y, quo(power, fromInt(k)))
	}
	return y
}

// An agreement says how well two computations of one number agree, when they differ only in precision.
type agreement int

const (
	agreed    agreement = iota // the finer one is good enough for a fit
	imprecise                  // the two share some bits, but too few
	noise                      // they share none, as when a sum cancels to 0
)

func compare(coarse, fine *big.Float) agreement {
	const fewBits, enoughBits = 16, 240
	difference := new(big.Float).Sub(fine, coarse)
	switch shared := fine.MantExp(nil) - difference.MantExp(nil); {
	case difference.Sign() == 0:
		return agreed
	case fine.Sign() == 0 || shared < fewBits:
		return noise
	case shared < enoughBits:
		return imprecise
	}
	return agreed
}
