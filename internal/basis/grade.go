package basis

import (
	"cmp"
	"context"
	"math/big"
	"slices"
)

// Grade returns a vector whose product with every step is positive. By Gordan's
// theorem there is one unless some steps add up to zero; then it returns nil.
func Grade(ctx context.Context, steps [][]int) (Vector, error) {
	if grade := plainGrade(steps); grade != nil {
		return grade, nil
	}
	// Few of the steps decide the matter, so they are added as they are violated.
	deciding := steps[:1:1]
	for {
		grade, err := separate(ctx, deciding)
		if grade == nil {
			return nil, err
		}
		worst, least := steps[0], grade.Dot(steps[0])
		for _, step := range steps {
			if rise := grade.Dot(step); rise.Cmp(least) < 0 {
				worst, least = step, rise
			}
		}
		if least.Sign() > 0 {
			return grade, nil
		}
		deciding = append(deciding, worst)
	}
}

// plainGrade tries each axis, and the diagonal that the steps lean toward. Of
// those that work it takes the one by which the steps differ least.
func plainGrade(steps [][]int) Vector {
	axes := len(steps[0])
	lean := make([]int, axes)
	var best Vector
	var bestSpread *big.Int
	try := func(direction []int) {
		grade := NewVector(direction)
		most, divisor := new(big.Int), new(big.Int)
		for _, step := range steps {
			rise := grade.Dot(step)
			if rise.Sign() <= 0 {
				return
			}
			if divisor.GCD(nil, nil, divisor, rise); rise.Cmp(most) > 0 {
				most = rise
			}
		}
		if most.Quo(most, divisor); best == nil || most.Cmp(bestSpread) < 0 {
			best, bestSpread = grade, most
		}
	}
	for axis := range axes {
		sum := 0.0
		for _, step := range steps {
			sum += float64(step[axis])
		}
		lean[axis] = cmp.Compare(sum, 0)
		if !slices.ContainsFunc(steps, func(step []int) bool { return step[axis]*lean[axis] <= 0 }) {
			direction := make([]int, axes)
			direction[axis] = lean[axis]
			try(direction)
		}
	}
	try(lean)
	return best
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
	for i := range rows {
		for j, step := range steps {
			if tableau[i][j].SetInt64(1); i < axes {
				tableau[i][j].SetInt64(int64(step[i]))
			}
			costs[j].Sub(&costs[j], &tableau[i][j])
		}
		basic[i] = len(steps) + i
		tableau[i][basic[i]].SetInt64(1)
	}
	tableau[axes][value].SetInt64(1)
	costs[value].SetInt64(-1)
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
