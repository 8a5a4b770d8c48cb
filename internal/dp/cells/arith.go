// Package cells is the arithmetic of the DP: rows of cells that are added to
// one another, as residues or as exact numbers of any length.
//
// Adding long numbers in the usual way is slow, since each word waits for the
// carry from the one before. So a cell leaves some bits of each word spare, and
// lets carries gather there. This is called a carry-save, or unsaturated, form.
// Here it is in decimal, with words of three digits and limbs of two:
//
//	  087 065      8765
//	+ 046 078      4678
//	= 133 143      133·100 + 143 = 13443, with no carry
//	  001 034 043  after Carry, given a third word
//
// A row of cells is then just a row of words, which add as vectors, four at a
// time, wherever one cell ends and the next begins. Carry is needed only once in
// several additions. An addition costs a fraction of a nanosecond for each word.
package cells

import (
	"math"
	"math/bits"
)

// Arith says what a cell holds. A cell's width is its number of words.
//
// A residue, or an exact cell of one word, is a plain uint64. A wider cell is
// Σ word[i]·2^(limb·i), where a word may exceed 2^limb. The caller keeps two
// invariants:
//
//   - A cell's value is below 2^Capacity(width), so no carry leaves the cell.
//   - A row's load is at most MaxLoad, so no word overflows. The load is 1 after
//     Carry, and the load of a sum is the sum of the loads.
type Arith struct {
	modulus uint64 // 0 unless cells are residues
	reach   bool   // see Reach
	signed  bool   // see Signed
	floats  bool   // see Floats
	limb    uint   // the bits of a word that Carry leaves in it; 0 unless cells are exact
}

// MostAddends is the most rows in a sum for which For leaves room to carry only on every second level.
const MostAddends = 4000

// For returns exact arithmetic for sums of up to the given number of rows, or
// arithmetic modulo modulus if that isn't 0.
//
// Shorter limbs make cells wider, but leave more room. With these sizes, MaxLoad
// is at least the square of up to MostAddends.
func For(modulus uint64, addends int) Arith {
	switch {
	case modulus != 0:
		return Arith{modulus: modulus}
	case addends < 16:
		return Arith{limb: 56}
	case addends < 256:
		return Arith{limb: 48}
	}
	return Arith{limb: 40}
}

// Reach is the arithmetic whose cells are 1 if any path leads there, and else 0.
func Reach() Arith { return Arith{reach: true} }

// Signed returns the exact arithmetic whose cells may be negative.
//
// Its words are int64s, and Carry leaves each between ±2^(limb−1). So a small negative
// number has zeros in its upper words, as a small positive one has, and rows still
// add and carry as vectors. In decimal with limbs of two digits, 8765 is 1 −12 −35.
func (a Arith) Signed() Arith {
	a.signed = true
	return a
}

// IsSigned reports whether cells may be negative.
func (a Arith) IsSigned() bool { return a.signed }

// signBits is how much of a cell's room is kept for the sign and the rounding of carries.
func (a Arith) signBits() float64 {
	if a.signed {
		return 2
	}
	return 0
}

// Exact reports whether cells hold whole counts, and not residues or reach. Floats do, though rounded.
func (a Arith) Exact() bool { return a.limb != 0 }

// Modulus returns the modulus if cells are residues, and otherwise 0.
func (a Arith) Modulus() uint64 { return a.modulus }

// One returns the first word of a cell that holds 1.
func (a Arith) One() uint64 {
	if a.modulus == 1 {
		return 0
	}
	return 1
}

// MaxLoad is the most rows that may be summed between calls of Carry. A carried
// word is below 2^limb + 2^(64-limb), and this many of those fit a word.
func (a Arith) MaxLoad() int {
	if !a.Exact() || a.floats {
		return math.MaxInt32
	}
	if a.signed {
		return 1<<(63-a.limb) - 1
	}
	return 1<<(64-a.limb) - 1<<max(0, 128-3*int(a.limb)) // the second term covers the carries
}

// Words is Width for sizes that may be absurd.
func (a Arith) Words(bitCount float64) float64 {
	const vector, padFrom = 4, 7 // words in a vector; the least width at which padding wastes little
	bitCount += a.signBits()
	if a.floats {
		return floatWidth
	}
	if !a.Exact() || bitCount <= 64 {
		return 1
	}
	words := math.Ceil(bitCount / float64(a.limb))
	if words >= padFrom { // whole vectors keep every load aligned
		words = vector * math.Ceil(words/vector)
	}
	return words
}

// Width returns how many words a cell needs for values below 2^bitCount.
func (a Arith) Width(bitCount float64) int { return int(a.Words(bitCount)) }

// Capacity returns how many bits a cell of the given width holds.
func (a Arith) Capacity(width int) float64 {
	switch {
	case !a.Exact():
		return math.Inf(1)
	case a.floats:
		return float64(width / floatWidth * floatCapacity)
	}
	return max(64, float64(width)*float64(a.limb)) - a.signBits()
}

// Add adds src to dst, from the end down, so src may overlap dst from below.
func (a Arith) Add(dst, src []uint64) {
	if a.Exact() && !a.floats {
		add(dst, src[:len(dst)])
	} else {
		a.Sum(dst, [][]uint64{dst, src})
	}
}

// Sum sets dst to the sum of the sources, which are at least as long. It works
// from the end down, so a source may be dst, or overlap it from below.
func (a Arith) Sum(dst []uint64, sources [][]uint64) {
	for _, source := range sources {
		_ = source[:len(dst)] // the assembly has no bounds checks
	}
	switch {
	case len(sources) == 0:
		clear(dst)
	case len(sources) == 1:
		copy(dst, sources[0])
	case a.modulus != 0:
		sumMod(dst, sources, a.modulus)
	case a.floats: // with more than two sources, none but the first two may overlap dst
		addFloats(dst, sources[0], sources[1])
		for _, source := range sources[2:] {
			addFloats(dst, dst, source)
		}
	default:
		sum(dst, sources)
		for i := 0; a.reach && i < len(dst); i++ {
			dst[i] = min(dst[i], 1)
		}
	}
}

// Carry brings the load of whole cells of the given width down to 1.
func (a Arith) Carry(words []uint64, width int) {
	switch {
	case width == 1 || len(words) == 0 || a.floats:
	case a.signed:
		carrySigned(words, a.limb)
	default:
		carry(words, a.limb)
	}
}

// Bits returns b such that the size of every cell is below 2^b.
func (a Arith) Bits(words []uint64, width int) float64 {
	if a.floats {
		return floatBits(words)
	}
	for column := width - 1; column >= 0; column-- {
		var union uint64
		for i := column; i < len(words); i += width {
			word := words[i]
			if a.signed && int64(word) < 0 {
				word = -word
			}
			union |= word
		}
		if union != 0 && column > 0 {
			// The lower words add less than 2^(65-limb) to this one.
			return float64(column)*float64(a.limb) + float64(max(bits.Len64(union), 65-int(a.limb))+1)
		}
		if union != 0 {
			return float64(bits.Len64(union))
		}
	}
	return 0
}

// Widen copies cells into cells at least as wide, with load 1. It works from
// the end down, so src may overlap dst from below.
func (a Arith) Widen(dst []uint64, dstWidth int, src []uint64, srcWidth int) {
	switch {
	case dstWidth == srcWidth:
		copy(dst, src)
	case srcWidth == 1 && dstWidth == 2: // which saves a tenth of a sweep in many axes, whose counts are short
		for i := len(src) - 1; i >= 0; i-- {
			dst[2*i], dst[2*i+1] = src[i], 0
		}
	default:
		for i := len(src)/srcWidth - 1; i >= 0; i-- {
			cell := dst[i*dstWidth:][:dstWidth]
			copy(cell, src[i*srcWidth:][:srcWidth])
			clear(cell[srcWidth:])
		}
	}
	a.Carry(dst, dstWidth)
}

// Rescale is Widen, and also divides the cells by 2^shift and rounds down. The rows don't overlap. Unless the shift is
// 0, the cells are exact and not signed.
func (a Arith) Rescale(dst []uint64, dstWidth int, src []uint64, srcWidth int, shift uint) {
	if dstWidth == 2 && srcWidth == 2 && shift <= a.limb && !a.signed { // the usual case, in one pass
		rescalePairs(dst, src[:len(dst)], a.limb, shift)
		return
	}
	a.Widen(dst, dstWidth, src, srcWidth)
	for ; shift > 0; shift -= min(shift, a.limb) {
		down := min(shift, a.limb) & 63
		up, dropped := (a.limb-down)&63, uint64(1)<<down-1
		for i := 0; i < len(dst); i += dstWidth { // so that nothing passes from one cell to the next
			dst[i] &^= dropped
		}
		for i := 1; i < len(dst); i++ {
			dst[i-1] = dst[i-1]>>down + dst[i]&dropped<<up
		}
		dst[len(dst)-1] >>= down
	}
}

// IsZero reports whether a cell, or a row, holds nothing but 0.
func IsZero(words []uint64) bool {
	for _, word := range words {
		if word != 0 {
			return false
		}
	}
	return true
}
