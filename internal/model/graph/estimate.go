package graph

import (
	"math"
	"slices"
)

// This file describes a Space to the methods that estimate the time and memory of a pass through it.

// Bits returns b such that fewer than 2^b paths lead to any one state of a level.
// With Weights it is only an estimate.
func (s *Space) Bits(level int) float64 {
	if w := s.Weights; w != nil {
		return s.bits(level) + w.onceBits + w.levelBits*float64(level)
	}
	return s.bits(level)
}

// BitsOn is like Bits, but bounds the ways to finish a path from any state that is the given number of levels before
// the last.
func (s *Space) BitsOn(levels int) float64 {
	if s.Graph.Spread != nil {
		return s.Graph.Leveled().Growth() * float64(levels)
	}
	return s.bits(levels)
}

// LongestRise returns the most levels that a step climbs.
func (s *Space) LongestRise() int {
	rise := 1
	for _, step := range s.Steps {
		rise = max(rise, step[0])
	}
	return rise
}

// MostSteps returns how many steps a path can take to a level.
func (s *Space) MostSteps(level int) int {
	most := 0
	for _, step := range s.Steps {
		most = max(most, level/step[0])
	}
	return most
}

// Measure estimates how many states of a level are within the bounding polytope and within their zones, and how many
// rows those states lie in.
func (s *Space) Measure(level int) (states, rows float64) {
	states, rows = s.measure(level)
	if s.Statistic != nil {
		lo, hi := s.Statistic.span(level, s.Last)
		states = rows * float64(max(hi-lo+1, 0))
	}
	return states, rows
}

func (s *Space) measure(level int) (states, rows float64) {
	forward := level
	if s.Reversed {
		forward = s.Last - level
	}
	if d := s.Graph.distances(); d != nil {
		states = float64(d.levels[forward].states)
		return states, states
	}
	if listed := s.Graph.States; listed != nil {
		states = listed.onLevel[min(forward, len(listed.onLevel)-1)]
		return states, states
	}
	if len(s.Zones) == 0 {
		return s.Hull.Measure(level)
	}
	// A zone's polytope spans all the modes, so take the mean over a sample of them.
	const mostSamples = 32
	samples := min(len(s.Modes), mostSamples)
	for i := range samples {
		within := s.Hull
		if zone := s.Modes[i*len(s.Modes)/samples].Zone; zone != Anywhere {
			within = s.Zones[zone]
		}
		zoneStates, zoneRows := within.Measure(level)
		states += zoneStates / float64(samples)
		rows += zoneRows / float64(samples)
	}
	return states, rows
}

// Beginnings bounds the number of states that one multiset of steps can lead to, which is one for each start and
// mode.
func (s *Space) Beginnings() float64 {
	if s.Statistic != nil { // whose value depends on their order
		return math.Inf(1)
	}
	return s.Graph.Starts().Volume() * float64(len(s.Modes))
}

// HasRules reports whether the graph has any feature besides via points.
func (s *Space) HasRules() bool { return s.Graph.Features()&^HasVia != 0 }

// Predictable reports whether paths soon reach nearly every state that Measure
// counts. Long steps, a map, a test or a pattern may keep them from most.
func (s *Space) Predictable() bool {
	if s.Graph.distances() != nil {
		return s.Statistic == nil
	}
	if s.Graph.States != nil {
		return s.Statistic == nil || s.Graph.Best != nil
	}
	const short = 3
	isLong := func(step []int) bool { return max(slices.Max(step), -slices.Min(step)) > short }
	return !s.HasRules() && !s.Region.MayConfine() && !s.looseCone && !slices.ContainsFunc(s.Steps, isLong)
}

// MaskSeconds estimates the time of Mask for each state.
func (s *Space) MaskSeconds() (seconds float64) {
	const bitSeconds, lookUpSeconds = 1.5e-9, 40e-9
	if !s.Region.OnlyFences() {
		seconds += bitSeconds + s.Region.TestSeconds()
	}
	for _, mode := range s.Modes {
		if mode.Zone != Anywhere && s.Graph.Zones[mode.Zone].Guard != nil {
			seconds += s.Graph.Zones[mode.Zone].Guard.TestSeconds() / float64(len(s.Modes))
		}
		if mode.Zone != Anywhere && s.Graph.Zones[mode.Zone].Closed != nil {
			seconds += s.Graph.Zones[mode.Zone].Closed.TestSeconds() / float64(len(s.Modes))
		}
	}
	if s.Graph.distances() != nil {
		seconds += lookUpSeconds
	}
	return seconds
}

// ArcsInto returns the mean number of arcs into a mode.
func (s *Space) ArcsInto() float64 {
	arcs := 0
	for _, mode := range s.Modes {
		arcs += len(mode.Arcs)
	}
	return float64(arcs) / float64(len(s.Modes))
}
