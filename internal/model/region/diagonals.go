package region

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Diagonals holds the masks of a region's grids along a band of diagonals. A grid
// is stored by rows, so a diagonal's bits are far apart; transposing blocks of
// 64×64 gathers them many times faster than reading them one by one.
type Diagonals struct {
	first, stride int
	masks         []uint64
}

// HasDiagonals reports whether r has grids and the frame's first coordinate
// moves along x alone, while its rows cross one row of the grid at each point.
func (r *Region) HasDiagonals(f Frame) bool {
	return len(r.grids) > 0 && len(f.Basis) == 2 &&
		max(f.Basis[0][0], -f.Basis[0][0]) == 1 && f.Basis[0][1] == 0
}

// Fill computes the masks of the points whose coordinates are in the box.
func (d *Diagonals) Fill(job work.Job, r *Region, f Frame, box polytope.Box) error {
	count := box.Hi[0] - box.Lo[0] + 1
	d.first, d.stride = box.Lo[0], (box.Hi[1]-box.Lo[1])/64+1
	d.masks = slices.Grow(d.masks[:0], count*d.stride)[:count*d.stride]
	const wordsInTask = 32
	return job.Each((d.stride+wordsInTask-1)/wordsInTask, func(_, task int) error {
		var block [64]uint64
		for word := task * wordsInTask; word < min(d.stride, (task+1)*wordsInTask); word++ {
			for diagonal := 0; diagonal < count; diagonal += 64 {
				r.gather(&block, f, d.first+diagonal, box.Lo[1]+64*word)
				transpose(&block)
				masks := d.masks[diagonal*d.stride+word:]
				for i, walls := range block[:min(64, count-diagonal)] {
					masks[i*d.stride] = walls
				}
			}
		}
		return nil
	})
}

// Mask returns a diagonal's mask, from the box's first point on.
func (d *Diagonals) Mask(diagonal int) []uint64 {
	return d.masks[(diagonal-d.first)*d.stride:][:d.stride]
}

// gather sets bit j of block[i] if the point at (diagonal+j, place+i) is a wall.
// For a point off the board the bit may be anything.
func (r *Region) gather(block *[64]uint64, f Frame, diagonal, place int) {
	heading, dx, dy := f.Basis[0][0], f.Basis[1][0], f.Basis[1][1]
	x, y := f.Origin[0]+diagonal*heading+place*dx, f.Origin[1]+place*dy
	if heading < 0 {
		x -= 63
	}
	clear(block[:])
	for _, grid := range r.grids {
		// The loop is kept short, so that its cache misses overlap.
		bit, stride, words := 64*y*grid.Stride+x, 64*dy*grid.Stride+dx, grid.Bits
		for i := range block {
			if word := bit >> 6; word >= 0 && word+1 < len(words) {
				block[i] |= words[word]>>(bit&63) | words[word+1]<<1<<(^bit&63)
			} else {
				block[i] |= gridWord(grid, x+i*dx, y+i*dy)
			}
			bit += stride
		}
	}
	for i := 0; heading < 0 && i < len(block); i++ {
		block[i] = bits.Reverse64(block[i])
	}
}

// transpose swaps ever smaller off-diagonal squares of a matrix of bits.
func transpose(m *[64]uint64) {
	for i := range 8 {
		swapSquares(&m[i], &m[i+8], &m[i+16], &m[i+24], &m[i+32], &m[i+40], &m[i+48], &m[i+56])
	}
	for i := 0; i < 64; i += 8 {
		swapBits((*[8]uint64)(m[i:]))
	}
}

// swapSquares transposes eight words as a matrix of bytes.
func swapSquares(p0, p1, p2, p3, p4, p5, p6, p7 *uint64) {
	a, e := swap(*p0, *p4, 32, 0x00000000ffffffff)
	b, f := swap(*p1, *p5, 32, 0x00000000ffffffff)
	c, g := swap(*p2, *p6, 32, 0x00000000ffffffff)
	d, h := swap(*p3, *p7, 32, 0x00000000ffffffff)
	a, c = swap(a, c, 16, 0x0000ffff0000ffff)
	b, d = swap(b, d, 16, 0x0000ffff0000ffff)
	e, g = swap(e, g, 16, 0x0000ffff0000ffff)
	f, h = swap(f, h, 16, 0x0000ffff0000ffff)
	*p0, *p1 = swap(a, b, 8, 0x00ff00ff00ff00ff)
	*p2, *p3 = swap(c, d, 8, 0x00ff00ff00ff00ff)
	*p4, *p5 = swap(e, f, 8, 0x00ff00ff00ff00ff)
	*p6, *p7 = swap(g, h, 8, 0x00ff00ff00ff00ff)
}

// swapBits transposes each of the eight 8×8 matrices that lie side by side in m.
func swapBits(m *[8]uint64) {
	a, e := swap(m[0], m[4], 4, 0x0f0f0f0f0f0f0f0f)
	b, f := swap(m[1], m[5], 4, 0x0f0f0f0f0f0f0f0f)
	c, g := swap(m[2], m[6], 4, 0x0f0f0f0f0f0f0f0f)
	d, h := swap(m[3], m[7], 4, 0x0f0f0f0f0f0f0f0f)
	a, c = swap(a, c, 2, 0x3333333333333333)
	b, d = swap(b, d, 2, 0x3333333333333333)
	e, g = swap(e, g, 2, 0x3333333333333333)
	f, h = swap(f, h, 2, 0x3333333333333333)
	m[0], m[1] = swap(a, b, 1, 0x5555555555555555)
	m[2], m[3] = swap(c, d, 1, 0x5555555555555555)
	m[4], m[5] = swap(e, f, 1, 0x5555555555555555)
	m[6], m[7] = swap(g, h, 1, 0x5555555555555555)
}

// swap exchanges the bits of a that are shift above the mask with those of b under it.
func swap(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}
