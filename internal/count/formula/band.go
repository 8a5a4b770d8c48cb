package formula

import (
	"iter"
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// band is the paths of a steps one way and b the other, on which the first leads
// by at most U and the second by at most L. Reflecting in both boundaries gives
//
//	Σ_j C(n, a + j·w) − C(n, a − U − 1 + j·w),  n = a + b, w = U + L + 2.
//
// A missing boundary is put where it just touches the box, which leaves the two
// terms of the ballot problem. The cost is 2n/w binomials.
type band struct {
	n, period int
	first     [2]int // the least lower index of the terms to add, and of those to subtract
}

func newBand(sides []int, leads []lead) band {
	most := [2]int(sides)
	for _, l := range leads {
		most[l.ahead] = min(most[l.ahead], l.most)
	}
	period := most[0] + most[1] + 2
	return band{sides[0] + sides[1], period, [2]int{sides[0] % period, (sides[0] - most[0] - 1 + period) % period}}
}

// terms returns how many terms are added, for sign 0, or subtracted, for sign 1.
func (b band) terms(sign int) int {
	if b.first[sign] > b.n {
		return 0
	}
	return (b.n-b.first[sign])/b.period + 1
}

// sum returns the band's terms. Those to add come first.
func (b band) sum() sum {
	const mostPieces = 4096
	added, all := b.terms(0), b.terms(0)+b.terms(1)
	size := all/mostPieces + 1
	piece := func(piece int) iter.Seq[term] {
		return func(yield func(term) bool) {
			parts := make([]int, 2)
			factors := [][]int{parts}
			for i := piece * size; i < min(all, (piece+1)*size); i++ {
				k := b.first[0] + i*b.period
				if i >= added {
					k = b.first[1] + (i-added)*b.period
				}
				if parts[0], parts[1] = k, b.n-k; !yield(term{factors, i >= added}) {
					return
				}
			}
		}
	}
	terms := float64(all)
	return sum{pieces: (all + size - 1) / size, piece: piece, terms: terms, longest: b.largest(), queries: terms}
}

// largest returns the parts of the term that is nearest the middle.
func (b band) largest() []int {
	best := 0
	for sign, first := range b.first {
		middle := max(b.n/2-first, 0) / b.period
		for i := middle; i <= middle+1 && i < b.terms(sign); i++ {
			k := first + i*b.period
			best = max(best, min(k, b.n-k))
		}
	}
	return []int{best, b.n - best}
}

func (b band) plan(job work.Job, modulus uint64) plan.Count {
	const how = "reflection"
	s := b.sum()
	if modulus != 0 {
		return offerResidue(how, modular.MultinomialsCost(job, s.longest, s.queries, modulus), s.residue, modulus)
	}
	each := bignum.MultinomialCost(s.longest, 1)
	oneByOne := work.Cost{
		Seconds: each.Seconds * s.terms / work.Speedup(job.Threads),
		Bytes:   each.Bytes * (min(s.terms, float64(job.Threads)) + 1),
	}
	return plan.Best(job, offer(how, oneByOne, s.exact), offer(how, b.costByRatios(job.Threads), b.byRatios))
}

func (b band) costByRatios(threads int) work.Cost {
	// Fitted to timings: for each word of a term, each product of two words, and each factor of a ratio.
	const wordSeconds, productSeconds, factorSeconds = 8e-9, 3.5e-9, 100e-9
	words, ratioWords := float64(b.n)/64, float64(b.period)*math.Log2(float64(b.n))/64
	term := words*(wordSeconds+ratioWords*productSeconds) + float64(b.period)*factorSeconds
	if term > 0.1 { // a division can't be cancelled
		return work.Cost{Seconds: math.Inf(1), Bytes: math.Inf(1)}
	}
	return work.Cost{Seconds: term * float64(b.terms(0)+b.terms(1)) / work.Speedup(min(threads, 2)), Bytes: 128 * words}
}

// byRatios gets each term from the one before, which is cheaper in a narrow band.
func (b band) byRatios(job work.Job) (*big.Int, error) {
	var sums [2]big.Int
	err := job.Each(2, func(_, sign int) error {
		var ratio big.Int
		term, reached := big.NewInt(1), 0
		for k := b.first[sign]; k <= b.n; k, reached = k+b.period, k {
			term.Mul(term, ratio.MulRange(int64(b.n-k+1), int64(b.n-reached)))
			term.Quo(term, ratio.MulRange(int64(reached+1), int64(k)))
			sums[sign].Add(&sums[sign], term)
			if err := job.Advance(0.5 / float64(b.terms(sign))); err != nil {
				return err
			}
		}
		return nil
	})
	return sums[0].Sub(&sums[0], &sums[1]), err
}
