package region

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Frame gives points the coordinates u, in which a point is Origin + Σ u[i]·Basis[i].
// A row is a run of points along the last vector of the basis.
type Frame struct {
	Origin []int
	Basis  [][]int
}

// Point writes the point with coordinates u to p. Partial sums may wrap, since a
// result that fits a word is still right.
func (f Frame) Point(p, u []int) {
	copy(p, f.Origin)
	for i, x := range u {
		if x != 0 {
			for axis, b := range f.Basis[i] {
				p[axis] += x * b
			}
		}
	}
}

// Mirror returns the frame in which the point with coordinates u has centre − u.
func (f Frame) Mirror(centre []int) Frame {
	mirrored := Frame{Origin: make([]int, len(f.Origin))}
	f.Point(mirrored.Origin, centre)
	for _, vector := range f.Basis {
		opposite := make([]int, len(vector))
		for axis, b := range vector {
			opposite[axis] = -b
		}
		mirrored.Basis = append(mirrored.Basis, opposite)
	}
	return mirrored
}

// View finds what is blocked in a frame's rows, apart from Fences. It is immutable.
type View struct {
	frame        Frame
	direction    []int
	terms, along []term // the basis and the direction without their zeros, which in many axes are nearly all
	boxes        []polytope.Box
	grids        []*shape.Grid
	tests        []func(p []int) bool

	points []int
	lines  []pointOnLine // sorted
	pivot  int           // the axis on which a row moves fastest
}

// term is an entry of the basis.
type term struct{ vector, axis, value int }

// pointOnLine places a listed point on one of the lines that rows lie in.
type pointOnLine struct {
	line         uint64 // a hash, so a match is checked
	place, index int
}

// Omit says what a View leaves to its caller, who has a faster way.
type Omit struct{ Points, Grids bool }

// View returns r as seen in a frame.
func (r *Region) View(frame Frame, omit Omit) *View {
	v := &View{frame: frame, direction: frame.Basis[len(frame.Basis)-1], boxes: r.boxes, tests: r.tests}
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
	for axis, d := range v.direction {
		if max(d, -d) > max(v.direction[v.pivot], -v.direction[v.pivot]) {
			v.pivot = axis
		}
	}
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

func (a pointOnLine) compare(b pointOnLine) int {
	if a.line != b.line {
		return cmp.Compare(a.line, b.line)
	}
	return cmp.Compare(a.place, b.place)
}

// locate returns p's line and place. Moving p by one along a row adds 1 to the place.
func (v *View) locate(p []int) pointOnLine {
	var at pointOnLine
	if d := v.direction[v.pivot]; d > 0 {
		at.place = polytope.FloorDiv(p[v.pivot], d)
	} else if d < 0 {
		at.place = polytope.FloorDiv(-p[v.pivot], -d)
	}
	for axis, x := range p {
		at.line = shape.Mix(at.line ^ uint64(x-at.place*v.direction[axis]))
	}
	return at
}

// Clear reports whether every mask is empty.
func (v *View) Clear() bool { return len(v.lines)+len(v.boxes)+len(v.grids)+len(v.tests) == 0 }

// Scratch is a goroutine's working space for Mask. The zero value is ready.
type Scratch struct {
	point []int
	mask  []uint64
}

// Mask returns a bit for each of n points of a row from u on, set if the point
// is blocked. It is valid until the scratch is used again.
func (v *View) Mask(s *Scratch, u []int, n int) []uint64 {
	if s.mask = append(s.mask[:0], 0); n > 64 {
		s.mask = append(s.mask, make([]uint64, (n-1)/64)...)
	}
	s.point = slices.Grow(s.point[:0], len(v.direction))[:len(v.direction)]
	p, mask := s.point, s.mask
	copy(p, v.frame.Origin)
	for _, t := range v.terms {
		p[t.axis] += u[t.vector] * t.value
	}
	if len(v.lines) > 0 {
		v.maskListed(mask, p, n)
	}
	for _, box := range v.boxes {
		lo, hi := v.cross(box, p, n)
		for i := lo; i <= hi; i = i | 63 + 1 {
			mask[i>>6] |= ^uint64(0) << (i & 63) & (^uint64(0) >> (63 - min(hi-i&^63, 63)))
		}
	}
	for _, grid := range v.grids {
		x, y, dx, dy := p[0], p[1], v.direction[0], v.direction[1]
		for i := 0; i < n; i, x, y = i+1, x+dx, y+dy {
			if uint(x) < uint(grid.Width) && uint(y) < uint(grid.Height) {
				mask[i>>6] |= grid.Bits[y*grid.Stride+x>>6] >> (x & 63) & 1 << (i & 63)
			}
		}
	}
	for i := 0; i < n && len(v.tests) > 0; i++ {
		for _, blocked := range v.tests {
			if blocked(p) {
				mask[i>>6] |= 1 << (i & 63)
				break
			}
		}
		for _, t := range v.along {
			p[t.axis] += t.value
		}
	}
	return mask
}

// Blocks reports whether the point with coordinates u is blocked.
func (v *View) Blocks(s *Scratch, u []int) bool { return !v.Clear() && v.Mask(s, u, 1)[0] != 0 }

func (v *View) maskListed(mask []uint64, p []int, n int) {
	start := v.locate(p)
	next, _ := slices.BinarySearchFunc(v.lines, start, pointOnLine.compare)
	for _, listed := range v.lines[next:] {
		i := listed.place - start.place
		if listed.line != start.line || uint(i) >= uint(n) {
			return
		}
		same := true
		for axis, d := range v.direction {
			same = same && p[axis]+i*d == v.points[listed.index+axis]
		}
		if same {
			mask[i>>6] |= 1 << (i & 63)
		}
	}
}

// cross returns which of the n points of the row from p on are in the box.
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
