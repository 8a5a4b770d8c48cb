package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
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

// Denominator returns the common one of the weights' constant factors: of the arcs, or else of the starts and ends.
func (g *Graph) Denominator(ofArcs bool) *big.Int {
	var contents []*big.Rat
	for _, e := range g.Effects {
		if e.Step != NoStep == ofArcs {
			contents = append(contents, e.Weight.Content())
		}
	}
	return expr.CommonUnit(contents...).Denom()
}

// PlacesAndTimes returns a box round every point of every path, with t as a further axis.
func (g *Graph) PlacesAndTimes() polytope.Box {
	box := g.Region.Bounds().Clone()
	box.Lo, box.Hi = append(box.Lo, 0), append(box.Hi, g.Last())
	for axis := range box.Lo { // no path that counts goes further
		box.Lo[axis], box.Hi[axis] = max(box.Lo[axis], -fault.MaxCoordinate), min(box.Hi[axis], fault.MaxCoordinate)
	}
	return box
}

// Place returns the point and t at which an effect's values are read, given the state that
// its arc leads to. It is valid until the scratch is used again.
func (s *Space) Place(scratch *Scratch, effect int32, u []int) []int {
	scratch.place = append(scratch.place[:0], s.clock.Origin...)
	s.clock.Point(scratch.place, u)
	if s.Reversed && s.Graph.Effects[effect].Step != NoStep { // the step lands where this arc begins
		step := s.Graph.Effects[effect].Step
		for axis, x := range s.Graph.Steps.Vectors()[step] {
			scratch.place[axis] += x
		}
		scratch.place[len(scratch.place)-1] += s.Steps[step][0]
	}
	return scratch.place
}

// Along returns what a Place gains from one state of a row to the next.
func (s *Space) Along() []int { return s.clock.Basis[len(s.clock.Basis)-1] }

// NoteDivisor adds the constant by which a value divides to the graph's Divisors.
func (g *Graph) NoteDivisor(value *expr.Value) {
	if content := value.Content(); !content.IsInt() {
		g.Divisors = append(g.Divisors, content.Denom())
	}
}

// CheckDivisors returns an error unless the constant divisors in the weights have inverses modulo m.
// So must those in the statistic, if it is summed.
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

// HasInverse reports whether a number has one modulo m.
func HasInverse(n *big.Int, m uint64) bool {
	return new(big.Int).GCD(nil, nil, n, new(big.Int).SetUint64(m)).Cmp(one) == 0
}

// NoInverse is the error for a division that can't be done modulo m.
func NoInverse(what string, divisor *big.Int, m uint64) error {
	return fault.Invalidf("%s divides by %.60s, which has no inverse modulo %d; use another modulus, or none", what, divisor.String(), m)
}

var one, ratOne = big.NewInt(1), big.NewRat(1, 1)
