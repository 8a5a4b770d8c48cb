// Package vec has the few operations on vectors of integers that the whole model needs. A vector
// is a point or a step, with one coordinate for each axis.
package vec

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Difference returns a − b, which has as many entries as a.
func Difference(a, b []int) []int {
	difference := make([]int, len(a))
	for i := range a {
		difference[i] = a[i] - b[i]
	}
	return difference
}

// AppendKey appends a map key for v: bytes that no other vector of its length gives.
func AppendKey(key []byte, v []int) []byte {
	for _, x := range v {
		key = binary.AppendVarint(key, int64(x))
	}
	return key
}

// CloneAll copies a list of vectors, and each vector in it.
func CloneAll(vectors [][]int) [][]int {
	entries := slices.Concat(vectors...)
	vectors = slices.Clone(vectors)
	for i, v := range vectors {
		if len(v) > 0 {
			vectors[i], entries = slices.Clip(entries[:len(v)]), entries[len(v):]
		}
	}
	return vectors
}

// Format writes a point for a message: (1,2).
func Format(p []int) string {
	const mostShown = 12
	var parts []string
	for _, x := range p[:min(len(p), mostShown)] {
		parts = append(parts, strconv.Itoa(x))
	}
	if len(p) > mostShown {
		parts = append(parts, "…")
	}
	return fmt.Sprintf("(%s)", strings.Join(parts, ","))
}

// FormatBox writes a box for a message: (1,2), or from (1,2) to (3,4).
func FormatBox(box polytope.Box) string {
	if slices.Equal(box.Lo, box.Hi) {
		return Format(box.Lo)
	}
	return "from " + Format(box.Lo) + " to " + Format(box.Hi)
}

// AxisName returns the name by which output calls an axis, counted from 0.
func AxisName(axis, axes int) string {
	if axes <= 4 {
		return "xyzw"[axis : axis+1]
	}
	return "x" + strconv.Itoa(axis+1)
}

// Primitive writes a step as a multiple of the shortest integer vector in its direction:
// (6,−4) is (3,−2) times 2. The zero step is itself times 1.
func Primitive(step []int) (vector []int, multiple int) {
	for _, x := range step {
		// This is Euclid's algorithm. The plain DP imports this package, and must not reach package modular.
		for x = max(x, -x); x != 0; {
			multiple, x = x, multiple%x
		}
	}
	vector, multiple = slices.Clone(step), max(multiple, 1)
	for axis := range vector {
		vector[axis] /= multiple
	}
	return vector, multiple
}

// IsDiagonal reports whether a vector is one of a king's four diagonal steps on a board.
func IsDiagonal(v []int) bool { return len(v) == 2 && max(v[0], -v[0]) == 1 && max(v[1], -v[1]) == 1 }

// TooManyAxes is the error for more axes than fault.MaxAxes.
func TooManyAxes(axes int) error {
	return fault.Limitf("the problem has %d axes, and the limit is 1,024", axes)
}

// Check returns an error unless v has so many axes, and is within the limit on coordinates. The
// error calls the vector what.
func Check(what string, v []int, axes int) error {
	if len(v) != axes {
		return fault.Invalidf("%s %s has %d axes, but the problem has %d", what, Format(v), len(v), axes)
	}
	for _, x := range v {
		if x < -fault.MaxCoordinate || x > fault.MaxCoordinate {
			return fault.Limitf("%s %s is beyond the limit of ±10^18 on a coordinate", what, Format(v))
		}
	}
	return nil
}

// IsZero reports whether every coordinate is 0.
func IsZero(v []int) bool { return !slices.ContainsFunc(v, func(x int) bool { return x != 0 }) }

// Negated returns −v.
func Negated(v []int) []int { return Difference(make([]int, len(v)), v) }

// UpTo returns the numbers from 0 to n−1.
func UpTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// Unit returns the vector that has the given entry on one axis, and 0 on all the others.
func Unit(axes, axis, entry int) []int {
	v := make([]int, axes)
	v[axis] = entry
	return v
}
