package walker

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// states is the part of a graph that a walker has met. A state is a point, a mode, and t if the rules read that.
type states struct {
	*graph.Avoidance
	graph  *graph.Graph
	degree int // the number of steps

	list   []state // from 1
	arcs   []arc   // degree for each state that a path has left, after degree that are always unknown
	points [][]int
	taken  []bool // of each point, or each edge, after nothing and home
	via    []int32
	scores scores
	reach

	stateOf, placeOf, edgeOf vec.Index
	blocks, blocksEnd, stops func(point []int) bool
	readsTime                bool
	ends                     polytope.Box
	strides                  []int // the most that a step moves along each axis
	stride                   int   // and along all of them together
	scratch                  graph.Scratch
}

type state struct {
	firstArc    int // or 0, if none is known yet
	far         int // no end is fewer steps away
	place, mode int32
	time        int32
	atEnd       int32 // the score of ending here, or −1 if a path may not
	isFinal     bool  // no path may leave, or it could never come back to end
}

// An arc leads to a state, uses up one of taken, and has a score for its effect.
type arc struct{ to, uses, effect int32 }

// An arc leads to one of these if it leads to no state.
const unknown, nowhere = 0, -1

// A trail's start uses up nothing. A closed path that comes back uses up home, and not its start.
const nothing, home, firstTaken = 0, 1, 2

func newStates(g *graph.Graph) *states {
	s := &states{Avoidance: g.Avoids, graph: g, degree: g.Steps.Len(), readsTime: g.ReadsTime()}
	s.list, s.arcs, s.taken = make([]state, 1), make([]arc, s.degree), make([]bool, firstTaken)
	s.blocks, s.blocksEnd, s.ends = g.Region.Tester(), g.Spread.Ends.Tester(), g.Spread.Ends.Bounds()
	s.stops = g.Avoids.Stops.Tester()
	s.scores, s.reach, s.strides = newScores(g), newReach(g), make([]int, g.Axes())
	for _, step := range g.Steps.Vectors() {
		sum := 0
		for axis, x := range step {
			s.strides[axis], sum = max(s.strides[axis], x, -x), min(sum+max(x, -x), polytope.MaxCoordinate)
		}
		s.stride = max(s.stride, sum)
	}
	for _, via := range g.Avoids.Via {
		s.via = append(s.via, s.place(via))
	}
	return s
}

// place returns the number of a point, which must not change.
func (s *states) place(point []int) int32 {
	place, isNew := s.placeOf.Add(point)
	if isNew {
		s.points = append(s.points, point)
	}
	return int32(place)
}

// use returns the entry of taken for the point or the edge that has a number.
func (s *states) use(number int) int32 {
	for len(s.taken) <= firstTaken+number {
		s.taken = append(s.taken, false)
	}
	return int32(firstTaken + number)
}

func (s *states) isOpen(point []int) bool {
	return s.graph.Region.Box.Contains(point) && !s.blocks(point)
}

// startAt returns the arc that begins a path at a point.
func (s *states) startAt(point []int) arc {
	at := append(slices.Clone(point), 0)
	if !s.isOpen(point) {
		return arc{to: nowhere}
	}
	mode, found := s.graph.StartMode(at)
	if !found {
		return arc{to: nowhere}
	}
	a := arc{to: s.stateAt(at, mode, true), uses: nothing, effect: s.scores.of(s.graph.Modes[mode].AtStart, at)}
	if !s.OfEdges {
		a.uses = s.use(int(s.list[a.to].place))
	}
	return a
}

// findArc asks the rules where a step leads from a state, and notes that.
func (s *states) findArc(from int32, step int) arc {
	if s.list[from].firstArc == 0 {
		s.list[from].firstArc, s.arcs = len(s.arcs), append(s.arcs, make([]arc, s.degree)...)
	}
	a := s.follow(s.list[from], stepset.Index(step))
	s.arcs[s.list[from].firstArc+step] = a
	return a
}

func (s *states) follow(from state, step stepset.Index) arc {
	g, before := s.graph, s.points[from.place]
	at := append(slices.Clone(before), int(from.time)+1)
	for axis, x := range g.Steps.Vectors()[step] {
		at[axis] += x
	}
	point := at[:len(before)]
	if from.isFinal || !s.isOpen(point) || g.ObstructsFrom(&s.scratch, before, step) {
		return arc{to: nowhere}
	}
	rule, found := g.Enter(int(from.mode), step, at)
	if !found {
		return arc{to: nowhere}
	}
	a := arc{to: s.stateAt(at, int(rule.To), false), effect: s.scores.of(rule.Effect, at)}
	switch to := &s.list[a.to]; {
	case s.OfEdges:
		edge, _ := s.edgeOf.Add(graph.EdgeBetween(before, point))
		a.uses = s.use(edge)
	case s.Closed && to.isFinal:
		a.uses = home
	default:
		a.uses = s.use(int(to.place))
	}
	return a
}

// stateAt returns the number of a state, given its point with t after that.
func (s *states) stateAt(at []int, mode int, isStart bool) int32 {
	g, point := s.graph, slices.Clip(at[:len(at)-1])
	own := state{place: s.place(point), mode: int32(mode), atEnd: -1}
	key := []int{int(own.place), mode, 0}
	if s.readsTime {
		own.time, key[2] = int32(at[len(point)]), at[len(point)]
	}
	isTarget := !s.OfEdges && slices.Equal(point, g.To) && (!s.Closed || !isStart)
	if own.isFinal = isTarget || s.stops(point); own.isFinal {
		key[1] = -1 - mode
	}
	number, isNew := s.stateOf.Add(key)
	if isNew {
		if own.far = s.stepsToEnd(point); g.Modes[mode].Ends && s.ends.Contains(point) && !s.blocksEnd(point) {
			own.atEnd = s.scores.of(g.Modes[mode].AtEnd, at)
		}
		s.list = append(s.list, own)
	}
	return int32(number + 1)
}

// stepsToEnd returns a lower bound on the number of steps from a point to the bounding box of the ends.
func (s *states) stepsToEnd(point []int) (steps int) {
	const never = polytope.MaxCoordinate
	atLeast := func(gap, stride int) int {
		if stride == 0 {
			return min(gap, 1) * never
		}
		return min((gap+stride-1)/stride, never)
	}
	sum := 0
	for axis, x := range point {
		gap := max(s.ends.Lo[axis]-x, x-s.ends.Hi[axis], 0)
		steps, sum = max(steps, atLeast(gap, s.strides[axis])), min(sum+gap, never)
	}
	return max(steps, atLeast(sum, s.stride))
}

// Bytes estimates the memory of what has been met, with the garbage of its growing.
func (s *states) Bytes() float64 {
	const stateBytes, arcBytes, pointBytes, growth = 120, 12, 80, 2
	points := (len(s.points) + 2*len(s.taken)) * (pointBytes + 8*s.graph.Axes())
	return float64(growth*(stateBytes*len(s.list)+arcBytes*len(s.arcs))+points) + s.scores.bytes()
}
