package problem

import (
	"reflect"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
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
}

// Clone returns a copy that shares only the blocked set with s.
func (s Spec) Clone() Spec {
	s.From, s.Dims = slices.Clone(s.From), slices.Clone(s.Dims)
	s.Steps, s.Via = cloneVectors(s.Steps), cloneVectors(s.Via)
	if s.Length != nil {
		s.Length = new(*s.Length)
	}
	return s
}

// SameRules reports whether two specs differ at most in the numbers of their
// start, target and length. Blocked sets must be the very same value, since
// equal ones can't be recognised.
func (s *Spec) SameRules(other *Spec) bool {
	if other.Blocked != nil && !reflect.ValueOf(other.Blocked).Comparable() {
		return false
	}
	return s.Blocked == other.Blocked &&
		s.FreeEnd == other.FreeEnd &&
		(s.Length == nil) == (other.Length == nil) &&
		(s.Steps == nil) == (other.Steps == nil) &&
		slices.EqualFunc(s.Steps, other.Steps, slices.Equal) &&
		slices.EqualFunc(s.Via, other.Via, slices.Equal)
}

// Axes returns the number of axes, or 0 if nothing gives it.
func (s *Spec) Axes() int {
	switch {
	case s.Dims != nil:
		return len(s.Dims)
	case s.From != nil:
		return len(s.From)
	case len(s.Steps) > 0:
		return len(s.Steps[0])
	}
	return 0
}

// StartAndEnd checks all but the steps and the blocked set, and returns the start and
// the end, appended to from and to.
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
	if s.Length != nil {
		end.Length = *s.Length
	}
	if s.FreeEnd {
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
	case !s.FreeEnd && s.Dims == nil:
		return fault.Invalidf("the problem has no target: set Dims, or FreeEnd and Length")
	case s.FreeEnd && s.Length == nil:
		return fault.Invalidf("a free end needs a length")
	case s.Length != nil && *s.Length < 0:
		return fault.Invalidf("the length %d is negative", *s.Length)
	case s.Length != nil && len(s.Via) > 0:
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
	if s.From == nil {
		return nil
	}
	return checkVector("the start", s.From, axes)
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
