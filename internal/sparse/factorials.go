package sparse

// Terms from tables of n! and 1/n!, when no prime of the modulus is as small as
// the length of a path. A term takes a scattered read and a product for each
// axis, and one more of both.

import (
	"slices"

	"github.com/latticepath/latticepath/internal/modular"
	"github.com/latticepath/latticepath/internal/work"
)

type factorialAdder[T uint32 | uint64] struct {
	*chain
	ring                 modular.Montgomery
	factorials, inverses []T
	level                []int
	scale                uint64   // makes up for the products of one term
	scaledWeights        []uint64 // weight·scale
}

func countByFactorials[T uint32 | uint64](job work.Job, p Problem) (uint64, error) {
	c := newChain(p, stripLength(p, job.Threads))
	a := &factorialAdder[T]{
		chain: c, ring: modular.NewMontgomery(p.Modulus), level: c.levels(), scaledWeights: make([]uint64, c.length),
	}
	a.scale = a.ring.Restore(1, uint64(len(p.Sides)))
	var err error
	a.factorials, a.inverses, err = modular.Factorials[T](job, a.level[c.length-1], slices.Max(p.Sides), p.Modulus)
	if err != nil {
		return 0, err
	}
	if narrow, ok := any(a).(*factorialAdder[uint32]); ok && len(p.Sides) == 2 {
		return countResidue(job, c, newPlaneAdder(narrow), p.Modulus)
	}
	return countResidue(job, c, a, p.Modulus)
}

func (a *factorialAdder[T]) setWeight(point int, weight uint64) {
	a.scaledWeights[point] = modular.Mul(weight, a.scale, a.ring.M)
}

// add takes an axis at a time, so that many reads are under way at once.
func (a *factorialAdder[T]) add(room *scratch, sum *wideSum, target, lo, hi, firstAxis int) error {
	sources := a.below(room.sources, target, lo, hi, firstAxis)
	if len(sources) == 0 {
		return nil
	}
	terms := room.terms[:len(sources)]
	for i, source := range sources {
		terms[i] = a.scaledWeights[source]
	}
	for _, column := range a.columns {
		ring, inverses, x := a.ring, a.inverses, column[target]
		for i, source := range sources {
			terms[i] = ring.Mul(terms[i], uint64(inverses[x-column[source]]))
		}
	}
	total, factorials, level := *sum, a.factorials, a.level
	for i, source := range sources {
		total = total.plusProduct(terms[i], uint64(factorials[level[target]-level[source]]))
	}
	*sum = total
	return nil
}
