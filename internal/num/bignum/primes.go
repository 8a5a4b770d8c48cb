package bignum

// Primes come from the sieve of Eratosthenes, a segment at a time, with one byte for each
// odd number.

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
)

// maxListedPrime is the limit up to which primes are kept between calls, in about 650 KB.
// Larger ones are sieved again for each call. Raising it speeds up repeated large
// multinomials, but the list is built on one thread, can't be cancelled, and is never
// freed. The list does grow past it when a sieve needs the primes up to its square root.
const maxListedPrime = 1 << 20

type primeList struct {
	limit  int
	primes []int
}

var listedPrimes atomic.Pointer[primeList]

// PrimesUpTo returns the primes up to limit, in a shared list that must not be changed. The
// list grows by powers of two. Goroutines that race to extend it each get a correct one.
func PrimesUpTo(limit int) []int {
	if limit <= presieved[len(presieved)-1] {
		return upTo(presieved[:], limit)
	}
	known := listedPrimes.Load()
	if known == nil || known.limit < limit {
		known = &primeList{limit: 1 << bits.Len(uint(limit-1))}
		var s sieve
		known.primes = s.primesIn(0, known.limit, PrimesUpTo(squareRoot(known.limit)))
		listedPrimes.Store(known)
	}
	return upTo(known.primes, limit)
}

func upTo(sorted []int, limit int) []int {
	end, _ := slices.BinarySearch(sorted, limit+1)
	return sorted[:end]
}

// squareRoot returns the square root of n, rounded down. From 2^52 on it may be out by one.
func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }

// eachPrimes gives visit all the primes up to limit, a sorted segment at a time, and
// advances the meter by 1. Segments may be visited concurrently and in any order, but calls
// with the same worker, which is below job.Threads, never overlap.
func eachPrimes(job work.Job, limit int, visit func(worker int, primes []int) error) error {
	if limit <= maxListedPrime {
		if err := visit(0, PrimesUpTo(limit)); err != nil {
			return err
		}
		return job.Advance(1)
	}
	// A segment of leastSpan numbers takes 32 KiB, to fit the first-level cache. But every
	// sieving prime costs a division in every segment, whether or not it has a multiple
	// there, so for a large limit the segments grow with its square root. The span must be
	// even.
	const leastSpan = 1 << 16
	base := PrimesUpTo(squareRoot(limit))
	span := max(leastSpan, squareRoot(limit)&^1*4)
	segments := limit/span + 1
	sieves := make([]sieve, max(min(job.Threads, segments), 1))
	return job.Each(segments, func(worker, i int) error {
		if err := visit(worker, sieves[worker].primesIn(i*span, min((i+1)*span, limit+1), base)); err != nil {
			return err
		}
		return job.Advance(1 / float64(segments))
	})
}

// presieved are the primes whose multiples are not struck out one by one, but copied from a
// repeating pattern. They would be the slowest to strike. The pattern's length must be the
// product of the odd ones, so one more prime would make it 17 times as long.
var presieved = [...]int{2, 3, 5, 7, 11, 13}

// getPattern returns one period of the pattern: [i] is 1 if no presieved prime divides 2i+1.
var getPattern = sync.OnceValue(func() []byte {
	pattern := slices.Repeat([]byte{1}, 3*5*7*11*13)
	for _, p := range presieved[1:] {
		strike(pattern, uint(p/2), uint(p))
	}
	return pattern
})

// A sieve is the memory for sieving one segment after another.
type sieve struct {
	odd    []byte
	primes []int
}

// primesIn returns the primes p with low ≤ p < high, in memory that the next call
// overwrites. low must be 0, or even and above the presieved primes. base must list the
// primes up to the square root of high−1.
func (s *sieve) primesIn(low, high int, base []int) []int {
	pattern := getPattern()
	count := (high - low) / 2
	s.odd = slices.Grow(s.odd[:0], count+wordBits)[:count+wordBits]
	odd := s.odd[:count] // [i] stands for low+2i+1
	for at := copy(odd, pattern[low/2%len(pattern):]); at < count; {
		at += copy(odd[at:], pattern)
	}
	clear(s.odd[count:])
	for _, p := range base[min(len(presieved), len(base)):] {
		// Striking starts at p², or if that is below the segment, at the first odd multiple
		// within it.
		first := p*p/2 - low/2
		if first >= count {
			break
		}
		if first < 0 {
			first = p - 1 - (-first-1)%p
		}
		strike(odd, uint(first), uint(p))
	}
	primes := s.primes[:0]
	if low == 0 {
		// The pattern leaves out the presieved primes themselves, and lets 1 through.
		primes = append(primes, upTo(presieved[:], high-1)...)
		s.odd[0] = 0
	}
	for at := 0; at < count; at += wordBits {
		for mask := packBytes(s.odd[at:]); mask != 0; mask &= mask - 1 {
			primes = append(primes, low+2*(at+bits.TrailingZeros64(mask))+1)
		}
	}
	s.primes = primes
	return primes
}

// strike clears every stride-th byte, starting at first.
func strike(odd []byte, first, stride uint) {
	for i := first; i < uint(len(odd)); i += stride {
		odd[i] = 0
	}
}

// packBytes turns 64 bytes, each 0 or 1, into as many bits, so that primes can be found
// without a branch for every byte. The multiplication moves the low bit of byte i of a word
// to bit 56+i, and no two of its partial products collide.
func packBytes(flags []byte) (mask uint64) {
	const gatherLowBits = 0x0102040810204080
	flags = flags[:64]
	for i := 0; i < 64; i += 8 {
		mask = mask>>8 | binary.LittleEndian.Uint64(flags[i:i+8])*gatherLowBits&(0xff<<56)
	}
	return mask
}
