package problem

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/shape"
)

// Obstructs reports whether a step can be stopped by a point that it doesn't land on.
func (r *Rules) Obstructs() bool { return r.Slide || r.Corners }

// setObstruction sets Slide and Corners.
func (r *Rules) setObstruction(spec *Spec, steps *Steps) {
	if !spec.MayObstruct() {
		return
	}
	mayBeStopped, onMovingAI := spec.Blocked != nil || len(spec.BlockedEdges) > 0, shape.HasMovingAIMap(spec.Blocked)
	for _, step := range steps.Vectors() {
		vector, multiple := Primitive(step)
		r.Slide = r.Slide || spec.Slide && multiple > 1 && mayBeStopped
		r.Corners = r.Corners || onMovingAI && IsDiagonal(vector) && (multiple == 1 || spec.Slide)
	}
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
