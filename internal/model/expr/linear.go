package expr

import (
	"math/big"
	"slices"
)

// A DP checks every inequality for every row, and each has a coefficient for every axis. So
// past these totals, a comparison stays in the rest even if it is linear.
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

// A splitter collects forms that must be at most 0 wherever a condition holds.
type splitter struct {
	expander   expander
	room       int    // the most bounds that it may collect
	bounds     []form // each mentions an axis
	neverHolds bool   // some part is false at every point
}

// take collects the inequalities that a conjunct, one operand of the top "and", implies. It
// reports whether they say all that the conjunct does, so that it needs no test.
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
		// Try both directions even if one fails. Of abs(x) = 3 only abs(x) <= 3 is linear,
		// but that narrows the region although the test remains.
		below, above := s.takeBelow(left, right, 0), s.takeBelow(right, left, 0)
		return below && above
	}
	return false
}

// takeBelow collects the inequalities of low + gap ≤ high, and reports whether it could. It
// takes all of them or none. Between integers, a gap of 1 means low < high.
func (s *splitter) takeBelow(low, high *node, gap int64) bool {
	if factor, base, isSquare := asSquare(low); isSquare && high.op == opConst && high.value.Cmp(big.NewInt(gap)) >= 0 {
		most := new(big.Int).Sub(high.value, big.NewInt(gap)) // f·a² ≤ c says that abs(a) ≤ √(c/f)
		low, high, gap = combine(opAbs, base), constant(high.span, most.Sqrt(most.Div(most, factor))), 0
	}
	e := &s.expander
	e.maxForms = s.room - len(s.bounds)
	excess := e.add(e.expand(low, false), e.expand(high, true))
	excess = e.add(excess, constantForm(big.NewInt(gap)))
	for _, f := range excess {
		if len(f.terms) > 0 {
			s.bounds = append(s.bounds, f)
		} else if f.offset.Cmp(f.divisor) >= 0 { // the form is a constant above 0
			s.neverHolds = true
		}
	}
	return excess != nil
}

// asSquare writes a bound number as a positive factor times the square of a base, if it has that form.
func asSquare(n *node) (factor *big.Int, base *node, found bool) {
	factor = big.NewInt(1)
	if n.op == opMul && n.args[0].op == opConst && n.args[0].value.Sign() > 0 {
		factor, n = n.args[0].value, n.args[1]
	}
	if n.op != opPow || n.args[1].value.Cmp(big.NewInt(2)) != 0 {
		return nil, nil, false
	}
	return factor, n.args[0], true
}

// atMostZero returns f ≤ 0 as an inequality. Since f rounds down, that is Σ terms + offset
// ≤ divisor - 1. The axes that f doesn't mention share the given zero.
func (f form) atMostZero(axes int, zero *big.Int) Inequality {
	coef := slices.Repeat([]*big.Int{zero}, axes)
	for _, t := range f.terms {
		coef[t.axis] = t.coef
	}
	limit := new(big.Int).Sub(f.divisor, f.offset)
	return Inequality{Coef: coef, Max: limit.Sub(limit, big.NewInt(1))}
}
