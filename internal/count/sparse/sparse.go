// Package sparse counts unit-step paths by inclusion-exclusion over the first
// blocked point that a path meets. With the origin, the k blocked points and
// the target in an order where no point lies below an earlier one,
//
//	weight(origin) = 1
//	weight(t) = −Σ weight(s)·multinomial(t − s)     over the earlier s ≤ t
//
// −weight(t) counts the paths to t that meet no other blocked point, so the
// answer is −weight(target). The cost is k²/2 comparisons, and a multinomial
// for each comparable pair.
package sparse

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Problem asks for the paths from the origin to Sides that avoid Points.
type Problem struct {
	Sides   []int  // at least one, all above 0
	Points  []int  // len(Sides) numbers each, inside the box, in any order, perhaps repeated
	Modulus uint64 // 0 is exact
}

// A route is one way to work out the weights.
type route int

const (
	byIntegers     route = iota // exact, in big integers
	byManyPrimes                // exact, by Chinese remainders
	byFactorials                // residues, from tables of factorials
	byMultinomials              // residues, for any modulus and any box
)

// Count returns the number of paths, or its residue.
func Count(job work.Job, p Problem) (*big.Int, error) {
	if p.isPlainlyZero() {
		return new(big.Int), job.Advance(1)
	}
	var err error
	if p.Points, err = sortedDistinct(job, p.Points, len(p.Sides)); err != nil {
		return nil, err
	}
	best := cheapest(p, job.Threads, job.MaxBytes)
	return best.count(job.WithThreads(best.threads), p)
}

// count needs p's points sorted and distinct, without the origin or the target.
func (c choice) count(job work.Job, p Problem) (*big.Int, error) {
	var residue uint64
	var err error
	switch c.route {
	case byIntegers:
		return countByIntegers(job, newChain(p, 1))
	case byManyPrimes:
		return countByManyPrimes(job, newChain(p, 1), p.Sides, c.pairs)
	case byFactorials:
		if p.Modulus < 1<<32 {
			residue, err = countByFactorials[uint32](job, p)
		} else {
			residue, err = countByFactorials[uint64](job, p)
		}
	case byMultinomials:
		residue, err = countByMultinomials(job, p, c.pairs)
	}
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(residue), nil
}

// isPlainlyZero reports a modulus of 1, or one point that every path meets.
func (p Problem) isPlainlyZero() bool {
	if p.Modulus == 1 || len(p.Sides) == 1 && len(p.Points) > 0 {
		return true
	}
	for point := range slices.Chunk(p.Points, len(p.Sides)) {
		if slices.Equal(point, p.Sides) || point[0] == 0 && slices.Max(point) == 0 {
			return true
		}
	}
	return false
}
