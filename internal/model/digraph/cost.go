package digraph

import (
	"cmp"
	"math/big"
	"math/bits"
)

// A Cost is what an arc or a walk costs. Its zero value is 0.
type Cost[C any] interface {
	Plus(C) C
	Compare(C) int
	IsNegative() bool
	Big() *big.Int
}

// Word is a Cost whose sums are known to fit an int64.
type Word int64

// Plus implements Cost.
func (a Word) Plus(b Word) Word { return a + b }

// Compare implements Cost.
func (a Word) Compare(b Word) int { return cmp.Compare(a, b) }

// IsNegative implements Cost.
func (a Word) IsNegative() bool { return a < 0 }

// Big implements Cost.
func (a Word) Big() *big.Int { return big.NewInt(int64(a)) }

// Double is a Cost whose sums are known to fit two words, in two's complement. Those of a map of floats do.
type Double struct {
	high int64
	low  uint64
}

// DoubleOf returns an integer that fits one.
func DoubleOf(n *big.Int) (d Double) {
	var words [2]big.Word
	copy(words[:], n.Bits())
	if d = (Double{int64(words[1]), uint64(words[0])}); n.Sign() < 0 {
		return Double{^d.high, ^d.low}.Plus(Double{low: 1})
	}
	return d
}

// Plus implements Cost.
func (a Double) Plus(b Double) Double {
	low, carry := bits.Add64(a.low, b.low, 0)
	return Double{a.high + b.high + int64(carry), low}
}

// Compare implements Cost.
func (a Double) Compare(b Double) int {
	if a.high != b.high {
		return cmp.Compare(a.high, b.high)
	}
	return cmp.Compare(a.low, b.low)
}

// IsNegative implements Cost.
func (a Double) IsNegative() bool { return a.high < 0 }

// Big implements Cost.
func (a Double) Big() *big.Int {
	n := big.NewInt(a.high)
	return n.Add(n.Lsh(n, 64), new(big.Int).SetUint64(a.low))
}

// Long is a Cost of any size.
type Long struct{ *big.Int }

// Plus implements Cost.
func (a Long) Plus(b Long) Long {
	if a.Int == nil {
		return b
	}
	return Long{new(big.Int).Add(a.Int, b.Int)}
}

// Compare implements Cost, for costs that are sums.
func (a Long) Compare(b Long) int { return a.Cmp(b.Int) }

// IsNegative implements Cost.
func (a Long) IsNegative() bool { return a.Sign() < 0 }

// Big implements Cost.
func (a Long) Big() *big.Int { return a.Int }
