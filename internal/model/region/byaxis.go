package region

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
)

// ByAxis says for each axis which of a box's coordinates are blocked, if a point of the box is
// blocked just when one of its coordinates is. The box is within the region's.
func (r *Region) ByAxis(box polytope.Box) (blocked [][]bool, separate bool) {
	walls, separate := r.walls(box)
	if !separate {
		return nil, false
	}
	point := slices.Clone(box.Lo)
	for axis, lo := range box.Lo {
		blocked = append(blocked, make([]bool, box.Hi[axis]-lo+1))
		for _, wall := range walls[axis] {
			for i := range blocked[axis] {
				point[axis] = lo + i
				blocked[axis][i] = blocked[axis][i] || wall(point)
			}
		}
	}
	return blocked, true
}

// walls returns for each axis the obstacles that read no other, or false if any is left over.
func (r *Region) walls(box polytope.Box) (walls [][]func(p []int) bool, all bool) {
	if !r.Transparent() || len(r.Points) > 0 && len(box.Lo) > 1 {
		return nil, false
	}
	walls = make([][]func(p []int) bool, len(box.Lo))
	if len(r.Points) > 0 {
		walls[0] = append(walls[0], r.Tester())
	}
	for _, fence := range r.Fences {
		if len(fence.Terms) != 1 {
			return nil, false
		}
		axis := fence.Terms[0].Axis
		if within := polytope.New(box, []polytope.Fence{fence}); fence.Cuts(box) {
			walls[axis] = append(walls[axis], func(p []int) bool {
				return within.Empty || p[axis] < within.Box.Lo[axis] || p[axis] > within.Box.Hi[axis]
			})
		}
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
			walls[axis] = append(walls[axis], func(p []int) bool { return wall.Lo[axis] <= p[axis] && p[axis] <= wall.Hi[axis] })
		}
	}
	for _, condition := range r.Conditions {
		reads := condition.Reads()
		holds, err := condition.Rest(box.Lo, box.Hi)
		if len(reads) != 1 || err != nil {
			return nil, false
		}
		walls[reads[0]] = append(walls[reads[0]], func(p []int) bool { return !holds(p) })
	}
	return walls, true
}
