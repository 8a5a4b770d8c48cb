package sparse

// Exact weights in big integers: a multinomial and a product for each
// comparable pair. Best for few points or a thin box.

import (
	"math/big"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A tally is a weight that several tasks contribute to.
type tally struct {
	sync.Mutex
	weight   big.Int
	finished int
}

func countByIntegers(job work.Job, c *chain) (*big.Int, error) {
	// With few points the last sum is much of the work, so each is shared out.
	const fewPoints = 64
	shares := 1
	if c.length < fewPoints {
		shares = min(job.Threads, c.length-1)
	}
	tallies := make([]tally, c.length)
	tallies[0].weight.SetInt64(1)
	done := newGates(job, c.length)
	done.open(0)
	inner := job.Part(0).WithThreads(job.Threads / shares)
	if c.length >= fewPoints {
		inner = inner.WithThreads(1)
	}

	sum := func(total *big.Int, target, share int) error {
		parts := make([]int, len(c.columns))
		sources := c.below(make([]int, target), target, 0, target, 1)
		for i := share; i < len(sources); i += shares {
			c.displacement(parts, sources[i], target)
			term, err := bignum.Multinomial(inner, parts)
			if err == nil {
				err = done.wait(job, sources[i])
			}
			if err == nil && sources[i] > 0 {
				term, err = bignum.Mul(inner, term, &tallies[sources[i]].weight)
			}
			if err != nil {
				return err
			}
			total.Add(total, term)
		}
		return nil
	}
	err := job.Each((c.length-1)*shares, func(_, task int) error {
		target := task/shares + 1
		var total big.Int
		err := sum(&total, target, task%shares)
		t := &tallies[target]
		t.Lock()
		defer t.Unlock()
		t.weight.Sub(&t.weight, &total)
		if t.finished++; t.finished == shares {
			done.open(target)
		}
		if err != nil {
			return err
		}
		return job.Advance(triangleShare(target-1, c.length-1) / float64(shares))
	})
	if err != nil {
		return nil, err
	}
	return new(big.Int).Neg(&tallies[c.length-1].weight), nil
}

// triangleShare is the part of the work that falls to task i of n, when each
// has more to do than the one before.
func triangleShare(i, n int) float64 {
	return float64(2*i+1) / (float64(n) * float64(n))
}
