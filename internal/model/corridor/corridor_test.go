package corridor_test

import (
	"math/rand/v2"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/corridor"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/oracle"
)

// greatestSums returns the greatest sum of gains from a corner of a box to each of its points.
func greatestSums(width, height int, gain func(x, y int) int) map[[2]int]int {
	sums := map[[2]int]int{}
	for y := range height {
		for x := range width {
			left, hasLeft := sums[[2]int{x - 1, y}]
			above, hasAbove := sums[[2]int{x, y - 1}]
			if !hasLeft || hasAbove && above > left {
				left = above
			}
			sums[[2]int{x, y}] = left + gain(x, y)
		}
	}
	return sums
}

func TestACorridorHoldsEveryBestPathAndLittleElse(t *testing.T) {
	oracle.Set(t, &corridor.LeastCells, 0)
	const side, stride = 90, 6
	inside, all := 0, 0
	for seed := range 120 {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		words, digits := make([]int64, side*side), make([]uint64, side*stride)
		for i := range words {
			words[i] = r.Int64N([]int64{10, 10, 2}[seed%3])
			digits[i/side*stride+i%side/16] |= uint64(words[i]) << (i%side%8*8 + i%side/8%2*4)
		}
		left, top, width, height := r.IntN(30), r.IntN(30), 2+r.IntN(59), 2+r.IntN(59)
		spec := problem.Spec{From: []int{left, top}, Dims: []int{width - 1, height - 1}, Stats: []string{"^|.: -2cell"}}
		spec.Cells = []*valuemap.Map{valuemap.OfWords(side, words), valuemap.OfDigits(side, side, digits)}[seed%2]
		if r.IntN(2) == 0 {
			spec.From, spec.Dims = oracle.Add(spec.From, spec.Dims), []int{1 - width, 1 - height}
		}
		sign := 1 - 2*r.IntN(2)
		spec.StatIs = map[int]string{1: problem.Min, -1: problem.Max}[sign]
		program, err := compile.New(t.Context(), &spec, compile.ForCounting, new(work.Limits))
		if err != nil {
			t.Fatal(err)
		}
		within, err := corridor.Find(oracle.Job(2), &program.Graph)
		if within == nil || err != nil {
			t.Fatalf("seed %d: no corridor: %v", seed, err)
		}
		gain := func(x, y int) int { return sign * int(words[(top+y)*side+left+x]) }
		to := greatestSums(width, height, gain)
		from := greatestSums(width, height, func(x, y int) int { return gain(width-1-x, height-1-y) })
		for at, sum := range to {
			isBest := sum+from[[2]int{width - 1 - at[0], height - 1 - at[1]}]-gain(at[0], at[1]) == to[[2]int{width - 1, height - 1}]
			if all++; within([]int{left + at[0], top + at[1]}) {
				inside++
			} else if isBest {
				t.Fatalf("seed %d: a best path passes %v, outside the corridor", seed, at)
			}
		}
	}
	if inside > all/3 {
		t.Errorf("the corridors have %d of %d points", inside, all)
	}
}
