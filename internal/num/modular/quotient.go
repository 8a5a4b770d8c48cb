package modular

// One quotient of factorials, top!/Π bottom!, modulo each factor of m in turn.
//
// Modulo a prime power it is ±p^v · Π U(argument)^±1 (see units.go). Between
// neighbouring arguments every number has the same net power, and the stretches
// where that is 0 are skipped. So the cost is at most q/2 products for a prime
// power q, about twice top − max(bottom) for any factor, and nothing when
// v ≥ e. Memory doesn't grow with the numbers.

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// quotient is the integer top!/Π bottom!, perhaps times all differences of bottoms.
type quotient struct {
	top         wide
	bottoms     []int // ascending, not empty, none above top
	differences bool
}

// A stretch stands for (U(hi)/U(lo))^power.
type stretch struct {
	lo, hi uint64
	power  int
}

// A leg is a quotient modulo one factor: p^v · (scale · Π stretches mod p^(e−v)).
type leg struct {
	factor     factor
	primePower uint64 // p^v
	reduced    factor // p^(e−v)
	scale      uint64
	stretches  []stretch
}

// stretchChunk is how many numbers one task multiplies.
const stretchChunk = 1 << 17

// reach bounds both the numbers left in the denominator and the count of those
// left in the numerator, once the largest bottom is cancelled.
func (q quotient) reach() uint64 {
	last := len(q.bottoms) - 1
	reach := q.top.clamped() - uint64(q.bottoms[last])
	if last > 0 {
		reach = max(reach, uint64(q.bottoms[last-1]))
	}
	return reach
}

// plan returns a leg for each factor that doesn't divide q. It overwrites factors.
func (q quotient) plan(factors []factor) []leg {
	factors = slices.DeleteFunc(factors, func(f factor) bool {
		return !f.isRough() && q.valuation(f) >= f.exponent
	})
	// Primes far above the reach gain nothing from U's symmetry, and can share one walk.
	factors = joinAbove(factors, 4*min(q.reach(), 1<<61))
	legs := make([]leg, len(factors))
	for i, f := range factors {
		if f.isRough() {
			legs[i] = q.roughLeg(f)
		} else {
			legs[i] = q.primePowerLeg(f)
		}
	}
	return legs
}

func (q quotient) valuation(f factor) uint64 {
	exponent := f.valuation(q.top)
	for _, bottom := range q.bottoms {
		exponent -= f.valuation(wide{lo: uint64(bottom)})
	}
	q.eachDifference(func(difference uint64) {
		for ; difference%f.prime == 0; difference /= f.prime {
			exponent++
		}
	})
	return exponent
}

func (q quotient) eachDifference(visit func(difference uint64)) {
	if !q.differences {
		return
	}
	for i, larger := range q.bottoms {
		for _, smaller := range q.bottoms[:i] {
			visit(uint64(larger - smaller))
		}
	}
}

// roughLeg needs f's primes to be above the reach, so that top fits a word.
func (q quotient) roughLeg(f factor) leg {
	l := leg{factor: f, primePower: 1, reduced: f, scale: 1}
	l.stretches = make([]stretch, 0, len(q.bottoms))
	lo := uint64(0)
	for i, bottom := range q.bottoms {
		if power := 1 - (len(q.bottoms) - i); power != 0 && uint64(bottom) > lo {
			l.stretches = append(l.stretches, stretch{lo, uint64(bottom), power})
		}
		lo = uint64(bottom)
	}
	l.stretches = append(l.stretches, stretch{lo, q.top.lo, 1})
	q.eachDifference(func(difference uint64) { l.scale = Mul(l.scale, difference, f.modulus) })
	return l
}

func (q quotient) primePowerLeg(f factor) leg {
	v := q.valuation(f)
	l := leg{factor: f, primePower: Pow(f.prime, v, f.modulus), scale: 1}
	f = factor{f.modulus / l.primePower, f.prime, f.exponent - v}
	l.reduced = f

	// Each U(argument)^power starts as the stretch from 0 to its argument.
	all := append(make([]stretch, 0, 16), stretch{hi: f.half()})
	sign := f.expand(q.top, func(argument uint64, power int) {
		all = append(all, stretch{hi: argument, power: power})
	})
	for _, bottom := range q.bottoms {
		sign += f.expand(wide{lo: uint64(bottom)}, func(argument uint64, power int) {
			all = append(all, stretch{hi: argument, power: -power})
		})
	}
	slices.SortFunc(all, func(a, b stretch) int { return cmp.Compare(a.hi, b.hi) })
	for i := len(all) - 1; i > 0; i-- {
		all[i].lo = all[i-1].hi
		all[i-1].power += all[i].power
	}

	shift := cheapestShift(all)
	sign += uint64(shift/2) * f.mirrorSign(f.half())
	for i := range all {
		all[i].power -= shift
	}
	l.stretches = slices.DeleteFunc(all, func(s stretch) bool { return s.power == 0 || s.lo == s.hi })
	q.eachDifference(func(difference uint64) {
		for difference%f.prime == 0 {
			difference /= f.prime
		}
		l.scale = Mul(l.scale, difference, f.modulus)
	})
	l.scale = f.signed(l.scale, sign)
	return l
}

// cheapestShift returns an even number to take from every power, which changes
// only the sign since U(half)² = ±1. It keeps a thin quotient cheap when its
// arguments lie on both sides of q/2.
func cheapestShift(all []stretch) int {
	shift := slices.MaxFunc(all, func(a, b stretch) int { return cmp.Compare(a.hi-a.lo, b.hi-b.lo) }).power
	saved := 0
	for _, s := range all {
		switch s.power {
		case 0:
			saved -= int(s.hi - s.lo)
		case shift:
			saved += int(s.hi - s.lo)
		}
	}
	if shift%2 != 0 || saved <= 0 {
		return 0
	}
	return shift
}

// seconds returns the time of s on one thread.
func (s stretch) seconds(f factor) float64 {
	const setUp = 60e-9
	return setUp + float64(s.hi-s.lo)*f.termSeconds(s.hi)
}

func legsSeconds(legs []leg, threads int) (seconds float64) {
	for _, l := range legs {
		for _, s := range l.stretches {
			if s.hi-s.lo > stretchChunk {
				seconds += s.seconds(l.reduced) / work.Speedup(threads)
			} else {
				seconds += s.seconds(l.reduced)
			}
		}
	}
	return seconds
}

// residue returns q mod m, where factors, which it overwrites, are split to q's reach at least.
func (q quotient) residue(job work.Job, factors []factor, m uint64) (uint64, error) {
	legs := q.plan(factors)
	total, left := legsSeconds(legs, 1), 1.0
	var residue uint64
	for _, l := range legs {
		f := l.reduced
		numerator, denominator := l.scale, uint64(1)
		for _, s := range l.stretches {
			share := s.seconds(f) / total
			left -= share
			product, err := f.longUnits(job.Part(share), s.lo, s.hi)
			if err != nil {
				return 0, err
			}
			if s.power > 0 {
				numerator = Mul(numerator, Pow(product, uint64(s.power), f.modulus), f.modulus)
			} else {
				denominator = Mul(denominator, Pow(product, uint64(-s.power), f.modulus), f.modulus)
			}
		}
		unit := Mul(numerator, Inverse(denominator, f.modulus), f.modulus)
		residue = Add(residue, Mul(l.primePower*unit, l.factor.basis(m), m), m)
	}
	return residue, job.Advance(left)
}

// longUnits is units on every thread. It fills the job's meter.
func (f factor) longUnits(job work.Job, lo, hi uint64) (uint64, error) {
	if hi-lo <= stretchChunk {
		return f.units(lo, hi), job.Advance(1)
	}
	chunks := int((hi-lo-1)/stretchChunk) + 1
	products := slices.Repeat([]uint64{1}, min(chunks, max(job.Threads, 1)))
	err := job.Each(chunks, func(worker, i int) error {
		from := lo + uint64(i)*stretchChunk
		products[worker] = Mul(products[worker], f.units(from, min(from+stretchChunk, hi)), f.modulus)
		return job.Advance(1 / float64(chunks))
	})
	for _, other := range products[1:] {
		products[0] = Mul(products[0], other, f.modulus)
	}
	return products[0], err
}

func (q quotient) mod(job work.Job, m uint64) (uint64, error) {
	var room [4]factor
	return q.residue(job, split(room[:0], m, q.reach()), m)
}

func (q quotient) cost(m uint64, threads int) work.Cost {
	const (
		perArgument   = 200e-9 // planning, for each bottom and factor
		perDifference = 8e-9
		argumentBytes = 8 << 10 // 64 stretches, and the garbage of growing their list
	)
	var room [4]factor
	factors := split(room[:0], m, q.reach())
	count, bottoms := float64(len(factors)), float64(len(q.bottoms))
	seconds := perArgument * (count*bottoms + 1)
	if q.differences {
		seconds += perDifference * count * bottoms * bottoms / 2
	}
	return work.Cost{
		Seconds: seconds + legsSeconds(q.plan(factors), threads),
		Bytes:   argumentBytes * min(count, 2) * bottoms,
	}
}
