package bignum

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Product returns the product of factors. It cuts them into two lists of about the same
// total length in bits, and multiplies their products. It does not advance the meter.
func Product(job work.Job, factors []*big.Int) (*big.Int, error) {
	switch len(factors) {
	case 0:
		return big.NewInt(1), nil
	case 1:
		return new(big.Int).Set(factors[0]), nil
	}
	total := 0
	for _, f := range factors {
		total += f.BitLen() + 1
	}
	cut := 1
	left := factors[0].BitLen() + 1
	for ; cut < len(factors)-1 && 2*left+factors[cut].BitLen() < total; cut++ {
		left += factors[cut].BitLen() + 1
	}
	// The halves get half of the threads each only if the shorter has over 2/5 of the bits.
	// Otherwise its threads would soon be idle, so the halves take turns with all of them.
	outer, inner := job.WithThreads(1), [2]work.Job{job, job}
	if total/wordBits >= tuned().parallelWords && job.Threads%2 == 0 && 5*min(left, total-left) > 2*total {
		half := job.WithThreads(job.Threads / 2)
		outer, inner = job, [2]work.Job{half, half}
	}
	var products [2]*big.Int
	halves := [2][]*big.Int{factors[:cut], factors[cut:]}
	err := outer.Each(2, func(_, i int) (err error) {
		products[i], err = Product(inner[i], halves[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	return Mul(job, products[0], products[1])
}

// tipWords is about the most words in a tip of a product tree, where they are multiplied in
// one at a time. That takes quadratic time but has no overhead, so a higher value trades
// tiers of short products for longer tips. It must be at least 2, so that every tip gets a
// word.
const tipWords = 24

// treeTiers returns the number of tiers above the tips in a product of so many words.
func treeTiers(words int) int { return bits.Len(uint(max(words-1, 0) / tipWords)) }

// multiplyOut returns the product of words, none of them 0, and advances the
// meter by 1. It overwrites them, and the result may lie in their place.
func (m multiplier) multiplyOut(words nat) (nat, error) {
	tiers := treeTiers(len(words))
	if tiers == 0 {
		return multiplyTip(words), m.job.Advance(1)
	}
	// A product is no longer than its factors together, so each node can lie at the offset
	// of its first word. The tiers take turns in two slabs, and no node needs an
	// allocation. start and lengths both take the number of a node's first tip.
	start := func(tip int) int { return tip * len(words) >> tiers }
	lengths := make([]int, 1<<tiers)
	m = m.part(1 / float64(tiers+1))
	err := m.each(len(lengths), tipWords, func(_ multiplier, tip int) error {
		lengths[tip] = len(multiplyTip(words[start(tip):start(tip+1)]))
		return nil
	})
	slabs := [2]nat{words, work.Table[big.Word](len(words))}
	for tier := 0; tier < tiers && err == nil; tier++ {
		from, to := slabs[tier%2], slabs[1-tier%2]
		nodes := len(lengths) >> (tier + 1)
		err = m.each(nodes, len(words)/nodes, func(m multiplier, node int) error {
			left, right := 2*node<<tier, (2*node+1)<<tier
			z := to[start(left):][:lengths[left]+lengths[right]]
			err := m.mul(z, from[start(left):][:lengths[left]], from[start(right):][:lengths[right]])
			lengths[left] = len(trim(z))
			return err
		})
	}
	return slabs[tiers%2][:lengths[0]], err
}

// multiplyTip returns the product of words, in their own memory. The product so far is
// never longer than the words already read, so it overwrites none that is still needed.
func multiplyTip(words nat) nat {
	z := words[:1]
	for _, word := range words[1:] {
		z = timesWord(z, uint(word))
	}
	return z
}
