package extend

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// leap moves the window of a recurrence with constant coefficients on by a distance, and advances the meter by 1.
func (w *window) leap(job work.Job, distance int, t *route) error {
	constants, order := w.recurrence.Constants(), len(w.over)
	ring, err := poly.NewRing(job, constants, w.modulus)
	if err != nil {
		return err
	}
	underBits := float64(distance) * bignum.Log2(constants[0])
	// The given terms can't tell n^9 from an exponential, but the powers of x soon do. While those grow as a
	// polynomial, a square adds at most a few bits for each root. Otherwise what it adds doubles each time.
	polynomialGain := 8*order + constants.BitLen() + 64
	power, exponent := poly.Poly{big.NewInt(1)}, big.NewInt(int64(distance))
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		before := power.BitLen()
		if power, err = ring.Square(job, power, exponent.Bit(i)); err != nil {
			return err
		}
		bits := float64(power.BitLen())
		if gain := power.BitLen() - before; gain > polynomialGain {
			bits = math.Ldexp(float64(gain), i+1)
		}
		cost := t.leapCost(distance, bits).Then(t.finishCost(bits, underBits))
		if err := cmp.Or(job.Afford(cost), job.Advance(math.Ldexp(1, -i-1))); err != nil {
			return err
		}
	}
	slices.Reverse(w.over)
	terms, err := ring.Terms(job, w.over, 2*order-1)
	if err != nil {
		return err
	}
	// The ring's terms have a power of the first coefficient as a factor, which is highest for the latest.
	for back, missing := 0, big.NewInt(1); back < order; back++ {
		term, err := poly.Dot(job, power, terms[order-1-back:])
		if err != nil {
			return err
		}
		w.over[back] = modular.Reduce(term.Mul(term, missing), w.modulus)
		missing.Mul(missing, constants[0])
	}
	under, err := bignum.Fraction(job, w.under, []bignum.Power{{Base: constants[0], Exponent: distance + order - 1}})
	if err != nil {
		return err
	}
	w.n, w.under = w.n+distance, under.Num()
	w.reducedBits = w.under.BitLen() // or nearly so
	return nil
}
