package chart

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// smallSide is the longest side that is worth showing whole, whatever is on it.
const smallSide = 32

// extent is the part of space that a chart shows.
type extent struct {
	box     polytope.Box // of states
	rows    float64      // at most how many lattice.Table has
	cropped bool
}

// measure finds the extent. With the default steps, paths stay in the box of their ends. With other
// steps the paths must be followed, since bounds on their reach can be far too wide.
func (s *charting) measure(ctx context.Context) error {
	p := s.asked
	s.box = polytope.Box{Lo: state(p.From, 0), Hi: state(p.From, s.leastLength())}
	for _, u := range s.landmarks {
		s.box.Include(u)
	}
	if s.Spec.Steps == nil && p.To != nil && (p.Rules == nil || !p.Rules.Spread) {
		s.rows = s.points().Volume()
	} else if err := s.followPaths(ctx); err != nil {
		return err
	}
	// A map is shown whole, unless the paths would be lost in a corner of it.
	const mostMagnified = 4
	if m := s.Map; m != nil && max(m.Width, m.Height) <= max(smallSide, mostMagnified*min(s.longestSide(s.box), 1<<40)) {
		s.box.Include([]int{0, 0})
		s.box.Include([]int{m.Width - 1, m.Height - 1})
	}
	return nil
}

// points returns the extent's box without its axis of steps.
func (s *charting) points() polytope.Box {
	return polytope.Box{Lo: s.box.Lo[:s.stepAxis], Hi: s.box.Hi[:s.stepAxis]}
}

// longestSide measures a box of points or states, on the axes of space that are shown.
func (s *charting) longestSide(box polytope.Box) (side int) {
	for _, axis := range s.Axes {
		if axis != noAxis && axis != s.stepAxis {
			side = max(side, box.Hi[axis]-box.Lo[axis])
		}
	}
	return side
}

func (s *charting) followPaths(ctx context.Context) error {
	// A long walk can go far, but nearly all stay close. This is well below the palest colour.
	const negligibleShare, mostWasted = 1e-7, 2
	for _, path := range s.Paths {
		for u := range states(path) {
			s.box.Include(u)
		}
	}
	likely := s.box.Clone()
	err := s.shares(ctx, func(u []int, share float64) {
		s.rows++
		s.note(u)
		s.box.Include(u)
		if share >= negligibleShare {
			likely.Include(u)
		}
	})
	if side := s.longestSide(s.box); side > 2*smallSide && side/mostWasted > s.longestSide(likely) {
		s.box, s.cropped = likely, true
	}
	// If half-spaces bound a small region, or if there are no paths, the points that paths fail to
	// reach are of interest too.
	for _, leg := range s.graph.Legs() {
		blocked := &leg.Region
		if bounds := blocked.Bounds(); (len(blocked.Fences) > 0 || s.rows == 0) && isSmall(bounds) {
			s.box.Include(bounds.Lo)
			s.box.Include(bounds.Hi)
		}
	}
	return err
}

func isSmall(box polytope.Box) bool {
	for axis, lo := range box.Lo {
		if lo > box.Hi[axis] || box.Hi[axis]-lo > smallSide {
			return false
		}
	}
	return true
}

// axis returns the axis that runs right (0) or down (1), with a cell for each point.
func (s *charting) axis(direction int) draw.Axis {
	place := s.Axes[direction]
	a := draw.Axis{Name: axisName(place, s.stepAxis), Stride: 1, Points: 1, Bin: 1}
	if place == noAxis {
		return a
	}
	a.First, a.Stride = s.box.Lo[place], s.stride(place)
	a.Points = (s.box.Hi[place]-a.First)/a.Stride + 1
	if direction == 1 && s.Axes[0] == s.stepAxis { // a graph's values run up
		a.First, a.Stride = a.Last(), -a.Stride
	}
	return a
}

// stride returns the spacing of the points that paths can land on, if the axis is
// too long to show the others as well.
func (s *charting) stride(axis int) int {
	lo, hi := s.box.Lo[axis], s.box.Hi[axis]
	if axis == s.stepAxis || hi-lo <= smallSide || s.severalStarts() {
		return 1
	}
	stride := hi - lo
	for _, u := range s.landmarks {
		stride = modular.GCD(stride, u[axis]-lo)
	}
	for _, step := range s.steps {
		stride = modular.GCD(stride, step[axis])
	}
	return stride
}

// chequered reports whether paths keep to one colour of a chessboard, as a walk of ±1 does.
func (s *charting) chequered(right, down draw.Axis) bool {
	return down.Points > 1 && !s.severalStarts() && !slices.ContainsFunc(s.steps, func(step []int) bool {
		x, y := s.Axes.project(state(step, 1))
		return (x/right.Stride+y/down.Stride)%2 != 0
	})
}
