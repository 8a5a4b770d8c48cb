package growth

import (
	"errors"
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/poly"
)

var (
	errImprecise = errors.New("rounding errors have grown too large")
	errNoTerm    = errors.New("the recurrence gives no further term that a float can hold")
)

// byStepping extends a sequence by its recurrence, and returns the growth of those terms. While some
// digits are unsettled, and the terms are cheap, it goes further.
func byStepping(job work.Job, s relation.Sequence, r *relation.Relation) (g Growth, err error) {
	const fewestTerms, farthest, secondsForMore = 3000, 1e15, 0.1
	// The growth can't show until n is well past the start, and past the roots of the coefficients.
	last := max(fewestTerms, float64(s.Last()), 4*float64(r.From), 8*rootSize(r))
	for bits, seconds := uint(precision), float64(mostSeconds); ; {
		if last > farthest || !isAffordable(job, steppingCost(s, r, last, bits), seconds) {
			return g, nil
		}
		terms, err := step(job, s, r, int(last), bits)
		switch {
		case errors.Is(err, errImprecise):
			bits *= 2
			continue
		case errors.Is(err, errNoTerm):
			return Growth{}, nil
		case err != nil:
			return Growth{}, err
		}
		if g, err = fromTerms(job, s.First, terms); g.settled || err != nil {
			return g, err
		}
		last, seconds = 4*last, secondsForMore
	}
}

// rootSize returns about the size of the largest root of a recurrence's polynomials. No root is more than
// twice as large (Fujiwara's bound).
func rootSize(r *relation.Relation) (size float64) {
	for _, p := range r.Polynomials {
		degree := len(p) - 1
		for j, c := range p[:max(degree, 0)] {
			if c.Sign() != 0 {
				size = max(size, math.Exp2((bignum.Log2(c)-bignum.Log2(p[degree]))/float64(degree-j)))
			}
		}
	}
	return size
}

// steppingCost estimates step.
func steppingCost(s relation.Sequence, r *relation.Relation, last float64, bits uint) work.Cost {
	const perAddition, floatOperations, bytesPerFloat = 15e-9, 6, 128
	valueBits := float64(r.Polynomials[0].BitLen()) + float64(r.Degree())*math.Log2(last)
	perPolynomial := float64(r.Degree())*perAddition + floatOperations*bignum.MulSeconds(float64(bits), valueBits)
	return work.Cost{
		Seconds: (last - float64(s.Last())) * float64(r.Order()+1) * perPolynomial,
		Bytes:   (last - float64(s.First)) * 2 * (bytesPerFloat + float64(bits)/8),
	}
}

// step returns the terms up to the index last, to at least so many bits. Rounding errors grow as the
// recurrence's largest solution does, which may be faster than the sequence. So step works in two
// precisions at once, and returns errImprecise if the results drift apart.
func step(job work.Job, s relation.Sequence, r *relation.Relation, last int, bits uint) ([]*big.Float, error) {
	const moreBits, largestExponent = 64, 1 << 28
	coarse, fine := floats(s.Terms, bits), floats(s.Terms, bits+moreBits)
	coefficients := make([]big.Float, r.Order()+1)
	polynomials := make([]poly.Differences, r.Order()+1)
	for i, p := range r.Polynomials {
		polynomials[i] = p.Differences(s.Last())
	}
	for n := s.Last() + 1; n <= last; n++ {
		for i, p := range polynomials {
			coefficients[i].SetPrec(0).SetInt(p.Next()) // with no precision, it takes what it needs
		}
		if coefficients[0].Sign() == 0 {
			return nil, errNoTerm
		}
		coarseTerm, term := nextTerm(coefficients, coarse), nextTerm(coefficients, fine)
		switch compare(coarseTerm, term) {
		case imprecise:
			return nil, errImprecise
		case noise:
			coarseTerm.SetInt64(0)
			term.SetInt64(0)
		}
		if size := term.MantExp(nil); size > largestExponent || size < -largestExponent {
			return nil, errNoTerm
		}
		if err := job.Err(); err != nil {
			return nil, err
		}
		coarse, fine = append(coarse, coarseTerm), append(fine, term)
	}
	return fine, nil
}

// nextTerm returns the term that follows some others, in their precision.
func nextTerm(coefficients []big.Float, terms []*big.Float) *big.Float {
	bits := terms[0].Prec()
	sum, product := new(big.Float).SetPrec(bits), new(big.Float).SetPrec(bits)
	for i := 1; i < len(coefficients); i++ {
		sum.Sub(sum, product.Mul(&coefficients[i], terms[len(terms)-i]))
	}
	return sum.Quo(sum, &coefficients[0])
}
