package region

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// This file files a condition under the cheapest kinds that can stand for it, however it is spelled:
//
//	y <= x               a fence
//	x != 5 or y != 7     a blocked point
//	x^2 + y^2 <= 400     a test, and the fences of the square round the disc

// LeastSearchedVolume is the volume of the smallest box in which conditions are searched. A smaller box is counted
// about as soon as it is searched. Tests force it down.
var LeastSearchedVolume = float64(1 << 12)

const (
	// The operations of one search take about half a millisecond, and at most a part of a DP's time.
	mostOperations, leastOperations, pointsForEachOperation = 1 << 16, 1 << 11, 8

	mostPoints       = 64 // that a condition may turn into
	mostVainSearches = 8  // in one region
)

// addCondition turns the linear part of a condition into fences. What is left becomes a test, unless a
// search can list all that it blocks.
func (r *Region) addCondition(condition *expr.Condition) error {
	for _, inequality := range condition.Linear {
		r.addFences(polytope.NewFence(inequality.Coef, inequality.Max))
	}
	for _, part := range condition.RestParts() {
		if r.search(part) || r.fencesOnly {
			continue
		}
		if err := r.addConditionAsTest(part); err != nil {
			return err
		}
	}
	return nil
}

// addFences adds the given half-spaces, but only those that cut the box.
func (r *Region) addFences(fences ...polytope.Fence) {
	for _, fence := range fences {
		if fence.Cuts(r.Box) {
			r.Fences = append(r.Fences, fence)
		}
	}
}

func (r *Region) addConditionAsTest(condition *expr.Condition) error {
	// No path that is counted passes the limit on coordinates: a box that does is refused
	// later, or cut back by fences. So the test need only be right within the limit.
	box := r.Box.Clone()
	for axis := range box.Lo {
		box.Lo[axis], box.Hi[axis] = max(box.Lo[axis], -fault.MaxCoordinate), min(box.Hi[axis], fault.MaxCoordinate)
	}
	test, slowSeconds, err := condition.Rest(box.Lo, box.Hi)
	if err != nil {
		return err
	}
	fails := func(p []int) bool { return !test.Holds(p) }
	failsAlong := func(row *expr.Row) uint64 { return test.Along(row) ^ row.All() }
	r.addTest(fails, failsAlong, nodeSeconds*float64(condition.Size()+1)+slowSeconds)
	r.Conditions, r.mayConfine = append(r.Conditions, condition), true
	return nil
}

// search adds the half-spaces of a box that holds every point at which a condition holds. It then tries to list the
// points at which the condition fails, as one box or as a few points, and reports whether it could. Both steps treat
// all axes in the same way, so a symmetry of the condition can still be seen.
func (r *Region) search(condition *expr.Condition) (listed bool) {
	if r.vainSearches >= mostVainSearches || r.Box.Volume() < LeastSearchedVolume {
		return false
	}
	operations := min(leastOperations+r.Box.Volume()/pointsForEachOperation, mostOperations)
	s := condition.Search(r.Box.Lo, r.Box.Hi, int(operations))
	lo, hi := s.Enclose(r.Box.Lo, r.Box.Hi, expr.Holds)
	fences := []polytope.Fence{{Max: big.NewInt(-1)}}
	if lo != nil {
		fences = polytope.Box{Lo: lo, Hi: hi}.Fences()
	}
	if r.fencesOnly { // The box stands for all of space.
		r.addFences(slices.DeleteFunc(fences, func(f polytope.Fence) bool { return !r.failsBeyond(condition, f) })...)
		r.vainSearches++
		return false
	}
	if r.addFences(fences...); lo == nil {
		return true
	}

	var boxes []polytope.Box
	volume := 0.0
	listed = s.Boxes(lo, hi, expr.Fails, func(lo, hi []int) bool {
		boxes = append(boxes, polytope.Box{Lo: lo, Hi: hi})
		volume += boxes[len(boxes)-1].Volume()
		return len(boxes) == 1 || volume <= mostPoints
	})
	switch {
	case !listed:
		r.vainSearches++
	case volume > mostPoints || len(condition.Reads()) == 1 && len(boxes) == 1 && len(lo) > 1: // a wall stays whole
		r.Boxes = append(r.Boxes, boxes...)
	default:
		for _, box := range boxes {
			r.Points = appendBox(r.Points, box)
		}
	}
	return listed
}

// failsBeyond reports whether a condition is seen to fail everywhere outside a half-space, out to infinity. The
// half-space must read at most one axis.
func (r *Region) failsBeyond(condition *expr.Condition, fence polytope.Fence) bool {
	lo, hi := slices.Repeat([]float64{math.Inf(-1)}, len(r.Box.Lo)), slices.Repeat([]float64{math.Inf(1)}, len(r.Box.Lo))
	for _, term := range fence.Terms {
		if beyond := float64(fence.Max.Int64() + 1); term.Coef.Sign() > 0 {
			lo[term.Axis] = beyond
		} else {
			hi[term.Axis] = -beyond
		}
	}
	return fence.Cuts(r.Box) && condition.FailsWithin(lo, hi)
}

// NewGuard compiles a set without searching its conditions, for a caller that has thousands of regions.
func NewGuard(set shape.Set, box polytope.Box) (*Region, error) {
	r := &Region{Box: box, vainSearches: mostVainSearches}
	return r, r.Block(set)
}
