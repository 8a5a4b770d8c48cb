package problem

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Spec is a problem that is not yet checked. Its fields are those of lattice.Problem, which documents
// them, but for To: see SetTarget. Each has a [Role].
type Spec struct {
	From      []int         `role:"frame"`
	Dims      []int         `role:"frame"`
	Length    *int          `role:"frame"`
	MaxLength *int          `role:"frame"`
	FreeEnd   bool          `role:"frame"`
	Starts    *polytope.Box `role:"frame"`
	Start     []string      `role:"frame"`
	Targets   *polytope.Box `role:"frame"`
	End       []string      `role:"frame"`
	Stop      string        `role:"frame"`
	MinLength *int          `role:"frame"`
	Shortest  bool          `role:"frame"`

	Steps   [][]int       `role:"frame"`
	StepBox *polytope.Box `role:"frame"`
	Names   string        `role:"frame"`
	Slide   bool          `role:"frame"`
	Weights []string      `role:"frame"`
	Stats   []string      `role:"frame"`
	Cells   *valuemap.Map `role:"frame"`

	Blocked      shape.Set  `role:"obstacle"`
	BlockedEdges [][2][]int `role:"obstacle"`

	Via     [][]int  `role:"filter"`
	Forbid  []string `role:"filter"`
	Require []string `role:"filter"`
	MinStat *int     `role:"filter"`
	MaxStat *int     `role:"filter"`
	StatIs  string   `role:"filter"`

	SelfAvoiding bool `role:"filter"`
	Hamiltonian  bool `role:"filter"`
	Trail        bool `role:"filter"`

	// Use is not a field of lattice.Problem. The planner sets it.
	Use Use `role:"frame"`
	// Err is a mistake that was found as the spec was made, as by SetTarget.
	Err error `role:"frame"`
}

// SetTarget gives a spec whose other fields are set its target, as Dims or as Targets.
func (s *Spec) SetTarget(to []int) {
	if s.Dims != nil || s.Targets != nil {
		s.Err = fault.Invalidf("To takes the place of Dims and of Targets")
		return
	}
	if s.Starts != nil {
		s.Targets = &polytope.Box{Lo: to, Hi: to}
		return
	}
	from := s.From
	if from == nil {
		from = make([]int, len(to))
	}
	s.Err = cmp.Or(vec.Check("the target", to, len(from)), vec.Check("the start", from, len(from)))
	if s.Err == nil {
		s.Dims = vec.Difference(to, from)
	}
}

// Use is what a count does with the statistic.
type Use uint8

// The uses.
const (
	Ranged    Use = iota // paths count if it is within the StatRange
	Tallied              // and are counted for each of its values
	Summed               // it multiplies each path's weight; the spec has no range for it
	Minimized            // only its least value among the paths that count is wanted
	Maximized            // only its greatest is
)

// The texts of StatIs that keep only the best paths.
const (
	Min = "min"
	Max = "max"
)

// KeepsBest reports whether only the paths with the least or the greatest statistic count.
func (s *Spec) KeepsBest() bool { return s.StatIs == Min || s.StatIs == Max }

// Vars returns what the spec's conditions and values can read besides the path.
func (s *Spec) Vars() expr.Vars { return expr.Vars{Cells: s.Cells} }

// HasRange reports whether only some values of the statistic count.
func (s *Spec) HasRange() bool { return s.MinStat != nil || s.MaxStat != nil || s.StatIs != "" }

// HasRules reports whether the spec asks for more than one start, one end, via points and obstacles.
func (s *Spec) HasRules() bool {
	return s.Starts != nil || s.Targets != nil || s.MinLength != nil || s.MaxLength != nil || s.Shortest || s.HasRange() ||
		len(s.End)+len(s.Stop)+s.remembering() > 0 || s.endsAnywhere() || s.MayObstruct() || s.Avoids()
}

// endsAnywhere reports whether a path may end at any point, after any number of steps.
func (s *Spec) endsAnywhere() bool { return s.FreeEnd && !s.IsTimed() }

// MayObstruct reports whether a blocked point may stop a step that doesn't land on it.
func (s *Spec) MayObstruct() bool {
	return !s.HasDefaultSteps() && (s.Slide || shape.HasMovingAIMap(s.Blocked))
}

// remembering returns the number of rules that look at how a path came to a point.
func (s *Spec) remembering() int {
	return len(s.Start) + len(s.BlockedEdges) + len(s.Forbid) + len(s.Require) + len(s.Weights) + len(s.Stats) +
		len(s.TimedVia())
}

// TimedVia returns the via points if they count as patterns. With a length, a path may come back to a point, so no
// order of the points can be fixed.
func (s *Spec) TimedVia() [][]int {
	if s.IsTimed() && !s.Avoids() {
		return s.Via
	}
	return nil
}

// IsSpread reports whether paths have several starts, ends or lengths. A free end at one length counts as one.
func (s *Spec) IsSpread() bool {
	return s.Starts != nil && !isPoint(s.Starts) || s.Targets != nil && !isPoint(s.Targets) ||
		len(s.End)+len(s.Stop) > 0 || s.endsAnywhere() || s.HasSeveralLengths()
}

// HasSeveralLengths reports whether Length and MaxLength differ.
func (s *Spec) HasSeveralLengths() bool {
	return s.MaxLength != nil && *s.MaxLength != *cmp.Or(s.Length, new(int))
}

// HasMemory reports whether the ways on from a point can depend on how a path came
// there, or on which of several starts, ends or lengths it has.
func (s *Spec) HasMemory() bool {
	return s.IsSpread() || s.MinLength != nil || s.remembering() > 0 || s.Avoids()
}

// setSteps checks the spec's steps into a set. The default ones have the signs of dims. If the spec Avoids, a
// path's level is its number of steps, even with no length.
func (s *Spec) setSteps(steps *stepset.Set, dims []int) error {
	given := &stepset.Given{Vectors: s.Steps, Box: s.StepBox, Names: s.Names}
	return steps.Reset(given, s.Axes(), s.IsTimed() || s.Avoids(), dims)
}

// HasDefaultSteps reports whether no steps are given.
func (s *Spec) HasDefaultSteps() bool { return s.Steps == nil && s.StepBox == nil }

// IsTimed reports whether the number of steps has an upper bound, or is to be the least.
func (s *Spec) IsTimed() bool { return s.Length != nil || s.MaxLength != nil || s.Shortest }

// CloneInt copies a number that may be nil.
func CloneInt(n *int) *int {
	if n == nil {
		return nil
	}
	return new(*n)
}

// HasEndsLike reports whether two specs have the same kind of ends, so that Covering can cover the ends of both.
func (s *Spec) HasEndsLike(other *Spec) bool {
	if (s.Dims == nil) != (other.Dims == nil) || (s.Targets == nil) != (other.Targets == nil) ||
		(s.Length == nil) != (other.Length == nil) ||
		(s.MaxLength == nil) != (other.MaxLength == nil) || s.HasRange() != other.HasRange() {
		return false
	}
	// Ranges of lengths may differ only in their greatest.
	return s.MaxLength == nil || slices.Equal(s.Dims, other.Dims) && (s.Length == nil || *s.Length == *other.Length)
}

// Covering returns the spec whose targets are the bounding box of some ends, and whose lengths run from the shortest
// of the ends to the longest. It returns false if one pass couldn't tell the ends apart, since their levels aren't
// known.
func (s Spec) Covering(ends []stepset.End) (Spec, bool) {
	if s.Shortest || (s.Dims == nil && s.Targets == nil || s.Avoids()) && !s.IsTimed() {
		return s, false
	}
	targets := polytope.Box{Lo: ends[0].To, Hi: ends[0].To}.Clone()
	least, most := ends[0].Length, ends[0].Length
	for _, end := range ends {
		least, most = min(least, end.Length), max(most, end.Length)
		targets.Include(end.To)
	}
	switch {
	case s.Dims == nil:
	case !s.Avoids():
		s.Dims, s.Targets = nil, &targets
	case isPoint(&targets): // which is kept as one, since a path may then be closed
		s.Dims = vec.Difference(targets.Lo, append(slices.Clip(s.From), make([]int, s.Axes())...))
	default:
		return s, false
	}
	if s.MaxLength == nil && s.Length != nil {
		s.Length = &least
	}
	if s.IsTimed() {
		s.MaxLength = &most
	}
	return s, true
}

// Axes returns the number of axes, or 0 if nothing gives it.
func (s *Spec) Axes() int {
	switch {
	case s.Dims != nil:
		return len(s.Dims)
	case s.From != nil:
		return len(s.From)
	case s.Starts != nil || s.Targets != nil || s.StepBox != nil:
		return len(cmp.Or(s.Starts, s.Targets, s.StepBox).Lo)
	case len(s.Steps) > 0:
		return len(s.Steps[0])
	}
	return 0
}

// StartAndEnd checks the start, the end and the length, and returns them, appended
// to from and to. It leaves out Starts and Targets, and gives the greatest length.
func (s *Spec) StartAndEnd(from, to []int) ([]int, stepset.End, error) {
	axes := s.Axes()
	if err := s.check(axes); err != nil {
		return nil, stepset.End{}, err
	}
	if s.From == nil {
		for range axes {
			from = append(from, 0)
		}
	} else {
		from = append(from, s.From...)
	}
	end := stepset.End{Length: stepset.AnyLength}
	if s.MaxLength != nil {
		end.Length = *s.MaxLength
	} else if s.Length != nil {
		end.Length = *s.Length
	}
	if s.Dims == nil {
		return from, end, nil
	}
	for axis, d := range s.Dims {
		if d < -2*fault.MaxCoordinate || d > 2*fault.MaxCoordinate {
			return nil, stepset.End{}, fault.Limitf("a displacement of %d ends beyond the limit of ±10^18 on a coordinate", d)
		}
		to = append(to, from[axis]+d)
	}
	end.To = to
	return from, end, vec.Check("the target", to, len(to))
}
