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
	s := splitter{room: min(maxInequalities, maxCoefficients/max(axes, 1))}
	var others []*node
	for _, conjunct := range n.conjuncts() {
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

// An expander finds the linear inequalities in a comparison. If a number can be written as the
// greatest of some linear forms, then it is at most 0 exactly where every one of them is:
//
//	abs(x) + abs(y) - 5  =  max(x+y-5, x-y-5, -x+y-5, -x-y-5)
//
// so abs(x) + abs(y) <= 5 is four inequalities. Such a number is a convex function of the point,
// apart from rounding. Sums, positive multiples and maxima of convex functions are convex, but
// their negatives in general are not: abs(x) >= 5 is two separate pieces, which no inequalities
// joined by "and" describe. So a minus sign is never applied to a result. It is carried down
// the tree, as the argument negate, and on the way it turns a min into a max.

// A form is a linear function of the point, divided and rounded down: ⌊(Σ coef·p[axis] +
// offset) / divisor⌋. The divisor lets y <= x//2 be linear. Forms share their terms and
// numbers, so those must not be changed.
type form struct {
	terms   []term // ascending by axis; no coefficient is 0
	offset  *big.Int
	divisor *big.Int // positive
}

type term struct {
	axis int
	coef *big.Int
}

// A convex is a number written as the greatest of some forms. Nil stands for a number that
// can't be written so, or not within the limits, and every operation passes nil on.
type convex []form

func constantForm(value *big.Int) convex { return convex{{offset: value, divisor: big.NewInt(1)}} }

// These bound the time and memory of all of a condition's expansions. A comparison that
// would pass them stays in the rest, which gives the same count more slowly.
const (
	maxExpansionWords = 16 << 20 // machine words in all the forms that are built
	maxFormBits       = 1 << 14  // in one number of a form, since a gcd takes quadratic time
)

// expander rewrites numbers as the greatest of some forms.
type expander struct {
	maxForms int // in one convex
	words    int // of all the forms built so far
}

// expand rewrites the bound number n, or -n if negate is set. The caller owns the slice.
func (e *expander) expand(n *node, negate bool) convex {
	switch n.op {
	case opConst:
		return constantForm(withSign(n.value, negate))
	case opAxis:
		one := big.NewInt(1)
		return convex{{terms: []term{{n.axis, withSign(one, negate)}}, offset: new(big.Int), divisor: one}}
	case opNeg:
		return e.expand(n.args[0], !negate)
	case opSum:
		return e.expandSum(n.args, negate)
	case opMul:
		return e.expandProduct(n.args[0], n.args[1], negate)
	case opDiv:
		return e.expandQuotient(n.args[0], n.args[1].value, negate)
	case opPow:
		exponent := n.args[1].value
		if exponent.Sign() == 0 {
			return constantForm(withSign(big.NewInt(1), negate))
		}
		if isOne(exponent) {
			return e.expand(n.args[0], negate)
		}
	case opAbs:
		if !negate {
			return e.greatest(e.expand(n.args[0], false), e.expand(n.args[0], true))
		}
	case opMin, opMax:
		// max(a, b) is convex, and so is -min(a, b), which is max(-a, -b).
		if len(n.args) == 1 || (n.op == opMin) == negate {
			result := e.expand(n.args[0], negate)
			for i := 1; i < len(n.args) && result != nil; i++ {
				result = e.greatest(result, e.expand(n.args[i], negate))
			}
			return result
		}
	}
	return nil
}

// expandSum adds by halves, so that sum(*) doesn't copy its terms once for each axis.
func (e *expander) expandSum(terms []*node, negate bool) convex {
	if len(terms) == 1 {
		return e.expand(terms[0], negate)
	}
	first := e.expandSum(terms[:len(terms)/2], negate)
	if first == nil {
		return nil
	}
	return e.add(first, e.expandSum(terms[len(terms)/2:], negate))
}

// expandProduct expands a product, which is linear only if one side is a constant.
func (e *expander) expandProduct(factor, other *node, negate bool) convex {
	if factor.op != opConst {
		factor, other = other, factor
	}
	if factor.op != opConst {
		return nil
	}
	if factor.value.Sign() == 0 {
		return constantForm(factor.value)
	}
	size := new(big.Int).Abs(factor.value)
	forms := e.expand(other, negate != (factor.value.Sign() < 0))
	if isOne(size) {
		return forms
	}
	for i, f := range forms {
		forms[i] = f.numeratorTimes(size)
		// A multiple of a rounded quotient is no form: 2⌊x/2⌋ is not ⌊2x/2⌋.
		if !isOne(f.divisor) || !e.afford(forms[i]) {
			return nil
		}
	}
	return forms
}

// expandQuotient expands a quotient by a constant. For positive c and d,
//
//	⌊a/-d⌋ = ⌊-a/d⌋           moves the divisor's sign to the dividend,
//	-⌊a/d⌋ = ⌊(-a+d-1)/d⌋     moves a negation there too, and
//	⌊⌊a/c⌋/d⌋ = ⌊a/(c·d)⌋     divides a form that already rounds.
func (e *expander) expandQuotient(dividend *node, divisor *big.Int, negate bool) convex {
	size := new(big.Int).Abs(divisor)
	forms := e.expand(dividend, negate != (divisor.Sign() < 0))
	if negate {
		forms = e.add(forms, constantForm(new(big.Int).Sub(size, big.NewInt(1))))
	}
	for i, f := range forms {
		forms[i].divisor = new(big.Int).Mul(f.divisor, size)
		if !e.afford(forms[i]) {
			return nil
		}
	}
	return forms
}

// greatest returns max(a, b). It may reuse a's storage.
func (e *expander) greatest(a, b convex) convex {
	if a == nil || b == nil || len(a)+len(b) > e.maxForms {
		return nil
	}
	return append(a, b...)
}

// add returns a + b, which is the greatest of the sums of a form of a and a form of b. The
// numbers of forms multiply, so a sum of d absolute values has 2^d.
func (e *expander) add(a, b convex) convex {
	if a == nil || b == nil || len(a)*len(b) > e.maxForms {
		return nil
	}
	sums := make(convex, 0, len(a)*len(b))
	for _, f := range a {
		for _, g := range b {
			sum, ok := f.plus(g)
			if !ok || !e.afford(sum) {
				return nil
			}
			sums = append(sums, sum)
		}
	}
	return sums
}

// afford charges for a new form, and reports whether it is within the limits.
func (e *expander) afford(f form) bool {
	widest := max(f.offset.BitLen(), f.divisor.BitLen())
	e.words += 2 + len(f.offset.Bits()) + len(f.divisor.Bits())
	for _, t := range f.terms {
		widest = max(widest, t.coef.BitLen())
		e.words += 2 + len(t.coef.Bits())
	}
	return widest <= maxFormBits && e.words <= maxExpansionWords
}

// plus returns f + g, by the rule ⌊a/d⌋ + b = ⌊(a+d·b)/d⌋. It fails if both forms round.
func (f form) plus(g form) (sum form, ok bool) {
	if !isOne(g.divisor) {
		f, g = g, f
	}
	if !isOne(g.divisor) {
		return form{}, false
	}
	g = g.numeratorTimes(f.divisor)
	return form{addTerms(f.terms, g.terms), new(big.Int).Add(f.offset, g.offset), f.divisor}, true
}

// numeratorTimes multiplies the terms and the offset by a factor, and keeps the divisor.
func (f form) numeratorTimes(factor *big.Int) form {
	if isOne(factor) {
		return f
	}
	terms := make([]term, len(f.terms))
	for i, t := range f.terms {
		terms[i] = term{t.axis, new(big.Int).Mul(t.coef, factor)}
	}
	return form{terms, new(big.Int).Mul(f.offset, factor), f.divisor}
}

// addTerms merges two lists of terms that ascend by axis, and drops the terms that cancel.
func addTerms(a, b []term) []term {
	sum := make([]term, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].axis < b[0].axis:
			sum, a = append(sum, a[0]), a[1:]
		case a[0].axis > b[0].axis:
			sum, b = append(sum, b[0]), b[1:]
		default:
			if coef := new(big.Int).Add(a[0].coef, b[0].coef); coef.Sign() != 0 {
				sum = append(sum, term{a[0].axis, coef})
			}
			a, b = a[1:], b[1:]
		}
	}
	return append(append(sum, a...), b...)
}

func isOne(x *big.Int) bool { return x.IsInt64() && x.Int64() == 1 }

func withSign(x *big.Int, negate bool) *big.Int {
	if negate {
		return new(big.Int).Neg(x)
	}
	return x
}
