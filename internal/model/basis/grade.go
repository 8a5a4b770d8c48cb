package basis

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// Grade returns a vector whose product with every step is positive. By Gordan's
// theorem there is one unless some steps add up to zero; then it returns nil.
// It prefers a grade by which the steps differ little, since that gives few levels.
func Grade(ctx context.Context, steps [][]int) (Vector, error) {
	best := gradeChoice{steps: steps}
	for _, direction := range plainDirections(steps) {
		best.try(NewVector(direction))
	}
	if best.try(evenGrade(steps)); best.grade != nil {
		return best.grade, nil
	}
	grade, err := solveGrade(ctx, steps)
	if grade == nil {
		return nil, err
	}
	best.try(grade)
	const mostBits = 12
	largest := new(big.Int).Abs(slices.MaxFunc(grade.Pointers(), (*big.Int).CmpAbs))
	for bits := range mostBits { // the linear program's answer, rounded to small numbers
		rounded := make(Vector, len(grade))
		for i := range rounded {
			rounded[i].Set(nearest(new(big.Int).Lsh(&grade[i], uint(bits)), largest))
		}
		best.try(rounded)
	}
	return best.grade, nil
}

// gradeChoice keeps the grade whose longest rise, in lowest terms, is least.
type gradeChoice struct {
	steps   [][]int
	grade   Vector
	longest *big.Int
}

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
		if divisor.GCD(nil, nil, divisor, rise); rise.Cmp(longest) > 0 {
			longest = rise
		}
	}
	if longest.Quo(longest, divisor); c.grade == nil || longest.Cmp(c.longest) < 0 {
		c.grade, c.longest = grade, longest
	}
}

// plainDirections returns each axis on which all the steps advance, and the
// diagonal that they lean toward.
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

// evenGrade returns a grade by which all the steps rise alike, as independent
// ones always can, or nil.
func evenGrade(steps [][]int) Vector {
	const mostSteps = 32
	k, axes := len(steps), len(steps[0])
	if k > mostSteps || axes > mostSteps {
		return nil
	}
	// A combination of these rows is (grade·step − rise for each step, rise, grade).
	rows := make(echelon, k+1+axes)
	rows.insert(NewVector(slices.Repeat([]int{-1}, k), []int{1}, make([]int, axes)))
	for axis := range axes {
		v := make(Vector, len(rows))
		for i, step := range steps {
			v[i].SetInt64(int64(step[axis]))
		}
		v[k+1+axis].SetInt64(1)
		rows.insert(v)
	}
	if rows[k] == nil {
		return nil
	}
	return rows[k][k+1:]
}

// solveGrade adds steps to a linear program as they turn out to matter, which few do.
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

// separate looks for weights λ ≥ 0 with Σλ = 1 and Σλ·step = 0, by the first
// phase of the simplex method with Bland's rule, and returns nil if it finds
// them. Otherwise the dual solution is a grade.
func separate(ctx context.Context, steps [][]int) (Vector, error) {
	axes := len(steps[0])
	rows, value := axes+1, len(steps)+axes+1 // columns: weights, artificial variables, the value
	tableau := make([][]big.Rat, rows+1)
	for i := range tableau {
		tableau[i] = make([]big.Rat, value+1)
	}
	costs, basic := tableau[rows], make([]int, rows)
	// Weighing Σλ = 1 above any step makes the dual maximise the least rise.
	weight := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 72))
	for i := range rows {
		for j, step := range steps {
			if tableau[i][j].Set(weight); i < axes {
				tableau[i][j].SetInt64(int64(step[i]))
			}
			costs[j].Sub(&costs[j], &tableau[i][j])
		}
		basic[i] = len(steps) + i
		tableau[i][basic[i]].SetInt64(1)
	}
	tableau[axes][value].Set(weight)
	costs[value].Neg(weight)
	for entering := 0; entering < value; entering++ {
		if costs[entering].Sign() >= 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		leaving := leavingRow(tableau[:rows], basic, entering)
		pivot(tableau, leaving, entering)
		basic[leaving], entering = entering, -1
	}
	if costs[value].Sign() == 0 {
		return nil, nil
	}
	duals, scale := costs[len(steps):][:axes], big.NewInt(1)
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
