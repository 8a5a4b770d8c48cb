package cells

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Big sets z to a cell's value and returns it. An empty cell is 0.
func (a Arith) Big(z *big.Int, cell []uint64) *big.Int {
	switch {
	case a.signed:
		return a.signedBig(z, cell)
	case len(cell) == 1:
		return z.SetUint64(cell[0])
	case a.floats && len(cell) > 0:
		return floatAt(cell, 0).big(z)
	}
	out := slices.Grow(z.Bits()[:0], len(cell)+1)
	limb := a.limb & 63
	// Carry all the way up, and pack the limbs into whole words.
	var carried, pending uint64
	var filled uint // bits of pending
	for _, word := range cell {
		sum, over := bits.Add64(word, carried, 0)
		digit := sum & (1<<limb - 1)
		carried = sum>>limb | over<<(64-limb)
		pending |= digit << (filled & 63)
		filled += limb
		if filled >= 64 {
			filled -= 64
			out = append(out, big.Word(pending))
			pending = digit >> ((limb - filled) & 63)
		}
	}
	return z.SetBits(append(out, big.Word(pending)))
}

// signedBig is Big for signed words. Their top one that isn't 0 needn't have the number's sign.
func (a Arith) signedBig(z *big.Int, cell []uint64) *big.Int {
	if len(cell) == 1 {
		return z.SetInt64(int64(cell[0]))
	}
	digits := make([]uint64, len(cell))
	// normalize carries all the way up, and returns what is left over: −1 if the number is negative.
	normalize := func(sign int64) (carried int64) {
		for i, word := range cell {
			carried += sign * int64(word)
			digits[i], carried = uint64(carried)&(1<<a.limb-1), carried>>a.limb
		}
		return carried
	}
	unsigned := Arith{limb: a.limb}
	if normalize(1) == 0 {
		return unsigned.Big(z, digits)
	}
	normalize(-1)
	return z.Neg(unsigned.Big(z, digits))
}

// Scaled returns a cell's value as fraction·2^exponent, to about 50 bits.
func (a Arith) Scaled(cell []uint64) (fraction float64, exponent int) {
	top := len(cell) - 1
	for top > 0 && cell[top] == 0 {
		top--
	}
	lowest := max(top-2, 0)
	for i := top; i >= lowest; i-- {
		fraction = fraction*float64(uint64(1)<<a.limb) + float64(cell[i])
	}
	return fraction, lowest * int(a.limb)
}

// Reduce brings z into the arithmetic's range, and returns it.
func (a Arith) Reduce(z *big.Int) *big.Int { return modular.Reduce(z, a.modulus) }

// columnWidth is the widest cell that Dot multiplies word by word; past it,
// converting to big.Int costs less than its multiplication saves.
const columnWidth = 8

// Dot is a sum of products of cells. The zero value is 0.
type Dot struct {
	columns    [2 * columnWidth][3]uint64 // column i weighs 2^(limb·i), and has three words, lowest first
	wide, x, y big.Int
	product    big.Int
}

// AddMirrored adds the products of one row's cells, first to last, with those
// of another row, last to first.
func (d *Dot) AddMirrored(job work.Job, a Arith, xs []uint64, xWidth int, ys []uint64, yWidth int) error {
	const transformWidth = 1 << 10 // from here on, bignum may beat math/big
	if a.floats {
		addFloatProducts(&d.wide, xs, ys)
		return job.Err()
	}
	for ; len(xs) > 0; xs, ys = xs[xWidth:], ys[:len(ys)-yWidth] {
		x, y := xs[:xWidth], ys[len(ys)-yWidth:]
		switch width := max(xWidth, yWidth); {
		case width <= columnWidth && !a.signed:
			d.addColumns(x, y)
		case width < transformWidth:
			d.wide.Add(&d.wide, d.product.Mul(a.Big(&d.x, x), a.Big(&d.y, y)))
		default:
			product, err := bignum.Mul(job, a.Big(&d.x, x), a.Big(&d.y, y))
			if err != nil {
				return err
			}
			d.wide.Add(&d.wide, product)
		}
		if xWidth > columnWidth && job.Err() != nil {
			break
		}
	}
	return job.Err()
}

func (d *Dot) addColumns(x, y []uint64) {
	for i, a := range x {
		for j, b := range y {
			column := &d.columns[(i+j)%len(d.columns)]
			hi, lo := bits.Mul64(a, b)
			var over uint64
			column[0], over = bits.Add64(column[0], lo, 0)
			column[1], over = bits.Add64(column[1], hi, over)
			column[2] += over
		}
	}
}

// Total returns the sum of several Dots.
func (a Arith) Total(dots []Dot) *big.Int {
	total, term := new(big.Int), new(big.Int)
	for i := range dots {
		total.Add(total, &dots[i].wide)
		for place, c := range dots[i].columns {
			if c != [3]uint64{} {
				term.SetBits([]big.Word{big.Word(c[0]), big.Word(c[1]), big.Word(c[2])})
				total.Add(total, term.Lsh(term, uint(place)*a.limb))
			}
		}
	}
	return a.Reduce(total)
}

// Accumulator adds up cells of one width, whose total must fit a cell. The zero value is 0.
type Accumulator struct {
	partial []uint64 // a short row, to which longer ones are added piece by piece
	load    int
	spilled big.Int // what has been moved out of partial
}

// Add adds every cell of a row that has the given load, which is below MaxLoad.
func (s *Accumulator) Add(a Arith, row []uint64, width, load int) {
	const partialWords = 256 // long enough to add as vectors, and short enough to stay in the cache
	size := (partialWords/width + 1) * width
	s.partial = append(s.partial, make([]uint64, max(min(size, len(row))-len(s.partial), 0))...)
	for piece := range slices.Chunk(row, size) {
		if a.floats {
			load = 1 // which counts the roundings
		}
		s.load += load
		if s.load > a.MaxLoad() {
			a.Carry(s.partial, width)
			s.load = 1 + load
		} else if a.floats && s.load > LongestTotal {
			s.spill(a, width)
		}
		a.Add(s.partial[:len(piece)], piece)
	}
}

// MoveTo adds the sum to z, without reducing it, and starts again from 0.
func (s *Accumulator) MoveTo(z *big.Int, a Arith, width int) {
	s.spill(a, width)
	z.Add(z, &s.spilled)
	s.partial, s.load = s.partial[:0], 0
	s.spilled.SetInt64(0)
}

func (s *Accumulator) spill(a Arith, width int) {
	var term big.Int
	for cell := range slices.Chunk(s.partial, width) {
		s.spilled.Add(&s.spilled, a.Big(&term, cell))
	}
	clear(s.partial)
	s.load = 1
}

// SumOfCells sets z to the sum of a row's cells, without reducing it, and returns z. They aren't signed.
func (a Arith) SumOfCells(z *big.Int, row []uint64, width int) *big.Int {
	if len(row) == width {
		return a.Big(z, row)
	}
	var column big.Int
	z.SetInt64(0)
	for place := width - 1; place >= 0; place-- {
		var low, high, over uint64
		for i := place; i < len(row); i += width {
			low, over = bits.Add64(low, row[i], 0)
			high += over
		}
		z.Lsh(z, a.limb).Add(z, column.SetBits([]big.Word{big.Word(low), big.Word(high)}))
	}
	return z
}
