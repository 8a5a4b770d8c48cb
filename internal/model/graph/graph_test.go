package graph_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var small = rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Via), oracle.Walks(6, oracle.Any|oracle.Via))

// walks returns every walk from the start of a space to its end.
func walks(space *graph.Space, u []int, path []stepset.Index) (paths [][]stepset.Index) {
	if space.IsEnd(new(graph.Scratch), u) {
		return append(paths, slices.Clone(path))
	}
	next := make([]int, len(u))
	for step := range space.Next(new(graph.Scratch), next, u, 0) {
		paths = append(paths, walks(space, next, append(path, step))...)
	}
	return paths
}

func TestEachPathIsOneWalk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := small.Filter(func(c oracle.Case) bool { return !c.Graph().Hopeless() }).Draw(t, "case")
		space, want := c.Space(), c.List()
		var got [][]stepset.Index
		if u := make([]int, space.Coordinates()); space.StartAt(new(graph.Scratch), u, c.From) {
			got = walks(space, u, nil)
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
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
			for _, tried := range [][]stepset.Index{path, path[:len(path)/2], append(path, 0)} {
				_, want := slices.BinarySearchFunc(paths, tried, slices.Compare)
				if err := g.Follow(graph.Path{From: c.From, Steps: tried}); want != (err == nil) {
					t.Fatalf("%v: %v", tried, err)
				}
			}
		}
	})
}

func TestFollowAcceptsJustThePathsThatKeepTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 6 {
			c := oracle.WithRules.Filter(func(c oracle.Ruled) bool { return c.Paths != nil }).Draw(t, "case")
			g, isPath := c.Graph(), map[string]bool{}
			for _, path := range c.Paths {
				isPath[fmt.Sprint(path)] = true
			}
			for _, path := range c.Paths {
				tried := []graph.Path{path, {From: path.From, Steps: path.Steps[:len(path.Steps)/2]}, {From: oracle.Add(path.From, []int{1}), Steps: path.Steps}}
				for i := range len(path.Steps) + 1 {
					tried = append(tried, graph.Path{From: path.From, Steps: slices.Replace(slices.Clone(path.Steps), i, min(i+1, len(path.Steps)), 0)})
				}
				for _, path := range tried {
					if err := g.Follow(path); isPath[fmt.Sprint(path)] != (err == nil) {
						t.Fatalf("%v: %v", path, err)
					}
				}
			}
		}
	})
}
