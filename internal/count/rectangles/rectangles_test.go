package rectangles

import (
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestKnownCountsAndRefusals(t *testing.T) {
	board := []int{30, 30}
	for _, test := range []struct {
		name    string
		spec    problem.Spec
		modulus uint64
		want    string // the count, or some words of the reason that the method doesn't fit
	}{
		{"Catalan's number", problem.Spec{Dims: board, Blocked: oracle.Where("y^3<=x^3")}, 0, "3814986502092304"},
		{"the same, backward", problem.Spec{From: board, Dims: []int{-30, -30}, Blocked: oracle.Where("y^3<=x^3")}, 1e9 + 7, "475387402"},
		{"only the two ways round the edge", problem.Spec{Dims: board, Blocked: obstacles.Box([]int{1, 1}, []int{29, 29})}, 998244353, "2"},
		{"a small factor", problem.Spec{Dims: board}, 59, "prime factor"},
		{"three axes", problem.Spec{Dims: []int{3, 3, 3}}, 0, "across a board"},
		{"other steps", problem.Spec{Dims: board, Steps: [][]int{{1, 2}, {2, 1}}}, 0, "across a board"},
		{"random obstacles", problem.Spec{Dims: board, Blocked: obstacles.Random(0.01, 1, []int{0, 0}, board)}, 0, "at random"},
	} {
		if got := oracle.Ask(&Method, test.spec, test.modulus); got != test.want && (test.want[0] <= '9' || !strings.Contains(got, test.want)) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
