package main

import (
	"context"
	"math/big"
	"slices"
	"strconv"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/lattice"
)

// This file is the formats that give only a result's size: float, log10 and digits.

// These are the bits to which the library is first asked for a float or a logarithm. The 15 digits of a float take 50
// bits, so a count's are left in doubt at most about once in 50 times. A term that is in doubt must be counted again by
// itself, which takes as long as a pass for all the terms, so a sequence asks for more.
const countPrecision, termPrecision = 56, 70

// secondPrecision is about the most that the floats of the method walk can promise.
const secondPrecision = 74

// solver counts a problem again, with more options.
type solver func(more ...lattice.Option) (lattice.Result, error)

func solverOf(ctx context.Context, problem *lattice.Problem, options []lattice.Option) solver {
	return func(more ...lattice.Option) (lattice.Result, error) {
		return lattice.Solve(ctx, *problem, slices.Concat(options, more)...)
	}
}

// settledSize returns the size of the exact result, given one that may be rounded. If the least and the greatest number
// that the exact one could be would print differently, it asks for more precision (Ziv's strategy).
func (c *counter) settledSize(ctx context.Context, result lattice.Result, again solver) (text string, err error) {
	for precision := c.precision; result.IsRounded; {
		low, lowErr := c.size(ctx, nudged(result.Rat(), -1, precision))
		high, highErr := c.size(ctx, nudged(result.Rat(), 1, precision))
		if lowErr != nil || highErr == nil && low == high {
			return low, lowErr
		}
		// A few more bits nearly always settle the digits. If they don't, the result is a tie or very near one.
		if precision < secondPrecision {
			precision = secondPrecision
		} else {
			precision *= 8
		}
		if result, err = again(lattice.WithPrecision(precision)); err != nil {
			return "", err
		}
	}
	return c.size(ctx, result.Rat())
}

// nudged returns a number times 1 ± 2^−precision. Its parts are set in place, since SetFrac would take a slow gcd.
func nudged(f *big.Rat, sign int64, precision int) *big.Rat {
	other := big.NewRat(1, 2)
	other.Num().Lsh(f.Num(), uint(precision)).Add(other.Num(), new(big.Int).Mul(f.Num(), big.NewInt(sign)))
	other.Denom().Lsh(f.Denom(), uint(precision))
	return other
}

// size writes a number in the counter's format.
func (c *counter) size(ctx context.Context, f *big.Rat) (string, error) {
	const floatDigits = 15
	switch {
	case c.format == "float":
		return bignum.Scientific(work.New(ctx), f, floatDigits)
	case c.format == "digits" && !f.IsInt():
		return "", c.formatFlag.invalid("the result is not an integer; use float or log10")
	case c.format == "digits":
		digits, err := bigcount.Digits(ctx, f.Num())
		return strconv.Itoa(digits), err
	case f.Sign() < 0: // the format is log10
		return "", c.formatFlag.invalid("the result is negative; use float")
	case f.IsInt() || f.Sign() == 0:
		return bignum.Log10(f.Num()), nil
	}
	return bignum.Log10OfFraction(f.Num(), f.Denom()), nil
}
