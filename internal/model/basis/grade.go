package basis

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// Grade returns a grade of the steps: a vector whose scalar product with every step, the
// step's rise, is positive. By Gordan's theorem there is one unless some of the steps, with
// repeats, add up to zero. In that case Grade returns nil.
//
// For example, (1,0), (0,1) and (1,1) have the grade (1,1), by which they rise 1, 1 and 2.
// The steps (1,0), (0,1) and (−1,−1) have none.
//
// Any grade gives right counts, but a DP keeps as many levels as the longest rise, so Grade
// tries several and returns the best. The result may have a common factor: callers divide
// the rises by their gcd.
func Grade(ctx context.Context, steps [][]int) (Vector, error) {
	best := gradeChoice{steps: steps}
	for _, direction := range plainDirections(steps) {
		best.try(NewVector(direction))
	}
	best.try(evenGrade(steps))
	if best.grade != nil {
		return best.grade, nil
	}
	grade, err := solveGrade(ctx, steps)
	if grade == nil {
		return nil, err
	}
	// The linear program's answer can have huge entries. A vector that points nearly the
	// same way is often a grade too, so try it scaled to a largest entry of 1, 2, 4 and so
	// on. A higher mostBits would try finer roundings, which have longer rises.
	const mostBits = 12
	largest := new(big.Int).Abs(slices.MaxFunc(grade.Pointers(), (*big.Int).CmpAbs))
	for bits := range mostBits {
		rounded := make(Vector, len(grade))
		for i := range rounded {
			rounded[i].Set(nearest(new(big.Int).Lsh(&grade[i], uint(bits)), largest))
		}
		best.try(rounded)
	}
	best.try(grade) // last, so that a smaller vector wins a tie
	return best.grade, nil
}

// A gradeChoice keeps the best grade tried so far: the one whose longest rise is least,
// once the rises are divided by their gcd.
type gradeChoice struct {
	steps   [][]int
	grade   Vector
	longest *big.Int
}

// try considers a candidate, which may be nil or no grade at all.
func (c *gradeChoice) try(grade Vector) {
	if grade == nil {
		return
	}
	longest, divisor := new(big.Int), new(big.Int)
	for _, step := range c.steps {
		rise := grade.Dot(step)
		if rise.Sign() <= 0 {
			return
		}
		divisor.GCD(nil, nil, divisor, rise)
		if rise.Cmp(longest) > 0 {
			longest = rise
		}
	}
	longest.Quo(longest, divisor)
	if c.grade == nil || longest.Cmp(c.longest) < 0 {
		c.grade = grade
		c.longest = longest
	}
}

// plainDirections returns the obvious candidates for a grade: each axis along which all the
// steps move the same way, and the vector of the signs of the steps' sum.
func plainDirections(steps [][]int) (directions [][]int) {
	lean := make([]int, len(steps[0]))
	for axis := range lean {
		sum := 0.0
		for _, step := range steps {
			sum += float64(step[axis])
		}
		lean[axis] = cmp.Compare(sum, 0)
		if !slices.ContainsFunc(steps, func(step []int) bool { return step[axis]*lean[axis] <= 0 }) {
			directions = append(directions, make([]int, len(lean)))
			directions[len(directions)-1][axis] = lean[axis]
		}
	}
	return append(directions, lean)
}

// evenGrade returns a grade by which all the steps have the same rise, or nil if it finds
// none. Linearly independent steps always have one: for (2,−1) and (−1,1) it is (2,3).
func evenGrade(steps [][]int) Vector {
	// The elimination takes cubic time, so more steps or axes than this are left to the
	// other ways of finding a grade.
	const mostSteps = 32
	k, axes := len(steps), len(steps[0])
	if k > mostSteps || axes > mostSteps {
		return nil
	}
	// The unknowns are the rise and the grade. Taken as the coefficients of these rows,
	// they give (grade·step − rise for each step, rise, grade). So row k of the echelon,
	// which starts with k zeros and then a positive entry, is a solution.
	rows := make(echelon, k+1+axes)
	rows.insert(NewVector(slices.Repeat([]int{-1}, k), []int{1}, make([]int, axes)))
	rows.insertColumns(steps)
	if rows[k] == nil {
		return nil
	}
	return rows[k][k+1:]
}
