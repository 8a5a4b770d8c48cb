package modular

// The Chinese remainder theorem, on a product tree (von zur Gathen and Gerhard, "Modern
// Computer Algebra", chapter 10). With P the product of the primes, the number with the
// residue r modulo each prime p is
//
//	Σ (r/c mod p)·P/p  mod P     where c = P/p mod p
//
// Every P/q but P/p is a multiple of p, so each c is a remainder of the one number Σ P/q.
// For the primes 3, 5, 7 that is 35 + 21 + 15 = 71, and the c are 2, 1, 1. The residues 2,
// 3, 2 then give 1·35 + 3·21 + 2·15 = 128, which is 23 modulo 105.
//
// The two sums go up the tree and the remainders come down it. Each tier of the tree costs
// a few multiplications of P's size.

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A productTree has the primes as its first tier, their products in pairs as the next, and
// so on up to P. If a tier has an odd number of nodes, the last moves up unchanged.
type productTree [][]*big.Int

// Combine returns the number that has the given residues modulo the distinct primes, and is
// below their product. It does not advance the meter.
func Combine(job work.Job, primes, residues []uint64) (*big.Int, error) {
	if len(primes) != len(residues) {
		return nil, fault.Invalidf("%d residues for %d primes", len(residues), len(primes))
	}
	if len(primes) == 0 {
		return new(big.Int), nil
	}
	// With fewer primes than this, the tiers are too short to be worth starting threads
	// for.
	const fewestForThreads = 512
	job = job.Part(0)
	if len(primes) < fewestForThreads {
		job = job.WithThreads(1)
	}
	tree, err := newProductTree(job, primes)
	if err != nil {
		return nil, err
	}
	sum, err := tree.weightedSum(job, slices.Repeat([]*big.Int{big.NewInt(1)}, len(primes)))
	if err != nil {
		return nil, err
	}
	weights, err := tree.remainders(job, sum)
	if err != nil {
		return nil, err
	}
	for i, p := range primes {
		cofactor := weights[i].Uint64()
		if cofactor == 0 {
			return nil, fault.Invalidf("the prime %d is repeated", p)
		}
		weights[i] = new(big.Int).SetUint64(Mul(residues[i], Inverse(cofactor, p), p))
	}
	sum, err = tree.weightedSum(job, weights)
	if err != nil {
		return nil, err
	}
	_, x, err := bignum.Divide(job, sum, tree[len(tree)-1][0])
	return x, err
}

// CombineCost estimates Combine for primes whose product has the given size.
func CombineCost(bits float64, threads int) work.Cost {
	const perBit, productsPerTier, bytesPerBit = 90e-9, 10, 16
	// The tiers' costs fall about geometrically from the top, and more slowly in a taller
	// tree. So the tree is charged as one top tier for each doubling beyond 2^15 bits, and
	// at least two.
	tiers := max(math.Log2(bits+1)-15, 2)
	seconds := perBit*bits + productsPerTier*tiers*bignum.MulSeconds(bits/2, bits/2)
	return work.Cost{Seconds: seconds / work.Speedup(threads), Bytes: bytesPerBit * bits}
}

// makeTier returns node(0), …, node(n−1). Each thread gets about 16 tasks, to even out the
// load. If there are fewer nodes than threads, the spare threads work within the nodes.
func makeTier(job work.Job, n int, node func(job work.Job, i int) (*big.Int, error)) ([]*big.Int, error) {
	tier := make([]*big.Int, n)
	inner := job.WithThreads(job.Threads / n)
	return tier, job.EachChunk(n, n/(16*max(job.Threads, 1))+1, func(_, first, end int) (err error) {
		for i := first; i < end && err == nil; i++ {
			tier[i], err = node(inner, i)
			err = cmp.Or(err, job.Err())
		}
		return err
	})
}

func newProductTree(job work.Job, primes []uint64) (productTree, error) {
	below := make([]*big.Int, len(primes))
	for i, p := range primes {
		below[i] = new(big.Int).SetUint64(p)
	}
	tree := productTree{below}
	for len(below) > 1 {
		tier, err := makeTier(job, (len(below)+1)/2, func(job work.Job, i int) (*big.Int, error) {
			if 2*i+1 == len(below) {
				return below[2*i], nil
			}
			return bignum.Mul(job, below[2*i], below[2*i+1])
		})
		if err != nil {
			return nil, err
		}
		tree = append(tree, tier)
		below = tier
	}
	return tree, nil
}

// weightedSum returns Σ weight·P/p, given each prime's weight in sums. A node's sum is that
// of each child times the product of the other; the sibling of node i is i^1.
func (tree productTree) weightedSum(job work.Job, sums []*big.Int) (*big.Int, error) {
	for _, products := range tree[:len(tree)-1] {
		terms, err := makeTier(job, len(sums), func(job work.Job, i int) (*big.Int, error) {
			if i^1 == len(sums) {
				return sums[i], nil
			}
			return bignum.Mul(job, sums[i], products[i^1])
		})
		if err != nil {
			return nil, err
		}
		sums = terms[:0]
		for pair := range slices.Chunk(terms, 2) {
			if len(pair) == 2 {
				pair[0].Add(pair[0], pair[1])
			}
			sums = append(sums, pair[0])
		}
	}
	return sums[0], nil
}

// remainders returns x modulo each prime. A node's remainder is taken from its parent's,
// which is much shorter than x.
func (tree productTree) remainders(job work.Job, x *big.Int) ([]*big.Int, error) {
	above := []*big.Int{x}
	for _, products := range slices.Backward(tree) {
		tier, err := makeTier(job, len(products), func(job work.Job, i int) (*big.Int, error) {
			_, rest, err := bignum.Divide(job, above[i/2], products[i])
			return rest, err
		})
		if err != nil {
			return nil, err
		}
		above = tier
	}
	return above, nil
}

// CombineEach finds several numbers by the Chinese remainder theorem. It calls residues once for each
// prime, on any thread, to get all the numbers modulo that prime. The product of the primes must
// exceed every number. It advances the meter by 1.
func CombineEach(job work.Job, primes []uint64,
	residues func(job work.Job, prime uint64) ([]uint64, error)) ([]*big.Int, error) {
	found := make([][]uint64, len(primes))
	err := job.Each(len(primes), func(_, i int) (err error) {
		if found[i], err = residues(job.Part(0).WithThreads(job.Threads/len(primes)), primes[i]); err != nil {
			return err
		}
		return job.Advance(1 / float64(len(primes)))
	})
	if err != nil {
		return nil, err
	}
	numbers := make([]*big.Int, len(found[0]))
	return numbers, job.Each(len(numbers), func(_, n int) (err error) {
		own := make([]uint64, len(primes))
		for i := range own {
			own[i] = found[i][n]
		}
		numbers[n], err = Combine(job.WithThreads(job.Threads/len(numbers)), primes, own)
		return err
	})
}

// CombineOne is CombineEach for one number.
func CombineOne(
	job work.Job, primes []uint64, residue func(job work.Job, prime uint64) (uint64, error),
) (*big.Int, error) {
	numbers, err := CombineEach(job, primes, func(job work.Job, prime uint64) ([]uint64, error) {
		own, err := residue(job, prime)
		return []uint64{own}, err
	})
	if err != nil {
		return nil, err
	}
	return numbers[0], nil
}
