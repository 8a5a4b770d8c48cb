package bignum

import "math"

// MultinomialBits returns an upper bound on log2 of the multinomial of parts,
// less than a bit (and one part in 10^11) too high.
//
// It is Stirling's series, ln k! = (k+½)·ln k − k + ½·ln 2π + r, where
// 1/12k − 1/360k³ < r < 1/12k, arranged so that no large terms cancel.
func MultinomialBits(parts []int) float64 {
	largest, rest := splitLargest(parts)
	if rest == 0 {
		return 0
	}
	top := float64(parts[largest])
	total := top + rest
	ln, others := 1/(12*total), 0.0
	for i, part := range parts {
		if part <= 0 {
			continue
		}
		k := float64(part)
		inverse := 1 / k
		if i == largest {
			ln += (k + 0.5) * math.Log1p(rest*inverse)
		} else {
			ln += (k + 0.5) * math.Log(total*inverse)
			others++
		}
		ln -= inverse * (1.0/12 - inverse*inverse*(1.0/360))
	}
	ln -= others / 2 * math.Log(2*math.Pi*total)
	const roundingSlack = 1e-11
	return ln * (math.Log2E * (1 + roundingSlack))
}

// splitLargest returns the index of a largest part and the sum of the others.
func splitLargest(parts []int) (largest int, rest float64) {
	for i := 1; i < len(parts); i++ {
		rest += float64(min(parts[i], parts[largest]))
		if parts[i] > parts[largest] {
			largest = i
		}
	}
	return largest, rest
}
