package symmetry

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// MostTies bounds the length of an orbit.
func (s *quotient) MostTies() (ties float64) {
	for group, axes := range s.Groups {
		ties += float64(min(len(axes), s.bounds.Hi[group]-s.bounds.Lo[group]+1))
	}
	return ties
}

// MostStates bounds the states on all the levels.
func (s *quotient) MostStates() float64 {
	states := float64(len(s.graph.Modes))
	for group, axes := range s.Groups {
		for i := range axes {
			states *= (float64(s.bounds.Hi[group]-s.bounds.Lo[group]) + float64(i+1)) / float64(i+1)
		}
	}
	if s.timed {
		states *= float64(s.Last + 1)
	}
	return max(min(states, math.MaxFloat64), 1)
}

// OpenShare estimates which part of MostStates paths reach, by trying some at random. It is
// 0 if too few of those are open to tell, or if the steps may leave many open ones unreached.
func (s *quotient) OpenShare() float64 {
	const work, fewest = 1 << 14, 4
	for _, kind := range s.kinds {
		if s.timed || slices.ContainsFunc(kind.changes, func(c change) bool { return c.by*s.grade[c.group] <= 0 || max(c.by, -c.by) > 1 }) {
			return 0
		}
	}
	random, point := rand.New(rand.NewPCG(0, 0)), make([]int, len(s.graph.Origin))
	tries, open := 16+work/len(point), 0
	for range tries {
		for group, axes := range s.Groups {
			// By Pólya's urn, every multiset is equally likely if an axis may copy an earlier one.
			values, width := make([]int, len(axes)), max(s.bounds.Hi[group]-s.bounds.Lo[group]+1, 1)
			for i := range values {
				draw := random.IntN(width + i)
				values[i] = s.bounds.Lo[group] + draw
				if draw >= width {
					values[i] = values[draw-width]
				}
			}
			slices.Sort(values)
			for i, axis := range axes {
				point[axis] = values[i]
			}
		}
		if !s.blocks(point) {
			open++
		}
	}
	if open < fewest {
		return 0
	}
	return float64(open) / float64(tries)
}

// Bits returns about how many bits the paths to a level have.
func (s *quotient) Bits(level int) float64 {
	return s.graph.Bits() * float64(level) / float64(cmp.Or(s.Last, 1))
}

// StepBits returns b such that at most 2^b arcs lead from a state, or into one.
func (s *quotient) StepBits() float64 {
	return max(s.graph.Steps.Bits(), 0) + math.Log2(float64(len(s.graph.Modes)))
}
