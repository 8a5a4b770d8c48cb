package shortest_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/model/flood"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// drawMaze returns a problem of shortest paths across several tiles.
func drawMaze(random *rand.Rand) (p lattice.Problem) {
	axes := []int{1, 2, 2, 2, 3, 4}[random.IntN(6)]
	side := []int{400, 60, 14, 6}[axes-1]
	vector := func(lo, hi int) (v []int) {
		for range axes {
			v = append(v, lo+random.IntN(hi-lo+1))
		}
		return v
	}
	lo := vector(-9, 9)
	hi := oracle.Add(lo, vector(side/3, side))
	inside := func() (point []int) {
		for axis := range lo {
			point = append(point, lo[axis]+random.IntN(hi[axis]-lo[axis]+1))
		}
		return point
	}
	for reach, reversible := []int{1, 1, 2, 9}[random.IntN(4)], random.IntN(2) == 0; len(p.Steps) < 2*axes+1 && len(p.Steps) < 2*reach*axes; {
		step := vector(-reach, reach)
		for range 1 + map[bool]int{true: 1}[reversible] {
			if !slices.ContainsFunc(p.Steps, func(s []int) bool { return slices.Equal(s, step) }) {
				p.Steps, p.Names = append(p.Steps, slices.Clone(step)), p.Names+string(rune('A'+len(p.Steps)))
			}
			for axis := range step {
				step[axis] = -step[axis]
			}
		}
	}
	p.From, p.To, p.Shortest = inside(), inside(), true
	p.Blocked = obstacles.Union(obstacles.Outside(lo, hi), obstacles.Random(0.15*random.Float64(), random.Int64(), p.From, p.To))
	switch random.IntN(12) {
	case 0:
		p.Forbid = []string{[]string{"AA", "AB|BA", "A[x1%3=0]", "B[x1>2]."}[random.IntN(4)]}
	case 1:
		p.Require = []string{fmt.Sprintf("[x1=%d]", lo[0]+1)}
	case 2:
		p.Slide = true
	case 3:
		p.BlockedEdges = [][2][]int{{p.From, oracle.Add(p.From, p.Steps[0])}}
	case 4:
		p.Blocked = obstacles.Union(p.Blocked, oracle.Where(fmt.Sprintf("x1-x%d<=%d", axes, random.IntN(20))))
	}
	switch random.IntN(6) {
	case 0:
		p.To, p.End = nil, []string{fmt.Sprintf("x1>=%d and x%d%%3=0", hi[0]-2, axes)}
	case 1:
		p.From, p.Starts = nil, &lattice.Box{Lo: p.From, Hi: oracle.Add(p.From, vector(0, 3))}
	}
	return p
}

// describe returns the count and the length of a problem's paths, and the path with the middle rank.
func describe(p lattice.Problem, options ...lattice.Option) (string, error) {
	ctx := context.Background()
	result, err := lattice.Solve(ctx, p, options...)
	if err != nil || result.Length == nil {
		return fmt.Sprint(result.Count), err
	}
	index, err := lattice.NewIndex(ctx, p)
	if err != nil {
		return "", err
	}
	paths, err := index.Unrank(ctx, new(big.Int).Rsh(index.Count(), 1))
	return fmt.Sprint(result.Count, *result.Length, index.Count(), paths), err
}

func TestAFloodAgreesWithASearcher(t *testing.T) {
	oracle.Set(t, &graph.FloodVisits, 0)
	oracle.Set(t, &graph.VisitSeconds, 1)
	oracle.Set(t, &flood.LongestLeap, 1)
	counted := 0
	for seed := range oracle.Few(500) {
		random := rand.New(rand.NewPCG(uint64(seed), 8))
		p, options := drawMaze(random), []lattice.Option{lattice.WithThreads(1 + seed%2)}
		if seed%3 == 0 {
			options = append(options, lattice.WithModulus(97))
		}
		graph.FloodVisits = math.MaxInt
		want, err := describe(p, options...)
		if err != nil {
			continue
		}
		graph.FloodVisits, flood.LongestLeap = random.IntN(2)*5, 1+random.IntN(20)
		for _, method := range []lattice.Method{lattice.Walk, "shortest"} {
			got, err := describe(p, append(options, lattice.WithMethod(method))...)
			if err != nil && strings.Contains(err.Error(), "doesn't fit") && method != lattice.Walk {
				continue
			}
			if err != nil || got != want {
				t.Fatalf("seed %d by %s: got %s, %v, want %s\n%+v", seed, method, got, err, want, p)
			}
			if method != lattice.Walk && want != "0" {
				counted++
			}
		}
	}
	if counted < 150 && !testing.Short() {
		t.Errorf("only %d problems were counted from a flood", counted)
	}
}

func TestTheShortestPathsAcrossAnOpenBoardAreABinomial(t *testing.T) {
	p := lattice.Problem{Dims: []int{700, 500}, Steps: [][]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, Shortest: true}
	p.Blocked = obstacles.Outside([]int{-3, -70}, []int{900, 500})
	result, err := lattice.Solve(context.Background(), p)
	if want := new(big.Int).Binomial(1200, 500); err != nil || result.Method != "shortest" || result.Count.Cmp(want) != 0 {
		t.Errorf("got %v by %s, %v", result.Count, result.Method, err)
	}
}
