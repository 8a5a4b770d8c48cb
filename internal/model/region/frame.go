package region

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A Frame relates a DP's coordinates u to the problem's points: u stands for the point
// Origin + Σ u[i]·Basis[i]. Along a row only the last coordinate changes, so the last
// vector of the basis is the rows' direction.
//
// With Origin (0,0) and Basis (1,0), (−1,1), the coordinates (level, y) stand for the point
// (level−y, y), and a row is a diagonal of the board:
//
//	u        (2,0) (2,1) (2,2)
//	point    (2,0) (1,1) (0,2)
type Frame struct {
	Origin []int
	Basis  [][]int
}

// Point writes the point with coordinates u to p. Partial sums may overflow, which is
// harmless: the result is right modulo 2^64, and so exact if it fits an int.
func (f Frame) Point(p, u []int) {
	copy(p, f.Origin)
	for i, x := range u {
		if x != 0 {
			for axis, b := range f.Basis[i] {
				p[axis] += x * b
			}
		}
	}
}

// Mirror returns the frame in which the point that has the coordinates u in f has the
// coordinates centre − u.
func (f Frame) Mirror(centre []int) Frame {
	mirrored := Frame{Origin: make([]int, len(f.Origin))}
	f.Point(mirrored.Origin, centre)
	for _, vector := range f.Basis {
		mirrored.Basis = append(mirrored.Basis, vec.Negated(vector))
	}
	return mirrored
}

// Revisits reports whether different coordinates of the frame can stand for the same point, if only the wanted axes
// are compared. They can if the first coordinate is time, and the steps can return. Revisits returns false if all the
// points of a row are the same on the wanted axes.
func (f Frame) Revisits(isWanted func(axis int) bool) bool {
	moved, coordinates, rowMoves := make([]bool, len(f.Basis[0])), 0, false
	for i, vector := range f.Basis {
		rowMoves = false
		for axis, x := range vector {
			if x != 0 && isWanted(axis) {
				moved[axis], rowMoves = true, true
			}
		}
		if rowMoves || i == 0 {
			coordinates++
		}
	}
	return rowMoves && coordinates > len(slices.DeleteFunc(moved, func(b bool) bool { return !b }))
}

// A pointOnLine says where a point is among the parallel lines that rows lie on.
type pointOnLine struct {
	line  uint64 // a hash of the line's point at place 0; two lines may share one
	place int    // how many times the direction the point is from there
	index int    // where its coordinates start in View.points
}

func (a pointOnLine) compare(b pointOnLine) int {
	if a.line != b.line {
		return cmp.Compare(a.line, b.line)
	}
	return cmp.Compare(a.place, b.place)
}

// pivotOf returns the axis on which a direction is longest.
func pivotOf(direction []int) (pivot int) {
	for axis, d := range direction {
		if max(d, -d) > max(direction[pivot], -direction[pivot]) {
			pivot = axis
		}
	}
	return pivot
}

// locate returns p's line and place. Adding the direction to p adds 1 to its place, so p − place·direction is the
// same for all the points of a line, and names it. With the direction (−1,1), the point (1,1) is at place −1 on the
// line of (0,2).
func locate(p, direction []int, pivot int) (at pointOnLine) {
	if d := direction[pivot]; d > 0 {
		at.place = polytope.FloorDiv(p[pivot], d)
	} else if d < 0 {
		at.place = polytope.FloorDiv(-p[pivot], -d)
	}
	for axis, x := range p {
		at.line = shape.Mix(at.line ^ uint64(x-at.place*direction[axis]))
	}
	return at
}
