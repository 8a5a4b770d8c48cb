package basis

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Rate is the fraction Rise/Run, with Run > 0.
type Rate struct{ Rise, Run int }

// Rat returns the rate as a big.Rat.
func (r Rate) Rat() *big.Rat { return big.NewRat(int64(r.Rise), int64(r.Run)) }

// compare orders two fractions by cross-multiplying in 128 bits, so nothing overflows.
func (r Rate) compare(other Rate) int {
	if r.Run == other.Run || r.Rise == 0 || other.Rise == 0 || (r.Rise < 0) != (other.Rise < 0) {
		return cmp.Compare(r.Rise, other.Rise)
	}
	if r.Rise < 0 {
		r, other = Rate{-other.Rise, other.Run}, Rate{-r.Rise, r.Run}
	}
	hi, lo := bits.Mul64(uint64(r.Rise), uint64(other.Run))
	otherHi, otherLo := bits.Mul64(uint64(other.Rise), uint64(r.Run))
	return cmp.Or(cmp.Compare(hi, otherHi), cmp.Compare(lo, otherLo))
}

// Rates returns the least and the greatest of v[entry]/v[0] over one or more vectors,
// whose first entries must be positive. For steps, these bound how fast a coordinate can
// change from level to level.
func Rates(vectors [][]int, entry int) (least, most Rate) {
	least = Rate{vectors[0][entry], vectors[0][0]}
	most = least
	for _, v := range vectors {
		if rate := (Rate{v[entry], v[0]}); rate.compare(least) < 0 {
			least = rate
		} else if rate.compare(most) > 0 {
			most = rate
		}
	}
	return least, most
}

// Cone describes the cone of the vectors, which is all their sums with weights of 0 or
// more. It returns normals n such that n·u ≥ 0 for every u in the cone. The vectors must
// span their space and have positive first entries.
//
// If areFacets is true, the normals are those of the cone's flat sides and describe it
// exactly. Where those would take too long to find, the normals only keep each u[i]/u[0]
// between its [Rates], which describes a larger cone. In two dimensions that is the same
// thing: (1,0) and (1,1) give the normals (0,1) and (1,−1).
func Cone(vectors [][]int) (normals []Vector, areFacets bool) {
	// facets does one elimination for each subset of length−1 vectors. Higher limits would
	// spend longer here to give more problems an exact cone, and so fewer cells.
	const mostSubsets, mostLength = 2000, 8
	length := len(vectors[0])
	subsets := 1.0
	for i := range length - 1 {
		subsets *= float64(len(vectors)-i) / float64(i+1)
	}
	if 2 < length && length <= mostLength && subsets <= mostSubsets {
		return facets(vectors), true
	}
	for entry := 1; entry < length; entry++ {
		least, most := Rates(vectors, entry)
		above, below := make([]int, length), make([]int, length)
		above[0], above[entry] = -least.Rise, least.Run
		below[0], below[entry] = most.Rise, -most.Run
		normals = append(normals, NewVector(above), NewVector(below))
	}
	return normals, length <= 2
}

// facets returns the inward normals of the cone's facets, by brute force. In n dimensions a
// facet passes through n−1 independent vectors and has all the others on one side.
func facets(vectors [][]int) []Vector {
	var normals []Vector
	seen := map[string]bool{}
	var choose func(chosen, rest [][]int)
	choose = func(chosen, rest [][]int) {
		if len(chosen) < len(vectors[0])-1 {
			for i, v := range rest {
				choose(append(chosen, v), rest[i+1:])
			}
			return
		}
		normal := normalTo(chosen)
		if normal == nil || !faceInward(normal, vectors) {
			return
		}
		if key := fmt.Sprint(normal.Pointers()); !seen[key] {
			seen[key] = true
			normals = append(normals, normal)
		}
	}
	choose(nil, vectors)
	return normals
}

// faceInward reports whether the vectors all lie on one side of the normal's plane, or in
// it. If so, it turns the normal to point to that side.
func faceInward(normal Vector, vectors [][]int) bool {
	side := 0
	for _, v := range vectors {
		sign := normal.Dot(v).Sign()
		if sign*side < 0 {
			return false
		}
		if sign != 0 {
			side = sign
		}
	}
	if side < 0 {
		normal.negate()
	}
	return true
}

// Reach bounds how far down and how far up one coordinate of a path gets in so
// many levels. Each step's first entry is its rise. Unless total is nil, the
// coordinate must have gained just that much at the end.
func Reach(steps [][]int, coordinate, levels int, total *int) (down, up int) {
	slowest, fastest := Rates(steps, coordinate)
	least, most := slowest.Rat(), fastest.Rat()
	up = furthest(levels, least, most, total)
	if total != nil {
		total = new(-*total)
	}
	return furthest(levels, most.Neg(most), least.Neg(least), total), up
}

// furthest bounds how high a path gets if it gains from least to most in each level.
//
// With a free end it may climb all the way. With a total to meet, it climbs at
// the highest rate for k levels and then falls at the lowest, where
// k·most + (levels−k)·least = total. So steps of ±1 that must total 2 after 10
// levels climb for 6 of them, and reach 6.
func furthest(levels int, least, most *big.Rat, total *int) int {
	const beyondAnyStart = 4 * fault.MaxCoordinate
	if total != nil && least.Sign() >= 0 { // it can't come back down
		return max(*total, 0)
	}
	climb := big.NewRat(int64(levels), 1)
	if total != nil && most.Sign() > 0 {
		climb.Sub(big.NewRat(int64(*total), 1), climb.Mul(climb, least))
		climb.Quo(climb, new(big.Rat).Sub(most, least))
	}
	climb.Mul(climb, most)
	height := new(big.Int).Div(climb.Num(), climb.Denom())
	if height.Sign() < 0 {
		height.SetInt64(0)
	}
	if !height.IsInt64() || height.Int64() > beyondAnyStart {
		return beyondAnyStart
	}
	if total != nil {
		return max(int(height.Int64()), *total)
	}
	return int(height.Int64())
}
