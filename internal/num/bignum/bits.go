package bignum

import "math"

// MultinomialBits returns an upper bound on log2 of the multinomial of parts. It is too
// high by less than one bit plus one part in 10^11.
//
// It uses Stirling's series,
//
//	ln k! = (k+½)·ln k − k + ½·ln 2π + r,   where 1/(12k) − 1/(360k³) < r < 1/(12k)
//
// with the upper bound on r for the total and the lower for the parts. Subtracting the
// parts' logarithms from the total's would lose every digit for parts such as 10^18 and 3.
// So the terms are gathered as (k+½)·ln(total/k) for each part, and those are all positive.
func MultinomialBits(parts []int) float64 {
	at, largest, rest := splitLargest(parts)
	if rest == 0 {
		return 0
	}
	total := float64(largest) + rest
	ln, others := 1/(12*total), 0.0
	for i, part := range parts {
		if part <= 0 {
			continue
		}
		k := float64(part)
		inverse := 1 / k
		if i == at {
			ln += (k + 0.5) * math.Log1p(rest*inverse)
		} else {
			ln += (k + 0.5) * math.Log(total*inverse)
			others++
		}
		ln -= inverse * (1.0/12 - inverse*inverse*(1.0/360))
	}
	ln -= others / 2 * math.Log(2*math.Pi*total)
	// The slack is a relative error, well above what rounding can lose in the sum. Without
	// it the result might fall short, and callers choose how many primes to use by it.
	const roundingSlack = 1e-11
	return ln * (math.Log2E * (1 + roundingSlack))
}

// splitLargest returns the index of a largest part, that part, and the sum of the others.
// No part may be negative.
func splitLargest(parts []int) (at, largest int, rest float64) {
	for i, part := range parts {
		rest += float64(min(part, largest))
		if part > largest {
			at, largest = i, part
		}
	}
	return at, largest, rest
}
