package strip

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// narrowSpace returns the graph's space, with a further effort to find that paths keep to a narrow part of it.
func narrowSpace(ctx context.Context, g *graph.Graph) (*graph.Space, error) {
	space, err := g.Space(ctx)
	const mostAxes = 16
	if err != nil || g.Axes() > mostAxes {
		return space, err
	}
	var fences []polytope.Fence
	if len(g.Region.Boxes)+len(g.Region.Points) > 0 {
		reached, bounds := g.Starts().Clone(), g.Region.Bounds()
		for room := range g.Rooms {
			reached.Include(room.Lo)
			reached.Include(room.Hi)
			if reached.Contains(bounds.Lo) && reached.Contains(bounds.Hi) {
				break
			}
		}
		fences = slices.DeleteFunc(reached.Fences(), func(f polytope.Fence) bool { return !f.Cuts(bounds) })
	}
	for axis := range g.Axes() {
		for _, sign := range []int{1, -1} {
			if fence, found := findBarrier(g, axis, sign); found {
				fences = append(fences, fence)
			}
		}
	}
	if len(fences) == 0 {
		return space, nil
	}
	return space.Narrowed(fences), nil
}

// A barrierSearch looks along one axis for a barrier. That lies right across the region, and is too thick
// for a step to jump. A condition blocks all its points, or paths stop at all of them. So no path goes
// beyond a barrier, and it is as good as a half-space. Distances are coordinates times the sign.
type barrierSearch struct {
	*graph.Graph
	axis, sign int
	thickness  int
	budget     int // of boxes that may yet be judged
}

// findBarrier returns the half-space that ends at the first barrier that it finds in one direction from the starts.
func findBarrier(g *graph.Graph, axis, sign int) (polytope.Fence, bool) {
	const mostJudged = 1 << 10
	b := &barrierSearch{Graph: g, axis: axis, sign: sign, budget: mostJudged}
	for _, step := range g.Steps.Vectors() {
		b.thickness = max(b.thickness, sign*step[axis])
	}
	furthest := func(box polytope.Box) int { return max(sign*box.Lo[axis], sign*box.Hi[axis]) }
	first, last := furthest(g.Starts())+1, furthest(g.Region.Bounds())
	reach := last
	for _, condition := range g.Region.Conditions {
		reach = b.firstFailing(judgeOf(condition), first, reach) - 1
	}
	b.budget = mostJudged
	stop := b.firstFailing(judgeOfGoingOn(g), first, last)
	reach = min(reach, stop+b.thickness-1) // a path may land on the points at which it stops
	if sign < 0 {
		return polytope.AtLeast(axis, -reach), b.thickness > 0 && reach < last
	}
	return polytope.AtMost(axis, reach), b.thickness > 0 && reach < last
}

// judgeOfGoingOn returns the judge of whether paths can go on from a box. They can't if it is ruled out by
// the guard of every mode that has arcs.
func judgeOfGoingOn(g *graph.Graph) judge {
	return func(box polytope.Box) expr.Verdict {
		for _, mode := range g.Modes {
			switch {
			case len(mode.Arcs) == 0:
			case mode.Zone == graph.Anywhere || g.Zones[mode.Zone].Guard == nil:
				return expr.Holds
			default:
				if verdict := judgeGuard(g.Zones[mode.Zone].Guard, box); verdict != expr.Fails {
					return verdict
				}
			}
		}
		return expr.Fails
	}
}

// judgeGuard says whether a guard lets paths be all over a box of points, at all times, or nowhere in it.
// It judges each condition as it was written, since one such as |x|+|y| < 4 makes many half-spaces.
func judgeGuard(guard *region.Region, box polytope.Box) expr.Verdict {
	withTime, open, verdict := guard.Box.Clone(), guard.Bounds(), expr.Undecided
	copy(withTime.Lo, box.Lo)
	copy(withTime.Hi, box.Hi)
	if !open.Meets(withTime) {
		return expr.Fails
	}
	if open.Contains(box.Lo) && open.Contains(box.Hi) {
		verdict = expr.Holds
	}
	for unless := range shape.Find[*shape.Unless](guard.Set) {
		if own := judgeOf(unless.Condition)(withTime); own == expr.Fails {
			return own
		} else if own != expr.Holds {
			verdict = own
		}
	}
	return verdict
}

// A judge says whether something holds all over a box of points, or nowhere in it.
type judge func(box polytope.Box) expr.Verdict

func judgeOf(condition *expr.Condition) judge {
	return func(box polytope.Box) expr.Verdict { return condition.Over(box.Lo, box.Hi) }
}

// slab returns the points of the region from one distance to another.
func (b *barrierSearch) slab(first, last int) polytope.Box {
	box := b.Region.Bounds().Clone()
	box.Lo[b.axis], box.Hi[b.axis] = min(b.sign*first, b.sign*last), max(b.sign*first, b.sign*last)
	return box
}

// firstFailing returns the first distance from which a condition fails all through a barrier, or else last+1.
func (b *barrierSearch) firstFailing(condition judge, first, last int) int {
	if first > last || b.thickness == 0 || b.budget <= 0 {
		return last + 1
	}
	b.budget--
	switch verdict := condition(b.slab(first, last+b.thickness-1)); {
	case verdict == expr.Fails:
		return first
	case verdict != expr.Undecided || first == last:
		return last + 1
	}
	middle := first + (last-first)/2
	if found := b.firstFailing(condition, first, middle); found <= middle {
		return found
	}
	return b.firstFailing(condition, middle+1, last)
}
