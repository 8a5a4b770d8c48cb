package relation

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// recurrenceHolds reports whether a recurrence holds exactly, from its start to the last term.
func recurrenceHolds(job work.Job, s Sequence, r *Relation, _ *verdict) (bool, error) {
	// Denominators are cleared for a block of terms at a time, since that of all might be huge.
	order := r.Order()
	block := 4*order + 16
	for from := r.From; from <= s.Last(); from += block {
		end := min(from+block, s.Last()+1)
		terms, _, err := poly.Integers(job, s.Terms[from-order-s.First:end-s.First])
		if err != nil {
			return false, err
		}
		slices.Reverse(terms)
		for n := from; n < end; n++ {
			if sum, err := poly.Dot(job, r.At(n), terms[end-1-n:]); err != nil || sum.Sign() != 0 {
				return false, err
			}
		}
	}
	return true, nil
}

// equationHolds reports whether an equation holds exactly, to the precision of its verdict. With
// A = W/d for a whole series W, it works out Σ q_i·W^i·d^(order−i) by Horner's rule.
func equationHolds(job work.Job, s Sequence, r *Relation, v *verdict) (bool, error) {
	zeros := s.leadingZeros()
	whole, under, err := poly.Integers(job, s.Terms[zeros:])
	if err != nil {
		return false, err
	}
	if !v.ansatz.divided {
		whole = append(poly.Zeros(s.First+zeros), whole...)
	}
	cost := poly.MulCost(v.precision, float64(whole.BitLen()+r.Order()*under.BitLen()/2))
	cost.Seconds *= float64(r.Order()) / work.Speedup(job.Threads)
	if err := job.Afford(cost); err != nil {
		return false, err
	}
	var sum poly.Poly
	scale := big.NewInt(1)
	for _, q := range slices.Backward(r.Polynomials) {
		if sum, err = poly.Mul(job, sum, whole, v.precision); err != nil {
			return false, err
		}
		for j, c := range q[:min(len(q), len(sum))] {
			sum[j].Add(sum[j], new(big.Int).Mul(c, scale))
		}
		scale.Mul(scale, under)
	}
	return sum.BitLen() == 0, nil
}
