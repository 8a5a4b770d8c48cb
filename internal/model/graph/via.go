package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// compileVia compiles a problem with via points twice over: as legs, which can be
// counted one by one, and as the chain of modes that the package's comment draws.
func (g *Graph) compileVia() error {
	p := &g.Problem
	stops := slices.CompactFunc(slices.Concat([][]int{p.From}, p.Via, [][]int{p.To}), slices.Equal)
	if len(stops) == 1 {
		return g.compile()
	}
	bounds := polytope.Box{Lo: slices.Clone(p.From), Hi: slices.Clone(p.From)}
	g.isBox, g.Unreachable, g.Modes = false, false, nil
	for i, stop := range stops[1:] {
		leg := &Graph{Problem: *p}
		leg.Problem.From, leg.Problem.To, leg.Problem.Via = stops[i], stop, nil
		if err := leg.compile(); err != nil {
			return err
		}
		g.legs = append(g.legs, leg)
		g.Unreachable = g.Unreachable || leg.Unreachable
		for axis := range bounds.Lo {
			bounds.Lo[axis] = min(bounds.Lo[axis], leg.Region.Box.Lo[axis])
			bounds.Hi[axis] = max(bounds.Hi[axis], leg.Region.Box.Hi[axis])
		}

		between, atStop := int32(2*i+1), int32(2*i+2)
		var arcs []Arc
		for step := range p.Steps.Len() {
			arcs = append(arcs, Arc{problem.StepIndex(step), between}, Arc{problem.StepIndex(step), atStop})
		}
		g.addMode(arcs, zoneAt(stops[i]))
		g.addMode(arcs, zoneBetween(leg))
	}
	g.addMode(nil, zoneAt(p.To))
	return g.Region.Compile(p.Blocked, bounds)
}

func (g *Graph) addMode(arcs []Arc, zone Zone) {
	g.Modes = append(g.Modes, Mode{Arcs: arcs, Zone: len(g.Zones)})
	g.Zones = append(g.Zones, zone)
}

func zoneAt(point []int) Zone {
	return Zone{Points: polytope.New(polytope.Box{Lo: point, Hi: point}, nil), After: point, Before: point}
}

// zoneBetween is the points of a leg that are lower than its end. A path that
// gets as high as the end, and isn't on it, can never come back to it.
func zoneBetween(leg *Graph) Zone {
	p := &leg.Problem
	below := p.Steps.Height(p.To)
	lower := polytope.NewFence(p.Steps.Grade().Pointers(), below.Sub(below, big.NewInt(1)))
	return Zone{Points: polytope.New(leg.Region.Box, []polytope.Fence{lower}), After: p.From, Before: p.To}
}
