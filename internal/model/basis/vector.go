package basis

import (
	"math/big"
	"slices"
)

// Vector is a vector of integers of any size.
type Vector []big.Int

// NewVector returns the concatenation of its arguments.
func NewVector(parts ...[]int) Vector {
	whole := slices.Concat(parts...)
	v := make(Vector, len(whole))
	for i, x := range whole {
		v[i].SetInt64(int64(x))
	}
	return v
}

// Ints returns v as machine integers, or false if an entry is beyond ±limit.
func (v Vector) Ints(limit int) ([]int, bool) {
	ints := make([]int, len(v))
	for i := range v {
		ints[i] = int(v[i].Int64())
		if !v[i].IsInt64() || ints[i] > limit || ints[i] < -limit {
			return nil, false
		}
	}
	return ints, true
}

// Dot returns the scalar product with w.
func (v Vector) Dot(w []int) *big.Int { return &v.Dots([][]int{w})[0] }

// Dots returns the scalar product with each of some vectors.
func (v Vector) Dots(vectors [][]int) Vector {
	var product, x big.Int
	sums, words := make(Vector, len(vectors)), make([]big.Word, len(vectors))
	for k, w := range vectors {
		sum := sums[k].SetBits(words[k : k : k+1]) // which is 0, with room for most sums
		for i, entry := range w {
			if entry != 0 {
				sum.Add(sum, product.Mul(&v[i], x.SetInt64(int64(entry))))
			}
		}
	}
	return sums
}

// Pointers returns the addresses of v's entries, which is the form that math/big and fmt
// need.
func (v Vector) Pointers() []*big.Int {
	pointers := make([]*big.Int, len(v))
	for i := range v {
		pointers[i] = &v[i]
	}
	return pointers
}

// subtract sets v to v − times·w.
func (v Vector) subtract(times *big.Int, w Vector) {
	if times.Sign() == 0 {
		return
	}
	var product big.Int
	for i := range w {
		if w[i].Sign() != 0 {
			v[i].Sub(&v[i], product.Mul(times, &w[i]))
		}
	}
}

func (v Vector) negate() {
	for i := range v {
		v[i].Neg(&v[i])
	}
}

// leading returns the index of the first entry that isn't 0, or −1.
func (v Vector) leading() int {
	return slices.IndexFunc(v, func(x big.Int) bool { return x.Sign() != 0 })
}

// nearest returns a/b rounded to the nearest integer, for b > 0.
func nearest(a, b *big.Int) *big.Int {
	q := new(big.Int).Lsh(a, 1)
	return q.Div(q.Add(q, b), new(big.Int).Lsh(b, 1))
}
