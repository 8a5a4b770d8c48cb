package graph

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A Space renumbers a graph's states so that a DP can keep them in dense rows.
// A state becomes a slice of at least two coordinates, which is called u:
//
//   - u[0] is the level. Every step raises it, so a level needs only earlier ones.
//   - u[1] is the mode, if the graph has more than one.
//   - The rest say where in the level the point is. States that differ only in
//     the last coordinate make a row.
//   - If there is a [Statistic], its value so far comes last. A row is then one point.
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
	Graph  *Graph
	Frame  region.Frame // turns u back into a point
	Region *region.Region
	Steps  [][]int // what each step adds to u, apart from the mode
	Modes  []Mode
	// Degree bounds the arcs into any one mode, and those out of it.
	Degree int
	// Statistic is nil unless the graph has one, and Weights unless the space is Weighed.
	Statistic *Statistic
	Weights   *Weights
	// Strip is nil unless the space is one that package strip has made.
	Strip *Strip

	// A path starts at a state of Entry whose mode Starts, and ends at a state of Exit
	// whose mode Ends. Both may hold states that aren't allowed, and an Exit may have
	// a test besides: see IsEnd. No path goes beyond the level Last.
	Entry, Exit *polytope.Polytope
	Last        int
	// Target is nil unless all paths end at one point on the last level. It is then
	// the Centre. Reverse leaves it as it is.
	Target []int
	// Centre − u is the name that Reverse gives to u.
	Centre   []int
	Reversed bool
	// Hull is the bounding polytope. It holds every state of every path, and no state
	// outside the region's half-spaces, such as y ≤ x.
	Hull *polytope.Polytope
	// Zones has for each of the graph's zones the part of the Hull that is within that zone's half-spaces.
	Zones []*polytope.Polytope

	// Sides is nil unless the graph is a Box of unit steps. Then for i > 0, u[i]
	// is the number of steps taken along Sides[i]. The rest of the level's steps
	// were along Sides[0], which is called the implicit side. These are the
	// Box's Sides in another order, padded with 0 to at least two.
	Sides []int

	clock  region.Frame  // Frame, with t as a further axis; only if there are rules
	views  func() *views // made once
	across [][]int       // what each of the steps' moves Across adds to u
	bits   func(level int) float64
	locate func(end stepset.End) ([]int, error)
	units  []stepset.UnitStep // along Sides

	// cone is the sides of the cone that the steps span, as linear functions of u that
	// no step lowers. looseCone is true if those sides may describe a wider cone.
	cone      []polytope.Fence
	looseCone bool
}

// Space returns the graph's space. The graph must not be Unreachable, and the first call must
// not be concurrent.
func (g *Graph) Space(ctx context.Context) (*Space, error) {
	if g.space != nil {
		return g.space, nil
	}
	if g.Steps.Unlisted != nil {
		return nil, g.Steps.ErrUnlisted()
	}
	if unknown := g.Features() &^ (Walkable | HasBest); unknown != 0 { // a space has the paths to pick the best from
		return nil, fault.Invalidf("no DP over the points can follow %v", unknown)
	}
	s := &Space{Region: &g.Region, Frame: region.Frame{Origin: g.Origin}, Modes: g.Modes, Graph: g}
	var err error
	if g.CrossesUnitBox() {
		err = s.numberUnitBox(g)
	} else {
		err = s.numberLattice(ctx, g)
	}
	if err != nil {
		return nil, err
	}
	s.Centre = s.Target
	if s.Target == nil {
		s.Centre = vec.Unit(s.Coordinates(), 0, s.Last)
	}
	if g.Spread == nil {
		s.Entry, s.Exit = polytope.Only(make([]int, s.Coordinates())), polytope.Only(s.Centre)
		if g.IsCover {
			s.Exit = s.Hull
		} else if s.Target == nil {
			s.Exit.Box = s.Hull.Box.Clone()
			s.Exit.Box.Lo[0], s.Exit.Box.Hi[0] = s.Last, s.Last
		}
	}
	s.Degree = max(len(s.Steps), 2)
	if !g.IsPlain() {
		if err := s.addModes(g); err != nil {
			return nil, err
		}
	}
	s.views = sync.OnceValue(s.makeViews)
	g.space = s
	return s, nil
}

// Coordinates returns the length of u.
func (s *Space) Coordinates() int { return len(s.Frame.Basis) }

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

// Span returns the range of the last coordinate for which u's row is within the bounding polytope, and within the
// zone of u's mode. The range is empty if lo > hi.
func (s *Space) Span(u []int) (lo, hi int) {
	lo, hi = s.Hull.Span(u)
	if s.Statistic != nil {
		least, most := s.Statistic.span(u[0], s.Last)
		lo, hi = max(lo, least), min(hi, most)
	}
	if zone := s.Modes[s.Mode(u)].Zone; zone != Anywhere {
		least, most := s.Zones[zone].Span(u)
		return max(lo, least), min(hi, most)
	}
	return lo, hi
}

// Arcs yields each arc from u that isn't obstructed, in the order in which paths are listed, from step number first
// on. Before it yields an arc, it writes to next the state that the arc leads to.
func (s *Space) Arcs(scratch *Scratch, next, u []int, first int) iter.Seq[Arc] {
	return func(yield func(Arc) bool) {
		for _, arc := range s.Modes[s.Mode(u)].arcsFrom(first) {
			for i, x := range s.Steps[arc.Step] {
				next[i] = u[i] + x
			}
			s.SetMode(next, int(arc.To))
			if s.Statistic != nil {
				next[len(next)-1] = s.Statistic.turned(next[len(next)-1] + s.Adds(scratch, arc.Effect, next))
			}
			obstructed := s.MayObstruct(arc.Step) && s.Obstructed(scratch, arc.Step, next, 1)[0] != 0
			if !obstructed && !yield(arc) {
				return
			}
		}
	}
}

// Next is like Arcs, but only for the arcs into states that the space Allows. So it yields each step that a path may
// take from u, once. It doesn't ask whether any path can go on from there.
func (s *Space) Next(scratch *Scratch, next, u []int, first int) iter.Seq[stepset.Index] {
	return func(yield func(stepset.Index) bool) {
		for arc := range s.Arcs(scratch, next, u, first) {
			if s.Allows(scratch, next) && !yield(arc.Step) {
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
	r.Entry, r.Exit, r.Reversed = s.Exit.Mirror(s.Centre), s.Entry.Mirror(s.Centre), !s.Reversed
	if s.clock.Origin != nil {
		r.clock = s.clock.Mirror(s.Centre)
	}
	r.Frame, r.Hull = s.Frame.Mirror(s.Centre), s.Hull.Mirror(s.Centre)
	r.Zones, r.units, r.locate = nil, nil, nil
	for _, zone := range s.Zones {
		r.Zones = append(r.Zones, zone.Mirror(s.Centre))
	}
	for _, unit := range s.units {
		r.units = append(r.units, stepset.UnitStep{Axis: unit.Axis, Sign: -unit.Sign})
	}
	if !s.Graph.IsPlain() {
		r.Modes = reversed(s.Modes)
	}
	if s.Statistic != nil {
		r.Statistic = new(*s.Statistic)
		r.Statistic.mirrored = r.Reversed
	}
	if s.Strip != nil {
		r.Strip = s.Strip.mirror(s.Last)
	}
	r.views = sync.OnceValue(r.makeViews)
	return &r
}

// Within returns the part of s that is within further half-spaces of the coordinates u.
func (s *Space) Within(fences ...polytope.Fence) *Space {
	part := *s
	part.Hull = s.Hull.With(fences...)
	return &part
}

// Narrowed is like Within, but takes half-spaces of points. It narrows the zones too, so that estimates notice.
func (s *Space) Narrowed(fences []polytope.Fence) *Space {
	fences = s.inFrame(fences)
	narrow := s.Within(fences...)
	narrow.Zones = nil
	for _, zone := range s.Zones {
		narrow.Zones = append(narrow.Zones, zone.With(fences...))
	}
	return narrow
}

// ExitWithin returns the part of the Exit whose points lie in a box, from one level to another.
func (s *Space) ExitWithin(box polytope.Box, first, last int) *polytope.Polytope {
	return s.Exit.With(append(s.inFrame(box.Fences()), polytope.AtLeast(0, first), polytope.AtMost(0, last))...)
}

// Locate returns the state in mode 0 at an end that has a target, or nil if the steps can't lead there. The space
// must not be reversed.
func (s *Space) Locate(end stepset.End) ([]int, error) { return s.locate(end) }

// Place returns the point and t at which an effect's values are read, given the state that
// its arc leads to. It is valid until the scratch is used again.
func (s *Space) Place(scratch *Scratch, effect int32, u []int) []int {
	scratch.place = append(scratch.place[:0], s.clock.Origin...)
	s.clock.Point(scratch.place, u)
	if s.Reversed && s.Graph.Effects[effect].Step != NoStep { // the step lands where this arc begins
		step := s.Graph.Effects[effect].Step
		for axis, x := range s.Graph.Steps.Vectors()[step] {
			scratch.place[axis] += x
		}
		scratch.place[len(scratch.place)-1] += s.Steps[step][0]
	}
	return scratch.place
}

// Along returns the difference between the Places of two neighbouring states of a row.
func (s *Space) Along() []int { return s.clock.Basis[len(s.clock.Basis)-1] }

// A Strip says where a long and narrow space repeats itself. Moving a state by the Period leaves
// all that is true of it as it is, while it stays within one of the Sections. So there, every
// period does the same to a pass's cells.
//
// Paths by (1,−1), (1,0) and (1,1) within 0 ≤ y ≤ 3 have the period (1,0). A wall from x = 100 to 10^9
// makes three sections, which leave out the few levels round each of its ends.
type Strip struct {
	Period   []int
	Sections []Section // ascending
	States   float64   // about how many the levels of one LongestRise have
}

// A Section is the levels from First to Last.
type Section struct{ First, Last int }

func (t *Strip) mirror(last int) *Strip {
	m := &Strip{Period: t.Period, States: t.States}
	for _, s := range slices.Backward(t.Sections) {
		m.Sections = append(m.Sections, Section{last - s.Last, last - s.First})
	}
	return m
}
