package stencil

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A reader adds up the paths that end, as a pass goes by them.
type reader struct {
	*course
	advance func(job work.Job, level int) error

	ends    []*reading         // of the request, from the one last asked for; nil where no path can get
	asked   int                // that one
	onLevel map[int][]*reading // that the pass has yet to make

	// running is nil unless each end needs the paths of the earlier levels too. The pass then makes a reading of its
	// own on each of some levels, and the ends get theirs from the running sum of those.
	running *sum
	levels  polytope.Interval
	unadded []*reading         // of the levels after summed
	summed  int                // the last level that is in the running sum
	waiting map[int][]*reading // the ends of each later level

	lastAlive int // no later level has a path, or one that rounding has left
}

// A reading is the paths that end in a box of states on one level.
type reading struct {
	level int
	box   polytope.Box
	*sum
}

// readsStates reports whether each end of a request is one point on one level.
func readsStates(r *method.Request) bool {
	return r.Want == method.EachEnd && r.Ends[0].To != nil && !r.Cumulative
}

func newReader(c *course, r *method.Request) (*reader, error) {
	exit := c.space.Exit.Box
	reader := &reader{course: c, onLevel: map[int][]*reading{}, lastAlive: math.MaxInt}
	ends, byLevel := r.Ends, reader.onLevel
	if r.Want == method.Total {
		ends = []stepset.End{{Length: c.space.Last}}
	}
	if r.Want == method.Total || r.Cumulative || c.countsTrapped {
		reader.running, reader.levels = new(sum), polytope.Interval{Lo: exit.Lo[0], Hi: exit.Hi[0]}
		if c.countsTrapped {
			reader.levels.Lo = 0
		}
		byLevel = map[int][]*reading{}
		reader.summed, reader.waiting = reader.levels.Lo-1, byLevel
	}
	reader.ends = make([]*reading, len(ends))
	for i, end := range ends {
		if i > 0 && end.Equal(ends[i-1]) {
			reader.ends[i] = reader.ends[i-1]
			continue
		}
		own := &reading{level: end.Length, box: exit, sum: new(sum)}
		if readsStates(r) {
			u, err := c.space.Locate(end)
			if err != nil {
				return nil, err
			}
			if u == nil {
				continue
			}
			own.level, own.box = u[0], polytope.Box{Lo: u, Hi: slices.Clone(u)}
			c.space.SetMode(own.box.Hi, len(c.into)-1)
		}
		reader.ends[i], byLevel[own.level] = own, append(byLevel[own.level], own)
	}
	return reader, nil
}

// readingsOf returns the readings that the pass must make on each level of a window. Windows must be asked about in
// order. A window's first level is the last of the window before, and so has been read already.
func (r *reader) readingsOf(w *window) [][]*reading {
	r.rounding.note(w)
	readings := make([][]*reading, w.to-w.from+1)
	for level := w.from + min(w.from, 1); level <= w.to; level++ {
		own := r.onLevel[level]
		delete(r.onLevel, level)
		if r.running != nil && r.levels.Contains(level) {
			own = []*reading{{level: level, box: r.space.Exit.Box, sum: new(sum)}}
			r.unadded = append(r.unadded, own[0])
		}
		for _, reading := range own {
			if reading.shift = w.shift; !r.countsTrapped {
				r.boundLoss(reading.sum, level)
			}
		}
		readings[level-w.from] = own
	}
	return readings
}

// read adds to the readings of a stage's level the paths that end in one of its sheets.
func (w *worker[T]) read(s *stage[T], number int, lanes []T) {
	u, last := w.u, len(w.u)-1
	for _, own := range s.readings {
		if !w.sheetsOf(own.box).Contains(number) {
			continue
		}
		box := own.box.Clone()
		if box.Lo[0], box.Hi[0] = s.level, s.level; w.hasSheets() {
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
	clear(r.ends[r.asked:end])
	own := r.ends[end]
	if r.asked = end; own == nil {
		return tally, nil
	}
	if err := r.advance(job, min(own.level, r.space.Last)); err != nil {
		return tally, err
	}
	total, level := own.sum, own.level // whose scale the total has
	if r.running != nil && own.level > r.summed {
		total, level = r.running, max(r.summed, 0)
	}
	if r.countsTrapped {
		total, level = r.untrapped(own.level, total, level), own.level
	}
	if err := r.checkPrecision(total, own.level); err != nil {
		return tally, err
	}
	tally = method.TallyOf(r.arith.Reduce(new(big.Int).Lsh(&total.ways, uint(total.shift))))
	if tally.IsRounded = total.lost.Sign() != 0; r.isScaled() {
		tally.Scale = r.space.Weights.Unscale(level)
	}
	return tally, nil
}

// isScaled reports whether each level's cells exceed the true sums of weights, as graph.Weights explains.
func (c *course) isScaled() bool { return c.space.Weights != nil && c.arith.Exact() }

// addLevels adds to the running sum all the levels that the pass has made.
func (r *reader) addLevels() {
	factor := big.NewInt(1) // by which the sum of the earlier levels grows
	if r.countsTrapped {
		factor = r.totalWeight()
	} else if r.isScaled() {
		factor = r.space.Weights.Between(0, 1)
	}
	for _, own := range r.unadded {
		r.running.timesPlus(factor, own.sum)
		for _, end := range r.waiting[own.level] {
			end.sum = r.running.clone()
		}
		delete(r.waiting, own.level)
		r.summed = own.level
	}
	r.unadded = nil
}
