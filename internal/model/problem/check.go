package problem

import (
	"cmp"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// check finds the mistakes in the start, the end and the via points.
func (s *Spec) check(axes int) error {
	switch {
	case s.Err != nil:
		return s.Err
	case s.FreeEnd && s.Dims != nil:
		return fault.Invalidf("the problem has both a target and a free end")
	case s.Dims == nil && !s.FreeEnd && !s.hasEnds():
		return fault.Invalidf("the problem has no target: set Dims, To, Targets, End or Stop, or FreeEnd")
	case s.Length != nil && *s.Length < 0:
		return fault.Invalidf("the length %d is negative", *s.Length)
	case axes == 0:
		return fault.Invalidf("the problem has no axes")
	case axes > fault.MaxAxes:
		return vec.TooManyAxes(axes)
	}
	for _, via := range s.Via {
		if err := vec.Check("the point to pass through", via, axes); err != nil {
			return err
		}
	}
	if s.From != nil {
		if err := vec.Check("the start", s.From, axes); err != nil {
			return err
		}
	}
	return nil
}

// IsWellFormed reports whether the spec's fields go together, and its points have the same axes.
func (s *Spec) IsWellFormed() bool { return s.check(s.Axes()) == nil && s.checkRules(s.Axes()) == nil }

func (s *Spec) hasEnds() bool { return s.Targets != nil || len(s.End)+len(s.Stop) > 0 }

// ErrStartInNoBox is the error for conditions on the start, if nothing says where to look for such points.
var ErrStartInNoBox = fault.Invalidf("Start picks among the points of Starts; give that box, in place of From")

// checkRules finds the mistakes in the rules that show without a look at the steps or the patterns.
func (s *Spec) checkRules(axes int) error {
	switch {
	case s.Starts != nil && (s.From != nil || s.Dims != nil):
		return fault.Invalidf("Starts takes the place of From, and needs Targets in place of Dims")
	case len(s.Start) > 0 && s.Starts == nil && s.From == nil:
		return ErrStartInNoBox
	case s.Targets != nil && (s.Dims != nil || s.FreeEnd):
		return fault.Invalidf("Targets takes the place of Dims or FreeEnd")
	case s.Shortest && (s.Length != nil || s.MaxLength != nil):
		return fault.Invalidf("the shortest paths can't be given a length too")
	case s.Shortest && s.Dims == nil && !s.hasEnds():
		return fault.Invalidf("the shortest paths need an end")
	case s.HasRange() && len(s.Stats) == 0:
		return fault.Invalidf("MinStat, MaxStat and StatIs need a statistic in Stats")
	case s.StatIs != "" && (s.MinStat != nil || s.MaxStat != nil):
		return fault.Invalidf("StatIs takes the place of MinStat and MaxStat")
	case s.MinLength != nil && s.IsTimed():
		return fault.Invalidf("MinLength takes the place of Length, MaxLength and Shortest")
	case s.MinLength != nil && *s.MinLength < 0:
		return fault.Invalidf("the length %d is negative", *s.MinLength)
	case s.MaxLength != nil && *s.MaxLength < 0:
		return fault.Invalidf("the length %d is negative", *s.MaxLength)
	}
	for _, box := range []*polytope.Box{s.Starts, s.Targets} {
		if box == nil {
			continue
		}
		if err := cmp.Or(vec.Check("the corner", box.Lo, axes), vec.Check("the corner", box.Hi, axes)); err != nil {
			return err
		}
	}
	return nil
}
