package expr

import (
	"math/big"
	"slices"
)

// A Value is the number in a weight or a statistic: an exact fraction that may depend on
// a path's point, t and last step.
//
// A DP works in integers, so a value is split into its Content, which is a constant, and
// a quotient of two integer expressions:
//
//	(x-dx/2) / (3y)   with dx = 1   is   1/6 · (2x-1) / y
//
// One that has no such form, as 1 - 1/x has not, is worked out in fractions at each point.
type Value struct {
	root *node
	quotient
	split bool // quotient is valid; otherwise its content is 1
}

// Value binds the value of a weight, as Test does a condition.
func (e *Expr) Value(axes int, vars Vars, step []int) (*Value, error) {
	return e.value(binder{source: e.source, vars: vars, axes: axes, step: step, anyDivisor: true})
}

// Statistic is Value with no step, for a value that may divide only by constants.
func (e *Expr) Statistic(axes int, vars Vars) (*Value, error) {
	return e.value(binder{source: e.source, vars: vars, axes: axes})
}

func (e *Expr) value(b binder) (*Value, error) {
	if err := e.source.needNumber(e.root); err != nil {
		return nil, err
	}
	b.anyExponent = true
	root, err := b.bind(e.root)
	if err != nil {
		return nil, err
	}
	return newValue(root), nil
}

func newValue(root *node) *Value {
	q, ok := splitQuotient(root)
	if !ok {
		q = quotient{content: big.NewRat(1, 1)}
	}
	return &Value{root, q, ok}
}

// Constant returns the value that is the same fraction everywhere.
func Constant(over, under int64) *Value {
	return newValue(combine(opRatio, constant(span{}, big.NewInt(over)), constant(span{}, big.NewInt(under))))
}

// Product multiplies some values. That of none is 1.
func Product(values ...*Value) *Value {
	root := constant(span{}, big.NewInt(1))
	for _, v := range values {
		root = combine(opMul, root, v.root)
	}
	return newValue(root)
}

// Sum adds some values. That of none is 0.
func Sum(values ...*Value) *Value {
	terms := []*node{constant(span{}, new(big.Int))}
	for _, v := range values {
		terms = append(terms, v.root)
	}
	return newValue(combine(opSum, terms...))
}

// Content returns the value's constant factor, which must not be changed.
func (v *Value) Content() *big.Rat { return v.content }

// Varies reports whether the value is anything but its Content.
func (v *Value) Varies() bool { return v.over != nil || v.Divides() }

// Reads returns the axes that the value mentions, in order.
func (v *Value) Reads() []int { return v.root.reads() }

// Divides reports whether the value, apart from its Content, may be a fraction or undefined.
func (v *Value) Divides() bool { return !v.split || v.under != nil }

// IsLinear reports whether the value is a constant plus multiples of the axes.
func (v *Value) IsLinear() bool {
	if v.Divides() {
		return false
	}
	forms := (&expander{maxForms: 1}).expand(orOne(v.over), false)
	return len(forms) == 1 && isOne(forms[0].divisor)
}

// String returns a standard spelling. Shards store a hash of it, so it must never change.
func (v *Value) String() string { return v.root.spelling() }

// At returns the value at any point, or nil if it is undefined there. It is the slow
// reference: it reads the syntax tree, and not the split.
func (v *Value) At(p []int) *big.Rat { return v.root.fractionAt(p) }

func (n *node) fractionAt(p []int) *big.Rat {
	if n.ratio != nil {
		return new(big.Rat).Set(n.ratio)
	}
	if len(n.args) == 0 {
		return new(big.Rat).SetInt(n.valueAt(p))
	}
	args := make([]*big.Rat, len(n.args))
	for i, arg := range n.args {
		args[i] = arg.fractionAt(p)
		if args[i] == nil {
			return nil
		}
	}
	if n.op == opCell {
		return new(big.Rat).SetInt(n.cells.At(args[0].Num(), args[1].Num()))
	}
	return applyToFractions(n.op, args)
}

// applyToFractions is apply for fractions. It returns nil for a division by zero.
func applyToFractions(op op, args []*big.Rat) *big.Rat {
	result, a := new(big.Rat), args[0]
	switch op {
	case opRatio:
		if args[1].Sign() == 0 {
			return nil
		}
		return result.Quo(a, args[1])
	case opMul:
		return result.Mul(a, args[1])
	case opPower, opExp:
		result, _ = power(a, args[1])
		return result
	case opPow:
		return result.SetFrac(apply(op, []*big.Int{a.Num(), args[1].Num()}), apply(op, []*big.Int{a.Denom(), args[1].Num()}))
	}
	// The others commute with scaling, so they can be done over a common denominator.
	unit := CommonUnit(args...)
	wholes := make([]*big.Int, len(args))
	for i, arg := range args {
		wholes[i] = new(big.Rat).Quo(arg, unit).Num()
	}
	result.SetInt(apply(op, wholes))
	if op == opDiv {
		return result
	}
	return result.Mul(result, unit)
}

// CommonUnit returns the greatest fraction of which all the given ones are whole
// multiples: 1/6 for 1/2 and −2/3. If all are 0 it is 1.
func CommonUnit(fractions ...*big.Rat) *big.Rat {
	over, under := new(big.Int), big.NewInt(1)
	for _, f := range fractions {
		over.GCD(nil, nil, over, f.Num())
		under.Mul(under, new(big.Int).Quo(f.Denom(), new(big.Int).GCD(nil, nil, under, f.Denom())))
	}
	if over.Sign() == 0 {
		over.SetInt64(1)
	}
	return new(big.Rat).SetFrac(over, under)
}

// An Evaluator gives a value, without its Content, as a quotient of two integers, at the
// points of a box. The divisor is 0 where the value is undefined. It is safe for concurrent use.
type Evaluator struct {
	// Least and Most bound the dividend. They are nil only for some values that Divide.
	Least, Most *big.Int

	whole       *node // nil if the value is split
	over, under compiled
}

// Compile returns the value's evaluator for the box from lo to hi.
func (v *Value) Compile(lo, hi []int) (*Evaluator, error) {
	if !v.split {
		return &Evaluator{whole: v.root}, nil
	}
	parts, err := newCompiler(lo, hi).numbers([]*node{orOne(v.over), orOne(v.under)})
	if err != nil {
		return nil, err
	}
	return &Evaluator{Least: parts[0].lo, Most: parts[0].hi, over: parts[0], under: parts[1]}, nil
}

// Words returns functions for the dividend and the divisor, or false unless both always fit a word.
func (e *Evaluator) Words() (over, under func(p []int) int64, fit bool) {
	return e.over.word, e.under.word, e.over.word != nil && e.under.word != nil
}

// At returns the dividend and the divisor, which must not be changed.
func (e *Evaluator) At(p []int) (over, under *big.Int) {
	if e.whole == nil {
		return e.over.asBig()(p), e.under.asBig()(p)
	}
	if f := e.whole.fractionAt(p); f != nil {
		return f.Num(), f.Denom()
	}
	return new(big.Int), new(big.Int)
}

// A quotient is content · over / under. Those two are bound integer expressions, and nil stands for 1.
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
		return quotient{applyToFractions(n.op, contents), each(a.over), each(a.under)}, a.under == nil || n.op == opAbs || contents[1].Sign() > 0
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
