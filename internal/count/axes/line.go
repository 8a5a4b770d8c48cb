package axes

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A span is the places from lo to hi, and has none if lo > hi.
type span struct{ lo, hi int }

func (s span) within(other span) span { return span{max(s.lo, other.lo), min(s.hi, other.hi)} }
func (s span) moved(by int) span      { return span{s.lo + by, s.hi + by} }
func (s span) length() int            { return max(s.hi-s.lo+1, 0) }

// A line is an axis, with what its DP needs to know.
type line struct {
	*axis
	rays         []stepset.Progression // of the steps that it has room for
	starts, ends span
	down, up     int // the furthest that a step goes; 0 if none goes that way
	most         int // steps in a walk
}

func newLine(own *axis, most int) *line {
	l := &line{axis: own, most: most, starts: span{own.Starts.Lo, own.Starts.Hi}, ends: span{own.Ends.Lo, own.Ends.Hi}}
	steps := slices.DeleteFunc(slices.Clone(own.Steps), func(step int) bool { return max(step, -step) >= own.Places })
	l.rays = stepset.Progressions(steps)
	if len(steps) == 0 {
		l.most = 0
		return l
	}
	l.down, l.up = min(steps[0], 0), max(steps[len(steps)-1], 0)
	if shortest := max(steps[0], -steps[len(steps)-1]); shortest > 0 { // all go one way
		l.most = min(most, (own.Places-1)/shortest)
	}
	return l
}

// live returns the places at which a walk may be after so many steps, and still reach an end.
func (l *line) live(steps int) span {
	times := func(n, by int) int { return min(n, l.Places) * by }
	reached := span{l.starts.lo + times(steps, l.down), l.starts.hi + times(steps, l.up)}
	near := span{l.ends.lo - times(l.most-steps, l.up), l.ends.hi - times(l.most-steps, l.down)}
	return reached.within(near).within(span{l.Open.Lo, l.Open.Hi})
}

// A stepper is the DP along a line, a step at a time.
type stepper struct {
	*line
	arith     cells.Arith
	width     int
	row, next []uint64 // each has a cell for every place; those outside the span in use hold anything
	window    []uint64
}

func (s *stepper) part(row []uint64, at span) []uint64 {
	if at.lo > at.hi {
		return nil
	}
	return row[at.lo*s.width : (at.hi+1)*s.width]
}

// walks returns the number of walks of each length, up to the most.
func (l *line) walks(job work.Job, modulus uint64) (counts []*big.Int, err error) {
	s := &stepper{line: l, arith: cells.For(modulus, 2), width: 1}
	s.row, s.next = make([]uint64, l.Places), make([]uint64, l.Places)
	for i := l.starts.lo; i <= l.starts.hi; i++ {
		s.row[i] = s.arith.One()
	}
	var total cells.Accumulator
	for steps := 0; steps <= l.most && err == nil; steps++ {
		at := l.live(steps)
		s.clear(s.row, at, l.Open.Gaps)
		if s.arith.Exact() {
			s.makeRoom(at)
		}
		ends, count := at.within(l.ends), new(big.Int)
		copy(s.part(s.next, ends), s.part(s.row, ends))
		s.clear(s.next, ends, l.Ends.Gaps)
		total.Add(s.arith, s.part(s.next, ends), s.width, 1)
		total.MoveTo(count, s.arith, s.width)
		counts = append(counts, s.arith.Reduce(count))
		if steps < l.most {
			s.step(at, l.live(steps+1))
		}
		err = job.Advance(1 / float64(l.most+1))
	}
	return counts, err
}

// clear zeroes the cells of some places, which ascend.
func (s *stepper) clear(row []uint64, at span, places []int) {
	first, _ := slices.BinarySearch(places, at.lo)
	for i := first; i < len(places) && places[i] <= at.hi; i++ {
		clear(s.part(row, span{places[i], places[i]}))
	}
}

// makeRoom widens the cells, unless they can hold a sum over the steps, or over the places.
func (s *stepper) makeRoom(at span) {
	old := s.part(s.row, at)
	bits := s.arith.Bits(old, s.width) + math.Log2(float64(len(s.Steps)+s.Places))
	if oldWidth := s.width; bits > s.arith.Capacity(oldWidth) {
		s.width = s.arith.Width(bits)
		size := s.Places * s.width
		s.row, s.next = make([]uint64, size), make([]uint64, size)
		s.arith.Widen(s.part(s.row, at), s.width, old, oldWidth)
	}
}

// step replaces the row by the next. A ray's steps are added by doubling: the window holds what
// its first 1, 2, 4, … steps bring, and goes into the sum for each bit of their number.
func (s *stepper) step(from, to span) {
	clear(s.part(s.next, to))
	load := 1
	add := func(source []uint64, has span, by int) {
		at := has.moved(by).within(to)
		s.arith.Add(s.part(s.next, at), s.part(source, at.moved(-by)))
		if load++; load == s.arith.MaxLoad() {
			s.arith.Carry(s.part(s.next, to), s.width)
			load = 1
		}
	}
	for _, ray := range s.rays {
		if ray.Count == 1 {
			add(s.row, from, ray.First)
			continue
		}
		// The window may reach beyond the line, so it has a row of its own, which begins at from.lo.
		has := span{0, min(from.hi+(ray.Count-1)*ray.Stride, to.hi-ray.First) - from.lo}
		s.window = slices.Grow(s.window[:0], has.length()*s.width)[:has.length()*s.width]
		clear(s.window[copy(s.window, s.part(s.row, from)):])
		for size, done := 1, 0; done < ray.Count; size *= 2 {
			if ray.Count&size != 0 {
				add(s.window, has, from.lo+ray.First+done*ray.Stride)
				done += size
			}
			at := span{size * ray.Stride, has.hi}
			s.arith.Add(s.part(s.window, at), s.part(s.window, at.moved(-at.lo)))
			s.arith.Carry(s.window, s.width)
		}
	}
	s.arith.Carry(s.part(s.next, to), s.width)
	s.row, s.next = s.next, s.row
}

// cost estimates walks, and returns how many cells a step has too.
func (l *line) cost(modulus uint64) (_ work.Cost, places float64) {
	const stepSeconds, countBytes = 300e-9, 64
	arith, adds := cells.For(modulus, 2), 3.0
	for _, ray := range l.rays {
		adds += 1 + 3*math.Log2(float64(ray.Count))
	}
	for _, quarter := range []int{0, 1, 2, 3} {
		places += float64(l.live(l.most/8*(2*quarter+1)).length()) / 4
	}
	words, steps := arith.Words(l.bits()), float64(l.most+1)
	return work.Cost{
		Seconds: steps * (stepSeconds + places*(words+1)/2*arith.AddSeconds(adds, false)),
		Bytes:   steps*(countBytes+8*words) + 2*4*8*words*float64(l.Places),
	}, places
}

// bits bounds the length of the walks' numbers. Those that go one way are fixed by their places.
func (l *line) bits() float64 {
	bits := float64(l.most) * math.Log2(float64(len(l.Steps)+1))
	if l.most < l.Places && (l.down == 0 || l.up == 0) && !slices.Contains(l.Steps, 0) {
		bits = min(bits, float64(l.Places))
	}
	return bits + math.Log2(float64(l.Places))
}
