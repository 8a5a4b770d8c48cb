package frontier

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A board is a graph as points that are joined by edges, in any number of axes. It is for one goroutine.
type board struct {
	*graph.Avoidance
	graph             *graph.Graph
	box, starts, ends polytope.Box
	byLength          bool // paths with different lengths must be kept apart

	// A sweep takes the points in the order of these axes, of which the first is the longest and changes most slowly.
	axes    []int
	forward []stepset.Index // the steps that lead to a later point

	closedEdges              []graph.Edge
	closed, via              vec.Index
	blocks, blocksEnd, stops func(point []int) bool
	scratch                  graph.Scratch
}

// newBoard returns a graph as a board, or nil if a set of edges isn't enough to tell whether a path counts. It may also
// return nil for a graph that is Hopeless.
func newBoard(g *graph.Graph, byLength bool) *board {
	const mostSteps = 64
	open, edges, onlyEdges := g.ClosedEdges()
	a, s := g.Avoids, g.Spread
	if !onlyEdges || g.Effects != nil || g.Steps.Len() > mostSteps || !g.Steps.HasOpposites() ||
		a.OfEdges && a.Via != nil {
		return nil
	}
	b := &board{Avoidance: a, graph: open, box: g.Region.Bounds(), closedEdges: edges, axes: vec.UpTo(g.Axes())}
	b.blocks, b.blocksEnd, b.stops = g.Region.Tester(), s.Ends.Tester(), a.Stops.Tester()
	b.starts, _ = s.Starts.Intersect(b.box)
	b.ends, _ = s.Ends.Bounds().Intersect(b.box)
	for _, edge := range edges {
		b.closed.Add(slices.Concat(edge.From, edge.To))
	}
	for _, via := range a.Via {
		b.via.Add(via)
	}
	isOneWay := func(edge graph.Edge) bool {
		return b.isOpen(edge.From) && b.isOpen(edge.To) && b.closed.Find(slices.Concat(edge.To, edge.From)) < 0
	}
	isBlocked := func(point []int) bool { return !b.isOpen(point) }
	if b.starts.IsEmpty() || b.ends.IsEmpty() || slices.ContainsFunc(edges, isOneWay) ||
		slices.ContainsFunc(a.Via, isBlocked) || a.Closed && isBlocked(g.To) {
		return nil
	}
	lengthsCut, hasOneLength := s.Last < a.Longest || s.First > b.fewestSteps(), a.Hamiltonian && !a.Uncounted
	b.byLength = (byLength || lengthsCut) && !hasOneLength
	slices.SortStableFunc(b.axes, func(i, j int) int { return cmp.Compare(b.side(j), b.side(i)) })
	for i, step := range g.Steps.Vectors() {
		if first := slices.IndexFunc(b.axes, func(axis int) bool { return step[axis] != 0 }); step[b.axes[first]] > 0 {
			b.forward = append(b.forward, stepset.Index(i))
		}
	}
	return b
}

// side returns the number of points along an axis.
func (b *board) side(axis int) int { return b.box.Hi[axis] - b.box.Lo[axis] + 1 }

// fewestSteps returns how many a path that a sweep finds is sure to have.
func (b *board) fewestSteps() int {
	switch {
	case b.Closed:
		return graph.ShortestLoop
	case b.starts.Meets(b.ends):
		return 0
	}
	return 1
}

// extraLinks returns how many more links a path has than steps.
func (b *board) extraLinks() int {
	switch {
	case b.Closed:
		return 0
	case b.OfEdges:
		return 1
	}
	return 2
}

// hasEmptyLoop reports whether the path that never leaves its start counts as a closed one. No sweep finds it.
func (b *board) hasEmptyLoop() bool {
	isElsewhere := func(via []int) bool { return !slices.Equal(via, b.graph.To) }
	return b.Closed && b.graph.Spread.First == 0 && !b.Uncounted && !slices.ContainsFunc(b.Via, isElsewhere)
}

func (b *board) isOpen(point []int) bool { return b.box.Contains(point) && !b.blocks(point) }

// isRequired reports whether every path lands on an open point.
func (b *board) isRequired(point []int) bool {
	return b.Hamiltonian || b.via.Find(point) >= 0 || b.Closed && slices.Equal(point, b.graph.To)
}

// leadsOn reports whether a step may be taken from an open point.
func (b *board) leadsOn(from []int, step stepset.Index) bool {
	to := slices.Clone(from)
	for axis, x := range b.graph.Steps.Vectors()[step] {
		to[axis] += x
	}
	return b.isOpen(to) && (b.closedEdges == nil || b.closed.Find(slices.Concat(from, to)) < 0) &&
		!b.graph.ObstructsFrom(&b.scratch, from, step)
}
