package expr

import (
	"math/big"
	"slices"
)

// Past these, what is linear stays in the rest.
const (
	maxInequalities = 5000
	maxCoefficients = 4 << 20
)

// splitLinear divides a normalized condition into inequalities and a rest, which
// is nil if there is none.
func splitLinear(n *node, axes int) (linear []Inequality, rest *node) {
	conjuncts := []*node{n}
	if n.op == opAnd {
		conjuncts = n.args
	}
	s := splitter{room: min(maxInequalities, maxCoefficients/max(axes, 1))}
	var others []*node
	for _, conjunct := range conjuncts {
		if !s.take(conjunct) {
			others = append(others, conjunct)
		}
	}
	zero := new(big.Int)
	if s.neverHolds {
		return []Inequality{{Coef: slices.Repeat([]*big.Int{zero}, axes), Max: big.NewInt(-1)}}, nil
	}
	for _, f := range s.bounds {
		linear = append(linear, f.atMostZero(axes, zero))
	}
	if len(others) > 0 {
		rest = join(opAnd, others)
	}
	return linear, rest
}

// splitter collects the forms that a condition holds at or below 0.
type splitter struct {
	expander   expander
	room       int
	bounds     []form // each mentions an axis
	neverHolds bool
}

// take collects what it can of a conjunct, and reports whether that is all of it.
func (s *splitter) take(n *node) bool {
	if n.op == opOr && len(n.args) == 0 {
		s.neverHolds = true
		return true
	}
	if n.op != opChain {
		return false
	}
	left, right := n.args[0], n.args[1]
	switch n.relations[0] {
	case less:
		return s.takeBelow(left, right, 1)
	case less | equal:
		return s.takeBelow(left, right, 0)
	case greater:
		return s.takeBelow(right, left, 1)
	case greater | equal:
		return s.takeBelow(right, left, 0)
	case equal:
		// Half of abs(x)=3 is linear, and narrows the region though the test remains.
		below, above := s.takeBelow(left, right, 0), s.takeBelow(right, left, 0)
		return below && above
	}
	return false
}

// takeBelow collects low+gap ≤ high, whole or not at all.
func (s *splitter) takeBelow(low, high *node, gap int64) bool {
	e := &s.expander
	e.maxForms = s.room - len(s.bounds)
	excess := e.add(e.expand(low, false), e.expand(high, true))
	excess = e.add(excess, constantForm(big.NewInt(gap)))
	for _, f := range excess {
		if len(f.terms) > 0 {
			s.bounds = append(s.bounds, f)
		} else if f.offset.Cmp(f.divisor) >= 0 {
			s.neverHolds = true
		}
	}
	return excess != nil
}

// atMostZero states f ≤ 0, which is Σ terms + offset ≤ divisor - 1.
func (f form) atMostZero(axes int, zero *big.Int) Inequality {
	common := new(big.Int)
	for _, t := range f.terms {
		common.GCD(nil, nil, common, t.coef)
	}
	coef := slices.Repeat([]*big.Int{zero}, axes)
	for _, t := range f.terms {
		coef[t.axis] = new(big.Int).Quo(t.coef, common)
	}
	limit := new(big.Int).Sub(f.divisor, f.offset)
	limit, _ = floorDivMod(limit.Sub(limit, big.NewInt(1)), common)
	return Inequality{Coef: coef, Max: limit}
}
