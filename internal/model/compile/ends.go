package compile

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// bound finds a box that holds every path of a graph with one start, and compiles the obstacles for that box.
func bound(g *graph.Graph, blocked shape.Set) error {
	if g.CrossesUnitBox() {
		lo, hi := g.Region.Box.Lo[:0], g.Region.Box.Hi[:0]
		for axis, x := range g.Target() {
			lo, hi = append(lo, min(g.Origin[axis], x)), append(hi, max(g.Origin[axis], x))
		}
		g.FindSides()
		return g.Region.Compile(blocked, polytope.Box{Lo: lo, Hi: hi})
	}
	box := g.Starts().Clone()
	last, reachable, err := g.LevelOf(g.End)
	if err != nil {
		return err
	}
	if reachable {
		extend(box, g, last)
	}
	g.Unreachable = !reachable
	g.FindSides()
	return compileRegion(g, blocked, box)
}

// extend grows a box to hold every path that ends on the level last.
//
// A side that would pass the limit on coordinates stops at twice that limit. No
// step is longer than the limit, so the box still holds the first point at which
// a path passes it, and the compiler can tell that one might.
func extend(box polytope.Box, g *graph.Graph, last int) {
	for axis, start := range g.Origin {
		var total *int
		if g.To != nil {
			total = new(g.To[axis] - start)
		}
		down, up := basis.Reach(g.Steps.Lifted(), axis+1, last, total)
		box.Hi[axis] = max(box.Hi[axis], min(start+up, 2*fault.MaxCoordinate))
		box.Lo[axis] = min(box.Lo[axis], max(start-down, -2*fault.MaxCoordinate))
	}
}

// compileRegion compiles the obstacles for a box. The box may pass the limit on coordinates, unless
// paths from the starts could follow it there.
func compileRegion(g *graph.Graph, blocked shape.Set, box polytope.Box) error {
	if err := g.Region.Compile(blocked, box); err != nil {
		return err
	}
	open, starts := g.Region.Bounds(), g.Starts()
	tooFar := slices.Min(open.Lo) < -fault.MaxCoordinate || slices.Max(open.Hi) > fault.MaxCoordinate
	if tooFar && (starts.Volume() > 1 || !g.Region.BlocksUnlisted(starts.Lo)) {
		return graph.ErrTooFar
	}
	return nil
}
