package ntt

import (
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

const (
	// A tip has from minTip to maxTip coefficients. ShapeFor needs them to be all the
	// numbers of one bit length. mulTipsAVX2 is exact only up to 7, and its stack frame is
	// laid out for that.
	minTip, maxTip = 4, 7

	// minDepth is the fewest splits from the whole polynomial to a tip. With fewer, a length
	// might not be a whole number of groups, or the tips might not come in fours.
	minDepth = 3

	// A group is a number of coefficients that fills whole words at either width: as many
	// words as a coefficient has bytes.
	group = 8

	// A coefficient is wide or narrow, in bytes. Wide ones make a shorter transform, but a
	// coefficient of the product must fit 192 bits, with the carry into it. It is a sum of
	// as many terms as the shorter factor has coefficients. Terms of 2·88 bits leave room
	// for 2^16 of them, and terms of 2·80 bits for 2^32. Raising either limit gives wrong
	// products.
	wide, narrow = 11, 10
	maxWideTerms = 1 << 16
	maxWords     = narrow << 32 / group
)

// A Buffer holds a polynomial or its spectrum, one coefficient to an element.
type Buffer []residues

// BufferBytes is the size of one element of a Buffer.
const BufferBytes = 32

// NewBuffer returns a buffer of the given length.
func NewBuffer(length int) Buffer {
	lanes := work.Table[float64](len(residues{}) * length)
	return unsafe.Slice((*residues)(unsafe.Pointer(unsafe.SliceData(lanes))), length)
}

// A Shape is the size of a transform: 2^depth tips of tip coefficients each. Products are
// taken modulo x^Length − 1, so one that is too long wraps round to its low end.
type Shape struct {
	tip, depth int
	width      int // bytes in a coefficient
}

// ShapeFor returns the smallest shape of at least the given number of words, for
// products whose shorter factor has at most shorter words.
func ShapeFor(words, shorter int) Shape {
	width := wide
	if shorter > maxWideTerms*wide/group {
		width = narrow
	}
	return shapeOf((words*group+width-1)/width, width)
}

// shapeOf returns the smallest shape of at least so many coefficients.
func shapeOf(length, width int) Shape {
	// The length is rounded up to three significant bits: the highest index gives the tip
	// by its top three bits, and the depth by how many bits are below them.
	last := max(length, minTip<<minDepth) - 1
	depth := bits.Len(uint(last)) - bits.Len(maxTip)
	tip := last>>depth + 1
	if tip > maxTip {
		tip = minTip
		depth++
	}
	return Shape{tip, depth, width}
}

// Length is how long the shape's buffers must be.
func (s Shape) Length() int { return s.tip << s.depth }

// Words is the length at which products wrap round. No factor may be longer.
func (s Shape) Words() int { return s.Length() / group * s.width }

// A Plan is a shape with the roots of unity that it needs. It is never changed, so any
// number of goroutines may use it.
type Plan struct {
	Shape
	field *field
	roots *rootTable
}

// NewPlan prepares a shape. It refuses one that is too long for its products to be exact.
func NewPlan(job work.Job, shape Shape) (Plan, error) {
	if shape.Words() > maxWords {
		return Plan{}, fault.Limitf("a product of %d words is too large to hold", shape.Words())
	}
	f := getField().field
	roots, err := f.getRoots(job, shape.depth)
	return Plan{shape, f, roots}, err
}

// Transform sets spectrum to the spectrum of y, which can then serve any number of calls of
// Mul.
func (p Plan) Transform(job work.Job, spectrum Buffer, y []big.Word) error {
	spectrum = spectrum[:p.Length()]
	if err := p.load(job, spectrum, y); err != nil {
		return err
	}
	return p.transform(job, spectrum, nil)
}

// Mul sets z to the words of x·y that start at word from, given the spectrum of y. It
// overwrites scratch. To square x, pass scratch as the spectrum too; no call of Transform
// is needed then. The words asked for must lie below p.Words(), and z may overlap x.
//
// When from is 0 and the factors together have at most p.Words() words, z is exact. There
// are two ways to trade that for speed. If the factors are longer, the high part of the
// product wraps round and is added to its low words. If from is not 0, the carry out of the
// words below it is only estimated, so z may be too small by 1, modulo 2^(64·len(z)).
func (p Plan) Mul(job work.Job, z []big.Word, from int, x []big.Word, spectrum, scratch Buffer) error {
	scratch = scratch[:p.Length()]
	if err := p.load(job, scratch, x); err != nil {
		return err
	}
	if err := p.transform(job, scratch, spectrum[:p.Length()]); err != nil {
		return err
	}
	return p.store(job, z, from, scratch)
}

// load sets dst to the coefficients of x, followed by zeros.
func (p Plan) load(job work.Job, dst []residues, x []big.Word) error {
	if len(x) > p.Words() {
		panic("ntt: a factor is longer than its plan")
	}
	if len(dst) <= taskLength {
		loadPart(dst, x, p.width)
		return nil
	}
	return job.EachChunk(len(dst), taskLength, func(_, first, end int) error {
		loadPart(dst[first:end], x[min(first/group*p.width, len(x)):], p.width)
		return nil
	})
}

// loadPart is load for one task. The last, partial group of x goes through a padded copy,
// so that spread never reads past the end of x.
func loadPart(dst []residues, x []big.Word, width int) {
	groups := min(len(x)/width, len(dst)/group)
	spread(dst[:groups*group], x, width)
	dst = dst[groups*group:]
	if len(dst) > 0 {
		var padded [wide]big.Word
		copy(padded[:], x[groups*width:])
		spread(dst[:group], padded[:], width)
		clear(dst[group:])
	}
}

// store carries the coefficients of the product src into a number, and sets z to its words
// from word from on. It destroys src.
func (p Plan) store(job work.Job, z []big.Word, from int, src []residues) error {
	// A coefficient is at most reach words long. Those that start further below z than that
	// add less than 1 to it between them, and are skipped.
	const reach = 3
	first, end := max(from-reach, 0)/p.width, (from+len(z)+p.width-1)/p.width
	src = src[first*group : end*group]
	from -= first * p.width
	if len(src) <= taskLength {
		p.storePart(z, from, src)
		return nil
	}
	// Each task starts with no carry, and the carries between tasks are added afterwards.
	taskWords := taskLength / group * p.width
	carries := make([][2]uint64, (len(src)+taskLength-1)/taskLength)
	err := job.EachChunk(len(src), taskLength, func(_, first, end int) error {
		at := first/group*p.width - from
		carries[first/taskLength] = p.storePart(z[max(at, 0):], max(-at, 0), src[first:end])
		return nil
	})
	if err != nil {
		return err
	}
	for task, carry := range carries[:len(carries)-1] {
		addCarry(z[(task+1)*taskWords-from:], carry)
	}
	return nil
}

// storePart turns src into words, copies all but the first skip of them to z, and returns
// the carry out of the last. The words are written over src itself, which is safe because a
// coefficient shrinks from 32 bytes to at most 11.
func (p Plan) storePart(z []big.Word, skip int, src []residues) (carry [2]uint64) {
	f := getField()
	words := unsafe.Slice((*big.Word)(unsafe.Pointer(unsafe.SliceData(src))), len(src)*len(residues{}))
	gather(words, src, p.width, &f.scales[p.depth], &f.remainderTheorem, &carry)
	copy(z, words[skip:len(src)/group*p.width])
	return carry
}

// addCarry adds carry to z, and drops what overflows z.
func addCarry(z []big.Word, carry [2]uint64) {
	for i := 0; i < len(z) && carry != [2]uint64{}; i++ {
		sum, overflow := bits.Add64(uint64(z[i]), carry[0], 0)
		z[i] = big.Word(sum)
		carry = [2]uint64{carry[1] + overflow, 0}
	}
}
