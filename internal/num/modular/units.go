package modular

// Factorials modulo a prime power q = p^e. With U(n) the product of the
// numbers up to n that p doesn't divide,
//
//	n! = p^v · U(n) · U(⌊n/p⌋) · U(⌊n/p²⌋) ⋯     where v = ⌊n/p⌋ + ⌊n/p²⌋ + ⋯
//
// U has period q up to a sign, and U(n)·U(q−1−n) = ±1, so no argument need
// exceed q/2. For e = 1 this is Lucas's theorem.

import "math/bits"

// wide is a 128-bit number, since a sum of parts can pass 2^64.
type wide struct{ hi, lo uint64 }

func (n wide) plus(x uint64) wide {
	lo, carry := bits.Add64(n.lo, x, 0)
	return wide{n.hi + carry, lo}
}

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
		sum = sum.plus(uint64(part))
	}
	return sum
}

// valuation returns the exponent of p in n!, mod 2^64. Those of a quotient are
// small, so differences come out right.
func (f factor) valuation(n wide) (exponent uint64) {
	for n.clamped() >= f.prime {
		n, _ = n.divide(f.prime)
		exponent += n.lo
	}
	return exponent
}

// half is the largest argument that expand gives.
func (f factor) half() uint64 { return (f.modulus - 1) / 2 }

// periodSign is 1 if U(q) = −1, and 0 if U(q) = 1.
func (f factor) periodSign() uint64 {
	if f.prime == 2 && f.modulus > 4 {
		return 0
	}
	return 1
}

// mirrorSign is odd if U(n)·U(q−1−n) = −1.
func (f factor) mirrorSign(n uint64) uint64 { return f.periodSign() + n - n/f.prime }

// expand writes n!/p^v as (−1)^sign · Π U(argument)^power, with powers of ±1.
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

// units returns U(hi)/U(lo). For the rough part that is hi!/lo!.
func (f factor) units(lo, hi uint64) uint64 {
	m, p := f.modulus, f.prime
	if f.isRough() || hi < p {
		return progression(lo+1, 1, hi-lo, m)
	}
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

// termSeconds is the time that units takes for each number up to largest.
func (f factor) termSeconds(largest uint64) float64 {
	switch {
	case f.prime == 2:
		return 0.2e-9
	case largest < 1<<32:
		return 0.9e-9
	}
	return 1.5e-9
}

// progression returns the product of count terms first, first+step, … modulo
// an m > 1 that is odd or a power of two. Four products run side by side.
func progression(first, step, count, m uint64) uint64 {
	const shortest = 24 // below this, dividing is cheaper than setting up
	a, b, c, d := uint64(1), uint64(1), uint64(1), uint64(1)
	term := first
	switch {
	case count < shortest:
	case m%2 == 0:
		for ; count >= 4; count -= 4 {
			a, b, c, d = a*term, b*(term+step), c*(term+2*step), d*(term+3*step)
			term += 4 * step
		}
		a = a * b * c * d & (m - 1)
	default:
		r := NewMontgomery(m)
		next := func() uint64 { term += step; return term - step }
		rounds := count / 4
		if first+step*(count-1) < 1<<32 {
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
		term += step
	}
	return a
}
