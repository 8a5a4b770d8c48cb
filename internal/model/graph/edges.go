package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/vec"
)

// An Edge is a step that no path may take from one point to another.
type Edge struct{ From, To []int }

// ClosedEdges reports whether the graph's modes do nothing but close edges. If so, it returns a copy of the graph
// that has one mode, and the closed edges. An edge is listed once for each step that it closes.
func (g *Graph) ClosedEdges() (open *Graph, edges []Edge, only bool) {
	if g.Features()&HasModes == 0 {
		return g, nil, true
	}
	arcs, starts := g.Modes[0].Arcs, 0
	for m, mode := range g.Modes {
		if !mode.Ends || !slices.Equal(mode.Arcs, arcs) || !g.closesOnlyPoints(mode.Zone) {
			return nil, nil, false
		}
		if mode.Starts &&
			(mode.Zone == Anywhere || g.Starts().Volume() == 1 && g.InZone(m, append(slices.Clip(g.Origin), 0))) {
			starts++
		}
	}
	if starts != 1 || len(arcs) != g.Steps.Len() || g.Effects != nil || g.Steps.Unlisted != nil {
		return nil, nil, false
	}
	open = new(*g)
	open.Modes, open.Zones, open.space = []Mode{{Zone: Anywhere, Starts: true, Ends: true}}, nil, nil
	for step, arc := range arcs {
		if int(arc.Step) != step {
			return nil, nil, false
		}
		open.Modes[0].Arcs = append(open.Modes[0].Arcs, Arc{Step: arc.Step})
		for _, to := range g.closedPoints(g.Modes[arc.To].Zone) {
			edges = append(edges, Edge{vec.Difference(to, g.Steps.Vectors()[step]), to})
		}
	}
	return open, edges, true
}

func (g *Graph) closesOnlyPoints(zone int) bool {
	if zone == Anywhere {
		return true
	}
	z := &g.Zones[zone]
	return z.Via == nil && (z.Guard == nil || z.Guard.IsOpen()) && (z.Closed == nil || z.Closed.OnlyPoints())
}

// closedPoints returns the points that a zone closes, without repeats.
func (g *Graph) closedPoints(zone int) [][]int {
	if zone == Anywhere || g.Zones[zone].Closed == nil {
		return nil
	}
	points := slices.SortedFunc(slices.Chunk(g.Zones[zone].Closed.Points, g.Axes()), slices.Compare)
	return slices.CompactFunc(points, slices.Equal)
}
