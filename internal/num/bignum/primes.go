package bignum

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
)

// maxListedPrime is how far primes are kept between calls, unless sieving needs more.
const maxListedPrime = 1 << 20

type primeList struct {
	limit  int
	primes []int
}

var listedPrimes atomic.Pointer[primeList]

// primesUpTo returns a shared list, which must not be changed.
func primesUpTo(limit int) []int {
	if limit <= presieved[len(presieved)-1] {
		return upTo(presieved[:], limit)
	}
	known := listedPrimes.Load()
	if known == nil || known.limit < limit {
		known = &primeList{limit: 1 << bits.Len(uint(limit-1))}
		var s sieve
		known.primes = s.primesIn(0, known.limit, primesUpTo(squareRoot(known.limit)))
		listedPrimes.Store(known)
	}
	return upTo(known.primes, limit)
}

func upTo(sorted []int, limit int) []int {
	end, _ := slices.BinarySearch(sorted, limit+1)
	return sorted[:end]
}

// squareRoot is at least the integer square root, for n below 2^52.
func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }

// eachPrimes gives visit all the primes up to limit, a sorted run at a time, and
// advances the meter by 1. Calls with the same worker, which is below job.Threads,
// never overlap.
func eachPrimes(job work.Job, limit int, visit func(worker int, primes []int) error) error {
	if limit <= maxListedPrime {
		if err := visit(0, primesUpTo(limit)); err != nil {
			return err
		}
		return job.Advance(1)
	}
	// A segment fits the first-level cache, until most primes would miss it.
	const leastSpan = 1 << 16
	base := primesUpTo(squareRoot(limit))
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

// presieved are the primes whose multiples are copied from a pattern.
var presieved = [...]int{2, 3, 5, 7, 11, 13}

var (
	patternOnce sync.Once
	pattern     [3 * 5 * 7 * 11 * 13]byte // [i] is 1 if 2i+1 has none of these factors
)

func fillPattern() {
	for i := range pattern {
		pattern[i] = 1
	}
	for _, p := range presieved[1:] {
		for i := p / 2; i < len(pattern); i += p {
			pattern[i] = 0
		}
	}
}

// sieve is the memory for sieving one segment after another.
type sieve struct {
	odd    []byte
	primes []int
}

// primesIn returns the primes from low, which is 0 or an even number above those
// presieved, to just below high. base must reach the square root of high−1.
func (s *sieve) primesIn(low, high int, base []int) []int {
	patternOnce.Do(fillPattern)
	count := (high - low) / 2
	s.odd = slices.Grow(s.odd[:0], count+wordBits)[:count+wordBits]
	odd := s.odd[:count] // [i] stands for low+2i+1
	for at := copy(odd, pattern[low/2%len(pattern):]); at < count; {
		at += copy(odd[at:], pattern[:])
	}
	clear(s.odd[count:])
	for _, p := range base[min(len(presieved), len(base)):] {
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
		primes, s.odd[0] = append(primes, upTo(presieved[:], high-1)...), 0
	}
	for at := 0; at < count; at += wordBits {
		for mask := packBytes(s.odd[at:]); mask != 0; mask &= mask - 1 {
			primes = append(primes, low+2*(at+bits.TrailingZeros64(mask))+1)
		}
	}
	s.primes = primes
	return primes
}

func strike(odd []byte, first, step uint) {
	for i := first; i < uint(len(odd)); i += step {
		odd[i] = 0
	}
}

// packBytes turns 64 bytes, each 0 or 1, into as many bits.
func packBytes(flags []byte) (mask uint64) {
	const gatherLowBits = 0x0102040810204080
	flags = flags[:64]
	for i := 0; i < 64; i += 8 {
		mask = mask>>8 | binary.LittleEndian.Uint64(flags[i:i+8])*gatherLowBits&(0xff<<56)
	}
	return mask
}
