package expr

import (
	"math/big"
)

// This file is the powers that only a weight or a statistic may have: those whose exponent varies, or is negative.
//
// Such a power is an opPower, and may be a fraction. It splits into whole powers, each an opExp, in which a negative
// exponent counts as 0:
//
//	(2/3)^y   is   2^y·3^−y / 3^y·2^−y
//
// A DP must inspect every point before it can divide by what varies. So where an exponent is never negative, Within
// drops the powers of −y.

// bindPower finishes a power whose operands are bound, and whose exponent either varies or is negative.
func (b *binder) bindPower(n *node) (*node, error) {
	base, exponent := n.args[0], n.args[1]
	switch {
	case exponent.ratio != nil:
		return nil, b.source.notWhole(exponent)
	case exponent.op != opConst:
		n.op, n.fraction, n.bits = opPower, true, 64 // its true length is checked for a box, or at a point
		return n, nil
	case !b.anyDivisor:
		return nil, invalidAt(exponent.start, "the exponent %s is negative", b.source.quote(exponent.span))
	}
	size := constant(exponent.span, new(big.Int).Neg(exponent.value))
	positive, err := b.finish(&node{span: n.span, op: opPow, args: []*node{base, size}})
	if err != nil {
		return nil, err
	}
	return b.finish(&node{span: n.span, op: opRatio, args: []*node{constant(n.span, big.NewInt(1)), positive}})
}

// power returns a fraction to any exponent. If there is no such fraction it returns nil, and why.
func power(base, exponent *big.Rat) (_ *big.Rat, whyNot string) {
	size := new(big.Int).Abs(exponent.Num())
	over, overErr := new(powerBudget).raise(base.Num(), size, 0)
	under, underErr := new(powerBudget).raise(base.Denom(), size, 0)
	switch {
	case !exponent.IsInt():
		return nil, "has the exponent " + exponent.RatString() + ", which is not whole"
	case overErr != nil || underErr != nil:
		return nil, "has a power over the limit of 2^20 bits"
	case exponent.Sign() >= 0:
		return new(big.Rat).SetFrac(over, under), ""
	case over.Sign() == 0:
		return nil, dividesByZero
	}
	return new(big.Rat).SetFrac(under, over), ""
}

const dividesByZero = "divides by zero"

// WhyUndefined says why At returns nil at a point, as the end of a sentence: "divides by zero", for example.
func (v *Value) WhyUndefined(p []int) string {
	for _, n := range v.root.all(func(n *node) bool { return n.op == opPower }) {
		if base, exponent := n.args[0].fractionAt(p), n.args[1].fractionAt(p); base != nil && exponent != nil {
			if _, why := power(base, exponent); why != "" {
				return why
			}
		}
	}
	return dividesByZero
}

// splitPower does the work of splitQuotient for an opPower or an opExp, given its two operands as quotients.
func splitPower(n *node, base, exponent quotient) (quotient, bool) {
	e := wholeOf(exponent)
	if e == nil || base.under != nil {
		return quotient{}, false
	}
	raised := func(factor *big.Int, part, e *node) *node {
		if part == nil && isOne(factor) {
			return nil
		}
		whole := wholeOf(quotient{content: new(big.Rat).SetInt(factor), over: part})
		return &node{span: n.span, op: opExp, args: []*node{whole, e}}
	}
	a, b := base.content.Num(), base.content.Denom()
	q := quotient{big.NewRat(1, 1), raised(a, base.over, e), raised(b, nil, e)}
	if n.op == opPower {
		minus := combine(opNeg, e)
		q.over, q.under = times(q.over, raised(b, nil, minus)), times(q.under, raised(a, base.over, minus))
	}
	return q, true
}

// Within returns a value that equals v in the box from lo to hi. A power whose exponent is never negative in the box
// needs no division there, so the result may not Divide although v does.
func (v *Value) Within(lo, hi []int) *Value {
	if v.root.all(func(n *node) bool { return n.op == opPower }) == nil {
		return v
	}
	return newValue(newCompiler(lo, hi).withWholePowers(v.root))
}

func (c *compiler) withWholePowers(n *node) *node {
	own := n.mapArgs(c.withWholePowers)
	if n.op != opPower {
		return own
	}
	if q, split := splitQuotient(own.args[1]); split && wholeOf(q) != nil {
		if least := c.bounds(wholeOf(q)).lo; least != nil && least.Sign() >= 0 {
			own.op = opExp
		}
	}
	return own
}

// atLeastZero returns the exponent that an opExp uses, in which a negative one counts as 0.
func atLeastZero(exponent *big.Int) *big.Int { return apply(opMax, []*big.Int{exponent, new(big.Int)}) }

// exponential returns the interval of an opExp.
func (r interval) exponential(exponent interval, powers *powerBudget, start int) (interval, error) {
	largest, err := powers.raise(r.abs().hi, atLeastZero(exponent.hi), start)
	switch {
	case err != nil:
		return interval{}, err
	case r.lo.Sign() < 0:
		return interval{new(big.Int).Neg(largest), largest}, nil
	}
	return enclosing(new(big.Int), big.NewInt(1), largest), nil
}
