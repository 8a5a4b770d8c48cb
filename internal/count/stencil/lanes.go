package stencil

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/dp/cells"
)

// A lane is one element of a vector. A cell is a narrow lane that holds a residue, or else some words.
type lane interface{ uint16 | uint32 | uint64 }

// A kernel sets dst, from one index up to another, to the sum of the same lanes of one or more sources. The indexes of
// a vector's first lane are multiples of its length.
type kernel[T lane] func(dst []T, sources [][]T, from, end int, modulus T)

// lanes is the arithmetic of rows other than their sums, which is needed less often. A width is the number of lanes in
// a cell.
type lanes[T lane] interface {
	AddTimes(dst, src []T, width int, factor int64)
	Carry(row []T, width int)
	// convert copies cells from one format to another, and carries them.
	convert(dst []T, to format, src []T, from format)
	clearMasked(row []T, width int, mask []uint64)
	// addUp adds the cells of a row to a total, which it doesn't reduce.
	addUp(total *big.Int, row []T, width int)
}

// weighed is a source that is multiplied as it is added.
type weighed[T lane] struct {
	lanes  []T
	factor int64
}

// words implements lanes for the 64-bit cells of package cells.
type words struct{ cells.Arith }

// sum is a kernel.
func (a words) sum(dst []uint64, sources [][]uint64, from, end int, _ uint64) {
	rows := make([][]uint64, 0, 16)
	for _, source := range sources {
		rows = append(rows, source[from:])
	}
	a.Sum(dst[from:end], rows)
}

func (a words) convert(dst []uint64, to format, src []uint64, from format) {
	a.Rescale(dst, to.width, src, from.width, uint(to.shift-from.shift))
}

func (a words) clearMasked(row []uint64, width int, mask []uint64) {
	cells.ClearMasked(row, width, mask, 0)
}

func (a words) addUp(total *big.Int, row []uint64, width int) {
	total.Add(total, a.SumOfCells(new(big.Int), row, width))
}

// narrow implements lanes for cells that are each one residue of 16 or 32 bits. The sum of two residues fits a lane.
type narrow[T uint16 | uint32] struct{ modulus uint64 }

func (a narrow[T]) AddTimes(dst, src []T, _ int, factor int64) {
	// The ratio gives a quotient that is right or 1 too low (Shoup's method).
	m, ratio := uint32(a.modulus), uint64(factor)<<32/a.modulus
	for i, x := range src[:len(dst)] {
		product := uint32(x)*uint32(factor) - uint32(uint64(x)*ratio>>32)*m
		sum := uint32(dst[i]) + min(product, product-m)
		dst[i] = T(min(sum, sum-m))
	}
}

func (narrow[T]) Carry([]T, int) {}

func (narrow[T]) convert(dst []T, _ format, src []T, _ format) { copy(dst, src) }

func (narrow[T]) clearMasked(row []T, _ int, mask []uint64) {
	for word, set := range mask {
		for ; set != 0; set &= set - 1 {
			row[word*64+bits.TrailingZeros64(set)] = 0
		}
	}
}

func (narrow[T]) addUp(total *big.Int, row []T, _ int) {
	var low, high, over uint64
	for _, x := range row {
		low, over = bits.Add64(low, uint64(x), 0)
		high += over
	}
	total.Add(total, new(big.Int).SetBits([]big.Word{big.Word(low), big.Word(high)}))
}

// These kernels begin as Go. Where the processor allows, lanes_amd64.go replaces them with assembly.
var (
	sum16 kernel[uint16] = sumNarrowGo
	sum32 kernel[uint32] = sumNarrowGo
	sum64 kernel[uint64] = words{cells.For(0, 0)}.sum // which takes no modulus
)

// sumNarrowGo is the kernel of narrow lanes. If a sum is below the modulus, subtracting that wraps round to a larger
// number. So the lesser of the two is the residue.
func sumNarrowGo[T uint16 | uint32](dst []T, sources [][]T, from, end int, modulus T) {
	dst = dst[from:end]
	copy(dst, sources[0][from:])
	for _, source := range sources[1:] {
		for i, x := range source[from:][:len(dst)] {
			sum := dst[i] + x
			dst[i] = min(sum, sum-modulus)
		}
	}
}
