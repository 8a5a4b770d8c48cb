// Package bignum does the arithmetic on huge integers that math/big is too slow
// for: products, multinomials and decimal text. Long calls can be cancelled.
package bignum

import (
	"math"
	"math/big"
	"strconv"

	"github.com/latticepath/latticepath/internal/fault"
	"github.com/latticepath/latticepath/internal/work"
)

// Mul returns x·y.
func Mul(job work.Job, x, y *big.Int) (*big.Int, error) { return new(big.Int).Mul(x, y), job.Err() }

// MulSeconds estimates the time of Mul on one thread.
func MulSeconds(xBits, yBits float64) float64 { return 2e-8 + (xBits+yBits)*1e-9 }

// Product returns the product of factors.
func Product(job work.Job, factors []*big.Int) (*big.Int, error) {
	switch len(factors) {
	case 0:
		return big.NewInt(1), nil
	case 1:
		return new(big.Int).Set(factors[0]), nil
	}
	x, err := Product(job, factors[:len(factors)/2])
	if err != nil {
		return nil, err
	}
	y, err := Product(job, factors[len(factors)/2:])
	if err != nil {
		return nil, err
	}
	return Mul(job, x, y)
}

// Multinomial returns (Σparts)!/Πparts!.
func Multinomial(job work.Job, parts []int) (*big.Int, error) {
	if MultinomialBits(parts) > 1e11 {
		return nil, fault.Limitf("the count is too large to hold")
	}
	n, sum := big.NewInt(1), int64(0)
	for _, part := range parts {
		k := min(sum, int64(part))
		sum += int64(part)
		n.Mul(n, new(big.Int).MulRange(sum-k+1, sum))
		n.Quo(n, new(big.Int).MulRange(1, k))
	}
	return n, job.Advance(1)
}

// Tableaux counts the standard Young tableaux with the given row lengths.
func Tableaux(job work.Job, rows []int) (*big.Int, error) {
	n, err := Multinomial(job, rows)
	if err != nil {
		return nil, err
	}
	below := big.NewInt(1)
	for i := range rows {
		for j := i + 1; j < len(rows); j++ {
			n.Mul(n, big.NewInt(int64(rows[i]-rows[j]+j-i)))
			below.Mul(below, big.NewInt(int64(rows[i]+j-i)))
		}
	}
	return n.Quo(n, below), nil
}

// MultinomialCost estimates Multinomial.
func MultinomialCost(parts []int, threads int) work.Cost {
	bits := MultinomialBits(parts)
	return work.Cost{Seconds: 2e-7 + bits*8e-9/work.Speedup(threads), Bytes: 3 * bits}
}

// AppendDecimal appends the decimal text of n to dst.
func AppendDecimal(job work.Job, dst []byte, n *big.Int) ([]byte, error) {
	return n.Append(dst, 10), job.Advance(1)
}

// DecimalCost estimates AppendDecimal.
func DecimalCost(bits float64, threads int) work.Cost {
	return work.Cost{Seconds: 1e-7 + bits*1e-8/work.Speedup(threads), Bytes: 3 * bits}
}

// Digits returns the number of decimal digits of n.
func Digits(job work.Job, n *big.Int) (int, error) {
	return len(new(big.Int).Abs(n).String()), job.Err()
}

// Log10 returns the decimal logarithm of n to 12 decimals.
func Log10(n *big.Int) string {
	if n.Sign() == 0 {
		return "-inf"
	}
	shift := max(n.BitLen()-64, 0)
	top := new(big.Int).Rsh(n, uint(shift)).Uint64()
	return strconv.FormatFloat(math.Log10(float64(top))+float64(shift)*math.Log10(2), 'f', 12, 64)
}
