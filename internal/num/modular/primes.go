package modular

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// IsPrime reports whether n is prime. It is never wrong.
func IsPrime(n uint64) bool {
	for _, p := range [...]uint64{2, 3, 5, 7, 11, 13} {
		if n%p == 0 {
			return n == p
		}
	}
	if n < 17*17 {
		return n > 1
	}
	return passesMillerRabin(n)
}

// passesMillerRabin tests an odd n > 61 to bases that no composite of its size
// passes: Jaeschke's below 2^32, and Sinclair's below 2^64.
func passesMillerRabin(n uint64) bool {
	r := NewMontgomery(n)
	if n < 1<<32 {
		return r.isStrongProbablePrime([3]uint64{2, 7, 61})
	}
	return r.isStrongProbablePrime([3]uint64{2, 325, 9375}) &&
		r.isStrongProbablePrime([3]uint64{28178, 450775, 9780504}) &&
		r.isStrongProbablePrime([3]uint64{1795265022, 2, 2})
}

// isStrongProbablePrime tests M to three bases below it. One product's latency
// hides the other two.
func (r Montgomery) isStrongProbablePrime(bases [3]uint64) bool {
	one := r.form(1)
	twos := bits.TrailingZeros64(r.M - 1)
	a, b, c := r.form(bases[0]), r.form(bases[1]), r.form(bases[2])
	x, y, z := a, b, c
	for bit := bits.Len64(r.M) - 2; bit >= twos; bit-- {
		x, y, z = r.Mul(x, x), r.Mul(y, y), r.Mul(z, z)
		if r.M>>bit&1 == 1 {
			x, y, z = r.Mul(x, a), r.Mul(y, b), r.Mul(z, c)
		}
	}
	for _, power := range [...]uint64{x, y, z} {
		if power == one {
			continue
		}
		for left := twos - 1; power != r.M-one; left-- {
			if left == 0 {
				return false
			}
			power = r.Mul(power, power)
		}
	}
	return true
}

// Primes returns the count largest primes below 2^62, descending. Stored
// residues depend on this sequence.
func Primes(job work.Job, count int) ([]uint64, error) {
	return PrimesBelow(job, 62, count)
}

// PrimesBelow returns the count largest primes below 2^width, descending, for
// a width from 48 to 63.
func PrimesBelow(job work.Job, width, count int) ([]uint64, error) {
	const longestSegment = 1 << 13
	oddsPerPrime := width*3/8 + 1 // a little over ln(2^width)/2
	sieving := oddPrimesUpTo(min(32*count, longestSegment))
	primes := make([]uint64, 0, max(count, 0))
	for top := uint64(1)<<width - 1; len(primes) < count; {
		odds := (count - len(primes)) * oddsPerPrime
		found := make([][]uint64, (odds+longestSegment-1)/longestSegment)
		length := odds / len(found)
		err := job.Each(len(found), func(_, i int) error {
			found[i] = primesDownFrom(top-uint64(2*i*length), length, sieving)
			return nil
		})
		if err != nil {
			return nil, err
		}
		for _, segment := range found {
			primes = append(primes, segment[:min(len(segment), count-len(primes))]...)
		}
		top -= uint64(2 * len(found) * length)
	}
	return primes, nil
}

// primesDownFrom returns the primes among the odd numbers top, top−2, …, of which there are length.
func primesDownFrom(top uint64, length int, sieving []uint64) []uint64 {
	composite := make([]bool, length)
	for _, p := range sieving {
		distance := top % p
		distance += p * (distance & 1) // down to an odd multiple
		for i := distance / 2; i < uint64(length); i += p {
			composite[i] = true
		}
	}
	var primes []uint64
	for i, sieved := range composite {
		if n := top - uint64(2*i); !sieved && passesMillerRabin(n) {
			primes = append(primes, n)
		}
	}
	return primes
}

func oddPrimesUpTo(limit int) []uint64 {
	var primes []uint64
	composite := make([]bool, max(limit, 0)+1)
	for p := 3; p <= limit; p += 2 {
		if composite[p] {
			continue
		}
		primes = append(primes, uint64(p))
		for i := p * p; i <= limit; i += 2 * p {
			composite[i] = true
		}
	}
	return primes
}
