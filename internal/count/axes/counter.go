package axes

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// lengths is the paths with from least to most steps.
type lengths struct{ least, most int }

// A counter counts the paths for each of several ranges of lengths.
type counter struct {
	*weights
	lines   []*line
	wanted  []lengths
	most    int     // steps in any of those
	modulus uint64  // of the work; 0 if that is exact
	bits    float64 // of an exact count
}

// planLengths offers to count the paths of each of some lengths, modulo modulus unless that is 0.
// There are fewer than 2^bitCount paths.
func planLengths(job work.Job, lines []*axis, w *weights, wanted []lengths, bitCount float64,
	modulus uint64) plan.Plan[[]method.Tally] {
	const mostSteps = 1 << 30 // which the transform can take, and a line's DP couldn't in a day
	c, room, axes := &counter{weights: w, wanted: wanted}, 0, 0
	for _, own := range wanted {
		c.most = max(c.most, own.most)
	}
	for _, own := range lines {
		if own.Places > mostSteps {
			return plan.Unfit[[]method.Tally]("an axis is too long")
		}
		l := newLine(own, w, c.most)
		c.lines, room, axes = append(c.lines, l), room+min(l.most, mostSteps+1)*l.Copies, axes+l.Copies
	}
	c.most = min(c.most, room)
	if c.most > mostSteps {
		return plan.Unfit[[]method.Tally]("the paths are too long")
	}
	c.bits = bitCount + w.stepBits*float64(c.most) + w.onceBits
	if modulus != 0 && modular.HasFactorials(uint64(c.most), modulus) {
		c.modulus = modulus
	}
	walking, places, saving := c.walkingCost()
	e := plan.Estimate{Cost: c.multiplyingCost(job), Saving: saving, Bits: c.bits}
	share := walking.Seconds / (walking.Seconds + e.Seconds)
	e.Seconds, e.Bytes = e.Seconds+walking.Seconds, e.Bytes+walking.Bytes
	e.How = fmt.Sprintf("%d independent axes, %d different: %.3g cells a step for %.3g points",
		axes, len(c.lines), places, min(places*saving, math.MaxFloat64))
	return plan.Plan[[]method.Tally]{Estimate: e, Run: func(job work.Job) ([]method.Tally, error) {
		walks := make([][2][]*big.Int, len(c.lines))
		err := job.Each(len(c.lines), func(_, i int) (err error) {
			walks[i], err = c.lines[i].walks(job.Part(share/float64(len(c.lines))), c.modulus)
			return err
		})
		if err != nil {
			return nil, err
		}
		counts, err := c.shuffle(job.Part(1-share), walks)
		tallies, perStep := make([]method.Tally, len(counts)), new(big.Rat).SetInt(w.perStep)
		for i, count := range counts {
			tallies[i] = method.TallyOf(modular.Reduce(count, modulus)).Times(w.unit, 1).Times(perStep, -c.scaledTo(i))
		}
		return tallies, err
	}}
}

// scaledTo returns the number of steps to which one of the wanted counts is scaled.
func (c *counter) scaledTo(wanted int) int { return min(c.wanted[wanted].most, c.most) }

func (c *counter) walkingCost() (cost work.Cost, places, saving float64) {
	points := 1.0
	for _, l := range c.lines {
		own, cells := l.cost(c.modulus)
		cost.Seconds, cost.Bytes = cost.Seconds+own.Seconds, cost.Bytes+own.Bytes
		places, points = places+cells, points*math.Pow(max(cells, float64(min(l.Places, 2))), float64(l.Copies))
	}
	return cost, places, min(points/max(places, 1), math.MaxFloat64)
}

func (c *counter) multiplyingCost(job work.Job) work.Cost {
	const setupSeconds, termSeconds, wordSeconds = 100e-6, 40e-9, 1e-9
	transform := ntt.RingCost(cmp.Or(c.modulus, ntt.OwnPrime), 2*c.most)(2 * c.most)
	seconds, terms := setupSeconds, float64(c.most+1)
	for _, l := range c.lines {
		seconds += 3*transform.Seconds*float64(bits.Len(uint(l.Copies))) +
			float64(l.most)*(termSeconds+wordSeconds*l.bits()/64)
	}
	if slices.ContainsFunc(c.lines, func(l *line) bool { return l.hasMarks || l.AtEnd != nil }) {
		seconds *= 2
	}
	cost := work.Cost{Seconds: seconds / 2, Bytes: 4*transform.Bytes + 100*terms} // often only every other term isn't 0
	if c.modulus != 0 {
		return cost
	}
	primes, combining := c.bits/ntt.OwnPrimeBits+1, modular.CombineCost(c.bits, job.Threads)
	return work.Cost{
		Seconds: cost.Seconds*primes/work.Speedup(job.Threads) + combining.Seconds*float64(len(c.wanted)),
		Bytes:   cost.Bytes*float64(job.Threads) + combining.Bytes + 16*primes*float64(len(c.wanted)),
	}
}
