package basis

import (
	"fmt"
)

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
