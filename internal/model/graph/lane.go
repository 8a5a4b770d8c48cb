package graph

import (
	"math"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A lane is a direction in which steps can be obstructed. It cuts a step into hops, each from
// one lattice point to the next. The clearance of a point is how many hops in a row can lead
// up to it, so a step of m hops may land wherever the clearance is m or more:
//
//	points, with the hop (1,0)   . . . # . . . .
//	clearance                    0 1 2 3 0 1 2 3
//
// A hop can't start on a blocked point, follow a closed edge, or, if it is diagonal and the
// problem has that rule, pass a blocked corner. Whether a step lands on an open point is
// for the caller to see. A lane is safe for concurrent use.
type lane struct {
	hop      []int
	longest  int   // the most hops of any step; no clearance is counted further
	opposite *lane // which has the same steps, taken backward
	index    int   // among the graph's lanes

	obstacles *region.View           // whose rows run backward along the lane
	edges     *region.View           // likewise, of the points that a closed edge leads to
	corner    func(point []int) bool // whether a point is blocked; nil if corners don't matter

	box   polytope.Box
	table func() []uint16 // the clearance of each point of the box; nil if it isn't worth keeping
}

// newLane returns a lane through a graph's region.
func (o *Obstruction) newLane(g *Graph, hop []int, longest int) *lane {
	back := vec.Negated(hop)
	closed := &region.Region{Box: g.Region.Box}
	for _, edge := range o.Edges {
		for i, to := range edge {
			if slices.Equal(vec.Difference(to, edge[1-i]), hop) {
				closed.Points = append(closed.Points, to...)
			}
		}
	}
	l := &lane{hop: hop, longest: longest, obstacles: g.Region.Along(back), edges: closed.Along(back)}
	l.box = g.Region.Bounds()
	if o.Corners && vec.IsDiagonal(hop) {
		l.corner = g.Region.Tester()
	}
	return l
}

// measure returns a point's clearance, but no more than most. It overwrites other, which has the point's length.
func (l *lane) measure(point, other []int, most int) int {
	copy(other, point)
	most = l.edges.OpenRun(other, most)
	for axis, x := range l.hop {
		other[axis] = point[axis] - x
	}
	most = l.obstacles.OpenRun(other, most)
	for hops := 0; hops < most && l.corner != nil; hops++ {
		for axis := range other { // the corner that is one back on this axis alone
			other[axis], other[1-axis] = point[axis]-(hops+1)*l.hop[axis], point[1-axis]-hops*l.hop[1-axis]
			if l.corner(other) {
				return hops
			}
		}
	}
	return most
}

// clearance is measure for the longest step, by the table if there is one.
func (l *lane) clearance(point, other []int) int {
	if l.table != nil && l.box.Contains(point) {
		if hops := l.table()[l.placeOf(point)]; hops < math.MaxUint16 {
			return int(hops)
		}
	}
	return l.measure(point, other, l.longest)
}

// placeOf numbers the points of the box in lexicographic order.
func (l *lane) placeOf(point []int) (place int) {
	for axis, x := range point {
		place = place*(l.box.Hi[axis]-l.box.Lo[axis]+1) + x - l.box.Lo[axis]
	}
	return place
}

// keepTable has the lane find all the clearances of its box when the first is asked for. Each is
// then one more than that of the point before, and takes no walk along the lane.
func (l *lane) keepTable() {
	l.table = sync.OnceValue(func() []uint16 {
		table := make([]uint16, int(l.box.Volume()))
		ascends := slices.Compare(l.hop, make([]int, len(l.hop))) > 0
		point, before := make([]int, len(l.hop)), make([]int, len(l.hop))
		for next, more := slices.Clone(l.box.Lo), true; more; more = l.box.Next(next) {
			for axis, x := range next { // go through the box in the direction of the hops
				point[axis] = x
				if !ascends {
					point[axis] = l.box.Lo[axis] + l.box.Hi[axis] - x
				}
			}
			hops := l.measure(point, before, 1)
			for axis, x := range l.hop {
				before[axis] = point[axis] - x
			}
			if hops > 0 && l.box.Contains(before) {
				hops += int(table[l.placeOf(before)])
			}
			table[l.placeOf(point)] = uint16(min(hops, math.MaxUint16))
		}
		return table
	})
}
