package graph_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var small = rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Via), oracle.Walks(6, oracle.Any|oracle.Via))

func describe(g *graph.Graph) string {
	p := &g.Problem
	text := fmt.Sprint(p.From, p.End, p.Via, p.Steps.Unit, p.Steps.Timed, p.Steps.Vectors(), g.Modes, len(g.Zones))
	for _, leg := range g.Legs() {
		text += fmt.Sprint(leg.Problem.From, leg.Problem.End, leg.Unreachable, leg.Region.Box, leg.Region.Points, len(leg.Region.Fences), leg.Bits())
		if box, ok := leg.Box(); ok && !leg.Unreachable {
			text += fmt.Sprint(box.Sides, box.Unit)
		}
	}
	return text
}

func TestAReusedGraphIsAsGoodAsANewOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var reused graph.Graph
		for range 4 {
			c := small.Draw(t, "case")
			if err := reused.Set(t.Context(), &c.Spec); err != nil {
				t.Fatal(err)
			}
			if got, want := describe(&reused), describe(c.Graph()); got != want {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	})
}

// walks returns every walk from the start of a space to its end.
func walks(space *graph.Space, u []int, path []problem.StepIndex) (paths [][]problem.StepIndex) {
	if space.IsEnd(u) {
		return append(paths, slices.Clone(path))
	}
	next := make([]int, len(u))
	for step := range space.Next(new(region.Scratch), next, u, 0) {
		paths = append(paths, walks(space, next, append(path, step))...)
	}
	return paths
}

func TestEachPathIsOneWalkInEitherDirection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := small.Filter(func(c oracle.Case) bool { return !c.Graph().Hopeless() && c.Space().AllowsStart() }).Draw(t, "case")
		space, want := c.Space(), c.List()
		if got := walks(space, space.Start, nil); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if space.Target == nil || !space.Reverse().AllowsStart() {
			return
		}
		got := walks(space.Reverse(), space.Start, nil)
		for _, path := range got {
			slices.Reverse(path)
		}
		if slices.SortFunc(got, slices.Compare); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("backward: got %v, want %v", got, want)
		}
	})
}

func TestFollowAcceptsJustThePaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := small.Filter(func(c oracle.Case) bool { return len(c.Vectors()) > 0 }).Draw(t, "case")
		g, paths := c.Graph(), c.List()
		looser := c
		looser.Via, looser.Blocked = nil, nil
		for _, path := range looser.List() {
			for _, tried := range [][]problem.StepIndex{path, path[:len(path)/2], append(path, 0)} {
				_, want := slices.BinarySearchFunc(paths, tried, slices.Compare)
				if err := g.Follow(tried); want != (err == nil) {
					t.Fatalf("%v: %v", tried, err)
				}
			}
		}
	})
}
