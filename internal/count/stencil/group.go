package stencil

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A group is a few levels that advance together. A level too large for the cache would otherwise be read from memory
// afresh for every level. This is known as time skewing.
//
// A sheet is the cells of a level that share their first coordinate: a row of a board, or a plane in three axes. It
// needs only the nearby sheets of the level before. So the group's levels move across the sheets together, each just
// behind the one before it, and a sheet is let go as soon as the next level has passed it. Here the steps move by at
// most one sheet, o is held, and # is being made:
//
//	sheet      0 1 2 3 4 5 6
//	level 8            o o #
//	level 9          o o #
//	level 10   o o o o #
//
// The first level is a copy of the previous group's last, in this group's layout and format. The last level is kept
// whole, for the next group.
type group[T lane] struct {
	window
	layout
	readings [][]*reading // of each level
	last     *stage[T]
	finished atomic.Int64 // how many sheets of the last level are complete
	hasPaths bool         // some cell of that level isn't 0
}

// A stage is one level of a group.
type stage[T lane] struct {
	level    int
	box      polytope.Box
	lo       int         // the number of the first sheet
	sheets   []*sheet[T] // nil stands for zeros
	readings []*reading
	masked   polytope.Interval // holds the numbers of the sheets that may have blocked cells
	// carries is true if the level's cells are carried, as cells.Arith defines that.
	carries bool
	// spans holds the span of each row of each mode, if a sheet has only one row.
	spans [][]polytope.Interval
}

func (p *pass[T]) newStage(g *group[T], level int) *stage[T] {
	s := &stage[T]{level: level, box: g.boxes[level-g.from], masked: polytope.Interval{Lo: 1}}
	numbers := p.sheetsOf(s.box)
	s.lo, s.sheets, s.readings = numbers.Lo, make([]*sheet[T], numbers.Hi-numbers.Lo+1), g.readings[level-g.from]
	if box, found := p.masked.Slab(level, level); found && (level > g.from || level == 0) { // a copy is masked already
		s.masked = p.sheetsOf(box)
	}
	return s
}

func (s *stage[T]) has(sheet int) bool { return s.lo <= sheet && sheet < s.lo+len(s.sheets) }

// sheet returns the one with a number, or nil if that has only zeros.
func (s *stage[T]) sheet(number int) *sheet[T] {
	if s.has(number) {
		return s.sheets[number-s.lo]
	}
	return nil
}

// A worker is the storage of a goroutine that runs groups.
type worker[T lane] struct {
	*pass[T]
	*group[T]
	before *group[T]   // nil for the first group
	spare  []*sheet[T] // that have been let go; the last is the most likely to be in the cache

	// These are for the sheet being made. Its lanes before done are set, and those before begun are 0.
	made, copied *sheet[T]
	begun, done  int
	plain        [][]T
	weighed      []weighed[T]

	u, nearest []int
	spans      []polytope.Interval
	scratch    graph.Scratch
}

// run makes a group's levels from the last of the group before, which is nil for the first group.
func (w *worker[T]) run(job work.Job, g, before *group[T]) error {
	defer g.finished.Store(math.MaxInt64)
	if g.boxes == nil {
		return nil
	}
	w.group, w.before = g, before
	stages := w.newStages()
	behind, ahead := w.reach()
	released := 0 // of the sheets of the group before
	for head := stages[0].lo; head < stages[0].lo+len(stages[0].sheets)+len(stages)*ahead+behind; head++ {
		var err error
		switch {
		case !stages[0].has(head):
		case before == nil:
			w.fill(stages[0], nil, head)
		default:
			released, err = w.copySheet(job, stages[0], head, released)
		}
		if err = cmp.Or(err, job.Err()); err != nil {
			return err
		}
		for i, s := range stages[1:] {
			number := head - (i+1)*ahead
			if s.has(number) {
				w.fill(s, stages[i], number)
			}
			w.release(stages[i], number-behind)
		}
		w.publish(head - (len(stages)-1)*ahead)
	}
	if before == nil {
		return job.Err()
	}
	err := before.await(job, math.MaxInt64)
	for ; released < len(before.last.sheets) && err == nil; released++ {
		w.release(before.last, before.last.lo+released)
	}
	return err
}

// newStages returns the stages of the worker's group. A level carries if the next could otherwise overflow.
func (w *worker[T]) newStages() (stages []*stage[T]) {
	for level := w.from; level < w.to; level++ {
		stages = append(stages, w.newStage(w.group, level))
	}
	stages = append(stages, w.last)
	load := 1
	for i := 1; i < len(stages)-1 && w.arith.Exact(); i++ { // the last is carried as it is copied
		if load *= w.space.Degree; load*w.space.Degree > w.arith.MaxLoad() {
			stages[i].carries, load = true, 1
		}
	}
	return stages
}

// copySheet makes a sheet of the first stage from the group before, and releases the earlier sheets of that group. It
// takes the number of sheets released so far, and returns the new number.
func (w *worker[T]) copySheet(job work.Job, first *stage[T], number, released int) (int, error) {
	before := w.before
	nearest := min(max(number-before.last.lo, 0), len(before.last.sheets)-1)
	if err := before.await(job, int64(nearest+1)); err != nil {
		return released, err
	}
	for ; released < nearest; released++ {
		w.release(before.last, before.last.lo+released)
	}
	if w.copied = before.last.sheets[nearest]; w.copied != nil {
		w.fill(first, before.last, number)
	}
	return released, nil
}

// publish lets the next group read the last level, up to a sheet.
func (w *worker[T]) publish(number int) {
	if s := w.last.sheet(number); s != nil && !w.hasPaths {
		w.hasPaths = slices.ContainsFunc(s.lanes[s.lo:s.end], func(x T) bool { return x != 0 })
	}
	if w.last.has(number) {
		w.finished.Store(int64(number - w.last.lo + 1))
	}
}

// await waits until so many sheets are finished, or the job is cancelled. It spins, since the wait is far shorter
// than a sleep would be.
func (g *group[T]) await(job work.Job, sheets int64) error {
	for g.finished.Load() < sheets && job.Err() == nil {
		runtime.Gosched()
	}
	return job.Err()
}

// take returns storage for a sheet.
func (w *worker[T]) take() *sheet[T] {
	for len(w.spare) > 0 {
		own := w.spare[len(w.spare)-1]
		if w.spare = w.spare[:len(w.spare)-1]; len(own.lanes) >= w.length {
			return own
		}
	}
	return w.allocate(w.length)
}

func (w *worker[T]) release(s *stage[T], number int) {
	if own := s.sheet(number); own != nil {
		w.spare, s.sheets[number-s.lo] = append(w.spare, own), nil
	}
}
