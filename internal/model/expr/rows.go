package expr

import (
	"math"
	"math/bits"
)

// This file evaluates a compiled number or test along a row of points. It takes each operation in turn for many points,
// so the cost of finding out what comes next is shared among them.

// RowLength is the most points in a Row: as many as a word has bits.
const RowLength = 64

// A Row is N evenly spaced points: First, First+Along, First+2·Along, and so on. It is not safe for concurrent use.
type Row struct {
	First, Along []int
	N            int
	point        []int
}

// Advance moves the row on past its points.
func (r *Row) Advance() {
	for axis, x := range r.Along {
		r.First[axis] += r.N * x
	}
}

// Each visits the points one by one, in storage that it reuses.
func (r *Row) Each(visit func(i int, p []int)) {
	r.point = append(r.point[:0], r.First...)
	for i := range r.N {
		visit(i, r.point)
		for axis, x := range r.Along {
			r.point[axis] += x
		}
	}
}

// Where returns a word whose bit i is set if a test holds at point i.
func (r *Row) Where(holds func(p []int) bool) (word uint64) {
	r.Each(func(i int, p []int) {
		if holds(p) {
			word |= 1 << i
		}
	})
	return word
}

// All returns the word that has a bit for each point.
func (r *Row) All() uint64 { return math.MaxUint64 >> (RowLength - r.N) }

// row writes the number's value at each point of a row. The number must fit an int64.
func (c *compiled) row(r *Row, out []int64) {
	out = out[:r.N]
	switch op := c.node.op; {
	case c.wide != nil || c.isOpaque || op == opLookup || op == opCell || op == opExp:
		r.Each(func(i int, p []int) { out[i] = c.word(p) })
	case op == opConst || op == opAxis:
		value, gain := c.word(r.First), int64(0)
		if op == opAxis {
			gain = int64(r.Along[c.node.axis])
		}
		for i := range out {
			out[i], value = value, value+gain
		}
	case op == opNeg || op == opAbs:
		c.args[0].row(r, out)
		for i, x := range out {
			if out[i] = -x; op == opAbs {
				out[i] = absWord(x)
			}
		}
	case op == opPow:
		c.args[0].row(r, out)
		raiseRow(out, c.node.args[1].value.Int64())
	case op == opDiv || op == opMod:
		c.args[0].row(r, out)
		divideRow(out, c.node.args[1].value.Int64(), c.args[0].bits(), op == opMod)
	default:
		var storage [RowLength]int64
		c.args[0].row(r, out)
		for i := range c.args[1:] {
			c.args[i+1].row(r, storage[:])
			combineRows(op, out, storage[:r.N])
		}
		for i := 0; i < len(out) && op == opGCD && len(c.args) == 1; i++ {
			out[i] = absWord(out[i])
		}
	}
}

// combineRows applies a sum, a product, a min, a max or a gcd to two rows, entry by entry, and leaves the result in
// out.
func combineRows(op op, out, other []int64) {
	other = other[:len(out)]
	switch op {
	case opSum:
		for i, x := range other {
			out[i] += x
		}
	case opMul:
		for i, x := range other {
			out[i] *= x
		}
	case opMin:
		for i, x := range other {
			out[i] = min(out[i], x)
		}
	case opMax:
		for i, x := range other {
			out[i] = max(out[i], x)
		}
	default:
		for i, x := range other {
			out[i] = gcdWords(absWord(out[i]), absWord(x))
		}
	}
}

func raiseRow(row []int64, exponent int64) {
	for i, base := range row {
		if row[i] = base * base; exponent != 2 {
			row[i] = raiseWord(base, exponent)
		}
	}
}

// divideRow replaces each number of a row by its quotient or by its remainder. No number has over dividendBits bits.
func divideRow(row []int64, divisor int64, dividendBits int, wantsRemainder bool) {
	const smallBits = 30
	// A small number is made positive by a multiple of the divisor, and then multiplied by the divisor's reciprocal. With
	// 64 bits of that, the quotient of two 32-bit numbers is exact (Lemire, Kaser and Kurz, 2019).
	isSmall := dividendBits <= smallBits && 1 < divisor && divisor < 1<<smallBits
	var reciprocal uint64
	var times int64
	if isSmall {
		reciprocal, times = math.MaxUint64/uint64(divisor)+1, 1<<smallBits/divisor+1
	}
	for i, x := range row {
		var quotient int64
		if isSmall {
			high, _ := bits.Mul64(reciprocal, uint64(x+times*divisor))
			quotient = int64(high) - times
		} else {
			quotient = floorDiv(x, divisor)
		}
		if row[i] = quotient; wantsRemainder {
			row[i] = x - quotient*divisor
		}
	}
}

// compareRows returns a word whose bit i is set if a relation holds between two numbers at point i of a row.
func compareRows(row *Row, left *compiled, r relation, right *compiled) uint64 {
	var a, b [RowLength]int64
	left.row(row, a[:])
	right.row(row, b[:])
	var below, above uint64
	for i := row.N - 1; i >= 0; i-- {
		below, above = 2*below+bitOf(a[i] < b[i]), 2*above+bitOf(a[i] > b[i])
	}
	return below&-bitOf(r&less != 0) | above&-bitOf(r&greater != 0) | row.All()&^(below|above)&-bitOf(r&equal != 0)
}

func bitOf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
