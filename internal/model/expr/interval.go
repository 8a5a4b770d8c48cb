package expr

import "math/big"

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
