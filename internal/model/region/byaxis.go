package region

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A Side is the open places along one axis of a box, which count from 0.
type Side struct {
	Lo, Hi int   // it has none if Lo > Hi
	Gaps   []int // the places between those that are blocked, ascending
}

// Equal reports whether two sides are the same.
func (s Side) Equal(other Side) bool {
	return s.Lo == other.Lo && s.Hi == other.Hi && slices.Equal(s.Gaps, other.Gaps)
}

// ByAxis reports whether the open points of a box are a product of one set for each axis, and if so returns those
// sets. The box must be within the region's Box.
func (r *Region) ByAxis(box polytope.Box) (sides []Side, separate bool) {
	const mostTests = 1 << 24 // about a fifth of a second
	walls, separate := r.walls(box)
	inside := polytope.New(box, r.Fences)
	if !separate || slices.ContainsFunc(r.Fences, func(f polytope.Fence) bool { return len(f.Terms) != 1 }) {
		return nil, false
	}
	point, tests := slices.Clone(box.Lo), 0.0
	for axis, first := range box.Lo {
		side := Side{Lo: inside.Box.Lo[axis] - first, Hi: inside.Box.Hi[axis] - first}
		if inside.Empty {
			side.Hi = -1
		}
		tests += float64(len(walls[axis])) * float64(side.Hi-side.Lo+1)
		if tests > mostTests {
			return nil, false
		}
		for place := side.Lo; place <= side.Hi && len(walls[axis]) > 0; place++ {
			point[axis] = first + place
			if slices.ContainsFunc(walls[axis], func(blocks func([]int) bool) bool { return blocks(point) }) {
				side.Gaps = append(side.Gaps, place)
			}
		}
		sides = append(sides, side)
	}
	return sides, true
}

// walls sorts the obstacles, apart from Fences, by the one axis that each reads. It returns false if some obstacle
// reads several axes.
func (r *Region) walls(box polytope.Box) (walls [][]func(p []int) bool, all bool) {
	if !r.Transparent() || len(r.Points) > 0 && len(box.Lo) > 1 {
		return nil, false
	}
	walls = make([][]func(p []int) bool, len(box.Lo))
	if len(r.Points) > 0 {
		walls[0] = append(walls[0], r.Tester())
	}
	for _, wall := range r.Boxes {
		wall, inside := wall.Intersect(box)
		var narrow []int
		for axis := range box.Lo {
			if wall.Lo[axis] > box.Lo[axis] || wall.Hi[axis] < box.Hi[axis] {
				narrow = append(narrow, axis)
			}
		}
		if inside && len(narrow) > 1 {
			return nil, false
		}
		if axis := append(narrow, 0)[0]; inside {
			lo, hi := wall.Lo[axis], wall.Hi[axis]
			walls[axis] = append(walls[axis], func(p []int) bool { return lo <= p[axis] && p[axis] <= hi })
		}
	}
	for _, condition := range r.Conditions {
		reads := condition.Reads()
		holds, err := condition.Whole(box.Lo, box.Hi)
		if len(reads) != 1 || err != nil {
			return nil, false
		}
		walls[reads[0]] = append(walls[reads[0]], func(p []int) bool { return !holds(p) })
	}
	return walls, true
}
