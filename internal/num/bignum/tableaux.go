package bignum

import (
	"errors"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// Tableaux counts the standard Young tableaux whose rows have the given lengths, which must
// not rise, and advances the meter by 1. A tableau is a filling of the rows' n squares with
// 1 to n that increases along every row and down every column. They are as many as the
// paths to the point rows on which no coordinate ever exceeds the one before it.
//
// It uses the hook-length formula in Frobenius's form. With h_i the length of row i plus
// the number of rows after it, the count is
//
//	n! · Π (h_i − h_j) / Π h_i!     with the first product over i < j
//
// For the rows 3 and 2, h is 4 and 2, and the count is 5!·2/(4!·2!) = 5.
func Tableaux(job work.Job, rows []int) (*big.Int, error) {
	squares, err := sum(rows)
	if err != nil {
		return nil, err
	}
	// The multinomial counts the fillings that increase along the rows alone, so it is an
	// upper bound.
	size, err := checkedBits(rows)
	if err != nil {
		return nil, err
	}
	if !slices.IsSortedFunc(rows, func(a, b int) int { return b - a }) {
		return nil, fault.Invalidf("a row of a tableau is longer than the one before")
	}
	if empty := slices.Index(rows, 0); empty >= 0 {
		rows = rows[:empty]
	}
	if len(rows) < 2 {
		return big.NewInt(1), job.Advance(1)
	}
	hooks := make([]int, len(rows))
	for i, row := range rows {
		hooks[i] = row + len(rows) - 1 - i
	}
	gaps, err := differences(job, hooks)
	if err != nil {
		return nil, err
	}
	return evaluate(job, factorialRatio{squares, hooks[0], hooks[1:]}, gaps, size)
}

// differences returns the product of a − b over all pairs of the falling numbers, as one
// power for each distinct difference.
func differences(job work.Job, falling []int) ([]power, error) {
	var gaps []power
	places := map[int]int{}
	for i, a := range falling {
		if err := job.Err(); err != nil {
			return nil, err
		}
		for _, b := range falling[i+1:] {
			place, seen := places[a-b]
			if !seen {
				place = len(gaps)
				places[a-b] = place
				gaps = append(gaps, power{base: a - b})
			}
			gaps[place].exponent++
		}
	}
	return gaps, nil
}

// settle multiplies ps by the extras, which it changes, and so clears ps.owed. The ratio of
// factorials in Tableaux may have primes left in its denominator, and these are divided out
// of the extras. Searching the extras for each is cheap enough, since few primes are owed.
func (ps *powers) settle(job work.Job, extras []power) error {
	for _, debt := range ps.owed {
		if err := job.Err(); err != nil {
			return err
		}
		prime, exponent := debt.base, -debt.exponent
		for i := 0; i < len(extras) && exponent < 0; i++ {
			for extra := &extras[i]; extra.base%prime == 0; extra.base /= prime {
				exponent += extra.exponent
			}
		}
		if exponent < 0 {
			return errors.New("internal error: a count is not a whole number")
		}
		ps.add(exponent, prime)
	}
	for _, extra := range extras {
		if extra.base > 1 {
			ps.add(extra.exponent, extra.base)
		}
	}
	return nil
}
