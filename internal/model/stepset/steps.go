// Package stepset is a checked set of steps, and the levels that the steps give to paths.
package stepset

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

var (
	// ErrEndless is the cause when steps can return to their start and there is no length.
	ErrEndless = errors.New("these steps can bring a path back to where it was, so paths could go on for ever")
	// ErrRepeatedStep is the cause when a step is given twice under one name, or under none.
	ErrRepeatedStep = errors.New("is in the set twice")
)

// Index is a step's place in its set. A path is a slice of them.
type Index = uint16

// UnitStep is a step of Sign, which is ±1, on one axis.
type UnitStep struct{ Axis, Sign int }

// Set is a checked set of steps, in the order that lists paths.
//
// It gives every path a level, which is 0 at the start and rises with each step.
// A DP can then finish one level before it begins the next. If the problem has a
// length, the level is the number of steps taken. If not, it is the dot product
// of the path's displacement with a grade: a vector along which every step
// advances. The steps (1,0), (0,1) and (1,1) have the grade (1,1), so they rise
// by 1, 1 and 2. Steps with no grade can lead back to the start, and are refused.
type Set struct {
	Axes int
	// Unit is true if each step is ±1 on an axis of its own. Units then lists them.
	Unit  bool
	Units []UnitStep
	// Timed is true if the problem has a length, so that every step rises by 1.
	Timed bool
	// Unlisted, unless nil, has too many steps to list. Vectors then has only stand-ins for them.
	Unlisted *Unlisted

	// goesBack is true if there is no length, and some step has its opposite. That is the commonest way back, and needs
	// no linear program.
	goesBack bool

	given   string  // the names, or empty if no step has one
	vectors [][]int // of default steps, only once Vectors has been called

	*levels         // noLevels for unit steps toward a target, which have simpler answers
	earlier *levels // from before Reset, in case they serve again
}

// Len returns the number of steps.
func (s *Set) Len() int { return max(len(s.Units), len(s.vectors)) }

// Vectors returns the steps in order. Its first call must not be concurrent.
func (s *Set) Vectors() [][]int {
	if s.vectors == nil {
		for _, unit := range s.Units {
			s.vectors = append(s.vectors, vec.Unit(s.Axes, unit.Axis, unit.Sign))
		}
	}
	return s.vectors
}

// Given is a set of steps as a problem states it.
type Given struct {
	Vectors [][]int       // nil for the default steps, unless there is a Box
	Box     *polytope.Box // unless nil, adds all its vectors but zero
	Names   string
}

// Reset checks the given steps, and makes s their set. It reuses the storage of s. The default steps
// have the signs of dims, or are +1 if dims is nil.
func (s *Set) Reset(given *Given, axes int, timed bool, dims []int) error {
	s.Unit, s.Units, s.Timed = true, s.Units[:0], timed
	s.Axes, s.vectors, s.given = axes, nil, given.Names
	s.levels, s.earlier = noLevels, s.levels
	s.Unlisted, s.goesBack = nil, false
	switch {
	case given.Box != nil:
		return s.setBox(given.Vectors, *given.Box)
	case given.Vectors != nil:
		return s.setGiven(given.Vectors)
	case given.Names != "":
		return fault.Invalidf("there are Names, but no Steps for them to name")
	case dims == nil:
		for axis := range s.Axes {
			s.Units = append(s.Units, UnitStep{axis, 1})
		}
	default:
		for axis, d := range dims {
			if d != 0 {
				s.Units = append(s.Units, UnitStep{axis, d>>63 | 1}) // the sign of d, without a branch
			}
		}
	}
	return nil
}

func (s *Set) setGiven(steps [][]int) error {
	if len(steps) > fault.MaxSteps {
		return fault.Limitf("the set has %d steps, and the limit is 65,536", len(steps))
	}
	names := cmp.Or(s.given, strings.Repeat(string(Unnamed), len(steps)))
	isNoName := func(r rune) bool { return r != Unnamed && !pattern.IsName(r) }
	if len(names) < len(steps) || strings.ContainsFunc(names, isNoName) {
		return fault.Invalidf("the names %s are not an ASCII letter or a _ for each of the %d steps",
			fault.Quote(names), len(steps))
	}
	var distinct vec.Index
	namesOf := make([]string, len(steps)) // of each distinct vector
	moved := make([]bool, s.Axes)
	if len(steps) > 0 {
		s.vectors = vec.CloneAll(steps)
	}
	for i, step := range steps {
		if err := vec.Check("the step", step, s.Axes); err != nil {
			return err
		}
		number, _ := distinct.Add(step)
		if strings.Contains(namesOf[number], names[i:i+1]) {
			return fault.Invalidf("the step %s %w", vec.Format(step), ErrRepeatedStep)
		}
		namesOf[number] += names[i : i+1]
		if unit, ok := AsUnitStep(step); ok && !moved[unit.Axis] {
			s.Units = append(s.Units, unit)
			moved[unit.Axis] = true
		}
	}
	if len(s.Units) == len(steps) && s.Unlisted == nil {
		return nil
	}
	s.Unit, s.Units = false, nil
	for _, step := range steps {
		mayGoBack := !s.Timed && !s.goesBack && (slices.Min(step) < 0 || vec.IsZero(step))
		s.goesBack = s.goesBack || mayGoBack && distinct.Find(vec.Negated(step)) >= 0
	}
	return nil
}

// Unnamed stands for the name of a step that has none.
const Unnamed = '_'

// Named reports whether names were given.
func (s *Set) Named() bool { return strings.Trim(s.given, string(Unnamed)) != "" }

// Planar reports whether there are at most two axes, and each step is ±1 on one.
func (s *Set) Planar() bool {
	return s.Axes <= 2 && !slices.ContainsFunc(s.Vectors(), func(step []int) bool {
		_, isUnit := AsUnitStep(step)
		return !isUnit
	})
}

// Names returns the name of each step, and then any further letters that patterns
// may use. If none were given, planar steps are R, L, D and U, and an axis along
// which no step moves still has its two.
func (s *Set) Names() string {
	if s.Named() {
		return s.given
	}
	if !s.Planar() {
		return strings.Repeat(string(Unnamed), s.Len())
	}
	names, still := "", []string{"RL", "DU"}[:s.Axes]
	for _, step := range s.Vectors() {
		unit, _ := AsUnitStep(step)
		names += string("RLDU"[2*unit.Axis+(1-unit.Sign)/2])
		still[unit.Axis] = ""
	}
	return names + strings.Join(still, "")
}

// AsUnitStep returns the step as a UnitStep, if it is ±1 on one axis.
func AsUnitStep(step []int) (UnitStep, bool) {
	var unit UnitStep
	for axis, x := range step {
		if x != 0 && unit.Sign != 0 {
			return unit, false
		} else if x != 0 {
			unit = UnitStep{axis, x}
		}
	}
	return unit, unit.Sign == 1 || unit.Sign == -1
}

// HasOpposites reports whether no two steps have the same vector, and each has its opposite among the others. The
// steps then join the points by edges that go both ways.
func (s *Set) HasOpposites() bool {
	var distinct vec.Index
	for _, step := range s.Vectors() {
		if _, isNew := distinct.Add(step); !isNew || vec.IsZero(step) {
			return false
		}
	}
	return !slices.ContainsFunc(s.Vectors(), func(step []int) bool { return distinct.Find(vec.Negated(step)) < 0 })
}
