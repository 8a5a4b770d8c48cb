package flood

import (
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// tileBits is the logarithm of the points in a tile.
const tileBits = 6

// A Grid cuts a box into tiles of 64 points: 8×8 on a board, and 4×4×4 in three axes. Tiles are numbered, and so are
// the points of each, with x running fastest. A margin of empty tiles follows each row, each plane, and so on. So no
// step leads out of the grid, or round to another part of the box.
type Grid struct {
	box    polytope.Box
	shifts []int // for each axis: a tile is 2^shift points wide
	stride []int // in tiles
	corner int   // the tile of box.Lo
	Tiles  int
}

// A Set is some points of a grid, with a word for each tile.
type Set []uint64

// NewGrid returns the grid of a box for some steps, or nil if it would have over so many tiles.
func NewGrid(box polytope.Box, steps [][]int, most int) *Grid {
	g := &Grid{box: box, shifts: make([]int, len(box.Lo)), Tiles: 1}
	for bit := range tileBits {
		g.shifts[bit%len(g.shifts)]++
	}
	for axis, shift := range g.shifts {
		margin := 0
		for _, step := range steps {
			margin = max(margin, step[axis], -step[axis])
		}
		margin = (margin + 1<<shift - 1) >> shift
		side := (box.Hi[axis]-box.Lo[axis])>>shift + 1 + margin
		if float64(side+2*margin)*float64(g.Tiles+2*g.corner) > float64(most) {
			return nil
		}
		g.stride, g.corner, g.Tiles = append(g.stride, g.Tiles), g.corner+margin*g.Tiles, side*g.Tiles
	}
	g.Tiles += 2 * g.corner
	return g
}

// locate returns the tile of a point, and its bit there. The point is in the box, or at most a step out of it.
func (g *Grid) locate(point []int) (tile, bit int) {
	tile = g.corner
	for axis, shift := range slices.Backward(g.shifts) {
		x := point[axis] - g.box.Lo[axis]
		tile, bit = tile+x>>shift*g.stride[axis], bit<<shift|x&(1<<shift-1)
	}
	return tile, bit
}

// point is the inverse of locate, for the tiles that meet the box.
func (g *Grid) point(point []int, tile, bit int) {
	tile -= g.corner
	for axis, stride := range slices.Backward(g.stride) {
		point[axis], tile = tile/stride, tile%stride
	}
	for axis, shift := range g.shifts {
		point[axis], bit = g.box.Lo[axis]+point[axis]<<shift+bit&(1<<shift-1), bit>>shift
	}
}

// Open returns the points of the grid's box that are in the box of every region, and that no region blocks. A region
// may be nil. A region may have t as a further axis, if it doesn't read t.
func (g *Grid) Open(job work.Job, regions ...*region.Region) (Set, error) {
	axes, open := len(g.shifts), Set(work.Table[uint64](g.Tiles))
	var views []*region.View
	var within []*polytope.Polytope
	box := g.box
	for _, r := range regions {
		if r == nil {
			continue
		}
		own := polytope.New(r.Box, r.Fences)
		if box, _ = box.Intersect(own.Box); box.IsEmpty() || own.Empty {
			return open, nil
		}
		frame := region.Frame{Origin: make([]int, len(r.Box.Lo))}
		for axis := axes - 1; axis >= 0; axis-- { // so that a row runs along x
			frame.Basis = append(frame.Basis, vec.Unit(len(r.Box.Lo), axis, 1))
		}
		views, within = append(views, r.View(frame, region.Omit{})), append(within, own)
	}
	// A task is the tiles that share their place along the last axis.
	last, scratch := axes-1, make([]region.Scratch, job.Threads)
	return open, job.Each((g.box.Hi[last]-g.box.Lo[last])>>g.shifts[last]+1, func(worker, task int) error {
		own := g.box.Clone()
		own.Lo[last] += task << g.shifts[last]
		own.Hi[last] = own.Lo[last] + 1<<g.shifts[last] - 1
		own, more := own.Intersect(box)
		rows := polytope.Box{Lo: own.Lo[1:], Hi: own.Hi[1:]}
		at, u := append(slices.Clone(own.Lo), 0), make([]int, axes)
		var blocked []uint64
		for ; more && job.Err() == nil; more = rows.Next(at[1:axes]) {
			lo, hi := own.Lo[0], own.Hi[0]
			for _, p := range within {
				least, most := p.Range(polytope.Box{Lo: at, Hi: at}, 0)
				lo, hi = max(lo, least), min(hi, most)
			}
			if lo > hi {
				continue
			}
			at[0] = lo
			copy(u, at)
			slices.Reverse(u)
			blocked = append(blocked[:0], make([]uint64, (hi-lo)/64+1)...)
			for _, view := range views {
				for i, word := range view.Mask(&scratch[worker], u, hi-lo+1) {
					blocked[i] |= word
				}
			}
			g.addRow(open, at, hi-lo+1, blocked)
		}
		return job.Err()
	})
}

// addRow adds to a set the n points along x from the given point on, except those whose bits are set in blocked.
func (g *Grid) addRow(set Set, point []int, n int, blocked []uint64) {
	tile, bit := g.locate(point)
	width := 1 << g.shifts[0]
	before := bit & (width - 1) // so many points of the first tile's row come before the first point
	piece, place := uint64(math.MaxUint64)>>(64-width), bit-before
	var pending uint64 // what the word before has passed on
	for i := 0; 64*i < before+n; i++ {
		var open uint64
		if 64*i < n {
			open = ^blocked[i] & (math.MaxUint64 >> max(64*(i+1)-n, 0))
		}
		word := open<<before | pending
		for own := tile + i<<(tileBits-g.shifts[0]); word != 0; own, word = own+1, word>>width {
			set[own] |= word & piece << (place & 63)
		}
		pending = open >> (64 - before)
	}
}
