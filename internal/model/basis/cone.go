package basis

import (
	"fmt"
	"math/big"
	"math/bits"
)

// Rate is the fraction Rise/Run, with Run > 0.
type Rate struct{ Rise, Run int }

// Rat returns the rate as a big.Rat.
func (r Rate) Rat() *big.Rat { return big.NewRat(int64(r.Rise), int64(r.Run)) }

func (r Rate) less(other Rate) bool {
	if r.Run == other.Run || (r.Rise < 0) != (other.Rise < 0) {
		return r.Rise < other.Rise
	}
	if r.Rise < 0 {
		r, other = Rate{-other.Rise, other.Run}, Rate{-r.Rise, r.Run}
	}
	hi, lo := bits.Mul64(uint64(r.Rise), uint64(other.Run))
	otherHi, otherLo := bits.Mul64(uint64(other.Rise), uint64(r.Run))
	return hi < otherHi || hi == otherHi && lo < otherLo
}

// Rates returns the least and the most that an entry of the vectors can be, for
// each unit of their positive first entries.
func Rates(vectors [][]int, entry int) (least, most Rate) {
	for i, v := range vectors {
		rate := Rate{v[entry], v[0]}
		if i == 0 || rate.less(least) {
			least = rate
		}
		if i == 0 || most.less(rate) {
			most = rate
		}
	}
	return least, most
}

// Cone returns normals whose product with every one of the vectors is at least
// 0. The vectors span their space and have positive first entries. The normals
// are the cone's facets if those are quick to find, and else only bound each entry.
func Cone(vectors [][]int) (normals []Vector, areFacets bool) {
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
			seen[key], normals = true, append(normals, normal)
		}
	}
	choose(nil, vectors)
	return normals
}

// faceInward turns a normal toward the vectors, unless they lie on both sides.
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

// Pointers returns the addresses of v's entries.
func (v Vector) Pointers() []*big.Int {
	pointers := make([]*big.Int, len(v))
	for i := range v {
		pointers[i] = &v[i]
	}
	return pointers
}
