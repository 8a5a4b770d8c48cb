package problem

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file checks the rules that keep a path off its own points or edges.

// ErrTrailAndAvoiding is the cause when a path is to be both a trail and self-avoiding.
var ErrTrailAndAvoiding = errors.New("a trail may pass a point again, and a self-avoiding or Hamiltonian path may not")

// Avoids reports whether a path must keep off its own points, or its own edges.
func (s *Spec) Avoids() bool { return s.SelfAvoiding || s.Hamiltonian || s.Trail }

// SetDefaultSteps gives the step set "simple" to a spec that Avoids and has no steps. A share's divisor drops the
// avoidance, and would otherwise lose those steps with it.
func (s *Spec) SetDefaultSteps() {
	if s.Avoids() && s.HasDefaultSteps() {
		s.Steps, _ = stepset.ByName("simple", make([]int, s.Axes())) // Set reports too many axes
	}
}

// CheckNoZeroStep refuses a step that stands still, if the spec Avoids.
func (s *Spec) CheckNoZeroStep() error {
	if i := slices.IndexFunc(s.Steps, vec.IsZero); i >= 0 && s.Avoids() {
		return fault.Invalidf("the zero step %s lands where the path already is, along no edge; "+
			"leave it out of a self-avoiding path, a Hamiltonian path or a trail", vec.Format(s.Steps[i]))
	}
	return nil
}

// isClosed reports whether a self-avoiding path may return to its start. It may if the target is the start, and
// each is written as one point.
func (s *Spec) isClosed() bool {
	return (s.SelfAvoiding || s.Hamiltonian) && s.Dims != nil && vec.IsZero(s.Dims) && len(s.End)+len(s.Stop) == 0
}

// withoutNeedlessAvoiding drops self-avoidance or the rule of a trail from a spec if no path could come back to a
// point anyway. All the faster methods can then count the problem.
func (s *Spec) withoutNeedlessAvoiding(ctx context.Context) (*Spec, error) {
	if s.Trail && (s.SelfAvoiding || s.Hamiltonian) {
		return nil, fault.Advise(ErrTrailAndAvoiding, "set just one")
	}
	ordinary := *s
	ordinary.SelfAvoiding, ordinary.Trail = false, false
	switch {
	case s.Hamiltonian || len(s.Via) > 0 && s.IsTimed(): // which no other method takes
		return s, nil
	case s.hasNoStepsToSpare():
		return &ordinary, nil
	case s.Shortest && len(s.Forbid)+len(s.Require) == 0 && !s.HasRange(): // cutting a loop out would shorten a path
		return &ordinary, nil
	}
	if s.StepsAdvance(ctx) {
		return &ordinary, nil
	}
	return s, ctx.Err() // any mistake in the steps is met again
}

// StepsAdvance reports whether the steps are valid, and can never bring a path back to a point.
func (s *Spec) StepsAdvance(ctx context.Context) bool {
	var steps stepset.Set
	err := steps.Reset(&stepset.Given{Vectors: s.Steps, Box: s.StepBox, Names: s.Names}, s.Axes(), false, nil)
	return err == nil && steps.Lift(ctx, false) == nil
}

// hasNoStepsToSpare reports whether the target is so far off that the length doesn't leave the two spare steps that a
// loop needs.
func (s *Spec) hasNoStepsToSpare() bool {
	size := func(v []int) (sum float64) {
		for _, x := range v {
			sum += math.Abs(float64(x))
		}
		return sum
	}
	const exact, quick = 1 << 50, 16 // a search of so few steps needs no help, and stays open to being forced
	most, stride := cmp.Or(s.MaxLength, s.Length), 0.0
	for _, step := range s.Steps {
		stride = max(stride, size(step))
	}
	return most != nil && *most > quick && s.StepBox == nil && !slices.ContainsFunc(s.Steps, vec.IsZero) &&
		size(s.Dims) < exact && float64(*most-2)*stride < size(s.Dims)
}
