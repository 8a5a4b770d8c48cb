package bignum

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// maxBits is the longest result that is attempted. It is 32 GiB, and making it
// takes ten times that.
const maxBits = 1 << 38

// Multinomial returns (Σparts)!/Πparts!, and advances the meter by 1.
func Multinomial(job work.Job, parts []int) (*big.Int, error) {
	total, err := sum(parts)
	if err != nil {
		return nil, err
	}
	if _, rest := splitLargest(parts); directBits(float64(total), rest) < tuned().directBits {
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

// checkedBits is MultinomialBits, if that is within the limit.
func checkedBits(parts []int) (float64, error) {
	size := MultinomialBits(parts)
	if size > maxBits {
		return 0, fault.Limitf("the count has about %.3g digits, too many to hold", size*log10Of2)
	}
	return size, nil
}

// directBits is the length of the numerator in directMultinomial, given the sum
// of all the parts and of all but the largest.
func directBits(total, rest float64) float64 { return rest * roughLog2(total) }

// directMultinomial takes one step at a time: each multiplies the count by the
// steps so far over those on its axis. A word's worth of them go together.
func directMultinomial(parts []int) *big.Int {
	result := new(struct {
		big.Int
		words [8]big.Word
	})
	z := append(result.words[:0], 1)
	largest, _ := splitLargest(parts)
	above, below, steps := uint(1), uint(1), uint(0)
	if len(parts) > 0 {
		steps = uint(parts[largest])
	}
	for axis, part := range parts {
		if axis == largest {
			continue
		}
		for i := range uint(part) {
			steps++
			overflow, next := bits.Mul(above, steps)
			if overflow != 0 {
				z, next, below = overWord(timesWord(z, above), below), steps, 1
			}
			above, below = next, below*(i+1)
		}
	}
	return result.SetBits(overWord(timesWord(z, above), below))
}

// evaluate returns ratio times the extras, an integer of at most size bits, and
// advances the meter by 1.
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
	var z nat
	err := withMultiplier(job.Part(1-factoringShare), int(size)/wordBits+2, func(m multiplier) (err error) {
		z, err = ps.value(m)
		return err
	})
	if err != nil {
		return nil, err
	}
	return asInt(z), nil
}
