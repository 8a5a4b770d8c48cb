package problem

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Spec is a problem that is not yet checked. Its fields are those of
// lattice.Problem, which documents them.
type Spec struct {
	From, Dims []int
	FreeEnd    bool
	Length     *int
	Steps, Via [][]int
	Blocked    shape.Set
	Names      string

	Starts, Targets *polytope.Box
	End             []string
	Stop            string
	MaxLength       *int
	Shortest        bool
	BlockedEdges    [][2][]int
	Forbid, Require []string
}

// HasRules reports whether any field after Names is set.
func (s *Spec) HasRules() bool {
	return s.Starts != nil || s.Targets != nil || s.MaxLength != nil || s.Shortest ||
		len(s.End)+len(s.Stop)+len(s.BlockedEdges)+len(s.Forbid)+len(s.Require) > 0
}

// IsSpread reports whether paths have several starts, ends or lengths. A free end counts as one.
func (s *Spec) IsSpread() bool {
	return s.Starts != nil && !isPoint(s.Starts) || s.Targets != nil && !isPoint(s.Targets) ||
		len(s.End)+len(s.Stop) > 0 || s.MaxLength != nil && *s.MaxLength != *cmp.Or(s.Length, new(int))
}

// HasMemory reports whether the ways on from a point can depend on how a path came
// there, or on which of several starts, ends or lengths it has.
func (s *Spec) HasMemory() bool {
	return s.IsSpread() || len(s.BlockedEdges)+len(s.Forbid)+len(s.Require) > 0
}

// IsTimed reports whether anything is asked of the number of steps.
func (s *Spec) IsTimed() bool { return s.Length != nil || s.MaxLength != nil || s.Shortest }

// Clone returns a copy that shares only the blocked set with s.
func (s Spec) Clone() Spec {
	s.From, s.Dims = slices.Clone(s.From), slices.Clone(s.Dims)
	s.Steps, s.Via = cloneVectors(s.Steps), cloneVectors(s.Via)
	s.End, s.Forbid, s.Require = slices.Clone(s.End), slices.Clone(s.Forbid), slices.Clone(s.Require)
	s.BlockedEdges = slices.Clone(s.BlockedEdges)
	for i, edge := range s.BlockedEdges {
		s.BlockedEdges[i] = [2][]int(cloneVectors(edge[:]))
	}
	for _, length := range []**int{&s.Length, &s.MaxLength} {
		if *length != nil {
			*length = new(**length)
		}
	}
	for _, box := range []**polytope.Box{&s.Starts, &s.Targets} {
		if *box != nil {
			*box = new((*box).Clone())
		}
	}
	return s
}

// SameRules reports whether two specs differ at most in the numbers of their
// start, their target and their greatest length. Blocked sets must be the very
// same value, since equal ones can't be recognised.
func (s *Spec) SameRules(other *Spec) bool {
	if other.Blocked != nil && !reflect.ValueOf(other.Blocked).Comparable() {
		return false
	}
	same := s.Blocked == other.Blocked && s.FreeEnd == other.FreeEnd && s.Names == other.Names &&
		(s.Dims == nil) == (other.Dims == nil) && (s.Length == nil) == (other.Length == nil) &&
		(s.Steps == nil) == (other.Steps == nil) && slices.EqualFunc(s.Steps, other.Steps, slices.Equal) &&
		slices.EqualFunc(s.Via, other.Via, slices.Equal)
	if !same || !s.HasRules() && !other.HasRules() {
		return same
	}
	// Compare all the rest, so that a new rule can't be overlooked.
	a, b := *s, *other
	b.From, b.Steps, b.Blocked, a.Blocked = a.From, a.Steps, nil, nil
	if a.MaxLength != nil && b.MaxLength != nil {
		b.MaxLength = a.MaxLength
	} else {
		b.Dims, b.Length = a.Dims, a.Length
	}
	return reflect.DeepEqual(a, b)
}

// Axes returns the number of axes, or 0 if nothing gives it.
func (s *Spec) Axes() int {
	switch {
	case s.Dims != nil:
		return len(s.Dims)
	case s.From != nil:
		return len(s.From)
	case s.Starts != nil || s.Targets != nil:
		return len(cmp.Or(s.Starts, s.Targets).Lo)
	case len(s.Steps) > 0:
		return len(s.Steps[0])
	}
	return 0
}

// StartAndEnd checks the start, the end and the length, and returns them, appended
// to from and to. It leaves out Starts and Targets, and gives the greatest length.
func (s *Spec) StartAndEnd(from, to []int) ([]int, End, error) {
	if err := s.check(); err != nil {
		return nil, End{}, err
	}
	if s.From == nil {
		for range s.Axes() {
			from = append(from, 0)
		}
	} else {
		from = append(from, s.From...)
	}
	end := End{Length: AnyLength}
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
			return nil, End{}, fault.Limitf("a displacement of %d ends beyond the limit of ±10^18 on a coordinate", d)
		}
		to = append(to, from[axis]+d)
	}
	end.To = to
	return from, end, checkVector("the target", to, len(to))
}

func (s *Spec) check() error {
	axes := s.Axes()
	switch {
	case s.FreeEnd && s.Dims != nil:
		return fault.Invalidf("the problem has both a target and a free end")
	case s.Dims == nil && !s.FreeEnd && !s.hasEnds():
		return fault.Invalidf("the problem has no target: set Dims, Targets, End or Stop, or FreeEnd and Length")
	case s.FreeEnd && !s.IsTimed() && !s.hasEnds():
		return fault.Invalidf("a free end needs a length")
	case s.Length != nil && *s.Length < 0:
		return fault.Invalidf("the length %d is negative", *s.Length)
	case len(s.Via) > 0 && s.IsTimed():
		return fault.Invalidf("points to pass through don't go with a length")
	case axes == 0:
		return fault.Invalidf("the problem has no axes")
	case axes > fault.MaxAxes:
		return TooManyAxes(axes)
	}
	for _, via := range s.Via {
		if err := checkVector("the point to pass through", via, axes); err != nil {
			return err
		}
	}
	if s.From != nil {
		if err := checkVector("the start", s.From, axes); err != nil {
			return err
		}
	}
	if !s.HasRules() {
		return nil
	}
	return s.checkRules(axes)
}

func (s *Spec) hasEnds() bool { return s.Targets != nil || len(s.End)+len(s.Stop) > 0 }

func (s *Spec) checkRules(axes int) error {
	switch {
	case s.Starts != nil && (s.From != nil || s.Dims != nil):
		return fault.Invalidf("Starts takes the place of From, and needs Targets in place of Dims")
	case s.Targets != nil && (s.Dims != nil || s.FreeEnd):
		return fault.Invalidf("Targets takes the place of Dims or FreeEnd")
	case s.Shortest && (s.Length != nil || s.MaxLength != nil):
		return fault.Invalidf("the shortest paths can't be given a length too")
	case s.Shortest && s.Dims == nil && !s.hasEnds():
		return fault.Invalidf("the shortest paths need an end")
	case s.MaxLength != nil && *s.MaxLength < 0:
		return fault.Invalidf("the length %d is negative", *s.MaxLength)
	}
	for _, box := range []*polytope.Box{s.Starts, s.Targets} {
		if box == nil {
			continue
		}
		if err := cmp.Or(checkVector("the corner", box.Lo, axes), checkVector("the corner", box.Hi, axes)); err != nil {
			return err
		}
	}
	return nil
}

// TooManyAxes is the error for more axes than fault.MaxAxes.
func TooManyAxes(axes int) error {
	return fault.Limitf("the problem has %d axes, and the limit is 1,024", axes)
}

func checkVector(what string, v []int, axes int) error {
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
