package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// An Effect is what happens to a path's weight and its statistic as it takes an arc,
// starts or ends. Its values' axes are the point where that leaves the path, and t.
// Effect number 0 is that of a start or an end that changes nothing.
type Effect struct {
	Step   int // of every arc that has the effect, or NoStep
	Weight *expr.Value
	Adds   *expr.Value
	// Marked is true if Weight has Adds as a factor, so that the graph sums its statistic.
	// Every walk through such a graph has just one marked effect.
	Marked bool
}

// Reads reports whether the effect's values mention an axis. The axis after the point's own is t.
func (e Effect) Reads(axis int) bool {
	return slices.Contains(e.Weight.Reads(), axis) || slices.Contains(e.Adds.Reads(), axis)
}

// NoStep is the Step of a start's or an end's effect.
const NoStep = pattern.NoStep

// IsWeighted reports whether a path may count for other than 1.
func (g *Graph) IsWeighted() bool {
	for i := range g.Effects {
		if weight := g.Effects[i].Weight; weight.Varies() || weight.Content().Cmp(ratOne) != 0 {
			return true
		}
	}
	return false
}

// Denominator returns the common denominator of the weights' constant factors. It takes the weights of the arcs if
// ofArcs is true, and otherwise those of the starts and the ends.
func (g *Graph) Denominator(ofArcs bool) *big.Int {
	var contents []*big.Rat
	for _, e := range g.Effects {
		if e.Step != NoStep == ofArcs {
			contents = append(contents, e.Weight.Content())
		}
	}
	return expr.CommonUnit(contents...).Denom()
}

// NoteDivisor adds the constant by which a value divides to the graph's Divisors.
func (g *Graph) NoteDivisor(value *expr.Value) {
	if content := value.Content(); !content.IsInt() {
		g.Divisors = append(g.Divisors, content.Denom())
	}
}

// CheckDivisors returns an error unless every constant divisor in the weights has an inverse modulo m. If the
// statistic is summed, its divisors are checked too.
func (g *Graph) CheckDivisors(m uint64) error {
	divisors := slices.Clip(g.Divisors)
	for _, e := range g.Effects {
		divisors = append(divisors, e.Weight.Content().Denom())
	}
	for _, divisor := range divisors {
		if m != 0 && !HasInverse(divisor, m) {
			return NoInverse("a value", divisor, m)
		}
	}
	return nil
}

// HasInverse reports whether n has an inverse modulo m.
func HasInverse(n *big.Int, m uint64) bool {
	return new(big.Int).GCD(nil, nil, n, new(big.Int).SetUint64(m)).Cmp(one) == 0
}

// NoInverse is the error for a division that can't be done modulo m.
func NoInverse(what string, divisor *big.Int, m uint64) error {
	return fault.Invalidf("%s divides by %.60s, which has no inverse modulo %d; use another modulus, or none",
		what, divisor.String(), m)
}

var one, ratOne = big.NewInt(1), big.NewRat(1, 1)

// PerStep reports whether a path's weight and statistic depend only on its number of steps. If they do, it returns a
// copy of the graph that has no effects, the weight of every step, and what every step adds to the statistic.
func (g *Graph) PerStep() (plain *Graph, weight, adds *big.Rat, uniform bool) {
	weight, adds = ratOne, new(big.Rat)
	if g.Effects == nil {
		return g, weight, adds, true
	}
	is := func(effect int32, weight, adds *big.Rat) bool {
		e := &g.Effects[effect]
		return !e.Weight.Varies() && !e.Adds.Varies() &&
			e.Weight.Content().Cmp(weight) == 0 && e.Adds.Content().Cmp(adds) == 0
	}
	if m := slices.IndexFunc(g.Modes, func(mode Mode) bool { return len(mode.Arcs) > 0 }); m >= 0 {
		first := &g.Effects[g.Modes[m].Arcs[0].Effect]
		weight, adds = first.Weight.Content(), first.Adds.Content()
	}
	plain = new(*g)
	plain.Effects, plain.Statistic, plain.Modes = nil, nil, nil
	for _, mode := range g.Modes {
		if mode.Starts && !is(mode.AtStart, ratOne, new(big.Rat)) || mode.Ends && !is(mode.AtEnd, ratOne, new(big.Rat)) {
			return nil, nil, nil, false
		}
		mode.AtStart, mode.AtEnd, mode.Arcs = 0, 0, slices.Clone(mode.Arcs)
		for i, arc := range mode.Arcs {
			if !is(arc.Effect, weight, adds) {
				return nil, nil, nil, false
			}
			mode.Arcs[i].Effect = 0
		}
		plain.Modes = append(plain.Modes, mode)
	}
	return plain, weight, adds, true
}

func (g *Graph) statisticUnit() *big.Rat {
	var contents []*big.Rat
	for _, e := range g.Effects {
		contents = append(contents, e.Adds.Content())
	}
	return expr.CommonUnit(contents...)
}

// Undefined is the error for a weight that has no value at a point and t of a path.
func Undefined(weight *expr.Value, at []int) error {
	return fault.Invalidf("a weight at %s %s, and a path lands there", vec.Format(at[:len(at)-1]), weight.WhyUndefined(at))
}
