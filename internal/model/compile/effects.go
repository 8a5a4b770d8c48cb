package compile

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// addEffects gives each start, arc and end its effect. Before the call, each has in that place the number of a match
// set, which lists the weights and statistics whose patterns match there. The local effects may be nil.
func addEffects(rules *problem.Rules, g *graph.Graph, matchSets []pattern.MatchSet, local []localEffect) (err error) {
	vectors := g.Steps.Vectors()
	scores := slices.Concat(rules.Weights, rules.Stats)
	type cause struct {
		matchSet int32
		step     int
		lands    bool // on a point, where the local scores apply; an end doesn't
	}
	placeOf := map[cause]int32{}
	effectOf := func(c cause) int32 {
		if place, known := placeOf[c]; known {
			return place
		}
		vector := make([]int, g.Axes())
		if last := max(c.step, int(matchSets[c.matchSet].Step)); last != graph.NoStep && c.matchSet != 0 {
			vector = vectors[last]
		}
		var factors, terms []*expr.Value
		if c.lands {
			factors, terms = slices.Clip(local[c.step+1].factors), slices.Clip(local[c.step+1].terms)
		}
		for _, i := range matchSets[c.matchSet].Scored {
			value, bindErr := scores[i].ValueAfter(vector)
			if bindErr == nil && value.Divides() {
				value, bindErr = valueWithin(value, landings(g, c.step), scores[i].Text, int(i) >= len(rules.Weights))
			}
			switch {
			case bindErr != nil:
				err = bindErr
				continue
			case int(i) < len(rules.Weights):
				factors = append(factors, value)
			default:
				terms = append(terms, value)
			}
			noteDivisor(rules, g, int(i), value)
		}
		placeOf[c] = int32(len(g.Effects))
		g.Effects = append(g.Effects, graph.Effect{Step: c.step, Weight: expr.Product(factors...), Adds: expr.Sum(terms...)})
		return placeOf[c]
	}

	effectOf(cause{step: graph.NoStep})
	for m := range g.Modes {
		mode := &g.Modes[m]
		mode.AtStart = effectOf(cause{mode.AtStart, graph.NoStep, local != nil})
		mode.AtEnd = effectOf(cause{mode.AtEnd, graph.NoStep, false})
		mode.Arcs = slices.Clone(mode.Arcs) // which modes of one state share
		for i, arc := range mode.Arcs {
			mode.Arcs[i].Effect = effectOf(cause{arc.Effect, int(arc.Step), local != nil})
		}
	}
	switch {
	case rules.Use == problem.Summed:
		markOneMatch(g)
	case len(rules.Stats) > 0 && (rules.Best == 0 || rules.StatRange.IsBounded()):
		if g.Statistic = &rules.StatRange; rules.Use != problem.Tallied {
			g.FindPeriod()
		}
	}
	return err
}

// landings returns a box that holds the points and times at which a step may land. For NoStep it holds every point
// and time.
func landings(g *graph.Graph, step int) polytope.Box {
	box := g.PlacesAndTimes()
	if step == graph.NoStep {
		return box
	}
	for axis, x := range append(slices.Clip(g.Steps.Vectors()[step]), 1) {
		lo, hi := box.Lo[axis], box.Hi[axis]
		box.Lo[axis], box.Hi[axis] = min(lo+max(x, 0), hi), max(hi+min(x, 0), lo)
	}
	return box
}

// valueWithin returns a score's value for the points and times of a box. A statistic must be defined all over the
// box, with one denominator.
func valueWithin(value *expr.Value, box polytope.Box, text string, isStat bool) (*expr.Value, error) {
	within := value.Within(box.Lo, box.Hi)
	if isStat && within.Divides() {
		err := fault.Invalidf("in a statistic, a power whose exponent varies needs a whole base, and a whole exponent " +
			"that is seen never to be negative; write the exponent with // and max, as in 2^max(x//2-1,0)")
		return nil, &problem.RuleError{Rule: "stat", Text: text, Err: err}
	}
	return within, nil
}

// noteDivisor adds the constant divisor of a score's value to the graph's Divisors, if the value becomes a weight.
func noteDivisor(rules *problem.Rules, g *graph.Graph, score int, value *expr.Value) {
	if score < len(rules.Weights) || rules.Use == problem.Summed {
		g.NoteDivisor(value)
	}
}

// markOneMatch makes the graph count each path as often as its statistic says.
//
// The statistic is a sum over the matches of its patterns. So count paths with one match marked, and give
// the mark that match's value as a further weight. A second copy of the modes is for
// the paths that have passed their mark, and each arc that adds to the statistic gets a
// copy that leads there. The first copy then counts paths, and the second their sum.
// A path is now many walks through the graph, so this is only for counting.
func markOneMatch(g *graph.Graph) {
	effects, modes := int32(len(g.Effects)), int32(len(g.Modes))
	for _, e := range g.Effects { // effect i + effects is effect i with the mark
		e.Weight, e.Marked = expr.Product(e.Weight, e.Adds), true
		g.Effects = append(g.Effects, e)
	}
	adds := func(effect int32) bool {
		return g.Effects[effect].Adds.Varies() || g.Effects[effect].Adds.Content().Sign() != 0
	}
	for m, mode := range g.Modes {
		marked := graph.Mode{Zone: mode.Zone, Ends: mode.Ends, AtStart: mode.AtStart + effects, AtEnd: mode.AtEnd}
		marked.Starts = mode.Starts && adds(mode.AtStart)
		var arcs []graph.Arc
		for _, arc := range mode.Arcs {
			arcs = append(arcs, arc)
			marked.Arcs = append(marked.Arcs, graph.Arc{Step: arc.Step, To: arc.To + modes, Effect: arc.Effect})
			if adds(arc.Effect) {
				arcs = append(arcs, graph.Arc{Step: arc.Step, To: arc.To + modes, Effect: arc.Effect + effects})
			}
		}
		g.Modes[m].Arcs, g.Modes[m].AtEnd = arcs, mode.AtEnd+effects // the mark may be on the end itself
		g.Modes = append(g.Modes, marked)
	}
}
