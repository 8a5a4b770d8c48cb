package sparse

// Weights modulo m, a strip at a time. A strip's task adds the terms from each
// earlier strip as soon as that one is finished, so threads seldom wait. Terms
// are added up in three words, and reduced once for each point.

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// longestStrip balances long inner loops against the span of the first axis's
// table that two strips touch, which should stay in a core's own cache.
const longestStrip = 256

// stripLength leaves every thread many strips.
func stripLength(p Problem, threads int) int {
	points := len(p.Points)/len(p.Sides) + 2
	if threads > 1 {
		points /= 16 * threads
	}
	return min(max(points, 1), longestStrip)
}

// A wideSum is a 192-bit total of products of two words.
type wideSum struct{ lo, mid, hi uint64 }

func (s wideSum) plusProduct(a, b uint64) wideSum {
	hi, lo := bits.Mul64(a, b)
	lo, carry := bits.Add64(s.lo, lo, 0)
	hi, carry = bits.Add64(s.mid, hi, carry)
	top, _ := bits.Add64(s.hi, 0, carry)
	return wideSum{lo, hi, top}
}

// plusDot adds Σ a[i]·b[i]. Inlined, its loop would run short of registers.
//
//go:noinline
func (s wideSum) plusDot(a, b []uint64) wideSum {
	b = b[:len(a)]
	for i, x := range a {
		s = s.plusProduct(x, b[i])
	}
	return s
}

func (s wideSum) mod(m uint64) uint64 {
	return bits.Rem64(bits.Rem64(s.hi, s.mid, m), s.lo, m)
}

// scratch is a task's own room: for a strip of points, and for a displacement.
type scratch struct {
	sources, parts []int
	terms, factors []uint64
}

// An adder works out the terms weight(source)·multinomial(target − source).
type adder interface {
	// add adds the terms of the sources from lo up to hi that are below the
	// target. On the axes before firstAxis, all of them are.
	add(room *scratch, sum *wideSum, target, lo, hi, firstAxis int) error
	setWeight(point int, weight uint64)
}

// countResidue needs m > 1.
func countResidue(job work.Job, c *chain, terms adder, m uint64) (uint64, error) {
	strips := (c.length + c.strip - 1) / c.strip
	done := newGates(job, strips)
	heights := c.columns[c.secondAxis()]
	var count uint64
	err := job.Each(strips, func(_, strip int) error {
		defer done.open(strip)
		room := &scratch{
			sources: make([]int, c.strip), parts: make([]int, len(c.columns)),
			terms: make([]uint64, c.strip), factors: make([]uint64, c.strip),
		}
		first := strip * c.strip
		sums := make([]wideSum, min(c.strip, c.length-first))
		for earlier := range strip {
			if err := done.wait(job, earlier); err != nil {
				return err
			}
			lo := earlier * c.strip
			hi := lo
			for i := range sums {
				for hi < lo+c.strip && heights[hi] <= heights[first+i] {
					hi++
				}
				if err := terms.add(room, &sums[i], first+i, lo, hi, 2); err != nil {
					return err
				}
			}
		}
		for i := range sums {
			if err := terms.add(room, &sums[i], first+i, first, first+i, 0); err != nil {
				return err
			}
			arrivals := sums[i].mod(m)
			switch first + i {
			case 0:
				terms.setWeight(0, 1)
			case c.length - 1:
				count = arrivals
			default:
				terms.setWeight(first+i, modular.Sub(0, arrivals, m))
			}
		}
		return job.Advance(triangleShare(strip, strips))
	})
	return count, err
}

// multinomialAdder serves any modulus and any box.
type multinomialAdder struct {
	*chain
	job          work.Job
	multinomials *modular.Multinomials
	weights      []uint64
}

func countByMultinomials(job work.Job, p Problem, pairs float64) (uint64, error) {
	multinomials, err := modular.NewMultinomials(job, p.Sides, pairs, p.Modulus)
	if err != nil {
		return 0, err
	}
	c := newChain(p, stripLength(p, job.Threads))
	return countResidue(job, c, &multinomialAdder{c, job, multinomials, make([]uint64, c.length)}, p.Modulus)
}

func (a *multinomialAdder) setWeight(point int, weight uint64) { a.weights[point] = weight }

func (a *multinomialAdder) add(room *scratch, sum *wideSum, target, lo, hi, firstAxis int) error {
	for _, source := range a.below(room.sources, target, lo, hi, firstAxis) {
		// Modulo small primes, most weights are 0.
		if weight := a.weights[source]; weight != 0 {
			a.displacement(room.parts, source, target)
			ways, err := a.multinomials.Of(a.job, room.parts)
			if err == nil {
				err = a.job.Err()
			}
			if err != nil {
				return err
			}
			*sum = sum.plusProduct(weight, ways)
		}
	}
	return nil
}
