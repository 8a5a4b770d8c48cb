package region

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Compile makes r the part of set that lies in box. It reuses r's storage.
func (r *Region) Compile(set shape.Set, box polytope.Box) error {
	r.Box.Lo, r.Box.Hi, r.Points = box.Lo, box.Hi, r.Points[:0]
	if !r.OnlyPoints() { // clearing all of r would show in a tiny count
		*r = Region{Box: box, Points: r.Points}
	}
	r.Set, r.vainSearches = nil, 0
	return r.Block(set)
}

// Block adds a set to what the region blocks.
func (r *Region) Block(set shape.Set) error {
	if r.Set == nil {
		r.Set = set
	} else {
		r.Set = &shape.Union{Members: []shape.Set{r.Set, set}}
	}
	if err := r.add(set); err != nil {
		return err
	}
	if len(r.Fences) > 0 {
		r.fenced = polytope.New(r.Box, r.Fences)
	}
	return nil
}

// FencesOf returns the half-spaces that a set would give a region. The box should reach far past the limit on
// coordinates, and stands for all of space. FencesOf leaves any error for Compile to report.
func FencesOf(set shape.Set, box polytope.Box) []polytope.Fence {
	r := Region{Box: box, fencesOnly: true}
	_ = r.add(set)
	return r.Fences
}

// The seconds that testing one point takes. They enter only estimates, so a wrong value can
// change which method is chosen or what is refused, but never a count.
const (
	hashSeconds = 1.2e-9 // for each axis, in a random set's hash
	nodeSeconds = 0.6e-9 // for each operation of a condition
	callSeconds = 6e-9   // for asking a caller's own set
)

// add files a set under the cheapest kind that can stand for it. A set of an unknown type
// can only be tested.
func (r *Region) add(set shape.Set) error {
	switch s := set.(type) {
	case nil:
		return nil
	case *shape.Horse:
		return r.addHorse(s)
	case *shape.Invalid:
		return s.Err
	case *shape.Union:
		for _, member := range s.Members {
			if err := r.add(member); err != nil {
				return err
			}
		}
		return nil
	case *shape.Points:
		return r.addPoints(s)
	case *shape.Box:
		return r.addBox(*s)
	case *shape.Boxes:
		return r.addBoxes(s)
	case *shape.Outside:
		return r.keepWithin("the box to stay within", s.Box.Lo, s.Box.Hi)
	case *shape.Beyond:
		r.addFences(s.Fences...)
		return nil
	case *shape.Grid:
		r.grids = append(r.grids, s)
		r.mayConfine = true
		return r.keepWithin("a map", []int{0, 0}, []int{s.Width - 1, s.Height - 1})
	case *shape.Where:
		condition, err := s.Condition(len(r.Box.Lo))
		if err != nil {
			return err
		}
		return r.addCondition(condition)
	case *shape.Unless:
		return r.addCondition(s.Condition)
	case *shape.Random:
		return r.addRandom(s)
	}
	r.addTest(set.Contains, func(row *expr.Row) uint64 { return row.Where(set.Contains) }, callSeconds)
	r.opaque, r.mayConfine = append(r.opaque, set), true
	return nil
}

func (r *Region) checkAxes(what string, axes int) error {
	if axes != len(r.Box.Lo) {
		return fault.Invalidf("%s has %d axes, but the problem has %d", what, axes, len(r.Box.Lo))
	}
	return nil
}

// addHorse lists those of a horse's nine points that are in the box. It is tuned for
// streams of tiny problems, in which it runs once for each.
func (r *Region) addHorse(s *shape.Horse) error {
	if len(r.Box.Lo) != 2 {
		return r.checkAxes("a horse", 2)
	}
	const reach = 2 // the furthest that a horse's points are from it along an axis
	hx, hy := clamp(s.X), clamp(s.Y)
	x, y := hx-r.Box.Lo[0], hy-r.Box.Lo[1]
	width, height := r.Box.Hi[0]-r.Box.Lo[0], r.Box.Hi[1]-r.Box.Lo[1]
	// A negative number is huge as a uint, so each comparison checks both sides of the box.
	if uint(x+reach) > uint(width+2*reach) || uint(y+reach) > uint(height+2*reach) {
		return nil
	}
	// On a small board the processor can't predict which points are inside, so this loop
	// has no branch. It writes every point, and advances n unless one of the four distances
	// to the edges is negative, which makes the shifted term −1.
	n, points := len(r.Points), slices.Grow(r.Points, 2*len(shape.HorseReach))
	points = points[:cap(points)]
	for i := range shape.HorseReach {
		dx, dy := shape.HorseReach[i][0], shape.HorseReach[i][1]
		points[n], points[n+1] = hx+dx, hy+dy
		n += 2 + 2*(((x+dx)|(width-x-dx)|(y+dy)|(height-y-dy))>>63)
	}
	r.Points = points[:n]
	return nil
}

// clamp moves a coordinate that is far beyond every box to where sums can't wrap.
func clamp(x int) int { return max(-polytope.MaxCoordinate, min(x, polytope.MaxCoordinate)) }

func (r *Region) addPoints(s *shape.Points) error {
	if len(s.Coords) == 0 || r.fencesOnly {
		return nil
	}
	if err := r.checkAxes("a blocked point", s.Axes); err != nil {
		return err
	}
	// Usually all the points are in the box, so the leading ones that are get copied at
	// once.
	inside := 0
	for inside < len(s.Coords) && r.Box.Contains(s.Coords[inside:inside+s.Axes]) {
		inside += s.Axes
	}
	r.Points = append(r.Points, s.Coords[:inside]...)
	for p := range slices.Chunk(s.Coords[inside:], s.Axes) {
		if r.Box.Contains(p) {
			r.Points = append(r.Points, p...)
		}
	}
	return nil
}

func (r *Region) addBoxes(s *shape.Boxes) error {
	r.Boxes = slices.Grow(r.Boxes, len(s.Corners)/(2*s.Axes))
	for box := range s.All() {
		if err := r.addBox(box); err != nil {
			return err
		}
	}
	return nil
}

func (r *Region) addBox(s shape.Box) error {
	// Every row is checked against every box, but finds its own points by a search. So a
	// box of up to this many points is stored as points. A higher value trades memory for
	// fewer boxes.
	const listedVolume = 64
	if err := r.checkAxes("a blocked box", len(s.Lo)); err != nil {
		return err
	}
	box, found := polytope.Box(s), true
	if !r.Box.Contains(s.Lo) || !r.Box.Contains(s.Hi) || box.IsEmpty() {
		box, found = r.Box.Intersect(box)
	}
	switch {
	case found && box.Volume() > listedVolume && r.addAsFence(box):
	case found && box.Volume() <= listedVolume:
		r.Points = appendBox(r.Points, box)
	case found:
		r.Boxes = append(r.Boxes, box)
	}
	return nil
}

// addAsFence adds a blocked box as a half-space, if only one of its faces lies inside r.Box. It reports whether it
// did. The box must be within r.Box.
func (r *Region) addAsFence(box polytope.Box) bool {
	var fence func(axis, bound int) polytope.Fence
	var cut, bound, faces int
	for axis, lo := range box.Lo {
		if lo > r.Box.Lo[axis] {
			fence, cut, bound, faces = polytope.AtMost, axis, lo-1, faces+1
		}
		if box.Hi[axis] < r.Box.Hi[axis] {
			fence, cut, bound, faces = polytope.AtLeast, axis, box.Hi[axis]+1, faces+1
		}
	}
	if faces == 1 {
		r.Fences = append(r.Fences, fence(cut, bound))
	}
	return faces == 1
}

// appendBox appends the coordinates of every point of the box.
func appendBox(points []int, box polytope.Box) []int {
	for p, more := slices.Clone(box.Lo), true; more; more = box.Next(p) {
		points = append(points, p...)
	}
	return points
}

// keepWithin blocks all that is outside lo..hi, with a half-space for each side that cuts r.Box. An error names the
// set by the text what.
func (r *Region) keepWithin(what string, lo, hi []int) error {
	if err := r.checkAxes(what, len(lo)); err != nil {
		return err
	}
	for axis := range lo {
		if lo[axis] > r.Box.Lo[axis] {
			r.Fences = append(r.Fences, polytope.AtLeast(axis, lo[axis]))
		}
		if hi[axis] < r.Box.Hi[axis] {
			r.Fences = append(r.Fences, polytope.AtMost(axis, hi[axis]))
		}
	}
	return nil
}

func (r *Region) addRandom(s *shape.Random) error {
	for _, p := range s.Spared {
		if err := r.checkAxes("a spared point", len(p)); err != nil {
			return err
		}
	}
	if s.Threshold > 0 {
		along := func(row *expr.Row) uint64 { return s.Along(row.First, row.Along, row.N) }
		r.addTest(s.Contains, along, hashSeconds*float64(len(r.Box.Lo)))
		r.opaque = append(r.opaque, s)
	}
	return nil
}

func (r *Region) addTest(blocked func(p []int) bool, along func(*expr.Row) uint64, seconds float64) {
	r.tests = append(r.tests, test{blocked, along})
	r.testSeconds += seconds
}
