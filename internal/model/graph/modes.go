package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// addModes takes a space that numbers only points, and makes the mode its second
// coordinate. To a DP, the mode is then just part of the name of a row.
func (s *Space) addModes(g *Graph) error {
	lastMode := len(s.Modes) - 1
	with := func(u []int, mode int) []int { return slices.Insert(slices.Clone(u), 1, mode) }
	box := polytope.Box{Lo: with(s.Hull.Box.Lo, 0), Hi: with(s.Hull.Box.Hi, lastMode)}
	hull := &polytope.Polytope{Box: box, Empty: true}
	if !s.Hull.Empty {
		hull = polytope.New(box, pastMode(s.Hull.Fences))
	}
	for _, zone := range g.Zones {
		fences, found, err := s.fencesOf(zone)
		if err != nil {
			return err
		}
		if !found || zone.Points.Empty {
			s.zones = append(s.zones, &polytope.Polytope{Box: box, Empty: true})
			continue
		}
		s.zones = append(s.zones, hull.With(pastMode(fences)...))
	}
	s.Hull, s.cone = hull, pastMode(s.cone)
	s.Start, s.Target, s.Centre = with(s.Start, 0), with(s.Target, lastMode), with(s.Centre, lastMode)
	s.Frame.Basis = slices.Insert(s.Frame.Basis, 1, make([]int, len(s.Frame.Origin)))
	for i, step := range s.Steps {
		s.Steps[i] = with(step, 0)
	}
	s.Sides, s.units, s.locate = nil, nil, nil
	s.Degree = max(2, degree(s.Modes, len(s.Steps)), degree(reversed(s.Modes), len(s.Steps)))
	return nil
}

// fencesOf returns fences round a zone, or false if the steps can't lead through it.
func (s *Space) fencesOf(zone Zone) ([]polytope.Fence, bool, error) {
	after, err := s.locate(problem.End{To: zone.After, Length: problem.AnyLength})
	if after == nil {
		return nil, false, err
	}
	before, err := s.locate(problem.End{To: zone.Before, Length: problem.AnyLength})
	if before == nil {
		return nil, false, err
	}
	onPoints := slices.Clone(zone.Points.Fences)
	for axis, lo := range zone.Points.Box.Lo {
		onPoints = append(onPoints, polytope.AtLeast(axis, lo), polytope.AtMost(axis, zone.Points.Box.Hi[axis]))
	}
	levels := []polytope.Fence{polytope.AtLeast(0, after[0]), polytope.AtMost(0, before[0])}
	return slices.Concat(levels, s.fencesAfter(after), s.FencesBefore([][]int{before}), s.inFrame(onPoints)), true, nil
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
		turned[last-from].Zone = mode.Zone
		for _, arc := range mode.Arcs {
			to := &turned[last-int(arc.To)]
			to.Arcs = append(to.Arcs, Arc{arc.Step, int32(last - from)})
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
