package expr

import (
	"math/big"
	"slices"
)

// This file evaluates a bound tree exactly, at one point. It is slow, and defines what every operation means. Binding
// uses it to fold constants, and the plain DP to check the faster evaluators.

// apply computes a bound operation, which may read a map.
func (n *node) apply(args []*big.Int) *big.Int {
	if n.op == opCell {
		return n.cells.At(args[0], args[1])
	}
	return apply(n.op, args)
}

// apply computes an operation on numbers exactly. It defines their meaning, which words.go
// and interval.go must agree with. It changes no operand, but may return one.
func apply(op op, args []*big.Int) *big.Int {
	result := new(big.Int)
	switch op {
	case opNeg:
		return result.Neg(args[0])
	case opAbs:
		return result.Abs(args[0])
	case opMul:
		return result.Mul(args[0], args[1])
	case opDiv:
		result, _ = floorDivMod(args[0], args[1])
	case opMod:
		_, result = floorDivMod(args[0], args[1])
	case opPow:
		return result.Exp(args[0], args[1], nil)
	case opExp:
		return result.Exp(args[0], atLeastZero(args[1]), nil)
	case opSum:
		for _, arg := range args {
			result.Add(result, arg)
		}
	case opGCD:
		for _, arg := range args {
			result.GCD(nil, nil, result, arg)
		}
	case opMin:
		return slices.MinFunc(args, (*big.Int).Cmp)
	case opMax:
		return slices.MaxFunc(args, (*big.Int).Cmp)
	}
	return result
}

// floorDivMod divides and rounds down, so the remainder has the divisor's sign. Neither
// big.Int.Quo nor big.Int.Div does that for every pair of signs.
func floorDivMod(a, b *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(a, b, new(big.Int))
	if remainder.Sign() == -b.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, b)
	}
	return quotient, remainder
}

// holds evaluates a bound condition at p.
func (n *node) holds(p []int) bool {
	switch n.op {
	case opNot:
		return !n.args[0].holds(p)
	case opAnd:
		return !slices.ContainsFunc(n.args, func(arg *node) bool { return !arg.holds(p) })
	case opOr:
		return slices.ContainsFunc(n.args, func(arg *node) bool { return arg.holds(p) })
	}
	for i, r := range n.relations {
		if !r.accepts(compareAt(n.args[i], n.args[i+1], p)) {
			return false
		}
	}
	return true
}

// compareAt compares two bound numbers at p, and returns -1, 0 or 1.
func compareAt(left, right *node, p []int) int {
	if left.fraction || right.fraction {
		return left.fractionAt(p).Cmp(right.fractionAt(p))
	}
	return left.valueAt(p).Cmp(right.valueAt(p))
}

// valueAt evaluates at p a bound number that is no fraction. The result must not be changed.
func (n *node) valueAt(p []int) *big.Int {
	switch n.op {
	case opConst:
		return n.value
	case opAxis:
		return big.NewInt(int64(p[n.axis]))
	case opLookup:
		return n.lookup.at(p)
	}
	args := make([]*big.Int, 0, 4)
	for _, arg := range n.args {
		args = append(args, arg.valueAt(p))
	}
	return n.apply(args)
}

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

// checkSize refuses a value over maxBits, and blames the text at the offset start.
func checkSize(value *big.Int, start int) error {
	if value.BitLen() > maxBits {
		return tooManyBits(start)
	}
	return nil
}

func tooManyBits(start int) error {
	return limitAt(start, "a value here can pass the limit of 2^20 bits; use smaller numbers or powers")
}

// powerBudget counts the bits of the powers computed so far. Only powers make
// large values from short text, and thousands of them, each within the limit,
// would take minutes.
type powerBudget struct{ bits int }

// maxPowerBits is a powerBudget's limit: the bits of 128 powers of the largest size.
const maxPowerBits = 128 * maxBits

// raise returns base^exponent, for an exponent of 0 or more, and charges it to the budget.
// A power that is certain to be too large is refused before it is computed.
func (b *powerBudget) raise(base, exponent *big.Int, start int) (*big.Int, error) {
	// A power of -1, 0 or 1 depends only on whether the exponent, however huge, is odd.
	if base.BitLen() <= 1 && exponent.Sign() > 0 {
		return new(big.Int).Exp(base, big.NewInt(int64(2-exponent.Bit(0))), nil), nil
	}
	if exponent.Cmp(big.NewInt(maxBits)) > 0 || int64(base.BitLen()-1)*exponent.Int64() > maxBits {
		return nil, tooManyBits(start)
	}
	power := new(big.Int).Exp(base, exponent, nil)
	if err := b.charge(power.BitLen(), start); err != nil {
		return nil, err
	}
	return power, checkSize(power, start)
}

// charge adds the bits of a value to the budget, and blames the text at the offset start if that is spent.
func (b *powerBudget) charge(bits, start int) error {
	b.bits += bits
	if b.bits > maxPowerBits {
		return limitAt(start, "the powers and fractions up to here pass the limit of 2^27 bits in all; "+
			"use fewer or smaller ones")
	}
	return nil
}
