package list

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// searchAll lists up to so many paths. A small search never comes to a check by itself, so this
// makes one after each path. It also reports whether the search made the backward pass.
func searchAll(t rapid.TB, g *graph.Graph, most int) (paths []graph.Path, complete bool) {
	s, err := newSearch(oracle.Job(1), g, 0)
	for more := true; err == nil && more && !s.done && len(paths) < most; {
		if more, err = s.advance(); more {
			paths = append(paths, graph.Path{From: slices.Clone(s.From), Steps: slices.Clone(s.Steps)})
			err = s.check()
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return paths, s.prospects.complete
}

func samePaths(a, b []graph.Path) bool {
	return slices.EqualFunc(a, b, func(a, b graph.Path) bool { return slices.Equal(a.From, b.From) && slices.Equal(a.Steps, b.Steps) })
}

func TestKnowingAllTheDeadEndsLosesNoPath(t *testing.T) {
	completed := 0
	rapid.Check(t, func(t *rapid.T) {
		plain := oracle.Ruled{Case: listable.Draw(t, "case")}
		for _, steps := range plain.List() {
			plain.Paths = append(plain.Paths, graph.Path{From: plain.From, Steps: steps})
		}
		for _, c := range []oracle.Ruled{plain, oracle.WithRules.Draw(t, "rules")} {
			for _, seconds := range []float64{0, math.Inf(1)} {
				oracle.Set(t, &deadEndSeconds, seconds)
				got, complete := searchAll(t, c.Graph(), math.MaxInt)
				if !samePaths(got, c.Paths) || complete && seconds == 0 {
					t.Fatalf("%#v, at %v s for a dead end: got %v, want %v", c, seconds, got, c.Paths)
				}
				if complete {
					completed++
				}
			}
		}
	})
	if completed < 15 && !testing.Short() {
		t.Errorf("only %d searches made the backward pass", completed)
	}
}

// The rows are longer than a page, and the search comes to its checks by itself.
func TestAPocketIsLeftByTheBackwardPass(t *testing.T) {
	for _, sign := range []int{1, -1} {
		const side = pageStates + 44
		pocket := obstacles.Func(func(p []int) bool { return sign*p[0] > 3 && p[1] == side-1 })
		spec := problem.Spec{Dims: []int{sign * side, side}, Blocked: pocket}
		oracle.Set(t, &deadEndSeconds, 0)
		want, wantComplete := searchAll(t, oracle.Case{Spec: spec}.Graph(), 50)
		oracle.Set(t, &deadEndSeconds, math.Inf(1))
		got, complete := searchAll(t, oracle.Case{Spec: spec}.Graph(), 50)
		if len(want) != 50 || !samePaths(got, want) || !complete || wantComplete {
			t.Errorf("sign %d: %d paths with the pass (%v), and %d without (%v)", sign, len(got), complete, len(want), wantComplete)
		}
	}
}
