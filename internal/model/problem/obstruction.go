package problem

import (
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Obstructs reports whether a step can be stopped by a point that it doesn't land on.
func (r *Rules) Obstructs() bool { return r.Slide || r.Corners }

// setObstruction sets Slide and Corners.
func (r *Rules) setObstruction(spec *Spec, steps *stepset.Set) {
	if !spec.MayObstruct() {
		return
	}
	mayBeStopped, onMovingAI := spec.Blocked != nil || len(spec.BlockedEdges) > 0, shape.HasMovingAIMap(spec.Blocked)
	for _, step := range steps.Vectors() {
		vector, multiple := vec.Primitive(step)
		r.Slide = r.Slide || spec.Slide && multiple > 1 && mayBeStopped
		r.Corners = r.Corners || onMovingAI && vec.IsDiagonal(vector) && (multiple == 1 || spec.Slide)
	}
}
