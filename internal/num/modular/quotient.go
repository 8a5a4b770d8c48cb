package modular

// One quotient of factorials, top!/Π bottom!, modulo each factor of m in turn.
//
// Modulo a prime power q = p^e, the quotient is ±p^v times a product of values of U and
// their inverses; see units.go. Each U(n) is a product of numbers from 1 to n, so most of
// them cancel. Sorting the arguments cuts the numbers into stretches, within which all have
// the same net power. For 10!/(3!·7!) and a large p:
//
//	numbers   1 to 3   4 to 7   8 to 10
//	power     −1       0        1
//
// Each stretch is multiplied out once, or skipped if its power is 0. So a factor costs at
// most q/2 products, and at most about twice top − max(bottom), and nothing if v ≥ e. The
// memory doesn't grow with the numbers.

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A quotient is the whole number top!/Π bottom!. If differences is set, it is also
// multiplied by the difference of every pair of bottoms, as the count of tableaux needs.
type quotient struct {
	top         wide
	bottoms     []int // ascending, not empty, none above top
	differences bool
}

// A stretch stands for (U(hi)/U(lo))^power: the units above lo and up to hi, to that power.
type stretch struct {
	lo, hi uint64
	power  int
}

// A component is a quotient modulo one factor p^e, ready to be multiplied out:
//
//	p^v · (scale · Π stretches mod p^(e−v))
//
// For the rough part, p^v is 1 and reduced is the factor itself.
type component struct {
	factor     factor
	primePower uint64 // p^v
	reduced    factor // p^(e−v)
	scale      uint64 // the sign, and the differences without their factors of p
	stretches  []stretch
}

// stretchChunk is how many numbers one task multiplies, and so how many come between checks
// for cancellation. Lowering it lets shorter stretches use threads, but each task pays for
// setting up a progression.
const stretchChunk = 1 << 17

// reach returns a bound on the primes that can matter to q. Once the largest bottom is cancelled, no
// factor of the denominator is above the bound, and the numerator has no more factors than that. A
// prime above the bound divides no denominator, and so can stay in the rough part.
func (q quotient) reach() uint64 {
	last := len(q.bottoms) - 1
	reach := q.top.clamped() - uint64(q.bottoms[last])
	if last > 0 {
		reach = max(reach, uint64(q.bottoms[last-1]))
	}
	return reach
}

// components returns a component for each factor that doesn't divide q. It overwrites
// factors.
func (q quotient) components(factors []factor) []component {
	factors = slices.DeleteFunc(factors, func(f factor) bool {
		return !f.isRough() && q.valuation(f) >= f.exponent
	})
	// Primes far above the reach gain nothing from the period of U, so they are joined, and
	// one product of the numbers serves them all. Any multiple of the reach is correct.
	factors = joinAbove(factors, 4*min(q.reach(), 1<<61))
	components := make([]component, len(factors))
	for i, f := range factors {
		if f.isRough() {
			components[i] = q.roughComponent(f)
		} else {
			components[i] = q.primePowerComponent(f)
		}
	}
	return components
}

// valuation returns the exponent of f's prime in q.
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

// roughComponent needs f's primes to be above the reach. Then top fits a word, and the
// factorials can be divided as they are.
func (q quotient) roughComponent(f factor) component {
	c := component{factor: f, primePower: 1, reduced: f, scale: 1}
	c.stretches = make([]stretch, 0, len(q.bottoms))
	lo := uint64(0)
	for i, bottom := range q.bottoms {
		if power := 1 - (len(q.bottoms) - i); power != 0 && uint64(bottom) > lo {
			c.stretches = append(c.stretches, stretch{lo, uint64(bottom), power})
		}
		lo = uint64(bottom)
	}
	c.stretches = append(c.stretches, stretch{lo, q.top.lo, 1})
	q.eachDifference(func(difference uint64) { c.scale = Mul(c.scale, difference, f.modulus) })
	return c
}

// primePowerComponent needs the exponent of f's prime in q to be below f.exponent.
func (q quotient) primePowerComponent(f factor) component {
	v := q.valuation(f)
	c := component{factor: f, primePower: Pow(f.prime, v, f.modulus), scale: 1}
	f = factor{f.modulus / c.primePower, f.prime, f.exponent - v}
	c.reduced = f

	// Each U(argument)^power starts as the stretch from 0 to its argument. An extra one,
	// with the power 0, makes them reach half, as cheapestShift needs.
	all := append(make([]stretch, 0, 16), stretch{hi: f.half()})
	sign := f.expand(q.top, func(argument uint64, power int) {
		all = append(all, stretch{hi: argument, power: power})
	})
	for _, bottom := range q.bottoms {
		sign += f.expand(wide{lo: uint64(bottom)}, func(argument uint64, power int) {
			all = append(all, stretch{hi: argument, power: -power})
		})
	}
	// Cut them so that they don't overlap. Each takes on the powers of all that reach
	// further.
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
	c.stretches = slices.DeleteFunc(all, func(s stretch) bool { return s.power == 0 || s.lo == s.hi })
	q.eachDifference(func(difference uint64) {
		for difference%f.prime == 0 {
			difference /= f.prime
		}
		c.scale = Mul(c.scale, difference, f.modulus)
	})
	c.scale = f.signed(c.scale, sign)
	return c
}

// cheapestShift returns an even number to take from the power of every stretch. Together
// the stretches make up U(half), whose square is ±1, so that changes only the sign.
//
// It matters when two nearly equal arguments lie on either side of q/2. One is mirrored, so
// that they no longer cancel, and the long stretch below them has the power ±2. The shift
// makes that 0.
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

// componentsSeconds estimates multiplying out all the stretches. Only long ones use
// threads.
func componentsSeconds(components []component, threads int) (seconds float64) {
	for _, c := range components {
		for _, s := range c.stretches {
			if s.hi-s.lo > stretchChunk {
				seconds += s.seconds(c.reduced) / work.Speedup(threads)
			} else {
				seconds += s.seconds(c.reduced)
			}
		}
	}
	return seconds
}

// residue returns q mod m, and advances the meter by 1. factors must be those of m, split
// with a limit of at least q.reach(), and are overwritten.
func (q quotient) residue(job work.Job, factors []factor, m uint64) (uint64, error) {
	components := q.components(factors)
	total := componentsSeconds(components, 1)
	left := 1.0 // of the meter
	var residue uint64
	for _, c := range components {
		f := c.reduced
		numerator, denominator := c.scale, uint64(1)
		for _, s := range c.stretches {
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
		residue = Add(residue, Mul(c.primePower*unit, c.factor.basis(m), m), m)
	}
	return residue, job.Advance(left)
}

// mod returns q mod m, and advances the meter by 1.
func (q quotient) mod(job work.Job, m uint64) (uint64, error) {
	table, err := q.memo(job, m).tableFor(job, q.top.clamped(),
		func() float64 { return q.costAlone(m, job.Threads).Seconds })
	if err != nil {
		return 0, err
	}
	if table != nil {
		return table.quotient(q), job.Advance(1)
	}
	var room [4]factor
	return q.residue(job, split(room[:0], m, q.reach()), m)
}

// memo returns the job's memo if that can serve q, and else nil.
func (q quotient) memo(job work.Job, m uint64) *memo {
	if len(q.bottoms) > maxStrippedParts || q.differences && len(q.bottoms) > maxStrippedRows {
		return nil
	}
	return memoFor(job, m, q.top.clamped())
}

// cost estimates mod.
func (q quotient) cost(job work.Job, m uint64) work.Cost {
	if q.memo(job, m) != nil {
		return work.Cost{Seconds: memoSeconds * float64(len(q.bottoms)+1)}
	}
	return q.costAlone(m, job.Threads)
}

// costAlone is cost without a memo.
func (q quotient) costAlone(m uint64, threads int) work.Cost {
	const (
		perArgument   = 200e-9 // finding the stretches, for each bottom and factor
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
		Seconds: seconds + componentsSeconds(q.components(factors), threads),
		Bytes:   argumentBytes * min(count, 2) * bottoms,
	}
}
