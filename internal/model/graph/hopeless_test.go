package graph_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// addWalls blocks some slabs across a case, each with a gap in it or none.
func addWalls(t *rapid.T, c *oracle.Case) {
	const far = 1000
	from := c.From
	if from == nil {
		from = c.Starts.Lo
	}
	sets := []obstacles.Set{c.Blocked}
	for range rapid.IntRange(1, 2).Draw(t, "walls") {
		lo, hi := slices.Repeat([]int{-far}, len(from)), slices.Repeat([]int{far}, len(from))
		across, along := rapid.IntRange(0, len(from)-1).Draw(t, "across"), rapid.IntRange(0, len(from)-1).Draw(t, "along")
		near := func(axis int) int {
			if c.Dims == nil {
				return from[axis] + rapid.IntRange(-3, 3).Draw(t, "place")
			}
			return from[axis] + c.Dims[axis]*rapid.IntRange(1, 7).Draw(t, "eighths")/8
		}
		lo[across] = near(across)
		hi[across] = lo[across] + rapid.IntRange(0, 2).Draw(t, "thickness")
		if along != across {
			end := near(along)
			before := slices.Clone(hi)
			before[along] = max(end, -far)
			sets, c.Obstacles = append(sets, obstacles.Box(lo, before)), c.Obstacles+fmt.Sprint(" box", lo, before)
			lo[along] = min(end+rapid.IntRange(1, 2).Draw(t, "gap"), far)
		}
		sets, c.Obstacles = append(sets, obstacles.Box(lo, hi)), c.Obstacles+fmt.Sprint(" box", lo, hi)
	}
	c.Blocked = obstacles.Union(sets...)
}

func TestAWallIsFoundOnlyWhereThereIsNoPath(t *testing.T) {
	oracle.Set(t, graph.LeastWalledVolume, 0)
	ruled := rapid.Map(oracle.WithRules, func(r oracle.Ruled) oracle.Case { return r.Case }).Filter(func(c oracle.Case) bool { return !c.Shortest })
	walled, open := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		oracle.Set(t, graph.MostRoomWork, rapid.SampledFrom([]float64{0, 100, 1 << 18, 1 << 18}).Draw(t, "work"))
		for _, cases := range []*rapid.Generator[oracle.Case]{oracle.Boxes(3000, oracle.Any|oracle.Via), oracle.Walks(20, oracle.Any|oracle.Via), ruled} {
			c := cases.Draw(t, "case")
			addWalls(t, &c)
			program := c.Program()
			g := &program.Graph
			if !slices.ContainsFunc(g.Legs(), (*graph.Graph).IsWalledOff) {
				open++
				continue
			}
			walled++
			count, err := plain.PlanTally(oracle.Job(1), &program.Problem, plain.Size{States: 1e9, Last: program.BeyondEnds()}, 1<<61-1).Run(oracle.Job(1))
			if err != nil || count["0"] != 0 || !g.Hopeless() {
				t.Fatalf("%#v has %v paths, %v", c, count, err)
			}
		}
	})
	if !testing.Short() && (walled < 20 || open < 20) {
		t.Errorf("%d cases were walled off, and %d were not", walled, open)
	}
}

func TestWhyNoPath(t *testing.T) {
	const far, wall = 1e18, "a wall cuts the start off from the target"
	board := []int{far, far}
	box := func(x0, x1, y0, y1 int) obstacles.Set { return obstacles.Box([]int{x0, y0}, []int{x1, y1}) }
	for i, test := range []struct {
		spec problem.Spec
		want string
	}{
		{problem.Spec{Dims: board, Blocked: box(500, 500, 0, far)}, wall},
		{problem.Spec{Dims: board, Blocked: box(500, 500, 0, far-1)}, ""},
		{problem.Spec{Dims: board, Blocked: box(500, 500, 1, far)}, ""},
		{problem.Spec{Dims: board, Blocked: obstacles.Union(box(500, 500, 0, far-1), obstacles.Points([]int{500, far}))}, wall},
		{problem.Spec{Dims: board, Blocked: obstacles.Union(box(500, 500, 0, 9000), box(900, 900, 9001, far))}, wall},
		{problem.Spec{Dims: board, Blocked: obstacles.Union(box(900, 900, 0, 9000), box(500, 500, 9001, far))}, ""},
		{problem.Spec{Dims: []int{1e9, 1e9}, Steps: [][]int{{1, 0}, {0, 1}, {2, 0}}, Blocked: box(500, 500, 0, far)}, ""},
		{problem.Spec{Dims: []int{1e9, 1e9}, Steps: [][]int{{1, 0}, {0, 1}, {2, 0}}, Blocked: box(500, 501, 0, far)}, wall},
		{problem.Spec{Dims: []int{4, 4}, Blocked: box(0, 1, 0, 0)}, "the start (0,0) is blocked"},
		{problem.Spec{Dims: []int{4, 4}, Blocked: box(4, 4, 4, 4)}, "the target (4,4) is blocked"},
		{problem.Spec{Dims: []int{4, 4}, Via: [][]int{{1, 2}}, Blocked: box(1, 1, 2, 2)}, "the via point (1,2) is blocked"},
		{problem.Spec{Dims: []int{3, 4}, Steps: [][]int{{2, 0}, {0, 2}}}, "the steps can't reach the target (3,4) as asked"},
		{problem.Spec{Dims: []int{4, 4}, Length: new(7)}, "the steps can't reach the target (4,4) as asked"},
	} {
		if got := (oracle.Case{Spec: test.spec}).Graph().WhyNoPath(t.Context()); got != test.want {
			t.Errorf("case %d: got %q, want %q", i, got, test.want)
		}
	}
}
