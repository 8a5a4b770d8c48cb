package simplify

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// SharedWeight removes a graph's weights, if the steps alone show that every path has the same. It
// returns that weight, or else nil. With "R: 1/3", every path to (4,2) weighs 3^−4, and a formula can count them.
func SharedWeight(g *graph.Graph, onlyPositive bool) (factor []bignum.Power) {
	if g.Effects == nil {
		return nil
	}
	weights, fixed := weightsOfSteps(g)
	if !fixed || g.Statistic != nil {
		return nil
	}
	least, most := g.Lengths()
	for step, weight := range weights {
		switch {
		case weight == nil: // no path takes the step
		case onlyPositive && weight.Sign() <= 0:
			return nil
		case g.HasSides:
			factor = append(factor, bignum.PowersOf(weight, g.Sides[step])...)
		case g.Steps.Timed && least == most && weights[0] != nil && weight.Cmp(weights[0]) == 0:
			factor = bignum.PowersOf(weight, most)
		default:
			return nil
		}
	}
	for _, e := range g.Effects {
		g.NoteDivisor(e.Weight)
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
