package sweep

import (
	"cmp"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
)

// A level that doesn't fit the cache would be read from memory afresh for every
// level. So a few levels, called a group, are done together, one tile at a time.
// This is known as time skewing.
//
// A sheet is the cells that have the same u[1]: one cell on a board, one row in
// three dimensions. A sheet's new cells need only its own old ones and those of
// the sheet below. A tile takes a few sheets to the group's first level, then as
// many to the second level, starting one sheet higher, and so on. Here the tiles
// A, B and C, in that order, have 4 sheets, and the group has 3 levels:
//
//	sheet     0 1 2 3 4 5 6 7 8 9
//	level 1   C C B B B B A A A A
//	level 2   C C C B B B B A A A
//	level 3   C C C C B B B B A A
//
// When A takes sheet 7 to level 2, sheet 6 is at level 1, as it must be. When B
// takes sheet 6 to level 2, it has just taken sheet 5 to level 1. Once A is done,
// sheets 8 and 9 are finished, so the next group can start on them on another core.

// Tile sizes, measured on caches of 32 KiB and 512 KiB. They change only speed,
// and tests force them to extremes.
var (
	// More levels save more reading, but each takes one more sheet of the cache.
	groupLevels = 10
	// What a tile may fill of the nearest cache, or else of the next.
	nearBytes, farBytes = 28 << 10, 320 << 10
	// The least work in a group that repays a second core.
	pipelineWords float64 = 1 << 18
)

// progress is the sheet above which a group has finished.
type progress struct {
	atomic.Int64
	_ [56]byte // a cache line each
}

// await waits until the group has finished a sheet, or the job is cancelled. It
// spins, since the wait is for one tile: far less than a sleep would take.
func (p *progress) await(job work.Job, sheet int) error {
	for p.Load() >= int64(sheet) && job.Err() == nil {
		runtime.Gosched()
	}
	return job.Err()
}

// tileSheets returns how many sheets a tile takes at each level.
func (p *Pass) tileSheets() int {
	sheetBytes := 8 * p.slab.stride[1]
	if near := nearBytes/sheetBytes - groupLevels; near >= groupLevels { // a thinner tile would be mostly skew
		return near
	}
	return max(farBytes/sheetBytes-groupLevels, 1)
}

// run advances to a level of the current epoch.
func (p *Pass) run(job work.Job, level int) error {
	size, start := groupLevels, p.level
	if p.mayCascade() { // one must start and end where the rows are carried
		size, start = cells.CascadeLevels, p.level-p.level%cells.CascadeLevels
	}
	groups := (level - start + size - 1) / size
	sheets := p.slab.window.Hi[1] - p.slab.window.Lo[1] + 1
	if float64(len(p.slab.words)*groupLevels) < pipelineWords {
		job = job.WithThreads(1)
	}
	job = job.WithThreads(min(job.Threads, groups, sheets/p.tileSheets()/2))
	marks := make([]progress, groups+1) // the first stands for the groups that are over
	marks[0].Store(math.MinInt64)
	for i := range groups {
		marks[i+1].Store(math.MaxInt64)
	}
	updaters := make([]*updater, job.Threads)
	err := job.Each(groups, func(worker, group int) error {
		defer marks[group+1].Store(math.MinInt64)
		if updaters[worker] == nil {
			updaters[worker] = p.newUpdater(job)
		}
		from, to := max(start+group*size, p.level), min(start+(group+1)*size, level)
		return updaters[worker].runGroup(job, from, to, &marks[group], &marks[group+1])
	})
	p.level = level
	return err
}

// runGroup takes the slab from one level to another, behind the group before.
func (w *updater) runGroup(job work.Job, from, to int, before, own *progress) error {
	p := w.pass
	if p.mayCascade() && to-from == cells.CascadeLevels && to <= p.slab.window.Hi[0] && w.cascade.prepare(w, from) {
		return cmp.Or(w.cascade.run(job, p, before, own), job.Advance(p.survey.Done(to)-p.survey.Done(from)))
	}
	w.blocked, w.probes = w.blocked[:0], w.probes[:0]
	for level := from + 1; level <= to; level++ {
		w.blocked, w.probes = append(w.blocked, p.blocked.at(level)), append(w.probes, p.probes.at(level))
	}
	size, skew := p.tileSheets(), to-from-1
	top, bottom := p.slab.window.Hi[1], p.slab.window.Lo[1]-skew
	tileShare := (p.survey.Done(to) - p.survey.Done(from)) / float64((top-bottom)/size+1)
	unreported := 0.0
	for hi := top; hi >= bottom; hi -= size {
		lo := hi - size + 1
		if err := before.await(job, lo); err != nil {
			return err
		}
		for t := range to - from {
			w.advance(t, from+t+1, lo+t, hi+t)
		}
		own.Store(int64(lo + skew))
		const reportedShare = 1e-4 // the meter has a lock, which is too slow for every tile
		unreported += tileShare
		if unreported > reportedShare {
			unreported, w.cancelled = 0, job.Advance(unreported) != nil
		}
	}
	return job.Advance(unreported)
}
