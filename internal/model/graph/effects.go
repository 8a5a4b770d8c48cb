package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// An Effect is what happens to a path's weight and its statistic as it takes an arc,
// starts or ends. Its values' axes are the point where that leaves the path, and t.
// Effect number 0 is that of a start or an end at which nothing fires.
type Effect struct {
	Step   int // of the arc, or NoStep
	Weight *expr.Value
	Adds   *expr.Value

	factors []*expr.Value // of Weight, which may cancel in it
	terms   []*expr.Value // of Adds, likewise
	marked  bool          // see markOneFiring
}

// NoStep is the Step of a start's or an end's effect.
const NoStep = pattern.NoStep

// Tallies reports whether the statistic's value is part of a state.
func (g *Graph) Tallies() bool { return g.tallies }

// IsWeighted reports whether paths may count for other than 1.
func (g *Graph) IsWeighted() bool {
	rules := g.Problem.Rules
	return rules != nil && (len(rules.Weights) > 0 || rules.Use == problem.Summed)
}

// addEffects replaces the numbers of the automaton's firings by those of effects.
func (g *Graph) addEffects(firings []pattern.Firing) (err error) {
	rules, vectors := g.Problem.Rules, g.Problem.Steps.Vectors()
	scores := slices.Concat(rules.Weights, rules.Stats)
	placeOf := map[[2]int]int32{}
	effectOf := func(firing int32, step int) int32 {
		place, known := placeOf[[2]int{int(firing), step}]
		if known {
			return place
		}
		vector := make([]int, len(g.Problem.From))
		if last := max(step, int(firings[firing].Step)); last != NoStep && firing != 0 {
			vector = vectors[last]
		}
		var factors, terms []*expr.Value
		for _, i := range firings[firing].Scored {
			switch value, bindErr := scores[i].ValueAfter(vector); {
			case bindErr != nil:
				err = bindErr
			case int(i) < len(rules.Weights):
				factors = append(factors, value)
			default:
				terms = append(terms, value)
			}
		}
		placeOf[[2]int{int(firing), step}] = int32(len(g.Effects))
		g.Effects = append(g.Effects, Effect{step, expr.Product(factors...), expr.Sum(terms...), factors, terms, false})
		return int32(len(g.Effects) - 1)
	}
	effectOf(0, NoStep)
	for m := range g.Modes {
		mode := &g.Modes[m]
		mode.AtStart, mode.AtEnd = effectOf(mode.AtStart, NoStep), effectOf(mode.AtEnd, NoStep)
		mode.Arcs = slices.Clone(mode.Arcs) // which modes of one state share
		for i, arc := range mode.Arcs {
			mode.Arcs[i].Effect = effectOf(arc.Effect, int(arc.Step))
		}
	}
	g.tallies = len(rules.Stats) > 0 && rules.Use != problem.Summed
	if rules.Use == problem.Summed {
		g.markOneFiring()
	}
	return err
}

// markOneFiring makes the graph count each path as often as its statistic says.
//
// The statistic is a sum over firings. So count paths with one firing marked, and give
// the mark that firing's value as a further weight. A second copy of the modes is for
// the paths that have passed their mark, and each arc that adds to the statistic gets a
// twin that leads there. The first copy then counts paths, and the second their sum.
// A path is now many walks through the graph, so this is only for counting.
func (g *Graph) markOneFiring() {
	effects, modes := int32(len(g.Effects)), int32(len(g.Modes))
	for _, e := range g.Effects { // effect i + effects is effect i with the mark
		g.Effects = append(g.Effects, Effect{e.Step, expr.Product(e.Weight, e.Adds), e.Adds, e.factors, e.terms, true})
	}
	adds := func(effect int32) bool {
		return g.Effects[effect].Adds.Varies() || g.Effects[effect].Adds.Content().Sign() != 0
	}
	for m, mode := range g.Modes {
		marked := Mode{Zone: mode.Zone, Starts: mode.Starts && adds(mode.AtStart), Ends: mode.Ends, AtStart: mode.AtStart + effects, AtEnd: mode.AtEnd}
		var arcs []Arc
		for _, arc := range mode.Arcs {
			arcs = append(arcs, arc)
			marked.Arcs = append(marked.Arcs, Arc{Step: arc.Step, To: arc.To + modes, Effect: arc.Effect})
			if adds(arc.Effect) {
				arcs = append(arcs, Arc{Step: arc.Step, To: arc.To + modes, Effect: arc.Effect + effects})
			}
		}
		g.Modes[m].Arcs, g.Modes[m].AtEnd = arcs, mode.AtEnd+effects // the mark may be on the end itself
		g.Modes = append(g.Modes, marked)
	}
}

// Place returns the point and t at which an effect's values are read, given the state that
// its arc leads to. It is valid until the scratch is used again.
func (s *Space) Place(scratch *Scratch, effect int32, u []int) []int {
	scratch.place = append(scratch.place[:0], s.clock.Origin...)
	s.clock.Point(scratch.place, u)
	if s.Reversed && s.graph.Effects[effect].Step != NoStep { // the step lands where this arc begins
		step := s.graph.Effects[effect].Step
		for axis, x := range s.graph.Problem.Steps.Vectors()[step] {
			scratch.place[axis] += x
		}
		scratch.place[len(scratch.place)-1] += s.Steps[step][0]
	}
	return scratch.place
}

// Along returns what a Place gains from one state of a row to the next.
func (s *Space) Along() []int { return s.clock.Basis[len(s.clock.Basis)-1] }

// CheckDivisors returns an error unless the constant divisors in the weights have inverses modulo m.
// So must those in the statistic, if it is summed.
func (g *Graph) CheckDivisors(m uint64) error {
	for _, e := range g.Effects {
		values := e.factors
		if e.marked {
			values = slices.Concat(values, e.terms)
		}
		for _, factor := range values {
			if divisor := factor.Content().Denom(); m != 0 && !HasInverse(divisor, m) {
				return NoInverse("a value", divisor, m)
			}
		}
	}
	return nil
}

// HasInverse reports whether a number has one modulo m.
func HasInverse(n *big.Int, m uint64) bool {
	return new(big.Int).GCD(nil, nil, n, new(big.Int).SetUint64(m)).Cmp(one) == 0
}

// NoInverse is the error for a division that can't be done modulo m.
func NoInverse(what string, divisor *big.Int, m uint64) error {
	return fault.Invalidf("%s divides by %.60s, which has no inverse modulo %d; use another modulus, or none", what, divisor.String(), m)
}

var one = big.NewInt(1)
