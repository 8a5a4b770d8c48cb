package bignum

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// maxBits is the length of the longest result that is attempted, whatever the job's limits.
// It is 32 GiB, and making such a number takes over ten times that.
const maxBits = 1 << 38

// Multinomial returns (Σparts)!/Πparts!, and advances the meter by 1.
func Multinomial(job work.Job, parts []int) (*big.Int, error) {
	total, err := sum(parts)
	if err != nil {
		return nil, err
	}
	if _, _, rest := splitLargest(parts); directBits(float64(total), rest) < tuned().directBits {
		return directMultinomial(parts), job.Advance(1)
	}
	size, err := checkedBits(parts)
	if err != nil {
		return nil, err
	}
	falling := slices.Clone(parts)
	slices.Sort(falling)
	slices.Reverse(falling)
	return evaluate(job, factorialRatio{total, falling[0], falling[1:]}, nil, size)
}

// sum adds up parts, and refuses a negative part or a total that overflows.
func sum(parts []int) (total int, err error) {
	for _, part := range parts {
		if part < 0 {
			return 0, fault.Invalidf("a number of steps is negative: %d", part)
		}
		if part > math.MaxInt-total {
			return 0, fault.Limitf("the paths have more than %d steps", math.MaxInt)
		}
		total += part
	}
	return total, nil
}

// checkedBits returns MultinomialBits, or an error if that is over maxBits.
func checkedBits(parts []int) (float64, error) {
	size := MultinomialBits(parts)
	if size > maxBits {
		return 0, fault.Limitf("the count has about %.3g digits, too many to hold", size*log10Of2)
	}
	return size, nil
}

// directBits bounds the length of the product of directMultinomial's numerators, given the
// sum of all the parts and the sum of all but the largest.
func directBits(total, rest float64) float64 { return rest * roughLog2(total) }

// directMultinomial is Multinomial for a small result, in quadratic time. Think of a path
// that has taken all the steps along the longest axis. Each further step multiplies the
// count by the number of steps so far, and divides it by the number along its own axis:
//
//	7!/(4!·3!) = 1 · 5/1 · 6/2 · 7/3 = 35
//
// Every partial result is a multinomial, so the divisions are exact. Numerators are
// collected in above until it would overflow a word, and denominators in below, which is
// never larger.
func directMultinomial(parts []int) *big.Int {
	// A result of up to 8 words takes only this one allocation.
	result := new(struct {
		big.Int
		words [8]big.Word
	})
	z := append(result.words[:0], 1)
	longestAxis, longest, _ := splitLargest(parts)
	steps := uint(longest)
	above, below := uint(1), uint(1)
	for axis, part := range parts {
		if axis == longestAxis {
			continue
		}
		for i := range uint(part) {
			steps++
			overflow, next := bits.Mul(above, steps)
			if overflow != 0 {
				z = overWord(timesWord(z, above), below)
				next, below = steps, 1
			}
			above, below = next, below*(i+1)
		}
	}
	return result.SetBits(overWord(timesWord(z, above), below))
}

// evaluate returns ratio times the extras, which must be a whole number of at most size
// bits. It advances the meter by 1, of which factoringShare goes to finding the exponents.
func evaluate(job work.Job, ratio factorialRatio, extras []power, size float64) (*big.Int, error) {
	const factoringShare = 0.15
	ps := newPowers()
	defer ps.release()
	if err := ratio.factor(job.Part(factoringShare), ps); err != nil {
		return nil, err
	}
	if err := ps.settle(job, extras); err != nil {
		return nil, err
	}
	z, err := withMultiplier(job.Part(1-factoringShare), int(size)/wordBits+2, ps.value)
	if err != nil {
		return nil, err
	}
	return asInt(z), nil
}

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
