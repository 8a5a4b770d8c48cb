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

// A route estimates the costs of the ways to move a window. It affects only the speed, and never a
// term.
type route struct {
	job             work.Job
	order, degree   float64
	coefficientBits float64
	isModular       bool
	last            int     // the index of the last given term
	given           float64 // how many terms were given
	over, under     size
}

// A size says how the numerators grow, or the denominators. bits is the length of the last given ones,
// and slope is how many bits each term adds. If they grow as a power of n!, then factorials is that
// power.
type size struct{ bits, slope, factorials float64 }

func newRoute(job work.Job, s relation.Sequence, r *relation.Relation) *route {
	t := &route{
		job: job, order: float64(r.Order()), degree: float64(r.Degree()),
		isModular: s.Modulus != 0, last: s.Last(), given: float64(len(s.Terms)),
	}
	factorials := math.Inf(-1) // the steepest slope of the recurrence's Newton polygon
	for i, p := range r.Polynomials {
		t.coefficientBits = max(t.coefficientBits, float64(p.BitLen()))
		if i > 0 && len(p) > 0 {
			factorials = max(factorials, float64(len(p)-len(r.Polynomials[0]))/float64(i))
		}
	}
	var over, under [2]float64 // the longest in each half of the terms
	for i, term := range s.Terms {
		half := 2 * i / len(s.Terms)
		over[half] = max(over[half], bignum.Log2(term.Num()))
		under[half] = max(under[half], bignum.Log2(term.Denom()))
	}
	t.over = size{over[1], max(over[1]-over[0], 0) / (t.given / 2), max(factorials, 0)}
	t.under = size{under[1], max(under[1]-under[0], 0) / (t.given / 2), max(-factorials, 0)}
	return t
}

// bitsAt extrapolates a size to the term n.
func (t *route) bitsAt(s size, n int) float64 {
	if t.isModular {
		return modular.PrimeBits
	}
	distance := float64(n - t.last)
	return s.bits + distance*(s.slope+s.factorials*math.Log2(1+distance/t.given))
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
		seconds += nodes * (t.order*t.order*t.order + 1) * bignum.MulSeconds(bits/nodes/2, bits/nodes/2)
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
		best := t.bestLeg(n+length, length)
		legs, total = append(legs, best), total.Then(best.cost)
	}
	return legs, total
}

// bestLeg returns the quickest leg of some length whose strides fit the memory.
func (t *route) bestLeg(end, length int) leg {
	if t.isModular {
		const perProduct, productsAtOnce = 6e-9, 1 << 20 // cancellation is looked for between the calls
		products := (t.order + 1) * (t.degree + 3)
		return leg{end, int(productsAtOnce/products) + 1, work.Cost{Seconds: perProduct * products * float64(length)}}
	}
	best := leg{end, 1, t.strideCost(end, 1)}
	best.cost.Seconds *= float64(length)
	for strides := 1; strides < length; strides *= 2 {
		steps := (length + strides - 1) / strides
		cost := t.strideCost(end, steps)
		cost.Seconds *= float64(strides)
		if cost.Seconds < best.cost.Seconds && t.job.Afford(work.Cost{Bytes: cost.Bytes}) == nil {
			best = leg{end, steps, cost}
		}
	}
	return best
}

// leapCost estimates a leap to terms of so many bits.
func (t *route) leapCost(distance int, bits float64) work.Cost {
	givenBits := t.over.bits + t.order*t.coefficientBits
	// The squares double in length, but none is shorter than the characteristic polynomial.
	cost := poly.MulCost(int(t.order), bits)
	cost.Seconds = 2*cost.Seconds + math.Log2(float64(distance))*poly.MulCost(int(t.order), t.coefficientBits).Seconds
	cost.Seconds = 3*cost.Seconds + 3*t.order*t.order*bignum.MulSeconds(bits, givenBits)
	return cost
}

// finishCost estimates bringing a fraction to lowest terms, and writing it.
func (t *route) finishCost(overBits, underBits float64) work.Cost {
	cost := bignum.DecimalCost(overBits+underBits, t.job.Threads)
	cost.Seconds += bignum.GCDSeconds(math.Sqrt(overBits * underBits))
	return cost
}

// moveTo moves a window from the last given term to the term end, in the cheapest way. It advances the meter by 1.
func (w *window) moveTo(job work.Job, end int, t *route) error {
	legs, cost := t.legs(end)
	overBits, underBits := t.bitsAt(t.over, end), t.bitsAt(t.under, end)
	if t.degree == 0 && t.leapCost(end-w.n, overBits).Seconds < cost.Seconds {
		return w.leap(job, end-w.n, t)
	}
	if err := job.Afford(cost.Then(t.finishCost(overBits, underBits))); err != nil {
		return err
	}
	for _, l := range legs {
		part := job.Part(l.cost.Seconds / cost.Seconds / float64(l.end-w.n))
		for w.n < l.end {
			steps := min(l.steps, l.end-w.n)
			if err := cmp.Or(w.advance(job, steps), part.Advance(float64(steps))); err != nil {
				return err
			}
		}
	}
	return nil
}
