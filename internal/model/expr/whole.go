package expr

import (
	"math/big"
	"slices"
)

// A Whole is a value times a scale that clears its denominator, for a DP that works in integers.
type Whole struct {
	Bits   float64 // its size is at most 2^Bits
	Signed bool    // it may be negative

	constant *big.Int
	varies   *Evaluator // nil if the value is constant
}

// Whole returns the value times a scale, for the box from lo to hi. The value must not Divide, and the
// scale must make its Content a whole number.
func (v *Value) Whole(scale *big.Rat, lo, hi []int) (_ *Whole, err error) {
	w := &Whole{constant: new(big.Rat).Mul(v.content, scale).Num()}
	values := interval{w.constant, w.constant}
	if v.Varies() {
		if w.varies, err = v.Compile(lo, hi); err != nil {
			return nil, err
		}
		values = applyToIntervals(opMul, []interval{values, {w.varies.Least, w.varies.Most}})
	}
	if largest := values.abs().hi; largest.BitLen() > 1 {
		w.Bits = float64(new(big.Int).Sub(largest, big.NewInt(1)).BitLen())
	}
	w.Signed = values.lo.Sign() < 0
	return w, nil
}

// Varies reports whether the number depends on the point.
func (w *Whole) Varies() bool { return w.varies != nil }

// IsOne reports whether the number is 1 everywhere.
func (w *Whole) IsOne() bool { return w.varies == nil && isOne(w.constant) }

// At sets z to the number at a point, and returns z.
func (w *Whole) At(z *big.Int, p []int) *big.Int {
	if w.varies == nil {
		return z.Set(w.constant)
	}
	if word := w.varies.over.word; word != nil {
		return z.Mul(w.constant, z.SetInt64(word(p)))
	}
	return z.Mul(w.constant, w.varies.over.wide(p))
}

// Words returns the number as a function of the point. It must be known to fit an int64.
func (w *Whole) Words() func(p []int) int64 {
	factor := w.constant.Int64()
	if w.varies == nil || factor == 0 {
		return func([]int) int64 { return factor }
	}
	over := w.varies.over.word
	if factor == 1 {
		return over
	}
	return func(p []int) int64 { return factor * over(p) }
}

// ByAxis writes the value as a sum of values that each read one axis, and a constant, whose key is −1. It
// returns nil if it can't. It takes sums apart, and multiplies out nothing but constants.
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

// addTerms adds those of a factor times a bound integer, each to the list of the one axis that it reads.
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

func fractionNode(f *big.Rat) *node {
	return combine(opRatio, constant(span{}, f.Num()), constant(span{}, f.Denom()))
}
