package polytope

import (
	"fmt"
	"math/big"
	"slices"
)

// Shadows returns bounds on single axes that follow from some inequalities. New narrows a box by one inequality at a
// time, and so finds no bound in |x|+|y| ≤ 2. But adding x+y ≤ 2 to x−y ≤ 2 gives x ≤ 2. That is Fourier-Motzkin
// elimination. Shadows tries only a limited number of pairs, so it may miss a bound.
func Shadows(fences []Fence, axes int) (shadows []Fence) {
	const mostAxes = 8
	for kept := 0; kept < axes && axes <= mostAxes; kept++ {
		own := fences
		for axis := range axes {
			if axis != kept {
				own = eliminate(own, axis, axes)
			}
		}
		shadows = append(shadows, own...)
	}
	return shadows
}

// eliminate returns inequalities that follow from the given ones, and that don't read an axis.
func eliminate(fences []Fence, axis, axes int) (rest []Fence) {
	const mostPairs = 1 << 12
	var sides [2][]Fence // that bound the axis below, and above
	for _, f := range fences {
		if sign := f.coef(axis).Sign(); sign == 0 {
			rest = append(rest, f)
		} else {
			sides[(sign+1)/2] = append(sides[(sign+1)/2], f)
		}
	}
	seen := map[string]bool{}
	for i := 0; i < len(sides[0])*len(sides[1]) && i < mostPairs; i++ {
		below, above := sides[0][i/len(sides[1])], sides[1][i%len(sides[1])]
		sum := func(ofBelow, ofAbove *big.Int) *big.Int {
			first := new(big.Int).Mul(ofBelow, above.coef(axis))
			return first.Sub(first, new(big.Int).Mul(ofAbove, below.coef(axis)))
		}
		coefs := make([]*big.Int, axes)
		for other := range coefs {
			coefs[other] = sum(below.coef(other), above.coef(other))
		}
		f := NewFence(coefs, sum(below.Max, above.Max))
		if key := fmt.Sprint(f); !seen[key] {
			seen[key], rest = true, append(rest, f)
		}
	}
	return rest
}

func (f Fence) coef(axis int) *big.Int {
	if i := slices.IndexFunc(f.Terms, func(term Term) bool { return term.Axis == axis }); i >= 0 {
		return f.Terms[i].Coef
	}
	return new(big.Int)
}
