package compile

import (
	"cmp"
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// addPatterns replaces the one mode by those of an automaton, which follows the patterns, the closed
// edges, the weights and the statistic all at once.
func addPatterns(ctx context.Context, prog *Program) (err error) {
	p, g := &prog.Problem, &prog.Graph
	if p.Rules == nil {
		return nil
	}
	forbid, scored := p.Rules.Forbid, p.Rules.Scored()
	if g.Avoids != nil && p.Rules.Stop != nil { // which has its Stops, and needs no modes for them
		forbid = forbid[1:]
	}
	_, edges := splitEdges(p.Rules)
	if len(forbid)+len(p.Rules.Require)+len(edges)+len(scored) == 0 {
		return nil
	}
	closed := closedPoints(p.Steps, edges)
	if prog.mayBlockPoints() {
		if forbid, err = takeOutLocalForbids(forbid, p.Rules, g, closed); err != nil {
			return err
		}
	}
	local, err := takeOutLocalScores(p.Rules, g, scored)
	if err != nil {
		return err
	}
	box := g.PlacesAndTimes()
	rules := pattern.Rules{
		Forbid: forbid, Require: p.Rules.Require, Steps: p.Steps.Vectors(), Names: p.Steps.Names(),
		Closed: make([]shape.Set, len(closed)), Box: box,
	}
	for step, points := range closed {
		if points != nil {
			rules.Closed[step] = &shape.Points{Axes: g.Axes(), Coords: points}
		}
	}
	rules.Scored, rules.ScoresReadStep = scored, problem.Uses(p.Rules.Weights, p.Rules.Stats)&expr.UsesStep != 0
	automaton, err := pattern.Compile(ctx, &rules)
	if err != nil {
		return err
	}
	if len(automaton.Modes) == 0 {
		g.Unreachable, g.Modes = true, []graph.Mode{{Zone: graph.Anywhere}}
		return nil
	}
	g.Modes = nil
	for _, mode := range automaton.Modes {
		g.Modes = append(g.Modes, graph.Mode(mode))
	}
	for _, guard := range automaton.Guards {
		zone, err := newZone(guard, box)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		g.Zones = append(g.Zones, zone)
	}
	if len(scored) == 0 {
		return nil
	}
	return addEffects(p.Rules, g, automaton.MatchSets, local)
}

// newZone compiles a guard for a box of points and times.
func newZone(guard pattern.Guard, box polytope.Box) (graph.Zone, error) {
	axes := len(box.Lo) - 1
	tests, err := region.NewGuard(guard.Tests, box)
	zone := graph.Zone{Guard: tests, Closed: new(region.Region)}
	points := polytope.Box{Lo: box.Lo[:axes], Hi: box.Hi[:axes]}
	return zone, cmp.Or(err, zone.Closed.Compile(guard.Closed, points))
}

// closedPoints returns, for each step, the coordinates of the points that it would reach by a closed edge.
func closedPoints(steps *stepset.Set, edges [][2][]int) [][]int {
	byVector := map[string][]int{}
	for _, edge := range edges {
		for i, to := range edge {
			key := string(vec.AppendKey(nil, vec.Difference(to, edge[1-i])))
			byVector[key] = append(byVector[key], to...)
		}
	}
	closed := make([][]int, steps.Len())
	for i, step := range steps.Vectors() {
		closed[i] = slices.Clip(byVector[string(vec.AppendKey(nil, step))])
	}
	return closed
}
