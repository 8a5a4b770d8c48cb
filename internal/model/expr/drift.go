package expr

import (
	"math/big"
	"slices"
)

// This file finds what stays the same as a point moves along a strip. If the move is (3,3), then x gains 3,
// while x−y, x%3 and max(x,y)−y gain 0. All that it says holds for any two points of a box that are one move apart.

// Changes reports whether the condition may hold at one point of a box and fail at another that is one move away.
func (c *Condition) Changes(lo, hi, move []int) bool {
	return newCompiler(lo, hi).changes(c.normal, move)
}

// Changes reports whether the value may differ between two points of a box that are one move apart.
func (v *Value) Changes(lo, hi, move []int) bool {
	if !v.split {
		return slices.ContainsFunc(v.Reads(), func(axis int) bool { return move[axis] != 0 })
	}
	c := newCompiler(lo, hi)
	return !isZero(c.gain(orOne(v.over), move)) || !isZero(c.gain(orOne(v.under), move))
}

func (c *compiler) changes(n *node, move []int) bool {
	switch {
	case c.verdict(n) != Undecided:
		return false
	case n.op != opChain:
		return slices.ContainsFunc(n.args, func(arg *node) bool { return c.changes(arg, move) })
	}
	left, right := c.gain(n.args[0], move), c.gain(n.args[1], move)
	return left == nil || right == nil || left.Cmp(right) != 0
}

func isZero(gain *big.Int) bool { return gain != nil && gain.Sign() == 0 }

// gain returns what a move adds to a bound integer, or nil unless that is known to be the same everywhere.
func (c *compiler) gain(n *node, move []int) *big.Int {
	gains := make([]*big.Int, len(n.args))
	for i, arg := range n.args {
		gains[i] = c.gain(arg, move)
	}
	gain := n.gainFrom(gains, move)
	if gain == nil && n.op == opAbs && gains[0] != nil {
		if least := c.bounds(n.args[0]).lo; least != nil && least.Sign() >= 0 {
			return gains[0]
		}
	}
	if gain == nil {
		if values := c.bounds(n); values.lo != nil && values.lo.Cmp(values.hi) == 0 {
			return new(big.Int)
		}
	}
	return gain
}

// gainFrom does the work of gain for one operation, given the gain of each operand.
func (n *node) gainFrom(gains []*big.Int, move []int) *big.Int {
	differs := func(gain *big.Int) bool { return gain.Cmp(gains[0]) != 0 }
	switch {
	case n.op == opAxis:
		return big.NewInt(int64(move[n.axis]))
	case n.op == opMod && n.comesRound(move):
		return new(big.Int)
	case slices.Contains(gains, nil):
		return nil
	case n.op == opLookup && slices.ContainsFunc(n.lookup.axes, func(axis int) bool { return move[axis] != 0 }):
		return nil
	case !slices.ContainsFunc(gains, func(gain *big.Int) bool { return gain.Sign() != 0 }):
		return new(big.Int)
	case n.op == opNeg || n.op == opSum:
		return apply(n.op, gains)
	case (n.op == opMin || n.op == opMax) && !slices.ContainsFunc(gains, differs):
		return gains[0]
	case n.op == opMul && n.args[0].op == opConst:
		return new(big.Int).Mul(n.args[0].value, gains[1])
	case n.op == opMul && n.args[1].op == opConst:
		return new(big.Int).Mul(gains[0], n.args[1].value)
	case n.op != opDiv && n.op != opMod:
		return nil
	}
	switch quotient, remainder := floorDivMod(gains[0], n.args[1].value); {
	case remainder.Sign() != 0:
		return nil
	case n.op == opDiv:
		return quotient
	}
	return new(big.Int)
}

// comesRound reports whether a move leaves a remainder unchanged because its dividend is a polynomial, and each axis
// of the polynomial moves by a multiple of the divisor. So (x*x+y)%3 is unchanged by the move (3,6).
func (n *node) comesRound(move []int) bool {
	isOther := func(n *node) bool { return !slices.Contains([]op{opConst, opAxis, opNeg, opSum, opMul, opPow}, n.op) }
	shifts := func(axis int) bool {
		return new(big.Int).Rem(big.NewInt(int64(move[axis])), n.args[1].value).Sign() != 0
	}
	return n.args[0].all(isOther) == nil && !slices.ContainsFunc(n.reads(), shifts)
}

// Periods returns a likely period of each remainder in the condition: 3 for x%3, and 6 for x//2%3. The periods are
// only guesses, which Changes can confirm.
func (c *Condition) Periods() []int { return c.normal.periods() }

// Periods returns a likely period of each remainder in the value, as [Condition.Periods] does.
func (v *Value) Periods() []int { return append(orOne(v.over).periods(), orOne(v.under).periods()...) }

func (n *node) periods() (periods []int) {
	const smallBits = 20
	for _, remainder := range n.all(func(n *node) bool { return n.op == opMod }) {
		period := new(big.Int).Set(remainder.args[1].value)
		for _, quotient := range remainder.all(func(n *node) bool { return n.op == opDiv }) {
			period.Mul(period, quotient.args[1].value)
		}
		if period.BitLen() <= smallBits {
			periods = append(periods, int(absWord(period.Int64())))
		}
	}
	return periods
}
