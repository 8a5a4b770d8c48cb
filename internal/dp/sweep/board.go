package sweep

import (
	"math"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
)

// cascadeSpan is the shortest row that repays a cascade. Tests force it to extremes.
var cascadeSpan = 96

// mayCascade reports whether the current epoch's groups can be cascades, which
// never hold the levels within them.
func (p *Pass) mayCascade() bool {
	return len(p.space.Sides) == 2 && p.arith.CanCascade(p.slab.width) && p.carryEvery == cells.CascadeLevels && p.report == nil
}

// boardGroup is a group of levels of a 2D sweep, as a cascade.
type boardGroup struct {
	*cells.Cascade
	lo, hi int // the places that any of its levels has
	first  int // the place of bit 0 of the masks
	masks  [cells.CascadeLevels][]uint64
	edge   []uint64 // stands in for cells that are partly beyond the window
}

// plan prepares the group after a level, or returns false if its rows are too short.
func (g *boardGroup) plan(w *updater, from int) bool {
	const margin = 128 // for the tiles that overhang the ends
	p := w.pass
	var spans [cells.CascadeLevels + 1][2]int
	g.lo, g.hi = math.MaxInt, math.MinInt
	for t := range spans {
		lo, hi := p.space.Open.Span([]int{from + t, 0})
		if hi-lo < cascadeSpan {
			return false
		}
		spans[t], g.lo, g.hi = [2]int{lo, hi}, min(g.lo, lo), max(g.hi, hi)
	}
	g.first = g.lo - margin
	for t := range g.masks {
		level, lo, hi := from+t+1, spans[t+1][0], spans[t+1][1]
		mask := zeroed(g.masks[t], (g.hi-g.first+margin)/64+1)
		if p.diagonals != nil {
			orShifted(mask, p.diagonals.Mask(level), p.slab.window.Lo[1]-g.first)
		}
		if w.u[0], w.u[1] = level, lo; p.masked {
			orShifted(mask, p.view.Mask(&w.scratch, w.u, hi-lo+1), lo-g.first)
		}
		for _, point := range p.blocked.at(level).points {
			if place := point.levelAndSlice[1]; lo <= place && place <= hi {
				mask[(place-g.first)>>6] |= 1 << ((place - g.first) & 63)
			}
		}
		for word := range mask { // what is beyond the level's span is blocked too
			below, within := uint(max(lo-g.first-64*word, 0)), uint(max(hi+1-g.first-64*word, 0))
			mask[word] |= ^(^uint64(0) << below) | ^uint64(0)<<within
		}
		g.masks[t] = mask
	}
	if g.Cascade == nil {
		g.Cascade = new(cells.Cascade)
	}
	g.Reset(p.slab.width)
	return true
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

func orShifted(dst, src []uint64, shift int) {
	for i := range dst {
		dst[i] |= bitsAt(src, 64*i-shift)
	}
}

// run is runGroup for a group that plan has accepted.
func (g *boardGroup) run(job work.Job, p *Pass, before, own *frontier) error {
	const tile, levels = cells.CascadeCells, cells.CascadeLevels
	for lo := g.hi + 1 - tile; lo+tile+levels > g.lo; lo -= tile {
		if err := before.await(job, lo); err != nil {
			return err
		}
		for t, mask := range g.masks {
			for blocked := uint32(bitsAt(mask, lo+t+1-g.first)); blocked != 0; blocked &= blocked - 1 {
				g.Block(t, bits.TrailingZeros32(blocked))
			}
		}
		g.runTile(p, lo)
		own.Store(int64(lo + levels))
	}
	return before.await(job, math.MinInt+1) // it may have rows below these
}

func (g *boardGroup) runTile(p *Pass, lo int) {
	const span = cells.CascadeCells + cells.CascadeLevels
	slab, width := &p.slab, p.slab.width
	bottom, top := slab.window.Lo[1], slab.window.Hi[1]+1
	inSlab := func(from, to int) []uint64 { return slab.words[(from-bottom+1)*width : (to-bottom+1)*width] }
	if bottom <= lo && lo+span <= top {
		g.Run(p.arith, inSlab(lo, lo+span), width)
		return
	}
	g.edge = zeroed(g.edge, span*width)
	if from, to := max(lo, bottom), min(lo+cells.CascadeCells, top); from < to {
		copy(g.edge[(from-lo)*width:], inSlab(from, to))
	}
	g.Run(p.arith, g.edge, width)
	if from, to := max(lo+cells.CascadeLevels, bottom), min(lo+span, top); from < to {
		copy(inSlab(from, to), g.edge[(from-lo)*width:])
	}
}
