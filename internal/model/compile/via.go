package compile

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// cutIntoLegs gives a plain graph a piece for each leg of its paths, from one via point to the next. The graph's
// region becomes the bounding box of the pieces, which holds every path.
func cutIntoLegs(p *problem.Problem, g *graph.Graph, blocked shape.Set) error {
	stops := slices.CompactFunc(slices.Concat([][]int{p.From}, p.Via, [][]int{p.To}), slices.Equal)
	if len(stops) == 1 {
		return g.Bound(blocked)
	}
	box := g.Starts().Clone()
	g.HasSides = false
	for i, stop := range stops[1:] {
		leg, err := graph.Between(g.Steps, stops[i], stepset.End{To: stop, Length: stepset.AnyLength}, blocked)
		if err != nil {
			return err
		}
		g.Pieces, g.Unreachable = append(g.Pieces, leg), g.Unreachable || leg.Unreachable
		box.Include(leg.Region.Box.Lo)
		box.Include(leg.Region.Box.Hi)
	}
	return g.Region.Compile(blocked, box)
}

// addVia makes every path land on the via points. If there is no other rule, the graph is also cut into legs.
func addVia(p *problem.Problem, g *graph.Graph) error {
	if !g.IsPlain() {
		g.Pieces = nil
		g.FindSides()
		return addPhases(p, g)
	}
	if p.Rules != nil { // whose compiling has left a plain graph
		if err := cutIntoLegs(p, g, g.Region.Set); err != nil {
			return err
		}
	}
	if g.Pieces == nil { // every via point is the start, and so is the target
		return nil
	}
	return addPhases(p, g)
}

// addPhases makes a copy of the modes for each phase of a path: before the first via
// point, at it, between it and the second, and so on.
func addPhases(p *problem.Problem, g *graph.Graph) error {
	g.Via = slices.CompactFunc(slices.Clone(p.Via), slices.Equal)
	phases, modes, zones := zonesOfPhases(g), g.Modes, g.Zones
	g.Modes, g.Zones = nil, nil
	arcs := 0
	for i, phase := range phases {
		// The phase's zones are this one, for the modes that had none, and then one for each old zone.
		first := len(g.Zones)
		g.Zones = append(g.Zones, phase)
		for _, zone := range zones {
			zone.Via, zone.After, zone.Before = phase.Via, phase.After, phase.Before
			g.Zones = append(g.Zones, zone)
		}
		between := i + i%2 // the phase that it stays in or goes on to; it may skip that for the next
		for _, mode := range modes {
			own := graph.Mode{Zone: first + mode.Zone - graph.Anywhere, AtStart: mode.AtStart, AtEnd: mode.AtEnd}
			own.Starts, own.Ends = mode.Starts && i < 2, mode.Ends && i >= len(phases)-2
			for _, arc := range mode.Arcs {
				for to := between; to < min(between+2, len(phases)); to++ {
					next := int32(to*len(modes)) + arc.To
					own.Arcs = append(own.Arcs, graph.Arc{Step: arc.Step, To: next, Effect: arc.Effect})
				}
			}
			arcs += len(own.Arcs)
			if arcs > pattern.MaxArcs && g.Pieces == nil {
				return pattern.ErrTooManyArcs
			}
			g.Modes = append(g.Modes, own)
		}
	}
	return nil
}

// zonesOfPhases returns the zone of each phase. A path that gets as high as its next via
// point, and isn't on it, can never come back to it.
func zonesOfPhases(g *graph.Graph) (phases []graph.Zone) {
	steps, legs := g.Steps, g.Pieces
	var after []int
	for _, via := range g.Via {
		box := g.Region.Box
		if len(legs) > 0 && slices.Equal(legs[0].To, via) {
			box, legs = legs[0].Region.Box, legs[1:]
		}
		height := steps.Height(via)
		lower := polytope.NewFence(steps.Grade().Pointers(), height.Sub(height, big.NewInt(1)))
		phases = append(phases,
			graph.Zone{Via: polytope.New(box, []polytope.Fence{lower}), After: after, Before: via},
			graph.Zone{Via: polytope.Only(via), After: via, Before: via})
		after = via
	}
	return append(phases, graph.Zone{Via: polytope.New(g.Region.Box, nil), After: after})
}
