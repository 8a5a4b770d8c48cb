package graph

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// NarrowSpace is Space, with a further effort to find that paths keep to a narrow part of it.
func (g *Graph) NarrowSpace(ctx context.Context) (*Space, error) {
	if g.ignoresPlace() {
		return g.standingStill(ctx)
	}
	s, err := g.Space(ctx)
	if err != nil || !g.Region.Transparent() {
		return s, err
	}
	var fences []polytope.Fence
	const mostAxes = 16
	for axis := 0; axis < len(g.Problem.From) && len(g.Problem.From) <= mostAxes; axis++ {
		for _, sign := range []int{1, -1} {
			if fence, found := g.findBarrier(axis, sign); found {
				fences = append(fences, fence)
			}
		}
	}
	if fences == nil {
		return s, nil
	}
	fences = s.inFrame(fences)
	narrow := s.Within(fences...)
	narrow.zones = nil
	for _, zone := range s.zones {
		narrow.zones = append(narrow.zones, zone.With(fences...))
	}
	return narrow, nil
}

// ignoresPlace reports whether nothing depends on where a path is, as when a pattern picks among words.
func (g *Graph) ignoresPlace() bool {
	p := &g.Problem
	if p.Rules == nil || p.Rules.Targets != nil || p.To != nil || len(p.Rules.Ends)+len(p.Rules.Edges) > 0 || p.Steps.Unlisted != nil {
		return false
	}
	readsPlace := func(e Effect) bool { return e.Weight.Varies() || e.Adds.Varies() }
	return p.Steps.Timed && !p.Rules.Shortest && !g.tallies && len(g.Zones) == 0 && g.Starts().Volume() == 1 &&
		blocksNothing(&g.Region) && !slices.ContainsFunc(g.Effects, readsPlace)
}

// standingStill returns the space of such a graph with every step made zero. Its arcs stay as they are.
func (g *Graph) standingStill(ctx context.Context) (_ *Space, err error) {
	still := *g
	still.space, still.Region = nil, region.Region{Box: polytope.Box{Lo: g.Problem.From, Hi: g.Problem.From}}
	zeros := slices.Repeat([][]int{make([]int, len(g.Problem.From))}, g.Problem.Steps.Len())
	if still.Problem.Steps, err = g.Problem.Steps.Replaced(zeros); err != nil {
		return nil, err
	}
	if g.spread != nil {
		still.spread = new(*g.spread)
		still.spread.steps = still.Problem.Steps
	}
	return still.Space(ctx)
}
