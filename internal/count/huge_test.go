package count

import (
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestHugeBoardsHaveTheirKnownCounts(t *testing.T) {
	oracle.SkipIfShort(t)
	const prime = 1e9 + 7
	dice := [][]int{{1}, {2}, {3}, {4}, {5}, {6}}
	for _, test := range []struct {
		method  string
		spec    problem.Spec
		modulus uint64
		want    string
	}{
		{"strip", problem.Spec{Dims: []int{1e18}, Steps: dice}, prime, "106021903"}, // CSES 1096, Throwing Dice
		// One step down may come after any of 10^18+1 numbers of steps along.
		{"strip", problem.Spec{Dims: []int{1e18, 1}, Steps: [][]int{{1, 0}, {0, 1}, {1, 1}}, Forbid: []string{"[dx=dy=1]"}}, 0, "1000000000000000001"},
		{"rectangles", problem.Spec{Dims: []int{1e5, 1e5}, Blocked: must(obstacles.Where("y^3<=x^3"))}, prime,
			must(solve(t, &problem.Spec{Dims: []int{1e5, 1e5}, Blocked: must(obstacles.Where("y<=x"))}, &Options{Method: Formula, Modulus: prime})).Count.String()},
	} {
		o := Options{Method: Auto, Modulus: test.modulus, Decimal: true}
		o.MaxSeconds = 3600
		got, err := solve(t, &test.spec, &o)
		if err != nil || got.Method != test.method || string(got.Decimal) != test.want {
			t.Errorf("%v: got %s by %s, %v; want %s by %s", slices.Clone(test.spec.Dims), got.Decimal, got.Method, err, test.want, test.method)
		}
	}
}
