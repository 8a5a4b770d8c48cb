// Package formula holds the closed forms:
//
//	an open box                     a multinomial coefficient
//	a band along the diagonal       a sum of binomials, by André's reflection principle
//	each step ahead of the next     Frame, Robinson and Thrall's hook-length formula
//	a free end, with nothing blocked   a power
//	many ends, with nothing blocked a sum of multinomials, a row of ends at a time
//	delannoy steps in an open box   a sum of products of binomials
//
// So 6!/(3!·3!) = 20 paths cross a 3×3 board, and the C(6,3) − C(6,2) = 5 of them
// that never pass the diagonal are a Catalan number.
//
// A form is recognised in a [graph.Box], whose coordinates count how often each
// step is taken. So it serves unit steps in any direction, and every other set of
// linearly independent steps. An exact count costs a few multiplications of
// numbers as long as itself. A residue costs about one for each step of a path.
package formula

import (
	"math"
	"math/big"
	"math/bits"
	"sync"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Method is the closed forms.
var Method = method.Method{
	Name:    "formula",
	Answers: method.Total,
	Knows:   graph.HasSpread,
	Kernels: method.Multinomials,
	Plan: func(job work.Job, r *method.Request) method.Plan {
		return method.OfCount(recognize(job, r.Graph, r.Modulus))
	},
}

// recognize offers to count a plain graph by whichever form it has, modulo modulus unless that is 0.
func recognize(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if box, isBox := g.Box(); isBox {
		return planBox(job, box, modulus)
	}
	if IsTree(g) {
		return offer(job, power{g.Steps.Count(), g.Length}, modulus)
	}
	if ends := newEndSet(g); ends != nil {
		return ends.plan(job, modulus)
	}
	if sides := delannoySides(g); sides != nil {
		return planDelannoy(job, g, sides, modulus)
	}
	return plan.Unfit[*big.Int]("it needs a target and linearly independent steps, " +
		"or else nothing blocked and a free end, a set of ends or delannoy steps")
}

// IsTree reports whether every sequence of as many steps as the graph's Length is a path.
func IsTree(g *graph.Graph) bool { return g.IsPlain() && g.Target() == nil && g.Region.IsOpen() }

// planBox offers to count the paths across a box whose start and target are open.
func planBox(job work.Job, box *graph.Box, modulus uint64) plan.Count {
	sides := box.MovingSides()
	if len(sides) > 0 && !box.Region.OnlyFences() {
		return plan.Unfit[*big.Int]("there is no closed form round these blocked points")
	}
	leads, allLeads := leadsOf(box.Fences())
	switch {
	case allLeads && len(leads) == 0:
		return offer(job, multinomial(sides), modulus)
	case allLeads && len(sides) == 2:
		return newBand(sides, leads).plan(job, modulus)
	}
	if rows := tableauOf(sides, leads); allLeads && rows != nil {
		return offer(job, rows, modulus)
	}
	return plan.Unfit[*big.Int]("the fences are neither parallel to the diagonal in 2D nor a chain over all the axes")
}

// form is a closed form that has one way to be worked out.
type form interface {
	name() string
	cost(job work.Job, modulus uint64) work.Cost
	count(job work.Job, modulus uint64) (*big.Int, error)
}

func offer(job work.Job, f form, modulus uint64) plan.Count {
	return plan.Count{
		Estimate: plan.Estimate{Cost: f.cost(job, modulus), How: f.name()},
		Run:      func(job work.Job) (*big.Int, error) { return f.count(job, modulus) },
	}
}

// lead is a fence by which one step is never taken more than so many times ahead of another.
type lead struct{ ahead, behind, most int }

// leadsOf returns the fences of a box as leads, or false if one is not a lead.
func leadsOf(fences []polytope.Fence) (leads []lead, all bool) {
	for _, fence := range fences {
		if len(fence.Terms) != 2 || new(big.Int).Add(fence.Terms[0].Coef, fence.Terms[1].Coef).Sign() != 0 {
			return nil, false
		}
		// The fence is in lowest terms, cuts the box and spares the start, so its bound is below a side.
		l := lead{fence.Terms[0].Axis, fence.Terms[1].Axis, int(fence.Max.Int64())}
		if fence.Terms[0].Coef.Sign() < 0 {
			l.ahead, l.behind = l.behind, l.ahead
		}
		leads = append(leads, l)
	}
	return leads, true
}

func residue(r uint64, err error) (*big.Int, error) { return new(big.Int).SetUint64(r), err }

// byResidues puts a count of fewer than so many bits together from its residues.
func byResidues(job work.Job, bits float64, residue func(work.Job, uint64) (uint64, error)) (*big.Int, error) {
	primes, err := modular.Primes(job.Part(0), int(bits/modular.PrimeBits)+1)
	if err != nil {
		return nil, err
	}
	return modular.CombineOne(job, primes, residue)
}

// byResiduesCost estimates byResidues, given the cost of each residue.
func byResiduesCost(job work.Job, bits float64, each work.Cost) work.Cost {
	seconds := each.Seconds * (bits/modular.PrimeBits + 1) / work.Speedup(job.Threads)
	residues := work.Cost{Seconds: seconds, Bytes: each.Bytes * float64(job.Threads)}
	return residues.Then(modular.CombineCost(bits, job.Threads))
}

// multinomial is (Σ sides)! / Π sides!, the paths across an open box.
type multinomial []int

func (multinomial) name() string { return "multinomial" }

func (sides multinomial) cost(job work.Job, modulus uint64) work.Cost {
	if modulus != 0 {
		return modular.MultinomialCost(job, sides, modulus)
	}
	return bignum.MultinomialCost(sides, job.Threads)
}

func (sides multinomial) count(job work.Job, modulus uint64) (*big.Int, error) {
	if modulus != 0 {
		return residue(modular.Multinomial(job, sides, modulus))
	}
	return bignum.Multinomial(job, sides)
}

// Word returns the multinomial of short sides, modulo modulus unless that is 0,
// or false if it doesn't fit a word. It allocates nothing.
func Word(sides []int, modulus uint64) (uint64, bool) {
	count, steps := uint64(1), uint64(0)
	for _, side := range sides {
		// Each side multiplies the count by a binomial. A division is slow, so it takes
		// as many factors at a time as a word is sure to hold.
		shorter := min(steps, uint64(side))
		steps += uint64(side)
		if count == 1 && steps < pascalRows {
			count = pascal()[steps][shorter]
			continue
		}
		for i := uint64(1); i <= shorter; {
			over, under := uint64(1), uint64(1)
			for ; i <= shorter && bits.Len64(over)+bits.Len64(steps) <= 64; i++ {
				over, under = over*(steps-shorter+i), under*i
			}
			hi, lo := bits.Mul64(count, over)
			if hi >= under { // the quotient would not fit
				return 0, false
			}
			count, _ = bits.Div64(hi, lo, under)
		}
	}
	if modulus != 0 {
		count %= modulus
	}
	return count, true
}

// pascalRows is how many rows of Pascal's triangle are kept. All their entries fit a word.
const pascalRows = 64

// pascal returns those rows, which hold the binomial C(n, k) at [n][k].
var pascal = sync.OnceValue(func() *[pascalRows][pascalRows]uint64 {
	rows := new([pascalRows][pascalRows]uint64)
	for n := range rows {
		rows[n][0] = 1
		for k := 1; k <= n; k++ {
			rows[n][k] = rows[n-1][k-1] + rows[n-1][k]
		}
	}
	return rows
})

// power is steps^length, the walks with a free end in open space.
type power struct {
	steps  *big.Int
	length int
}

func (power) name() string { return "a power" }

func (p power) cost(job work.Job, modulus uint64) work.Cost {
	if modulus != 0 || p.steps.BitLen() < 2 {
		return work.Cost{}
	}
	const bytesForEachBit = 3 // mostly the transform of the last squaring
	size := bignum.Log2(p.steps) * float64(p.length)
	return work.Cost{Seconds: 2 * bignum.MulSeconds(size/2, size/2) / work.Speedup(job.Threads), Bytes: bytesForEachBit * size}
}

func (p power) count(job work.Job, modulus uint64) (*big.Int, error) {
	if modulus != 0 {
		return residue(modular.Pow(new(big.Int).Mod(p.steps, new(big.Int).SetUint64(modulus)).Uint64(), uint64(p.length), modulus), nil)
	}
	result := big.NewInt(1)
	for bit := bits.Len(uint(p.length)) - 1; bit >= 0; bit-- {
		square, err := bignum.Mul(job, result, result)
		if err != nil {
			return nil, err
		}
		result = square
		if p.length>>bit&1 != 0 {
			result.Mul(result, p.steps)
		}
		if err := job.Advance(math.Ldexp(0.5, -bit)); err != nil {
			return nil, err
		}
	}
	return result, nil
}
