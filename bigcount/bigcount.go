// Package bigcount computes multinomial coefficients, exact or modular, and
// writes large numbers as text.
//
// The functions that take a context use every core, and return its error soon
// after it is cancelled. Other errors match lattice.ErrInvalid or lattice.ErrLimit.
package bigcount

import (
	"context"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Multinomial returns (Σ parts)! / Π parts!. With two parts it is a binomial
// coefficient. It refuses a result that the machine's memory couldn't hold.
func Multinomial(ctx context.Context, parts ...int) (*big.Int, error) {
	if err := checkParts(parts); err != nil {
		return nil, err
	}
	job := newJob(ctx)
	if err := job.Afford(bignum.MultinomialCost(parts, job.Threads)); err != nil {
		return nil, err
	}
	return bignum.Multinomial(job, parts)
}

// MultinomialMod returns Multinomial modulo m, prime or not, for 1 ≤ m < 2^63.
func MultinomialMod(ctx context.Context, m uint64, parts ...int) (uint64, error) {
	if err := checkParts(parts); err != nil {
		return 0, err
	}
	if err := fault.CheckModulus(m); err != nil {
		return 0, err
	}
	job := newJob(ctx)
	if err := job.Afford(modular.MultinomialCost(parts, m, job.Threads)); err != nil {
		return 0, err
	}
	return modular.Multinomial(job, parts, m)
}

// AppendDecimal appends n in decimal. It gives what n.Append(dst, 10) does, far
// sooner for a large n.
func AppendDecimal(ctx context.Context, dst []byte, n *big.Int) ([]byte, error) {
	if n == nil {
		return nil, errNil
	}
	return bignum.AppendDecimal(work.New(ctx), dst, n)
}

// Digits returns how many decimal digits n has, without writing them. 0 has one.
func Digits(ctx context.Context, n *big.Int) (int, error) {
	if n == nil {
		return 0, errNil
	}
	return bignum.Digits(work.New(ctx), n)
}

// Log10 returns the logarithm of n, correctly rounded to 12 decimals, which is
// more than a float64 holds for a large n. It is "-inf" for 0.
func Log10(n *big.Int) (string, error) {
	if n == nil || n.Sign() < 0 {
		return "", fault.Invalidf("a logarithm needs a number that isn't negative")
	}
	return bignum.Log10(n), nil
}

var errNil = fault.Invalidf("the number is nil")

func newJob(ctx context.Context) work.Job {
	job := work.New(ctx)
	job.MaxBytes = work.DefaultMemory()
	return job
}

func checkParts(parts []int) error {
	if len(parts) > fault.MaxAxes {
		return fault.Limitf("there are %d parts, and the limit is 1,024", len(parts))
	}
	for _, part := range parts {
		if part < 0 {
			return fault.Invalidf("the part %d is negative", part)
		}
		if part > 2*fault.MaxCoordinate {
			return fault.Limitf("the part %d is over the limit of 2·10^18", part)
		}
	}
	return nil
}
