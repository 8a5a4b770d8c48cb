package bignum

import (
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// These estimates choose between plans and refuse work that is too large; no count depends on
// them. The constants are fitted to timings on a Zen 3 core. Each is a time or a number of bytes
// for one unit of whatever it multiplies, and raising it makes callers avoid that work sooner.

const nanosecond = 1e-9

// roughLog2 returns the bit length of x ≥ 1, which it reads from the exponent.
func roughLog2(x float64) float64 { return float64(int(math.Float64bits(x)>>52) - 1022) }

// MulSeconds estimates the time of Mul on one thread. The three cases are math/big's
// schoolbook product, its Karatsuba product from karatsubaWords on, and the transform.
func MulSeconds(xBits, yBits float64) float64 {
	const call, wordProduct, karatsubaWords = 40 * nanosecond, 0.7 * nanosecond, 40
	short, long := min(xBits, yBits)/wordBits+1, max(xBits, yBits)/wordBits+1
	switch {
	case short <= karatsubaWords:
		return call + wordProduct*short*long
	case short < float64(tuned().transformWords):
		return call + wordProduct*short*long*math.Pow(karatsubaWords/short, 2-math.Log2(3))
	}
	perWordAndTier := 16 * nanosecond
	if ntt.Accelerated() {
		perWordAndTier = 2.1 * nanosecond
	}
	return perWordAndTier * (short + long) * roughLog2(min(short+long, lopsided*short))
}

// treeSeconds estimates a balanced product tree with a result of so many bits. The limit on
// the nodes ends the loop even if bits is infinite.
func treeSeconds(bits float64) float64 {
	const tipPerBit = 0.5 * nanosecond
	seconds := tipPerBit * bits
	for nodes := 1.0; bits > tipWords*wordBits && nodes < 0x1p100; nodes, bits = 2*nodes, bits/2 {
		seconds += nodes * MulSeconds(bits/2, bits/2)
	}
	return seconds
}

// elapsedSeconds turns the time on one thread into the time on the given threads, for work
// on a number of so many bits.
func elapsedSeconds(seconds, bits float64, threads int) float64 {
	if bits < wordBits*float64(tuned().parallelWords) {
		return seconds
	}
	return seconds / work.Speedup(max(threads, 1))
}

// peakBytes adds an allowance for uncollected garbage and partly used huge pages. It is
// large in proportion for a small heap, and at most 8 MiB.
func peakBytes(bytes float64) float64 { return bytes + min(64<<10+4*bytes, 8<<20) }

// MultinomialCost estimates Multinomial, and follows the same choice of algorithm.
func MultinomialCost(parts []int, threads int) work.Cost {
	_, largest, rest := splitLargest(parts)
	total := float64(largest) + rest
	if numerator := directBits(total, rest); numerator < tuned().directBits {
		return work.Cost{Seconds: (60 + 0.7*numerator) * nanosecond, Bytes: 128 + numerator/2}
	}
	bits := MultinomialBits(parts)
	serial, shared := 800*nanosecond, 0.0 // the time that threads can't share, and that they can
	bytes := 2.1 * bits
	if isThin(total, rest) {
		serial += rest * roughLog2(rest) * nanosecond
		shared = treeSeconds(bits)
		bytes += 5 * rest
	} else {
		// The product of all the primes up to total has about total/ln 2 bits. No more than
		// that goes through product trees, and the rest of the result comes from squaring.
		distinct := min(bits, 1.44*total)
		shared = treeSeconds(distinct) + 3*MulSeconds(bits-distinct, bits-distinct)
		if total <= maxListedPrime {
			serial += 0.2 * total * nanosecond
		} else {
			shared += 0.9 * total * nanosecond
		}
	}
	return work.Cost{Seconds: serial + elapsedSeconds(shared, bits, threads), Bytes: peakBytes(bytes)}
}

// DecimalCost estimates AppendDecimal for a number of so many bits.
func DecimalCost(bits float64, threads int) work.Cost {
	if bits <= wordBits {
		return work.Cost{Seconds: 30 * nanosecond, Bytes: 32}
	}
	// The terms are for the tips, the tiers of fractions, and the first division.
	seconds := (100+0.8*bits)*nanosecond + 0.7*treeSeconds(bits) + 5*MulSeconds(bits/2, bits/2)
	return work.Cost{Seconds: elapsedSeconds(seconds, bits, threads), Bytes: peakBytes(3 * bits)}
}

// GCDSeconds estimates the time for math/big to bring a fraction with so many bits to lowest terms.
func GCDSeconds(bits float64) float64 { return 2 * nanosecond * (bits / wordBits) * (bits / wordBits) }
