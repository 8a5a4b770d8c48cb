package sparse

// Terms from tables of n! and 1/n!, when no prime of the modulus is as small as
// the length of a path. A term takes a scattered read and a product for each
// axis, and one more of both.

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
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

// add takes an axis at a time.
func (a *factorialAdder[T]) add(room *scratch, sum *wideSum, target, lo, hi, firstAxis int) error {
	sources := a.below(room.sources, target, lo, hi, firstAxis)
	if len(sources) == 0 {
		return nil
	}
	terms, factors := room.terms[:len(sources)], room.factors[:len(sources)]
	for i, source := range sources {
		terms[i] = a.scaledWeights[source]
	}
	for _, column := range a.columns {
		gather(factors, a.inverses, column, target, sources)
		multiplyEach(terms, factors, a.ring)
	}
	gather(factors, a.factorials, a.level, target, sources)
	*sum = sum.plusDot(terms, factors)
	return nil
}

// gather reads the table at each source's distance from the target. With no
// arithmetic waiting on them, many reads are under way at once.
//
//go:noinline
func gather[T uint32 | uint64](dst []uint64, table []T, column []int, target int, sources []int) {
	x, dst := column[target], dst[:len(sources)]
	for i, source := range sources {
		dst[i] = uint64(table[x-column[source]])
	}
}

// multiplyEach, like gather, keeps its loop in registers by not being inlined.
//
//go:noinline
func multiplyEach(terms, factors []uint64, ring modular.Montgomery) {
	factors = factors[:len(terms)]
	for i, term := range terms {
		terms[i] = ring.Mul(term, factors[i])
	}
}
