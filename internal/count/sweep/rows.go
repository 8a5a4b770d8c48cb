package sweep

import (
	"context"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// cursor visits the rows of a level in descending order, which is the order in
// which they can be updated in place. Each goroutine has its own.
type cursor struct {
	pass *Pass
	ctx  context.Context

	u      []int        // the state of the row's first cell
	gaps   []int        // for each side but the implicit one, the words back to the row's neighbour, if the window has it
	prefix polytope.Box // the window, with the coordinates chosen so far fixed
	// least[i] and most[i] bound the steps along the sides after side i, the implicit one included.
	least, most []int
	visit       func(words []uint64, offset int)
	wholeRows   bool // visit is given whole rows that are side by side, and no state

	scratch   region.Scratch
	unchecked int // words since the last look for cancellation
	cancelled bool
}

func (p *Pass) newCursor(ctx context.Context) *cursor {
	axes, window := len(p.space.Sides), p.slab.window
	// The padding keeps two cursors' hot words off one cache line.
	const padding = 16
	ints := make([]int, 4*axes+padding)
	c := &cursor{pass: p, ctx: ctx, prefix: window.Clone()}
	c.u, c.least, c.most, c.gaps = ints[:axes], ints[axes:2*axes], ints[2*axes:3*axes], ints[3*axes:3*axes]
	c.most[axes-1] = p.space.Sides[0]
	for i := axes - 1; i > 1; i-- {
		c.least[i-1], c.most[i-1] = c.least[i]+window.Lo[i], c.most[i]+window.Hi[i]
	}
	return c
}

// each visits the level's cells in the sheets from lo to hi, a row at a time, with
// the offset of each in the slab.
func (c *cursor) each(level, lo, hi int, visit func(words []uint64, offset int)) {
	c.u[0], c.prefix.Lo[0], c.prefix.Hi[0], c.visit = level, level, level, visit
	window := c.pass.slab.window
	c.descend(1, c.pass.slab.width, level, max(lo, window.Lo[1]), min(hi, window.Hi[1]))
}

// descend chooses coordinate i from lo to hi, with the given steps left to
// place. The coordinates before it have brought the cursor to offset.
func (c *cursor) descend(i, offset, left, lo, hi int) {
	slab := &c.pass.slab
	lo, hi = max(lo, left-c.most[i]), min(hi, left-c.least[i])
	if c.pass.fenced && lo <= hi {
		least, most := c.pass.space.Hull.Range(c.prefix, i)
		lo, hi = max(lo, least), min(hi, most)
	}
	if lo > hi {
		return
	}
	first, stride := slab.window.Lo[i], slab.stride[i]
	c.gaps = append(c.gaps, stride)
	depth := len(c.gaps)
	switch {
	case i == len(c.u)-1:
		c.u[i] = lo
		c.give(offset+(lo-first)*stride, (hi-lo+1)*stride)
	case i == len(c.u)-2 && c.wholeRows:
		if inner := max(lo, first+1); inner <= hi {
			c.gaps = append(c.gaps, slab.width)
			c.give(offset+(inner-first)*stride, (hi-inner+1)*stride-slab.width)
		}
		if lo == first { // it has no row before it
			c.gaps = append(c.gaps[:depth-1], slab.width)
			c.give(offset, stride-slab.width)
		}
	default:
		nextLo, nextHi := slab.window.Lo[i+1], slab.window.Hi[i+1]
		for x := hi; x >= lo && !c.cancelled; x-- {
			if x == first { // it has no neighbour along this side
				c.gaps = c.gaps[:depth-1]
			}
			c.u[i], c.prefix.Lo[i], c.prefix.Hi[i] = x, x, x
			c.descend(i+1, offset+(x-first)*stride, left-x, nextLo, nextHi)
		}
		c.prefix.Lo[i], c.prefix.Hi[i] = first, slab.window.Hi[i]
	}
	c.gaps = c.gaps[:depth-1]
}

func (c *cursor) give(offset, n int) {
	const wordsBetweenChecks, rowCost = 1 << 20, 64 // about a millisecond; finding a row, in words
	c.visit(c.pass.slab.words[offset:][:n], offset)
	c.unchecked += n + rowCost
	if c.unchecked > wordsBetweenChecks {
		c.unchecked, c.cancelled = 0, c.ctx.Err() != nil
	}
}
