package sparse

// Weights modulo m, a strip of the chain at a time. Each strip is a task. It adds the terms
// from each earlier strip as soon as that one is finished, and those from its own points
// last, so threads seldom wait. An adder supplies the terms. They are added up in three
// words, and reduced only once for each point.

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// longestStrip is the most points in a strip. Longer strips make longer inner loops. But
// the distances on the first axis between two strips then range more widely, and that part
// of the table of inverses should stay in a core's own cache.
const longestStrip = 256

// stripLength leaves each of several threads at least 16 strips, if there are points
// enough. Later strips have more to do, and with only a few the last would finish long
// after the rest.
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

// A scratch is a task's own memory. parts has room for a displacement, and the rest for a
// strip.
type scratch struct {
	sources, parts []int
	terms, factors []uint64
}

// An adder works out the terms weight(source)·multinomial(dest − source), modulo m.
type adder interface {
	// add adds to sum the terms of the sources with lo ≤ index < hi that are below dest.
	// The caller promises that all of them are, on the axes before firstAxis. It may be
	// called concurrently.
	add(room *scratch, sum *wideSum, dest, lo, hi, firstAxis int) error
	// setWeight records a point's weight, before any call of add has it as a source.
	setWeight(point int, weight uint64)
}

// countResidue returns the count modulo m > 1, and advances the meter by 1.
func countResidue(job work.Job, c *chain, terms adder, m uint64) (*big.Int, error) {
	strips := (c.length + c.strip - 1) / c.strip
	done := newGates(job, strips)
	heights := c.columns[c.secondAxis()]
	var count uint64
	err := job.Each(strips, func(_, strip int) error {
		defer done.release(strip)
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
			// Both strips are sorted by height, so the prefix below each point only grows.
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
			// This counts the paths to the point that meet no blocked point before it.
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
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(count), nil
}

// A multinomialAdder is the adder for any modulus and any box. It asks package modular for
// each multinomial, which is slower than a factorialAdder.
type multinomialAdder struct {
	*chain
	job          work.Job
	multinomials *modular.Multinomials
	weights      []uint64
}

// countByMultinomials returns the count modulo p.Modulus. pairs estimates the comparable
// pairs, and decides only which tables are worth building.
func countByMultinomials(job work.Job, p Problem, pairs float64) (*big.Int, error) {
	multinomials, err := modular.NewMultinomials(job, p.Sides, pairs, p.Modulus)
	if err != nil {
		return nil, err
	}
	c := newChain(p, stripLength(p, job.Threads))
	return countResidue(job, c, &multinomialAdder{c, job, multinomials, make([]uint64, c.length)}, p.Modulus)
}

func (a *multinomialAdder) setWeight(point int, weight uint64) { a.weights[point] = weight }

func (a *multinomialAdder) add(room *scratch, sum *wideSum, dest, lo, hi, firstAxis int) error {
	for _, source := range a.below(room.sources, dest, lo, hi, firstAxis) {
		// Modulo small primes, most weights are 0.
		if weight := a.weights[source]; weight != 0 {
			a.displacement(room.parts, source, dest)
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
