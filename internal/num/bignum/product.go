package bignum

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Product returns the product of factors. It does not advance the meter.
func Product(job work.Job, factors []*big.Int) (*big.Int, error) {
	switch len(factors) {
	case 0:
		return big.NewInt(1), nil
	case 1:
		return new(big.Int).Set(factors[0]), nil
	}
	return productTree(job, factors)
}

// productTree splits the factors where it halves their length. Given one, it returns it.
func productTree(job work.Job, factors []*big.Int) (*big.Int, error) {
	if len(factors) == 1 {
		return factors[0], nil
	}
	total := 0
	for _, f := range factors {
		total += f.BitLen() + 1
	}
	cut, left := 1, factors[0].BitLen()+1
	for ; cut < len(factors)-1 && 2*left+factors[cut].BitLen() < total; cut++ {
		left += factors[cut].BitLen() + 1
	}
	// The halves run side by side only when they are alike.
	outer, inner := job.WithThreads(1), [2]work.Job{job, job}
	if total/wordBits >= tuned().parallelWords && job.Threads%2 == 0 && 5*min(left, total-left) > 2*total {
		outer, inner[0], inner[1] = job, job.WithThreads(job.Threads/2), job.WithThreads(job.Threads/2)
	}
	var products [2]*big.Int
	halves := [2][]*big.Int{factors[:cut], factors[cut:]}
	err := outer.Each(2, func(_, i int) (err error) {
		products[i], err = productTree(inner[i], halves[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	return Mul(job, products[0], products[1])
}

// leafWords is the most words that are multiplied together one at a time.
const leafWords = 24

// treeLevels is the number of levels above the leaves in a product of so many words.
func treeLevels(words int) int { return bits.Len(uint(max(words-1, 0) / leafWords)) }

// multiplyOut returns the product of words, none of them 0, and advances the
// meter by 1. It overwrites them, and the result may lie in their place.
func (m multiplier) multiplyOut(words nat) (nat, error) {
	levels := treeLevels(len(words))
	if levels == 0 {
		return multiplyLeaf(words), m.job.Advance(1)
	}
	// A node lies where its words did, in one of two slabs by turns.
	starts, err := cutEvenly(m.job, words, 1<<levels)
	if err != nil {
		return nil, err
	}
	lengths := make([]int, 1<<levels)
	m = m.part(1 / float64(levels+1))
	err = m.each(len(lengths), leafWords, func(_ multiplier, leaf int) error {
		lengths[leaf] = len(multiplyLeaf(words[starts[leaf]:starts[leaf+1]]))
		return nil
	})
	slabs := [2]nat{words, work.Table[big.Word](len(words))}
	for level := 0; level < levels && err == nil; level++ {
		from, to, nodes := slabs[level%2], slabs[1-level%2], len(lengths)>>(level+1)
		err = m.each(nodes, len(words)/nodes, func(m multiplier, node int) error {
			left, right := 2*node<<level, (2*node+1)<<level
			z := to[starts[left]:][:lengths[left]+lengths[right]]
			err := m.mul(z, from[starts[left]:][:lengths[left]], from[starts[right]:][:lengths[right]])
			lengths[left] = len(trim(z))
			return err
		})
	}
	return slabs[levels%2][:lengths[0]], err
}

// multiplyLeaf works in place, since the product is no longer than the words it has used.
func multiplyLeaf(words nat) nat {
	z := words[:1]
	for _, word := range words[1:] {
		z = timesWord(z, uint(word))
	}
	return z
}

// cutEvenly returns the bounds of count runs of words, none empty, with about
// the same number of bits.
func cutEvenly(job work.Job, words nat, count int) ([]int, error) {
	total := 0
	for i, word := range words {
		if err := checkAt(job, i); err != nil {
			return nil, err
		}
		total += bits.Len(uint(word))
	}
	starts := make([]int, count+1)
	at, seen, share := 0, 0, float64(total)/float64(count)
	for run := 1; run < count; run++ {
		if err := checkAt(job, run); err != nil {
			return nil, err
		}
		goal := int(share * float64(run))
		for at == starts[run-1] || seen < goal && at < len(words)-(count-run) {
			seen += bits.Len(uint(words[at]))
			at++
		}
		starts[run] = at
	}
	starts[count] = len(words)
	return starts, nil
}
