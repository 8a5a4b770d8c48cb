package graph

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// A wall across a board of 10^18 points leaves no path, and no DP is needed to see it.
// Cut each axis wherever a blocked box begins or ends. That makes a small grid of rooms,
// each of them blocked all through or not at all:
//
//	        x: 0..499   500   501..10^9
//	y: 0..7      start   ###
//	   8..10^9           ###   target
//
// A room leads to another if some step goes from a point of the one to a point of the other.
// If the rooms don't lead from the start to the target, no path does. Leaving out an obstacle
// or a rule can only hide a wall, so this never finds one that isn't there.

// Sizes, which tests force to extremes.
var (
	// A smaller space is counted about as soon as it is searched.
	leastWalledVolume = float64(1 << 22)
	// The most rooms, times the steps and the axes. So many take about 10 ms.
	mostRoomWork = float64(1 << 18)
)

// rooms is the grid of rooms. A room is named by its position along each axis.
type rooms struct {
	cuts   [][]int // on each axis: where each room begins, and then where the last has ended
	closed []bool  // of each room: it is blocked, or has been reached
}

// isWalledOff reports whether blocked boxes cut the starts off from the target.
func (g *Graph) isWalledOff() bool {
	if len(g.Region.Boxes) == 0 || g.Region.Bounds().Volume() < leastWalledVolume ||
		g.Steps.Unlisted != nil || g.Target() == nil || g.Unreachable || g.IsCover {
		return false
	}
	for room := range g.Rooms {
		if room.Contains(g.Target()) {
			return false
		}
	}
	return true
}

// Rooms yields the rooms that steps can lead to from the starts. Together those rooms hold every path. No step may be
// Unlisted.
func (g *Graph) Rooms(yield func(room polytope.Box) bool) {
	steps, fences := g.Steps.Vectors(), g.Region.Fences
	r := newRooms(g.Region.Bounds(), largestBoxes(&g.Region), mostRoomWork/float64((len(steps)+len(fences)+1)*g.Axes()))
	var todo []polytope.Box
	reach := func(points polytope.Box) {
		r.close(points, func(room polytope.Box) {
			if !slices.ContainsFunc(fences, func(f polytope.Fence) bool { return f.Excludes(room) }) {
				todo = append(todo, room)
			}
		})
	}
	for reach(g.Starts()); len(todo) > 0 && yield(todo[len(todo)-1]); {
		room := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		moved := room.Clone()
		for _, step := range steps {
			for axis, d := range step {
				moved.Lo[axis], moved.Hi[axis] = room.Lo[axis]+d, room.Hi[axis]+d
			}
			reach(moved)
		}
	}
}

// largestBoxes returns some of the blocked boxes, the largest first. Listed points count if they are few.
func largestBoxes(r *region.Region) (boxes []polytope.Box) {
	const most, fewPoints = 1 << 10, 256
	least := 0.0 // volume that may yet be among them
	keep := func() {
		slices.SortStableFunc(boxes, func(a, b polytope.Box) int { return cmp.Compare(b.Volume(), a.Volume()) })
		boxes = boxes[:min(len(boxes), most)]
	}
	for _, box := range r.Boxes {
		if box.Volume() > least {
			boxes = append(boxes, box)
		}
		if len(boxes) == 2*most {
			keep()
			least = 2 * boxes[most-1].Volume() // which makes this rare, even if they come in ascending order
		}
	}
	if axes := len(r.Box.Lo); len(r.Points) <= fewPoints*axes {
		for p := range slices.Chunk(r.Points, axes) {
			boxes = append(boxes, polytope.Box{Lo: p, Hi: p})
		}
	}
	keep()
	return boxes
}

// newRooms cuts a space into rooms along the sides of the blocked boxes. It takes the boxes in order, and stops
// before there would be more than most rooms.
func newRooms(space polytope.Box, boxes []polytope.Box, most float64) *rooms {
	r := new(rooms)
	for axis, lo := range space.Lo {
		r.cuts = append(r.cuts, []int{lo, space.Hi[axis] + 1})
	}
	var used []polytope.Box
	count := 1
	for _, box := range boxes {
		box, inside := box.Intersect(space)
		cuts, product := slices.Clone(r.cuts), 1.0
		for axis := range cuts {
			cuts[axis] = slices.Concat(cuts[axis], []int{box.Lo[axis], box.Hi[axis] + 1})
			slices.Sort(cuts[axis])
			cuts[axis] = slices.Compact(cuts[axis])
			product *= float64(len(cuts[axis]) - 1)
		}
		if product > most {
			break
		}
		if inside {
			r.cuts, used, count = cuts, append(used, box), int(product)
		}
	}
	r.closed = make([]bool, count)
	for _, box := range used {
		r.close(box, nil)
	}
	return r
}

// close closes every room that meets a box of points. Unless visit is nil, it visits each of those rooms that was
// open.
func (r *rooms) close(points polytope.Box, visit func(room polytope.Box)) {
	places := points.Clone()
	for axis, cuts := range r.cuts {
		first, _ := slices.BinarySearch(cuts, points.Lo[axis]+1)
		last, _ := slices.BinarySearch(cuts, points.Hi[axis]+1)
		places.Lo[axis], places.Hi[axis] = max(first-1, 0), min(last-1, len(cuts)-2)
		if places.Lo[axis] > places.Hi[axis] {
			return
		}
	}
	run, last := 1, len(r.cuts)-1
	if visit == nil { // the rooms along the last axis lie side by side, and are closed at once
		run, places.Hi[last] = places.Hi[last]-places.Lo[last]+1, places.Lo[last]
	}
	for place, more := slices.Clone(places.Lo), true; more; more = places.Next(place) {
		index := 0
		for axis, i := range place {
			index = index*(len(r.cuts[axis])-1) + i
		}
		wasClosed := r.closed[index]
		for i := range r.closed[index:][:run] {
			r.closed[index+i] = true
		}
		if wasClosed || visit == nil {
			continue
		}
		room := places.Clone()
		for axis, i := range place {
			room.Lo[axis], room.Hi[axis] = r.cuts[axis][i], r.cuts[axis][i+1]-1
		}
		visit(room)
	}
}
