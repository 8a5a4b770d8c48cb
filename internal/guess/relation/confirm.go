package relation

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// isConfirmed reports whether a recurrence could have been found without any one of its equations, and would then
// have predicted that equation.
//
// Having equations to spare is not enough, since they may all test the same coefficients. The terms n² with a 0 at
// every 13th n give 13 kinds of equation. Some kinds have equations to spare while others have too few, and the
// coefficients that only those others fix can fit anything.
func (r *recurrences) isConfirmed(job work.Job, t table, from int) (bool, error) {
	equations, unknowns := r.last-from+1, len(t)*(t.degree()+1)
	if err := job.Afford(work.Cost{Bytes: 8 * float64(equations) * float64(unknowns)}); err != nil {
		return false, err
	}
	b, err := r.basis(job, ansatz{size: t.order()}, equations)
	if err != nil {
		return false, err
	}
	implied, err := b.impliedEquations(job, t.degree())
	for k, isImplied := range implied {
		if !isImplied && t.hasNonzero(func(i, _ int) bool { return r.term(r.last-k-i) != 0 }) {
			return false, nil
		}
	}
	return err == nil, err
}

// impliedEquations reports which equations follow from the others, for polynomials of up to some degree. It uses up
// the basis, which must be new.
//
// Those are the equations that take part in some weighted sum of equations that reads 0 = 0. The weights of such a sum
// cancel the residuals of every pivot. So the equations with no pivot may have any weights, and each pivot then gives
// the weight of its own equation, from the last back. With random weights, every equation that can take part does.
func (b *basis) impliedEquations(job work.Job, degree int) ([]bool, error) {
	pivots := make([][]uint64, b.equations()) // the residuals of each equation's pivot, from that equation on
	for t := range pivots {
		if err := job.Err(); err != nil {
			return nil, err
		}
		if row := b.least(func(residual []uint64) bool { return residual[t] != 0 }); row >= 0 && b.degrees[row] <= degree {
			pivots[t] = slices.Clone(b.residuals[row][t:])
			b.takeEquation()
		} else {
			b.steps = append(b.steps, step{pivot: -1}) // only rows of too high a degree fail it
		}
	}
	// A weight is 0 by chance once in p draws, so a small prime takes several.
	const certainBits = 50
	p, random := b.prime, rand.New(rand.NewPCG(1, 1))
	implied, weights := make([]bool, len(pivots)), make([]uint64, len(pivots))
	for range 1 + certainBits/bits.Len64(p) {
		for t, pivot := range slices.Backward(pivots) {
			if weights[t] = random.Uint64N(p); pivot != nil {
				others := modular.Dot(pivot[1:], weights[t+1:], p)
				weights[t] = modular.Mul(modular.Sub(0, others, p), modular.Inverse(pivot[0], p), p)
			}
			implied[t] = implied[t] || weights[t] != 0
		}
	}
	return implied, nil
}
