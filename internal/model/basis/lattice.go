package basis

import (
	"context"
	"math/big"
)

// A Lattice is the set of integer combinations of some vectors whose first entries are
// positive. Callers pass the steps, each with its rise put in front.
//
// Only Basis[0] has a first entry other than 0, so a point's first coordinate is
// proportional to its level. The rest of the basis is chosen to give the vectors small
// coordinates, since a DP stores a box round the points of each level and that box should
// be well filled. For example:
//
//	vectors    (1,0,0) (1,1,10) (1,1,11) (1,0,1)
//	Basis      (1,0,0) (0,1,10) (0,0,1)
//	Coords     (1,0,0) (1,1,0)  (1,1,1)  (1,0,1)
type Lattice struct {
	Basis  []Vector
	Coords []Vector // of each of the vectors: vectors[i] = Σ Coords[i][j]·Basis[j]

	rows   echelon // the basis before reduction, in which a point is easy to locate
	shears []shear // applied in order, they turn coordinates in rows into those in Basis
}

// A shear is the change of coordinates u[to] −= times·u[from]. It can be undone in
// integers, so it turns one basis of a lattice into another.
type shear struct {
	to, from int
	times    *big.Int
}

// NewLattice returns the lattice of one or more vectors.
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
			// Reduction changes Basis but must not change rows, so this is a deep copy.
			own := make(Vector, len(row))
			own.subtract(big.NewInt(-1), row)
			l.Basis = append(l.Basis, own)
		}
	}
	small := true // every coordinate after the first is −1, 0 or 1, so reducing gains little
	for _, vector := range vectors {
		u, _ := l.Locate(NewVector(vector))
		_, fits := u[1:].Ints(1)
		l.Coords = append(l.Coords, u)
		small = small && fits
	}
	// This caps the multiplications that reduce starts with. Past it the basis is left as
	// it is, which is still right but may make the DP's boxes larger.
	const reductionBudget = 1 << 22
	if dimension := len(l.Basis); !small && dimension*dimension*len(vectors) <= reductionBudget {
		l.reduce()
	}
	return l, nil
}

// Locate returns the coordinates of v in Basis, or false if v is not in the lattice. It
// overwrites v.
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

// reduce changes the basis so that the vectors' coordinates become small.
//
// Think of Coords as a matrix with a column for each coordinate. A shear subtracts a
// multiple of one column from another, and the aim is short columns. For each pair, reduce
// subtracts the multiple that shortens a column most, as in the Lagrange-Gauss reduction of
// a plane lattice, and repeats until no pair improves. With more than two columns the
// result need not be the best possible.
//
// The part of a column that is proportional to column 0 is its drift. Drift moves a level's
// box without widening it, so lengths are measured with it left out, and it is removed
// last.
func (l *Lattice) reduce() {
	// Stopping early leaves a right basis, only a less reduced one.
	const mostRounds = 200
	dimension := len(l.Basis)
	gram := make([]Vector, dimension) // gram[i][j] is the scalar product of columns i and j
	var product big.Int
	for i := range gram {
		gram[i] = make(Vector, dimension)
		for j := range gram {
			for _, u := range l.Coords {
				gram[i][j].Add(&gram[i][j], product.Mul(&u[i], &u[j]))
			}
		}
	}
	// covariance is the scalar product of two columns without their drift, multiplied by
	// gram[0][0] to keep it an integer.
	covariance := func(i, j int) *big.Int {
		c := new(big.Int).Mul(&gram[0][0], &gram[i][j])
		return c.Sub(c, product.Mul(&gram[0][i], &gram[0][j]))
	}
	shearBy := func(to, from int, overlap, norm *big.Int) {
		if new(big.Int).Lsh(overlap, 1).CmpAbs(norm) <= 0 { // no whole multiple shortens the column
			return
		}
		s := shear{to, from, nearest(overlap, norm)}
		// Keep gram up to date: its row changes, and then its column.
		gram[to].subtract(s.times, gram[from])
		for _, u := range gram {
			s.apply(u)
		}
		l.shear(s)
	}
	for round, before := 0, -1; round < mostRounds && before < len(l.shears); round++ {
		before = len(l.shears)
		for to := 1; to < dimension; to++ {
			for from := 1; from < dimension; from++ {
				if from != to {
					shearBy(to, from, covariance(to, from), covariance(from, from))
				}
			}
		}
	}
	for to := 1; to < dimension; to++ {
		l.removeDrift(to)
	}
}

// removeDrift subtracts from a coordinate the largest multiple of the first coordinate that
// all the vectors have in common: (1,100), (1,101), (1,102) become (1,0), (1,1), (1,2).
// Subtracting their mean drift instead could give a path of small steps huge coordinates,
// merely because one other step is huge.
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

// shear applies s to Coords, and changes Basis so that they stand for the same vectors.
func (l *Lattice) shear(s shear) {
	for _, u := range l.Coords {
		s.apply(u)
	}
	l.Basis[s.from].subtract(new(big.Int).Neg(s.times), l.Basis[s.to])
	l.shears = append(l.shears, s)
}
