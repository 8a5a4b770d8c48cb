package modular

import "slices"

// A factor is one of the coprime parts of a modulus. Either it is prime^exponent, or prime
// is 0 and it is the rough part: an odd number whose primes are all too large to divide any
// denominator. Division works modulo the rough part as it is, so it need not be factored.
type factor struct {
	modulus, prime, exponent uint64
}

func (f factor) isRough() bool { return f.prime == 0 }

// split appends the coprime parts of m to dst. The prime 2 and each prime up to limit get a
// factor of their own; larger ones may be left together in a rough part. With a limit of
// 10, 2³·3·101·103 becomes 8, 3 and the rough part 10403.
func split(dst []factor, m, limit uint64) []factor {
	const (
		// Divisors up to beforePrimeTest are always tried. If many more would follow, a test
		// for a prime comes first, since the usual modulus is one. It affects only the speed.
		beforePrimeTest = 37
		// longestTrial is the highest limit that is reached by trial division. For a higher
		// one m is factored in full, by rhoDivisor, whose worst case costs about ten times as
		// much as these trials.
		longestTrial = 1 << 14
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
	case m <= limit: // No divisor was found up to its square root, so m is prime.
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

// rhoDivisor returns a divisor above 1 of the odd n, which is n itself on failure; another
// shift may then succeed. It is Pollard's rho method (1975), with Brent's search for a
// cycle (1980).
//
// Modulo a prime p of n, the sequence x ← x² + shift repeats after about √p terms, and p
// then divides the difference of two of them. Differences are multiplied together so that
// one gcd serves a batch. Montgomery's stray factors don't matter, as they are coprime to
// n.
func rhoDivisor(n, shift uint64) uint64 {
	r := NewMontgomery(n)
	x := shift
	product := uint64(1)
	for length := 1; ; length *= 2 {
		// A batch that catches all of n's primes at once is a failure. So the early
		// batches, which catch the small primes, are single terms. Batches stop growing
		// at 128 terms, by when the gcd is a small part of their time.
		batch := min(max(length/64, 1), 128)
		anchor := x
		for range length / batch {
			for range batch {
				x = Add(r.Mul(x, x), shift, n)
				product = r.Mul(product, Sub(x, anchor, n))
			}
			if divisor := GCD(product, n); divisor > 1 {
				return divisor
			}
		}
	}
}

// basis returns the residue mod m that is 1 modulo f and 0 modulo the rest of m. A number
// is the sum over the factors of its residue times the basis: the Chinese remainder
// theorem.
func (f factor) basis(m uint64) uint64 {
	rest := m / f.modulus
	return rest * Inverse(rest, f.modulus)
}
