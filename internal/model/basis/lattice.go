package basis

import (
	"context"
	"math/big"
)

// Lattice is the integer combinations of some vectors whose first entries are
// positive. Only its first basis vector has a first entry. The others are chosen
// to give the vectors small coordinates, so that their sums lie densely.
type Lattice struct {
	Basis  []Vector
	Coords []Vector // of the vectors

	rows   echelon
	shears []shear // from the coordinates of rows to those of Basis
}

// shear takes times·u[from] from u[to].
type shear struct {
	to, from int
	times    *big.Int
}

// NewLattice returns the lattice of the vectors, of which there must be one.
func NewLattice(ctx context.Context, vectors [][]int) (*Lattice, error) {
	l := &Lattice{rows: make(echelon, len(vectors[0]))}
	for _, vector := range vectors {
		l.rows.insert(NewVector(vector))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for _, row := range l.rows {
		if row != nil {
			own := make(Vector, len(row))
			own.subtract(big.NewInt(-1), row)
			l.Basis = append(l.Basis, own)
		}
	}
	small := true
	for _, vector := range vectors {
		u, _ := l.Locate(NewVector(vector))
		_, fits := u[1:].Ints(1)
		l.Coords, small = append(l.Coords, u), small && fits
	}
	const reductionBudget = 1 << 22
	if rank := len(l.Basis); !small && rank*rank*len(vectors) <= reductionBudget {
		l.reduce()
	}
	return l, nil
}

// Locate returns the coordinates of v, which it consumes, or false if v is not
// in the lattice.
func (l *Lattice) Locate(v Vector) (Vector, bool) {
	u, found := l.rows.eliminate(v, len(v))
	if found {
		for _, s := range l.shears {
			s.apply(u)
		}
	}
	return u, found
}

func (s shear) apply(u Vector) { u[s.to].Sub(&u[s.to], new(big.Int).Mul(s.times, &u[s.from])) }

// reduce is Gauss's reduction, pair by pair, of the coordinates as functions on
// the vectors. It ignores their drift along the first coordinate until the end.
func (l *Lattice) reduce() {
	const mostRounds = 200
	rank := len(l.Basis)
	gram := make([]Vector, rank)
	var product big.Int
	for i := range gram {
		gram[i] = make(Vector, rank)
		for j := range gram {
			for _, u := range l.Coords {
				gram[i][j].Add(&gram[i][j], product.Mul(&u[i], &u[j]))
			}
		}
	}
	covariance := func(i, j int) *big.Int {
		c := new(big.Int).Mul(&gram[0][0], &gram[i][j])
		return c.Sub(c, product.Mul(&gram[0][i], &gram[0][j]))
	}
	shearBy := func(to, from int, overlap, norm *big.Int) {
		if new(big.Int).Lsh(overlap, 1).CmpAbs(norm) <= 0 {
			return
		}
		s := shear{to, from, nearest(overlap, norm)}
		gram[to].subtract(s.times, gram[from])
		for _, u := range gram {
			s.apply(u)
		}
		l.shear(s)
	}
	for round, before := 0, -1; round < mostRounds && before < len(l.shears); round++ {
		before = len(l.shears)
		for to := 1; to < rank; to++ {
			for from := 1; from < rank; from++ {
				if from != to {
					shearBy(to, from, covariance(to, from), covariance(from, from))
				}
			}
		}
	}
	for to := 1; to < rank; to++ {
		l.removeDrift(to)
	}
}

// removeDrift takes away as much of a coordinate's drift as all the vectors
// share. Taking their mean could carry a small sum far from 0.
func (l *Lattice) removeDrift(coordinate int) {
	var shared *big.Int
	for _, u := range l.Coords {
		rate := new(big.Int).Quo(&u[coordinate], &u[0])
		if shared != nil && rate.Sign() != shared.Sign() {
			return
		}
		if shared == nil || rate.CmpAbs(shared) < 0 {
			shared = rate
		}
	}
	l.shear(shear{coordinate, 0, shared})
}

func (l *Lattice) shear(s shear) {
	for _, u := range l.Coords {
		s.apply(u)
	}
	l.Basis[s.from].subtract(new(big.Int).Neg(s.times), l.Basis[s.to])
	l.shears = append(l.shears, s)
}
