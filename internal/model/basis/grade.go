package basis

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/vec"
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
	for _, rise := range grade.Dots(c.steps).Pointers() {
		if rise.Sign() <= 0 {
			return
		}
		IncludeInGCD(divisor, rise)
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

// IncludeInGCD makes a greatest common divisor that of one more number. It is quick once that is 1.
func IncludeInGCD(divisor, n *big.Int) {
	if divisor.BitLen() != 1 {
		divisor.GCD(nil, nil, divisor, n)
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
			directions = append(directions, vec.Unit(len(lean), axis, lean[axis]))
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

// solveGrade finds a grade by linear programming, or returns nil if there is none.
//
// There may be thousands of steps, but only a few extreme ones decide the answer. So it
// solves for one step, adds the step that rises least by the result, and repeats until no
// step rises less than the chosen ones do. This is known as constraint generation.
func solveGrade(ctx context.Context, steps [][]int) (Vector, error) {
	for deciding := steps[:1:1]; ; {
		grade, err := separate(ctx, deciding)
		if grade == nil {
			return nil, err
		}
		byRise := func(a, b []int) int { return grade.Dot(a).Cmp(grade.Dot(b)) }
		lowest := slices.MinFunc(steps, byRise)
		if byRise(lowest, slices.MinFunc(deciding, byRise)) == 0 {
			return grade, nil
		}
		deciding = append(deciding, lowest)
	}
}

// separate returns a grade of the steps, or nil if they have none.
//
// There is no grade exactly when zero is a weighted average of the steps. Phase one of the
// simplex method looks for the weights λ ≥ 0, by adding an artificial variable a ≥ 0 to
// each equation and minimising the sum of those:
//
//	Σ λ[j]·steps[j][i] + a[i]    = 0    for each axis i
//	Σ λ[j]·W           + a[axes] = W    that is, the weights add up to 1
//
// If the minimum is 0, the weights exist. Otherwise the solution y of the dual program
// gives the grade g = −y, by which every step rises at least that minimum. The dual
// maximises the least rise, subject to g[i] ≥ −1 and to a cap of W on that rise. Any W > 0
// gives a grade; one above the sum of any step's entries keeps the cap from ending the
// search early.
//
// The tableau has a row for each equation and a last row of reduced costs. Its columns are
// the weights, the artificial variables and the right-hand side.
func separate(ctx context.Context, steps [][]int) (Vector, error) {
	axes := len(steps[0])
	rows := axes + 1
	value := len(steps) + rows // the column of the right-hand side
	tableau := make([][]big.Rat, rows+1)
	for i := range tableau {
		tableau[i] = make([]big.Rat, value+1)
	}
	costs := tableau[rows]
	basic := make([]int, rows) // the variable that each row is solved for
	// This is W. A step has at most 2^10 entries, each below 2^62.
	weight := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 72))
	for i := range rows {
		for j, step := range steps {
			if i < axes {
				tableau[i][j].SetInt64(int64(step[i]))
			} else {
				tableau[i][j].Set(weight)
			}
			costs[j].Sub(&costs[j], &tableau[i][j])
		}
		basic[i] = len(steps) + i
		tableau[i][basic[i]].SetInt64(1)
	}
	tableau[axes][value].Set(weight)
	costs[value].Neg(weight)
	// The first variable whose cost is negative enters the basis. With the tie-break in
	// leavingRow, this is Bland's rule (1977), which can't cycle.
	for entering := 0; entering < value; entering++ {
		if costs[entering].Sign() >= 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		leaving := leavingRow(tableau[:rows], basic, entering)
		pivot(tableau, leaving, entering)
		basic[leaving] = entering
		entering = -1 // look again from the first column
	}
	if costs[value].Sign() == 0 {
		return nil, nil
	}
	// The reduced cost of a[i] is 1 − y[i], so subtracting 1 leaves the grade, in fractions.
	duals := costs[len(steps):][:axes]
	scale := big.NewInt(1) // the least common multiple of their denominators
	for i := range duals {
		duals[i].Sub(&duals[i], big.NewRat(1, 1))
		scale.Mul(scale, new(big.Rat).Mul(&duals[i], new(big.Rat).SetInt(scale)).Denom())
	}
	grade := make(Vector, axes)
	for i := range grade {
		grade[i].Quo(grade[i].Mul(duals[i].Num(), scale), duals[i].Denom())
	}
	return grade, nil
}

// leavingRow returns the row whose variable first falls to 0 as the entering one grows. Of
// several, it picks the variable with the lowest number. There always is one, since the sum
// that is minimised can't fall below 0.
func leavingRow(rows [][]big.Rat, basic []int, entering int) int {
	leaving := -1
	var least *big.Rat
	for i, row := range rows {
		if row[entering].Sign() <= 0 {
			continue
		}
		ratio := new(big.Rat).Quo(&row[len(row)-1], &row[entering])
		if leaving < 0 || cmp.Or(ratio.Cmp(least), basic[i]-basic[leaving]) < 0 {
			leaving, least = i, ratio
		}
	}
	return leaving
}

// pivot solves the leaving row for the entering variable, and eliminates that variable from
// every other row.
func pivot(tableau [][]big.Rat, leaving, entering int) {
	var factor, product big.Rat
	chosen := tableau[leaving]
	factor.Inv(&chosen[entering])
	for j := range chosen {
		chosen[j].Mul(&chosen[j], &factor)
	}
	for i, row := range tableau {
		if i == leaving || row[entering].Sign() == 0 {
			continue
		}
		factor.Set(&row[entering])
		for j := range row {
			if chosen[j].Sign() != 0 {
				row[j].Sub(&row[j], product.Mul(&factor, &chosen[j]))
			}
		}
	}
}
