package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Axes is a graph whose axes are independent: each step moves along one, and each obstacle, start
// and end concerns one. A path is then a walk along each axis, with their steps shuffled together.
type Axes struct {
	Lines       []*Line
	Least, Most int // steps in a path
}

// A Line is the walks along one axis, or along each of several that are alike. Its places count from 0.
type Line struct {
	Copies int
	Steps  []int // ascending; a step with two names is there twice
	Places int
	Starts region.Side // where a walk may start
	Open   region.Side
	Ends   region.Side
}

// Axes returns g as an Axes, if it is one. g isn't Unreachable. A Cover's ends all have the same target.
func (g *Graph) Axes() (*Axes, bool) {
	p, bounds := &g.Problem, g.Region.Bounds()
	if !g.isMemoryless() || g.obstructions != nil || p.Steps.Unlisted != nil {
		return nil, false
	}
	steps, still := make([][]int, len(p.From)), 0
	for _, step := range p.Steps.Vectors() {
		moves := func(x int) bool { return x != 0 }
		switch axis := slices.IndexFunc(step, moves); {
		case axis < 0:
			still++
		case slices.ContainsFunc(step[axis+1:], moves):
			return nil, false
		default:
			steps[axis] = append(steps[axis], step[axis])
		}
	}
	ends := &region.Region{Box: g.Region.Box}
	if g.spread != nil {
		ends = &g.spread.ends
	}
	open, separate := g.Region.ByAxis(bounds)
	mayEnd, endsSeparate := ends.ByAxis(bounds)
	if !separate || !endsSeparate {
		return nil, false
	}
	a := &Axes{Least: max(p.Length, 0)}
	for axis, lo := range bounds.Lo {
		line := Line{Copies: 1, Steps: slices.Sorted(slices.Values(steps[axis])), Places: bounds.Hi[axis] - lo + 1, Open: open[axis], Ends: mayEnd[axis]}
		line.Starts = region.Side{Lo: max(g.Starts().Lo[axis]-lo, 0), Hi: min(g.Starts().Hi[axis]-lo, line.Places-1)}
		if g.spread == nil && p.To != nil {
			line.Ends = region.Side{Lo: max(p.To[axis]-lo, 0), Hi: min(p.To[axis]-lo, line.Places-1)}
		}
		a.add(&line)
	}
	if still > 0 { // these get an axis of their own
		a.add(&Line{Copies: 1, Steps: make([]int, still), Places: 1})
	}
	a.Most = g.Last()
	if p.Length == stepset.AnyLength && a.Most > 0 {
		a.Most /= p.Steps.LowestRise()
	}
	return a, true
}

func (a *Axes) add(line *Line) {
	i := slices.IndexFunc(a.Lines, func(l *Line) bool {
		return slices.Equal(l.Steps, line.Steps) && l.Places == line.Places && l.Starts.Equal(line.Starts) && l.Open.Equal(line.Open) && l.Ends.Equal(line.Ends)
	})
	if i < 0 {
		a.Lines = append(a.Lines, line)
	} else {
		a.Lines[i].Copies++
	}
}
