package growth

import (
	"errors"
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

var (
	errImprecise = errors.New("rounding errors have grown too large")
	errNoTerm    = errors.New("the recurrence gives no further term that a float can hold")
)

// byStepping extends a sequence by its recurrence, and returns the growth of those terms. While some
// digits are unsettled, and the terms are cheap, it goes further.
func byStepping(job work.Job, s relation.Sequence, r *relation.Relation) (g Growth, err error) {
	const fewestTerms, farthest, secondsForMore = 2000, 2 * fault.MaxCoordinate, 0.1
	// The growth can't show until n is well past the start, and past the roots of the coefficients.
	last := max(fewestTerms, float64(s.Last()), 4*float64(r.From), 8*rootSize(r))
	// A long first term may hide a faster solution with a tiny amplitude. One that gains 1% a term needs
	// about 70 terms to make up each bit.
	unhidden := 70 * float64(s.Terms[r.From-r.Order()-s.First].Num().BitLen())
	t, seconds := newTracks(s, r, precision+128), float64(mostSeconds)
	for last <= farthest && isAffordable(job, t.cost(last), seconds) {
		switch err := t.stepTo(job, int(last)); {
		case errors.Is(err, errImprecise):
			t = newTracks(s, r, 2*t.coarse[0].Prec())
			continue
		case errors.Is(err, errNoTerm):
			return Growth{}, nil
		case err != nil:
			return Growth{}, err
		}
		if g, err = fromTerms(job, s.First, t.fine); g.settled && last >= unhidden || err != nil {
			break
		}
		last, seconds = 2*last, secondsForMore
	}
	return g, err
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

// tracks has the terms of a sequence in two precisions. Rounding errors grow as the recurrence's largest
// solution does, which may be faster than the sequence, and they show as a difference between the tracks.
type tracks struct {
	recurrence   *relation.Relation
	n            int // the index of the last term
	coarse, fine []*big.Float
}

// newTracks returns the given terms, with so many bits in the coarse track.
func newTracks(s relation.Sequence, r *relation.Relation, bits uint) *tracks {
	return &tracks{r, s.Last(), floats(s.Terms, bits), floats(s.Terms, bits+64)}
}

// cost estimates stepTo.
func (t *tracks) cost(last float64) work.Cost {
	const perDegree, productsPerPolynomial, productsPerStep, bytesPerFloat = 15e-9, 4, 16, 128
	r, steps, bits := t.recurrence, last-float64(t.n), float64(t.fine[0].Prec())
	valueBits := float64(r.Polynomials[0].BitLen()) + float64(r.Degree())*math.Log2(last)
	product := bignum.MulSeconds(bits, valueBits)
	perPolynomial := float64(r.Degree())*perDegree + productsPerPolynomial*product
	return work.Cost{
		Seconds: steps * (float64(r.Order()+1)*perPolynomial + productsPerStep*product),
		Bytes:   (steps + float64(len(t.fine))) * 2 * (bytesPerFloat + bits/8),
	}
}

// stepTo adds the terms up to the index last. It returns errImprecise if the tracks drift apart.
func (t *tracks) stepTo(job work.Job, last int) error {
	const largestExponent = 1 << 28
	coefficients, value := make([]big.Float, len(t.recurrence.Polynomials)), new(big.Int)
	var scratch [3]big.Float
	for ; t.n < last && job.Err() == nil; t.n++ {
		for i, p := range t.recurrence.Polynomials {
			coefficients[i].SetPrec(0).SetInt(p.At(value, t.n+1)) // with no precision, a float takes what it needs
		}
		if coefficients[0].Sign() == 0 {
			return errNoTerm
		}
		coarse, fine := nextTerm(coefficients, t.coarse, &scratch), nextTerm(coefficients, t.fine, &scratch)
		switch compare(coarse, fine) {
		case imprecise:
			return errImprecise
		case noise:
			coarse.SetInt64(0)
			fine.SetInt64(0)
		}
		if size := fine.MantExp(nil); size > largestExponent || size < -largestExponent {
			return errNoTerm
		}
		t.coarse, t.fine = append(t.coarse, coarse), append(t.fine, fine)
	}
	return job.Err()
}

// nextTerm returns the term that follows some others, in their precision.
func nextTerm(coefficients []big.Float, terms []*big.Float, scratch *[3]big.Float) *big.Float {
	bits := terms[0].Prec()
	sum, next, product := scratch[0].SetInt64(0), scratch[1].SetPrec(bits), scratch[2].SetPrec(bits)
	sum.SetPrec(bits)
	for i := 1; i < len(coefficients); i++ {
		// A subtraction in place would allocate, so two floats take turns.
		sum, next = next.Sub(sum, product.Mul(&coefficients[i], terms[len(terms)-i])), sum
	}
	return new(big.Float).SetPrec(bits).Quo(sum, &coefficients[0])
}
