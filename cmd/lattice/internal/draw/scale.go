package draw

import (
	"math"
	"strconv"
)

// A scale is a logarithmic scale of heat. Heat falls off so fast that a linear one would
// show little but the start and the target.
type scale struct {
	floor, peak float64 // both 0 if there is no heat
	clipped     bool    // some heat is below the floor
}

// newScale returns a scale from the board's least heat to its greatest. It spans at least a
// factor of 10, and at most mostDecades such factors.
func newScale(b *Board, mostDecades float64) scale {
	least, peak := math.Inf(1), 0.0
	for i := range b.Cells {
		if heat := b.Cells[i].Heat; heat > 0 {
			least, peak = min(least, heat), max(peak, heat)
		}
	}
	floor := min(max(least, peak*math.Pow(10, -mostDecades)), peak/10)
	return scale{floor, peak, least < floor}
}

// position returns where a heat is on the scale: 0 at the floor or below it, and 1 at the
// peak.
func (s scale) position(heat float64) float64 {
	if heat <= s.floor {
		return 0
	}
	return min(math.Log(heat/s.floor)/math.Log(s.peak/s.floor), 1)
}

// heat is the inverse of position.
func (s scale) heat(position float64) float64 { return s.floor * math.Pow(s.peak/s.floor, position) }

// slack is a factor that keeps a value that should be a round number from missing it by a
// rounding error. It is far above such errors, and far below what can be seen.
const slack = 1 + 1e-9

// ticks returns the round heats on the scale, ascending.
func (s scale) ticks() (heats []float64) {
	multiples := []float64{1}
	if s.peak/s.floor < 200 { // powers of ten alone would give at most three ticks
		multiples = []float64{1, 2, 5}
	}
	for exponent := math.Floor(math.Log10(s.floor)); exponent <= math.Log10(s.peak*slack); exponent++ {
		for _, multiple := range multiples {
			if heat := multiple * math.Pow(10, exponent); heat*slack >= s.floor && heat <= s.peak*slack {
				heats = append(heats, heat)
			}
		}
	}
	return heats
}

// ticks returns round coordinates of points, from the first to the last, that are
// at least gap cells apart. There is at least one.
func (a *Axis) ticks(gap float64) (coordinates []int) {
	stride := max(a.Stride, -a.Stride)
	least := min(gap*float64(a.Bin), float64(a.Points))
	every := 1
	for i := 0; float64(every) < least; i++ {
		every = every / [...]int{1, 2, 1}[i%3] * [...]int{2, 5, 2}[i%3] // 1, 2, 5, 10, 20…
	}
	// Counting in strides from 0 gives round numbers wherever the points include them.
	skip := -(a.First / stride) * (a.Stride / stride) % every
	for point := (skip + every) % every; point < a.Points; point += every {
		coordinates = append(coordinates, a.First+point*a.Stride)
	}
	if coordinates == nil {
		return []int{a.First}
	}
	return coordinates
}

// labelLength returns the most characters in a coordinate.
func (a *Axis) labelLength() int {
	return max(len(strconv.Itoa(a.First)), len(strconv.Itoa(a.Last())))
}
