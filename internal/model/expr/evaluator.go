package expr

import "math/big"

// This file compiles a Value for the points of a box.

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

// Rows writes the dividend and the divisor at each point of a row. It may be called only if Words reports that both
// fit. If divisors is nil, only the dividends are written.
func (e *Evaluator) Rows(r *Row, dividends, divisors []int64) {
	if e.over.row(r, dividends); divisors != nil {
		e.under.row(r, divisors)
	}
}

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
