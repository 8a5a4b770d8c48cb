package graph

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
)

// A Space renumbers a graph's states so that a DP can keep them in dense rows.
// A state becomes a slice of at least two coordinates, which is called u:
//
//   - u[0] is the level. Every step raises it, so a level needs only earlier ones.
//   - u[1] is the mode, if the graph has more than one.
//   - The rest say where in the level the point is. States that differ only in
//     the last coordinate make a row.
//
// With the steps (1,0) and (0,1), the point (x,y) becomes (x+y, y), and each
// level is one row:
//
//	level 0: (0,0)
//	level 1: (1,0) (0,1)
//	level 2: (2,0) (1,1) (0,2)
//
// The coordinates number only the points that the steps can reach. A walk by ±1
// is at −t, −t+2, …, t after t steps, and those are neighbours in a row.
//
// A Space is immutable, and safe for concurrent use.
type Space struct {
	Frame  region.Frame // turns u back into a point
	Region *region.Region
	Steps  [][]int // what each step adds to u, apart from the mode
	Modes  []Mode
	// Degree bounds the arcs into any one mode, and those out of it.
	Degree int

	// Paths go from Start, at level 0, to Target, at level Last. If the end is
	// free, Target is nil, and so is the Start of the reversed space.
	Start, Target []int
	Last          int
	// Centre − u is the name that Reverse gives to u.
	Centre []int
	// Hull holds every state of every path, and none beyond the region's fences,
	// which are linear inequalities such as y ≤ x.
	Hull *polytope.Polytope

	// Sides is nil unless the graph is a Box of unit steps. Then for i > 0, u[i]
	// is the number of steps taken along Sides[i]. The rest of the level's steps
	// were along Sides[0], which is called the implicit side. These are the
	// Box's Sides in another order, padded with 0 to at least two.
	Sides []int

	zones  []*polytope.Polytope // as Graph.Zones, and within Hull
	view   func() *region.View  // of Region in Frame, made once
	bits   func(level int) float64
	locate func(end problem.End) ([]int, error)
	units  []problem.UnitStep // along Sides

	// cone is the sides of the cone that the steps span, as linear functions of u that
	// no step lowers. If its exact sides were too many to find, it is loose: wider.
	cone      []polytope.Fence
	looseCone bool
}

// Space returns the space of a graph that isn't Unreachable. Its first call must
// not be concurrent.
func (g *Graph) Space(ctx context.Context) (*Space, error) {
	if g.space != nil {
		return g.space, nil
	}
	s := &Space{Region: &g.Region, Frame: region.Frame{Origin: g.Problem.From}, Modes: g.Modes}
	var err error
	if g.crossesUnitBox() {
		err = s.numberUnitBox(g)
	} else {
		err = s.numberLattice(ctx, g)
	}
	if err != nil {
		return nil, err
	}
	s.Start, s.Centre = make([]int, s.Coordinates()), s.Target
	if s.Target == nil {
		s.Centre = make([]int, s.Coordinates())
		s.Centre[0] = s.Last
	}
	s.Degree = max(len(s.Steps), 2)
	if len(s.Modes) > 1 {
		if err := s.addModes(g); err != nil {
			return nil, err
		}
	}
	s.makeView()
	g.space = s
	return s, nil
}

func (s *Space) makeView() {
	s.view = sync.OnceValue(func() *region.View { return s.Region.View(s.Frame, region.Omit{}) })
}

// Coordinates returns the length of u.
func (s *Space) Coordinates() int { return len(s.Frame.Basis) }

// View returns what is blocked in the space's rows, apart from what Span leaves out.
func (s *Space) View() *region.View { return s.view() }

// Mode returns the mode of a state.
func (s *Space) Mode(u []int) int {
	if len(s.Modes) == 1 {
		return 0
	}
	return u[1]
}

// SetMode changes the mode of a state.
func (s *Space) SetMode(u []int, mode int) {
	if len(s.Modes) > 1 {
		u[1] = mode
	}
}

// Span returns the part of u's row that is within the hull and within its mode's
// zone, as the range of the last coordinate. It is empty if lo > hi.
func (s *Space) Span(u []int) (lo, hi int) {
	lo, hi = s.Hull.Span(u)
	if zone := s.Modes[s.Mode(u)].Zone; zone != Anywhere {
		least, most := s.zones[zone].Span(u)
		return max(lo, least), min(hi, most)
	}
	return lo, hi
}

// Allows reports whether a path may be in a state.
func (s *Space) Allows(scratch *region.Scratch, u []int) bool {
	lo, hi := s.Span(u)
	return lo <= u[len(u)-1] && u[len(u)-1] <= hi && !s.View().Blocks(scratch, u)
}

// AllowsStart is Allows for the Start, but needs no View.
func (s *Space) AllowsStart() bool {
	lo, hi := s.Span(s.Start)
	return lo <= 0 && 0 <= hi && !s.Region.Blocks(s.Frame.Origin)
}

// IsEnd reports whether a path that is allowed to be in a state may stop there. At
// the last level, the hull holds no point but the target, if there is one.
func (s *Space) IsEnd(u []int) bool { return u[0] == s.Last && s.Mode(u) == len(s.Modes)-1 }

// Arcs yields the step of each arc from u's mode, in the order that lists paths,
// from step number first on. With each one it has written to next the state that
// the arc leads to.
func (s *Space) Arcs(next, u []int, first int) iter.Seq[problem.StepIndex] {
	return func(yield func(problem.StepIndex) bool) {
		for _, arc := range s.Modes[s.Mode(u)].arcsFrom(first) {
			for i, x := range s.Steps[arc.Step] {
				next[i] = u[i] + x
			}
			s.SetMode(next, int(arc.To))
			if !yield(arc.Step) {
				return
			}
		}
	}
}

// Next is Arcs, but only for the states that are allowed: it yields the steps that a
// path may take from u, each once. Whether any path goes on from there is not its concern.
func (s *Space) Next(scratch *region.Scratch, next, u []int, first int) iter.Seq[problem.StepIndex] {
	return func(yield func(problem.StepIndex) bool) {
		for step := range s.Arcs(next, u, first) {
			if s.Allows(scratch, next) && !yield(step) {
				return
			}
		}
	}
}

// Reverse returns the space of the same paths, run backward, in which the state u
// is called Centre − u. Levels then count from the end, and each step adds to the
// coordinates what it did before. So a backward pass is a forward pass over this.
func (s *Space) Reverse() *Space {
	r := *s
	r.Start, r.Target = s.mirror(s.Target), s.mirror(s.Start)
	r.Frame, r.Hull = s.Frame.Mirror(s.Centre), s.Hull.Mirror(s.Centre)
	r.zones, r.units, r.locate = nil, nil, nil
	for _, zone := range s.zones {
		r.zones = append(r.zones, zone.Mirror(s.Centre))
	}
	for _, unit := range s.units {
		r.units = append(r.units, problem.UnitStep{Axis: unit.Axis, Sign: -unit.Sign})
	}
	if len(s.Modes) > 1 {
		r.Modes = reversed(s.Modes)
	}
	r.makeView()
	return &r
}

func (s *Space) mirror(u []int) []int {
	if u == nil {
		return nil
	}
	return problem.Difference(s.Centre, u)
}

// Within returns the part of s that is inside more fences.
func (s *Space) Within(fences ...polytope.Fence) *Space {
	part := *s
	part.Hull = s.Hull.With(fences...)
	return &part
}

// FencesBefore returns fences round every state from which steps can lead to one
// of the given states. With no states it returns none.
func (s *Space) FencesBefore(states [][]int) []polytope.Fence {
	if len(states) == 0 {
		return nil
	}
	fences := slices.Clone(s.cone)
	for i := range fences {
		fences[i].Max = fences[i].Dot(states[0])
		for _, state := range states[1:] {
			if height := fences[i].Dot(state); height.Cmp(fences[i].Max) > 0 {
				fences[i].Max = height
			}
		}
	}
	return fences
}

// fencesAfter returns fences round every state to which steps can lead from u.
func (s *Space) fencesAfter(u []int) (fences []polytope.Fence) {
	for _, side := range s.cone {
		height := side.Dot(u)
		fences = append(fences, side.Facing(height.Neg(height)))
	}
	return fences
}

// Locate returns the state at an end that has a target, or nil if the steps can't
// lead there. The space has one mode, and is not reversed.
func (s *Space) Locate(end problem.End) ([]int, error) { return s.locate(end) }
