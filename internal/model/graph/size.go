package graph

import "slices"

// Bits returns b such that fewer than 2^b paths lead to any one state of a level.
func (s *Space) Bits(level int) float64 { return s.bits(level) }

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

// Measure estimates how many states of a level are within the hull and their
// zones, and how many rows they lie in.
func (s *Space) Measure(level int) (states, rows float64) {
	if len(s.zones) == 0 {
		return s.Hull.Measure(level)
	}
	// A zone's polytope spans all the modes, but only some of them have that zone.
	modesIn := make([]float64, 1+len(s.zones))
	for _, mode := range s.Modes {
		modesIn[mode.Zone-Anywhere]++
	}
	for i, zone := range slices.Insert(slices.Clone(s.zones), 0, s.Hull) {
		zoneStates, zoneRows := zone.Measure(level)
		share := modesIn[i] / float64(len(s.Modes))
		states += share * zoneStates
		rows += share * zoneRows
	}
	return states, rows
}

// Dense reports whether the steps are so short, in the space's coordinates, that
// paths soon reach nearly every state that Measure counts.
func (s *Space) Dense() bool {
	const short = 3
	isLong := func(step []int) bool { return max(slices.Max(step), -slices.Min(step)) > short }
	return !s.looseCone && !slices.ContainsFunc(s.Steps, isLong)
}
