// Package survey estimates the size of a pass without making it.
//
// It measures up to 25 evenly spaced levels of a space, and takes the levels
// between two of them to change in a straight line, which is the trapezoid rule.
// If level 0 has 1 state and level 4 has 5, the levels between are taken to have
// 2, 3 and 4. A survey takes from microseconds to some tens of milliseconds,
// however large the space is.
//
// It sees the bounding polytope and the zones, but no other obstacle, so it tends to be too high.
package survey

import (
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Survey is the size of a pass.
type Survey struct {
	States, Rows, Words float64 // in all levels
	Layers              float64 // levels that have a state
	PeakRows, PeakWords float64 // in one level
	LastStates          float64 // in the last level

	// Sparse is set by a trial which finds that a statistic's values lie far apart.
	Sparse bool

	levels []int     // that were measured
	done   []float64 // the work up to each of them
}

// Of surveys a pass from level 0 to last.
func Of(space *graph.Space, arith cells.Arith, last int) Survey {
	// In many axes one level is slow to measure. The budget is in the units of ProbeWork.
	const mostGaps, budget = 24, 5_000_000
	gaps := min(mostGaps, 2+budget/space.Hull.ProbeWork(), last)
	var v Survey
	var statesBefore, rowsBefore, wordsBefore float64
	for i := range gaps + 1 {
		level, skipped := last, 0.0
		if i < gaps {
			level = int(float64(last) * float64(i) / float64(gaps))
		}
		if i > 0 {
			skipped = float64(max(level-v.levels[i-1]-1, 0))
		}
		states, rows := space.Measure(level)
		words := states * arith.Words(space.Bits(level))
		v.States += states + skipped*(states+statesBefore)/2
		v.Rows += rows + skipped*(rows+rowsBefore)/2
		v.Words += words + skipped*(words+wordsBefore)/2
		v.PeakRows, v.PeakWords, v.LastStates = max(v.PeakRows, rows), max(v.PeakWords, words), states
		v.levels = append(v.levels, level)
		v.done = append(v.done, v.Words+v.States+float64(level))
		statesBefore, rowsBefore, wordsBefore = states, rows, words
	}
	v.allowForSparseSteps(space, last)
	v.Layers = min(float64(last)+1, v.States)
	return v
}

// allowForSparseSteps corrects the survey of steps that are few and far apart,
// and so reach only a sprinkling of the bounding polytope. Where a path is depends only on how
// often it has taken each step. With k steps and up to n taken, that leaves at
// most C(n+k, k) states for each start and mode.
func (v *Survey) allowForSparseSteps(space *graph.Space, last int) {
	n, k := float64(space.MostSteps(last)), float64(len(space.Steps))
	most := space.Beginnings()
	for i := 1.0; i <= min(k, n) && most < v.States; i++ {
		most *= (max(k, n) + i) / i
	}
	if most < v.States {
		v.Scale(most / v.States)
		v.Rows, v.PeakRows = v.States, v.PeakWords // no two are taken to be neighbours
	}
}

// Scale multiplies the numbers of states, rows and words.
func (v *Survey) Scale(factor float64) {
	for _, size := range []*float64{&v.States, &v.Rows, &v.Words, &v.PeakRows, &v.PeakWords, &v.LastStates} {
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
