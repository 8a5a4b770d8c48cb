// Package extend finds further terms of a sequence from its recurrence, exactly or modulo a prime.
//
// It holds a window: the latest terms, as many as the order, over one denominator. The window moves
// in one of three ways.
//
//   - A step finds the next term. Its cost is the length of a term, so n steps take about n² time.
//   - A stride takes many steps at once. A step is a small matrix, and the product of many is found by
//     binary splitting: multiply out each half, and then the halves (matrix.go). Fast products of long
//     numbers make that about linear. The product has the values of p₀ as its denominator, most of which
//     cancels, so it is much longer than the terms. Several strides are quicker than one, and need less memory.
//   - With constant coefficients, a leap goes any distance by about log n products of polynomials.
//
// Estimates choose among them (route.go).
package extend

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// Terms yields the terms from the index first to last, until yield returns false. Those that the
// sequence has are yielded as they are, and first must not come before them. The job's limits apply to
// reaching the first new term, which advances the meter by 1, and then to the memory for each later one.
func Terms(job work.Job, s relation.Sequence, r *relation.Relation, first, last int, yield func(*big.Rat) bool) error {
	for ; first <= min(last, s.Last()); first++ {
		if err := job.Err(); err != nil || !yield(new(big.Rat).Set(s.Terms[first-s.First])) {
			return err
		}
	}
	if first > last {
		return nil
	}
	w, err := newWindow(job, s, r)
	if err == nil {
		err = w.moveTo(job, first, newRoute(job, s, r))
	}
	for err == nil {
		var term *big.Rat
		if term, err = w.latest(job); err != nil || !yield(term) || w.n == last {
			break
		}
		err = cmp.Or(job.Afford(work.Cost{Bytes: w.bytes()}), w.step(job))
	}
	return err
}

// A window is the terms from which the recurrence gives the next.
type window struct {
	recurrence *relation.Relation
	modulus    uint64
	n          int       // the index of the latest term
	over       poly.Poly // the numerators, from the latest back
	under      *big.Int  // their denominator, which is positive

	reducedBits int // how long the denominator was when it was last in lowest terms
}

// newWindow returns the window at the end of a sequence.
func newWindow(job work.Job, s relation.Sequence, r *relation.Relation) (w *window, err error) {
	w = &window{recurrence: r, modulus: s.Modulus, n: s.Last()}
	w.over, w.under, err = poly.Integers(job, s.Terms[len(s.Terms)-r.Order():])
	slices.Reverse(w.over)
	return w, err
}

// bytes estimates the memory for a step, and for writing out a term.
func (w *window) bytes() float64 {
	bits := float64(w.over[0].BitLen() + w.under.BitLen())
	return bits/8*float64(2*len(w.over)) + bignum.DecimalCost(bits, 1).Bytes
}

// coefficients returns the values of the polynomials at n, with the sign that makes the first positive.
func (w *window) coefficients(n int) (poly.Poly, error) {
	values := w.recurrence.At(n)
	for _, value := range values {
		modular.Reduce(value, w.modulus)
	}
	switch values[0].Sign() {
	case 0:
		return nil, fault.Invalidf("the recurrence doesn't give the term for n = %[1]d, since the coefficient of a(n) "+
			"is 0 there; ask only for terms before %[1]d", n)
	case -1:
		for _, value := range values {
			value.Neg(value)
		}
	}
	return values, nil
}

// step moves the window on by one term.
func (w *window) step(job work.Job) error {
	values, err := w.coefficients(w.n + 1)
	if err != nil {
		return err
	}
	next, err := poly.Dot(job, values[1:], w.over)
	if err != nil {
		return err
	}
	// Modulo a prime, the division is put off until a term is wanted. Otherwise it is mostly exact.
	divisor := values[0]
	if w.modulus == 0 {
		if quotient, rest := new(big.Int).QuoRem(next, divisor, new(big.Int)); rest.Sign() == 0 {
			next = quotient
			divisor.SetInt64(1)
		} else {
			common := rest.GCD(nil, nil, rest, divisor)
			next.Quo(next, common)
			divisor.Quo(divisor, common)
		}
	}
	copy(w.over[1:], w.over)
	w.n, w.over[0] = w.n+1, modular.Reduce(next.Neg(next), w.modulus)
	if divisor.BitLen() > 1 {
		for _, x := range slices.Concat(w.over[1:], poly.Poly{w.under}) {
			modular.Reduce(x.Mul(x, divisor), w.modulus)
		}
	}
	if w.modulus == 0 && w.under.BitLen() > 2*w.reducedBits+64 {
		return w.reduce(job)
	}
	return nil
}

// reduce cancels what the numerators and the denominator have in common.
func (w *window) reduce(job work.Job) error {
	// With whole terms, one fast division each shows that the denominator is the common factor.
	common := w.under
	quotients := make(poly.Poly, len(w.over)+1)
	for all, i := slices.Concat(w.over, poly.Poly{w.under}), 0; i < len(all); {
		quotient, rest, err := bignum.Divide(job, new(big.Int).Abs(all[i]), common)
		if err != nil {
			return err
		}
		if all[i].Sign() < 0 {
			quotient.Neg(quotient)
		}
		if quotients[i], i = quotient, i+1; rest.Sign() == 0 {
			continue
		}
		if common, err = gcd(job, common, rest); err != nil {
			return err
		}
		i = 0
	}
	w.over, w.under = quotients[:len(w.over)], quotients[len(w.over)]
	w.reducedBits = w.under.BitLen()
	return nil
}

// gcd is that of math/big, whose time is quadratic, within a job's limits.
func gcd(job work.Job, x, y *big.Int) (*big.Int, error) {
	if err := job.Afford(work.Cost{Seconds: bignum.GCDSeconds(float64(y.BitLen()))}); err != nil {
		return nil, err
	}
	common, err := bignum.Abandonable(job, y.BitLen(), func() *big.Rat {
		return new(big.Rat).SetInt(new(big.Int).GCD(nil, nil, x, y))
	})
	if err != nil {
		return nil, err
	}
	return common.Num(), nil
}

// latest returns the term for n.
func (w *window) latest(job work.Job) (*big.Rat, error) {
	if w.modulus != 0 {
		inverse := modular.Inverse(w.under.Uint64(), w.modulus)
		return new(big.Rat).SetUint64(modular.Mul(w.over[0].Uint64(), inverse, w.modulus)), nil
	}
	if w.under.BitLen() == 1 {
		return new(big.Rat).SetInt(w.over[0]), nil
	}
	return bignum.Abandonable(job, w.under.BitLen(), func() *big.Rat { return new(big.Rat).SetFrac(w.over[0], w.under) })
}

// leap moves the window of a recurrence with constant coefficients on by a distance.
func (w *window) leap(job work.Job, distance int) error {
	constants, order := w.recurrence.Constants(), len(w.over)
	ring, err := poly.NewRing(job, constants, w.modulus)
	if err != nil {
		return err
	}
	slices.Reverse(w.over)
	terms, err := ring.Terms(job, w.over, 2*order-1)
	power, exponent := poly.Poly{big.NewInt(1)}, big.NewInt(int64(distance))
	for i := exponent.BitLen() - 1; i >= 0 && err == nil; i-- {
		if power, err = ring.Square(job, power, exponent.Bit(i)); err == nil {
			err = job.Advance(1 / float64(uint64(2)<<i)) // each square is twice as long as the last
		}
	}
	// The ring's terms have a power of the first coefficient as a factor, which is highest for the latest.
	for back := 0; back < order && err == nil; back++ {
		if w.over[back], err = poly.Dot(job, power, terms[order-1-back:]); err == nil {
			factor := new(big.Int).Exp(constants[0], big.NewInt(int64(back)), nil)
			modular.Reduce(w.over[back].Mul(w.over[back], factor), w.modulus)
		}
	}
	if w.n += distance; err != nil || constants[0].BitLen() == 1 {
		return err
	}
	under, err := bignum.Fraction(job, w.under, []bignum.Power{{Base: constants[0], Exponent: distance + order - 1}})
	if err != nil {
		return err
	}
	w.under = under.Num()
	w.reducedBits = w.under.BitLen() // or nearly so
	return nil
}
