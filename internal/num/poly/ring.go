package poly

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A Ring finds powers of x modulo the characteristic polynomial of a recurrence with constant
// coefficients. If x^n leaves the remainder r₀ + r₁x + ⋯, then term n is r₀ times term 0, plus r₁
// times term 1, and so on (Fiduccia, "An efficient formula for linear recurrences", 1985).
//
// For the recurrence c₀·a(n) + c₁·a(n−1) + ⋯ = 0, a Ring works with the terms c₀^n·a(n) in place of
// a(n). Their characteristic polynomial is monic, so every remainder has whole coefficients.
type Ring struct {
	lead    *big.Int // c₀
	monic   Poly
	inverse Poly   // the power series that is 1 over the reverse of monic
	modulus uint64 // of the coefficients, or 0
}

// NewRing prepares the ring of a recurrence of order 1 or more. Coefficients are taken modulo the
// modulus, unless that is 0.
func NewRing(job work.Job, recurrence Poly, modulus uint64) (*Ring, error) {
	order := len(recurrence) - 1
	reverse, scale := Poly{big.NewInt(1)}, big.NewInt(1)
	for _, c := range recurrence[1:] {
		reverse = append(reverse, new(big.Int).Mul(c, scale))
		scale.Mul(scale, recurrence[0])
	}
	inverse := Poly{big.NewInt(1)}
	for len(inverse) < order {
		sum, err := Dot(job, reversed(inverse), reverse[1:])
		if err != nil {
			return nil, err
		}
		inverse = append(inverse, modular.Reduce(sum.Neg(sum), modulus))
	}
	return &Ring{recurrence[0], reversed(reverse), inverse, modulus}, nil
}

// Terms returns c₀^n·a(n) for n from 0 to count−1. first must have a(n) for each n below the order.
func (r *Ring) Terms(job work.Job, first Poly, count int) (Poly, error) {
	var terms Poly
	scale, order := big.NewInt(1), len(r.inverse)
	for _, term := range first {
		terms = append(terms, new(big.Int).Mul(term, scale))
		scale.Mul(scale, r.lead)
	}
	for len(terms) < count {
		sum, err := Dot(job, r.monic[:order], terms[len(terms)-order:])
		if err != nil {
			return nil, err
		}
		terms = append(terms, modular.Reduce(sum.Neg(sum), r.modulus))
	}
	return terms, nil
}

// Square returns p²·x^shift in the ring, for a shift of 0 or 1. The result has as many coefficients as
// the recurrence's order, and p must have no more.
func (r *Ring) Square(job work.Job, p Poly, shift uint) (Poly, error) {
	order := len(r.inverse)
	square, err := Mul(job, p, p, 2*order-int(shift))
	if err != nil {
		return nil, err
	}
	square = append(Zeros(int(shift)), square...)
	// Read from the top down, the quotient of two polynomials is that of two power series.
	quotient, err := Mul(job, reversed(square[order:]), r.inverse, order)
	if err != nil {
		return nil, err
	}
	rest, err := Mul(job, reversed(quotient), r.monic, order)
	for i, c := range rest {
		modular.Reduce(c.Sub(square[i], c), r.modulus)
	}
	return rest, err
}

func reversed(p Poly) Poly {
	p = slices.Clone(p)
	slices.Reverse(p)
	return p
}
