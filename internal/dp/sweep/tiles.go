package sweep

import (
	"cmp"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/model"
)

// A slice is the cells with the same first place. A tile takes a few slices
// through a group of levels while they are in the cache. It moves up a slice at
// each level, so that the slice below still holds the level before, and a group's
// tiles go from the top down. The next group can follow on another core.

// Tile sizes, measured on caches of 32 KiB and 512 KiB. Tests force them to extremes.
var (
	groupLevels                 = 10
	nearBytes, farBytes         = 28 << 10, 320 << 10
	shortRowWords               = 160
	pipelineWords       float64 = 1 << 18 // the least work in a group that repays a second core
)

// frontier is the slice from which a group has finished, upward.
type frontier struct {
	atomic.Int64
	_ [56]byte // a cache line each
}

// await waits until the group has finished below a slice, or the job is cancelled.
func (f *frontier) await(job work.Job, slice int) error {
	for f.Load() >= int64(slice) && job.Err() == nil {
		runtime.Gosched()
	}
	return job.Err()
}

// tileSlices returns how many slices a tile takes at each level.
func (p *Pass) tileSlices() int {
	sliceBytes := 8 * p.slab.stride[1]
	if near := nearBytes/sliceBytes - groupLevels; near >= groupLevels {
		return near
	}
	return max(farBytes/sliceBytes-groupLevels, 1)
}

// run advances to a level of the current epoch.
func (p *Pass) run(job work.Job, level int) error {
	size, start := groupLevels, p.level
	if p.mayCascade() { // one must start and end where the rows are carried
		size, start = cells.CascadeLevels, p.level-p.level%cells.CascadeLevels
	}
	groups := (level - start + size - 1) / size
	slices := p.slab.window.Hi[1] - p.slab.window.Lo[1] + 1
	if float64(len(p.slab.words)*groupLevels) < pipelineWords {
		job = job.WithThreads(1)
	}
	job = job.WithThreads(min(job.Threads, groups, slices/p.tileSlices()/2))
	frontiers := make([]frontier, groups+1)
	frontiers[0].Store(math.MinInt64)
	for i := range groups {
		frontiers[i+1].Store(math.MaxInt64)
	}
	updaters := make([]*updater, job.Threads)
	err := job.Each(groups, func(worker, group int) error {
		defer frontiers[group+1].Store(math.MinInt64)
		if updaters[worker] == nil {
			updaters[worker] = p.newUpdater(job)
		}
		from, to := max(start+group*size, p.level), min(start+(group+1)*size, level)
		return updaters[worker].runGroup(job, from, to, &frontiers[group], &frontiers[group+1])
	})
	p.level = level
	return err
}

// updater is a cursor that takes tiles to their next levels.
type updater struct {
	*cursor
	joinsRows            bool
	update, mask, expire func(words []uint64, offset int)
	sources              [][]uint64
	board                boardGroup
	carrying             bool
	blocked, probes      []listedPoints // for each level of the group, those still to come
}

func joinsRows(space *model.Space, rowWords int) bool {
	return len(space.Sides) > 2 && len(space.Region.Fences) == 0 && rowWords <= shortRowWords
}

func (p *Pass) newUpdater(job work.Job) *updater {
	w := &updater{cursor: p.newCursor(job.Ctx)}
	w.update, w.mask, w.expire = w.updateRow, w.maskRow, w.expireRow
	if w.joinsRows = joinsRows(p.space, p.slab.stride[len(w.u)-2]); w.joinsRows {
		w.update = w.updateRows
	}
	return w
}

// runGroup takes the slab from one level to another, behind the group before.
func (w *updater) runGroup(job work.Job, from, to int, before, own *frontier) error {
	p := w.pass
	if p.mayCascade() && to-from == cells.CascadeLevels && to <= p.slab.window.Hi[0] && w.board.plan(w, from) {
		return cmp.Or(w.board.run(job, p, before, own), job.Advance(p.survey.Done(to)-p.survey.Done(from)))
	}
	w.blocked, w.probes = w.blocked[:0], w.probes[:0]
	for level := from + 1; level <= to; level++ {
		w.blocked, w.probes = append(w.blocked, p.blocked.at(level)), append(w.probes, p.probes.at(level))
	}
	size, skew := p.tileSlices(), to-from-1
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
		const reportedShare = 1e-4
		if unreported += tileShare; unreported > reportedShare {
			unreported, w.cancelled = 0, job.Advance(unreported) != nil
		}
	}
	return job.Advance(unreported)
}

// advance takes slices lo to hi to the level, which is number t of its group.
func (w *updater) advance(t, level, lo, hi int) {
	p := w.pass
	if level > p.slab.window.Hi[0] {
		return
	}
	w.carrying = p.slab.width > 1 && level%p.carryEvery == 0
	w.wholeRows = w.joinsRows
	w.each(level, lo, hi, w.update)
	if w.wholeRows = false; w.joinsRows && p.masked {
		w.each(level, lo, hi, w.mask)
	}
	if p.fenced {
		w.each(level-1, lo, hi, w.expire)
	}
	for w.blocked[t].has(lo) {
		if w.blocked[t].pop(w.u); p.slab.holds(w.u) {
			clear(p.slab.cells(w.u, 1))
		}
	}
	for w.probes[t].has(lo) {
		probe := w.probes[t].pop(w.u)
		p.report(probe, p.At(w.u))
	}
}

func (w *updater) addNeighbours(words []uint64, offset int) {
	p := w.pass
	if len(w.gaps) == 1 {
		p.arith.Add(words, p.slab.words[offset-w.gaps[0]:])
		return
	}
	w.sources = append(w.sources[:0], words)
	for _, gap := range w.gaps {
		w.sources = append(w.sources, p.slab.words[offset-gap:])
	}
	p.arith.Sum(words, w.sources)
}

// updateRows updates whole rows that are side by side as if they were one, which
// is faster for short ones although it takes in cells beyond the level. Those
// ahead of it stay 0. Those behind it count paths in a box whose implicit side is
// longer, and no cell of the level reads them; as that side is already the
// longest, they keep within the same bound.
func (w *updater) updateRows(words []uint64, offset int) {
	slab := &w.pass.slab
	w.addNeighbours(words, offset)
	rowWords := slab.stride[len(slab.stride)-2]
	for margin := rowWords - slab.width; margin < len(words); margin += rowWords {
		for i := range slab.width {
			words[margin+i] = 0
		}
	}
	if w.carrying {
		w.pass.arith.Carry(words, slab.width)
	}
}

func (w *updater) updateRow(words []uint64, offset int) {
	p := w.pass
	w.addNeighbours(words, offset)
	if w.carrying {
		p.arith.Carry(words, p.slab.width)
	}
	if p.diagonals != nil {
		cells.ClearMasked(words, p.slab.width, p.diagonals.Mask(w.u[0]), w.u[1]-p.slab.window.Lo[1])
	}
	if p.masked {
		w.maskRow(words, offset)
	}
}

func (w *updater) maskRow(words []uint64, _ int) {
	width := w.pass.slab.width
	if mask := w.pass.view.Mask(&w.scratch, w.u, len(words)/width); !cells.IsZero(mask) {
		cells.ClearMasked(words, width, mask, 0)
	}
}

// expireRow clears the cells of the level before that a fence has now passed,
// since their neighbours would go on adding them.
func (w *updater) expireRow(words []uint64, _ int) {
	width, first := w.pass.slab.width, w.u[len(w.u)-1]
	n := len(words) / width
	w.u[0]++
	lo, hi := w.pass.space.Open.Span(w.u)
	w.u[0]--
	if lo > hi {
		lo, hi = first, first-1
	}
	clear(words[:max(0, min(lo-first, n))*width])
	clear(words[max(0, min(hi+1-first, n))*width:])
}
