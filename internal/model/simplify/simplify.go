// Package simplify rewrites a graph as a plainer one with the same count, so that two spellings of a question
// meet before the planner sees either. These all become the graph with one mode and one blocked point:
//
//	--block 5,7    --forbid '.[x=5 and y=7]'    --forbid '[x=5 and y=7].'
//
// Each rewrite is short, reads only the graph, and leaves alone what it doesn't recognise. They come in groups,
// by how much of the graph they keep, and the compiler applies those that suit the graph's purpose:
//
//	Reach         keeps all that can be asked of a graph
//	SharedWeight  keeps the paths, and takes out a factor of all their weights
//	Modes         keeps the paths and their weights, but not the reason why a path isn't one
//	Ends          keeps the total for each length, but not the points that paths pass
//
// Some spellings meet sooner. Package region files a condition under fences, points and boxes, and package
// compile keeps rules that have no memory out of the automaton, and cuts lengths back to what paths can have.
package simplify

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Reach makes a graph Unreachable if none of its few ends is a sum of steps, even with steps subtracted. Diagonal
// steps never lead to (1,0), and a search for the shortest path there would go on for ever.
func Reach(ctx context.Context, g *graph.Graph) error {
	const mostEnds, mostAxes = 64, 64 // the lattice takes time for the cube of the axes
	if g.Spread == nil || !g.Steps.Timed || g.Steps.Len() == 0 {
		return nil // the levels of any other graph are bounded, and its space has just the lattice
	}
	hasOneLength := g.Spread.First == g.Spread.Last
	if hasOneLength && (g.Avoids == nil || g.Steps.Across() != nil) { // for the same reason, unless it has no space
		return nil
	}
	ends := g.Spread.Ends.Bounds()
	if ends.Volume() > mostEnds || g.Axes() > mostAxes {
		return nil
	}
	moves := slices.Clip(g.Steps.Lifted())
	if !hasOneLength { // standing still is then among the moves, so that the number of steps doesn't matter
		moves = append(moves, vec.Unit(1+g.Axes(), 0, 1))
	}
	for _, across := range g.Steps.Across() {
		moves = append(moves, append([]int{1}, across[1:]...))
	}
	lattice, err := basis.NewLattice(ctx, moves)
	if err != nil {
		return err
	}
	for end, more := slices.Clone(ends.Lo), true; more; more = ends.Next(end) {
		total := basis.NewVector([]int{g.Spread.First}, vec.Difference(end, g.Origin))
		if _, found := lattice.Locate(total); found && g.EndsAt(end) {
			return nil
		}
	}
	g.Unreachable = true
	return nil
}
