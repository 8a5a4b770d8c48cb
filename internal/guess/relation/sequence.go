package relation

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// LeastSpare is how many equations a relation must satisfy beyond those that determine it. It is also
// how many of the last terms the relation must predict.
const LeastSpare = 10

// A Sequence is some terms with consecutive indexes.
type Sequence struct {
	First   int // the index of Terms[0]
	Terms   []*big.Rat
	Modulus uint64 // unless 0, an odd prime, and the terms are whole numbers from 0 up to it
}

// Last returns the index of the last term.
func (s Sequence) Last() int { return s.First + len(s.Terms) - 1 }

// leadingZeros returns how many terms come before the first that isn't 0.
func (s Sequence) leadingZeros() int {
	if i := slices.IndexFunc(s.Terms, func(term *big.Rat) bool { return term.Sign() != 0 }); i >= 0 {
		return i
	}
	return len(s.Terms)
}

// residues returns the terms modulo a prime. It returns nil if the prime divides a denominator, or a
// numerator other than 0, so that a residue is 0 only where the term is.
func (s Sequence) residues(job work.Job, p uint64) ([]uint64, error) {
	prime, residues := new(big.Int).SetUint64(p), make([]uint64, len(s.Terms))
	var rest big.Int
	for i, term := range s.Terms {
		over := rest.Mod(term.Num(), prime).Uint64()
		under := rest.Mod(term.Denom(), prime).Uint64()
		if err := job.Err(); err != nil || under == 0 || over == 0 && term.Sign() != 0 {
			return nil, err
		}
		residues[i] = modular.Mul(over, modular.Inverse(under, p), p)
	}
	return residues, nil
}

// bits returns the total length of the terms.
func (s Sequence) bits() (total float64) {
	for _, term := range s.Terms {
		total += float64(term.Num().BitLen() + term.Denom().BitLen())
	}
	return total
}

// A Relation is a recurrence or an algebraic equation. Its polynomials have no trailing zeros, and
// share no factor.
type Relation struct {
	Polynomials []poly.Poly
	From        int // the least n from which a recurrence holds
	Spare       int
}

// Order returns the order of a recurrence, or the degree in A of an equation.
func (r *Relation) Order() int { return len(r.Polynomials) - 1 }

// Degree returns the highest degree of the polynomials.
func (r *Relation) Degree() int {
	return len(slices.MaxFunc(r.Polynomials, func(a, b poly.Poly) int { return len(a) - len(b) })) - 1
}

// Constants returns the coefficients of a recurrence of degree 0.
func (r *Relation) Constants() poly.Poly { return r.At(0) }

// At returns the values of the polynomials at n.
func (r *Relation) At(n int) poly.Poly {
	values := poly.Zeros(len(r.Polynomials))
	for i, p := range r.Polynomials {
		p.At(values[i], n)
	}
	return values
}
