package simplify

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Ends returns a graph with the same total for each length, or g itself if it finds no plainer one. g must have no
// via points, must not keep only the shortest paths, and must not be Unreachable.
func Ends(ctx context.Context, g *graph.Graph) (_ *graph.Graph, err error) {
	if g.To != nil || g.Avoids != nil || g.Steps.Unlisted != nil || g.Steps.Len() == 0 {
		return g, nil
	}
	if g, err = levelsAsLengths(ctx, g); err != nil || g.Unreachable {
		return g, err
	}
	return withoutUnreadAxes(g)
}

// levelsAsLengths turns ends that depend only on the number of steps into lengths. With unit steps, the ends
// where x+y = 9 are all the points that 9 steps lead to.
func levelsAsLengths(ctx context.Context, g *graph.Graph) (*graph.Graph, error) {
	if g.Spread == nil || g.Leveled().Timed || g.Starts().Volume() > 1 || !g.Spread.Ends.OnlyFences() {
		return g, nil
	}
	steps := g.Steps.Vectors()
	if slices.ContainsFunc(g.Steps.Lifted(), func(step []int) bool { return step[0] != 1 }) {
		return g, nil
	}
	var bounds []polytope.Fence // on the number of steps
	for _, fence := range slices.Concat(g.Spread.Limits, g.Spread.Ends.Fences) {
		gain := fence.Dot(steps[0])
		if slices.ContainsFunc(steps, func(step []int) bool { return fence.Dot(step).Cmp(gain) != 0 }) {
			return g, nil
		}
		bounds = append(bounds, fence.In(g.Origin, steps[:1]))
	}
	lengths := polytope.New(polytope.Box{Lo: []int{g.Spread.First}, Hi: []int{g.Spread.Last}}, bounds)
	timed, err := g.Steps.WithTime(ctx)
	if lengths.Empty {
		return g.WithLengths(timed, 1, 0), err
	}
	return g.WithLengths(timed, lengths.Box.Lo[0], lengths.Box.Hi[0]), err
}

// withoutUnreadAxes keeps paths from moving along the axes that no rule and no end reads. The arcs stay as they
// are. Walks in the half-plane y ≥ 0 then become walks along a line, of which two steps stand still.
func withoutUnreadAxes(g *graph.Graph) (*graph.Graph, error) {
	if !g.Steps.Timed || g.Obstruction != nil || g.IsPlain() && g.Region.IsOpen() { // the last is a power
		return g, nil
	}
	box, vectors := g.Region.Box.Clone(), g.Steps.Vectors()
	var unread []int
	for axis, start := range g.Origin {
		if box.Lo[axis] < box.Hi[axis] && !isRead(g, axis) {
			unread, box.Lo[axis], box.Hi[axis] = append(unread, axis), start, start
		}
	}
	if unread == nil {
		return g, nil
	}
	vectors = vec.CloneAll(vectors)
	for _, step := range vectors {
		for _, axis := range unread {
			step[axis] = 0
		}
	}
	still, err := g.WithSteps(vectors)
	if err != nil {
		return nil, err
	}
	still.Region = *g.Region.Within(box)
	if s := still.Spread; s != nil {
		s.Ends = *s.Ends.Within(box)
		s.Limits = slices.DeleteFunc(slices.Clone(s.Limits), func(limit polytope.Fence) bool {
			return slices.ContainsFunc(unread, limit.Reads)
		})
	}
	return still, nil
}

// isRead reports whether anything may depend on a coordinate.
func isRead(g *graph.Graph, axis int) bool {
	if slices.ContainsFunc(g.Regions(), func(r *region.Region) bool { return r.MayRead(axis) }) ||
		slices.ContainsFunc(g.Effects, func(e graph.Effect) bool { return e.Reads(axis) }) {
		return true
	}
	// The region's box leaves out the points from which no end is in reach, so the ends may read the axis through it.
	return g.Starts().Lo[axis] < g.Starts().Hi[axis] || g.CutsShort(axis)
}
