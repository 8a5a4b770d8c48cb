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

// Value binds the value of a weight. The axes and the step are as for [Expr.Test].
func (e *Expr) Value(axes int, vars Vars, step []int) (*Value, error) {
	return e.value(binder{source: e.source, vars: vars, axes: axes, step: step, anyDivisor: true})
}

// Statistic binds the value of a statistic, which may divide only by constants. It is otherwise like Value with no
// step.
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

// Product returns the product of some values, which is 1 if there are none.
func Product(values ...*Value) *Value {
	root := constant(span{}, big.NewInt(1))
	for _, v := range values {
		root = combine(opMul, root, v.root)
	}
	return newValue(root)
}

// Sum returns the sum of some values, which is 0 if there are none.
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

// String returns a standard spelling. Values with the same spelling are equal at every point. Shards store a hash of
// the spelling of a parsed value, so that must never change.
func (v *Value) String() string { return v.root.spelling() }

// At returns the value at any point, or nil if it is undefined there. It is the slow
// reference: it reads the syntax tree, and not the split.
func (v *Value) At(p []int) *big.Rat { return v.root.fractionAt(p) }

// ByAxis writes the value as a sum of values that each read one axis, keyed by that axis. A constant term has the key
// −1. So 2(x+y^2)+1 gives 2x, 2y^2 and 1. ByAxis multiplies out nothing but constants, and returns nil if a term then
// reads two axes.
func (v *Value) ByAxis() map[int]*Value {
	terms := map[int][]*node{}
	if v.Divides() || !orOne(v.over).addTerms(terms, constant(span{}, big.NewInt(1))) {
		return nil
	}
	values, content := map[int]*Value{}, fractionNode(v.content)
	for axis, own := range terms {
		values[axis] = newValue(combine(opMul, content, combine(opSum, own...)))
	}
	return values
}

// addTerms splits factor·n into terms, and appends each term to the list of the axis that it reads. It returns false
// if a term reads two axes.
func (n *node) addTerms(terms map[int][]*node, factor *node) bool {
	switch reads := n.reads(); {
	case n.op == opSum:
		return !slices.ContainsFunc(n.args, func(arg *node) bool { return !arg.addTerms(terms, factor) })
	case n.op == opNeg:
		return n.args[0].addTerms(terms, constant(span{}, new(big.Int).Neg(factor.value)))
	case n.op == opMul && (n.args[0].op == opConst || n.args[1].op == opConst):
		by, other := n.args[0], n.args[1]
		if by.op != opConst {
			by, other = other, by
		}
		return other.addTerms(terms, constant(span{}, new(big.Int).Mul(factor.value, by.value)))
	case len(reads) <= 1:
		axis := append(reads, -1)[0]
		terms[axis] = append(terms[axis], combine(opMul, factor, n))
		return true
	}
	return false
}
