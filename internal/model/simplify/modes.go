package simplify

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Modes removes the modes and zones that remember nothing. The graph must not have its via points yet.
func Modes(g *graph.Graph) error {
	if g.Zones == nil {
		return nil
	}
	dropDeadEnds(g)
	mergeStart(g)
	dropUnreached(g)
	return blockCommonZone(g)
}

// dropDeadEnds removes the ways into each mode in which a path can only end, if the target is outside its zone.
// Forbidding a step from a point makes such a mode, for the paths that are at that point.
func dropDeadEnds(g *graph.Graph) {
	if g.To == nil || g.ZonesReadTime() {
		return
	}
	isDead, target := make([]bool, len(g.Modes)), append(slices.Clip(g.To), 0)
	for m, mode := range g.Modes {
		isDead[m] = len(mode.Arcs) == 0 && !g.InZone(m, target)
	}
	if !slices.Contains(isDead, true) {
		return
	}
	for m := range g.Modes {
		mode := &g.Modes[m]
		mode.Starts = mode.Starts && !isDead[m]
		mode.Arcs = slices.DeleteFunc(slices.Clone(mode.Arcs), func(arc graph.Arc) bool { return isDead[arc.To] })
	}
}

// mergeStart lets the one start begin in a later mode, if that has the same future and a zone that holds the
// start. Forbidding a step to a point makes two such modes, since the start is the one place that no step leads to.
func mergeStart(g *graph.Graph) {
	if g.Starts().Volume() > 1 {
		return
	}
	start := append(slices.Clip(g.Origin), 0)
	first := slices.IndexFunc(g.Modes, func(mode graph.Mode) bool { return mode.Starts && mode.Zone == graph.Anywhere })
	if first < 0 || isEntered(g, first) {
		return
	}
	own := &g.Modes[first]
	for m := range g.Modes {
		later := &g.Modes[m]
		if !later.Starts && later.Ends == own.Ends && later.AtEnd == own.AtEnd && slices.Equal(later.Arcs, own.Arcs) &&
			g.InZone(m, start) {
			later.Starts, later.AtStart, own.Starts = true, own.AtStart, false
			return
		}
	}
}

// isEntered reports whether some arc leads to a mode.
func isEntered(g *graph.Graph, m int) bool {
	return slices.ContainsFunc(g.Modes, func(mode graph.Mode) bool {
		return slices.ContainsFunc(mode.Arcs, func(arc graph.Arc) bool { return int(arc.To) == m })
	})
}

// dropUnreached removes the modes that no arcs lead to from a start, and the zones that only they have.
func dropUnreached(g *graph.Graph) {
	var order []int32 // of the modes that are kept
	places := slices.Repeat([]int32{-1}, len(g.Modes))
	reach := func(m int32) {
		if places[m] < 0 {
			places[m], order = int32(len(order)), append(order, m)
		}
	}
	for m, mode := range g.Modes {
		if mode.Starts {
			reach(int32(m))
		}
	}
	for i := 0; i < len(order); i++ {
		for _, arc := range g.Modes[order[i]].Arcs {
			reach(arc.To)
		}
	}
	if g.Unreachable = g.Unreachable || order == nil; order == nil || len(order) == len(g.Modes) {
		return
	}
	modes, zones, zonePlaces := g.Modes, g.Zones, map[int]int{graph.Anywhere: graph.Anywhere}
	g.Modes, g.Zones = nil, nil
	for _, m := range order {
		mode := modes[m]
		if _, known := zonePlaces[mode.Zone]; !known {
			zonePlaces[mode.Zone], g.Zones = len(g.Zones), append(g.Zones, zones[mode.Zone])
		}
		mode.Zone, mode.Arcs = zonePlaces[mode.Zone], slices.Clone(mode.Arcs)
		for i, arc := range mode.Arcs {
			mode.Arcs[i].To = places[arc.To]
		}
		g.Modes = append(g.Modes, mode)
	}
}

// blockCommonZone turns a zone that every mode has into obstacles, unless it reads t. An obstacle could stop a
// slide that the zone lets pass, so the graph must have no Obstruction.
func blockCommonZone(g *graph.Graph) error {
	hasOther := func(mode graph.Mode) bool { return mode.Zone != 0 }
	if len(g.Zones) != 1 || slices.ContainsFunc(g.Modes, hasOther) || g.Obstruction != nil {
		return nil
	}
	zone := g.Zones[0]
	if zone.Guard == nil || !zone.Guard.Transparent() || zone.Closed != nil && !zone.Closed.IsOpen() {
		return nil
	}
	var conditions []*expr.Condition
	for unless := range shape.Find[*shape.Unless](zone.Guard.Set) {
		if slices.Contains(unless.Condition.Reads(), g.Axes()) {
			return nil
		}
		conditions = append(conditions, unless.Condition)
	}
	g.Zones = nil
	for m := range g.Modes {
		g.Modes[m].Zone = graph.Anywhere
	}
	return g.Region.Block(&shape.Unless{Condition: expr.AllOf(g.Axes(), conditions...)})
}
