package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// This file says in which states of a Space a path may be, begin and end. Span has
// already left out all that a fence can, so what remains is tested point by point.

// Scratch is a goroutine's working space for a Space. The zero value is ready.
type Scratch struct {
	region, other region.Scratch
	point, place  []int
	ending        []uint64

	clearances []clearances // for each lane
	onLane     []int
	obstructed []uint64
}

// views holds a view of each of a graph's regions, in the coordinates of one space.
type views struct {
	region *region.View
	zones  [][]*region.View
	ends   *region.View
	masked bool // anything is blocked
	byMode bool // what is blocked depends on the mode
}

func (s *Space) makeViews() *views {
	v := &views{region: s.Region.View(s.Frame, region.Omit{}), zones: make([][]*region.View, len(s.Zones))}
	for i, zone := range s.Graph.Zones {
		if zone.Guard != nil && !zone.Guard.OnlyFences() {
			v.zones[i] = append(v.zones[i], zone.Guard.View(s.clock, region.Omit{}))
		}
		if zone.Closed != nil && !zone.Closed.OnlyFences() {
			v.zones[i] = append(v.zones[i], zone.Closed.View(s.Frame, region.Omit{}))
		}
		v.byMode = v.byMode || v.zones[i] != nil
	}
	if spread := s.Graph.Spread; spread != nil && !s.Reversed && !spread.Ends.OnlyFences() {
		v.ends = spread.Ends.View(s.Frame, region.Omit{})
	}
	v.byMode = v.byMode || s.Graph.distances() != nil
	v.masked = v.byMode || !v.region.Clear()
	return v
}

// Masked reports whether Mask may have a bit set.
func (s *Space) Masked() bool { return s.views().masked }

// Walls returns the region's half-spaces, in the coordinates of states. The Hull has other half-spaces too, but those
// only leave out states that are on no path anyway.
func (s *Space) Walls() []polytope.Fence { return s.inFrame(s.Region.Fences) }

// MaskedPart returns a polytope that holds every state of the Hull for which Mask may have a bit set.
func (s *Space) MaskedPart() *polytope.Polytope {
	if !s.Masked() {
		return &polytope.Polytope{Box: s.Hull.Box, Empty: true}
	}
	r, fences := s.Region, []polytope.Fence(nil)
	if !s.views().byMode && !r.AsksEachPoint() {
		around := polytope.Box{Lo: r.Box.Hi, Hi: r.Box.Lo}.Clone()
		for point := range slices.Chunk(r.Points, len(r.Box.Lo)) {
			around.Include(point)
		}
		for _, box := range r.Boxes {
			around.Include(box.Lo)
			around.Include(box.Hi)
		}
		fences = s.inFrame(around.Fences())
	}
	return polytope.New(s.Hull.Box, fences)
}

// ModesShareMask reports whether there are several modes, and Mask is the same for all.
func (s *Space) ModesShareMask() bool { return len(s.Modes) > 1 && !s.views().byMode }

// Mask returns a bit for each of the n states of a row from u on, which must be within the row's Span. A bit is set
// if no path may be in that state. The mask is valid until the scratch is used again. With a Statistic a row is one
// point, and n must be 1.
func (s *Space) Mask(scratch *Scratch, u []int, n int) []uint64 {
	v, mode := s.views(), s.Mode(u)
	mask := v.region.Mask(&scratch.region, u, n)
	if zone := s.Modes[mode].Zone; zone != Anywhere {
		for _, view := range v.zones[zone] {
			for i, word := range view.Mask(&scratch.other, u, n) {
				mask[i] |= word
			}
		}
	}
	distances := s.Graph.distances()
	if distances == nil {
		return mask
	}
	if s.Reversed {
		mode = len(s.Modes) - 1 - mode
	}
	scratch.point = append(scratch.point[:0], s.clock.Origin...)
	s.clock.Point(scratch.point, u)
	for i := range n {
		if !distances.isEarliest(scratch.point, mode) {
			mask[i>>6] |= 1 << (i & 63)
		}
		for axis, x := range s.clock.Basis[len(u)-1] {
			scratch.point[axis] += x
		}
	}
	return mask
}

// Allows reports whether a path may be in a state.
func (s *Space) Allows(scratch *Scratch, u []int) bool {
	lo, hi := s.Span(u)
	return lo <= u[len(u)-1] && u[len(u)-1] <= hi && (!s.Masked() || s.Mask(scratch, u, 1)[0] == 0)
}

// Ends narrows the part of u's row from lo to hi to the range in which paths may end. If the mask isn't nil, paths
// may not end in the states whose bits are set in it. Ends overwrites u's last coordinate. The space must not be
// reversed.
func (s *Space) Ends(scratch *Scratch, u []int, lo, hi int) (first, last int, mask []uint64) {
	if u[0] < s.Exit.Box.Lo[0] || !s.Modes[s.Mode(u)].Ends {
		return 1, 0, nil
	}
	first, last = s.Exit.Span(u)
	first, last = max(first, lo), min(last, hi)
	if s.Statistic != nil && first <= last {
		if v := s.views().ends; v != nil && v.Blocks(&scratch.other, u) {
			return 1, 0, nil
		}
		more := s.Adds(scratch, s.Modes[s.Mode(u)].AtEnd, u)
		first, last = max(first, s.Statistic.Least-more), min(last, s.Statistic.Most-more)
		return first, last, s.Statistic.failing(scratch, first+more, last+more)
	}
	if v := s.views().ends; v != nil && first <= last {
		u[len(u)-1] = first
		mask = v.Mask(&scratch.other, u, last-first+1)
	}
	return first, last, mask
}

// IsEnd reports whether a path that is allowed to be in a state may end there.
func (s *Space) IsEnd(scratch *Scratch, u []int) bool {
	first, last, mask := s.Ends(scratch, u, u[len(u)-1], u[len(u)-1])
	return first <= last && (mask == nil || mask[0] == 0)
}

// Starts returns a box round the starts that may be open, or false if none is.
func (s *Space) Starts() (polytope.Box, bool) { return s.Graph.Starts().Intersect(s.Region.Bounds()) }

// StartAt writes to u the state in which a path begins at a point of Starts. It returns false if no path may begin
// there. The space must not be reversed.
func (s *Space) StartAt(scratch *Scratch, u, point []int) bool {
	for m, mode := range s.Modes {
		if mode.Starts && s.StartIn(scratch, u, point, m) {
			return true
		}
	}
	return false
}

// StartIn is StartAt for one mode.
func (s *Space) StartIn(scratch *Scratch, u, point []int, mode int) bool {
	clear(u)
	for axis, move := range s.across {
		for i, x := range move {
			u[i] += x * max(point[axis]-s.Frame.Origin[axis], s.Frame.Origin[axis]-point[axis])
		}
	}
	s.SetMode(u, mode)
	if s.Statistic != nil {
		u[len(u)-1] = s.Adds(scratch, s.Modes[mode].AtStart, u)
	}
	return s.Allows(scratch, u)
}
