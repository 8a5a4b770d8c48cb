package modular

import "slices"

// A factor is one of the coprime parts of a modulus: a prime power or, with a
// prime of 0, the rough part, which is odd and whose primes are all too large
// to divide any denominator.
type factor struct {
	modulus, prime, exponent uint64
}

func (f factor) isRough() bool { return f.prime == 0 }

// split appends the coprime parts of m to dst. Primes up to limit are always
// told apart; the larger ones may be left together in a rough part.
func split(dst []factor, m, limit uint64) []factor {
	const (
		beforePrimeTest = 37
		longestTrial    = 1 << 14 // costs a tenth of the worst search for a divisor
	)
	takeOut := func(p uint64) {
		f := factor{modulus: 1, prime: p}
		for ; m%p == 0; m /= p {
			f.modulus *= p
			f.exponent++
		}
		if f.exponent > 0 {
			dst = append(dst, f)
		}
	}
	takeOut(2)
	trial := uint64(3)
	tryUpTo := func(last uint64) {
		for ; trial <= last && trial*trial <= m; trial += 2 {
			if m%trial == 0 {
				takeOut(trial)
			}
		}
	}
	tryUpTo(min(limit, beforePrimeTest))
	if limit <= longestTrial && (limit < 8*beforePrimeTest || !IsPrime(m)) {
		tryUpTo(limit)
	}
	switch {
	case m == 1:
	case limit > longestTrial:
		for m > 1 {
			takeOut(somePrimeOf(m))
		}
	case m <= limit:
		takeOut(m)
	default:
		dst = append(dst, factor{modulus: m})
	}
	return dst
}

// joinAbove merges the odd factors whose primes exceed limit into one rough part.
func joinAbove(factors []factor, limit uint64) []factor {
	rough := uint64(1)
	factors = slices.DeleteFunc(factors, func(f factor) bool {
		joins := f.isRough() || f.prime > max(limit, 2)
		if joins {
			rough *= f.modulus
		}
		return joins
	})
	if rough > 1 {
		factors = append(factors, factor{modulus: rough})
	}
	return factors
}

// somePrimeOf returns a prime that divides the odd n > 1.
func somePrimeOf(n uint64) uint64 {
	for shift := uint64(1); !IsPrime(n); shift++ {
		n = rhoDivisor(n, shift%n)
	}
	return n
}

// rhoDivisor is Pollard's method with Brent's cycle search on x² + shift. It
// returns a divisor above 1 of the odd n, which is n itself on failure.
func rhoDivisor(n, shift uint64) uint64 {
	r := NewMontgomery(n)
	x, product := shift, uint64(1)
	for length := 1; ; length *= 2 {
		// Early batches are single steps, so that small primes come out one by one.
		anchor, batch := x, min(max(length/64, 1), 128)
		for range length / batch {
			for range batch {
				x = Add(r.Mul(x, x), shift, n)
				product = r.Mul(product, Sub(x, anchor, n))
			}
			if divisor := gcd(product, n); divisor > 1 {
				return divisor
			}
		}
	}
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// basis returns the residue mod m that is 1 modulo f and 0 modulo the rest of m.
func (f factor) basis(m uint64) uint64 {
	if f.modulus == m {
		return 1
	}
	rest := m / f.modulus
	return rest * Inverse(rest, f.modulus)
}
