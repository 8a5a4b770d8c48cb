package graph

import (
	"errors"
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
			return fault.Invalidf("step %d lands on %s, from where no path leads on to %s",
				i+1, vec.Format(point), g.goal(mode))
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
			return fault.Invalidf("%w after step %d, and is not one of the best paths that are asked for, "+
				"whose statistic is %s", ErrUnfinished, len(path.Steps), best.RatString())
		}
		return fault.Invalidf("%w after step %d, with the statistic %s, which is not one of those asked for",
			ErrUnfinished, len(path.Steps), statistic.RatString())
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

// footprints holds the points and the edges that one path has used. If it is nil, the path may go anywhere.
type footprints struct {
	*Avoidance
	points, edges vec.Index
	start, latest []int
	steps         int
}

func (a *Avoidance) newFootprints(start []int) *footprints {
	if a == nil {
		return nil
	}
	f := &footprints{Avoidance: a, start: start, latest: start}
	f.points.Add(start)
	return f
}

// add returns an error unless the path's next step may land on a point.
func (f *footprints) add(point []int, isLast bool) error {
	if f == nil {
		return nil
	}
	from, to := f.latest, slices.Clone(point)
	f.latest = to
	f.steps++
	_, newPoint := f.points.Add(to)
	_, newEdge := f.edges.Add(EdgeBetween(from, to))
	closes := f.Closed && isLast && f.steps >= ShortestLoop && slices.Equal(to, f.start)
	switch {
	case f.Stops.SetContains(from):
		return fault.Invalidf("step %d goes on from the stop at %s", f.steps, vec.Format(from))
	case f.OfEdges && !newEdge:
		return fault.Invalidf("step %d uses the edge between %s and %s again",
			f.steps, vec.Format(from), vec.Format(to))
	case !f.OfEdges && !newPoint && !closes:
		return fault.Invalidf("step %d lands on %s again", f.steps, vec.Format(to))
	}
	return nil
}

// checkVia returns an error unless the path has landed on every via point.
func (f *footprints) checkVia() error {
	for i := 0; f != nil && i < len(f.Via); i++ {
		if f.points.Find(f.Via[i]) < 0 {
			return fault.Invalidf("%w after step %d, without passing through %s", ErrUnfinished, f.steps, vec.Format(f.Via[i]))
		}
	}
	return nil
}
