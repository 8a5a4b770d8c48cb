package expr

import (
	"math/big"
	"slices"
)

// This file clears denominators: it writes a bound number as a constant times a quotient of two integer expressions.

// A quotient is content · over / under. Over and under are bound integer expressions, and nil stands for 1.
type quotient struct {
	content     *big.Rat
	over, under *node
}

func (q quotient) varies() bool { return q.over != nil || q.under != nil }

// splitQuotient writes a bound number as a quotient, or returns false.
func splitQuotient(n *node) (quotient, bool) {
	if value := n.constantValue(); value != nil {
		return quotient{content: value}, true
	}
	if n.op == opAxis || n.op == opLookup || n.op == opCell {
		return quotient{content: big.NewRat(1, 1), over: n}, true
	}
	parts, contents := make([]quotient, len(n.args)), make([]*big.Rat, len(n.args))
	for i, arg := range n.args {
		var ok bool
		parts[i], ok = splitQuotient(arg)
		if !ok {
			return quotient{}, false
		}
		contents[i] = parts[i].content
	}
	a := parts[0]
	switch {
	case n.op == opRatio && parts[1].under != nil: // turning it over would hide where it is undefined
		return quotient{}, false
	case n.op == opRatio && contents[1].Sign() == 0:
		return quotient{a.content, a.over, constant(n.span, new(big.Int))}, true
	case n.op == opPower || n.op == opExp:
		return splitPower(n, a, parts[1])
	case !slices.ContainsFunc(parts, quotient.varies):
		return quotient{content: applyToFractions(n.op, contents)}, true
	}
	switch n.op {
	case opRatio:
		return quotient{applyToFractions(n.op, contents), a.over, times(a.under, parts[1].over)}, true
	case opMul:
		return quotient{applyToFractions(n.op, contents), times(a.over, parts[1].over), times(a.under, parts[1].under)}, true
	case opNeg:
		return quotient{applyToFractions(n.op, contents), a.over, a.under}, true
	case opAbs, opPow: // which apply to each of the three
		each := func(part *node) *node {
			if part == nil {
				return nil
			}
			return combine(n.op, append([]*node{part}, n.args[1:]...)...)
		}
		keepsDivisor := a.under == nil || n.op == opAbs || contents[1].Sign() > 0 // (1/x)^0 is undefined at x = 0
		return quotient{applyToFractions(n.op, contents), each(a.over), each(a.under)}, keepsDivisor
	}
	return overCommonUnit(n.op, parts, contents)
}

// overCommonUnit does an operation that commutes with scaling, as applyToFractions does.
// With x/2 + 1/3 the unit is 1/6, and the result is 1/6 · (3x+2).
func overCommonUnit(op op, parts []quotient, contents []*big.Rat) (quotient, bool) {
	unit, wholes := CommonUnit(contents...), make([]*node, len(parts))
	for i, part := range parts {
		if part.under != nil {
			return quotient{}, false
		}
		wholes[i] = part.over
		if factor := new(big.Rat).Quo(part.content, unit).Num(); part.over == nil || !isOne(factor) {
			wholes[i] = times(constant(span{}, factor), part.over)
		}
	}
	if op == opDiv {
		unit.SetInt64(1)
	}
	if op == opSum && len(wholes) == 2 && isZero(wholes[0].value) { // as Sum makes it of one value
		return quotient{content: unit, over: wholes[1]}, true
	}
	return quotient{content: unit, over: combine(op, wholes...)}, true
}

// clearDenominators multiplies both sides of a comparison by one positive number, so that
// they are integers: y and 2x/3 become 3y and 2x. The sides divide only by constants.
func clearDenominators(left, right *node) (_, _ *node) {
	a, _ := splitQuotient(left)
	b, _ := splitQuotient(right)
	both, _ := overCommonUnit(opChain, []quotient{a, b}, []*big.Rat{a.content, b.content})
	return both.over.args[0], both.over.args[1]
}

func times(a, b *node) *node {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return combine(opMul, a, b)
}

func orOne(n *node) *node {
	if n == nil {
		return constant(span{}, big.NewInt(1))
	}
	return n
}

// wholeOf returns a quotient as a bound integer, or nil if it may be a fraction.
func wholeOf(q quotient) *node {
	if q.under != nil || !q.content.IsInt() {
		return nil
	}
	if q.over != nil && isOne(q.content.Num()) {
		return q.over
	}
	return times(constant(span{}, q.content.Num()), q.over)
}
