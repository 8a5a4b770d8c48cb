package problem

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

func cloneVectors(vectors [][]int) [][]int {
	vectors = slices.Clone(vectors)
	for i := range vectors {
		vectors[i] = slices.Clone(vectors[i])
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
	if isPoint(&box) {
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
