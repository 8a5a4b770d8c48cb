package sparse

// Terms from tables of n! and 1/n!. The inverses exist only if every prime of the modulus
// is greater than the length of a path. With d the displacement from source to dest, a term
// is
//
//	weight(source) · Π 1/d[axis]! · (Σ d)!
//
// so it takes a scattered read and a product for each axis, and one more of both.

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A factorialAdder is the adder that reads those tables. T is uint32 if the modulus allows,
// since smaller tables miss the cache less.
//
// The product for each axis is Montgomery's, which also divides by 2^64. The weights are
// multiplied beforehand by scale, 2^(64·axes), to make up for that.
type factorialAdder[T uint32 | uint64] struct {
	*chain
	ring                 modular.Montgomery
	factorials, inverses []T
	level                []int
	scale                uint64
	scaledWeights        []uint64 // weight·scale
}

// countByFactorials returns the count modulo p.Modulus, which must pass
// modular.HasFactorials for the length of a path.
func countByFactorials[T uint32 | uint64](job work.Job, p problem, _ float64) (*big.Int, error) {
	c := newChain(p, bucketLength(p, job.Threads))
	a := &factorialAdder[T]{
		chain: c, ring: modular.NewMontgomery(p.Modulus), level: c.levels(), scaledWeights: make([]uint64, c.length),
	}
	a.scale = a.ring.Restore(1, uint64(len(p.Sides)))
	var err error
	a.factorials, a.inverses, err = modular.Factorials[T](job, a.level[c.length-1], slices.Max(p.Sides), p.Modulus)
	if err != nil {
		return nil, err
	}
	if narrow, ok := any(a).(*factorialAdder[uint32]); ok && len(p.Sides) == 2 {
		return countResidue(job, c, newPlaneAdder(narrow), p.Modulus)
	}
	return countResidue(job, c, a, p.Modulus)
}

func (a *factorialAdder[T]) setWeight(point int, weight uint64) {
	a.scaledWeights[point] = modular.Mul(weight, a.scale, a.ring.M)
}

// add works on all the sources an axis at a time, and not a source at a time, so that each
// loop is short and its turns are independent.
func (a *factorialAdder[T]) add(room *scratch, sum *wideSum, dest, lo, hi, firstAxis int) error {
	sources := a.below(room.sources, dest, lo, hi, firstAxis)
	if len(sources) == 0 {
		return nil
	}
	terms, factors := room.terms[:len(sources)], room.factors[:len(sources)]
	for i, source := range sources {
		terms[i] = a.scaledWeights[source]
	}
	for _, column := range a.columns {
		gather(factors, a.inverses, column, dest, sources)
		multiplyEach(terms, factors, a.ring)
	}
	gather(factors, a.factorials, a.level, dest, sources)
	*sum = sum.plusDot(terms, factors)
	return nil
}

// gather reads the table at each source's distance from dest in the given column. With no
// arithmetic waiting on the reads, many cache misses are under way at once.
//
//go:noinline
func gather[T uint32 | uint64](dst []uint64, table []T, column []int, dest int, sources []int) {
	x, dst := column[dest], dst[:len(sources)]
	for i, source := range sources {
		dst[i] = uint64(table[x-column[source]])
	}
}

// multiplyEach multiplies each term by its factor. Like gather, it is not inlined, because
// within add its loop would run short of registers.
//
//go:noinline
func multiplyEach(terms, factors []uint64, ring modular.Montgomery) {
	factors = factors[:len(terms)]
	for i, term := range terms {
		terms[i] = ring.Mul(term, factors[i])
	}
}
