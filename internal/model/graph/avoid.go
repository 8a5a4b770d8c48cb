package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// An Avoidance keeps a path off its own points, or its own edges. No few modes can remember those, so a graph
// that has one has no Space. It does have a Spread, whose levels are numbers of steps.
type Avoidance struct {
	// OfEdges is true of a trail, which may pass a point again, but uses no edge twice in either direction.
	OfEdges bool
	// Hamiltonian is true if a path lands on every open point of the region. Unless those are Uncounted, because
	// the region is huge, the Spread has just the one length that this takes.
	Hamiltonian, Uncounted bool
	// Closed is true if the start is the target, and a path of ShortestLoop or more steps may return there with its last.
	Closed bool
	// Via is points that every path lands on, in any order.
	Via [][]int
	// Stops blocks the points that no path may leave.
	Stops region.Region

	// HasLength is true if the problem gives a greatest length, or asks for the least.
	HasLength bool
	// Longest is a number of steps that no path could pass even without that.
	Longest int
}

// ShortestLoop is the fewest steps in which a self-avoiding path may return to its start. Two would go back
// along the same edge.
const ShortestLoop = 3

// HasLength reports whether the problem has one. A table then has a row for each number of steps.
func (g *Graph) HasLength() bool {
	return g.Steps.Timed && (g.Avoids == nil || g.Avoids.HasLength) && (g.Spread == nil || !g.Spread.HasNoLength)
}

// EdgeBetween returns a name for the edge between two points, which is the same either way round.
func EdgeBetween(a, b []int) []int {
	if slices.Compare(a, b) > 0 {
		a, b = b, a
	}
	return slices.Concat(a, b)
}

// footprints is what one path has used up. A nil one lets a path go anywhere.
type footprints struct {
	*Avoidance
	points, edges vec.Index
	start, latest []int
	steps         int
}

func (a *Avoidance) newFootprints(start []int) *footprints {
	if a == nil {
		return nil
	}
	f := &footprints{Avoidance: a, start: start, latest: start}
	f.points.Add(start)
	return f
}

// add returns an error unless the path's next step may land on a point.
func (f *footprints) add(point []int, isLast bool) error {
	if f == nil {
		return nil
	}
	from, to := f.latest, slices.Clone(point)
	f.latest = to
	f.steps++
	_, newPoint := f.points.Add(to)
	_, newEdge := f.edges.Add(EdgeBetween(from, to))
	closes := f.Closed && isLast && f.steps >= ShortestLoop && slices.Equal(to, f.start)
	switch {
	case f.Stops.SetContains(from):
		return fault.Invalidf("step %d goes on from the stop at %s", f.steps, vec.Format(from))
	case f.OfEdges && !newEdge:
		return fault.Invalidf("step %d uses the edge between %s and %s again", f.steps, vec.Format(from), vec.Format(to))
	case !f.OfEdges && !newPoint && !closes:
		return fault.Invalidf("step %d lands on %s again", f.steps, vec.Format(to))
	}
	return nil
}

// checkVia returns an error unless the path has landed on every via point.
func (f *footprints) checkVia() error {
	for i := 0; f != nil && i < len(f.Via); i++ {
		if f.points.Find(f.Via[i]) < 0 {
			return fault.Invalidf("%w after step %d, without passing through %s", ErrUnfinished, f.steps, vec.Format(f.Via[i]))
		}
	}
	return nil
}

// PerStep returns a copy of the graph that has no effects, and the one effect of all its arcs, if a path's weight
// and statistic depend only on its number of steps. Otherwise it returns false.
func (g *Graph) PerStep() (plain *Graph, weight, adds *big.Rat, uniform bool) {
	weight, adds = ratOne, new(big.Rat)
	if g.Effects == nil {
		return g, weight, adds, true
	}
	is := func(effect int32, weight, adds *big.Rat) bool {
		e := &g.Effects[effect]
		return !e.Weight.Varies() && !e.Adds.Varies() &&
			e.Weight.Content().Cmp(weight) == 0 && e.Adds.Content().Cmp(adds) == 0
	}
	if m := slices.IndexFunc(g.Modes, func(mode Mode) bool { return len(mode.Arcs) > 0 }); m >= 0 {
		first := &g.Effects[g.Modes[m].Arcs[0].Effect]
		weight, adds = first.Weight.Content(), first.Adds.Content()
	}
	plain = new(*g)
	plain.Effects, plain.Statistic, plain.Modes = nil, nil, nil
	for _, mode := range g.Modes {
		if mode.Starts && !is(mode.AtStart, ratOne, new(big.Rat)) || mode.Ends && !is(mode.AtEnd, ratOne, new(big.Rat)) {
			return nil, nil, nil, false
		}
		mode.AtStart, mode.AtEnd, mode.Arcs = 0, 0, slices.Clone(mode.Arcs)
		for i, arc := range mode.Arcs {
			if !is(arc.Effect, weight, adds) {
				return nil, nil, nil, false
			}
			mode.Arcs[i].Effect = 0
		}
		plain.Modes = append(plain.Modes, mode)
	}
	return plain, weight, adds, true
}
