package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file answers questions about one path at one point: where it may start, go next and end. A slice named at is a
// point followed by t, the number of steps so far.

// StartMode returns the mode of a path that starts at a point, which has t after it.
func (g *Graph) StartMode(at []int) (int, bool) {
	for m, mode := range g.Modes {
		if mode.Starts && g.InZone(m, at) {
			return m, true
		}
	}
	return 0, false
}

// Enter returns the arc that a path follows if it takes a step from a mode, and lands at a point and t. It returns
// false if no arc allows that.
func (g *Graph) Enter(mode int, step stepset.Index, at []int) (Arc, bool) {
	for _, arc := range g.Modes[mode].ArcsBy(int(step)) {
		if g.InZone(int(arc.To), at) {
			return arc, true
		}
	}
	return Arc{}, false
}

// InZone reports whether a path may be in a mode at a point, which has t after it.
func (g *Graph) InZone(mode int, at []int) bool {
	if g.Modes[mode].Zone == Anywhere {
		return true
	}
	zone, point := &g.Zones[g.Modes[mode].Zone], at[:len(at)-1]
	if zone.Guard != nil && (!zone.Guard.Box.Contains(point) || zone.Guard.Blocks(at)) {
		return false
	}
	return !zone.closes(point) && (zone.Via == nil || zone.Via.Contains(point))
}

func (z *Zone) closes(point []int) bool { return z.Closed != nil && z.Closed.SetContains(point) }

// EndsAt reports whether a point is one at which paths may end.
func (g *Graph) EndsAt(point []int) bool {
	if g.Spread != nil {
		return g.Spread.Ends.Box.Contains(point) && !g.Spread.Ends.Blocks(point)
	}
	return g.Target() == nil || slices.Equal(point, g.Target())
}

// move adds a step to a point, and 1 to the t that follows the point.
func (g *Graph) move(at []int, step stepset.Index) {
	for axis, x := range g.Steps.Vectors()[step] {
		at[axis] += x
	}
	at[len(at)-1]++
}

// plus returns the statistic of a path after an effect, which is read at a point and t.
func (g *Graph) plus(statistic *big.Rat, effect int32, at []int) *big.Rat {
	if g.Statistic == nil {
		return statistic
	}
	return new(big.Rat).Add(statistic, g.Effects[effect].Adds.At(at))
}

// Wants reports whether paths with a value of the statistic count.
func (g *Graph) Wants(statistic *big.Rat) bool {
	return g.Statistic == nil || g.Statistic.Contains(statistic)
}

// ArcsBy returns the mode's arcs that take one step.
func (m *Mode) ArcsBy(step int) []Arc {
	arcs := m.arcsFrom(step)
	return arcs[:len(arcs)-len(m.arcsFrom(step+1))]
}

// arcsFrom returns the mode's arcs whose step is the given one or a later one.
func (m *Mode) arcsFrom(step int) []Arc {
	first, _ := slices.BinarySearchFunc(m.Arcs, step, func(arc Arc, step int) int { return int(arc.Step) - step })
	return m.Arcs[first:]
}

// EdgeBetween returns a name for the edge between two points, which is the same either way round.
func EdgeBetween(a, b []int) []int {
	if slices.Compare(a, b) > 0 {
		a, b = b, a
	}
	return slices.Concat(a, b)
}
