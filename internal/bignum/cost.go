package bignum

import "github.com/latticepath/latticepath/internal/work"

// MulSeconds estimates the time of Mul on one thread.
func MulSeconds(xBits, yBits float64) float64 { return 2e-8 + (xBits+yBits)*4e-10 }

// MultinomialCost estimates Multinomial.
func MultinomialCost(parts []int, threads int) work.Cost {
	bits := MultinomialBits(parts)
	return work.Cost{Seconds: 2e-7 + bits*4e-9/work.Speedup(threads), Bytes: 2 * bits}
}

// DecimalCost estimates AppendDecimal.
func DecimalCost(bits float64, threads int) work.Cost {
	return work.Cost{Seconds: 1e-7 + bits*6e-9/work.Speedup(threads), Bytes: 3 * bits}
}
