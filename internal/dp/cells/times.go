package cells

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/num/modular"
)

// This file multiplies rows by weights.

// MaxFactor is the largest factor for AddTimes in exact arithmetic. A word times that
// passes so little on to the next word that the product adds at most 2 to a row's load.
func (a Arith) MaxFactor() int64 { return 1 << (2*a.limb - 66) }

// AddTimes adds to dst the cells of src times a factor, which is a residue if they are.
// The factor is negative only if the arithmetic is Signed. The rows don't overlap.
func (a Arith) AddTimes(dst, src []uint64, width int, factor int64) {
	src = src[:len(dst)]
	switch {
	case a.modulus != 0:
		modular.AddTimes(dst, src, uint64(factor), a.modulus)
	case a.floats:
		addFloatsTimes(dst, src, func(int) float { return float{low: uint64(factor)} })
	case width == 1:
		for i, word := range src {
			dst[i] += word * uint64(factor)
		}
	case a.limb == smallLimb && max(factor, -factor) < smallLimit && len(dst)%4 == 0 && len(dst) > 0:
		c := a.newSmallFactor(factor)
		addTimesSmall(dst, src, &c)
	case a.signed:
		addTimesSigned(dst, src, factor, a.limb)
	default:
		addTimes(dst, src, uint64(factor), a.limb)
	}
}

// AddScaled is AddTimes for exact cells that aren't signed, and is quicker, since it passes nothing
// on. So the load of dst grows by that of src, times the factor.
func (a Arith) AddScaled(dst, src []uint64, factor uint32) { addScaled(dst, src[:len(dst)], factor) }

func addScaledGo(dst, src []uint64, factor uint32) {
	for i, word := range src[:len(dst)] {
		dst[i] += word * uint64(factor)
	}
}

// AddEachTimes is AddTimes with a factor of its own for each cell. Residues may have any factors.
func (a Arith) AddEachTimes(dst, src []uint64, width int, factors []int64) {
	if a.floats {
		addFloatsTimes(dst, src, func(cell int) float { return float{low: uint64(factors[cell])} })
		return
	}
	if a.modulus == 0 {
		for i, factor := range factors {
			a.AddTimes(dst[i*width:][:width], src[i*width:], width, factor)
		}
		return
	}
	// A product that fits a word is reduced as in modular.AddTimes, with 1 for the factor.
	m := a.modulus
	ratio := math.MaxUint64 / m
	for i, factor := range factors {
		hi, product := bits.Mul64(src[i], uint64(max(factor, -factor)))
		if hi == 0 {
			quotient, _ := bits.Mul64(product, ratio)
			product -= quotient * m
			product = min(product, product-m)
		} else {
			product = bits.Rem64(hi, product, m)
		}
		if factor < 0 {
			product = m - product
		}
		dst[i] = addMod(dst[i], product, m)
	}
}

// Vectors multiply only halves of words. With limbs of smallLimb bits, two such products
// are enough for a factor below smallLimit.
const smallLimb, smallLimit = 56, 1 << 21

// smallFactor is such a factor, with the constants that make one loop serve every sign.
type smallFactor struct {
	size       uint64 // the factor without its sign
	flip       uint64 // adds 2^31 to a signed upper half, so that it multiplies as an unsigned one
	half       uint64 // makes what a signed word passes up round to the nearest
	negate     uint64 // all ones if the factor is negative
	correction uint64 // takes back from each word what flip and half add, and completes a negation
	passed     uint64 // what a word of 0 passes up
}

func (a Arith) newSmallFactor(factor int64) smallFactor {
	c := smallFactor{size: uint64(max(factor, -factor)), negate: uint64(factor >> 63)}
	if a.signed {
		c.flip, c.half = 1<<31, 1<<(smallLimb-33)
	}
	c.passed = c.flip * c.size >> (smallLimb - 32)
	c.correction = -((c.half<<32 + c.passed) ^ c.negate)
	return c
}

// addTimesSmallGo multiplies each half of a word. The lower half's product stays. Of the
// upper half's, the 24 bits that reach to the end of the limb stay, and the rest are passed up.
func addTimesSmallGo(dst, src []uint64, c *smallFactor) {
	const staying = smallLimb - 32
	passed := c.passed
	for i, word := range src[:len(dst)] {
		low, high := word&math.MaxUint32*c.size, (word>>32^c.flip)*c.size+c.half
		dst[i] += ((low + high&(1<<staying-1)<<32 + passed) ^ c.negate) + c.correction
		passed = high >> staying
	}
}

// addTimes splits each word's product into a limb, which stays, and the rest, which
// goes to the next word. That of a cell's last word is 0, by the cell's capacity.
func addTimes(dst, src []uint64, factor uint64, limb uint) {
	limb &= 63
	var carried uint64
	for i, word := range src[:len(dst)] {
		hi, lo := bits.Mul64(word, factor)
		dst[i] += lo&(1<<limb-1) + carried
		carried = hi<<(-limb&63) | lo>>limb
	}
}

// addTimesSigned rounds the rest to the nearest, by adding half a limb before it splits.
func addTimesSigned(dst, src []uint64, factor int64, limb uint) {
	limb &= 63
	half := uint64(1) << limb >> 1
	var carried uint64
	for i, word := range src[:len(dst)] {
		hi, lo := bits.Mul64(word, uint64(factor))
		hi -= uint64(int64(word)>>63&factor) + uint64(factor>>63)&word // from an unsigned product to a signed one
		lo, over := bits.Add64(lo, half, 0)
		dst[i] += lo&(1<<limb-1) - half + carried
		carried = (hi+over)<<(-limb&63) | lo>>limb
	}
}

// AddTimesBig is AddTimes for any factor. It overwrites z.
func (a Arith) AddTimesBig(dst, src []uint64, width int, factor, z *big.Int) {
	if factor.IsInt64() && (a.modulus != 0 || width == 1 ||
		max(factor.Int64(), -factor.Int64()) <= a.MaxFactor() && factor.BitLen() < 63) {
		a.AddTimes(dst, src, width, factor.Int64())
		return
	}
	if a.floats {
		rounded := floatOf(factor)
		addFloatsTimes(dst, src, func(int) float { return rounded })
		return
	}
	var value big.Int
	for i := 0; i < len(dst); i += width {
		z.Mul(a.Big(&value, src[i:i+width]), factor)
		a.AddBig(dst[i:i+width], z)
	}
}

// AddBig adds a number that fits to a cell, a limb at a time.
func (a Arith) AddBig(cell []uint64, z *big.Int) {
	words, sign := z.Bits(), uint64(z.Sign())
	if len(cell) == 1 && len(words) == 1 {
		cell[0] += sign * uint64(words[0])
		return
	}
	for i, bit := 0, uint(0); bit < uint(z.BitLen()); i, bit = i+1, bit+a.limb {
		digit := uint64(words[bit/64]) >> (bit % 64)
		if next := int(bit/64) + 1; next < len(words) {
			digit |= uint64(words[next]) << (64 - bit%64)
		}
		cell[i] += sign * (digit & (1<<a.limb - 1))
	}
}

// carrySigned is carry for signed words: it rounds what it moves up to the nearest.
func carrySigned(words []uint64, limb uint) {
	limb &= 63
	half := uint64(1) << limb >> 1
	var carried uint64
	for i, word := range words {
		word += half
		words[i] = word&(1<<limb-1) - half + carried
		carried = uint64(int64(word) >> limb)
	}
}
