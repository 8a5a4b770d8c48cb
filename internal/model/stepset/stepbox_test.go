package stepset

import (
	"math"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/model/polytope"
)

func TestBitsOfAKingsSteps(t *testing.T) {
	for _, axes := range []int{2, 11, 40, 1024} {
		s := Set{Axes: axes, Timed: true}
		if err := s.setBox(nil, polytope.Box{Lo: slices.Repeat([]int{-1}, axes), Hi: slices.Repeat([]int{1}, axes)}); err != nil {
			t.Fatal(err)
		}
		want := float64(axes)*math.Log2(3) + math.Log2(1-math.Pow(3, -float64(axes))) // of 3^axes − 1
		if got := s.Bits(); math.Abs(got-want) > 1e-9 || math.IsNaN(got) {
			t.Errorf("%d axes: %v bits, want %v", axes, got, want)
		}
	}
}
