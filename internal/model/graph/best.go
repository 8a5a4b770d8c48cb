package graph

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/digraph"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file keeps only the best paths: those whose statistic is the least, or the greatest.
//
// A pass through the listed states finds the least cost of reaching each. An arc is tight if it lies on a best path,
// and the best paths are just those that take tight arcs alone. Here the cells are costs, and the steps R and D:
//
//	1 → 1   9
//	↓   ↓
//	1 → 1 → 1
//
// The graph's statistic is then replaced by another, which counts a path's arcs that are not tight, and must be 0. So
// whatever can follow a statistic can count, list, rank and draw the best paths, however large their costs are.

// Best says that only the best paths count.
type Best struct {
	Sign int // 1 if the least statistic is the best, and −1 if the greatest is
	// OnlyValue is true if no more is wanted than the best statistic.
	OnlyValue bool
	// ThenShortest keeps only the shortest of the best paths.
	ThenShortest bool

	// IsSettled is true once KeepBest has restricted the graph to the best paths. Value is then their statistic, or
	// nil if there is no path. With ThenShortest, Length is their number of steps.
	IsSettled bool
	Value     *big.Rat
	Length    int
}

// BestValue returns the statistic of every path, if the graph keeps only the best and has been settled. Otherwise
// it returns nil.
func (g *Graph) BestValue() *big.Rat {
	if g.Best == nil {
		return nil
	}
	return g.Best.Value
}

// KeepBest finds the best paths, and restricts the graph to those. Unless the steps can return, it changes nothing
// that g shares with a copy.
func (g *Graph) KeepBest(job work.Job, how Listing) error {
	if how.Returns && g.Statistic != nil { // whose values would hide a loop that can't be allowed, and never end
		unranged := *g
		unranged.Statistic, unranged.Spread, unranged.Region = nil, new(*g.Spread), region.Region{}
		if err := cmp.Or(unranged.Region.Compile(g.Region.Set, g.Region.Box), unranged.KeepBest(job, how)); err != nil {
			return err
		}
	}
	best := new(*g.Best)
	t, box, err := g.listStates(job, how)
	best.IsSettled, g.Best, g.space = true, best, nil
	if err != nil {
		return err
	}
	if len(t.Order.Nodes) == 0 {
		return g.adopt(t, box, how)
	}
	if t.Order.Loops != nil && best.Sign < 0 {
		return t.loopError(", and only the least statistic can be found where paths may loop")
	}
	if best.Value, err = g.keepCheapest(job, t, box); err != nil {
		return err
	}
	if best.OnlyValue {
		g.States, g.Statistic = t, nil
		if how.Returns {
			g.Spread.Last = 0
			return g.shrinkRegion(box)
		}
		return nil
	}
	if t.Order, err = t.Trim(job.Ctx); err == nil && best.ThenShortest {
		best.Length, err = t.keepFewestSteps(job)
	}
	switch {
	case err != nil:
		return err
	case t.Order.Loops != nil:
		return t.loopError(" at no cost, so the cheapest paths have no end; only the shortest of them can be counted")
	}
	if err := g.adopt(t, box, how); err != nil {
		return err
	}
	g.markTightArcs()
	return g.timeShortest(job.Ctx)
}

// keepFewestSteps keeps only the arcs of the shortest paths, which are the cheapest if every arc costs 1. It returns
// the length of those paths.
func (t *States) keepFewestSteps(job work.Job) (int, error) {
	arcs, err := digraph.KeepCheapest(job.Ctx, &t.Graph, t.Order, slices.Repeat([]digraph.Word{1}, len(t.Arcs)))
	if err == nil {
		t.Order, err = t.Trim(job.Ctx)
	}
	return int(arcs) - arcsBesidesSteps, err
}

// timeShortest does nothing unless only the shortest of the best paths count. It then makes the levels count steps,
// as in any graph whose paths have a length.
func (g *Graph) timeShortest(ctx context.Context) (err error) {
	if !g.Best.ThenShortest {
		return nil
	}
	if !g.Steps.Timed {
		g.Steps, err = g.Steps.WithTime(ctx)
	}
	g.Spread = new(*g.Spread)
	g.Spread.Steps, g.Spread.First, g.Spread.Last, g.Spread.HasNoLength = g.Steps, g.Best.Length, g.Best.Length, false
	return err
}

// markTightArcs replaces the graph's statistic by one that must be 0. The new statistic counts how often a path
// starts, steps or ends in a way that is not in the list of tight arcs. Each arc, start and end gets an effect of its
// own for that count. The old effects keep their numbers, since the list's labels refer to them.
func (g *Graph) markTightArcs() {
	t, axes := g.States, g.Axes()
	reads := vec.UpTo(axes)
	if t.withTime {
		reads = append(reads, axes)
	}
	old, nothing := g.Effects, expr.Sum()
	g.Effects, g.Modes, g.Statistic = nil, slices.Clone(g.Modes), &expr.Bounds{Min: new(big.Rat), Max: new(big.Rat)}
	for _, e := range old {
		e.Adds = nothing
		g.Effects = append(g.Effects, e)
	}
	marked := func(effect int32, isTight func(at []int) bool) int32 {
		e := old[effect]
		e.Adds = expr.Indicator(reads, func(at []int) bool { return !isTight(at) })
		g.Effects = append(g.Effects, e)
		return int32(len(g.Effects) - 1)
	}
	starts := map[int32]bool{}
	for _, arc := range t.From(digraph.Source) {
		starts[arc.To] = true
	}
	for m := range g.Modes {
		mode, first := &g.Modes[m], t.representatives[m]
		mode.AtStart = marked(mode.AtStart, func(at []int) bool { return starts[t.get(at, first)] })
		if first < m {
			mode.Arcs, mode.AtEnd = g.Modes[first].Arcs, g.Modes[first].AtEnd
			continue
		}
		mode.AtEnd = marked(mode.AtEnd, t.tester(m, make([]int, axes+1), mode.AtEnd))
		mode.Arcs = slices.Clone(mode.Arcs)
		for i, arc := range mode.Arcs {
			move := append(slices.Clip(g.Steps.Vectors()[arc.Step]), 1)
			mode.Arcs[i].Effect = marked(arc.Effect, t.tester(m, move, arc.Effect))
		}
	}
}

// tester returns a test of the point and t at which a move lands. The test reports whether the list has an arc with
// the given effect, from the state in which the move began. The effect identifies the arc, since each effect belongs
// to one step or else to an end.
func (t *States) tester(mode int, move []int, effect int32) func(at []int) bool {
	return func(at []int) bool {
		from := append(make([]int, 0, 8), at...)
		for axis, x := range move {
			from[axis] -= x
		}
		node := t.get(from, mode)
		return node > 0 && slices.ContainsFunc(t.From(node), func(arc digraph.Arc) bool { return arc.Label == effect })
	}
}
