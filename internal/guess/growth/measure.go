package growth

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// An error below settledError changes no digit, and none is put below leastError.
const settledError, leastError = 4e-16, 1e-22

// A measure is one number of an estimate, as a model gives it.
type measure struct {
	value  *big.Float
	spread float64 // of the model's fits
	err    float64

	corrections, root int // the model's K and s
}

// newMeasure judges one number by the estimates with k and k+1 corrections.
func newMeasure(fits [4][]estimate, k, number int) measure {
	const safety = 10
	m := measure{value: fits[0][k+1][number], corrections: k + 1}
	var offsets [2][len(fits)]float64
	for more := range offsets {
		for i, estimates := range fits {
			offsets[more][i] = rough(sub(estimates[k+more][number], m.value))
			m.spread = max(m.spread, math.Abs(offsets[more][i]))
		}
	}
	// A drift that is real doesn't depend on the number of corrections.
	m.err = max(safety*m.spread, safety*min(drift(offsets[0]), drift(offsets[1])), leastError)
	return m
}

// drift returns how far more terms would move the first of four fits. That is 0 unless the fits move
// steadily one way. The moves are then taken to go on as a geometric series, which may diverge.
func drift(fits [4]float64) float64 {
	last, middle, first := fits[0]-fits[1], fits[1]-fits[2], fits[2]-fits[3]
	if math.Abs(last) <= leastError || !(last/middle > 0 && middle/first > 0) {
		return 0
	}
	ratio := math.Sqrt(last / first)
	return math.Abs(last) * ratio / max(1-ratio, 0)
}

// findings is what the models tried so far have shown.
type findings struct {
	best  []measure    // each number, from the model whose fits agree best on it
	signs map[int]bool // those of the dominant class's terms
}

// everyRoot lists the s for which corrections in powers of n^(−1/s) are tried.
var everyRoot = []int{1, 2, 3, 4, 6}

// fit tries each number of corrections on a layout, with each of some roots.
func (f *findings) fit(job work.Job, l layout, roots []int) error {
	if f.signs == nil {
		f.signs = map[int]bool{}
	}
	for _, at := range slices.Concat(l[:]...) {
		f.signs[at.sign] = true
	}
	for _, s := range roots {
		var fits [4][]estimate
		if err := job.Each(len(l), func(_, i int) error { fits[i] = fit(l[i], s); return nil }); err != nil {
			return err
		}
		improved := false
		for k := range max(min(len(fits[0]), len(fits[1]), len(fits[2]), len(fits[3]))-1, 0) {
			for number := range fits[0][k] {
				m := newMeasure(fits, k, number)
				if m.root = s; number == len(f.best) {
					f.best = append(f.best, m)
				} else if m.spread < f.best[number].spread {
					f.best[number], improved = m, true
				}
			}
		}
		// If the corrections came in any fractional powers, then halves would fit better than whole powers.
		if f.isSettled() || s == 2 && !improved {
			break
		}
	}
	return nil
}

func (f *findings) isSettled() bool {
	return f.best != nil && !slices.ContainsFunc(f.best, func(m measure) bool { return m.err > settledError })
}
