// Package basis is the exact linear algebra of a step set: whether it can
// return to its start, the lattice that it generates, and the cone that it spans.
package basis

import (
	"context"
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
		if x != 0 {
			v[i].SetInt64(int64(x))
		}
	}
	return v
}

// Ints returns v in words, or false if an entry is beyond ±limit.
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
func (v Vector) Dot(w []int) *big.Int {
	var product, x big.Int
	sum := new(big.Int)
	for i, entry := range w {
		if entry != 0 {
			sum.Add(sum, product.Mul(&v[i], x.SetInt64(int64(entry))))
		}
	}
	return sum
}

// subtract takes times·w from v.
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

// leading returns the index of the first entry that isn't 0, or len(v).
func (v Vector) leading() int {
	i := 0
	for i < len(v) && v[i].Sign() == 0 {
		i++
	}
	return i
}

// nearest returns a/b rounded to the nearest integer, for b > 0.
func nearest(a, b *big.Int) *big.Int {
	q := new(big.Int).Lsh(a, 1)
	return q.Div(q.Add(q, b), new(big.Int).Lsh(b, 1))
}

// echelon is a basis in Hermite's form: row c, unless nil, starts at column c
// with a positive entry.
type echelon []Vector

// insert extends the lattice by v, which it consumes.
func (e echelon) insert(v Vector) {
	var quotient big.Int
	for column := v.leading(); column < len(v); column = v.leading() {
		if e[column] != nil {
			v.subtract(quotient.Div(&v[column], &e[column][column]), e[column])
			if v[column].Sign() == 0 {
				continue
			}
		}
		if v[column].Sign() < 0 {
			v.negate()
		}
		v, e[column] = e[column], v // Euclid's algorithm, on whole rows
		e.keepSmall(column)
	}
}

// keepSmall reduces a new row by the later ones, and the earlier ones by it.
func (e echelon) keepSmall(changed int) {
	reduce := func(row, by int) {
		if e[row] != nil && e[by] != nil && e[row][by].Sign() != 0 {
			e[row].subtract(nearest(&e[row][by], &e[by][by]), e[by])
		}
	}
	for later := changed + 1; later < len(e); later++ {
		reduce(changed, later)
	}
	for earlier := range changed {
		reduce(earlier, changed)
	}
}

// eliminate clears v's first columns with multiples of the rows, and returns
// them, or false if there are none that do it.
func (e echelon) eliminate(v Vector, columns int) (Vector, bool) {
	multiples := make(Vector, 0, columns)
	for column, row := range e[:columns] {
		if row != nil {
			multiples = multiples[:len(multiples)+1]
			if v[column].Sign() != 0 {
				v.subtract(multiples[len(multiples)-1].Div(&v[column], &row[column]), row)
			}
		}
		if v[column].Sign() != 0 {
			return nil, false
		}
	}
	return multiples, true
}

// Solver writes vectors as combinations of linearly independent ones.
type Solver struct {
	rows           echelon // each followed by the combination that makes it
	length, number int
}

// NewSolver returns nil if the vectors, of which there must be one, are dependent.
func NewSolver(ctx context.Context, vectors [][]int) (*Solver, error) {
	s := &Solver{length: len(vectors[0]), number: len(vectors)}
	if s.number > s.length {
		return nil, nil
	}
	s.rows = make(echelon, s.length+s.number)
	for i, vector := range vectors {
		v := NewVector(vector, make([]int, s.number))
		v[s.length+i].SetInt64(1)
		s.rows.insert(v)
		if ctx.Err() != nil || slices.ContainsFunc(s.rows[s.length:], func(row Vector) bool { return row != nil }) {
			return nil, ctx.Err()
		}
	}
	return s, nil
}

// Solve returns how many of each vector add up to v, or false if no whole numbers do.
func (s *Solver) Solve(v []int) (Vector, bool) {
	rest := NewVector(v, make([]int, s.number))
	_, found := s.rows.eliminate(rest, s.length)
	rest.negate()
	return rest[s.length:], found
}

// normalTo returns a vector at right angles to n−1 vectors of length n, or nil if
// they are dependent.
func normalTo(vectors [][]int) Vector {
	n := len(vectors) + 1
	rows := make(echelon, 2*n-1)
	for axis := range n {
		v := make(Vector, 2*n-1)
		for i, vector := range vectors {
			v[i].SetInt64(int64(vector[axis]))
		}
		v[n-1+axis].SetInt64(1)
		rows.insert(v)
	}
	if slices.ContainsFunc(rows[:n-1], func(row Vector) bool { return row == nil }) {
		return nil
	}
	return rows[n-1+slices.IndexFunc(rows[n-1:], func(row Vector) bool { return row != nil })][n-1:]
}
