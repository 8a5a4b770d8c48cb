package graph

import "math"

// This file bounds how long a graph's paths are, and how many.

// rounding is added to a bound in bits, to cover the error of floating point.
const rounding = 1e-3

// Bits returns b such that the count is below 2^b.
func (g *Graph) Bits() (bits float64) {
	for _, leg := range g.Legs() {
		switch {
		case leg.Unreachable:
			bits += rounding
		case leg.HasSides:
			bits += (*Box)(leg).Bits()
		case leg.Spread != nil:
			bits += leg.levelBits()(leg.Last()) + math.Log2(float64(leg.Last()+1))
		default:
			bits += leg.levelBits()(leg.Last())
		}
	}
	return bits
}

// levelBits returns a function that gives b such that fewer than 2^b paths lead to a level, over all its states.
func (g *Graph) levelBits() func(level int) float64 {
	starts := rounding
	for axis, lo := range g.Starts().Lo {
		starts += math.Log2(float64(g.Starts().Hi[axis]-lo) + 1)
	}
	if d := g.distances(); d != nil {
		return func(level int) float64 { return starts + d.levels[level].bits }
	}
	growth := g.Leveled().Growth()
	return func(level int) float64 { return starts + growth*float64(level) }
}

// Last returns the highest level at which paths end, or 0 if that is beyond the limit.
func (g *Graph) Last() int {
	if g.Spread != nil {
		return g.Spread.Last
	}
	last, _, _ := g.LevelOf(g.End)
	return last
}

// MostSteps bounds the number of steps in a path. The graph must not be Unreachable.
func (g *Graph) MostSteps() (most float64) {
	for _, leg := range g.Legs() {
		if leg.HasSides {
			for _, side := range leg.Sides {
				most += float64(side)
			}
			continue
		}
		most += float64(leg.Last() / leg.Leveled().LowestRise())
	}
	return most
}
