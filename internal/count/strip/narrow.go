package strip

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// narrowSpace returns the graph's space, with a further effort to find that paths keep to a narrow part of it.
func narrowSpace(ctx context.Context, g *graph.Graph) (*graph.Space, error) {
	if ignoresPlace(g) {
		return standingStill(ctx, g)
	}
	space, err := g.Space(ctx)
	const mostAxes = 16
	if err != nil || !g.Region.Transparent() || g.Axes() > mostAxes {
		return space, err
	}
	var fences []polytope.Fence
	for axis := range g.Axes() {
		for _, sign := range []int{1, -1} {
			if fence, found := findBarrier(g, axis, sign); found {
				fences = append(fences, fence)
			}
		}
	}
	if fences == nil {
		return space, nil
	}
	return space.Narrowed(fences), nil
}

// ignoresPlace reports whether nothing depends on where a path is, as when a pattern picks among words.
func ignoresPlace(g *graph.Graph) bool {
	endsAnywhere := g.To == nil && (g.Spread == nil || len(g.Spread.Limits) == 0 && g.Spread.Ends.IsOpen())
	varies := func(e graph.Effect) bool { return e.Weight.Varies() }
	return endsAnywhere && g.Steps.Timed && g.Steps.Unlisted == nil && g.Starts().Volume() == 1 &&
		g.Region.IsOpen() && len(g.Zones) == 0 && g.Obstruction == nil && !slices.ContainsFunc(g.Effects, varies)
}

// standingStill returns the space of such a graph with every step made zero. Its arcs stay as they are.
func standingStill(ctx context.Context, g *graph.Graph) (*graph.Space, error) {
	still, err := g.WithSteps(slices.Repeat([][]int{make([]int, g.Axes())}, g.Steps.Len()))
	if err != nil {
		return nil, err
	}
	still.Region = region.Region{Box: g.Starts()}
	return still.Space(ctx)
}
