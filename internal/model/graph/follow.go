package graph

import (
	"errors"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// ErrUnfinished is the cause when a path is right as far as it goes.
var ErrUnfinished = errors.New("the path ends")

// Follow returns an error unless the steps make one of the graph's paths. The
// error names the step at which they go wrong, counted from 1.
func (g *Graph) Follow(steps []problem.StepIndex) error {
	p := &g.Problem
	point, mode := slices.Clone(p.From), 0
	if p.Blocks(point) {
		return fault.Invalidf("the start %s is blocked, so the problem has no paths", problem.Format(point))
	}
	for i, step := range steps {
		if i == p.Length {
			return fault.Invalidf("step %d is past the end: paths have %d steps", i+1, i)
		}
		for axis, x := range p.Steps.Vectors()[step] {
			point[axis] += x
		}
		if p.Blocks(point) {
			return fault.Invalidf("step %d lands on %s, which is blocked", i+1, problem.Format(point))
		}
		next, found := g.enter(mode, step, point)
		if !found {
			return fault.Invalidf("step %d lands on %s, from where no path leads on to %s", i+1, problem.Format(point), g.goal(mode))
		}
		mode = next
	}
	if to := g.Target(); mode != len(g.Modes)-1 || to != nil && !slices.Equal(point, to) {
		return fault.Invalidf("%w at %s after step %d, short of %s", ErrUnfinished, problem.Format(point), len(steps), g.goal(mode))
	}
	if len(steps) < p.Length {
		return fault.Invalidf("%w after step %d, but paths have %d steps", ErrUnfinished, len(steps), p.Length)
	}
	return nil
}

// enter returns the mode of a path that takes a step from a mode, and lands on a point.
func (g *Graph) enter(mode int, step problem.StepIndex, point []int) (int, bool) {
	if !g.Region.Box.Contains(point) {
		return 0, false
	}
	for _, arc := range g.Modes[mode].arcsFrom(int(step)) {
		if arc.Step != step {
			break
		}
		if zone := g.Modes[arc.To].Zone; zone == Anywhere || g.Zones[zone].Points.Contains(point) {
			return int(arc.To), true
		}
	}
	return 0, false
}

// arcsFrom returns the mode's arcs whose step is the given one or a later one.
func (m *Mode) arcsFrom(step int) []Arc {
	first, _ := slices.BinarySearchFunc(m.Arcs, step, func(arc Arc, step int) int { return int(arc.Step) - step })
	return m.Arcs[first:]
}

// goal names the point that a path in some mode must reach next.
func (g *Graph) goal(mode int) string {
	if leg := mode / 2; leg < len(g.legs)-1 { // each leg has two modes
		return problem.Format(g.legs[leg].Target()) + ", which it must pass through"
	}
	return "the target " + problem.Format(g.Target())
}
