package modular

import (
	"math"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/ntt"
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

// passesMillerRabin reports whether an odd n > 61 is prime. The Miller-Rabin test is only probable in
// general, but no composite below 2^32 passes it to all of Jaeschke's three bases, and none below 2^64
// to all of Sinclair's seven. The bases are tried three at a time, so the last group is padded with
// 2s.
//
// big.Int.ProbablyPrime(0) is exact for a word too, but far slower. An exact count by residues needs
// thousands of primes, and would take twice as long with it.
func passesMillerRabin(n uint64) bool {
	r := NewMontgomery(n)
	if n < 1<<32 {
		return r.isStrongProbablePrime([3]uint64{2, 7, 61})
	}
	return r.isStrongProbablePrime([3]uint64{2, 325, 9375}) &&
		r.isStrongProbablePrime([3]uint64{28178, 450775, 9780504}) &&
		r.isStrongProbablePrime([3]uint64{1795265022, 2, 2})
}

// isStrongProbablePrime tests M to three bases below it. With M − 1 = d·2^twos and d odd, a
// base b passes if b^d is 1, or if it or one of its next twos − 1 squares is −1. The three
// powers are taken side by side, since the processor can overlap their products.
func (r Montgomery) isStrongProbablePrime(bases [3]uint64) bool {
	one := r.Form(1)
	twos := bits.TrailingZeros64(r.M - 1)
	a, b, c := r.Form(bases[0]), r.Form(bases[1]), r.Form(bases[2])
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

// PrimeBits is a little under the size of each of Primes: all are above 2^PrimeBits.
const PrimeBits = 61

// Primes returns the count largest primes below 2^62, descending. Shards store residues
// modulo these primes, so the sequence must never change.
func Primes(job work.Job, count int) ([]uint64, error) {
	return PrimesBelow(job, 62, count)
}

// PrimesBelow returns the count largest primes below 2^width, descending, for a width from
// 48 to 63. It sieves segments of odd numbers by small primes, and tests those that are
// left. If they hold too few primes, it goes on further down.
func PrimesBelow(job work.Job, width, count int) ([]uint64, error) {
	// longestSegment is the most odd numbers in one task. It also bounds the sieving
	// primes, as a larger one would miss most segments. When few primes are wanted, the
	// segment is short, and the bound falls to 32·count, which is about its length. Neither
	// choice changes the result.
	const longestSegment = 1 << 13
	oddsPerPrime := width*3/8 + 1                                           // a little over ln(2^width)/2
	sieving := bignum.PrimesUpTo(min(max(32*count, 2), longestSegment))[1:] // without 2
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
func primesDownFrom(top uint64, length int, sieving []int) []uint64 {
	composite := make([]bool, length)
	for _, prime := range sieving {
		p := uint64(prime)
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

// TransformPrimes returns primes whose product is over 2^bitCount. They are those modulo which package
// ntt is quickest, for products of up to longest coefficients.
func TransformPrimes(job work.Job, bitCount float64, longest int) (primes []uint64, err error) {
	stride := ntt.OwnStride(longest)
	for p := uint64(ntt.OwnPrime); bitCount >= 0 && job.Err() == nil; p -= stride {
		if p < ntt.OwnPrime/2 {
			return nil, fault.Limitf("there are too few primes for so long a count")
		}
		if IsPrime(p) {
			primes, bitCount = append(primes, p), bitCount-math.Log2(float64(p))*(1-1e-12)
		}
	}
	return primes, job.Err()
}
