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
		return planPower(job, g.Steps.Count(), g.Length, modulus)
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
		return planMultinomial(job, sides, modulus)
	case allLeads && len(sides) == 2:
		return newBand(sides, leads).plan(job, modulus)
	}
	if rows := tableauOf(sides, leads); allLeads && rows != nil {
		return rows.plan(job, modulus)
	}
	return plan.Unfit[*big.Int]("the inequalities are neither parallel to the diagonal in 2D " +
		"nor a chain over all the axes")
}

// A lead is a half-space that bounds how many more times one step has been taken than another. With unit steps,
// x − y ≤ 2 lets step 0 be ahead of step 1 by at most 2.
type lead struct{ ahead, behind, most int }

// leadsOf returns the half-spaces of a box as leads, or false if one is not a lead.
func leadsOf(fences []polytope.Fence) (leads []lead, all bool) {
	for _, fence := range fences {
		if len(fence.Terms) != 2 || new(big.Int).Add(fence.Terms[0].Coef, fence.Terms[1].Coef).Sign() != 0 {
			return nil, false
		}
		// The half-space is in lowest terms, cuts the box and spares the start, so its bound is below a side.
		l := lead{fence.Terms[0].Axis, fence.Terms[1].Axis, int(fence.Max.Int64())}
		if fence.Terms[0].Coef.Sign() < 0 {
			l.ahead, l.behind = l.behind, l.ahead
		}
		leads = append(leads, l)
	}
	return leads, true
}

// planMultinomial offers (Σ sides)! / Π sides!, the paths across an open box.
func planMultinomial(job work.Job, sides []int, modulus uint64) plan.Count {
	const how = "multinomial"
	if modulus != 0 {
		count := func(job work.Job, m uint64) (uint64, error) { return modular.Multinomial(job, sides, m) }
		return offerResidue(how, modular.MultinomialCost(job, sides, modulus), count, modulus)
	}
	count := func(job work.Job) (*big.Int, error) { return bignum.Multinomial(job, sides) }
	return offer(how, bignum.MultinomialCost(sides, job.Threads), count)
}

// planPower offers steps^length, the walks with a free end in open space.
func planPower(job work.Job, steps *big.Int, length int, modulus uint64) plan.Count {
	const how = "a power"
	const bytesForEachBit = 3 // mostly the transform of the last squaring
	if modulus != 0 {
		return offerResidue(how, work.Cost{}, func(_ work.Job, m uint64) (uint64, error) {
			return modular.Pow(modular.Reduce(new(big.Int).Set(steps), m).Uint64(), uint64(length), m), nil
		}, modulus)
	}
	var cost work.Cost
	if steps.BitLen() > 1 {
		size := bignum.Log2(steps) * float64(length)
		cost.Seconds, cost.Bytes = 2*bignum.MulSeconds(size/2, size/2)/work.Speedup(job.Threads), bytesForEachBit*size
	}
	return offer(how, cost, func(job work.Job) (*big.Int, error) { return power(job, steps, length) })
}

// power returns base^exponent, by repeated squaring.
func power(job work.Job, base *big.Int, exponent int) (result *big.Int, err error) {
	result = big.NewInt(1)
	for bit := bits.Len(uint(exponent)) - 1; bit >= 0 && err == nil; bit-- {
		if result, err = bignum.Mul(job, result, result); err != nil {
			return nil, err
		}
		if exponent>>bit&1 != 0 {
			result.Mul(result, base)
		}
		err = job.Advance(math.Ldexp(0.5, -bit)) // each squaring takes about twice as long as the one before
	}
	return result, err
}
