package compile

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// addEffects gives each start, arc and end its effect. Until now each has had the number of a firing,
// which lists the weights and statistics whose patterns match there.
func addEffects(rules *problem.Rules, g *graph.Graph, firings []pattern.Firing) (err error) {
	vectors := g.Steps.Vectors()
	scores := slices.Concat(rules.Weights, rules.Stats)
	placeOf := map[[2]int]int32{}
	effectOf := func(firing int32, step int) int32 {
		place, known := placeOf[[2]int{int(firing), step}]
		if known {
			return place
		}
		vector := make([]int, g.Axes())
		if last := max(step, int(firings[firing].Step)); last != graph.NoStep && firing != 0 {
			vector = vectors[last]
		}
		var factors, terms []*expr.Value
		for _, i := range firings[firing].Scored {
			switch value, bindErr := scores[i].ValueAfter(vector); {
			case bindErr != nil:
				err = bindErr
			case int(i) < len(rules.Weights):
				factors = append(factors, value)
				noteDivisor(g, value)
			default:
				terms = append(terms, value)
				if rules.Use == problem.Summed {
					noteDivisor(g, value)
				}
			}
		}
		placeOf[[2]int{int(firing), step}] = int32(len(g.Effects))
		g.Effects = append(g.Effects, graph.Effect{Step: step, Weight: expr.Product(factors...), Adds: expr.Sum(terms...)})
		return int32(len(g.Effects) - 1)
	}
	effectOf(0, graph.NoStep)
	for m := range g.Modes {
		mode := &g.Modes[m]
		mode.AtStart, mode.AtEnd = effectOf(mode.AtStart, graph.NoStep), effectOf(mode.AtEnd, graph.NoStep)
		mode.Arcs = slices.Clone(mode.Arcs) // which modes of one state share
		for i, arc := range mode.Arcs {
			mode.Arcs[i].Effect = effectOf(arc.Effect, int(arc.Step))
		}
	}
	if rules.Use == problem.Summed {
		markOneMatch(g)
	} else if len(rules.Stats) > 0 {
		g.Statistic = &rules.StatRange
	}
	return err
}

// noteDivisor adds the constant by which a value divides to the graph's Divisors.
func noteDivisor(g *graph.Graph, value *expr.Value) {
	if content := value.Content(); !content.IsInt() {
		g.Divisors = append(g.Divisors, content.Denom())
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

// takeOutSharedWeight removes a graph's weights, if the steps alone show that every path has the same. It
// returns that weight, or else nil. With "R: 1/3", every path to (4,2) weighs 3^−4, and a formula can count them.
func takeOutSharedWeight(g *graph.Graph, onlyPositive bool) (factor []bignum.Power) {
	weights, fixed := weightsOfSteps(g)
	if !fixed || g.Statistic != nil || g.Spread != nil {
		return nil
	}
	for step, weight := range weights {
		switch {
		case weight == nil: // no path takes the step
		case onlyPositive && weight.Sign() <= 0:
			return nil
		case g.HasSides:
			factor = append(factor, bignum.PowersOf(weight, g.Sides[step])...)
		case g.Steps.Timed && weights[0] != nil && weight.Cmp(weights[0]) == 0:
			factor = bignum.PowersOf(weight, g.Length)
		default:
			return nil
		}
	}
	for _, e := range g.Effects {
		noteDivisor(g, e.Weight)
	}
	g.Effects = nil
	for m := range g.Modes {
		mode := &g.Modes[m]
		mode.AtStart, mode.AtEnd = 0, 0
		for i := range mode.Arcs {
			mode.Arcs[i].Effect = 0
		}
	}
	return factor
}

// weightsOfSteps returns the weight of each step that has an arc. It returns false unless all the arcs of a
// step have one constant weight, and starting and ending have none.
func weightsOfSteps(g *graph.Graph) (weights []*big.Rat, fixed bool) {
	weights = make([]*big.Rat, g.Steps.Len())
	for _, e := range g.Effects[1:] {
		if e.Step == graph.NoStep || e.Weight.Varies() {
			return nil, false
		}
		weights[e.Step] = cmp.Or(weights[e.Step], e.Weight.Content())
		if weights[e.Step].Cmp(e.Weight.Content()) != 0 {
			return nil, false
		}
	}
	return weights, true
}
