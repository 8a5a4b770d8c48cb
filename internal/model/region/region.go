package region

import (
	"iter"
	"reflect"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// A Region is the part of a blocked set that lies in a box. Its answers about points
// outside the box mean nothing.
type Region struct {
	Set    shape.Set // as it was given; nil if it has no points
	Box    polytope.Box
	Fences []polytope.Fence // all that is beyond one is blocked; each cuts Box
	Points []int            // blocked points in Box, one after another, in any order and with repeats
	Boxes  []polytope.Box   // blocked, and within Box
	// Conditions must all hold at an open point. Each is also among the tests.
	Conditions []*expr.Condition

	opaque       []shape.Set        // the sets behind the tests that stand for no Conditions
	fenced       *polytope.Polytope // Box within Fences; nil if there are no fences
	grids        []*shape.Grid
	tests        tests
	testSeconds  float64 // see TestSeconds
	fencesOnly   bool    // see FencesOf
	vainSearches int     // how many searches of conditions have failed to list what is blocked
	mayConfine   bool    // see MayConfine
}

// Bounds returns a box that holds every point within the Fences.
func (r *Region) Bounds() polytope.Box {
	if r.fenced != nil {
		return r.fenced.Box
	}
	return r.Box
}

// OnlyFences reports whether nothing but Fences is blocked.
func (r *Region) OnlyFences() bool { return len(r.Points) == 0 && !r.Masked() }

// OnlyPoints reports whether nothing but Points is blocked.
func (r *Region) OnlyPoints() bool { return len(r.Fences) == 0 && !r.Masked() }

// Masked reports whether anything is blocked besides Fences and Points.
func (r *Region) Masked() bool { return len(r.Boxes)+len(r.grids)+len(r.tests) > 0 }

// Transparent reports whether Fences, Points, Boxes and Conditions say all that is blocked.
// A map, random obstacles and a caller's own set can only be asked about points.
func (r *Region) Transparent() bool { return len(r.grids)+len(r.opaque) == 0 }

// Tabulated returns the conditions whose outcomes the region looks up in tables. It also reports whether those
// conditions, together with Fences, Points, Boxes and Conditions, decide all that is blocked.
func (r *Region) Tabulated() (conditions []*expr.Condition, explained bool) {
	for _, set := range r.opaque {
		table, ok := set.(*shape.Func)
		if !ok || table.Inputs == nil {
			return nil, false
		}
		conditions = append(conditions, table.Inputs...)
	}
	return conditions, len(r.grids) == 0
}

// MayRead reports whether what is blocked may depend on an axis.
func (r *Region) MayRead(axis int) bool {
	for x := range r.Changes(axis) {
		if r.Box.Lo[axis] <= x && x < r.Box.Hi[axis] {
			return true
		}
	}
	return len(r.Points) > 0 || r.ChangesAnywhere(axis)
}

// Changes yields each x such that what is blocked may differ between the coordinates x and x+1 on an axis. The sides
// of the Box are among them. The list is complete only if ChangesAnywhere is false.
func (r *Region) Changes(axis int) iter.Seq[int] {
	return func(yield func(int) bool) {
		around := func(lo, hi int) bool { return yield(lo-1) && yield(hi) }
		more := around(r.Box.Lo[axis], r.Box.Hi[axis])
		for i := axis; i < len(r.Points) && more; i += len(r.Box.Lo) {
			more = around(r.Points[i], r.Points[i])
		}
		for i := 0; i < len(r.Boxes) && more; i++ {
			more = around(r.Boxes[i].Lo[axis], r.Boxes[i].Hi[axis])
		}
		for i := 0; i < len(r.Fences) && more; i++ {
			if fence := r.Fences[i : i+1]; len(fence[0].Terms) == 1 && fence[0].Reads(axis) {
				within := polytope.New(r.Box, fence).Box
				more = around(within.Lo[axis], within.Hi[axis])
			}
		}
	}
}

// ChangesAnywhere reports whether a map, a test or a slanting fence may read an axis.
func (r *Region) ChangesAnywhere(axis int) bool {
	inFence := func(f polytope.Fence) bool { // one that blocks the whole box has no place where it begins
		return f.Reads(axis) && (len(f.Terms) > 1 || f.Excludes(r.Box))
	}
	return slices.ContainsFunc(r.Fences, inFence) || r.testsMayRead(axis)
}

// testsMayRead reports whether a map or a test may read an axis.
func (r *Region) testsMayRead(axis int) bool {
	tabulated, explained := r.Tabulated()
	inCondition := func(c *expr.Condition) bool { return slices.Contains(c.Reads(), axis) }
	return !explained || slices.ContainsFunc(slices.Concat(r.Conditions, tabulated), inCondition)
}

// IsOpen reports whether nothing in the box is blocked.
func (r *Region) IsOpen() bool { return r.OnlyFences() && len(r.Fences) == 0 }

// SetContains asks the Set itself about a point, which may lie outside the box.
func (r *Region) SetContains(p []int) bool { return r.Set != nil && r.Set.Contains(p) }

// Equal reports whether two regions are known to block the same points of the same box. Either may be nil.
func (r *Region) Equal(other *Region) bool {
	if r == nil || other == nil {
		return r == other
	}
	// The tests are functions, so what they were made from is compared in their place.
	rest := func(own Region) Region {
		own.Set, own.Points, own.opaque, own.tests, own.vainSearches = nil, nil, nil, nil, 0
		return own
	}
	return slices.Equal(r.Points, other.Points) && slices.EqualFunc(r.opaque, other.opaque, shape.Same) &&
		reflect.DeepEqual(rest(*r), rest(*other))
}

// AsksEachPoint reports whether the region has a map or a test, which no search can pass over.
func (r *Region) AsksEachPoint() bool { return len(r.grids)+len(r.tests) > 0 }

// WithFences returns the region with other fences.
func (r *Region) WithFences(fences []polytope.Fence) *Region {
	other := *r
	other.Fences, other.fenced = fences, polytope.New(r.Box, fences)
	return &other
}

// Within returns the region cut back to a smaller box, which must hold all the region's Points.
func (r *Region) Within(box polytope.Box) *Region {
	other := *r
	other.Box, other.Boxes = box, nil
	for _, blocked := range r.Boxes {
		if part, found := blocked.Intersect(box); found {
			other.Boxes = append(other.Boxes, part)
		}
	}
	return other.WithFences(r.Fences)
}

// MayConfine reports whether a map or a test might keep paths in a far smaller
// space than the fences do.
func (r *Region) MayConfine() bool { return r.mayConfine }

// TestSeconds estimates the time that the tests add to a mask, for each of its points.
func (r *Region) TestSeconds() float64 { return r.testSeconds }

// InputBytes estimates the memory that the set and the region take.
func (r *Region) InputBytes() float64 {
	const pointCopies = 3 // the set's, the region's, and the garbage of reading them
	const boxWords = 6    // besides its corners
	words := pointCopies*len(r.Points) + len(r.Boxes)*(boxWords+2*pointCopies*len(r.Box.Lo))
	for _, grid := range r.grids {
		words += len(grid.Bits)
	}
	return 8 * float64(words)
}

// Blocks reports whether p is blocked. It scans all of Points, so use a View to ask about
// many points.
func (r *Region) Blocks(p []int) bool {
	for i := 0; i < len(r.Points); i += len(p) {
		if r.Points[i] == p[0] && slices.Equal(r.Points[i:i+len(p)], p) {
			return true
		}
	}
	return r.BlocksUnlisted(p)
}

// Tester returns a function like Blocks for asking about many points, in any order.
// It is safe for concurrent use.
func (r *Region) Tester() func(p []int) bool {
	if len(r.Points) == 0 {
		return r.BlocksUnlisted
	}
	listed := &shape.Points{Axes: len(r.Box.Lo), Coords: r.Points}
	return func(p []int) bool { return listed.Contains(p) || r.BlocksUnlisted(p) }
}

// BlocksUnlisted reports whether anything but Points blocks p.
func (r *Region) BlocksUnlisted(p []int) bool {
	if r.fenced != nil && !r.fenced.Contains(p) {
		return true
	}
	for _, box := range r.Boxes {
		if box.Contains(p) {
			return true
		}
	}
	for _, grid := range r.grids {
		if grid.Contains(p) {
			return true
		}
	}
	return r.tests.block(p)
}
