package sparse

// Exact weights in big integers, straight from the recurrence: a multinomial and a product
// for each comparable pair. It needs no tables, so it is best for few points or a thin box.

import (
	"math/big"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A sharedWeight is a weight that several tasks contribute to.
type sharedWeight struct {
	sync.Mutex
	weight   big.Int
	ways     big.Int // to the point; until the tasks have finished, by the earlier weights alone
	failed   bool
	finished int // how many of the tasks have done so
}

// settle finds the weight of a point, once the tasks have finished.
func (w *sharedWeight) settle(c *chain, point int, all []sharedWeight) {
	if c.isBlocked(point) {
		w.weight, w.ways = *w.ways.Neg(&w.ways), big.Int{}
		return
	}
	for _, tail := range c.closedFrom[point] {
		w.weight.Sub(&w.weight, &all[tail].ways)
	}
	w.ways.Add(&w.ways, &w.weight)
}

// countByIntegers returns the exact count.
//
// Each point's sum is a task. The task works out a multinomial before it waits for the
// weight that multiplies it, so most of the work overlaps.
func countByIntegers(job work.Job, p problem, _ float64) (*big.Int, error) {
	// With fewer points than this, the last sums are so much of the work that threads would
	// be idle. So each sum is dealt out among several tasks, and any threads left over work
	// within the multinomials. It affects only the speed.
	const fewPoints = 64
	c := newChain(p, 1)
	shares := 1
	inner := job.Part(0).WithThreads(1)
	if c.length < fewPoints {
		shares = min(job.Threads, c.length-1)
		inner = inner.WithThreads(job.Threads / shares)
	}
	weights := make([]sharedWeight, c.length)
	weights[0].weight.SetInt64(1)
	weights[0].ways.SetInt64(1)
	done := newGates(job, c.length)
	done.release(0)

	sum := func(total *big.Int, dest, share int) error {
		parts := make([]int, len(c.columns))
		sources := c.below(make([]int, dest), dest, 0, dest, 1)
		for i := share; i < len(sources); i += shares {
			c.displacement(parts, sources[i], dest)
			term, err := bignum.Multinomial(inner, parts)
			if err == nil {
				err = done.wait(job, sources[i])
			}
			if err == nil && sources[i] > 0 {
				term, err = bignum.Mul(inner, term, &weights[sources[i]].weight)
			}
			if err != nil {
				return err
			}
			total.Add(total, term)
		}
		return nil
	}
	err := job.Each((c.length-1)*shares, func(_, task int) error {
		dest := task/shares + 1
		var total big.Int
		err := sum(&total, dest, task%shares)
		t := &weights[dest]
		t.Lock()
		defer t.Unlock()
		t.ways.Add(&t.ways, &total)
		t.failed = t.failed || err != nil
		if t.finished++; t.finished == shares {
			if !t.failed { // so each tail has been waited for
				t.settle(c, dest, weights)
			}
			done.release(dest)
		}
		if err != nil {
			return err
		}
		return job.Advance(triangleShare(dest-1, c.length-1) / float64(shares))
	})
	if err != nil {
		return nil, err
	}
	return &weights[c.length-1].ways, nil
}
