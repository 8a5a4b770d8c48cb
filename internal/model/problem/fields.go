package problem

import (
	"reflect"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file treats a Spec as a list of fields, by reflection. So a field that is added is
// copied and compared without a word here, and a share refuses it until it has a role.

// A Role says what a share's divisor does with a field of a Spec. It is the field's tag.
type Role string

// The roles.
const (
	Frame    Role = "frame"    // it says which paths there are at all, or what they weigh, and the divisor keeps it
	Obstacle Role = "obstacle" // the divisor keeps it only among the unblocked paths
	Filter   Role = "filter"   // the divisor drops it
	NoRole   Role = ""
)

// roles has that of each field, and otherFields lists those that SameText compares by reflection.
var roles, otherFields = func() (roles []Role, others []int) {
	const exempt = "From Dims Targets Length MaxLength MinStat MaxStat Blocked Steps Cells"
	for field := range reflect.TypeFor[Spec]().Fields() {
		roles = append(roles, Role(field.Tag.Get("role")))
		if !slices.Contains(strings.Fields(exempt), field.Name) {
			others = append(others, field.Index[0])
		}
	}
	return roles, others
}()

// Has reports whether any field with a role is set.
func (s *Spec) Has(role Role) bool {
	for i, own := range roles {
		field := reflect.ValueOf(s).Elem().Field(i)
		if own == role && !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0) {
			return true
		}
	}
	return false
}

// Drop clears the fields with a role.
func (s *Spec) Drop(role Role) {
	for i, own := range roles {
		if own == role {
			reflect.ValueOf(s).Elem().Field(i).SetZero()
		}
	}
}

// SameText reports whether two specs differ at most in their start, their targets, their lengths, and
// MinStat and MaxStat.
func (s *Spec) SameText(other *Spec) bool {
	// Reflection must not look into a caller's own set, and the steps may be too many for it.
	if !shape.Same(s.Blocked, other.Blocked) || s.Cells != other.Cells || (s.Steps == nil) != (other.Steps == nil) ||
		!slices.EqualFunc(s.Steps, other.Steps, slices.Equal) {
		return false
	}
	a, b := reflect.ValueOf(s).Elem(), reflect.ValueOf(other).Elem()
	return !slices.ContainsFunc(otherFields, func(i int) bool {
		own, others := a.Field(i), b.Field(i)
		return (!own.IsZero() || !others.IsZero()) && !reflect.DeepEqual(own.Interface(), others.Interface())
	})
}

// Clone returns a copy that shares only the blocked set and the cells with s.
func (s Spec) Clone() Spec {
	steps, cells := s.Steps, s.Cells // which may be too many for reflection
	s.Steps, s.Cells = nil, nil
	unshare(reflect.ValueOf(&s).Elem())
	s.Steps, s.Cells = vec.CloneAll(steps), cells
	return s
}

// unshare replaces all that a value points to by copies. It leaves what an interface holds.
func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.IsZero():
	case kind == reflect.Pointer:
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		unshare(own.Elem())
		v.Set(own)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Int; i++ {
			unshare(v.Index(i))
		}
	}
}
