// Package polytope describes the integer points of a box that lie within some half-spaces. The
// code calls a half-space, or its linear inequality, a [Fence]. A DP asks a polytope where
// each row begins and ends, and so never visits a point that a fence rules out.
//
// The box 0..4 × 0..4 with the fences y ≤ x and x+y ≤ 4 holds these points:
//
//	y=2    . . o . .
//	y=1    . o o o .
//	y=0    o o o o o
//
// Its [Polytope.Span] at x=3 is 0..1, and [Polytope.Measure] finds 3 points at x=2.
//
// Everything rests on one operation: to bound one coordinate by a fence, give every other
// term the least value that it has in the box, and divide the room that is left by the
// coefficient. Repeating that for all the fences is known as bounds propagation. It is
// exact when the other coordinates are fixed. Otherwise it may leave a box too large, but
// never loses a point: above, it leaves y in 0..4, since neither fence alone rules out y=4.
//
// A span costs one multiplication for each term of each fence. Coefficients may be of any
// size: a fence uses machine integers if its sums can't overflow in the box, and math/big
// if they can.
package polytope

import (
	"iter"
	"math/rand/v2"
	"slices"
	"sort"
)

// A Polytope is the points of a box that are within some fences. It is immutable.
type Polytope struct {
	Box    Box     // holds every point, but may not be the smallest box that does
	Fences []Fence // only those that cut Box
	Empty  bool    // if true there is no point; if false there may still be none

	// Each of Fences is in one of these, by whether its sums in Box fit an int.
	inWords []wordFence
	inBig   []Fence
}

// New returns the points of the box that are inside the fences.
func New(box Box, fences []Fence) *Polytope {
	loose := cut(box, fences)
	tight := box.Clone()
	if !loose.tighten(tight) {
		return &Polytope{Box: loose.Box, Empty: true}
	}
	return cut(tight, loose.Fences)
}

// cut returns a polytope with the box as it is, and those of the fences that cut it.
func cut(box Box, fences []Fence) *Polytope {
	p := &Polytope{Box: box}
	for _, fence := range fences {
		if !fence.Cuts(box) {
			continue
		}
		p.Fences = append(p.Fences, fence)
		if small, fits := fence.inWords(box); fits {
			p.inWords = append(p.inWords, small)
		} else {
			p.inBig = append(p.inBig, fence)
		}
	}
	return p
}

// With returns the part of p that is inside more fences.
func (p *Polytope) With(fences ...Fence) *Polytope {
	if p.Empty {
		return p
	}
	return New(p.Box, slices.Concat(p.Fences, fences))
}

// Mirror returns the points centre − u, for u in p. A pass that goes backward from a target
// sees the polytope mirrored about that target.
func (p *Polytope) Mirror(centre []int) *Polytope {
	box := p.Box.Clone()
	for axis, c := range centre {
		box.Lo[axis], box.Hi[axis] = c-p.Box.Hi[axis], c-p.Box.Lo[axis]
	}
	fences := make([]Fence, len(p.Fences))
	for i, fence := range p.Fences {
		most := fence.Dot(centre)
		fences[i] = fence.Facing(most.Sub(fence.Max, most))
	}
	mirrored := cut(box, fences)
	mirrored.Empty = p.Empty
	return mirrored
}

// Range returns bounds on one coordinate of those points of p whose other coordinates are
// in the box, which must be within p.Box. The box's own side on that axis is ignored. The
// bounds are exact if the other sides are single values. If lo > hi there are no such
// points.
func (p *Polytope) Range(box Box, axis int) (lo, hi int) {
	if p.Empty {
		return 1, 0
	}
	lo, hi = p.Box.Lo[axis], p.Box.Hi[axis]
	for i := range p.inWords {
		lo, hi = p.inWords[i].narrow(box, axis, lo, hi)
		if lo > hi {
			return 1, 0
		}
	}
	for _, fence := range p.inBig {
		lo, hi = fence.narrow(box, axis, lo, hi)
		if lo > hi {
			return 1, 0
		}
	}
	return lo, hi
}

// Span returns the ends of the row through u: the values that its last coordinate may take,
// given the others. The row is empty if lo > hi.
func (p *Polytope) Span(u []int) (lo, hi int) {
	last := len(u) - 1
	if !p.Box.Contains(u[:last]) {
		return 1, 0
	}
	return p.Range(Box{u, u}, last)
}

// Rows yields in order the rows that have the given first coordinate. For each row it yields the row's first point,
// in a slice that it reuses, and the last coordinate of the row's last point.
func (p *Polytope) Rows(first int) iter.Seq2[[]int, int] {
	return func(yield func([]int, int) bool) {
		if slab, found := p.Slab(first, first); found {
			p.rows(slab.Clone(), slab, 1, yield)
		}
	}
}

// rows yields the rows of a box within the slab, by fixing one axis at each of its values in turn. The earlier axes
// are fixed already.
func (p *Polytope) rows(box, slab Box, axis int, yield func([]int, int) bool) bool {
	lo, hi := p.Range(box, axis)
	lo, hi = max(lo, slab.Lo[axis]), min(hi, slab.Hi[axis])
	for x := lo; x <= hi; x++ {
		box.Lo[axis], box.Hi[axis] = x, x
		if axis == len(box.Lo)-1 {
			more := yield(box.Lo, hi)
			box.Lo[axis], box.Hi[axis] = slab.Lo[axis], slab.Hi[axis]
			return more
		}
		if !p.rows(box, slab, axis+1, yield) {
			return false
		}
	}
	box.Lo[axis], box.Hi[axis] = slab.Lo[axis], slab.Hi[axis]
	return true
}

// Contains reports whether u is a point of p.
func (p *Polytope) Contains(u []int) bool {
	lo, hi := p.Span(u)
	return lo <= u[len(u)-1] && u[len(u)-1] <= hi
}

// tighten shrinks a box within p.Box, in place, and keeps every point of p that
// it held. It returns false if it finds that there are none.
func (p *Polytope) tighten(box Box) bool {
	// What one fence cuts off can let another cut off more. Fences that halve the box on
	// each round are done well within this limit. Those that shave off one point a round
	// could go on for 2^61 rounds; stopping them only leaves the box larger.
	const mostRounds = 128
	before := box.Clone()
	for range mostRounds {
		for i := range p.inWords {
			if !p.inWords[i].tighten(box) {
				return false
			}
		}
		for _, fence := range p.inBig {
			if !fence.tighten(box) {
				return false
			}
		}
		if box.Equal(before) {
			break
		}
		copy(before.Lo, box.Lo)
		copy(before.Hi, box.Hi)
	}
	return !p.Empty
}

// ProbeWork estimates the work of one of Measure's probes, in terms of fences evaluated.
func (p *Polytope) ProbeWork() int {
	const bigCost = 30 // how many terms in ints a term in math/big counts for
	terms := 1
	for i := range p.inWords {
		terms += len(p.inWords[i].terms)
	}
	for _, fence := range p.inBig {
		terms += bigCost * len(fence.Terms)
	}
	return terms * len(p.Box.Lo)
}

// Slab returns a box round the points whose first coordinate is from lo to hi,
// or false if it finds that there are none.
func (p *Polytope) Slab(lo, hi int) (Box, bool) {
	box := p.Box.Clone()
	box.Lo[0], box.Hi[0] = max(lo, box.Lo[0]), min(hi, box.Hi[0])
	return box, box.Lo[0] <= box.Hi[0] && p.tighten(box) && p.shave(box)
}

// shave shrinks a tightened slab further, where its fences hold the points in only together.
// No one of x+y ≤ 1, x+y ≥ 0, x−y ≤ 1 and x−y ≥ 0 bounds x while y is free. But suppose that
// x ≥ 2, and tighten finds no point. So shave tries cutting slices off each side.
func (p *Polytope) shave(box Box) bool {
	const (
		leastPoints = 1 << 12 // a smaller slab is cheap however empty it is
		mostWork    = 1 << 13 // in the units of ProbeWork
		leastShare  = 4       // a side stays unless a quarter of it can go
	)
	if len(p.Fences) < 3 || len(box.Lo) < 3 || (Box{box.Lo[1:], box.Hi[1:]}).Volume() < leastPoints ||
		p.ProbeWork() > mostWork {
		return true
	}
	slice := box.Clone()
	for axis := 1; axis < len(box.Lo); axis++ {
		empty := func(lo, hi int) bool {
			copy(slice.Lo, box.Lo)
			copy(slice.Hi, box.Hi)
			slice.Lo[axis], slice.Hi[axis] = lo, hi
			return !p.tighten(slice)
		}
		lo, hi := box.Lo[axis], box.Hi[axis]
		if empty(lo, lo+(hi-lo)/leastShare) {
			box.Lo[axis] += sort.Search(hi-lo, func(n int) bool { return !empty(lo, lo+n) })
		}
		lo = box.Lo[axis]
		if empty(hi-(hi-lo)/leastShare, hi) {
			box.Hi[axis] -= sort.Search(hi-lo, func(n int) bool { return !empty(hi-n, hi) })
		}
		if !p.tighten(box) {
			return false
		}
	}
	return true
}

// Measure estimates how many points have the given first coordinate, and how many rows
// along the last axis they lie in. With two axes it is exact.
//
// The points are the tips of a tree that fixes one coordinate at each depth. A probe goes
// down that tree at random and multiplies the numbers of choices that it meets. The mean of
// that product is the number of tips (Knuth, "Estimating the efficiency of backtrack
// programs", 1975). The seed is fixed, so the same question always gets the same estimate.
func (p *Polytope) Measure(first int) (points, rows float64) {
	slab, found := p.Slab(first, first)
	if !found {
		return 0, 0
	}
	last := len(slab.Lo) - 1
	probes := 1
	if last > 1 {
		// More probes give a steadier estimate and slower planning. The budget is in the
		// units of ProbeWork, and cuts the probes down where there are many axes or fences.
		const mostProbes, budget = 48, 20000
		probes = min(mostProbes, 1+budget/p.ProbeWork())
	}
	random := rand.New(rand.NewPCG(uint64(first), 0))
	box := slab.Clone()
	for probe := range probes {
		copy(box.Lo, slab.Lo)
		copy(box.Hi, slab.Hi)
		branches := 1.0
		for axis := 1; axis <= last; axis++ {
			lo, hi := p.Range(box, axis)
			lo, hi = max(lo, slab.Lo[axis]), min(hi, slab.Hi[axis])
			if lo > hi {
				break
			}
			if axis == last {
				rows += branches
				points += branches * float64(hi-lo+1)
			}
			const absurd = 1e200 // a cap that keeps the callers' products of this finite
			branches = min(branches*float64(hi-lo+1), absurd)
			place := random.Float64()
			if axis == 1 { // each probe gets its own stretch of this axis, which lowers the variance
				place = (float64(probe) + place) / float64(probes)
			}
			box.Lo[axis] = min(hi, lo+int(place*float64(hi-lo+1)))
			box.Hi[axis] = box.Lo[axis]
		}
	}
	return points / float64(probes), rows / float64(probes)
}

// Only returns the polytope that has one point.
func Only(u []int) *Polytope { return &Polytope{Box: Box{Lo: u, Hi: u}} }

// An Interval is the whole numbers from Lo to Hi. It is empty if Lo > Hi.
type Interval struct{ Lo, Hi int }

// Contains reports whether the interval holds a number.
func (i Interval) Contains(x int) bool { return i.Lo <= x && x <= i.Hi }

// NarrowRows cuts each of some intervals back to the Span of one row. The first row is the one through u, and the
// others follow it along the last axis but one. NarrowRows is several times as fast as asking for each Span.
func (p *Polytope) NarrowRows(u []int, rows []Interval) {
	last, across := len(u)-1, len(u)-2
	first, end := max(p.Box.Lo[across]-u[across], 0), min(p.Box.Hi[across]-u[across]+1, len(rows))
	if p.Empty || first >= end || !p.Box.Contains(u[:across]) {
		first, end = 0, 0
	}
	all := Interval{p.Box.Hi[last], p.Box.Lo[last]} // holds every row that isn't empty
	for i, row := range rows {
		row = Interval{max(row.Lo, p.Box.Lo[last]), min(row.Hi, p.Box.Hi[last])}
		if i < first || i >= end || row.Lo > row.Hi {
			row = Interval{1, 0}
		} else {
			all = Interval{min(all.Lo, row.Lo), max(all.Hi, row.Hi)}
		}
		rows[i] = row
	}
	start := u[across]
	u[across], rows = start+first, rows[first:end]
	for i := 0; i < len(p.inWords) && len(rows) > 0; i++ {
		p.inWords[i].narrowRows(u, rows, all)
	}
	for i := 0; i < len(rows) && len(p.inBig) > 0; i, u[across] = i+1, u[across]+1 {
		for _, fence := range p.inBig {
			rows[i].Lo, rows[i].Hi = fence.narrow(Box{u, u}, last, rows[i].Lo, rows[i].Hi)
		}
	}
	u[across] = start
}

// narrowRows does the work of NarrowRows for one fence. The rows must be within the polytope's box, and within the
// interval all.
func (f *wordFence) narrowRows(u []int, rows []Interval, all Interval) {
	room, slope, loss := f.most, 0, 0 // each row has less room than the one before, by the loss
	for _, t := range f.terms {
		if t.axis == len(u)-1 {
			slope = t.coef
			continue
		}
		if room -= t.coef * u[t.axis]; t.axis == len(u)-2 {
			loss = t.coef
		}
	}
	// Begin with the row that has the least room, and stop at the first that has enough for any interval.
	i, next, enough := 0, 1, max(slope*all.Lo, slope*all.Hi)
	if loss > 0 {
		i, next = len(rows)-1, -1
	}
	for ; uint(i) < uint(len(rows)) && room-i*loss < enough; i += next {
		// Most fences cut few rows, and this test spares the others a division.
		if row := &rows[i]; max(slope*row.Lo, slope*row.Hi) > room-i*loss && row.Lo <= row.Hi {
			row.Lo, row.Hi = narrowBy(slope, room-i*loss, row.Lo, row.Hi)
		}
	}
}
