package rays

import (
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// rook returns the steps of up to so many points along each axis of a board.
func rook(reach int) (steps [][]int) {
	for i := 1; i <= reach; i++ {
		steps = append(steps, []int{i, 0}, []int{0, i})
	}
	return steps
}

func TestKnownCountsAndRefusals(t *testing.T) {
	var dice [][]int
	for i := 1; i <= 12; i++ {
		dice = append(dice, []int{i})
	}
	wall := obstacles.Points([]int{5, 0})
	for _, test := range []struct {
		name    string
		spec    problem.Spec
		modulus uint64
		want    string // the count, or some words of the reason that the method doesn't fit
	}{
		{"a rook across a chessboard, A051708", problem.Spec{Dims: []int{7, 7}, Steps: rook(12)}, 0, "470010"},
		{"compositions of 14, less 2 with a 13 and 1 with a 14", problem.Spec{Dims: []int{14}, Steps: dice}, 0, "8189"},
		{"the same, as a residue", problem.Spec{Dims: []int{14}, Steps: dice}, 1000, "189"},
		{"any of 8 points to stop on, over a wall", problem.Spec{Dims: []int{10, 0}, Steps: rook(12), Blocked: wall}, 0, "256"},
		{"a slide into that wall", problem.Spec{Dims: []int{10, 0}, Steps: rook(12), Blocked: wall, Slide: true}, 0, "0"},
		{"short rays", problem.Spec{Dims: []int{7, 7}, Steps: rook(7)}, 0, "evenly spaced"},
		{"a length", problem.Spec{Dims: []int{7, 7}, Steps: rook(12), Length: new(4)}, 0, "no length"},
	} {
		if got := oracle.Ask(&Method, test.spec, test.modulus); got != test.want && (test.want[0] <= '9' || !strings.Contains(got, test.want)) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
