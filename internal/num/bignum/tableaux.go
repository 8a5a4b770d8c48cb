package bignum

import (
	"errors"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// Tableaux counts the standard Young tableaux whose rows have the given lengths,
// which must not rise, and advances the meter by 1.
//
// With n cells and l_i the hook length of row i's first cell, the count is
// n!·Π(l_i − l_j)/Π l_i!, over i < j.
func Tableaux(job work.Job, rows []int) (*big.Int, error) {
	cells, err := sum(rows)
	if err != nil {
		return nil, err
	}
	// The multinomial counts the fillings whose rows rise, so it is a bound.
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
	return evaluate(job, factorialRatio{cells, hooks[0], hooks[1:]}, gaps, size)
}

// differences returns the product of the differences of all pairs of falling numbers.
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
				places[a-b], gaps = place, append(gaps, power{base: a - b})
			}
			gaps[place].exponent++
		}
	}
	return gaps, nil
}

// settle multiplies by the extras, which it changes, and pays what is owed out of
// them. Little is: a large prime is almost always repaid by the factorials alone.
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
