package expr

import "math/big"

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

// At returns the value at any point, or nil if it divides by zero there. It is the slow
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
