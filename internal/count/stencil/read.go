package stencil

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A reader adds up the paths that end, as a pass goes by them.
type reader struct {
	*course
	advance func(job work.Job, level int) error

	ends    []*reading // of the request; nil where no path can get
	onLevel map[int][]*reading
	// running is nil unless each end needs the readings of the earlier levels too. Each of the levels then has one.
	running *sum
	levels  polytope.Interval
	summed  int // the last level that is in the running sum

	lastAlive int // no later level has a path, or one that rounding has left
}

// A reading is the paths that end in a box of states on one level.
type reading struct {
	level int
	box   polytope.Box
	sum
}

// readsStates reports whether each end of a request is one point on one level.
func readsStates(r *method.Request) bool {
	return r.Want == method.EachEnd && r.Ends[0].To != nil && !r.Cumulative
}

func newReader(c *course, r *method.Request) (*reader, error) {
	exit := c.space.Exit.Box
	reader := &reader{course: c, onLevel: map[int][]*reading{}, lastAlive: math.MaxInt}
	reader.levels = polytope.Interval{Lo: exit.Lo[0], Hi: exit.Hi[0]}
	if r.Want == method.Total || r.Cumulative || c.countsTrapped {
		reader.running = new(sum)
	}
	if c.countsTrapped {
		reader.levels.Lo = 0
	}
	reader.summed = reader.levels.Lo - 1
	if r.Want == method.Total {
		reader.ends = []*reading{{level: c.space.Last}}
	}
	for i, end := range r.Ends {
		own := &reading{level: end.Length, box: exit}
		if i > 0 && end.Equal(r.Ends[i-1]) {
			reader.ends = append(reader.ends, reader.ends[i-1])
			continue
		}
		if readsStates(r) {
			u, err := c.space.Locate(end)
			if err != nil {
				return nil, err
			}
			if u == nil {
				reader.ends = append(reader.ends, nil)
				continue
			}
			own.level, own.box = u[0], polytope.Box{Lo: u, Hi: slices.Clone(u)}
			c.space.SetMode(own.box.Hi, len(c.into)-1)
		}
		if reader.ends = append(reader.ends, own); reader.running == nil {
			reader.onLevel[own.level] = append(reader.onLevel[own.level], own)
		}
	}
	return reader, nil
}

// expect readies the readings of a window's levels, before any goroutine makes those.
func (r *reader) expect(w *window) {
	r.rounding.note(w)
	for level := w.from + min(w.from, 1); level <= w.to; level++ {
		if r.running != nil && r.levels.Lo <= level && level <= r.levels.Hi {
			r.onLevel[level] = []*reading{{level: level, box: r.space.Exit.Box}}
		}
		for _, own := range r.onLevel[level] {
			if own.shift = w.shift; !r.countsTrapped {
				r.rounding.bound(&own.lost, level, r.bits(level)-float64(w.shift))
			}
		}
	}
}

// read adds to the readings of a stage's level the paths that end in one of its slices.
func (w *worker[T]) read(s *stage[T], number int, lanes []T) {
	u, last := w.u, len(w.u)-1
	for _, own := range s.readings {
		if numbers := w.slicesOf(own.box); number < numbers.Lo || number > numbers.Hi {
			continue
		}
		box := own.box.Clone()
		if box.Lo[0], box.Hi[0] = s.level, s.level; w.isSliced() {
			box.Lo[w.first], box.Hi[w.first] = number, number
		}
		box, more := box.Intersect(s.box)
		for copy(u, box.Lo); more; more = box.Next(u[:last]) {
			lo, hi, mask := w.space.Ends(&w.scratch, u, box.Lo[last], box.Hi[last])
			if lo > hi {
				continue
			}
			u[last] = lo
			row := lanes[w.place(u):][:(hi-lo+1)*w.width]
			if mask != nil {
				row = slices.Clone(row)
				w.lanes.clearMasked(row, w.width, mask)
			}
			w.lanes.addUp(&own.ways, row, w.width)
		}
	}
}

// readTrapped adds to a stage's reading the cells of a row whose bits are set in a mask.
func (w *worker[T]) readTrapped(s *stage[T], row []T, mask []uint64) {
	for word, set := range mask {
		for ; set != 0; set &= set - 1 {
			w.lanes.addUp(&s.readings[0].ways, row[(64*word+bits.TrailingZeros64(set))*w.width:][:w.width], w.width)
		}
	}
}

// atEnd returns the paths to one of the request's ends.
func (r *reader) atEnd(job work.Job, end int) (tally method.Tally, _ error) {
	own := r.ends[end]
	if own == nil {
		return tally, nil
	}
	if err := r.advance(job, min(own.level, r.space.Last)); err != nil {
		return tally, err
	}
	total, level := &own.sum, own.level
	isScaled, scale := r.space.Weights != nil && r.arith.Exact(), big.NewInt(1)
	if isScaled {
		scale = r.space.Weights.Between(0, 1)
	}
	if r.countsTrapped {
		total = r.untrapped(level)
	} else if r.running != nil {
		total, level = r.running, r.addLevelsUpTo(level, scale)
	}
	if err := r.checkPrecision(total, own.level); err != nil {
		return tally, err
	}
	tally = method.TallyOf(r.arith.Reduce(new(big.Int).Lsh(&total.ways, uint(total.shift))))
	if tally.IsRounded = total.lost.Sign() != 0; isScaled {
		tally.Scale = r.space.Weights.Unscale(level)
	}
	return tally, nil
}

// addLevelsUpTo brings the running sum up to a level, and multiplies it by a factor for each. It returns the last
// level that it has added, which is an earlier one if no path was left.
func (r *reader) addLevelsUpTo(level int, factor *big.Int) int {
	for r.summed < min(level, r.lastAlive, r.levels.Hi) {
		r.summed++
		r.running.timesPlus(factor, &r.onLevel[r.summed][0].sum)
		delete(r.onLevel, r.summed)
	}
	return max(r.summed, 0)
}
