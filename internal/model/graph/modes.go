package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// addModes takes a space that numbers only points, and adds the modes and their zones.
func (s *Space) addModes(g *Graph) error {
	if len(s.Modes) > 1 {
		s.insertMode()
	}
	s.Sides, s.clock = nil, s.withLevel()
	s.Degree = max(2, degree(s.Modes, len(s.Steps)), degree(reversed(s.Modes), len(s.Steps)))
	if g.spread != nil {
		s.Degree++ // a path may also begin in a state that others pass through
	}
	for _, zone := range g.Zones {
		fences, err := s.fencesOf(zone)
		if err != nil {
			return err
		}
		s.zones = append(s.zones, s.Hull.With(fences...))
	}
	return nil
}

// insertMode makes the mode the second coordinate. To a DP, the mode is then just
// part of the name of a row.
func (s *Space) insertMode() {
	lastMode := len(s.Modes) - 1
	with := func(u []int, mode int) []int {
		if u == nil {
			return nil
		}
		return slices.Insert(slices.Clone(u), 1, mode)
	}
	for _, p := range []**polytope.Polytope{&s.Hull, &s.Entry, &s.Exit} {
		box := polytope.Box{Lo: with((*p).Box.Lo, 0), Hi: with((*p).Box.Hi, lastMode)}
		*p = (&polytope.Polytope{Box: box, Empty: (*p).Empty}).With(pastMode((*p).Fences)...)
	}
	s.Target, s.Centre, s.cone = with(s.Target, lastMode), with(s.Centre, lastMode), pastMode(s.cone)
	s.Frame.Basis = slices.Insert(s.Frame.Basis, 1, make([]int, len(s.Frame.Origin)))
	for _, moves := range [][][]int{s.Steps, s.across} {
		for i, move := range moves {
			moves[i] = with(move, 0)
		}
	}
	locate := s.locate
	s.locate = func(end problem.End) ([]int, error) {
		u, err := locate(end)
		return with(u, 0), err
	}
}

// nowhere is a fence that every state is beyond.
var nowhere = polytope.AtMost(0, -1)

// fencesOf returns fences round a zone.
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
		if point == nil || hidesTime(&s.graph.Problem) { // then a point has no one state
			continue
		}
		u, err := s.locate(problem.End{To: point, Length: problem.AnyLength})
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

// pastMode renumbers the coordinates in some fences, to make room for the mode.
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
		for _, arc := range mode.Arcs {
			to := &turned[last-int(arc.To)]
			to.Arcs = append(to.Arcs, Arc{Step: arc.Step, To: int32(last - from)})
		}
	}
	for _, mode := range turned {
		slices.SortStableFunc(mode.Arcs, func(a, b Arc) int { return int(a.Step) - int(b.Step) })
	}
	return turned
}

// degree adds up, over the steps, the most arcs that any mode has for that step.
func degree(modes []Mode, steps int) (sum int) {
	most := make([]int, steps)
	for _, mode := range modes {
		first := 0 // the first arc with the current step
		for i, arc := range mode.Arcs {
			if arc.Step != mode.Arcs[first].Step {
				first = i
			}
			most[arc.Step] = max(most[arc.Step], i+1-first)
		}
	}
	for _, arcs := range most {
		sum += arcs
	}
	return sum
}
