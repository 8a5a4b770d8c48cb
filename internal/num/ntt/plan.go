// Package ntt multiplies huge natural numbers by a number-theoretic transform.
//
// A number is cut into coefficients of 88 bits (80 for the very longest), each
// held as four doubles: its residues modulo four primes. A polynomial modulo
// x^n − 1, with n = leaf·2^depth, is split by radix-4 steps into 2^depth
// polynomials of 4 to 7 coefficients, which are multiplied directly. So lengths
// are never more than a quarter apart, and every one is a true cyclic convolution.
// No coefficient of a product reaches 2^192, so the residues fix it exactly.
package ntt

import (
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

const (
	minLeaf, maxLeaf = 4, 7
	minDepth         = 3

	// A group is the fewest coefficients that fill whole words: as many words as
	// a coefficient has bytes.
	group = 8

	// A sum of maxWideTerms products of wide coefficients fits 192 bits, carry
	// included, and so does one of 2^32 products of narrow ones.
	wide, narrow = 11, 10
	maxWideTerms = 1 << 16
	maxWords     = narrow << 32 / group
)

// Buffer holds a transform.
type Buffer []residues

// BufferBytes is the size of one element of a Buffer.
const BufferBytes = 32

// NewBuffer returns a buffer of the given length.
func NewBuffer(length int) Buffer { return allocate(length) }

func allocate(length int) []residues {
	lanes := work.Table[float64](len(residues{}) * length)
	return unsafe.Slice((*residues)(unsafe.Pointer(unsafe.SliceData(lanes))), length)
}

// Shape is the size of a cyclic product.
type Shape struct {
	leaf, depth int
	width       int // bytes in a coefficient
}

// ShapeFor returns the smallest shape of at least the given number of words, for
// products whose shorter factor has at most shorter words.
func ShapeFor(words, shorter int) Shape {
	width := wide
	if shorter > maxWideTerms*wide/group {
		width = narrow
	}
	last := max((words*group+width-1)/width, minLeaf<<minDepth) - 1
	depth := bits.Len(uint(last)) - bits.Len(maxLeaf)
	leaf := last>>depth + 1
	if leaf > maxLeaf {
		leaf, depth = minLeaf, depth+1
	}
	return Shape{leaf, depth, width}
}

// Length is how long the shape's buffers must be.
func (s Shape) Length() int { return s.leaf << s.depth }

// Words is the length at which products wrap round. No factor may be longer.
func (s Shape) Words() int { return s.Length() / group * s.width }

// Plan is a shape that is ready for use, by any number of goroutines.
type Plan struct {
	Shape
	roots *rootTable
}

// NewPlan prepares a shape.
func NewPlan(job work.Job, shape Shape) (Plan, error) {
	if shape.Words() > maxWords {
		return Plan{}, fault.Limitf("a product of %d words is too large to hold", shape.Words())
	}
	roots, err := getRoots(job, 1<<(shape.depth-1))
	return Plan{shape, roots}, err
}

// Transform sets spectrum to the transform of y, for any number of calls of Mul.
func (p Plan) Transform(job work.Job, spectrum Buffer, y []big.Word) error {
	spectrum = spectrum[:p.Length()]
	if err := p.load(job, spectrum, y); err != nil {
		return err
	}
	return p.transform(job, spectrum, nil)
}

// Mul sets z to the words of x·y that start at word from, given y's spectrum.
// If spectrum is scratch itself, y is x and needs no Transform.
//
// When from is 0 and the factors together have at most Words words, z is exact.
// In general, the product's high part wraps round and is added to its low words;
// and when from is not 0, z may be too small by 1, modulo its size.
// The words asked for must lie below Words. z may overlap x.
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
