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
	weights      *weights
	rays         []stepset.Progression // of the Steps that it has room for
	starts, ends span
	down, up     int  // the least and the most that a step adds
	most         int  // steps in a walk
	hasMarks     bool // on some steps
}

func newLine(own *axis, w *weights, most int) *line {
	l := &line{axis: own, weights: w, most: most}
	l.starts, l.ends = span{own.Starts.Lo, own.Starts.Hi}, span{own.Ends.Lo, own.Ends.Hi}
	tooLong := func(step int) bool { return max(step, -step) >= own.Places }
	steps := slices.DeleteFunc(slices.Clone(own.Steps), tooLong)
	l.rays = stepset.Progressions(steps)
	for _, step := range own.Weighed {
		if !tooLong(step.by) {
			steps, l.hasMarks = append(steps, step.by), l.hasMarks || step.mark != nil
		}
	}
	if len(steps) == 0 {
		l.most = 0
		return l
	}
	l.down, l.up = slices.Min(steps), slices.Max(steps)
	if shortest := max(l.down, -l.up); shortest > 0 { // all go one way
		l.most = min(most, (own.Places-1)/shortest)
	}
	return l
}

// live returns the places at which a walk may be after so many steps, and still reach an end.
func (l *line) live(steps int) span {
	times := func(n, by int) int { return min(n, l.Places) * by }
	reached := span{l.starts.lo + times(steps, l.down), l.starts.hi + times(steps, l.up)}
	near := span{l.ends.lo - times(l.most-steps, max(l.up, 0)), l.ends.hi - times(l.most-steps, min(l.down, 0))}
	return reached.within(near).within(span{l.Open.Lo, l.Open.Hi})
}

// A stepper is the DP along a line, a step at a time.
type stepper struct {
	*line
	arith cells.Arith
	width int
	// Each row has a cell for every place; those outside the span in use hold anything. The first holds the plain
	// walks, and the second, if the line hasMarks, the marked ones.
	rows         [][]uint64
	next, window []uint64

	total           cells.Accumulator
	point           []int // at which a weight is read
	factor, product big.Int
}

func (s *stepper) part(row []uint64, at span) []uint64 {
	if at.lo > at.hi {
		return nil
	}
	return row[at.lo*s.width : (at.hi+1)*s.width]
}

// walks returns the number of plain walks of each length, up to the most. If some have marks, it returns
// the number of marked walks too.
func (l *line) walks(job work.Job, modulus uint64) (counts [2][]*big.Int, err error) {
	s := &stepper{line: l, arith: cells.For(modulus, 2), width: 1, point: make([]int, l.Number+1)}
	if l.weights.signed && modulus == 0 {
		s.arith = s.arith.Signed()
	}
	s.rows, s.next = [][]uint64{make([]uint64, l.Places)}, make([]uint64, l.Places)
	if l.hasMarks {
		s.rows = append(s.rows, make([]uint64, l.Places))
	}
	for i := l.starts.lo; i <= l.starts.hi; i++ {
		s.rows[0][i] = s.arith.One()
	}
	for steps := 0; steps <= l.most && err == nil; steps++ {
		at := l.live(steps)
		for _, row := range s.rows {
			s.clear(row, at, l.Open.Gaps)
		}
		if s.arith.Exact() {
			s.makeRoom(at)
		}
		counts[0] = append(counts[0], s.ending(s.rows[0], at))
		if l.hasMarks || l.AtEnd != nil {
			counts[1] = append(counts[1], s.markedEnding(at))
		}
		if steps < l.most {
			s.step(at, l.live(steps+1))
		}
		err = job.Advance(1 / float64(l.most+1))
	}
	return counts, err
}

// ending returns the walks of a row that are at an end. It leaves those in next.
func (s *stepper) ending(row []uint64, at span) *big.Int {
	ends, count := at.within(s.ends), new(big.Int)
	copy(s.part(s.next, ends), s.part(row, ends))
	s.clear(s.next, ends, s.Ends.Gaps)
	s.total.Add(s.arith, s.part(s.next, ends), s.width, 1)
	s.total.MoveTo(count, s.arith, s.width)
	return s.arith.Reduce(count)
}

// markedEnding returns the marked walks that are at an end, given the plain ones in next.
func (s *stepper) markedEnding(at span) *big.Int {
	count, ends := new(big.Int), at.within(s.ends)
	for place := ends.lo; place <= ends.hi && s.AtEnd != nil; place++ {
		ways := s.arith.Big(&s.product, s.part(s.next, span{place, place}))
		count.Add(count, ways.Mul(ways, s.weightAt(s.AtEnd, place)))
	}
	if s.hasMarks {
		count.Add(count, s.product.Mul(s.ending(s.rows[1], at), s.weights.onMarked))
	}
	return s.arith.Reduce(count)
}

// weightAt returns a weight at a place. It is valid until the next call.
func (s *stepper) weightAt(w *weight, place int) *big.Int {
	s.point[s.Number] = s.First + place
	return s.arith.Reduce(w.At(&s.factor, s.point))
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
	bits := 0.0
	for _, row := range s.rows {
		bits = max(bits, s.arith.Bits(s.part(row, at), s.width))
	}
	bits += math.Log2(float64(len(s.Steps)+2*len(s.Weighed)+s.Places)) + s.weightBits()
	if oldWidth := s.width; bits > s.arith.Capacity(oldWidth) {
		width := s.arith.Width(bits)
		for i, row := range s.rows {
			s.rows[i] = make([]uint64, s.Places*width)
			if at.lo <= at.hi {
				s.arith.Widen(s.rows[i][at.lo*width:(at.hi+1)*width], width, s.part(row, at), oldWidth)
			}
		}
		s.width, s.next = width, make([]uint64, s.Places*width)
	}
}

// weightBits bounds the length of a step's weight, and of its mark.
func (l *line) weightBits() (bits float64) {
	for _, step := range l.Weighed {
		for _, w := range []*weight{step.weight, step.mark} {
			if w != nil {
				bits = max(bits, w.Bits)
			}
		}
	}
	return bits
}

// step replaces the rows by the next ones.
func (s *stepper) step(from, to span) {
	for i := len(s.rows) - 1; i >= 0; i-- {
		s.addRays(s.rows[i], from, to)
		for _, step := range s.Weighed {
			s.addWeighed(s.rows[i], from.moved(step.by).within(to), step.by, step.weight)
			if i == 1 {
				s.addWeighed(s.rows[0], from.moved(step.by).within(to), step.by, step.mark)
			}
		}
		s.rows[i], s.next = s.next, s.rows[i]
	}
}

// addWeighed adds to some places of next what a step brings from a row, times a weight unless that is nil.
func (s *stepper) addWeighed(row []uint64, at span, by int, w *weight) {
	for piece := at; w != nil && piece.lo <= at.hi; piece.lo = piece.hi + 1 {
		if w.Varies() {
			piece.hi = piece.lo
		}
		sums := s.part(s.next, piece)
		s.arith.AddTimesBig(sums, s.part(row, piece.moved(-by)), s.width, s.weightAt(w, piece.lo), &s.product)
		s.arith.Carry(sums, s.width)
	}
}

// addRays sets next to what the steps of weight 1 bring from a row. A ray's steps are added by doubling: the
// window holds what its first 1, 2, 4, … steps bring, and goes into the sum for each bit of their number.
func (s *stepper) addRays(row []uint64, from, to span) {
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
			add(row, from, ray.First)
			continue
		}
		// The window may reach beyond the line, so it has a row of its own, which begins at from.lo.
		has := span{0, min(from.hi+(ray.Count-1)*ray.Stride, to.hi-ray.First) - from.lo}
		s.window = slices.Grow(s.window[:0], has.length()*s.width)[:has.length()*s.width]
		clear(s.window[copy(s.window, s.part(row, from)):])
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
	const productAdds, readSeconds = 6, 60e-9
	reads := 0.0 // of a weight, at each place
	for _, step := range append(slices.Clip(l.Weighed), weighedStep{weight: l.AtEnd}) {
		for _, w := range []*weight{step.weight, step.mark} {
			if w != nil && w.Varies() {
				reads++
			}
		}
	}
	if adds += productAdds * float64(len(l.Weighed)); l.hasMarks {
		adds *= 2
	}
	words, steps := arith.Words(l.bits()), float64(l.most+1)
	return work.Cost{
		Seconds: steps * (stepSeconds + places*((words+1)/2*arith.AddSeconds(adds, false)+reads*readSeconds)),
		Bytes:   steps*(countBytes+8*words) + 2*4*8*words*float64(l.Places),
	}, places
}

// bits bounds the length of the walks' numbers. Those that go one way are fixed by their places.
func (l *line) bits() float64 {
	bits := float64(l.most) * math.Log2(float64(len(l.Steps)+len(l.Weighed)+1))
	if oneWay := l.down > 0 || l.up < 0; oneWay && l.most < l.Places {
		bits = min(bits, float64(l.Places))
	}
	return bits + math.Log2(float64(l.Places)) + float64(l.most)*l.weightBits()
}
