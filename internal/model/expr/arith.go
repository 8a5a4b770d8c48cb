package expr

import (
	"math/big"
	"slices"
)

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
