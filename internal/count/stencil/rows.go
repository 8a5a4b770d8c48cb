package stencil

import (
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A sheet holds the cells of a level that share their first coordinate (see group). Its lanes are all 0 outside the
// range from lo up to end, so only that range has to be cleared when the storage is used again.
type sheet[T lane] struct {
	lanes   []T
	lo, end int
}

// clear zeroes the lanes from one index up to another. It relies on lo and end.
func (s *sheet[T]) clear(from, end int) {
	if from, end = max(from, s.lo), min(end, s.end); from < end {
		clear(s.lanes[from:end])
	}
}

// fill makes a sheet of a stage. Its source is the stage before, which may be the last of another group. For level 0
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
	s.sheets[number-s.lo] = w.made
	if (s.level > w.from || source == nil) && !w.countsTrapped { // a copy was read before it was copied
		w.read(s, number, w.made.lanes)
	}
}

// findSources sets the worker's sources for a mode of a sheet, and reports whether that may have paths. It shifts each
// source so that a cell has the same index as the one that it is added to, counted from the mode's corner.
func (w *worker[T]) findSources(s, before *stage[T], number, mode int) bool {
	if s.level == w.from {
		return before != nil || w.space.Modes[mode].Starts
	}
	w.plain, w.weighed = w.plain[:0], w.weighed[:0]
	for i, a := range w.into[mode] {
		switch source := before.sheet(number - a.sheets); {
		case source == nil:
		case a.factor == 1:
			w.plain = append(w.plain, source.lanes[w.sources[mode][i]:])
		default:
			w.weighed = append(w.weighed, weighed[T]{source.lanes[w.sources[mode][i]:], a.factor})
		}
	}
	return len(w.plain)+len(w.weighed) > 0
}

// fillMode fills the rows of one mode of a sheet, in order, a plane at a time. A plane is the rows that differ only in
// their last coordinate but one.
func (w *worker[T]) fillMode(s, source *stage[T], number, mode int) {
	u, across := w.u, len(w.u)-2
	copy(u, s.box.Lo)
	u[0] = s.level
	w.space.SetMode(u, mode)
	if across <= w.first { // A sheet is one row, so the spans are found for all the sheets at once.
		if s.spans == nil {
			s.spans = make([][]polytope.Interval, len(w.into))
		}
		if s.spans[mode] == nil {
			s.spans[mode] = w.findSpans(nil, s, len(s.sheets))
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
		// Outside the bounding polytope, a copy or a seed may be anything. Only a backward pass never reads a count
		// from there.
		if w.fillsRectangles(&w.window) && (s.level > w.from || w.points != nil && s.level > 0) && isAnywhere {
			w.fillRectangle(s, source, number)
		} else {
			w.spans = w.findSpans(w.spans[:0], s, s.box.Hi[across]-s.box.Lo[across]+1)
			w.fillPlane(s, source, number, w.spans)
		}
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

// fillRectangle fills a rectangle round the allowed states of a plane, whose first state is the worker's u.
func (w *worker[T]) fillRectangle(s, source *stage[T], number int) {
	u, last, made := w.u, len(w.u)-1, w.made
	plane := polytope.Box{Lo: u, Hi: append(append(w.nearest[:0], u[:last-1]...), s.box.Hi[last-1:]...)}
	if !w.within.Box.Contains(u[:last-1]) {
		return
	}
	for i := last - 1; i <= last; i++ {
		lo, hi := w.within.Range(plane, i)
		if u[i], plane.Hi[i] = max(u[i], lo), min(plane.Hi[i], hi); u[i] > plane.Hi[i] {
			return
		}
	}
	rows, span := plane.Hi[last-1]-u[last-1]+1, polytope.Interval{Lo: u[last], Hi: plane.Hi[last]}
	length, stride := (span.Hi-span.Lo+1)*w.width, w.stride[last-1]
	if s.level == w.from || s.masked.Contains(number) || 2*length < stride {
		w.spans = w.spans[:0]
		for range rows {
			w.spans = append(w.spans, span)
		}
		w.fillPlane(s, source, number, w.spans)
		return
	}
	// Adding up the gaps between the rows too costs less than stopping at each.
	from, corner := w.place(u), w.modeCorner(w.space.Mode(u))
	end := from + (rows-1)*stride + length
	w.add(made.lanes[corner:], from-corner, end-corner, s.carries)
	for gap := from + length; gap < end; gap += stride {
		clear(made.lanes[gap : gap+stride-length])
	}
	w.keep(from, end)
}

// keep notes that some lanes of the sheet being made are set, and zeroes those between them and the last that were.
func (w *worker[T]) keep(from, end int) {
	if w.done == 0 {
		w.begun = from
	}
	w.made.clear(w.done, from)
	w.done = end
}

// fillPlane fills some spans of consecutive rows. The worker's u is the first state of the first row.
func (w *worker[T]) fillPlane(s, source *stage[T], number int, spans []polytope.Interval) {
	u, last, width, lanes := w.u, len(w.u)-1, w.width, w.made.lanes
	corner, top := w.modeCorner(w.space.Mode(u)), u[last-1]
	row, stride := w.place(u)-u[last]*width, w.stride[last-1] // a row's place is that of its coordinate 0
	for i, span := range spans {
		if span.Lo > span.Hi {
			continue
		}
		from, end := row+i*stride+span.Lo*width, row+i*stride+(span.Hi+1)*width
		switch u[last-1], u[last] = top+i, span.Lo; {
		case source == nil:
			w.seed(lanes[from:end])
		case s.level == w.from:
			w.copyRow(lanes[from:end], source)
		default:
			w.add(lanes[corner:], from-corner, end-corner, s.carries)
		}
		if w.keep(from, end); s.masked.Contains(number) {
			w.clearBlocked(s, lanes[from:end])
		}
	}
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
			w.lanes.AddTimes(piece, source.lanes[from:], w.width, source.factor)
		}
		if carries {
			w.lanes.Carry(piece, w.width)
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
