package sweep

import (
	"math"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
)

// This file feeds cells.Cascade, which explains the kernel itself. On a board, a
// level is one row, and a cascade takes it through a group of seven levels, a tile
// of 32 cells at a time, from the last place to the first. Its work here is to tell the kernel
// which cells are blocked, and to keep it within the slab.

// cascadeCells is the shortest row that repays a cascade, whose tiles overhang each
// end by up to a tile. Tests force it to extremes.
var cascadeCells = 96

// mayCascade reports whether the current epoch's groups can be cascades. A cascade
// carries once, at its end, and never stores the levels within it, so no probe
// could see those.
func (p *Pass) mayCascade() bool {
	return len(p.space.Sides) == 2 && p.arith.CanCascade(p.slab.width) &&
		p.carryEvery == cells.CascadeLevels && p.report == nil
}

// cascadeGroup is a group of levels, done as a cascade. A place is a cell's u[1].
type cascadeGroup struct {
	*cells.Cascade     // made when first needed, since it is large
	lo, hi         int // the places that any of its levels has
	// For each new level, a bit for each place from first on, set if it must be 0.
	blocked [cells.CascadeLevels][]uint64
	first   int
	edge    []uint64 // stands in for a tile that is partly beyond the slab
}

// prepare makes ready the group after a level, or returns false if its rows are too short.
func (g *cascadeGroup) prepare(w *updater, from int) bool {
	const overhang = 128 // places beyond each end of the masks, which is more than any tile overhangs
	p := w.pass
	var spans [cells.CascadeLevels + 1][2]int
	g.lo, g.hi = math.MaxInt, math.MinInt
	for t := range spans {
		lo, hi := p.space.Hull.Span([]int{from + t, 0})
		if hi-lo < cascadeCells {
			return false
		}
		spans[t] = [2]int{lo, hi}
		g.lo, g.hi = min(g.lo, lo), max(g.hi, hi)
	}
	g.first = g.lo - overhang
	for t := range g.blocked {
		g.blocked[t] = zeroed(g.blocked[t], (g.hi-g.first+overhang)/64+1)
		g.markBlocked(w, g.blocked[t], from+t+1, spans[t+1][0], spans[t+1][1])
	}
	if g.Cascade == nil {
		g.Cascade = new(cells.Cascade)
	}
	g.Reset(p.slab.width)
	return true
}

// markBlocked sets the bits of a level's blocked places, and of all that are
// beyond its span in the bounding polytope, from lo to hi.
func (g *cascadeGroup) markBlocked(w *updater, mask []uint64, level, lo, hi int) {
	p := w.pass
	if p.diagonals != nil {
		orShifted(mask, p.diagonals.Mask(level), p.slab.window.Lo[1]-1-g.first) // the mask starts at the slab's margin
	}
	if p.masked {
		w.u[0], w.u[1] = level, lo
		orShifted(mask, p.view.Mask(&w.scratch, w.u, hi-lo+1), lo-g.first)
	}
	for _, point := range p.blocked.at(level).points {
		if place := point.levelAndSheet[1]; lo <= place && place <= hi {
			mask[(place-g.first)>>6] |= 1 << ((place - g.first) & 63)
		}
	}
	const ones = ^uint64(0) // which a shift by 64 or more makes 0
	for i := range mask {
		bit0 := g.first + 64*i
		fromLo, pastHi := ones<<uint(max(lo-bit0, 0)), ones<<uint(max(hi+1-bit0, 0))
		mask[i] |= ^fromLo | pastHi
	}
}

// bitsAt returns 64 bits of a mask from any place on; those beyond it are 0.
func bitsAt(mask []uint64, place int) (word uint64) {
	if i := place >> 6; uint(i) < uint(len(mask)) {
		word = mask[i] >> (place & 63)
	}
	if i := place>>6 + 1; uint(i) < uint(len(mask)) {
		word |= mask[i] << 1 << (^place & 63)
	}
	return word
}

// orShifted sets bit i+shift of dst for each bit i that is set in src.
func orShifted(dst, src []uint64, shift int) {
	for i := range dst {
		dst[i] |= bitsAt(src, 64*i-shift)
	}
}

// run is runGroup for a group that is prepared. A tile reads the places from lo
// up, and writes as many from lo+7 up, so the last tile starts below the row.
func (g *cascadeGroup) run(job work.Job, p *Pass, before, own *progress) error {
	const tile, levels = cells.CascadeCells, cells.CascadeLevels
	for lo := g.hi + 1 - tile; lo+tile+levels > g.lo; lo -= tile {
		if err := before.await(job, lo); err != nil {
			return err
		}
		for t, mask := range g.blocked {
			// Reading place lo+i finishes place lo+i+t+1 of this level.
			for set := bitsAt(mask, lo+t+1-g.first) & (1<<tile - 1); set != 0; set &= set - 1 {
				g.Block(t, bits.TrailingZeros64(set))
			}
		}
		g.runTile(p, lo)
		own.Store(int64(lo + levels))
	}
	return before.await(job, math.MinInt+1) // the group before may have lower places, which the next will read
}

// runTile runs the kernel on the slab itself or, at its ends, on a copy padded with 0.
func (g *cascadeGroup) runTile(p *Pass, lo int) {
	const touched = cells.CascadeCells + cells.CascadeLevels
	slab, width := &p.slab, p.slab.width
	bottom, top := slab.window.Lo[1], slab.window.Hi[1]+1
	// The slab starts with one spare cell.
	inSlab := func(from, to int) []uint64 { return slab.words[(from-bottom+1)*width : (to-bottom+1)*width] }
	if bottom <= lo && lo+touched <= top {
		g.Run(p.arith, inSlab(lo, lo+touched), width)
		return
	}
	g.edge = zeroed(g.edge, touched*width)
	if from, to := max(lo, bottom), min(lo+cells.CascadeCells, top); from < to {
		copy(g.edge[(from-lo)*width:], inSlab(from, to))
	}
	g.Run(p.arith, g.edge, width)
	if from, to := max(lo+cells.CascadeLevels, bottom), min(lo+touched, top); from < to {
		copy(inSlab(from, to), g.edge[(from-lo)*width:])
	}
}
