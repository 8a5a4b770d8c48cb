package modular

// Factorials modulo a prime power q = p^e. A unit is a number that p doesn't divide, and
// U(n) is the product of the units up to n. The other factors of n! are p, 2p, 3p, …, whose
// product is p^⌊n/p⌋·⌊n/p⌋!. Repeating that gives
//
//	n! = p^v · U(n) · U(⌊n/p⌋) · U(⌊n/p²⌋) ⋯     where v = ⌊n/p⌋ + ⌊n/p²⌋ + ⋯
//
// For example, with p = 3,
//
//	10! = 3⁴ · U(10) · U(3) · U(1) = 81 · (1·2·4·5·7·8·10) · (1·2) · 1
//
// Two facts make every argument small. The units repeat modulo q, and U(q) is ±1, so U has
// the period q up to a sign. And the units near q are the negatives of those near 0, so
// U(n)·U(q−1−n) is ±1: an argument can be mirrored. So none need exceed q/2. For e = 1 this
// comes to Lucas's theorem.
//
// A sign is held as an exponent of −1, of which only the parity matters.

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A wide is a 128-bit number, since a sum of parts can pass 2^64.
type wide struct{ hi, lo uint64 }

func (n wide) divide(d uint64) (quotient wide, rest uint64) {
	if n.hi > 0 {
		quotient.hi, rest = n.hi/d, n.hi%d
	}
	quotient.lo, rest = bits.Div64(rest, n.lo, d)
	return quotient, rest
}

// clamped returns n, or the largest word if n is larger.
func (n wide) clamped() uint64 {
	if n.hi > 0 {
		return 1<<64 - 1
	}
	return n.lo
}

func sumOf(parts []int) (sum wide) {
	for _, part := range parts {
		lo, carry := bits.Add64(sum.lo, uint64(part), 0)
		sum = wide{sum.hi + carry, lo}
	}
	return sum
}

// valuation returns the exponent of p in n!, modulo 2^64. The exponent in a quotient of
// factorials is small, so differences of these come out right.
func (f factor) valuation(n wide) (exponent uint64) {
	for n.clamped() >= f.prime {
		n, _ = n.divide(f.prime)
		exponent += n.lo
	}
	return exponent
}

// half is the largest argument of U that expand gives.
func (f factor) half() uint64 { return (f.modulus - 1) / 2 }

// periodSign is 1 if U(q) = −1, and 0 if U(q) = 1. By Gauss's generalisation of Wilson's
// theorem, it is −1 for every prime power but 8, 16, 32, ….
func (f factor) periodSign() uint64 {
	if f.prime == 2 && f.modulus > 4 {
		return 0
	}
	return 1
}

// mirrorSign is odd if U(n)·U(q−1−n) = −1. That product is U(q) with n − ⌊n/p⌋ of its units
// negated.
func (f factor) mirrorSign(n uint64) uint64 { return f.periodSign() + n - n/f.prime }

// expand writes n!/p^v as (−1)^sign · Π U(argument)^power, and calls visit for each term of
// the product. No argument is above half, and each power is 1 or −1.
func (f factor) expand(n wide, visit func(argument uint64, power int)) (sign uint64) {
	for n != (wide{}) {
		periods, argument := n.divide(f.modulus)
		sign += periods.lo * f.periodSign()
		if argument <= f.half() {
			visit(argument, 1)
		} else {
			argument = f.modulus - 1 - argument
			sign += f.mirrorSign(argument)
			visit(argument, -1)
		}
		if f.modulus != f.prime {
			periods, _ = n.divide(f.prime)
		}
		n = periods
	}
	return sign
}

// signed returns (−1)^sign · x.
func (f factor) signed(x, sign uint64) uint64 {
	if sign&1 == 1 {
		return Sub(0, x, f.modulus)
	}
	return x
}

// units returns U(hi)/U(lo), the product of the units above lo and up to hi. For the rough
// part that is hi!/lo!.
func (f factor) units(lo, hi uint64) uint64 {
	m, p := f.modulus, f.prime
	if f.isRough() || hi < p {
		return progression(lo+1, 1, hi-lo, m)
	}
	// The units form p−1 progressions with the stride p, or else one with the stride 1
	// between each two multiples of p. Whichever makes fewer progressions is quicker.
	product := uint64(1)
	if (hi-lo)/p > p {
		for first := lo + 1; first <= lo+p; first++ {
			if first%p != 0 {
				product = Mul(product, progression(first, p, (hi-first)/p+1, m), m)
			}
		}
		return product
	}
	for lo < hi {
		multiple := lo - lo%p + p
		product = Mul(product, progression(lo+1, 1, min(multiple-1, hi)-lo, m), m)
		lo = multiple
	}
	return product
}

// termSeconds is the time that units takes for each number up to largest. The three cases
// are the three loops of progression.
func (f factor) termSeconds(largest uint64) float64 {
	switch {
	case f.prime == 2:
		return 0.2e-9
	case largest < 1<<32:
		return 0.9e-9
	}
	return 1.5e-9
}

// progression returns the product of count terms first, first+stride, … modulo an m > 1
// that is odd or a power of two. Nearly all the time of a large multinomial is spent here.
//
// Each product has to wait for the one before, so four are kept, a to d, which the
// processor overlaps. Modulo a power of two they simply overflow. Modulo an odd m they are
// Montgomery's products, restored once at the end, and terms below 2^32 go two to a word.
func progression(first, stride, count, m uint64) uint64 {
	// For fewer terms than this, a division for each is cheaper than setting up and restoring.
	const shortest = 24
	a, b, c, d := uint64(1), uint64(1), uint64(1), uint64(1)
	term := first
	switch {
	case count < shortest:
	case m%2 == 0:
		for ; count >= 4; count -= 4 {
			a, b, c, d = a*term, b*(term+stride), c*(term+2*stride), d*(term+3*stride)
			term += 4 * stride
		}
		a = a * b * c * d & (m - 1)
	default:
		r := NewMontgomery(m)
		next := func() uint64 {
			term += stride
			return term - stride
		}
		rounds := count / 4
		if first+stride*(count-1) < 1<<32 {
			rounds, count = count/8, count%8
			for range rounds {
				a = r.Mul(a, next()*next())
				b = r.Mul(b, next()*next())
				c = r.Mul(c, next()*next())
				d = r.Mul(d, next()*next())
			}
		} else {
			count %= 4
			for range rounds {
				a = r.Mul(a, next())
				b = r.Mul(b, next())
				c = r.Mul(c, next())
				d = r.Mul(d, next())
			}
		}
		a = r.Restore(r.Mul(r.Mul(a, b), r.Mul(c, d)), 4*rounds+3)
	}
	for ; count > 0; count-- {
		a = Mul(a, term, m)
		term += stride
	}
	return a
}

// unitsEvery returns U(0), U(stride), …, U(strides·stride). The threads find the product
// within each stride, and one thread then accumulates them.
func (f factor) unitsEvery(job work.Job, stride uint64, strides int) ([]uint64, error) {
	known := work.Table[uint64](strides + 1)
	known[0] = 1
	err := job.EachChunk(strides, int(max(stretchChunk/stride, 1)), func(_, first, end int) error {
		for i := first; i < end; i++ {
			known[i+1] = f.units(uint64(i)*stride, uint64(i+1)*stride)
		}
		return nil
	})
	for i := 1; i <= strides && err == nil; i++ {
		known[i] = Mul(known[i], known[i-1], f.modulus)
		if i%stretchChunk == 0 {
			err = job.Err()
		}
	}
	return known, err
}

// longUnits is units on every thread. It advances the meter by 1.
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
