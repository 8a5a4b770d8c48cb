package extend

import (
	"cmp"
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// A route estimates the ways to move a window. No term depends on it.
type route struct {
	job             work.Job
	order, degree   float64
	coefficientBits float64
	isModular       bool
	last            int     // the index of the last given term
	given           float64 // how many terms were given
	over, under     size
}

// A size is the length of the last given numerators or denominators, and what each term adds to it, in bits.
type size struct{ bits, slope float64 }

func newRoute(job work.Job, s relation.Sequence, r *relation.Relation) *route {
	t := &route{
		job: job, order: float64(r.Order()), degree: float64(r.Degree()),
		isModular: s.Modulus != 0, last: s.Last(), given: float64(len(s.Terms)),
	}
	for _, p := range r.Polynomials {
		t.coefficientBits = max(t.coefficientBits, float64(p.BitLen()))
	}
	var over, under [2]float64 // the longest in each half of the terms
	for i, term := range s.Terms {
		half := 2 * i / len(s.Terms)
		over[half] = max(over[half], bignum.Log2(term.Num()))
		under[half] = max(under[half], bignum.Log2(term.Denom()))
	}
	t.over = size{over[1], max(over[1]-over[0], 0) / (t.given / 2)}
	t.under = size{under[1], max(under[1]-under[0], 0) / (t.given / 2)}
	return t
}

// bitsAt extrapolates a size to the term n.
func (t *route) bitsAt(s size, n int) float64 {
	if t.isModular {
		return modular.PrimeBits
	}
	return s.bits + s.slope*float64(n-t.last)
}

// stepBits returns about how long the coefficients are at n.
func (t *route) stepBits(n int) float64 {
	return t.coefficientBits + t.degree*math.Log2(math.Abs(float64(n))+2)
}

// strideCost estimates a stride that ends at n. One of a single step is a plain step.
func (t *route) strideCost(n, steps int) work.Cost {
	const perCoefficient, productsPerDivision, bytesPerBit = 40e-9, 4, 0.5
	termBits, bits := t.bitsAt(t.over, n), t.stepBits(n)*float64(steps)
	seconds := float64(steps) * (t.order + 1) * (t.degree + 2) * perCoefficient
	if steps == 1 {
		return work.Cost{
			Seconds: seconds + (2*t.order+productsPerDivision)*bignum.MulSeconds(termBits, bits),
			Bytes:   bytesPerBit * t.order * termBits,
		}
	}
	for nodes := 1.0; nodes < float64(steps); nodes *= 2 {
		seconds += nodes * (math.Pow(t.order, 3) + 1) * bignum.MulSeconds(bits/nodes/2, bits/nodes/2)
	}
	seconds = (seconds + t.order*t.order*bignum.MulSeconds(termBits, bits)) / work.Speedup(t.job.Threads)
	seconds += t.order * productsPerDivision * bignum.MulSeconds(termBits, bits)
	if underBits := t.bitsAt(t.under, n); underBits > 0 {
		seconds += bignum.GCDSeconds(math.Sqrt(underBits * (underBits + bits)))
	}
	return work.Cost{Seconds: seconds, Bytes: bytesPerBit * (t.order + 4) * (termBits + t.order*bits)}
}

// A leg is a part of the way, which is covered in strides of one length.
type leg struct {
	end, steps int
	cost       work.Cost
}

// legs divides the way from the last given term to the term end. The terms grow by half on each leg at
// most, and the best length of a stride grows with them.
func (t *route) legs(end int) (legs []leg, total work.Cost) {
	for n := t.last; n < end; n = legs[len(legs)-1].end {
		length := min((n-t.last+int(t.given))/2, end-n)
		best := leg{end: n + length, steps: 1, cost: t.strideCost(n+length, 1)}
		best.cost.Seconds *= float64(length)
		for strides := 1; strides < length && !t.isModular; strides *= 2 {
			steps := (length + strides - 1) / strides
			cost := t.strideCost(best.end, steps)
			cost.Seconds *= float64(strides)
			if cost.Seconds < best.cost.Seconds && t.job.Afford(work.Cost{Bytes: cost.Bytes}) == nil {
				best.steps, best.cost = steps, cost
			}
		}
		legs, total = append(legs, best), total.Then(best.cost)
	}
	return legs, total
}

// leapCost estimates a leap to the term end.
func (t *route) leapCost(end int) work.Cost {
	const perProduct = 100e-9
	bits := t.bitsAt(t.over, end) + t.order*t.coefficientBits
	cost := poly.MulCost(int(t.order), bits)
	squares := 2.0 // as long as the last, since they double in length
	if t.isModular || t.over.slope == 0 {
		squares = math.Log2(float64(end - t.last + 1))
	}
	dot := perProduct + bignum.MulSeconds(bits, t.over.bits+t.order*t.coefficientBits)
	cost.Seconds = 3*squares*cost.Seconds + 3*t.order*t.order*dot
	return cost
}

// finishCost estimates bringing the term n to lowest terms, and writing it.
func (t *route) finishCost(n int) work.Cost {
	cost := bignum.DecimalCost(t.bitsAt(t.over, n)+t.bitsAt(t.under, n), t.job.Threads)
	cost.Seconds += bignum.GCDSeconds(min(t.bitsAt(t.over, n), t.bitsAt(t.under, n)))
	return cost
}

// moveTo moves a window from the last given term to the term end, in the cheapest way. It advances the meter by 1.
func (w *window) moveTo(job work.Job, end int, t *route) error {
	legs, cost := t.legs(end)
	leap := t.leapCost(end)
	leaps := t.degree == 0 && leap.Seconds < cost.Seconds
	if leaps {
		cost = leap
	}
	if err := job.Afford(cost.Then(t.finishCost(end))); err != nil {
		return err
	}
	if leaps {
		return w.leap(job, end-w.n)
	}
	for _, l := range legs {
		if err := w.follow(job.Part(l.cost.Seconds/cost.Seconds), l); err != nil {
			return err
		}
	}
	return nil
}

// follow moves a window to the end of a leg, and advances the meter by 1.
func (w *window) follow(job work.Job, l leg) (err error) {
	for length := float64(l.end - w.n); w.n < l.end && err == nil; {
		steps := min(l.steps, l.end-w.n)
		if steps == 1 {
			err = w.step(job)
		} else {
			err = w.stride(job, steps)
		}
		err = cmp.Or(err, job.Afford(work.Cost{Bytes: w.bytes()}), job.Advance(float64(steps)/length))
	}
	return err
}
