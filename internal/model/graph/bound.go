package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Between returns the plain graph of the paths from a point to an end. The steps must have been lifted for one start.
func Between(steps *stepset.Set, from []int, end stepset.End, blocked shape.Set) (*Graph, error) {
	g := new(Graph)
	g.Reset(steps, from, end)
	return g, g.Bound(blocked)
}

// Bound finds a box that holds every path of a graph with one start, and compiles the obstacles for that box.
func (g *Graph) Bound(blocked shape.Set) error {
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
		g.extend(box, last)
	}
	g.Unreachable = !reachable
	g.FindSides()
	return g.CompileRegion(blocked, box)
}

// extend grows a box to hold every path that ends on the level last.
//
// A side that would pass the limit on coordinates stops at twice that limit. No
// step is longer than the limit, so the box still holds the first point at which
// a path passes it, and the compiler can tell that one might.
func (g *Graph) extend(box polytope.Box, last int) {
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

// CutsShort reports whether the steps could lead out of the region's box along an axis.
func (g *Graph) CutsShort(axis int) bool {
	down, up := basis.Reach(g.Steps.Lifted(), axis+1, g.Last(), nil)
	return g.Region.Box.Lo[axis] > g.Starts().Lo[axis]-down || g.Region.Box.Hi[axis] < g.Starts().Hi[axis]+up
}

// CompileRegion compiles the obstacles for a box. It returns ErrTooFar if the open part of the box passes the limit
// on coordinates, unless the only start is blocked.
func (g *Graph) CompileRegion(blocked shape.Set, box polytope.Box) error {
	if err := g.Region.Compile(blocked, box); err != nil {
		return err
	}
	open, starts := g.Region.Bounds(), g.Starts()
	tooFar := slices.Min(open.Lo) < -fault.MaxCoordinate || slices.Max(open.Hi) > fault.MaxCoordinate
	if tooFar && (starts.Volume() > 1 || !g.Region.BlocksUnlisted(starts.Lo)) {
		return ErrTooFar
	}
	return nil
}

// PlacesAndTimes returns a box that holds every point of every path, with t as a further axis.
func (g *Graph) PlacesAndTimes() polytope.Box {
	box := g.Region.Bounds().Clone()
	box.Lo, box.Hi = append(box.Lo, 0), append(box.Hi, g.Last())
	for axis := range box.Lo { // no path that counts goes further
		box.Lo[axis], box.Hi[axis] = max(box.Lo[axis], -fault.MaxCoordinate), min(box.Hi[axis], fault.MaxCoordinate)
	}
	return box
}

// shrinkRegion compiles the obstacles anew, for a box that holds every path.
func (g *Graph) shrinkRegion(box polytope.Box) error {
	if err := g.Region.Compile(g.Region.Set, box); err != nil || g.Obstruction == nil {
		return err
	}
	return g.Obstruct(*g.Obstruction)
}

// ErrTooFar is the error for a path that could pass the limit on coordinates.
var ErrTooFar = fault.Limitf("paths of this problem can pass the limit of ±10^18 on a coordinate: " +
	"shorten them, or bound the region")
