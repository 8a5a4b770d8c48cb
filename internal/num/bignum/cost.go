package bignum

import (
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// The constants here are fitted to runs on a Zen 3 core.

const nanosecond = 1e-9

// roughLog2 is the bit length of x ≥ 1.
func roughLog2(x float64) float64 { return float64(int(math.Float64bits(x)>>52) - 1022) }

// MulSeconds estimates the time of Mul on one thread.
func MulSeconds(xBits, yBits float64) float64 {
	const call, wordProduct, karatsubaWords = 40 * nanosecond, 0.7 * nanosecond, 40
	short, long := min(xBits, yBits)/wordBits+1, max(xBits, yBits)/wordBits+1
	switch {
	case short <= karatsubaWords:
		return call + wordProduct*short*long
	case short < float64(tuned().transformWords):
		return call + wordProduct*short*long*math.Pow(karatsubaWords/short, 2-math.Log2(3))
	}
	perWordAndLevel := 16 * nanosecond
	if ntt.Accelerated() {
		perWordAndLevel = 2.1 * nanosecond
	}
	return perWordAndLevel * (short + long) * roughLog2(min(short+long, lopsided*short))
}

// treeSeconds estimates a balanced product tree with a result of so many bits.
func treeSeconds(bits float64) float64 {
	const leafPerBit = 0.5 * nanosecond
	seconds := leafPerBit * bits
	for nodes := 1.0; bits > leafWords*wordBits && nodes < 0x1p100; nodes, bits = 2*nodes, bits/2 {
		seconds += nodes * MulSeconds(bits/2, bits/2)
	}
	return seconds
}

// wallSeconds is the time of work on a number of so many bits, given that on one thread.
func wallSeconds(seconds, bits float64, threads int) float64 {
	if bits < wordBits*float64(tuned().parallelWords) {
		return seconds
	}
	return seconds / work.Speedup(max(threads, 1))
}

// peakBytes adds to what grows with the number the slack of small heaps and huge pages.
func peakBytes(bytes float64) float64 { return bytes + min(64<<10+4*bytes, 8<<20) }

// MultinomialCost estimates Multinomial.
func MultinomialCost(parts []int, threads int) work.Cost {
	largest, rest := splitLargest(parts)
	total := rest
	if len(parts) > 0 {
		total += float64(parts[largest])
	}
	if numerator := directBits(total, rest); numerator < tuned().directBits {
		return work.Cost{Seconds: (60 + 0.7*numerator) * nanosecond, Bytes: 128 + numerator/2}
	}
	bits := MultinomialBits(parts)
	serial, shared, bytes := 800*nanosecond, 0.0, 2.1*bits
	if isThin(total, rest) {
		serial += rest * roughLog2(rest) * nanosecond
		shared, bytes = treeSeconds(bits), bytes+5*rest
	} else {
		// All the primes together have 1.44·total bits; the rest comes from squaring.
		distinct := min(bits, 1.44*total)
		shared = treeSeconds(distinct) + 3*MulSeconds(bits-distinct, bits-distinct)
		if total <= maxListedPrime {
			serial += 0.2 * total * nanosecond
		} else {
			shared += 0.9 * total * nanosecond
		}
	}
	return work.Cost{Seconds: serial + wallSeconds(shared, bits, threads), Bytes: peakBytes(bytes)}
}

// DecimalCost estimates AppendDecimal for a number of so many bits.
func DecimalCost(bits float64, threads int) work.Cost {
	if bits <= wordBits {
		return work.Cost{Seconds: 30 * nanosecond, Bytes: 32}
	}
	seconds := (100+0.8*bits)*nanosecond + 0.7*treeSeconds(bits) + 5*MulSeconds(bits/2, bits/2)
	return work.Cost{Seconds: wallSeconds(seconds, bits, threads), Bytes: peakBytes(3 * bits)}
}
