package basis

import (
	"context"
	"math/big"
	"slices"
)

// An echelon is a basis of the integer combinations of the vectors inserted so far, kept as
// a triangular matrix, as in the Hermite normal form. Row c is either nil or has its first
// nonzero entry, the pivot, in column c. Pivots are positive.
//
// Only two operations are used: negating a row, and subtracting a whole multiple of one row
// from another. Both can be undone in integers, so neither changes the set of combinations.
// Inserting (4,1) and then (6,0) runs Euclid's algorithm on the first column:
//
//	(4,1)    (4, 1)    (2,−1)
//	(6,0) →  (2,−1) →  (0, 3)
//
// Several callers append a row of the identity matrix to each vector. The extra columns go
// through the same operations, and so record which combination of the vectors each row is.
type echelon []Vector

// insert adds v to the vectors that e combines. It overwrites v and may keep it.
func (e echelon) insert(v Vector) {
	var quotient big.Int
	for column := v.leading(); column >= 0; column = v.leading() {
		if e[column] != nil {
			v.subtract(quotient.Div(&v[column], &e[column][column]), e[column])
			if v[column].Sign() == 0 {
				continue
			}
		}
		if v[column].Sign() < 0 {
			v.negate()
		}
		// v has a smaller pivot than the row, so it takes the row's place, and the row is
		// reduced next. If the place was empty, v becomes nil and the loop ends.
		v, e[column] = e[column], v
		e.keepSmall(column)
	}
}

// insertColumns inserts a row for each axis of the vectors. The row starts with their entries
// on that axis, and ends with that axis's row of the identity matrix. So the combination of
// these rows with the coefficients w starts with w·vector for each vector, and ends with w.
func (e echelon) insertColumns(vectors [][]int) {
	for axis := range vectors[0] {
		v := make(Vector, len(e))
		for i, vector := range vectors {
			v[i].SetInt64(int64(vector[axis]))
		}
		v[len(e)-len(vectors[0])+axis].SetInt64(1)
		e.insert(v)
	}
}

// keepSmall reduces a changed row by the later rows, and the earlier rows by it. Without
// this the entries to the right of the pivots could grow exponentially long.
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

// eliminate subtracts multiples of the rows from v until its first columns entries are 0.
// It returns the multiple of each of those rows that isn't nil, or false if no whole
// multiples will do.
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

// A Solver writes vectors as integer combinations of some linearly independent ones.
type Solver struct {
	rows   echelon // each has length entries, and then the combination that makes it
	length int     // of a vector
	number int     // of vectors
}

// NewSolver returns a solver for one or more vectors, or nil if they are linearly
// dependent.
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
		// A row that starts in the appended columns is a combination that adds up to zero.
		if ctx.Err() != nil || slices.ContainsFunc(s.rows[s.length:], func(row Vector) bool { return row != nil }) {
			return nil, ctx.Err()
		}
	}
	return s, nil
}

// Solve returns how many of each vector add up to v, or false if no integers do. The
// numbers may be negative.
func (s *Solver) Solve(v []int) (Vector, bool) {
	rest := NewVector(v, make([]int, s.number))
	_, found := s.rows.eliminate(rest, s.length)
	// The appended columns have recorded what was subtracted from v.
	rest.negate()
	return rest[s.length:], found
}

// normalTo returns a vector at right angles to n−1 vectors of length n, or nil if
// they are dependent.
func normalTo(vectors [][]int) Vector {
	n := len(vectors) + 1
	// A row of this echelon that starts with n−1 zeros ends with a normal.
	rows := make(echelon, 2*n-1)
	rows.insertColumns(vectors)
	if slices.ContainsFunc(rows[:n-1], func(row Vector) bool { return row == nil }) {
		return nil
	}
	normal := n - 1 + slices.IndexFunc(rows[n-1:], func(row Vector) bool { return row != nil })
	return rows[normal][n-1:]
}
