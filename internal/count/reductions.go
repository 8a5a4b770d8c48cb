package count

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/axes"
	"github.com/latticepath/latticepath/internal/count/rectangles"
	"github.com/latticepath/latticepath/internal/count/symmetry"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file has the offers of the methods that only Auto picks. Each visits far fewer states than the problem has.

// leastOrders is the least symmetry that may repay a hash table: that of three axes.
const leastOrders = 6

func offerSymmetry(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Unreachable {
		return noPath
	}
	if s, ok := g.Symmetric(leastOrders, nil); ok {
		return symmetry.Plan(job, s, modulus)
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

// axesFloor allows for the longest axis, each of whose places its DP visits at many steps.
func axesFloor(_ work.Job, g *graph.Graph, _ uint64) float64 {
	const placeSeconds, cellSeconds = 20e-9, 0.01e-9
	bounds, places := g.Region.Bounds(), 0.0
	for axis, lo := range bounds.Lo {
		places = max(places, float64(bounds.Hi[axis]-lo))
	}
	return places * (placeSeconds + cellSeconds*min(places, float64(g.Last())))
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

func offerStrip(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Unreachable {
		return noPath
	}
	if space, err := g.NarrowSpace(job.Ctx); err == nil {
		if strip, ok := space.AsStrip(); ok {
			return planStrip(job, strip, modulus)
		}
	}
	return plan.Unfit("it needs a narrow region whose rules change at only a few places along it")
}

// planStrip tries an exact count that seems too long to hold, for a moment. Its bound grows
// exponentially with the length, but walls or patterns may leave the count far smaller.
func planStrip(job work.Job, strip *graph.Space, modulus uint64) plan.Count {
	const momentBytes, moment = 32 << 20, 500 * time.Millisecond
	p := walk.Plan(job, strip, modulus)
	if modulus != 0 || job.Afford(p.Required()) == nil || walk.Plan(job, strip, shard.TypicalPrime).Seconds > moment.Seconds() {
		return p
	}
	trial := job.Part(0)
	ctx, cancel := context.WithTimeout(job.Ctx, moment)
	defer cancel()
	trial.Ctx, trial.MaxBytes = ctx, min(cmp.Or(job.MaxBytes, momentBytes), momentBytes)
	count, err := p.Run(trial)
	if err != nil {
		return p
	}
	e := plan.Estimate{How: "already counted, in a trial", Bits: float64(count.BitLen() + 1)}
	return plan.Count{Estimate: e, Run: func(work.Job) (*big.Int, error) { return count, nil }}
}

func offerRectangles(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	box, ok := g.Box()
	if !ok || g.Unreachable {
		return unfit(g, "it needs a target, and unit steps across a board")
	}
	if whyNot := rectangles.Fits(box, modulus); whyNot != "" {
		return plan.Unfit(whyNot)
	}
	return rectangles.Plan(job, box, modulus)
}

func rectanglesFloor(job work.Job, g *graph.Graph, modulus uint64) float64 {
	if box, ok := g.Box(); ok && !g.Unreachable && rectangles.Fits(box, modulus) == "" {
		return rectangles.LeastCost(job, box, modulus).Seconds
	}
	return 0
}

// planEnds plans counting all the ends of a Cover at once, by a reduction. With ranges, each has
// all the lengths from the same least one up to its own.
func planEnds(job work.Job, g *graph.Graph, ends []stepset.End, ranges bool, modulus uint64) (best plan.Plan[[]*big.Int]) {
	otherTarget := func(end stepset.End) bool { return !slices.Equal(end.To, ends[0].To) }
	if ends[0].Length != stepset.AnyLength && !slices.ContainsFunc(ends, otherTarget) {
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
		p := symmetry.PlanEnds(job, s, ends, modulus)
		p.Method = Symmetry
		best = plan.Best(job, best, p)
	}
	return best
}
