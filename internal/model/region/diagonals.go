package region

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Diagonals holds the walls of a region's grids as masks, one for each of a band of
// consecutive diagonals. A diagonal is a row of the DP: the points that share the frame's
// first coordinate.
//
// A grid is stored by y, so a diagonal has one bit in each of many words, and gathering
// those singly is slow. But one read of 64 neighbouring cells gives a bit for each of 64
// diagonals. Reading at 64 places, each shifted along the diagonal from the one before,
// gives a square of bits whose columns are diagonals, and transposing it gives their masks.
// Here is the idea with 4 in place of 64, and a letter for each diagonal:
//
//	the grid           gathered     transposed
//	. . . a b c d      a b c d      a a a a
//	. . a b c d .      a b c d      b b b b
//	. a b c d . .      a b c d      c c c c
//	a b c d . . .      a b c d      d d d d
//
// The zero value is ready for Fill.
type Diagonals struct {
	first  int // the first coordinate of the first diagonal
	stride int // words in a mask
	masks  []uint64
}

// HasDiagonals reports whether Diagonals serves r in this frame: r has grids, and the frame
// has two coordinates, of which the first moves one cell along x.
func (r *Region) HasDiagonals(f Frame) bool {
	return len(r.grids) > 0 && len(f.Basis) == 2 &&
		max(f.Basis[0][0], -f.Basis[0][0]) == 1 && f.Basis[0][1] == 0
}

// Fill computes the masks of the points whose coordinates are in the box, reusing d's
// storage. HasDiagonals must hold. A bit for a point off the board or past the box may be
// anything: fences keep paths on the board.
func (d *Diagonals) Fill(job work.Job, r *Region, f Frame, box polytope.Box) error {
	count := box.Hi[0] - box.Lo[0] + 1
	d.first = box.Lo[0]
	d.stride = (box.Hi[1]-box.Lo[1])/64 + 1
	d.masks = slices.Grow(d.masks[:0], count*d.stride)[:count*d.stride]
	// A task fills this many words of every mask. With fewer, threads would more often
	// write to the same cache line; with more, a small board would have too few tasks to
	// share out.
	const wordsInTask = 32
	return job.Each((d.stride+wordsInTask-1)/wordsInTask, func(_, task int) error {
		var squares [squaresAtOnce][64]uint64
		for word := task * wordsInTask; word < min(d.stride, (task+1)*wordsInTask); word++ {
			for diagonal := 0; diagonal < count; diagonal += 64 {
				if diagonal%(64*squaresAtOnce) == 0 {
					r.gather(&squares, f, d.first+diagonal, box.Lo[1]+64*word)
				}
				square := &squares[diagonal/64%squaresAtOnce]
				transpose(square)
				masks := d.masks[diagonal*d.stride+word:]
				for i, walls := range square[:min(64, count-diagonal)] {
					masks[i*d.stride] = walls
				}
			}
		}
		return nil
	})
}

// Mask returns the mask of the diagonal with the given first coordinate. Bit 0 is the point
// whose second coordinate is the least in Fill's box.
func (d *Diagonals) Mask(diagonal int) []uint64 {
	return d.masks[(diagonal-d.first)*d.stride:][:d.stride]
}

// squaresAtOnce is how many squares, side by side, are gathered together. Each row of the
// grid is likely to miss the cache, and these use all that one miss brings.
const squaresAtOnce = 8

// gather sets bit j of squares[k][i] if the point with the coordinates (diagonal+64k+j,
// place+i) is a wall of any grid. For a point off the board the bit may be anything.
func (r *Region) gather(squares *[squaresAtOnce][64]uint64, f Frame, diagonal, place int) {
	heading := f.Basis[0][0]
	dx, dy := f.Basis[1][0], f.Basis[1][1]
	x, y := f.Origin[0]+diagonal*heading+place*dx, f.Origin[1]+place*dy
	if heading < 0 { // later diagonals lie to the left: read from the far end, and reverse below
		x -= 64*squaresAtOnce - 1
	}
	clear(squares[:])
	var rows [64][squaresAtOnce + 1]uint64
	for _, grid := range r.grids {
		// Copying first keeps this loop short, so that many misses are under way at once. A
		// copy may run on into another row, but only for points that are off the board.
		for i := range rows {
			x, y := x+i*dx, y+i*dy
			if word := y*grid.Stride + x>>6; word >= 0 && word+len(rows[i]) <= len(grid.Bits) {
				rows[i] = [squaresAtOnce + 1]uint64(grid.Bits[word:])
				continue
			}
			for k := range rows[i] {
				rows[i][k] = gridWord(grid, x&^63+64*k, y)
			}
		}
		for i := range rows {
			addShifted(squares, i, &rows[i], uint(x+i*dx))
		}
	}
	if heading < 0 {
		slices.Reverse(squares[:])
		for k := range squares {
			for i, walls := range &squares[k] {
				squares[k][i] = bits.Reverse64(walls)
			}
		}
	}
}

// addShifted adds a row's bits, from the one at shift mod 64 on, to word i of each square.
// It is not inlined, so that its operands stay in registers.
//
//go:noinline
func addShifted(squares *[squaresAtOnce][64]uint64, i int, row *[squaresAtOnce + 1]uint64, shift uint) {
	// A rotation takes the bits that a word loses to the place where the word before needs them.
	left, own := -int(shift&63), ^uint64(0)>>(shift&63)
	word := bits.RotateLeft64(row[0], left)
	for k := range squares {
		next := bits.RotateLeft64(row[k+1], left)
		squares[k][i&63] |= next ^ (word^next)&own
		word = next
	}
}

// transpose exchanges bit j of m[i] with bit i of m[j].
//
// To transpose a matrix, exchange its upper right and lower left quarters, and then
// transpose each quarter:
//
//	A B      A C
//	C D  →   B D
//
// All the squares of one size are handled together, by shifting and masking whole words. So
// there are six rounds, for sides of 32, 16, 8, 4, 2 and 1, with 32 swaps in each (Warren,
// Hacker's Delight, "Transposing a Bit Matrix"). Three rounds in a row mix only eight
// words, which fit in registers, so each word is loaded and stored twice rather than six
// times.
func transpose(m *[64]uint64) {
	for i := range 8 {
		transposeBytes(&m[i], &m[i+8], &m[i+16], &m[i+24], &m[i+32], &m[i+40], &m[i+48], &m[i+56])
	}
	for i := 0; i < 64; i += 8 {
		transposeWithinBytes((*[8]uint64)(m[i:]))
	}
}

// transposeBytes does the rounds of 32, 16 and 8 on eight words that are 8 apart. That
// transposes them as an 8×8 matrix of bytes.
func transposeBytes(p0, p1, p2, p3, p4, p5, p6, p7 *uint64) {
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

// transposeWithinBytes does the rounds of 4, 2 and 1 on eight consecutive words. That
// transposes each of the eight 8×8 matrices of bits that lie side by side in them.
func transposeWithinBytes(m *[8]uint64) {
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

// swap exchanges the bits of a that mask<<shift selects with the bits of b that mask
// selects, by flipping both wherever they differ.
func swap(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}
