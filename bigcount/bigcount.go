// Package bigcount computes multinomial coefficients, exact or modular, and writes large
// numbers as text.
//
// The multinomial coefficient (a+b+⋯)!/(a!·b!·⋯) counts the paths of unit steps from the
// origin to the point (a, b, …) when nothing is blocked. For example, 4!/(2!·2!) = 6
// paths lead to (2, 2):
//
//	n, err := bigcount.Multinomial(ctx, 2, 2) // 6
//
// An exact coefficient is multiplied together from its prime factors, which Legendre's
// formula gives, and long products use a number-theoretic transform. So both finding a
// number of d digits and writing it take O(d log² d) time. A residue comes from Lucas's
// theorem, generalised to prime powers, and never needs the number itself.
//
// The functions that take a context use every core, and return its error soon after it is
// cancelled. Other errors match lattice.ErrInvalid or lattice.ErrLimit.
package bigcount

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Multinomial returns (Σ parts)! / Π parts!. With two parts it is a binomial coefficient.
// There may be up to 1,024 parts, each from 0 to 2·10^18. It refuses a result that the
// machine's memory couldn't hold.
func Multinomial(ctx context.Context, parts ...int) (*big.Int, error) {
	if err := cmp.Or(checkParts(parts), checkNotNil(ctx)); err != nil {
		return nil, err
	}
	job := defaults.Job(ctx)
	if err := job.Afford(bignum.MultinomialCost(parts, job.Threads)); err != nil {
		return nil, err
	}
	return bignum.Multinomial(job, parts)
}

// MultinomialMod returns [Multinomial] modulo m, prime or not, for 1 ≤ m < 2^63.
//
// For each prime power in m, the time is at most in proportion to that power, or to the sum
// of all the parts but the largest, whichever is less. If both are huge the call may not
// end in any useful time, so give ctx a deadline.
func MultinomialMod(ctx context.Context, m uint64, parts ...int) (uint64, error) {
	if err := cmp.Or(checkParts(parts), checkNotNil(ctx)); err != nil {
		return 0, err
	}
	if err := fault.CheckModulus(m); err != nil {
		return 0, err
	}
	job := defaults.Job(ctx)
	if err := job.Afford(modular.MultinomialCost(job, parts, m)); err != nil {
		return 0, err
	}
	return modular.Multinomial(job, parts, m)
}

// AppendDecimal appends n in decimal. It gives what n.Append(dst, 10) does, far
// sooner for a large n.
func AppendDecimal(ctx context.Context, dst []byte, n *big.Int) ([]byte, error) {
	if err := checkNotNil(ctx, n); err != nil {
		return nil, err
	}
	return bignum.AppendDecimal(work.New(ctx), dst, n)
}

// Digits returns how many decimal digits n has, without writing them. The sign is not
// counted, and 0 has one digit.
func Digits(ctx context.Context, n *big.Int) (int, error) {
	if err := checkNotNil(ctx, n); err != nil {
		return 0, err
	}
	return bignum.Digits(work.New(ctx), n)
}

// Log10 returns the decimal logarithm of n ≥ 0, correctly rounded to 12 decimals. It is
// text because for a large n that is more digits than a float64 holds. It is "-inf" for 0.
func Log10(n *big.Int) (string, error) {
	if n == nil || n.Sign() < 0 {
		return "", fault.Invalidf("a logarithm needs a number that isn't negative")
	}
	return bignum.Log10(n), nil
}

func checkNotNil(ctx context.Context, numbers ...*big.Int) error {
	if ctx == nil {
		return work.ErrNilContext
	}
	if slices.Contains(numbers, nil) {
		return fault.Invalidf("the number is nil")
	}
	return nil
}

// defaults limits a job to the machine's memory, and not in time.
var defaults work.Limits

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
