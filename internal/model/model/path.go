package model

import (
	"errors"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// StepIndex is a step's place in its set.
type StepIndex = uint16

// ErrUnfinished is the cause when a path is right as far as it goes.
var ErrUnfinished = errors.New("the path ends")

// Split checks that the steps make one of the route's paths, and returns those
// of each leg. The error names the step at which the path goes wrong.
func (r *Route) Split(steps []StepIndex) ([][]StepIndex, error) {
	point, vectors := slices.Clone(r.From), r.Steps.Vectors()
	blocked := r.Legs[0].Blocked
	if blocked != nil && blocked.Contains(point) {
		return nil, fault.Invalidf("the start %s is blocked, so the problem has no paths", Format(point))
	}
	legs := make([][]StepIndex, 0, len(r.Legs))
	first := 0
	closeLegs := func(taken int) {
		for len(legs) < len(r.Legs)-1 && slices.Equal(point, r.Legs[len(legs)].To) {
			legs, first = append(legs, steps[first:taken]), taken
		}
	}
	for i, step := range steps {
		closeLegs(i)
		if i == r.End.Length {
			return nil, fault.Invalidf("step %d is past the end: paths have %d steps", i+1, i)
		}
		for axis, x := range vectors[step] {
			point[axis] += x
		}
		if blocked != nil && blocked.Contains(point) {
			return nil, fault.Invalidf("step %d lands on %s, which is blocked", i+1, Format(point))
		}
		if leg := &r.Legs[len(legs)]; !leg.Region.Box.Contains(point) {
			return nil, fault.Invalidf("step %d lands on %s, from where no path leads on to %s", i+1, Format(point), r.goal(len(legs)))
		}
	}
	closeLegs(len(steps))
	if to := r.Legs[len(legs)].To; to != nil && !slices.Equal(point, to) {
		return nil, fault.Invalidf("%w at %s after step %d, short of %s", ErrUnfinished, Format(point), len(steps), r.goal(len(legs)))
	}
	if len(steps) < r.End.Length {
		return nil, fault.Invalidf("%w after step %d, but paths have %d steps", ErrUnfinished, len(steps), r.End.Length)
	}
	return append(legs, steps[first:]), nil
}

func (r *Route) goal(leg int) string {
	if leg < len(r.Legs)-1 {
		return Format(r.Legs[leg].To) + ", which it must pass through"
	}
	return "the target " + Format(r.Legs[leg].To)
}

// Hopeless reports whether a glance shows that there is no path.
func (r *Route) Hopeless() bool {
	for i := range r.Legs {
		if r.Legs[i].Hopeless() {
			return true
		}
	}
	return false
}

// Bits returns b such that the count is below 2^b.
func (r *Route) Bits() float64 {
	bits := 0.0
	for i := range r.Legs {
		bits += r.Legs[i].Bits()
	}
	return bits
}

// MostSteps bounds the number of steps in a path.
func (r *Route) MostSteps() float64 {
	most := 0.0
	for i := range r.Legs {
		leg := &r.Legs[i]
		if leg.Independent {
			for _, side := range leg.Sides {
				most += float64(side)
			}
		} else if rises, last, found := leg.Levels(); found {
			most += float64(last / slices.Min(rises))
		}
	}
	return most
}

// Open reports whether nothing within the problem's reach is blocked.
func (p *Problem) Open() bool { return p.Region.OnlyFences() && len(p.Region.Fences) == 0 }
