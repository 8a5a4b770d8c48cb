package oracle

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/shape"
)

// Passes reports whether nothing is in the way of a step from a point: no closed edge, no
// blocked point that it slides over, and no corner of a MovingAI map.
func (c Case) Passes(from, step []int) bool {
	isClosed := func(a, b []int) bool {
		return slices.ContainsFunc(c.BlockedEdges, func(edge [2][]int) bool {
			return slices.Equal(edge[0], a) && slices.Equal(edge[1], b) || slices.Equal(edge[0], b) && slices.Equal(edge[1], a)
		})
	}
	isBlocked := func(p []int) bool { return c.Blocked != nil && c.Blocked.Contains(p) }
	hops, hop := 1, slices.Clone(step)
	for parts := 2; c.Slide && parts <= max(slices.Max(step), -slices.Min(step)); parts++ {
		if !slices.ContainsFunc(step, func(x int) bool { return x%parts != 0 }) {
			hops = parts
		}
	}
	for axis := range hop {
		hop[axis] /= hops
	}
	hasCorners := shape.HasMovingAIMap(c.Blocked) && hop[0]*hop[0] == 1 && hop[1]*hop[1] == 1
	for at := from; hops > 0; at, hops = Add(at, hop), hops-1 {
		next := Add(at, hop)
		cutsCorner := hasCorners && (isBlocked([]int{at[0], next[1]}) || isBlocked([]int{next[0], at[1]}))
		if isBlocked(at) || isClosed(at, next) || cutsCorner {
			return false
		}
	}
	return !isClosed(from, Add(from, step))
}
