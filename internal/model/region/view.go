package region

import (
	"iter"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// A View finds the blocked points in the rows of a frame. It ignores Fences, which the
// caller applies by cutting its rows short. It is immutable, so goroutines may share it.
//
// To find a row's listed points quickly, it sorts them by the line in the rows' direction
// that each lies on, and then by place along that line. Those of one row are then
// neighbours, and a binary search finds the first.
type View struct {
	frame     Frame
	direction []int // from one point of a row to the next
	// With many axes a basis is nearly all zeros, so its other entries are listed.
	terms []term // of the whole basis
	along []term // of direction
	boxes []polytope.Box
	grids []*shape.Grid

	tests tests
	// remembered is nil unless the tests' outcomes are kept in a Memo. It is then the direction, with 0 on each of the
	// axes that no test reads, which unread lists.
	remembered, unread []int
	anchor             []int // a point whose coordinates stand in on the unread axes

	points []int         // the region's Points
	lines  []pointOnLine // one for each of points, sorted
	pivot  int           // the axis on which direction is longest
}

// A term says that Basis[vector][axis] is value.
type term struct{ vector, axis, value int }

// Omit says which kinds a View leaves out, because its caller has a faster way to apply
// them.
type Omit struct{ Points, Grids bool }

// View returns r as seen in a frame. It takes the time of sorting r.Points, unless those
// are omitted.
func (r *Region) View(frame Frame, omit Omit) *View {
	v := &View{frame: frame, direction: frame.Basis[len(frame.Basis)-1], boxes: r.Boxes, tests: r.tests}
	v.findRemembered(r)
	for i, vector := range frame.Basis {
		v.along = nil
		for axis, value := range vector {
			if value != 0 {
				v.along = append(v.along, term{i, axis, value})
			}
		}
		v.terms = append(v.terms, v.along...)
	}
	if !omit.Grids {
		v.grids = r.grids
	}
	if omit.Points {
		return v
	}
	v.pivot = pivotOf(v.direction)
	v.points = r.Points
	axes := len(v.direction)
	v.lines = make([]pointOnLine, 0, len(r.Points)/axes)
	for i := 0; i < len(r.Points); i += axes {
		listed := v.locate(r.Points[i : i+axes])
		listed.index = i
		v.lines = append(v.lines, listed)
	}
	slices.SortFunc(v.lines, pointOnLine.compare)
	return v
}

func (v *View) locate(p []int) pointOnLine { return locate(p, v.direction, v.pivot) }

// Clear reports whether every mask is empty.
func (v *View) Clear() bool { return len(v.lines)+len(v.boxes)+len(v.grids)+len(v.tests) == 0 }

// Scratch is a goroutine's working space for Mask. The zero value is ready.
type Scratch struct {
	point []int
	mask  []uint64
	row   expr.Row
	memo  Memo[*View, uint8]
}

// Mask returns the mask of the n points of a row that start at the coordinates u. Bit i%64
// of word i/64 is set if point i is blocked. The mask is valid until the scratch is used
// again.
func (v *View) Mask(s *Scratch, u []int, n int) []uint64 {
	s.mask = append(s.mask[:0], 0)
	if n > 64 {
		s.mask = append(s.mask, make([]uint64, (n-1)/64)...)
	}
	s.point = slices.Grow(s.point[:0], len(v.direction))[:len(v.direction)]
	p, mask := s.point, s.mask
	copy(p, v.frame.Origin)
	for _, t := range v.terms {
		p[t.axis] += u[t.vector] * t.value
	}
	for i := range v.listedAmong(p, n) {
		mask[i>>6] |= 1 << (i & 63)
	}
	for _, box := range v.boxes {
		lo, hi := v.cross(box, p, n)
		// Set the bits lo..hi, a word at a time.
		for i := lo; i <= hi; i = (i | 63) + 1 {
			last := min(hi-(i&^63), 63)
			mask[i>>6] |= (^uint64(0) << (i & 63)) & (^uint64(0) >> (63 - last))
		}
	}
	for _, grid := range v.grids {
		x, y := p[0], p[1]
		dx, dy := v.direction[0], v.direction[1]
		if dx == 1 && dy == 0 { // as the grid's own rows run
			for i := range mask {
				mask[i] |= gridWord(grid, x+64*i, y) & (math.MaxUint64 >> max(64*(i+1)-n, 0))
			}
			continue
		}
		for i := 0; i < n; i, x, y = i+1, x+dx, y+dy {
			if uint(x) < uint(grid.Width) && uint(y) < uint(grid.Height) {
				mask[i>>6] |= (grid.Bits[y*grid.Stride+x>>6] >> (x & 63) & 1) << (i & 63)
			}
		}
	}
	if len(v.tests) > 0 { // They come last, since they move p.
		v.addTested(s, mask, p, n)
	}
	return mask
}

// Blocks reports whether the point with coordinates u is blocked.
func (v *View) Blocks(s *Scratch, u []int) bool { return !v.Clear() && v.Mask(s, u, 1)[0] != 0 }

// listedAmong yields, in order, the places of the listed points among the n points of the row from p on.
func (v *View) listedAmong(p []int, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if len(v.lines) == 0 {
			return
		}
		start := v.locate(p)
		next, _ := slices.BinarySearchFunc(v.lines, start, pointOnLine.compare)
		for _, listed := range v.lines[next:] {
			i := listed.place - start.place
			if listed.line != start.line || uint(i) >= uint(n) {
				return
			}
			// Equal hashes don't prove that the lines are the same, so compare the points.
			same := true
			for axis, d := range v.direction {
				same = same && p[axis]+i*d == v.points[listed.index+axis]
			}
			if same && !yield(i) {
				return
			}
		}
	}
}

// cross returns the range of i, within 0..n−1, for which p + i·direction is in the box. It
// is empty if lo > hi. Each axis allows one range of i, and the result is their
// intersection.
func (v *View) cross(box polytope.Box, p []int, n int) (lo, hi int) {
	lo, hi = 0, n-1
	for axis, d := range v.direction {
		behind, ahead := p[axis]-box.Lo[axis], box.Hi[axis]-p[axis]
		if d < 0 {
			d, behind, ahead = -d, ahead, behind
		}
		if d != 0 {
			lo, hi = max(lo, -polytope.FloorDiv(behind, d)), min(hi, polytope.FloorDiv(ahead, d))
		} else if behind < 0 || ahead < 0 {
			return 0, -1
		}
	}
	return lo, hi
}

// Along returns a view whose rows run in the given direction, for OpenRun.
func (r *Region) Along(direction []int) *View {
	return r.View(Frame{Basis: [][]int{direction}}, Omit{})
}

// OpenRun returns how many points of a row, from p on, come before the first blocked one,
// but no more than most. It overwrites p. Listed points and boxes take a search, however long
// the run. A map or a test is asked about each point.
func (v *View) OpenRun(p []int, most int) int {
	for i := range v.listedAmong(p, most) {
		most = i
		break
	}
	for _, box := range v.boxes {
		if lo, hi := v.cross(box, p, most); lo <= hi {
			most = lo
		}
	}
	for i := 0; i < most && len(v.grids)+len(v.tests) > 0; i++ {
		if slices.ContainsFunc(v.grids, func(grid *shape.Grid) bool { return grid.Contains(p) }) || v.tests.block(p) {
			return i
		}
		for _, t := range v.along {
			p[t.axis] += t.value
		}
	}
	return most
}
