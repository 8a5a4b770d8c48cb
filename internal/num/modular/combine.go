package modular

// Chinese remainders on a product tree. With P the product of the primes,
//
//	x = Σ (residue/c mod p)·P/p mod P     where c = P/p mod p = (Σ P/q) mod p
//
// The sums go up the tree and the remainders come down it, in a few
// multiplications of P's size for each level.

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// productTree holds the primes, then their products in pairs, and so on up to
// P. The last of an odd number moves up unchanged.
type productTree [][]*big.Int

// Combine returns the number below the product of the distinct primes that has
// the given residues. It leaves the job's meter alone.
func Combine(job work.Job, primes, residues []uint64) (*big.Int, error) {
	if len(primes) != len(residues) {
		return nil, fault.Invalidf("%d residues for %d primes", len(residues), len(primes))
	}
	if len(primes) == 0 {
		return new(big.Int), nil
	}
	const fewestForThreads = 512
	if job = job.Part(0); len(primes) < fewestForThreads {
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
	if sum, err = tree.weightedSum(job, weights); err != nil {
		return nil, err
	}
	_, x, err := divide(job, sum, tree[len(tree)-1][0], plainDivisionBits)
	return x, err
}

// CombineCost estimates Combine for primes whose product has the given size.
func CombineCost(bits float64, threads int) work.Cost {
	const perBit, productsPerLevel, bytesPerBit = 90e-9, 10, 16
	// The levels' costs fall about geometrically, and more slowly in a taller tree.
	levels := max(math.Log2(bits+1)-15, 2)
	seconds := perBit*bits + productsPerLevel*levels*bignum.MulSeconds(bits/2, bits/2)
	return work.Cost{Seconds: seconds / work.Speedup(threads), Bytes: bytesPerBit * bits}
}

// makeLevel returns node(0), …, node(n−1), worked out on every thread.
func makeLevel(job work.Job, n int, node func(job work.Job, i int) (*big.Int, error)) ([]*big.Int, error) {
	level := make([]*big.Int, n)
	perTask := n/(16*max(job.Threads, 1)) + 1
	inner := job.WithThreads(job.Threads / n)
	err := job.Each((n+perTask-1)/perTask, func(_, task int) (err error) {
		for i := task * perTask; i < min((task+1)*perTask, n) && err == nil; i++ {
			if level[i], err = node(inner, i); err == nil {
				err = job.Err()
			}
		}
		return err
	})
	return level, err
}

func newProductTree(job work.Job, primes []uint64) (productTree, error) {
	below := make([]*big.Int, len(primes))
	for i, p := range primes {
		below[i] = new(big.Int).SetUint64(p)
	}
	tree := productTree{below}
	for len(below) > 1 {
		level, err := makeLevel(job, (len(below)+1)/2, func(job work.Job, i int) (*big.Int, error) {
			if 2*i+1 == len(below) {
				return below[2*i], nil
			}
			return bignum.Mul(job, below[2*i], below[2*i+1])
		})
		if err != nil {
			return nil, err
		}
		tree, below = append(tree, level), level
	}
	return tree, nil
}

// weightedSum returns Σ weight·P/p.
func (tree productTree) weightedSum(job work.Job, sums []*big.Int) (*big.Int, error) {
	for _, products := range tree[:len(tree)-1] {
		terms, err := makeLevel(job, len(sums), func(job work.Job, i int) (*big.Int, error) {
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

// remainders returns x modulo each prime.
func (tree productTree) remainders(job work.Job, x *big.Int) ([]*big.Int, error) {
	above := []*big.Int{x}
	for _, products := range slices.Backward(tree) {
		level, err := makeLevel(job, len(products), func(job work.Job, i int) (*big.Int, error) {
			_, rest, err := divide(job, above[i/2], products[i], plainDivisionBits)
			return rest, err
		})
		if err != nil {
			return nil, err
		}
		above = level
	}
	return above, nil
}

// plainDivisionBits is the size of quotient up to which math/big divides as quickly as divide.
const plainDivisionBits = 1 << 14

// divide returns ⌊x/d⌋ and x mod d for x ≥ 0, half of the quotient at a time.
// Unlike math/big's division it can be cancelled, and multiplies by bignum.Mul.
func divide(job work.Job, x, d *big.Int, plainBits int) (quotient, rest *big.Int, err error) {
	const guardBits = 8
	quotientBits := x.BitLen() - d.BitLen()
	if quotientBits <= 0 || max(quotientBits, d.BitLen()-guardBits) <= plainBits {
		quotient, rest = new(big.Int).QuoRem(x, d, new(big.Int))
		return quotient, rest, job.Err()
	}
	if spare := d.BitLen() - quotientBits - guardBits; spare > 0 {
		// The leading bits give a quotient that is right or one too large.
		quotient, _, err = divide(job, new(big.Int).Rsh(x, uint(spare)), new(big.Int).Rsh(d, uint(spare)), plainBits)
		if err != nil {
			return nil, nil, err
		}
		if rest, err = bignum.Mul(job, quotient, d); err != nil {
			return nil, nil, err
		}
		for rest.Sub(x, rest); rest.Sign() < 0; rest.Add(rest, d) {
			quotient.Sub(quotient, big.NewInt(1))
		}
		return quotient, rest, nil
	}
	half := uint(quotientBits / 2)
	top := new(big.Int).Rsh(x, half)
	high, rest, err := divide(job, top, d, plainBits)
	if err != nil {
		return nil, nil, err
	}
	top.Sub(top, rest).Lsh(top, half)
	if quotient, rest, err = divide(job, top.Sub(x, top), d, plainBits); err != nil {
		return nil, nil, err
	}
	return quotient.Add(quotient, high.Lsh(high, half)), rest, nil
}
