package axes

import (
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func simple(axes int) [][]int {
	steps, _ := stepset.ByName("simple", make([]int, axes))
	return steps
}

func TestKnownCountsAndRefusals(t *testing.T) {
	origin := []int{0, 0, 0}
	for _, test := range []struct {
		name    string
		spec    problem.Spec
		modulus uint64
		want    string // the count, or some words of the reason that the method doesn't fit
	}{
		{"closed walks in space, A002896", problem.Spec{Dims: origin, Steps: simple(3), Length: new(10)}, 0, "1172556"},
		{"the same, modulo a number that divides the factorials", problem.Spec{Dims: origin, Steps: simple(3), Length: new(10)}, 1000, "556"},
		{"closed walks in a quadrant, A005568", problem.Spec{Dims: []int{0, 0}, Steps: simple(2), Length: new(8), Blocked: oracle.Where("min(*)>=0")}, 0, "588"},
		{"a free end", problem.Spec{FreeEnd: true, Steps: simple(3), Length: new(5)}, 0, "7776"},
		{"a range of lengths: 1 + 6 + 90", problem.Spec{Dims: origin, Steps: simple(3), MaxLength: new(4)}, 0, "97"},
		{"a step that stands still, A002426", problem.Spec{Dims: []int{0}, Steps: [][]int{{1}, {0}, {-1}}, Length: new(6)}, 0, "141"},
		{"a diagonal step", problem.Spec{Dims: []int{3, 3}, Steps: [][]int{{1, 0}, {0, 1}, {1, 1}}}, 0, "one axis"},
		{"a fence on two axes", problem.Spec{Dims: []int{3, 3}, Blocked: oracle.Where("y<=x")}, 0, "one axis"},
		{"a blocked point", problem.Spec{Dims: []int{3, 3}, Blocked: obstacles.Points([]int{1, 1})}, 0, "one axis"},
		{"an end on two axes", problem.Spec{FreeEnd: true, Steps: simple(2), Length: new(4), End: []string{"x=y"}}, 0, "one axis"},
	} {
		if got := oracle.Ask(&Method, test.spec, test.modulus); got != test.want && (test.want[0] <= '9' || !strings.Contains(got, test.want)) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestEqualAxesAreCountedOnce(t *testing.T) {
	g := oracle.Case{Spec: problem.Spec{Dims: []int{4, 4, 2, 4}}}.Graph()
	if lines := linesOf(g, unweighted(g)); len(lines) != 2 || lines[0].Copies != 3 || lines[1].Copies != 1 {
		t.Errorf("got %+v", lines)
	}
}
