package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// compileLegs compiles a problem whose only rule is its via points.
func (g *Graph) compileLegs() error {
	p := &g.Problem
	stops := slices.CompactFunc(slices.Concat([][]int{p.From}, p.Via, [][]int{p.To}), slices.Equal)
	if len(stops) == 1 {
		g.plain = true
		return g.compile()
	}
	bounds := polytope.Box{Lo: p.From, Hi: p.From}.Clone()
	g.isBox, g.Unreachable = false, false
	g.setOneMode()
	for i, stop := range stops[1:] {
		leg := &Graph{Problem: *p, plain: true}
		leg.Problem.From, leg.Problem.To, leg.Problem.Via = stops[i], stop, nil
		if err := leg.compile(); err != nil {
			return err
		}
		g.legs = append(g.legs, leg)
		g.Unreachable = g.Unreachable || leg.Unreachable
		bounds.Include(leg.Region.Box.Lo)
		bounds.Include(leg.Region.Box.Hi)
	}
	return g.Region.Compile(p.Blocked, bounds)
}

// viaPoints returns the via points in order, without repeats.
func (g *Graph) viaPoints() [][]int {
	return slices.CompactFunc(slices.Clone(g.Problem.Via), slices.Equal)
}

// addVia makes a copy of the modes for each phase of a path: before the first via
// point, at it, between it and the second, and so on.
func (g *Graph) addVia() error {
	phases, modes, zones := g.phases(), g.Modes, g.Zones
	g.Modes, g.Zones = nil, nil
	arcs := 0
	for i, phase := range phases {
		first := len(g.Zones) // the phase's zones are this one, for the modes that had none, and then one for each old zone
		g.Zones = append(g.Zones, phase)
		for _, zone := range zones {
			zone.Via, zone.After, zone.Before = phase.Via, phase.After, phase.Before
			g.Zones = append(g.Zones, zone)
		}
		between := i + i%2 // the phase that it stays in or goes on to; it may skip that for the next
		for _, mode := range modes {
			own := Mode{Zone: first + mode.Zone - Anywhere, Starts: mode.Starts && i < 2, Ends: mode.Ends && i >= len(phases)-2}
			own.AtStart, own.AtEnd = mode.AtStart, mode.AtEnd
			for _, arc := range mode.Arcs {
				for to := between; to < min(between+2, len(phases)); to++ {
					own.Arcs = append(own.Arcs, Arc{Step: arc.Step, To: int32(to*len(modes)) + arc.To, Effect: arc.Effect})
				}
			}
			arcs += len(own.Arcs)
			if arcs > pattern.MaxArcs && g.legs == nil {
				return pattern.ErrTooManyArcs
			}
			g.Modes = append(g.Modes, own)
		}
	}
	return nil
}

// phases returns the zone of each phase. A path that gets as high as its next via
// point, and isn't on it, can never come back to it.
func (g *Graph) phases() (phases []Zone) {
	steps, legs := g.Problem.Steps, g.legs
	var after []int
	for _, via := range g.viaPoints() {
		box := g.Region.Box
		if len(legs) > 0 && slices.Equal(legs[0].Problem.To, via) {
			box, legs = legs[0].Region.Box, legs[1:]
		}
		height := steps.Height(via)
		lower := polytope.NewFence(steps.Grade().Pointers(), height.Sub(height, big.NewInt(1)))
		phases = append(phases,
			Zone{Via: polytope.New(box, []polytope.Fence{lower}), After: after, Before: via},
			Zone{Via: only(via), After: via, Before: via})
		after = via
	}
	return append(phases, Zone{Via: polytope.New(g.Region.Box, nil), After: after})
}
