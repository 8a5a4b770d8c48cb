package symmetry

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestKnownCountsAndRefusals(t *testing.T) {
	cube, corner := []int{3, 3, 3}, []int{1, 1, 1}
	for _, test := range []struct {
		name    string
		spec    problem.Spec
		modulus uint64
		want    string // the count, or some words of the reason that the method doesn't fit
	}{
		{"a multinomial", problem.Spec{Dims: cube}, 0, "1680"},
		{"Delannoy's number in space, A126086", problem.Spec{Dims: cube, StepBox: &polytope.Box{Lo: []int{0, 0, 0}, Hi: corner}}, 0, "16081"},
		{"1680 less 6·90 through a point, which has no mirror image", problem.Spec{Dims: cube, Blocked: oracle.Where("x*y*z!=1")}, 0, "1140"},
		{"3! orders in each round", problem.Spec{Dims: []int{200, 200, 200}, Blocked: oracle.Where("max(*)-min(*)<=1")}, 7, "1"},
		{"two axes", problem.Spec{Dims: []int{3, 3}}, 0, "three or more axes"},
		{"a chain", problem.Spec{Dims: cube, Blocked: oracle.Where("z<=y<=x")}, 0, "three or more axes"},
		{"a caller's own set", problem.Spec{Dims: cube, Blocked: obstacles.Func(func([]int) bool { return false })}, 0, "three or more axes"},
	} {
		if got := oracle.Ask(&Method, test.spec, test.modulus); got != test.want && (test.want[0] <= '9' || !strings.Contains(got, test.want)) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestWhichAxesAreInterchangeable(t *testing.T) {
	unit, _ := stepset.ByName("unit", []int{1, 1, 1, 1})
	for want, change := range map[string]func(*problem.Spec){
		"[[0 1 2 3]] names that no pattern uses":   func(s *problem.Spec) { s.Steps, s.Names = unit, "ABCD" },
		"[[0 1 2 3]] a pattern of all the axes":    func(s *problem.Spec) { s.Forbid = []string{"[max(*)=1].[max(*)=2].[min(*)=1]"} },
		"[[0] [1 2 3]] a pattern of one step":      func(s *problem.Spec) { s.Steps, s.Names, s.Forbid = unit, "ABCD", []string{"AA"} },
		"[[0] [1 2 3]] a step that is there twice": func(s *problem.Spec) { s.Steps, s.Names = slices.Concat(unit, unit[:1]), "AAAAB" },
		"[[0] [1 2 3]] a closed edge":              func(s *problem.Spec) { s.BlockedEdges = [][2][]int{{{0, 0, 0, 0}, unit[0]}} },
		"[[0 1 2] [3]] a test of one axis":         func(s *problem.Spec) { s.Forbid = []string{"[w=1].[w=1]"} },
		"[[0 1 2] [3]] an end":                     func(s *problem.Spec) { s.Dims, s.End = nil, []string{"max(*)<=3", "w%2=0"} },
	} {
		spec := problem.Spec{From: make([]int, 4), Dims: []int{3, 3, 3, 3}}
		change(&spec)
		if s := newQuotient(oracle.Case{Spec: spec}.Graph(), nil); s == nil || !strings.HasPrefix(want, fmt.Sprint(s.Groups)) {
			t.Errorf("got %+v, want %s", s, want)
		}
	}
}
