package model

import (
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
)

// Survey is the size of a pass over a space, estimated from a sample of its levels.
type Survey struct {
	Points, Rows, Words float64 // in all levels
	Layers              float64 // levels that have a point
	PeakRows, PeakWords float64 // in one level
	LastPoints          float64 // in the last level

	levels []int
	done   []float64 // work up to each of levels
}

// Survey estimates a pass from level 0 to last.
func (s *Space) Survey(arith cells.Arith, last int) Survey {
	const mostSamples, budget = 24, 5_000_000
	samples := min(mostSamples, 2+budget/s.Open.ProbeWork())
	var v Survey
	var before [3]float64
	for i := range min(samples, last) + 1 {
		level := last
		if i < min(samples, last) {
			level = int(float64(last) * float64(i) / float64(min(samples, last)))
		}
		points, rows := s.Open.Measure(level)
		words := points * arith.Words(s.Bits(level))
		span := 0.0
		if i > 0 {
			span = float64(level - v.levels[i-1])
		}
		// The trapezoid rule, corrected to sum over whole levels.
		v.Points += points + (span-1)*(points+before[0])/2*min(span, 1)
		v.Rows += rows + (span-1)*(rows+before[1])/2*min(span, 1)
		v.Words += words + (span-1)*(words+before[2])/2*min(span, 1)
		v.PeakRows, v.PeakWords, v.LastPoints = max(v.PeakRows, rows), max(v.PeakWords, words), points
		v.levels, v.done = append(v.levels, level), append(v.done, v.Words+v.Points+float64(level))
		before = [3]float64{points, rows, words}
	}
	// Steps that are few and far apart reach only a sprinkling of their cone.
	steps, kinds := float64(s.MostSteps(last)), float64(len(s.Steps))
	multisets := 1.0
	for i := 1.0; i <= min(kinds, steps) && multisets < v.Points; i++ {
		multisets *= (max(kinds, steps) + i) / i
	}
	v.Layers = float64(last) + 1
	if multisets < v.Points {
		v.Scale(multisets / v.Points)
		v.Rows, v.PeakRows = v.Points, v.PeakWords
	}
	v.Layers = min(v.Layers, v.Points)
	return v
}

// Scale multiplies the numbers of points.
func (v *Survey) Scale(factor float64) {
	for _, size := range []*float64{&v.Points, &v.Rows, &v.Words, &v.PeakRows, &v.PeakWords, &v.LastPoints} {
		*size *= factor
	}
}

// Done returns the fraction of the work that is done once a level is.
func (v *Survey) Done(level int) float64 {
	i, _ := slices.BinarySearch(v.levels, level)
	if i == 0 || i == len(v.levels) {
		return float64(min(i, 1))
	}
	part := float64(level-v.levels[i-1]) / float64(v.levels[i]-v.levels[i-1])
	return (v.done[i-1] + part*(v.done[i]-v.done[i-1])) / v.done[len(v.done)-1]
}
