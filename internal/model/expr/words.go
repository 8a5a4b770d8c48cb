package expr

import (
	"cmp"
	"math/bits"
)

// This file compiles the operations that are proven to stay within an int64.

// wordCode compiles an operation whose operands and result are proven to fit an int64. A
// partial sum or an unused square may still overflow, which is harmless: the result is
// right modulo 2^64, and since it fits, it is exact.
func wordCode(n *node, args []compiled) wordFunc {
	switch n.op {
	case opConst:
		value := n.value.Int64()
		return func([]int) int64 { return value }
	case opAxis:
		axis := n.axis
		return func(p []int) int64 { return int64(p[axis]) }
	case opLookup:
		return n.lookup.words()
	case opSum:
		return sumWords(args)
	case opMin, opMax, opGCD:
		return reduceWords(n.op, args)
	}
	a := args[0].word
	switch n.op {
	case opNeg:
		return func(p []int) int64 { return -a(p) }
	case opAbs:
		return func(p []int) int64 { return absWord(a(p)) }
	case opMul:
		b := args[1].word
		return func(p []int) int64 { return a(p) * b(p) }
	case opCell:
		return cellWords(n, a, args[1].word)
	case opExp:
		b := args[1].word
		return func(p []int) int64 { return raiseWord(a(p), b(p)) }
	case opDiv:
		return divideWords(a, n.args[1].value.Int64())
	case opMod:
		return modWords(a, n.args[1].value.Int64())
	}
	return raiseWords(a, n.args[1].value.Int64())
}

// sumWords compiles a sum. It reads constants and axes in place, since calling a closure
// for each would cost more than the addition.
func sumWords(args []compiled) wordFunc {
	var offset int64
	var added, subtracted []int
	var others []wordFunc
	for _, arg := range args {
		switch n := arg.node; {
		case n.op == opConst:
			offset += n.value.Int64()
		case n.op == opAxis:
			added = append(added, n.axis)
		case n.op == opNeg && n.args[0].op == opAxis:
			subtracted = append(subtracted, n.args[0].axis)
		default:
			others = append(others, arg.word)
		}
	}
	// Two common shapes get closures without loops: x-5, and a sum such as x^2 + y^2 - 9.
	switch [3]int{len(added), len(subtracted), len(others)} {
	case [3]int{1, 0, 0}:
		axis := added[0]
		return func(p []int) int64 { return int64(p[axis]) + offset }
	case [3]int{0, 0, 2}:
		a, b := others[0], others[1]
		return func(p []int) int64 { return a(p) + b(p) + offset }
	}
	return func(p []int) int64 {
		sum := offset
		for _, axis := range added {
			sum += int64(p[axis])
		}
		for _, axis := range subtracted {
			sum -= int64(p[axis])
		}
		for _, other := range others {
			sum += other(p)
		}
		return sum
	}
}

// reduceWords compiles a min, a max or a gcd.
func reduceWords(op op, args []compiled) wordFunc {
	operands := make([]wordFunc, len(args))
	for i, arg := range args {
		operands[i] = arg.word
	}
	if op == opGCD {
		return func(p []int) int64 {
			var result int64
			for _, operand := range operands {
				result = gcdWords(result, absWord(operand(p)))
			}
			return result
		}
	}
	return func(p []int) int64 {
		result := operands[0](p)
		for _, operand := range operands[1:] {
			if op == opMin {
				result = min(result, operand(p))
			} else {
				result = max(result, operand(p))
			}
		}
		return result
	}
}

// divideWords compiles a division that rounds down, as a shift does.
func divideWords(a wordFunc, divisor int64) wordFunc {
	if isPowerOfTwo(divisor) {
		shift := bits.TrailingZeros64(uint64(divisor))
		return func(p []int) int64 { return a(p) >> shift }
	}
	return func(p []int) int64 { return floorDiv(a(p), divisor) }
}

// modWords compiles the remainder that goes with divideWords.
func modWords(a wordFunc, divisor int64) wordFunc {
	if isPowerOfTwo(divisor) {
		return func(p []int) int64 { return a(p) & (divisor - 1) }
	}
	return func(p []int) int64 { return floorMod(a(p), divisor) }
}

// floorDiv divides and rounds down. Go's / rounds toward 0, which is one too high when there
// is a remainder and its sign is not the divisor's. The xor of two numbers is negative exactly
// when their signs differ.
func floorDiv(dividend, divisor int64) int64 {
	if remainder := dividend % divisor; remainder != 0 && remainder^divisor < 0 {
		return dividend/divisor - 1
	}
	return dividend / divisor
}

// floorMod returns the remainder that goes with floorDiv, which has the divisor's sign.
func floorMod(dividend, divisor int64) int64 {
	remainder := dividend % divisor
	if remainder != 0 && remainder^divisor < 0 {
		return remainder + divisor
	}
	return remainder
}

// raiseWords compiles a power, by repeated squaring.
func raiseWords(a wordFunc, exponent int64) wordFunc {
	if exponent == 2 {
		return func(p []int) int64 {
			base := a(p)
			return base * base
		}
	}
	return func(p []int) int64 { return raiseWord(a(p), exponent) }
}

func raiseWord(base, exponent int64) int64 {
	power := int64(1)
	for ; exponent > 0; base, exponent = base*base, exponent>>1 {
		if exponent&1 != 0 {
			power *= base
		}
	}
	return power
}

func compareWords(left compiled, r relation, right compiled) testFunc {
	a, b := left.word, right.word
	if right.node.op == opConst {
		value := right.node.value.Int64()
		return func(p []int) bool { return r.accepts(cmp.Compare(a(p), value)) }
	}
	return func(p []int) bool { return r.accepts(cmp.Compare(a(p), b(p))) }
}

// gcdWords is Stein's binary algorithm, which needs no division. The operands must not be
// negative.
func gcdWords(a, b int64) int64 {
	if a == 0 || b == 0 {
		return a | b
	}
	twos := bits.TrailingZeros64(uint64(a | b))
	a >>= bits.TrailingZeros64(uint64(a))
	for b != 0 {
		b >>= bits.TrailingZeros64(uint64(b))
		a, b = min(a, b), absWord(a-b)
	}
	return a << twos
}

func absWord(x int64) int64     { return max(x, -x) }
func isPowerOfTwo(x int64) bool { return x > 0 && x&(x-1) == 0 }
