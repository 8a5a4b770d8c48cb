package graph

import (
	"math"
)

// This file bounds how long a graph's paths are, and how many.

// rounding is added to a bound in bits, to cover the error of floating point.
const rounding = 1e-3

// Bits returns b such that the count is below 2^b.
func (g *Graph) Bits() (bits float64) {
	for _, leg := range g.Legs() {
		switch {
		case leg.Unreachable:
			bits += rounding
		case leg.isBox:
			bits += leg.box.Bits()
		case leg.spread != nil:
			bits += leg.levelBits()(leg.Last()) + math.Log2(float64(leg.Last()+1))
		default:
			bits += leg.levelBits()(leg.Last())
		}
	}
	return bits
}

// levelBits returns a function that bounds, as Bits does, the paths to all of a level.
func (g *Graph) levelBits() func(level int) float64 {
	starts := rounding
	for axis, lo := range g.Starts().Lo {
		starts += math.Log2(float64(g.Starts().Hi[axis]-lo) + 1)
	}
	if g.spread != nil && g.spread.shortest != nil {
		return func(level int) float64 { return starts + g.spread.shortest.levels[level].bits }
	}
	growth := g.steps().Growth()
	return func(level int) float64 { return starts + growth*float64(level) }
}

// Last returns the highest level at which paths end, or 0 if that is beyond the limit.
func (g *Graph) Last() int {
	if g.spread != nil {
		return g.spread.last
	}
	last, _, _ := g.Problem.Level(g.Problem.End)
	for _, end := range g.ends {
		own, _, _ := g.Problem.Level(end)
		last = max(last, own)
	}
	return last
}

// BeyondEnds returns a level of the problem's own, a whole step past any at which the
// graph lets paths end. A check that goes so far would notice ends that it had missed.
func (g *Graph) BeyondEnds() int {
	if g.spread == nil || g.Problem.Steps.Timed {
		return g.Last() + 1
	}
	beyond := g.spread.lastOwn
	for step := range g.Problem.Steps.Len() {
		beyond = max(beyond, g.spread.lastOwn+g.Problem.Steps.Rise(step))
	}
	return beyond
}

// MostSteps bounds the number of steps in a path of a graph that isn't Unreachable.
func (g *Graph) MostSteps() (most float64) {
	for _, leg := range g.Legs() {
		if leg.isBox {
			for _, side := range leg.box.Sides {
				most += float64(side)
			}
			continue
		}
		most += float64(leg.Last() / leg.steps().LowestRise())
	}
	return most
}
