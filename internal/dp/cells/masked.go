package cells

import "math/bits"

// A mask has a bit for each cell of a row, which is set if the cell is blocked. A block is
// the 64 cells that one word of a mask stands for.

// IsMasked reports whether the bit of cell i is set. A nil mask has no bit set.
func IsMasked(mask []uint64, i int) bool { return mask != nil && mask[i>>6]>>(i&63)&1 != 0 }

// ClearMasked zeroes the cells of a row whose bits are set in mask, where bit
// number first stands for the row's first cell.
func ClearMasked(row []uint64, width int, mask []uint64, first int) {
	end := first + len(row)/width
	for word := first >> 6; word<<6 < end; word++ {
		set, base := mask[word], word<<6-first
		if base < 0 {
			set, base = set>>uint(-base), 0
		}
		if left := end - first - base; left < 64 {
			set &= 1<<uint(left) - 1
		}
		if width == 1 && set != 0 && base+64 <= len(row) {
			// On a map most blocks have many walls, and a vector clears them without branching.
			clearBlock((*[64]uint64)(row[base:]), set)
			continue
		}
		for ; set != 0; set &= set - 1 {
			clear(row[(base+bits.TrailingZeros64(set))*width:][:width])
		}
	}
}

// AddMasked is Add and then ClearMasked. Residues, whose cells are single words, get both from
// one kernel wherever they fill a block. Like Add, it works from the end down.
func (a Arith) AddMasked(dst, src []uint64, width int, mask []uint64, first int) {
	inTurn := func(from, to int) {
		a.Add(dst[from:to], src[from:to])
		ClearMasked(dst[from:to], width, mask, first+from)
	}
	head, tail := -first&63, (first+len(dst))&63 // the residues before the first whole block, and after the last
	from, to := head, len(dst)-tail
	if a.modulus == 0 || from >= to {
		inTurn(0, len(dst))
		return
	}
	inTurn(to, len(dst))
	addModMasked(dst[from:to], src[from:to], mask[(first+from)/64:(first+to)/64], a.modulus)
	inTurn(0, from)
}
