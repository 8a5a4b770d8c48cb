package strip

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// narrowSpace returns the graph's space, with a further effort to find that paths keep to a narrow part of it.
func narrowSpace(ctx context.Context, g *graph.Graph) (*graph.Space, error) {
	if ignoresPlace(g) {
		return standingStill(ctx, g)
	}
	space, err := g.Space(ctx)
	const mostAxes = 16
	if err != nil || g.Axes() > mostAxes {
		return space, err
	}
	var fences []polytope.Fence
	if len(g.Region.Boxes) > 0 {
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

// ignoresPlace reports whether nothing depends on where a path is, as when a pattern picks among words.
func ignoresPlace(g *graph.Graph) bool {
	endsAnywhere := g.To == nil && (g.Spread == nil || len(g.Spread.Limits) == 0 && g.Spread.Ends.IsOpen())
	varies := func(e graph.Effect) bool { return e.Weight.Varies() }
	return endsAnywhere && g.Steps.Timed && g.Steps.Unlisted == nil && g.Starts().Volume() == 1 &&
		g.Region.IsOpen() && len(g.Zones) == 0 && g.Obstruction == nil && !slices.ContainsFunc(g.Effects, varies)
}

// standingStill returns the space of such a graph with every step made zero. Its arcs stay as they are.
func standingStill(ctx context.Context, g *graph.Graph) (*graph.Space, error) {
	still, err := g.WithSteps(slices.Repeat([][]int{make([]int, g.Axes())}, g.Steps.Len()))
	if err != nil {
		return nil, err
	}
	still.Region = region.Region{Box: g.Starts()}
	return still.Space(ctx)
}

// A barrierSearch looks along one axis for a barrier. That lies right across the region, and is too thick
// for a step to jump. A condition blocks all its points, or paths stop at all of them. So no path goes
// beyond a barrier, and it is as good as a fence. Distances are coordinates times the sign.
type barrierSearch struct {
	*graph.Graph
	axis, sign int
	thickness  int
	budget     int // of boxes that may yet be judged
}

// findBarrier returns the fence of the first barrier that it finds in one direction from the starts.
func findBarrier(g *graph.Graph, axis, sign int) (polytope.Fence, bool) {
	b := &barrierSearch{Graph: g, axis: axis, sign: sign, budget: 1 << 10}
	for _, step := range g.Steps.Vectors() {
		b.thickness = max(b.thickness, sign*step[axis])
	}
	furthest := func(box polytope.Box) int { return max(sign*box.Lo[axis], sign*box.Hi[axis]) }
	first, last := furthest(g.Starts())+1, furthest(g.Region.Bounds())
	reach := last
	for _, condition := range g.Region.Conditions {
		reach = b.firstFailing(judgeOf(condition), first, reach) - 1
	}
	reach = min(reach, b.firstStop(first, last)+b.thickness-1) // a path may land on the points at which it stops
	if sign < 0 {
		return polytope.AtLeast(axis, -reach), b.thickness > 0 && reach < last
	}
	return polytope.AtMost(axis, reach), b.thickness > 0 && reach < last
}

// firstStop returns the first distance from which no path goes on, all through a barrier, or else last+1.
// No path goes on from a point that the guard of every mode with arcs rules out.
func (b *barrierSearch) firstStop(first, last int) int {
	var guards [][]judge
	seen := map[int]bool{}
	for _, mode := range b.Modes {
		if len(mode.Arcs) > 0 && mode.Zone == graph.Anywhere {
			return last + 1
		}
		if len(mode.Arcs) > 0 && !seen[mode.Zone] {
			guards, seen[mode.Zone] = append(guards, judgesOf(b.Zones[mode.Zone].Guard)), true
		}
	}
	if guards == nil {
		return last + 1
	}
	stop := last + 1
	for _, part := range guards[0] {
		face := b.firstFailing(part, first, stop-1)
		slab := b.slab(face, face+b.thickness-1)
		rulesOut := func(part judge) bool { return part(slab) == expr.Fails }
		if !slices.ContainsFunc(guards, func(parts []judge) bool { return !slices.ContainsFunc(parts, rulesOut) }) {
			stop = face
		}
	}
	return stop
}

// A judge says whether a condition holds all over a box of points, or nowhere in it.
type judge func(box polytope.Box) expr.Verdict

// judgesOf returns a judge for each fence and condition of a guard, which may be nil. They judge at all times.
func judgesOf(guard *region.Region) (judges []judge) {
	if guard == nil {
		return nil
	}
	atAllTimes := func(box polytope.Box) polytope.Box {
		whole := guard.Box.Clone()
		copy(whole.Lo, box.Lo)
		copy(whole.Hi, box.Hi)
		return whole
	}
	for _, fence := range guard.Fences {
		judges = append(judges, func(box polytope.Box) expr.Verdict {
			switch box = atAllTimes(box); {
			case fence.Least(box).Cmp(fence.Max) > 0:
				return expr.Fails
			case fence.Cuts(box):
				return expr.Undecided
			}
			return expr.Holds
		})
	}
	for _, condition := range guard.Conditions {
		judges = append(judges, func(box polytope.Box) expr.Verdict { return judgeOf(condition)(atAllTimes(box)) })
	}
	return judges
}

func judgeOf(condition *expr.Condition) judge {
	return func(box polytope.Box) expr.Verdict {
		verdict, _ := condition.Over(box.Lo, box.Hi, 0)
		return verdict
	}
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
