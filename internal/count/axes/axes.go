// Package axes counts the paths of a graph whose axes are independent.
//
// Such a path is a walk along each axis, with their steps shuffled together. Walks of j and k
// steps can be shuffled in (j+k)!/(j!·k!) ways. So if a_k walks along an axis have k steps, give it
// the series Σ a_k·x^k/k!. The product of those is the series of the paths: they are exponential
// generating functions (Flajolet and Sedgewick, Analytic Combinatorics, §II.2).
//
// Of the walks by ±1 that return to 0, there are 1, 2 and 6 with 0, 2 and 4 steps. In the plane,
//
//	(1 + 2x²/2! + 6x⁴/4!)² = 1 + 4x²/2! + 36x⁴/4! + …
//
// so 36 paths of four steps return to the origin.
//
// A DP along each line finds its walks (line.go), in time for its steps times its places. Axes that
// are the same make a power, so 1,024 of them take ten products. Those are taken modulo primes, by
// the transform. A modulus that shares a prime with the factorials gets the exact count, reduced.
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
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// lengths is the paths with from least to most steps.
type lengths struct{ least, most int }

// A counter counts those of several lengths.
type counter struct {
	lines   []*line
	wanted  []lengths
	most    int     // steps in any of those
	modulus uint64  // of the work; 0 if that is exact
	bits    float64 // of an exact count
}

// planLengths offers to count the paths of each of some lengths, modulo modulus unless that is 0.
// Every count is below 2^bitCount.
func planLengths(job work.Job, lines []*axis, wanted []lengths, bitCount float64,
	modulus uint64) plan.Plan[[]*big.Int] {
	const mostSteps = 1 << 30 // which the transform can take, and a line's DP couldn't in a day
	c, room, axes := &counter{wanted: wanted, bits: bitCount}, 0, 0
	for _, own := range wanted {
		c.most = max(c.most, own.most)
	}
	for _, own := range lines {
		if own.Places > mostSteps {
			return plan.Unfit[[]*big.Int]("an axis is too long")
		}
		l := newLine(own, c.most)
		c.lines, room, axes = append(c.lines, l), room+min(l.most, mostSteps+1)*l.Copies, axes+l.Copies
	}
	c.most = min(c.most, room)
	if c.most > mostSteps {
		return plan.Unfit[[]*big.Int]("the paths are too long")
	}
	if modulus != 0 && modular.HasFactorials(uint64(c.most), modulus) {
		c.modulus = modulus
	}
	walking, places, saving := c.walkingCost()
	e := plan.Estimate{Cost: c.multiplyingCost(job), Saving: saving}
	share := walking.Seconds / (walking.Seconds + e.Seconds)
	e.Seconds, e.Bytes = e.Seconds+walking.Seconds, e.Bytes+walking.Bytes
	e.How = fmt.Sprintf("%d independent axes, %d different: %.3g cells a step for %.3g points",
		axes, len(c.lines), places, min(places*saving, math.MaxFloat64))
	return plan.Plan[[]*big.Int]{Estimate: e, Run: func(job work.Job) ([]*big.Int, error) {
		walks := make([][]*big.Int, len(c.lines))
		err := job.Each(len(c.lines), func(_, i int) (err error) {
			walks[i], err = c.lines[i].walks(job.Part(share/float64(len(c.lines))), c.modulus)
			return err
		})
		if err != nil {
			return nil, err
		}
		counts, err := c.shuffle(job.Part(1-share), walks)
		for i := 0; i < len(counts) && modulus != 0; i++ {
			counts[i].Mod(counts[i], new(big.Int).SetUint64(modulus))
		}
		return counts, err
	}}
}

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
		seconds += 3*transform.Seconds*float64(bits.Len(uint(l.Copies))) + float64(l.most)*(termSeconds+wordSeconds*l.bits()/64)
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

// A product is that of the lines' series. Each is x^first times a series in x^stride.
type product struct {
	*counter
	factors       []series
	first, stride int
	terms         int // that are wanted
}

type series struct {
	first, copies int
	walks         [][]uint64 // as words, lowest first
}

// shuffle returns the counts, given the walks of each line.
func (c *counter) shuffle(job work.Job, walks [][]*big.Int) ([]*big.Int, error) {
	p := c.newProduct(walks)
	if c.modulus == 0 {
		primes, err := modular.TransformPrimes(job, c.bits, 2*p.terms)
		if err != nil {
			return nil, err
		}
		return modular.CombineEach(job, primes, p.residues)
	}
	residues, err := p.residues(job, c.modulus)
	counts := make([]*big.Int, len(residues))
	for i, residue := range residues {
		counts[i] = new(big.Int).SetUint64(residue)
	}
	return counts, cmp.Or(err, job.Advance(1))
}

func (c *counter) newProduct(walks [][]*big.Int) *product {
	p := &product{counter: c}
	for i, counts := range walks {
		s := series{first: slices.IndexFunc(counts, func(n *big.Int) bool { return n.Sign() != 0 }), copies: c.lines[i].Copies}
		if s.first < 0 {
			return p // which has no terms
		}
		for k, count := range counts[s.first:] {
			s.walks = append(s.walks, nil)
			for _, word := range count.Bits() {
				s.walks[k], p.stride = append(s.walks[k], uint64(word)), modular.GCD(k, p.stride)
			}
		}
		p.factors, p.first = append(p.factors, s), p.first+s.first*s.copies
	}
	p.stride = cmp.Or(p.stride, c.most+1)
	if p.first <= c.most {
		p.terms = (c.most-p.first)/p.stride + 1
	}
	return p
}

// residues returns the counts modulo a number that shares no prime with the factorials.
func (p *product) residues(job work.Job, m uint64) ([]uint64, error) {
	counts := make([]uint64, len(p.wanted))
	if p.terms == 0 {
		return counts, nil
	}
	factorials, inverses, err := modular.Factorials[uint64](job, p.most, p.most, m)
	if err != nil {
		return nil, err
	}
	multiplier, err := ntt.NewMultiplier(job, m, 2*p.terms)
	all := []uint64{1}
	for i := 0; i < len(p.factors) && err == nil; i++ {
		s, own := &p.factors[i], []uint64(nil)
		reducer := modular.NewReducer(m)
		for k := 0; k < len(s.walks) && len(own) < p.terms; k += p.stride {
			own = append(own, modular.Mul(reducer.Words(s.walks[k]), inverses[s.first+k], m))
		}
		power := own
		for bit := bits.Len(uint(s.copies)) - 2; bit >= 0; bit-- {
			power = multiplier.Product(power, power, p.terms)
			if s.copies>>bit&1 != 0 {
				power = multiplier.Product(power, own, p.terms)
			}
		}
		all, err = multiplier.Product(all, power, p.terms), multiplier.Err
	}
	if err != nil {
		return nil, err
	}
	sums := make([]uint64, len(all)+1) // of the paths with fewer steps than each term's
	for i, c := range all {
		sums[i+1] = modular.Add(sums[i], modular.Mul(c, factorials[p.first+i*p.stride], m), m)
	}
	below := func(steps int) uint64 { return sums[min((max(steps-p.first, 0)+p.stride-1)/p.stride, len(all))] }
	for i, own := range p.wanted {
		counts[i] = modular.Sub(below(max(own.most+1, own.least)), below(own.least), m)
	}
	return counts, nil
}
