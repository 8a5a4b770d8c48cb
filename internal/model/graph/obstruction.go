package graph

import (
	"math"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Two rules let an obstacle stop a step that doesn't land on it: a step that slides needs
// every point on its way open, and on a MovingAI map a diagonal step needs its corners open.
// Neither has a memory, so they add no modes. They close some of the arcs into a state.

// Obstruction says what can stop a step, besides the point that it lands on.
type Obstruction struct {
	Slide   bool       // a step that is a multiple of a shorter vector needs its whole way open
	Corners bool       // a diagonal step needs both points beside it open
	Edges   [][2][]int // between neighbours; no step may slide along one

	passages []passage // for each step
	lanes    []*lane
}

// A passage writes a step as a number of hops along a lane. The lane is nil if nothing can be in the step's way.
type passage struct {
	lane *lane
	hops int
}

// mostHops bounds a slide over a test, which is asked about each point on the way.
const mostHops = 1 << 20

// Obstruct gives the graph an Obstruction with the given rules, for its present steps and region. If the rules can
// stop no step, the graph's Obstruction becomes nil.
func (g *Graph) Obstruct(rules Obstruction) error {
	o := &Obstruction{Slide: rules.Slide, Corners: rules.Corners, Edges: rules.Edges}
	o.passages, g.Obstruction = make([]passage, g.Steps.Len()), nil
	for _, d := range g.Steps.Directions() {
		longest := 1
		if rules.Slide {
			longest = slices.Max(d.Multiples)
		}
		if longest > mostHops && g.Region.AsksEachPoint() {
			return fault.Limitf("a step that slides over a map, " +
				"a condition or random obstacles may pass at most 2^20 points")
		}
		// Fences alone stop no slide, since all that lies between two points within them is within them too.
		stopsAny := len(o.Edges) > 0 || rules.Corners && vec.IsDiagonal(d.Vector)
		var own *lane
		for i, hops := range d.Multiples {
			if hops > longest || !stopsAny && (hops == 1 || g.Region.OnlyFences()) || vec.IsZero(d.Vector) {
				continue
			}
			if own == nil {
				own = o.addLanes(g, d.Vector, longest)
			}
			o.passages[d.Steps[i]] = passage{own, hops}
		}
	}
	if o.lanes != nil {
		o.keepTables(g)
		g.Obstruction = o
	}
	return nil
}

// addLanes adds a lane and its opposite, and returns the first.
func (o *Obstruction) addLanes(g *Graph, hop []int, longest int) *lane {
	forward := o.newLane(g, hop, longest)
	backward := o.newLane(g, vec.Negated(hop), longest)
	forward.opposite, backward.opposite = backward, forward
	forward.index, backward.index = len(o.lanes), len(o.lanes)+1
	o.lanes = append(o.lanes, forward, backward)
	return forward
}

// Sizes, which tests force to extremes. They change only speed and memory.
var (
	// A lane with fewer hops is walked about as quickly as its table is filled.
	leastTabledHops = 8
	// The most clearances in the tables of all the lanes. So many take 256 MiB.
	mostClearances = float64(1 << 27)
)

// keepTables gives a table to each lane that would be slow to walk, if all the tables fit.
func (o *Obstruction) keepTables(g *Graph) {
	if !g.Region.AsksEachPoint() || g.Region.Bounds().Volume()*float64(len(o.lanes)) > mostClearances {
		return
	}
	for _, l := range o.lanes {
		if l.longest >= leastTabledHops {
			l.keepTable()
		}
	}
}

// ObstructsFrom reports whether something is in the way of a step from a point.
func (g *Graph) ObstructsFrom(scratch *Scratch, point []int, step stepset.Index) bool {
	if g.Obstruction == nil {
		return false
	}
	p := g.Obstruction.passages[step]
	return p.lane != nil && scratch.clearancesAlong(p.lane.opposite, point, nil, 1)[0] < p.hops
}

// MayObstruct reports whether a step can be stopped by what it doesn't land on.
func (s *Space) MayObstruct(step stepset.Index) bool { return s.Graph.mayObstruct(step) }

func (g *Graph) mayObstruct(step stepset.Index) bool {
	return g.Obstruction != nil && g.Obstruction.passages[step].lane != nil
}

// Obstructed returns a bit for each of the n states of a row from u on. A bit is set if something is in the way of
// the step into that state. The mask is valid until the scratch is used again. MayObstruct must be true of the step.
// With a Statistic a row is one point, and n must be 1.
func (s *Space) Obstructed(scratch *Scratch, step stepset.Index, u []int, n int) []uint64 {
	p := s.Graph.Obstruction.passages[step]
	if s.Reversed {
		p.lane = p.lane.opposite
	}
	scratch.point = append(scratch.point[:0], s.Frame.Origin...)
	s.Frame.Point(scratch.point, u)
	scratch.obstructed = append(scratch.obstructed[:0], make([]uint64, (n+63)/64)...)
	for i, hops := range scratch.clearancesAlong(p.lane, scratch.point, s.Frame.Basis[len(u)-1], n) {
		scratch.obstructed[i>>6] |= uint64(hops-p.hops) >> 63 << (i & 63)
	}
	return scratch.obstructed
}

// ObstructionCost estimates the seconds that Obstructed takes for each state, over all the
// steps, and the bytes of the tables that it may fill.
func (s *Space) ObstructionCost() (seconds, bytes float64) {
	const clearanceSeconds, hopSeconds, stepSeconds = 30e-9, 3e-9, 2e-9
	o := s.Graph.Obstruction
	if o == nil {
		return 0, 0
	}
	for _, l := range o.lanes {
		own := clearanceSeconds
		if l.table != nil {
			bytes += 2 * l.box.Volume()
		} else if s.Region.AsksEachPoint() {
			own += float64(l.longest) * (hopSeconds + s.Region.TestSeconds())
		}
		seconds += own / 2 // a pass uses a lane or its opposite
	}
	return seconds + stepSeconds*float64(len(o.passages)), bytes
}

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

// measure returns a point's clearance, or most if that is less. It uses other, which is as long as the point, as
// working space.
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

// clearance returns a point's clearance, counted at least as far as the longest step needs. It reads the table if
// there is one.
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

// keepTable makes the lane find all the clearances of its box when the first is asked for. Each clearance then
// follows from that of the point before, with no walk along the lane.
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

// clearances remembers a lane's clearances at some points of a row, since all the steps in one direction ask for the
// same ones.
type clearances struct {
	lane  *lane
	first []int // the first point
	hops  []int
}

// clearancesAlong returns a lane's clearances at the n points first, first+move, first+2·move, and so on. They are
// valid until the scratch is asked about the same lane again.
func (s *Scratch) clearancesAlong(l *lane, first, move []int, n int) []int {
	s.clearances = append(s.clearances, make([]clearances, max(l.index+1-len(s.clearances), 0))...)
	c := &s.clearances[l.index]
	if c.lane == l && len(c.hops) == n && slices.Equal(c.first, first) {
		return c.hops
	}
	c.lane, c.first, c.hops = l, append(c.first[:0], first...), c.hops[:0]
	s.onLane = append(append(s.onLane[:0], first...), first...)
	point, other := s.onLane[:len(first)], s.onLane[len(first):]
	for range n {
		c.hops = append(c.hops, l.clearance(point, other))
		for axis, x := range move {
			point[axis] += x
		}
	}
	return c.hops
}
