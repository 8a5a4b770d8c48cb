package obstacles_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/latticepath/latticepath/obstacles"
)

func ExampleUnion() {
	blocked := obstacles.Union(obstacles.Horse(3, 3), obstacles.Box([]int{0, 5}, []int{1, 6}), obstacles.Points([]int{6, 0}))
	fmt.Println(blocked.Contains([]int{1, 2}), blocked.Contains([]int{1, 6}), blocked.Contains([]int{6, 0}), blocked.Contains([]int{2, 2}))
	// Output: true true true false
}

func ExampleGrid() {
	board := obstacles.Grid([][]bool{
		{false, true},
		{false, false},
	})
	fmt.Println(board.Contains([]int{1, 0}), board.Contains([]int{0, 1}), board.Contains([]int{2, 0}))
	// Output: true false true
}

// Users' results depend on the hash, so these bits must never change. A separate
// program computed them from the description in the manual.
func TestRandomIsPinned(t *testing.T) {
	set, bits := obstacles.Random(0.5, 7), uint64(0)
	for i := range 64 {
		if set.Contains([]int{i%8 - 3, i/8 - 3}) {
			bits |= 1 << i
		}
	}
	if want := uint64(0xc3495ce314d51311); bits != want {
		t.Errorf("got %#x, want %#x", bits, want)
	}
}

func TestRandomHasItsDensityAndIndependentNeighbours(t *testing.T) {
	const side, probability = 200, 0.3
	set := obstacles.Random(probability, 1)
	for name, neighbour := range map[string]func(x, y int) bool{
		"right":      func(x, y int) bool { return set.Contains([]int{x + 1, y}) },
		"below":      func(x, y int) bool { return set.Contains([]int{x, y + 1}) },
		"diagonal":   func(x, y int) bool { return set.Contains([]int{x + 1, y - 1}) },
		"mirrored":   func(x, y int) bool { return set.Contains([]int{-x, y}) },
		"transposed": func(x, y int) bool { return set.Contains([]int{y, x}) },
		"next seed":  func(x, y int) bool { return obstacles.Random(probability, 2).Contains([]int{x, y}) },
		"third axis": func(x, y int) bool { return set.Contains([]int{x, y, 0}) },
	} {
		pairs := map[[2]bool]float64{}
		for i := range side * side {
			x, y := 1+i%side, 1000+i/side
			pairs[[2]bool{set.Contains([]int{x, y}), neighbour(x, y)}]++
		}
		chance := map[bool]float64{true: probability, false: 1 - probability}
		for _, pair := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			if want := side * side * chance[pair[0]] * chance[pair[1]]; math.Abs(pairs[pair]-want) > 4*math.Sqrt(want) {
				t.Errorf("%s: %v came up %.0f times, want about %.0f", name, pair, pairs[pair], want)
			}
		}
	}
}
