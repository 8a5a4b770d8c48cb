package formula

import (
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// band is the paths of a steps one way and b the other, on which the first leads
// by at most U and the second by at most L. Reflecting in both fences gives
//
//	Σ_j C(n, a + j·w) − C(n, a − U − 1 + j·w),  n = a + b, w = U + L + 2.
//
// A missing fence is put where it just touches the box, which leaves the two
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

// parts returns term i, counting those to add first, and whether it is subtracted.
func (b band) parts(i int) (parts [2]int, sign int) {
	if i >= b.terms(0) {
		i, sign = i-b.terms(0), 1
	}
	k := b.first[sign] + i*b.period
	return [2]int{k, b.n - k}, sign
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
	by := func(cost work.Cost, run func(work.Job) (*big.Int, error)) plan.Count {
		return plan.Count{Estimate: plan.Estimate{Cost: cost, How: "reflection"}, Run: run}
	}
	if modulus == 0 {
		return plan.Best(job, by(b.costOneByOne(job.Threads), b.oneByOne), by(b.costByRatios(job.Threads), b.byRatios))
	}
	cost := modular.MultinomialsCost(job, b.largest(), float64(b.terms(0)+b.terms(1)), modulus)
	return by(cost, func(job work.Job) (*big.Int, error) { return residue(b.residue(job, modulus)) })
}

func (b band) costOneByOne(threads int) work.Cost {
	terms := b.terms(0) + b.terms(1)
	cost := bignum.MultinomialCost(b.largest(), 1)
	return work.Cost{Seconds: cost.Seconds * float64(terms) / work.Speedup(threads), Bytes: cost.Bytes * float64(min(terms, threads)+1)}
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

// oneByOne works out each binomial by itself.
func (b band) oneByOne(job work.Job) (*big.Int, error) {
	terms := b.terms(0) + b.terms(1)
	sums := make([]big.Int, min(terms, job.Threads))
	err := job.Each(terms, func(worker, i int) error {
		parts, sign := b.parts(i)
		term, err := bignum.Multinomial(job.Part(1/float64(terms)).WithThreads(job.Threads/terms), parts[:])
		if err != nil {
			return err
		}
		if sign == 1 {
			term.Neg(term)
		}
		sums[worker].Add(&sums[worker], term)
		return nil
	})
	total := new(big.Int)
	for i := range sums {
		total.Add(total, &sums[i])
	}
	return total, err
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

func (b band) residue(job work.Job, modulus uint64) (uint64, error) {
	const mostTasks = 4096 // each keeps a sum, and moves the meter
	terms := b.terms(0) + b.terms(1)
	table, err := modular.NewMultinomials(job.Part(0), b.largest(), float64(terms), modulus)
	if err != nil {
		return 0, err
	}
	size := terms/mostTasks + 1
	sums := make([]uint64, (terms+size-1)/size)
	err = job.Each(len(sums), func(_, task int) error {
		var sum uint64
		for i := task * size; i < min(terms, (task+1)*size) && job.Err() == nil; i++ {
			parts, sign := b.parts(i)
			term, err := table.Of(job.Part(0), parts[:])
			if err != nil {
				return err
			}
			if sign == 1 {
				term = modular.Sub(0, term, modulus)
			}
			sum = modular.Add(sum, term, modulus)
		}
		sums[task] = sum
		return job.Advance(1 / float64(len(sums)))
	})
	var total uint64
	for _, sum := range sums {
		total = modular.Add(total, sum, modulus)
	}
	return total, err
}
