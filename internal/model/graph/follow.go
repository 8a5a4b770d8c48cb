package graph

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Path is a start, and the steps from there.
type Path struct {
	From  []int
	Steps []stepset.Index
}

// ErrUnfinished is the cause when a path is right as far as it goes.
var ErrUnfinished = errors.New("the path ends")

// Follow returns an error unless a path is one of the graph's. The error names the
// step at which it goes wrong, counted from 1.
func (g *Graph) Follow(path Path) error {
	at := append(slices.Clone(path.From), 0) // the point, and t
	point := at[:len(path.From)]
	mode, found := g.StartMode(at)
	hasRules := g.Features()&^HasVia != 0
	switch {
	case !g.Starts().Contains(point):
		return fault.Invalidf("the path starts at %s, but the problem's start is %s",
			vec.Format(point), vec.FormatBox(g.Starts()))
	case g.Region.SetContains(point):
		return fault.Invalidf("the start %s is blocked", vec.Format(point))
	case hasRules && (g.Unreachable || !found):
		return fault.Invalidf("no path from %s keeps the problem's rules", vec.Format(point))
	}
	least, most := g.Lengths()
	statistic := g.plus(new(big.Rat), g.Modes[mode].AtStart, at)
	var scratch Scratch
	used := g.Avoids.newFootprints(path.From)
	for i, step := range path.Steps {
		if i == most {
			return fault.Invalidf("step %d is past the end: paths have at most %d steps", i+1, i)
		}
		obstructed := g.ObstructsFrom(&scratch, point, step)
		g.move(at, step)
		if err := used.add(point, i == len(path.Steps)-1); err != nil {
			return err
		}
		arc, found := g.Enter(mode, step, at)
		switch {
		case g.Region.SetContains(point):
			return fault.Invalidf("step %d lands on %s, which is blocked", i+1, vec.Format(point))
		case !g.Region.Box.Contains(point) || !found && !hasRules:
			return fault.Invalidf("step %d lands on %s, from where no path leads on to %s", i+1, vec.Format(point), g.goal(mode))
		case obstructed:
			return fault.Invalidf("step %d, to %s, has a blocked point, a blocked corner or a closed edge in its way",
				i+1, vec.Format(point))
		case !found && g.isClosed(mode, step, point):
			return fault.Invalidf("step %d, to %s, takes a closed edge", i+1, vec.Format(point))
		case !found:
			return fault.Invalidf("step %d, to %s, goes on from a stop, matches a forbidden pattern, "+
				"or leaves no way to keep the rules", i+1, vec.Format(point))
		}
		mode, statistic = int(arc.To), g.plus(statistic, arc.Effect, at)
	}
	switch taken := len(path.Steps); {
	case !g.EndsAt(point) || !g.Modes[mode].Ends && !hasRules:
		return fault.Invalidf("%w at %s after step %d, short of %s", ErrUnfinished, vec.Format(point), taken, g.goal(mode))
	case taken < least:
		return fault.Invalidf("%w after step %d, but paths have at least %d steps", ErrUnfinished, taken, least)
	case !g.Modes[mode].Ends || g.Unreachable:
		return fault.Invalidf("%w after step %d, where the problem's rules don't let it", ErrUnfinished, taken)
	}
	if statistic = g.plus(statistic, g.Modes[mode].AtEnd, at); !g.Wants(statistic) {
		if best := g.BestValue(); best != nil {
			return fault.Invalidf("%w after step %d, and is not one of the best paths that are asked for, whose statistic is %s",
				ErrUnfinished, len(path.Steps), best.RatString())
		}
		return fault.Invalidf("%w after step %d, with the statistic %s, which is not one of those asked for", ErrUnfinished, len(path.Steps), statistic.RatString())
	}
	return used.checkVia()
}

// isClosed reports whether a step from a mode would reach a point by a closed edge.
func (g *Graph) isClosed(mode int, step stepset.Index, point []int) bool {
	return slices.ContainsFunc(g.Modes[mode].ArcsBy(int(step)), func(arc Arc) bool {
		zone := g.Modes[arc.To].Zone
		return zone != Anywhere && g.Zones[zone].closes(point)
	})
}

// Lengths returns the least and the most steps that are asked for, or AnyLength.
func (g *Graph) Lengths() (least, most int) {
	if g.Spread != nil && g.Steps.Timed {
		return g.Spread.First, g.Spread.Last
	}
	return g.Length, g.Length
}

// move takes a point, with t after it, on by a step.
func (g *Graph) move(at []int, step stepset.Index) {
	for axis, x := range g.Steps.Vectors()[step] {
		at[axis] += x
	}
	at[len(at)-1]++
}

// EndsAt reports whether a point is one at which paths may end.
func (g *Graph) EndsAt(point []int) bool {
	if g.Spread != nil {
		return g.Spread.Ends.Box.Contains(point) && !g.Spread.Ends.Blocks(point)
	}
	return g.Target() == nil || slices.Equal(point, g.Target())
}

// StartMode returns the mode of a path that starts at a point, which has t after it.
func (g *Graph) StartMode(at []int) (int, bool) {
	for m, mode := range g.Modes {
		if mode.Starts && g.InZone(m, at) {
			return m, true
		}
	}
	return 0, false
}

// plus returns the statistic after an effect at a point and t.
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

// Enter returns the arc of a path that takes a step from a mode, and lands at a point and t.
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

// goal names what a path in some mode must reach next.
func (g *Graph) goal(mode int) string {
	via := g.Via
	phase := mode * (2*len(via) + 1) / len(g.Modes) // the compiler gives each phase as many modes, in order
	switch next := (phase + 1) / 2; {
	case next < len(via):
		return vec.Format(via[next]) + ", which it must pass through"
	case g.Target() == nil:
		return "an end"
	}
	return "the target " + vec.Format(g.Target())
}

// A reading is one way to take the first steps of a path whose steps are in doubt.
type reading struct {
	mode      int
	statistic *big.Rat
	step      stepset.Index
	before    *reading // nil at the start
}

// Settle takes a path that is known only by the vectors of its steps, and picks
// among the steps that share one so that it is one of the graph's paths. It is an
// error if there are two ways. If there is none, the path goes as far as any can.
func (g *Graph) Settle(path Path, alike func(stepset.Index) []stepset.Index) error {
	at := append(slices.Clone(path.From), 0)
	mode, _ := g.StartMode(at)
	readings, taken := []*reading{{mode: mode, statistic: g.plus(new(big.Rat), g.Modes[mode].AtStart, at)}}, 0
	for _, given := range path.Steps {
		g.move(at, given)
		var longer []*reading
		inState := map[string]int{} // two readings in a state are enough to show a doubt
		for _, r := range readings {
			for _, step := range alike(given) {
				arc, found := g.Enter(r.mode, step, at)
				if !found {
					continue
				}
				next := &reading{int(arc.To), g.plus(r.statistic, arc.Effect, at), step, r}
				key := fmt.Sprint(next.mode, next.statistic)
				inState[key]++
				if inState[key] <= 2 {
					longer = append(longer, next)
				}
			}
		}
		if longer == nil {
			break
		}
		readings = longer
		taken++
	}
	whole := slices.DeleteFunc(slices.Clone(readings), func(r *reading) bool {
		mode := &g.Modes[r.mode]
		return taken < len(path.Steps) || !mode.Ends || !g.Wants(g.plus(r.statistic, mode.AtEnd, at))
	})
	one, other := readings[0], readings[0]
	if len(whole) > 0 {
		one, other = whole[0], whole[len(whole)-1]
	}
	doubt := -1
	for i := taken - 1; i >= 0; i, one, other = i-1, one.before, other.before {
		path.Steps[i] = one.step
		if one.step != other.step {
			doubt = i
		}
	}
	if doubt >= 0 && g.Follow(path) == nil {
		return fault.Invalidf("step %d could be either of two steps with the same vector; write the steps' names, as the formats letters and json do", doubt+1)
	}
	return nil
}
