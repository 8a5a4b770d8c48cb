package compile_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func describe(g *graph.Graph) (text string) {
	for _, leg := range append([]*graph.Graph{g}, g.Pieces...) {
		text += fmt.Sprint(leg.Origin, leg.End, leg.Via, leg.Steps.Vectors(), leg.Modes, len(leg.Zones), len(leg.Effects), leg.Divisors, leg.Features(),
			leg.Unreachable, leg.Region.Box, leg.Region.Points, len(leg.Region.Fences), leg.Bits(), leg.HasSides)
	}
	return text
}

func TestAReusedProgramIsAsGoodAsANewOne(t *testing.T) {
	scored := rapid.Map(oracle.WithScores, func(s oracle.Scored) oracle.Case { return s.Case })
	cases := rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Via), oracle.Boxes(45, oracle.Any), oracle.Walks(6, oracle.Any|oracle.Via), scored)
	rapid.Check(t, func(t *rapid.T) {
		var reused compile.Program
		for range 4 {
			c := cases.Draw(t, "case")
			if err := reused.Set(t.Context(), &c.Spec, compile.ForPaths, new(work.Limits)); err != nil {
				t.Fatal(err)
			}
			if got, want := describe(&reused.Graph), describe(c.Graph()); got != want {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	})
}

func TestFeaturesComeFromTheGraphAndNotFromTheText(t *testing.T) {
	point, rook := []int{1, 1}, [][]int{{1, 0}, {2, 0}, {0, 1}}
	for i, test := range []struct {
		spec   problem.Spec
		want   graph.Features
		factor bool
	}{
		{problem.Spec{Blocked: obstacles.Points(point)}, 0, false},
		{problem.Spec{Forbid: []string{"[dx=5]"}}, 0, false},
		{problem.Spec{Steps: rook, Slide: true, Blocked: oracle.Where("y<=x")}, 0, false},
		{problem.Spec{Weights: []string{"R: 1/3"}}, 0, true},
		{problem.Spec{Weights: []string{"R: 1/3"}, Via: [][]int{point}}, graph.HasVia, true},
		{problem.Spec{Weights: []string{"R: x"}}, graph.HasWeights, false},
		{problem.Spec{Forbid: []string{"R"}}, graph.HasModes, false},
		{problem.Spec{Forbid: []string{"RR"}, Via: [][]int{point}}, graph.HasModes | graph.HasVia, false},
		{problem.Spec{Steps: rook, Slide: true, Blocked: obstacles.Points(point)}, graph.HasObstruction, false},
		{problem.Spec{Steps: rook, Shortest: true}, graph.HasSpread | graph.HasShortest, false},
		{problem.Spec{Stats: []string{"R"}, MaxStat: new(2)}, graph.HasStatistic, false},
		{problem.Spec{Stats: []string{"R"}, Use: problem.Summed}, graph.HasModes | graph.HasWeights, false},
	} {
		test.spec.Dims = []int{4, 4}
		program, err := compile.New(t.Context(), &test.spec, compile.ForCounting, new(work.Limits))
		if got := program.Graph.Features(); err != nil || got != test.want || test.factor != (program.Factor != nil) {
			t.Errorf("problem %d has %q and the factor %v, want %q; %v", i, got, program.Factor, test.want, err)
		}
	}
}

func TestGraphsAreEqualOnlyIfTheirPathsAre(t *testing.T) {
	graphOf := func(spec problem.Spec) *graph.Graph {
		spec.Dims = []int{4, 4}
		return oracle.Case{Spec: spec}.Graph()
	}
	never := func([]int) bool { return false }
	kinds := [][]problem.Spec{
		{{}, {Blocked: obstacles.Outside([]int{0, 0}, []int{9, 9})}, {Blocked: obstacles.Points([]int{7, 7})}},
		{{Blocked: obstacles.Horse(3, 3)}, {Blocked: obstacles.Horse(3, 3)}},
		{{Blocked: obstacles.Horse(3, 2)}},
		{{Blocked: oracle.Where("x*y!=2")}, {Blocked: oracle.Where("x*y!=2")}},
		{{Blocked: oracle.Where("x*y!=3")}},
		{{Blocked: obstacles.Random(0.1, 1)}, {Blocked: obstacles.Random(0.1, 1)}},
		{{Blocked: obstacles.Random(0.1, 2)}},
		{{Blocked: obstacles.Func(never)}},
		{{Blocked: obstacles.Func(never)}},
		{{Forbid: []string{"RR"}}, {Forbid: []string{"R{2}"}}},
		{{Forbid: []string{"R[x=2]D"}}},
		{{Forbid: []string{"R[x=3]D"}}},
		{{Weights: []string{"R: x"}}},
		{{Weights: []string{"R: y"}}},
		{{BlockedEdges: [][2][]int{{{0, 0}, {1, 0}}}}},
		{{BlockedEdges: [][2][]int{{{1, 0}, {2, 0}}}}},
		{{End: []string{"x*y>3"}}},
		{{End: []string{"x*y>4"}}},
	}
	for i, own := range kinds {
		for j, other := range kinds {
			for _, spec := range other {
				if got := graphOf(own[0]).Equal(graphOf(spec)); got != (i == j) {
					t.Errorf("%+v and %+v: got %v", own[0], spec, got)
				}
			}
		}
	}
}
