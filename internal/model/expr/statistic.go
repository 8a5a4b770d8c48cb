package expr

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// This file says with which values of its statistic a path counts.

// Bounds says with which values of a statistic a path counts: the values that lie in a range and pass a test.
type Bounds struct {
	Min, Max *big.Rat // both are included, and nil is no bound
	Test     *Expr    // a condition on s, or nil
}

// IsBounded reports whether some value may be left out.
func (b Bounds) IsBounded() bool { return b.Min != nil || b.Max != nil || b.Test != nil }

// Below reports whether a value is too low.
func (b Bounds) Below(value *big.Rat) bool { return b.Min != nil && value.Cmp(b.Min) < 0 }

// Above reports whether a value is too high.
func (b Bounds) Above(value *big.Rat) bool { return b.Max != nil && value.Cmp(b.Max) > 0 }

// Contains reports whether a path with a value counts.
func (b Bounds) Contains(value *big.Rat) bool {
	if b.Below(value) || b.Above(value) {
		return false
	}
	if b.Test == nil {
		return true
	}
	bound, err := (&binder{source: b.Test.source, statistic: fractionNode(value)}).bind(b.Test.root)
	return err == nil && bound.holds(nil) // ParseBounds has seen that it binds, unless the value is absurdly long
}

// InUnits returns the Test as a condition on one axis, which is the statistic divided by the unit.
func (b Bounds) InUnits(unit *big.Rat) (*Condition, error) {
	s := &node{op: opAxis, name: "x"}
	if !unit.IsInt() || !isOne(unit.Num()) {
		s = combine(opMul, fractionNode(unit), s)
	}
	return b.Test.condition(binder{axes: 1, statistic: s}, 1)
}

// Tail finds where the Test becomes periodic: from the value from on, it repeats with the given period. Both are in
// units. For s>5 and s%2=0 they are 8 and 2. The period is 0 if none is found, and from is math.MinInt if the Test is
// periodic everywhere, as s%3=0 is.
func (b Bounds) Tail(unit *big.Rat) (from, period int) {
	const longest = 1 << 40
	if b.Test == nil {
		return 0, 0
	}
	c, err := b.InUnits(unit)
	if err != nil {
		return 0, 0
	}
	period = 1
	for _, own := range c.Periods() {
		if period *= own / int(gcdWords(int64(own), int64(period))); period > longest {
			return 0, 0
		}
	}
	for from = math.MinInt; from < longest; from = 2 * max(from, 1) {
		// A comparison that is decided within some box may not be outside it, so the box is as wide as can be.
		if !c.Changes([]int{from}, []int{math.MaxInt}, []int{period}) {
			return from, period
		}
	}
	return 0, 0
}

// IsConditionOnStatistic reports whether a text is meant as a condition on s, and not as a number or a range.
func IsConditionOnStatistic(text string) bool {
	return strings.ContainsAny(textio.Fold(text), "<>=≤≥≠sS")
}

// ParseOnStatistic reads a condition on s, the statistic. The scope can fill in its n and k.
func ParseOnStatistic(text string) (*Expr, *Scope, error) {
	scope := &Scope{text: source(textio.Fold(text))}
	p, err := scope.parser(0, len(scope.text))
	if err != nil {
		return nil, nil, err
	}
	p.onStatistic = true
	e, err := p.whole()
	switch {
	case err != nil:
		return nil, nil, err
	case e.root.all(func(n *node) bool { return n.op == opStatistic }) == nil:
		return nil, nil, fault.Invalidf("this doesn't mention s, the statistic; write a condition as in s%%2=0 or s<=5")
	}
	return e, scope, e.source.needCondition(e.root)
}

// ParseBounds reads a number, a range or a condition on s.
func ParseBounds(text string) (b Bounds, err error) {
	if !IsConditionOnStatistic(text) {
		r, err := ParseRange(text)
		if err == nil {
			b.Min, b.Max, err = r.Fractions(Vars{})
		}
		return b, err
	}
	if b.Test, _, err = ParseOnStatistic(text); err != nil {
		return b, err
	}
	c, err := b.InUnits(big.NewRat(1, 1))
	if err == nil {
		b.Min, b.Max = c.normal.extent()
	}
	return b, err
}

// extent returns bounds on the fractions at which a normalized condition on one axis holds. It takes them from the
// linear comparisons, such as 2s <= 5, and a bound that none of those gives is nil. Condition.Linear can't serve,
// since it is right only at whole numbers.
func (n *node) extent() (lo, hi *big.Rat) {
	if n.op == opChain {
		return n.comparisonExtent()
	}
	var los, his []*big.Rat
	for _, arg := range n.args {
		lo, hi := arg.extent()
		los, his = append(los, lo), append(his, hi)
	}
	pick := func(ends []*big.Rat, greatest bool) *big.Rat {
		known := slices.DeleteFunc(slices.Clone(ends), func(end *big.Rat) bool { return end == nil })
		switch {
		case len(known) == 0 || n.op == opOr && len(known) < len(ends):
			return nil
		case greatest:
			return slices.MaxFunc(known, (*big.Rat).Cmp)
		}
		return slices.MinFunc(known, (*big.Rat).Cmp)
	}
	return pick(los, n.op == opAnd), pick(his, n.op == opOr)
}

func (n *node) comparisonExtent() (lo, hi *big.Rat) {
	excess := combine(opSum, n.args[0], combine(opNeg, n.args[1]))
	isOther := func(n *node) bool {
		return !slices.Contains([]op{opConst, opAxis, opNeg, opSum, opMul}, n.op) ||
			n.op == opMul && n.args[0].reads() != nil && n.args[1].reads() != nil
	}
	if excess.all(isOther) != nil {
		return nil, nil
	}
	atZero := excess.valueAt([]int{0})
	slope := new(big.Int).Sub(excess.valueAt([]int{1}), atZero)
	if slope.Sign() == 0 {
		return nil, nil
	}
	root := new(big.Rat).SetFrac(new(big.Int).Neg(atZero), slope)
	if !n.relations[0].accepts(-slope.Sign()) {
		lo = root
	}
	if !n.relations[0].accepts(slope.Sign()) {
		hi = root
	}
	return lo, hi
}
