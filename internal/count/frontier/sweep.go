package frontier

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file turns a board into a list of decisions, each of which is whether to link two items. A path is then a
// set of links that makes one ring, in which each item has two links or none.
//
// For a self-avoiding path the items are the points, and the links are edges. Two more items, the terminals, are
// linked to each other before the sweep begins. One terminal may be linked to any start and the other to any end,
// which turns the path into a ring. A closed path is a ring already, and has no terminals. For a trail the items
// are the edges, and a link joins two edges at a point.

// A level is one decision, and then the checks on the items that have had their last chance of a link. It is a
// level of the decision diagram, and has nothing to do with the levels of a DP along the paths.
type level struct {
	link   [2]int // the slots of the items, or noLink
	checks []check
	// otherwise is checked first, if the link isn't made.
	otherwise []check
	rename    []int // unless nil, the slot to which each item then moves

	items [2]int // a point's place in the sweep, an edge's number, or a terminal
	place int    // of the point at which the link is made
	// These are for estimates: the items on the frontier after the level, and those that may have two links.
	live, fillable int
}

var noLink = [2]int{-1, -1}

// The terminals.
const fromStart, toEnd = -1, -2

// A check is what must be true of an item's links. To shut an item is to mark it as if it had two.
type check struct {
	slot int
	kind checkKind
}

type checkKind int

const (
	bothOrNone checkKind = iota // the item must have two links or none, and then leaves the frontier
	both                        // the item must have two links, and then leaves the frontier
	oneOrNone                   // a trail's edge must have at most one link at its first point; with none, it is shut
	none                        // a stop at which the path doesn't end must have no link, and is shut
	never                       // no state passes, since the path must end at this stop
)

// A sweeper makes the levels, for a slice of the board at a time. A slice is the points that have one value on the
// longest axis.
type sweeper struct {
	*board
	area    int   // points in a slice
	strides []int // what each step adds to a point's place
	slice   int   // the next, from 0

	slotOf map[int]int // of each item on the frontier, which is numbered from the slice's first point
	used   uint        // a bit for each slot
	links  [slots]int  // how many each item has had the chance of
	levels []level
	cycles int // how many more edges than points the last slice has added
}

var errTooWide = fault.Limitf("the region is too wide for a sweep")

// newSweeper returns nil if the board's slices are far too large.
func (b *board) newSweeper() *sweeper {
	const mostArea, longestStep = 1 << 16, 1 << 20
	s := &sweeper{board: b, area: 1, strides: make([]int, b.graph.Steps.Len()), slotOf: map[int]int{}}
	for i, axis := range slices.Backward(b.axes) {
		for step, vector := range b.graph.Steps.Vectors() {
			if vector[axis] > longestStep || i > 0 && b.side(axis) > mostArea/s.area {
				return nil
			}
			s.strides[step] += vector[axis] * s.area
		}
		if i > 0 {
			s.area *= b.side(axis)
		}
	}
	if !b.Closed {
		s.slot(fromStart)
		s.slot(toEnd)
	}
	return s
}

// first returns the state before any level.
func (s *sweeper) first() (first state) {
	if !s.Closed {
		first.join(0, 1)
	}
	return first
}

func (s *sweeper) slices() int { return s.side(s.axes[0]) }

// pointAt returns the point that has a place in the sweep, counted from the start of some slice.
func (s *sweeper) pointAt(slice, place int) []int {
	point := slices.Clone(s.box.Lo)
	for _, axis := range slices.Backward(s.axes[1:]) {
		point[axis], place = point[axis]+place%s.side(axis), place/s.side(axis)
	}
	point[s.axes[0]] += slice + place
	return point
}

// next returns the levels of the next slice. After any two slices with the same levels, the items are in the same
// slots.
func (s *sweeper) next() ([]level, error) {
	s.levels, s.cycles = []level{{link: noLink}}, 0
	for place := range s.area {
		point := s.pointAt(s.slice, place)
		switch {
		case !s.isOpen(point):
		case s.OfEdges:
			s.linkEdges(point, place)
		default:
			s.linkPoint(point, place)
		}
		if !s.Closed && slices.Equal(point, s.starts.Hi) {
			s.check(fromStart, both)
		}
		if !s.Closed && slices.Equal(point, s.ends.Hi) {
			s.check(toEnd, both)
		}
		if s.used >= 1<<slots {
			return nil, errTooWide
		}
	}
	s.renumber()
	s.slice++
	if first := &s.levels[0]; first.checks == nil && first.rename == nil {
		return s.levels[1:], nil
	}
	return s.levels, nil
}

// terminalsAt returns the terminals that may be linked at an open point.
func (s *sweeper) terminalsAt(point []int) (terminals []int) {
	if !s.Closed && s.starts.Contains(point) {
		terminals = append(terminals, fromStart)
	}
	if !s.Closed && s.ends.Contains(point) && !s.blocksEnd(point) {
		terminals = append(terminals, toEnd)
	}
	return terminals
}

func (s *sweeper) linkPoint(point []int, place int) {
	terminals := s.terminalsAt(point)
	if s.stops(point) {
		terminals = s.linkStop(point, place, terminals)
	}
	for _, terminal := range terminals {
		s.link(terminal, place, place)
	}
	for _, step := range s.forward {
		if s.leadsOn(point, step) {
			s.link(place, place+s.strides[step], place)
			s.cycles++
		}
	}
	s.cycles--
	if s.isRequired(point) {
		s.check(place, both)
	} else {
		s.check(place, bothOrNone)
	}
}

// linkStop lets a path land on a point only as it ends there. It returns the other terminals.
func (s *sweeper) linkStop(point []int, place int, terminals []int) []int {
	if slices.Contains(terminals, toEnd) {
		s.link(toEnd, place, place)
	} else {
		s.levels = append(s.levels, level{link: noLink})
	}
	unused := check{s.slot(place), none}
	if s.isRequired(point) {
		unused.kind = never
	}
	s.levels[len(s.levels)-1].otherwise = []check{unused}
	return slices.DeleteFunc(terminals, func(terminal int) bool { return terminal == toEnd })
}

func (s *sweeper) linkEdges(point []int, place int) {
	var behind, ahead []int
	for i, step := range s.forward {
		if s.leadsOn(point, s.opposite(step)) {
			behind = append(behind, (place-s.strides[step]+s.lag())*len(s.forward)+i)
		}
		if s.leadsOn(point, step) {
			ahead = append(ahead, (place+s.lag())*len(s.forward)+i)
		}
	}
	s.cycles += len(ahead) - 1
	items := slices.Concat(s.terminalsAt(point), behind, ahead)
	for i, item := range items {
		for _, other := range items[i+1:] {
			if item == toEnd || other == toEnd || !s.stops(point) {
				s.link(item, other, place)
			}
		}
		if slices.Contains(behind, item) {
			s.check(item, bothOrNone)
		} else if item >= 0 {
			s.check(item, oneOrNone)
		}
	}
}

// lag is added to the place of an edge's first point, so that its number isn't negative, as a terminal's is.
func (s *sweeper) lag() int { return slices.Max(s.strides) + s.area }

func (s *sweeper) opposite(step stepset.Index) stepset.Index {
	steps := s.graph.Steps.Vectors()
	isOpposite := func(v []int) bool { return slices.Equal(v, vec.Negated(steps[step])) }
	return stepset.Index(slices.IndexFunc(steps, isOpposite))
}

// perSlice returns how much higher an item's number is than that of the same one in the slice before.
func (s *sweeper) perSlice() int {
	if s.OfEdges {
		return s.area * len(s.forward)
	}
	return s.area
}

// slot returns an item's slot, and brings the item to the frontier if it is new. If the frontier is full, it returns
// a slot past the last, for next to report.
func (s *sweeper) slot(item int) int {
	slot, found := s.slotOf[item]
	if !found {
		slot = min(bits.TrailingZeros(^s.used), slots)
		s.slotOf[item], s.used, s.links[slot%slots] = slot, s.used|1<<slot, 0
	}
	return slot
}

func (s *sweeper) link(a, b, place int) {
	l := level{items: [2]int{a, b}, place: s.slice*s.area + place}
	for i, item := range l.items {
		if l.link[i] = s.slot(item); item >= 0 {
			l.items[i] += s.slice * s.perSlice()
		}
		s.links[l.link[i]%slots]++
	}
	s.levels = append(s.levels, l)
	s.measure()
}

func (s *sweeper) check(item int, kind checkKind) {
	slot, last := s.slot(item), &s.levels[len(s.levels)-1]
	last.checks = append(last.checks, check{slot, kind})
	if kind == oneOrNone {
		s.links[slot%slots] = 1
	} else if slot < slots {
		delete(s.slotOf, item)
		s.used &^= 1 << slot
	}
	s.measure()
}

// measure notes the size of the frontier in the last level.
func (s *sweeper) measure() {
	last := &s.levels[len(s.levels)-1]
	last.live, last.fillable = bits.OnesCount(s.used), 0
	for slot, links := range s.links {
		if s.used>>slot&1 != 0 && links > 1 {
			last.fillable++
		}
	}
}

// renumber counts the items from the next slice, and gives them the first slots in order.
func (s *sweeper) renumber() {
	rename, slotOf, links := make([]int, slots), map[int]int{}, s.links
	for slot, item := range slices.Sorted(maps.Keys(s.slotOf)) {
		rename[s.slotOf[item]], s.links[slot] = slot, links[s.slotOf[item]]
		if item >= 0 {
			item -= s.perSlice()
		}
		slotOf[item] = slot
	}
	s.levels[len(s.levels)-1].rename, s.slotOf, s.used = rename, slotOf, 1<<len(slotOf)-1
}
