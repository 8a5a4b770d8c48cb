package corridor

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

func TestThePassOverDigitsAgreesWithItsGenericFallback(t *testing.T) {
	job := work.New(t.Context())
	for seed := range 600 {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		width, rows := 1+seed/2, 1+r.IntN(40)
		left, top := r.IntN(2)*r.IntN(40), r.IntN(2)
		stride := (left + width + r.IntN(2)*r.IntN(40) + 15) / 16
		digits := make([]uint64, stride*(top+rows))
		for i := range digits {
			for range 16 {
				digits[i] = digits[i]<<4 | r.Uint64N(10)
			}
		}
		f := &finder{cells: valuemap.OfDigits(16*stride, top+rows, digits), sign: 1 - 2*r.Int64N(2)}
		y, direction := top, 1
		if seed%2 == 1 {
			y, direction = top+rows-1, -1
		}
		got := slices.Repeat([]int64{none}, width)
		for range 1 + r.IntN(width) {
			got[r.IntN(width)] = r.Int64N(3000)
		}
		want := slices.Clone(got)
		if f.passDigits(job, got, left, y, rows, direction) != nil || f.passDigitsGo(job, want, left, y, rows, direction) != nil {
			t.Fatal("a pass failed")
		}
		if !slices.EqualFunc(got, want, func(a, b int64) bool { return a == b || max(a, b) < -1<<29 }) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
