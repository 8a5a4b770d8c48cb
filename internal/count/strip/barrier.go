package strip

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// A barrierSearch looks along one axis for a barrier. That lies right across the region, and is too
// thick for a step to jump. Each of its points is blocked or is where paths stop, so no path goes
// beyond it, and it is as good as a fence.
type barrierSearch struct {
	*graph.Graph
	axis, sign int
	thickness  int
	budget     int // of boxes that may yet be looked at
}

// mostParts is how many more boxes may be looked at, once the budget is spent on conditions.
const mostParts = 1 << 10

// findBarrier returns the fence of the first barrier that it finds in one direction from the starts.
func findBarrier(g *graph.Graph, axis, sign int) (polytope.Fence, bool) {
	const budget, mostFaces = 1 << 10, 16
	b := &barrierSearch{Graph: g, axis: axis, sign: sign, budget: budget}
	for _, step := range g.Steps.Vectors() {
		b.thickness = max(b.thickness, sign*step[axis])
	}
	// Distances are coordinates times the sign.
	bounds := g.Region.Bounds()
	first, last := max(sign*g.Starts().Lo[axis], sign*g.Starts().Hi[axis])+1, max(sign*bounds.Lo[axis], sign*bounds.Hi[axis])
	var faces []int
	for _, box := range g.Region.Boxes {
		faces = append(faces, min(sign*box.Lo[axis], sign*box.Hi[axis]))
	}
	for _, condition := range g.Region.Conditions {
		faces = append(faces, b.firstFailing(judgeOf(condition), first, last))
	}
	stops := b.firstStop(first, last)
	faces = slices.DeleteFunc(faces, func(face int) bool { return face < first || face > last })
	slices.Sort(faces)
	faces = slices.Compact(faces)
	reach := stops + b.thickness - 1 // a path may land on the points at which it stops
	for _, face := range faces[:min(len(faces), mostFaces)] {
		if face <= reach && b.isBlocked(b.slab(face, min(face+b.thickness-1, last)), g.Region.Boxes) {
			reach = face - 1
		}
	}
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

// Passing over wallsForABox walls takes about as long as looking at one box, and is charged as that.
const wallsForABox = 256

// isBlocked reports whether the walls and the conditions block all of a box. It says false if
// the budget runs out before that is proved.
func (b *barrierSearch) isBlocked(box polytope.Box, walls []polytope.Box) bool {
	if box.IsEmpty() {
		return true
	}
	if b.budget--; b.budget < -mostParts {
		return false
	}
	for i, wall := range walls {
		if i%wallsForABox == wallsForABox-1 {
			b.budget--
		}
		if !box.Meets(wall) {
			continue
		}
		common, _ := box.Intersect(wall)
		rest := box.Clone() // of which the parts before and beyond the wall are cut off, axis by axis
		for axis := range rest.Lo {
			before, beyond := rest.Clone(), rest.Clone()
			before.Hi[axis], beyond.Lo[axis] = common.Lo[axis]-1, common.Hi[axis]+1
			if !b.isBlocked(before, walls[i+1:]) || !b.isBlocked(beyond, walls[i+1:]) {
				return false
			}
			rest.Lo[axis], rest.Hi[axis] = common.Lo[axis], common.Hi[axis]
		}
		return true
	}
	return slices.ContainsFunc(b.Region.Conditions, func(c *expr.Condition) bool { return judgeOf(c)(box) == expr.Fails })
}
