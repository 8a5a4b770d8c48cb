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
		err = w.advance(job, 1)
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
	switch values[0].Sign() {
	case 0:
		return nil, undetermined(n)
	case -1:
		for _, value := range values {
			value.Neg(value)
		}
	}
	return values, nil
}

func undetermined(n int) error {
	return fault.Invalidf("the recurrence doesn't give the term for n = %[1]d, since the coefficient of a(n) "+
		"is 0 there; ask only for terms before %[1]d", n)
}

// advance moves the window on by so many steps.
func (w *window) advance(job work.Job, steps int) error {
	switch {
	case w.modulus != 0:
		return cmp.Or(w.stepResidues(steps), job.Err())
	case steps == 1:
		return cmp.Or(w.step(job), job.Afford(work.Cost{Bytes: w.bytes()}))
	}
	return cmp.Or(w.stride(job, steps), job.Afford(work.Cost{Bytes: w.bytes()}))
}

// step moves an exact window on by one term.
func (w *window) step(job work.Job) error {
	values, err := w.coefficients(w.n + 1)
	if err != nil {
		return err
	}
	next, err := poly.Dot(job, values[1:], w.over)
	if err != nil {
		return err
	}
	quotient, rest := new(big.Int).QuoRem(next, values[0], new(big.Int))
	if rest.Sign() != 0 { // the window needs a larger denominator
		common := rest.GCD(nil, nil, rest, values[0])
		quotient.Quo(next, common)
		missing := common.Quo(values[0], common)
		for _, x := range slices.Concat(w.over, poly.Poly{w.under}) {
			x.Mul(x, missing)
		}
	}
	copy(w.over[1:], w.over)
	w.n, w.over[0] = w.n+1, quotient.Neg(quotient)
	if w.under.BitLen() > 2*w.reducedBits+64 {
		return w.reduce(job)
	}
	return nil
}

// stepResidues moves a window of residues on by so many steps. Dividing by p₀(n) would take an inverse, so
// the other terms and the denominator are multiplied by it instead.
func (w *window) stepResidues(steps int) error {
	m, order := w.modulus, len(w.over)
	polynomials := make([][]uint64, order+1)
	for i, p := range w.recurrence.Polynomials {
		polynomials[i] = words(p)
	}
	terms, under, values := words(w.over), w.under.Uint64(), make([]uint64, order+1)
	for range steps {
		w.n++
		for i, p := range polynomials {
			values[i] = modular.ValueAt(p, w.n, m)
		}
		if values[0] == 0 {
			return undetermined(w.n)
		}
		next := modular.Sub(0, modular.Dot(values[1:], terms, m), m)
		for i := order - 1; i > 0; i-- {
			terms[i] = modular.Mul(terms[i-1], values[0], m)
		}
		terms[0], under = next, modular.Mul(under, values[0], m)
	}
	for i, term := range terms {
		w.over[i].SetUint64(term)
	}
	w.under.SetUint64(under)
	return nil
}

func words(residues poly.Poly) []uint64 {
	list := make([]uint64, len(residues))
	for i, residue := range residues {
		list[i] = residue.Uint64()
	}
	return list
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

// gcd returns the greatest common divisor of x and y. math/big takes quadratic time for it, so gcd
// first holds that time to the job's limits.
func gcd(job work.Job, x, y *big.Int) (*big.Int, error) {
	if err := job.Afford(work.Cost{Seconds: bignum.GCDSeconds(float64(y.BitLen()))}); err != nil {
		return nil, err
	}
	return bignum.Abandonable(job, y.BitLen(), func() *big.Int { return new(big.Int).GCD(nil, nil, x, y) })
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
	return bignum.Abandonable(job, w.under.BitLen(), func() *big.Rat {
		return new(big.Rat).SetFrac(w.over[0], w.under)
	})
}
