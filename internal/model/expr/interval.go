package expr

import (
	"cmp"
	"math/big"
	"slices"
)

// An interval holds every value that a number takes in a box, and perhaps more. Each
// operation is bounded from its operands' intervals alone (Moore, Interval Analysis, 1966),
// so with x in 0..9 the interval of x-x is -9..9. Too wide an interval can cost speed, or
// run into the limit on bits, but never gives a wrong value.
type interval struct{ lo, hi *big.Int }

// enclosing returns the least interval that holds the values.
func enclosing(values ...*big.Int) interval {
	return interval{apply(opMin, values), apply(opMax, values)}
}

// fitsWord reports whether every value fits an int64. It leaves out -2^63, so that negating
// and dividing can't overflow.
func (r interval) fitsWord() bool { return r.bits() < 64 }

func (r interval) bits() int { return max(r.lo.BitLen(), r.hi.BitLen()) }

func (r interval) abs() interval {
	sizes := enclosing(new(big.Int).Abs(r.lo), new(big.Int).Abs(r.hi))
	if r.lo.Sign() < 0 && r.hi.Sign() > 0 {
		sizes.lo = new(big.Int)
	}
	return sizes
}

// outcomes returns the ways in which a value in r can compare with one in other.
func (r interval) outcomes(other interval) relation {
	return outcomesBetween(r.lo.Cmp(other.hi), r.hi.Cmp(other.lo))
}

// applyToIntervals returns an interval that holds the result of apply for any operands in
// args. It handles every operation but opPow, which needs a budget.
func applyToIntervals(op op, args []interval) interval {
	at := func(values ...*big.Int) *big.Int { return apply(op, values) }
	a := args[0]
	switch op {
	case opNeg:
		return interval{at(a.hi), at(a.lo)}
	case opAbs:
		return a.abs()
	case opMul:
		b := args[1]
		return enclosing(at(a.lo, b.lo), at(a.lo, b.hi), at(a.hi, b.lo), at(a.hi, b.hi))
	case opDiv:
		return enclosing(at(a.lo, args[1].lo), at(a.hi, args[1].lo))
	case opMod:
		divisor := args[1].lo
		if apply(opDiv, []*big.Int{a.lo, divisor}).Cmp(apply(opDiv, []*big.Int{a.hi, divisor})) == 0 {
			return interval{at(a.lo, divisor), at(a.hi, divisor)}
		}
		return enclosing(new(big.Int), new(big.Int).Sub(divisor, big.NewInt(int64(divisor.Sign()))))
	}
	los, his := make([]*big.Int, len(args)), make([]*big.Int, len(args))
	for i, arg := range args {
		los[i], his[i] = arg.lo, arg.hi
	}
	if op == opGCD {
		return interval{new(big.Int), enclosing(append(los, his...)...).abs().hi}
	}
	// A sum, min or max never falls as an operand rises.
	return interval{at(los...), at(his...)}
}

// raise returns the interval of a power. An odd power never falls as its base rises, and
// nor does an even one as the base's absolute value rises, so the ends give the ends.
func (r interval) raise(exponent *big.Int, powers *powerBudget, start int) (interval, error) {
	if exponent.Bit(0) == 0 {
		r = r.abs()
	}
	lo, err := powers.raise(r.lo, exponent, start)
	if err != nil {
		return interval{}, err
	}
	hi, err := powers.raise(r.hi, exponent, start)
	return interval{lo, hi}, err
}

// bounds returns a number's interval. Both ends are nil if the interval is too large to work out quickly.
func (c *compiler) bounds(n *node) interval {
	const mostBits = 1 << 12 // a product of this size takes about a microsecond
	args := make([]compiled, len(n.args))
	for i, arg := range n.args {
		if args[i].interval = c.bounds(arg); args[i].lo == nil {
			return interval{}
		}
	}
	if n.op == opPow && args[0].bits() > 1 && n.args[1].value.Cmp(big.NewInt(int64(mostBits/args[0].bits()))) > 0 {
		return interval{}
	}
	if own, err := c.interval(n, args); err == nil && own.bits() <= mostBits {
		return own
	}
	return interval{}
}

func (c *compiler) interval(n *node, args []compiled) (interval, error) {
	switch n.op {
	case opConst:
		return interval{n.value, n.value}, nil
	case opAxis:
		return c.box[n.axis], nil
	case opLookup:
		return n.lookup.over(c.box), nil
	case opCell:
		return cellInterval(n.cells, args[0].interval, args[1].interval), nil
	case opExp:
		return args[0].exponential(args[1].interval, &c.powers, n.start)
	case opPow:
		return args[0].raise(n.args[1].value, &c.powers, n.start)
	}
	intervals := make([]interval, len(args))
	for i, arg := range args {
		intervals[i] = arg.interval
	}
	return applyToIntervals(n.op, intervals), nil
}

// A wordInterval is an interval in int64.
type wordInterval struct{ lo, hi int64 }

type boundsFunc = func(lo, hi []int) wordInterval

func (r wordInterval) outcomes(other wordInterval) relation {
	return outcomesBetween(cmp.Compare(r.lo, other.hi), cmp.Compare(r.hi, other.lo))
}

func (r wordInterval) abs() wordInterval { return wordInterval{max(r.lo, -r.hi, 0), max(r.hi, -r.lo)} }

func (r wordInterval) times(other wordInterval) wordInterval {
	a, b, c, d := r.lo*other.lo, r.lo*other.hi, r.hi*other.lo, r.hi*other.hi
	return wordInterval{min(a, b, c, d), max(a, b, c, d)}
}

// wordBounds compiles a function that returns a number's interval in any box within the compiler's box. Such an
// interval lies within the interval for the whole box, so it fits an int64 if that one does. If that one doesn't,
// wordBounds returns nil.
func (c *compiler) wordBounds(n *node) boundsFunc {
	c.powers = powerBudget{}
	whole, err := c.number(n)
	if err != nil || !whole.fitsWord() {
		return nil
	}
	switch n.op {
	case opCell:
		values := wordInterval{whole.lo.Int64(), whole.hi.Int64()}
		return func(_, _ []int) wordInterval { return values }
	case opConst:
		value := n.value.Int64()
		return func(_, _ []int) wordInterval { return wordInterval{value, value} }
	case opAxis:
		return func(lo, hi []int) wordInterval { return wordInterval{int64(lo[n.axis]), int64(hi[n.axis])} }
	}
	var args []boundsFunc
	for _, arg := range n.args {
		args = append(args, c.wordBounds(arg))
	}
	if slices.ContainsFunc(args, func(arg boundsFunc) bool { return arg == nil }) {
		return nil
	}
	if n.op == opMul { // the commonest, which is worth a closure of its own
		a, b := args[0], args[1]
		return func(lo, hi []int) wordInterval { return a(lo, hi).times(b(lo, hi)) }
	}
	return func(lo, hi []int) wordInterval {
		a := args[0](lo, hi)
		switch n.op {
		case opNeg:
			return wordInterval{-a.hi, -a.lo}
		case opAbs:
			return a.abs()
		case opGCD:
			a = a.abs()
		}
		for _, arg := range args[1:] {
			a = applyToWordIntervals(n.op, a, arg(lo, hi))
		}
		return a
	}
}

// applyToWordIntervals is applyToIntervals in int64, for two operands. A partial sum may overflow, which is harmless
// for the reason that wordCode gives.
func applyToWordIntervals(op op, a, b wordInterval) wordInterval {
	between := func(x, y int64) wordInterval { return wordInterval{min(x, y), max(x, y)} }
	switch op {
	case opSum:
		return wordInterval{a.lo + b.lo, a.hi + b.hi}
	case opDiv:
		return between(floorDiv(a.lo, b.lo), floorDiv(a.hi, b.lo))
	case opMod:
		if quotient := floorDiv(a.lo, b.lo); quotient == floorDiv(a.hi, b.lo) {
			return wordInterval{a.lo - quotient*b.lo, a.hi - quotient*b.lo}
		}
		return between(0, b.lo-(b.lo>>63|1))
	case opMin:
		return wordInterval{min(a.lo, b.lo), min(a.hi, b.hi)}
	case opMax:
		return wordInterval{max(a.lo, b.lo), max(a.hi, b.hi)}
	case opGCD:
		return wordInterval{0, max(a.hi, b.abs().hi)}
	}
	if b.lo%2 == 0 {
		a = a.abs()
	}
	return wordInterval{raiseWord(a.lo, b.lo), raiseWord(a.hi, b.lo)}
}
