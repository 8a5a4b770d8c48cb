package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file adds the modes and their zones to a Space, whose points number.go has numbered.

// addModes takes a space that numbers only points, and adds the modes and their zones.
func (s *Space) addModes(g *Graph) error {
	if len(s.Modes) > 1 {
		s.insertMode()
	}
	if g.Effects != nil && s.looseCone { // effects are compiled only for this box
		s.Hull = s.Hull.With(s.inFrame(g.PlacesAndTimes().Fences())...)
	}
	if g.Statistic != nil {
		if err := s.addStatistic(); err != nil {
			return err
		}
	}
	s.Sides, s.clock = nil, s.Clock()
	s.setDegree(func(int32) int { return 1 })
	for _, zone := range g.Zones {
		fences, err := s.fencesOf(zone)
		if err != nil {
			return err
		}
		s.Zones = append(s.Zones, s.Hull.With(fences...))
	}
	return nil
}

// insertMode makes the mode the second coordinate. To a DP, the mode is then just
// part of the name of a row.
func (s *Space) insertMode() {
	lastMode := len(s.Modes) - 1
	for _, p := range []**polytope.Polytope{&s.Hull, &s.Entry, &s.Exit} {
		*p = &polytope.Polytope{Box: (*p).Box, Empty: (*p).Empty, Fences: pastMode((*p).Fences)}
	}
	s.cone = pastMode(s.cone)
	s.insertCoordinate(1, 0, lastMode, lastMode)
}

// insertCoordinate adds a coordinate that no step changes and that doesn't move the point.
// It runs from lo to hi. The fences must have been renumbered for it.
func (s *Space) insertCoordinate(place, lo, hi, centre int) {
	with := func(u []int, x int) []int {
		if u == nil {
			return nil
		}
		return slices.Insert(slices.Clone(u), place, x)
	}
	for _, p := range []**polytope.Polytope{&s.Hull, &s.Entry, &s.Exit} {
		box := polytope.Box{Lo: with((*p).Box.Lo, lo), Hi: with((*p).Box.Hi, hi)}
		*p = (&polytope.Polytope{Box: box, Empty: (*p).Empty}).With((*p).Fences...)
	}
	s.Target, s.Centre = with(s.Target, centre), with(s.Centre, centre)
	s.Frame.Basis = slices.Insert(s.Frame.Basis, place, make([]int, len(s.Frame.Origin)))
	for _, moves := range [][][]int{s.Steps, s.across} {
		for i, move := range moves {
			moves[i] = with(move, 0)
		}
	}
	locate := s.locate
	s.locate = func(end stepset.End) ([]int, error) {
		u, err := locate(end)
		return with(u, 0), err
	}
}

// nowhere is a half-space that holds no state.
var nowhere = polytope.AtMost(0, -1)

// fencesOf returns half-spaces that each hold every state of a zone.
func (s *Space) fencesOf(zone Zone) (fences []polytope.Fence, err error) {
	if zone.Guard != nil {
		fences = s.inFrame(zone.Guard.Fences)
	}
	if zone.Via == nil {
		return fences, nil
	}
	if zone.Via.Empty {
		return []polytope.Fence{nowhere}, nil
	}
	fences = append(fences, s.inFrame(slices.Concat(zone.Via.Fences, zone.Via.Box.Fences()))...)
	for i, point := range [2][]int{zone.After, zone.Before} {
		if point == nil || s.Graph.HidesTime() { // then a point has no one state
			continue
		}
		u, err := s.locate(stepset.End{To: point, Length: stepset.AnyLength})
		switch {
		case u == nil:
			return []polytope.Fence{nowhere}, err
		case i == 0:
			fences = append(append(fences, polytope.AtLeast(0, u[0])), s.fencesAfter(polytope.Box{Lo: u, Hi: u})...)
		default:
			fences = append(append(fences, polytope.AtMost(0, u[0])), s.FencesBefore([][]int{u})...)
		}
	}
	return fences, nil
}

// pastMode renumbers the coordinates in some half-spaces, to make room for the mode as coordinate 1.
func pastMode(fences []polytope.Fence) []polytope.Fence {
	fences = slices.Clone(fences)
	for i := range fences {
		fences[i].Terms = slices.Clone(fences[i].Terms)
		for j, term := range fences[i].Terms {
			if term.Axis > 0 {
				fences[i].Terms[j].Axis++
			}
		}
	}
	return fences
}

// reversed turns every arc round, and numbers the modes from the last to the first.
func reversed(modes []Mode) []Mode {
	last := len(modes) - 1
	turned := make([]Mode, len(modes))
	for from, mode := range modes {
		own := &turned[last-from]
		own.Zone, own.Starts, own.Ends = mode.Zone, mode.Ends, mode.Starts
		own.AtStart, own.AtEnd = mode.AtEnd, mode.AtStart
		for _, arc := range mode.Arcs {
			to := &turned[last-int(arc.To)]
			to.Arcs = append(to.Arcs, Arc{Step: arc.Step, To: int32(last - from), Effect: arc.Effect})
		}
	}
	for _, mode := range turned {
		slices.SortStableFunc(mode.Arcs, func(a, b Arc) int { return int(a.Step) - int(b.Step) })
	}
	return turned
}

// setDegree sets Degree. An arc counts as size(effect) arcs.
func (s *Space) setDegree(size func(effect int32) int) {
	s.Degree = max(2, degree(s.Modes, len(s.Steps), size), degree(reversed(s.Modes), len(s.Steps), size))
	seed := 0 // a path may also begin in a state that others pass through
	for _, mode := range s.Modes {
		seed = max(seed, size(mode.AtStart), size(mode.AtEnd))
	}
	if s.Graph.Spread != nil {
		s.Degree += seed
	}
	s.Degree = max(s.Degree, seed)
}

// degree adds up, over the steps, the most arcs that any mode has for that step.
func degree(modes []Mode, steps int, size func(effect int32) int) (sum int) {
	most := make([]int, steps)
	for _, mode := range modes {
		own := 0 // with the current step
		for i, arc := range mode.Arcs {
			if i > 0 && arc.Step != mode.Arcs[i-1].Step {
				own = 0
			}
			own += size(arc.Effect)
			most[arc.Step] = max(most[arc.Step], own)
		}
	}
	for _, arcs := range most {
		sum += arcs
	}
	return sum
}
