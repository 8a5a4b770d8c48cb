package sweep

import (
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// shortRowWords is the longest row for which finding it costs about as much as
// adding it, so that updateRows pays. Tests force it to 0.
var shortRowWords = 160

// updater is a cursor that takes tiles to their next levels. Each goroutine has its own.
type updater struct {
	*cursor
	joinsRows            bool
	update, mask, expire func(words []uint64, offset int) // methods, bound once since that allocates
	sources              [][]uint64
	cascade              cascadeGroup
	carrying             bool
	blocked, probes      []listedPoints // for each level of the group, those still to come
}

func joinsRows(space *graph.Space, rowWords int) bool {
	return len(space.Sides) > 2 && len(space.Region.Fences) == 0 && rowWords <= shortRowWords
}

func (p *Pass) newUpdater(job work.Job) *updater {
	w := &updater{cursor: p.newCursor(job.Ctx)}
	w.update, w.mask, w.expire = w.updateRow, w.maskRow, w.expireRow
	w.joinsRows = joinsRows(p.space, p.slab.stride[len(w.u)-2])
	if w.joinsRows {
		w.update = w.updateRows
	}
	return w
}

// advance takes sheets lo to hi to the level, which is number t of its group.
func (w *updater) advance(t, level, lo, hi int) {
	p := w.pass
	if level > p.slab.window.Hi[0] {
		return
	}
	w.carrying = p.slab.width > 1 && level%p.carryEvery == 0
	w.wholeRows = w.joinsRows
	w.each(level, lo, hi, w.update)
	w.wholeRows = false
	if w.joinsRows && p.masked {
		w.each(level, lo, hi, w.mask)
	}
	if p.fenced {
		w.each(level-1, lo, hi, w.expire)
	}
	for w.blocked[t].has(lo) {
		w.blocked[t].pop(w.u)
		if p.slab.holds(w.u) {
			clear(p.slab.cells(w.u, 1))
		}
	}
	for w.probes[t].has(lo) {
		probe := w.probes[t].pop(w.u)
		p.report(probe, p.At(w.u))
	}
}

// addNeighbours is the recurrence. The cells still hold the level before, which
// is what the step along the implicit side brings; the other steps are added.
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
	// The margins between the rows were added to as well, and must be 0 again.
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
	if width := p.slab.width; p.diagonals != nil { // on a board, a cell's one neighbour is the cell before
		p.arith.AddMasked(words, p.slab.words[offset-width:], width, p.diagonals.Mask(w.u[0]), offset/width)
	} else {
		w.addNeighbours(words, offset)
	}
	if w.carrying {
		p.arith.Carry(words, p.slab.width)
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

// expireRow clears the cells of the level before that are now outside a half-space,
// since their neighbours would go on adding them.
func (w *updater) expireRow(words []uint64, _ int) {
	width, first := w.pass.slab.width, w.u[len(w.u)-1]
	n := len(words) / width
	w.u[0]++
	lo, hi := w.pass.space.Hull.Span(w.u)
	w.u[0]--
	if lo > hi {
		lo, hi = first, first-1
	}
	clear(words[:max(0, min(lo-first, n))*width])
	clear(words[max(0, min(hi+1-first, n))*width:])
}
