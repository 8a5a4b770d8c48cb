package modular

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// TransformPrimes returns primes whose product is over 2^bitCount, and modulo which package ntt
// is quickest, for products of up to longest coefficients.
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

// CombineEach finds some numbers from their residues modulo each of the primes, whose product
// exceeds them all. The threads share the primes. It advances the meter by 1.
func CombineEach(job work.Job, primes []uint64, residues func(job work.Job, prime uint64) ([]uint64, error)) ([]*big.Int, error) {
	found := make([][]uint64, len(primes))
	err := job.Each(len(primes), func(_, i int) (err error) {
		if found[i], err = residues(job.Part(0).WithThreads(job.Threads/len(primes)), primes[i]); err != nil {
			return err
		}
		return job.Advance(1 / float64(len(primes)))
	})
	if err != nil {
		return nil, err
	}
	numbers := make([]*big.Int, len(found[0]))
	return numbers, job.Each(len(numbers), func(_, n int) (err error) {
		own := make([]uint64, len(primes))
		for i := range own {
			own[i] = found[i][n]
		}
		numbers[n], err = Combine(job.WithThreads(job.Threads/len(numbers)), primes, own)
		return err
	})
}

// CombineOne is CombineEach for one number.
func CombineOne(job work.Job, primes []uint64, residue func(job work.Job, prime uint64) (uint64, error)) (*big.Int, error) {
	numbers, err := CombineEach(job, primes, func(job work.Job, prime uint64) ([]uint64, error) {
		own, err := residue(job, prime)
		return []uint64{own}, err
	})
	if err != nil {
		return nil, err
	}
	return numbers[0], nil
}

// AddTimes adds factor·src to dst, modulo m. It uses Shoup's method: with factor/m known to 64
// bits, a product's quotient is right to within 1, and costs a multiplication in place of a division.
func AddTimes(dst, src []uint64, factor, m uint64) {
	if len(dst) == 1 {
		dst[0] = Add(dst[0], Mul(src[0], factor, m), m)
		return
	}
	ratio, _ := bits.Div64(factor, 0, m)
	for i, word := range src[:len(dst)] {
		quotient, _ := bits.Mul64(word, ratio)
		product := word*factor - quotient*m
		dst[i] = Add(dst[i], min(product, product-m), m)
	}
}

// Dot returns Σ x[i]·y[i] mod m, for any words.
func Dot(x, y []uint64, m uint64) uint64 {
	var top, hi, lo, carry uint64
	for i, own := range y[:len(x)] {
		over, under := bits.Mul64(x[i], own)
		lo, carry = bits.Add64(lo, under, 0)
		hi, carry = bits.Add64(hi, over, carry)
		top, _ = bits.Add64(top, 0, carry)
	}
	if top != 0 || hi >= m {
		hi = bits.Rem64(top, hi, m)
	}
	_, lo = bits.Div64(hi, lo, m)
	return lo
}

// A Reducer finds the residues of many long numbers, with one division for each.
type Reducer struct {
	m      uint64
	powers []uint64 // of 2^64
}

// NewReducer prepares the modulus m.
func NewReducer(m uint64) *Reducer { return &Reducer{m, []uint64{1 % m}} }

// Words returns the residue of a number, given its words from the lowest up.
func (r *Reducer) Words(words []uint64) uint64 {
	for len(r.powers) < len(words) {
		r.powers = append(r.powers, bits.Rem64(r.powers[len(r.powers)-1], 0, r.m))
	}
	return Dot(words, r.powers, r.m)
}
