package stencil

import (
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A slice's lanes are all 0, but for those from lo up to end. So the next to use its storage need clear only those.
type slice[T lane] struct {
	lanes   []T
	lo, end int
}

// clear zeroes the lanes from one index up to another. It relies on lo and end.
func (s *slice[T]) clear(from, end int) {
	if from, end = max(from, s.lo), min(end, s.end); from < end {
		clear(s.lanes[from:end])
	}
}

// fill makes a slice of a stage. Its source is the stage before, which may be the last of another group. For level 0
// that is nil. Every cell that is not allowed becomes 0.
func (w *worker[T]) fill(s, source *stage[T], number int) {
	w.made, w.begun, w.done = w.take(), 0, 0
	for mode := range w.into {
		if w.findSources(s, source, number, mode) {
			w.fillMode(s, source, number, mode)
		}
	}
	if w.done == 0 {
		w.spare = append(w.spare, w.made)
		return
	}
	w.made.clear(w.done, w.made.end)
	w.made.lo, w.made.end = w.begun, w.done
	s.slices[number-s.lo] = w.made
	if (s.level > w.from || source == nil) && !w.countsTrapped { // a copy was read before it was copied
		w.read(s, number, w.made.lanes)
	}
}

// findSources sets the worker's sources for a mode of a slice, and reports whether that may have paths. It shifts each
// source so that a cell has the same index as the one that it is added to, counted from the mode's corner.
func (w *worker[T]) findSources(s, before *stage[T], number, mode int) bool {
	if s.level == w.from {
		return before != nil || w.space.Modes[mode].Starts
	}
	w.plain, w.weighed = w.plain[:0], w.weighed[:0]
	for i, a := range w.into[mode] {
		switch source := before.slice(number - a.slices); {
		case source == nil:
		case a.factor == 1:
			w.plain = append(w.plain, source.lanes[w.sources[mode][i]:])
		default:
			w.weighed = append(w.weighed, weighed[T]{source.lanes[w.sources[mode][i]:], a.factor})
		}
	}
	return len(w.plain)+len(w.weighed) > 0
}

// fillMode fills the rows of one mode of a slice, in order, a plane at a time. A plane is the rows that differ only in
// their last coordinate but one.
func (w *worker[T]) fillMode(s, source *stage[T], number, mode int) {
	u, across := w.u, len(w.u)-2
	copy(u, s.box.Lo)
	u[0] = s.level
	w.space.SetMode(u, mode)
	if across <= w.first { // A slice is one row, so the spans are found for all the slices at once.
		if s.spans == nil {
			s.spans = make([][]polytope.Interval, len(w.into))
		}
		if s.spans[mode] == nil {
			s.spans[mode] = w.findSpans(nil, s, len(s.slices))
		}
		u[across] += number - s.lo
		w.fillPlane(s, source, number, s.spans[mode][number-s.lo:][:1])
		return
	}
	u[w.first] = number
	isAnywhere := w.space.Modes[mode].Zone == graph.Anywhere
	between := polytope.Box{Lo: s.box.Lo[w.first+1 : across], Hi: s.box.Hi[w.first+1 : across]}
	for more := true; more; more = between.Next(u[w.first+1 : across]) {
		u[across], u[across+1] = s.box.Lo[across], s.box.Lo[across+1]
		// Outside the hull, a copy or a seed may be anything. Only a backward pass never reads a count from there.
		if w.fillsRectangles(&w.window) && (s.level > w.from || w.points != nil && s.level > 0) && isAnywhere {
			w.spans = w.findRectangle(w.spans[:0], s)
		} else {
			w.spans = w.findSpans(w.spans[:0], s, s.box.Hi[across]-s.box.Lo[across]+1)
		}
		w.fillPlane(s, source, number, w.spans)
	}
}

// findSpans appends the allowed parts of so many rows of a stage, from that of the worker's u on.
func (w *worker[T]) findSpans(spans []polytope.Interval, s *stage[T], rows int) []polytope.Interval {
	last := len(w.u) - 1
	spans = slices.Grow(spans, rows)[:rows]
	for i := range spans {
		spans[i] = polytope.Interval{Lo: s.box.Lo[last], Hi: s.box.Hi[last]}
	}
	w.within.NarrowRows(w.u, spans)
	if zone := w.space.Modes[w.space.Mode(w.u)].Zone; zone != graph.Anywhere {
		w.space.Zones[zone].NarrowRows(w.u, spans)
	}
	if s.level == 0 {
		w.space.Entry.NarrowRows(w.u, spans)
	}
	return spans
}

// findRectangle is like findSpans, but gives a rectangle round the allowed states. It moves u to the first of its rows.
func (w *worker[T]) findRectangle(spans []polytope.Interval, s *stage[T]) []polytope.Interval {
	across := len(w.u) - 2
	plane := polytope.Box{Lo: w.u, Hi: append(append(w.nearest[:0], w.u[:across]...), s.box.Hi[across:]...)}
	if !w.within.Box.Contains(w.u[:across]) {
		return spans
	}
	for i := across; i < len(w.u); i++ {
		lo, hi := w.within.Range(plane, i)
		if plane.Lo[i], plane.Hi[i] = max(plane.Lo[i], lo), min(plane.Hi[i], hi); plane.Lo[i] > plane.Hi[i] {
			return spans
		}
	}
	for range plane.Hi[across] - plane.Lo[across] + 1 {
		spans = append(spans, polytope.Interval{Lo: plane.Lo[across+1], Hi: plane.Hi[across+1]})
	}
	return spans
}

// fillPlane fills some spans of consecutive rows. The worker's u is the first state of the first row.
func (w *worker[T]) fillPlane(s, source *stage[T], number int, spans []polytope.Interval) {
	u, last, width, made := w.u, len(w.u)-1, w.width, w.made
	corner, top := w.modeCorner(w.space.Mode(u)), u[last-1]
	row, stride := w.place(u)-u[last]*width, w.stride[last-1] // a row's place is that of its coordinate 0
	isMasked, isAdded := s.masked.Lo <= number && number <= s.masked.Hi, false
	if from, end, filled := extent(spans, width, stride); s.level > w.from && filled > 0 && 4*filled >= 3*(end-from) {
		// Adding up the gaps between the rows too costs less than stopping at each.
		w.add(made.lanes[corner:], row+from-corner, row+end-corner, s.carries)
		made.lo, made.end, isAdded = min(made.lo, row+from), max(made.end, row+end), true
	}
	done := w.done
	for i, span := range spans {
		if span.Lo > span.Hi {
			continue
		}
		from, end := row+i*stride+span.Lo*width, row+i*stride+(span.Hi+1)*width
		if done == 0 {
			w.begun = from
		}
		made.clear(done, from)
		if done = end; isAdded && !isMasked {
			continue
		}
		switch u[last-1], u[last] = top+i, span.Lo; {
		case isAdded:
		case source == nil:
			w.seed(made.lanes[from:end])
		case s.level == w.from:
			w.copyRow(made.lanes[from:end], source)
		default:
			w.add(made.lanes[corner:], from-corner, end-corner, s.carries)
		}
		if isMasked {
			w.clearBlocked(s, made.lanes[from:end])
		}
	}
	w.done = done
}

// extent returns where the first of some spans begins and the last one ends, and how many lanes they fill.
func extent(spans []polytope.Interval, width, stride int) (from, end, filled int) {
	for i, span := range spans {
		if span.Lo > span.Hi {
			continue
		}
		if filled == 0 {
			from = i*stride + span.Lo*width
		}
		end, filled = i*stride+(span.Hi+1)*width, filled+(span.Hi+1-span.Lo)*width
	}
	return from, end, filled
}

// clearBlocked zeroes the cells of a row in which no path may be. Its first state is the worker's u.
func (w *worker[T]) clearBlocked(s *stage[T], row []T) {
	if mask := w.space.Mask(&w.scratch, w.u, len(row)/w.width); !cells.IsZero(mask) {
		if w.countsTrapped {
			w.readTrapped(s, row, mask)
		}
		w.lanes.clearMasked(row, w.width, mask)
	}
}

// add sets some lanes to the sum of the worker's sources. If that takes several passes, it goes in pieces that stay in
// the nearest cache.
func (w *worker[T]) add(lanes []T, from, end int, carries bool) {
	if len(w.weighed) == 0 && !carries {
		w.sum(lanes, w.plain, from, end, w.modulus)
		return
	}
	for size := max(pieceLanes/w.width, 1) * w.width; from < end; from += size {
		piece := lanes[from:min(from+size, end)]
		if len(w.plain) > 0 {
			w.sum(lanes, w.plain, from, from+len(piece), w.modulus)
		} else {
			clear(piece)
		}
		for _, source := range w.weighed {
			w.lanes.addTimes(piece, source.lanes[from:], w.width, source.factor)
		}
		if carries {
			w.lanes.carry(piece, w.width)
		}
	}
}

// pieceLanes is the size of a piece. Tests force it down.
var pieceLanes = 1 << 11

// copyRow copies a row, whose first state is the worker's u, from the last stage of the group before. A state that
// that stage has not kept gets the count of the nearest one that it has.
func (w *worker[T]) copyRow(row []T, source *stage[T]) {
	kept, nearest, last, width := source.box, w.nearest, len(w.u)-1, w.width
	for i, x := range w.u {
		nearest[i] = min(max(x, kept.Lo[i]), kept.Hi[i])
	}
	// The lanes from lo up to hi are copied, and the others repeat the first or the last cell of those.
	lo := min(max(kept.Lo[last]-w.u[last], 0)*width, len(row)-width)
	hi := min(lo+(kept.Hi[last]-nearest[last]+1)*width, len(row))
	copied := w.copied.lanes[w.before.place(nearest):][:(hi-lo)/width*w.before.width]
	w.lanes.convert(row[lo:hi], w.format, copied, w.before.format)
	for i := lo - 1; i >= 0; i-- {
		row[i] = row[i+width]
	}
	for ; hi < len(row); hi += width {
		copy(row[hi:], row[hi-width:hi])
	}
}

// seed puts a 1 in each state of a row where paths begin. For a backward pass, those are the states where they end.
func (w *worker[T]) seed(row []T) {
	spread := w.space.Graph.Spread
	isTested := w.points != nil && spread != nil && !spread.Ends.OnlyFences()
	clear(row)
	for u := slices.Clone(w.u); len(row) > 0; row, u[len(u)-1] = row[w.width:], u[len(u)-1]+1 {
		if !isTested || w.points.IsEnd(&w.scratch, vec.Difference(w.space.Centre, u)) {
			row[0] = T(w.arith.One())
		}
	}
}
