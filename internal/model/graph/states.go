package graph

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/digraph"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// States lists the states that paths pass, and the arcs between them. It is for the two questions that levels alone
// can't answer: which paths are the best (best.go), and what steps that can return lead to with no length (loops.go).
//
// Each state is a node. An arc from the source is a start, and one to the sink is an end. So a path is a walk from
// the source to the sink, and every arc's label is its effect. A node's arc to the sink comes before its others.
type States struct {
	digraph.Graph
	Order digraph.Order
	// Searched is how many states the search met, on a path or not.
	Searched int

	*stateNumbers
	slots []slot // of each node
	// onLevel estimates how many of the states each level has, or just one if their levels aren't known.
	onLevel []float64
}

// arcsBesidesSteps counts the two arcs of a walk that are no steps: the one from the source, and the one to the sink.
const arcsBesidesSteps = 2

// addNode adds a state to the list, and returns its node.
func (t *States) addNode(where slot) int32 {
	t.slots = append(t.slots, where)
	return int32(len(t.slots) - 1)
}

// addArc adds an arc from the node that the search is expanding, unless to is 0. It does nothing if t is nil.
func (t *States) addArc(to, effect int32) {
	if t == nil || to == 0 {
		return
	}
	if len(t.Arcs) == cap(t.Arcs) { // doubling leaves less garbage than append would
		t.Arcs = slices.Grow(t.Arcs, len(t.Arcs)+1)
	}
	t.Arcs = append(t.Arcs, digraph.Arc{To: to, Label: effect})
}

// bytes estimates the memory of the list, and of the work that will be done on it.
func (t *States) bytes() int {
	const nodeBytes, arcBytes = 64, 28
	if t == nil {
		return 0
	}
	return nodeBytes*len(t.slots) + arcBytes*len(t.Arcs)
}

// Bytes estimates the memory that the list holds.
func (t *States) Bytes() float64 {
	return float64(t.pages.bytes() + 8*len(t.Arcs) + 20*len(t.slots))
}

// Place writes to at the point and t at which an arc's effect is read, given the node that the arc leaves.
func (t *States) Place(at []int, from int32, arc digraph.Arc) {
	if arc.To != digraph.Sink {
		from = arc.To
	}
	t.place(at, t.slots[from])
}

// pointOf formats a node's point for a message.
func (t *States) pointOf(node int32) string {
	at := make([]int, len(t.shifts)+1)
	t.place(at, t.slots[node])
	return vec.Format(at[:len(t.shifts)])
}

// A Listing says how far the search for a graph's states goes.
type Listing struct {
	// Returns is true if the steps can return and the paths have no length, whatever the graph's levels say.
	Returns bool
	// Patience, unless 0, is how many coordinates the search visits before it gives up.
	Patience int
	// Within, unless nil, is true at every point of every path that matters.
	Within func(point []int) bool
}

// LongPatience is for a search whose points nothing is known to bound. It takes about half a second.
const LongPatience = 1 << 24

// ErrEndlessSearch is the cause when a search has given up.
var ErrEndlessSearch = fmt.Errorf("%w, and nothing is seen to bound the points that paths reach", stepset.ErrEndless)

// listStates searches the graph. It returns the states that are on its paths, and a box that holds every point that
// the search met.
func (g *Graph) listStates(job work.Job, how Listing) (*States, polytope.Box, error) {
	least, most := 0, math.MaxInt
	hasLength := g.Steps.Timed && !how.Returns
	if hasLength {
		least, most = g.Lengths()
	}
	s, err := g.newSearcher(job, hasLength || g.ReadsTime())
	if err != nil {
		return nil, s.box, err
	}
	if isOpen := s.isOpen; how.Within != nil {
		s.isOpen = func(point []int) bool { return how.Within(point) && isOpen(point) }
	}
	t, axes := &States{stateNumbers: s.stateNumbers, slots: make([]slot, digraph.Sink+1)}, g.Axes()
	s.listed, t.First = t, []int32{0}
	err = s.start()
	t.First = append(t.First, int32(len(t.Arcs)), int32(len(t.Arcs)))
	var level []int
	for next := make([]int, axes+1); err == nil && len(s.next) > 0; s.depth++ {
		level, s.next = s.next, level[:0]
		for rest := level; len(rest) > 0 && err == nil; rest = rest[axes+2:] {
			at, mode := rest[:axes+1], rest[axes+1]
			if !g.isLate(at, s.values.own(mode)) {
				if s.depth >= least && s.mayEnd(at, mode) {
					t.addArc(digraph.Sink, g.Modes[s.values.own(mode)].AtEnd)
				}
				if s.depth < most {
					_, err = s.expand(rest[:axes+2], next)
				}
			}
			t.First = append(t.First, int32(len(t.Arcs)))
			if how.Patience > 0 && s.visits*(axes+1) > how.Patience {
				err = fault.Invalidf("%w", ErrEndlessSearch)
			}
		}
	}
	if t.Searched = len(t.slots); err == nil {
		t.Order, err = t.Trim(job.Ctx)
	}
	return t, s.box, err
}

// Weigher returns a function that gives the weight of an arc from a node, or an error if that is undefined. The
// weight must not be changed. The function is not safe for concurrent use.
func (g *Graph) Weigher() (func(from int32, arc digraph.Arc) (*big.Rat, error), error) {
	box, at := g.PlacesAndTimes(), make([]int, g.Axes()+1)
	evaluators := make([]*expr.Evaluator, len(g.Effects))
	for i, e := range g.Effects {
		if e.Weight.Varies() {
			var err error
			if evaluators[i], err = e.Weight.Compile(box.Lo, box.Hi); err != nil {
				return nil, err
			}
		}
	}
	return func(from int32, arc digraph.Arc) (*big.Rat, error) {
		weight := g.Effects[arc.Label].Weight
		if evaluators[arc.Label] == nil {
			return weight.Content(), nil
		}
		g.States.Place(at, from, arc)
		over, under := evaluators[arc.Label].At(at)
		if under.Sign() == 0 {
			return nil, Undefined(weight, at)
		}
		value := new(big.Rat).SetFrac(over, under)
		return value.Mul(value, weight.Content()), nil
	}, nil
}

// adopt gives the graph a list of states that has no loops. If the graph's steps can return, its levels count steps,
// and adopt sets their range, which only the list can tell.
func (g *Graph) adopt(t *States, box polytope.Box, how Listing) error {
	g.States, g.Unreachable = t, len(t.Order.Nodes) == 0
	if how.Returns {
		g.Spread.First, g.Spread.Last = 0, 0
		if err := g.shrinkRegion(box); err != nil {
			return err
		}
	}
	if g.Unreachable {
		return nil
	}
	t.onLevel = []float64{float64(len(t.Order.Nodes)) / float64(g.Last()+1)}
	if !how.Returns {
		return nil
	}
	fewest, most := t.Depths(t.Order)
	g.Spread.First = int(fewest[digraph.Sink]) - arcsBesidesSteps
	g.Spread.Last = int(most[digraph.Sink]) - arcsBesidesSteps
	t.onLevel = make([]float64, g.Spread.Last+2)
	for _, node := range t.Order.Nodes[1 : len(t.Order.Nodes)-1] {
		t.onLevel[fewest[node]-1]++
		t.onLevel[most[node]]--
	}
	for level := range t.onLevel[1:] {
		t.onLevel[level+1] += t.onLevel[level]
	}
	return nil
}
