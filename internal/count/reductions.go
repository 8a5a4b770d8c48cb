package count

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/axes"
	"github.com/latticepath/latticepath/internal/dp/orbit"
	"github.com/latticepath/latticepath/internal/dp/walk"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// This file has the offers of the methods that count a smaller graph in place of the problem's.

// leastOrders is the least symmetry that may repay a hash table: that of three axes.
const leastOrders = 6

func offerSymmetry(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Unreachable {
		return noPath
	}
	if s, ok := g.Symmetric(leastOrders, nil); ok {
		return orbit.Plan(job, s, modulus)
	}
	return plan.Unfit("it needs axes that the problem's text shows to be alike")
}

func offerAxes(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Unreachable {
		return noPath
	}
	a, ok := g.Axes()
	if !ok {
		return plan.Unfit("it needs each step, obstacle and end to concern one axis, and no pattern")
	}
	all := axes.Plan(job, a, []axes.Lengths{{Least: a.Least, Most: a.Most}}, g.Bits(), modulus)
	if !all.Fits() {
		return plan.Unfit(all.How)
	}
	return plan.Count{Estimate: all.Estimate, Run: func(job work.Job) (*big.Int, error) {
		counts, err := all.Run(job)
		if err != nil {
			return nil, err
		}
		return counts[0], nil
	}}
}

func offerRays(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Unreachable {
		return noPath
	}
	space, rays, err := g.Rays(job.Ctx, modulus)
	switch {
	case err != nil:
		return plan.Refused[*big.Int](err)
	case rays == 0:
		return plan.Unfit("it needs many evenly spaced steps in one direction, and no length or pattern")
	}
	p := walk.Plan(job, space, modulus)
	p.How = fmt.Sprintf("%d running sums for %d steps: %s", rays, g.Problem.Steps.Len(), p.How)
	return p
}

// planEnds plans counting all the ends of a Cover at once, by a reduction. With ranges, each has
// all the lengths from the same least one up to its own.
func planEnds(job work.Job, g *graph.Graph, ends []problem.End, ranges bool, modulus uint64) (best plan.Plan[[]*big.Int]) {
	otherTarget := func(end problem.End) bool { return !slices.Equal(end.To, ends[0].To) }
	if ends[0].Length != problem.AnyLength && !slices.ContainsFunc(ends, otherTarget) {
		if a, ok := g.Axes(); ok {
			var wanted []axes.Lengths
			for _, end := range ends {
				wanted = append(wanted, axes.Lengths{Least: end.Length, Most: end.Length})
				if ranges {
					wanted[len(wanted)-1].Least = a.Least
				}
			}
			best = axes.Plan(job, a, wanted, g.Bits(), modulus)
			best.Method = Axes
		}
	}
	if ranges {
		return best
	}
	if s, ok := g.Symmetric(leastOrders, ends); ok {
		p := orbit.PlanEnds(job, s, ends, modulus)
		p.Method = Symmetry
		best = plan.Best(job, best, p)
	}
	return best
}
