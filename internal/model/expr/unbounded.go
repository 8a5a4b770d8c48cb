package expr

import (
	"cmp"
	"math"
	"math/big"
)

// A Search sees only a finite box. But a condition keeps paths within bounds only if it fails all the way out to
// infinity. So this file has interval arithmetic in floats, whose ends may be infinite.

// FailsWithin reports whether the condition is seen to fail all over a box, whose sides may be infinite.
func (c *Condition) FailsWithin(lo, hi []float64) bool {
	return c.normal.verdictWithin(lo, hi) == Fails
}

func (n *node) verdictWithin(lo, hi []float64) Verdict {
	if n.op != opChain {
		return joinVerdicts(n.op, len(n.args), func(i int) Verdict { return n.args[i].verdictWithin(lo, hi) })
	}
	left, right := n.args[0].within(lo, hi), n.args[1].within(lo, hi)
	return n.relations[0].verdict(outcomesBetween(cmp.Compare(left.lo, right.hi), cmp.Compare(left.hi, right.lo)))
}

// A floatInterval has whole numbers or infinities for ends.
type floatInterval struct{ lo, hi float64 }

// around returns an interval that holds the exact results of which the given floats are roundings. A NaN stands for
// 0, since it comes from 0 times an infinite end.
func around(values ...float64) floatInterval {
	const exact, slack = 1 << 53, 1e-9
	r := floatInterval{math.MaxFloat64, -math.MaxFloat64}
	for _, v := range values {
		switch size := math.Abs(v); {
		case math.IsNaN(v):
			r = floatInterval{min(r.lo, 0), max(r.hi, 0)}
		case size < exact:
			r = floatInterval{min(r.lo, v), max(r.hi, v)}
		default:
			margin := slack * min(size, math.MaxFloat64)
			r = floatInterval{min(r.lo, min(v, math.MaxFloat64)-margin), max(r.hi, max(v, -math.MaxFloat64)+margin)}
		}
	}
	return r
}

func (r floatInterval) abs() floatInterval {
	return floatInterval{max(r.lo, -r.hi, 0), max(r.hi, -r.lo)}
}

// within returns the interval of a bound integer in a box.
func (n *node) within(lo, hi []float64) floatInterval {
	switch n.op {
	case opConst:
		value, _ := new(big.Float).SetInt(n.value).Float64()
		return around(value)
	case opAxis:
		return around(lo[n.axis], hi[n.axis])
	case opNeg:
		a := n.args[0].within(lo, hi)
		return floatInterval{-a.hi, -a.lo}
	case opAbs:
		return n.args[0].within(lo, hi).abs()
	case opSum, opMul, opMin, opMax, opMod, opPow, opDiv:
		a := n.args[0].within(lo, hi)
		for _, arg := range n.args[1:] {
			a = a.with(n.op, arg.within(lo, hi))
		}
		return a
	}
	return floatInterval{math.Inf(-1), math.Inf(1)}
}

// with is applyToIntervals in floats, for two operands. A divisor or an exponent must be a constant.
func (r floatInterval) with(op op, b floatInterval) floatInterval {
	switch {
	case op == opSum:
		return around(r.lo+b.lo, r.hi+b.hi)
	case op == opMul:
		return around(r.lo*b.lo, r.lo*b.hi, r.hi*b.lo, r.hi*b.hi)
	case op == opMin:
		return floatInterval{min(r.lo, b.lo), min(r.hi, b.hi)}
	case op == opMax:
		return floatInterval{max(r.lo, b.lo), max(r.hi, b.hi)}
	case op == opMod:
		return around(0, b.lo, b.hi)
	case b.lo < b.hi: // which is too large to be exact
		return floatInterval{math.Inf(-1), math.Inf(1)}
	case op == opDiv: // a quotient may have been rounded up to a whole number
		return around(math.Floor(r.lo/b.lo)-1, math.Floor(r.lo/b.lo), math.Floor(r.hi/b.lo)-1, math.Floor(r.hi/b.lo))
	case math.Mod(b.lo, 2) == 0:
		r = r.abs()
	}
	return around(math.Pow(r.lo, b.lo), math.Pow(r.hi, b.lo))
}
