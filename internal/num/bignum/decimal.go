package bignum

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Decimal conversion is by a scaled remainder tree. One exact division cuts the
// number into halves, and each becomes a binary fraction whose decimal expansion
// is its digits. The first half of a fraction's digits are those of its top
// words, and the second half are those of the fractional part of its product with
// a power of ten, so no level below the first divides.
//
// A fraction that stands for t digits is right, modulo 1, to a few hundred units
// of 10^-t/2^guardBits: its parent's error is no larger in its own units, and each
// step adds at most 2. So a leaf's digits are at most 1 out in their last place,
// which mendLeaves detects and repairs.
const guardBits = 32

const (
	log2Of10 = math.Ln10 / math.Ln2
	log10Of2 = math.Ln2 / math.Ln10
)

// fractionWords is the length of a fraction that stands for so many digits.
func fractionWords(digits int) int { return (int(float64(digits)*log2Of10)+1+guardBits)/wordBits + 1 }

// AppendDecimal appends the decimal text of n to dst, and advances the meter by 1.
// On an error it returns dst as it was.
func AppendDecimal(job work.Job, dst []byte, n *big.Int) ([]byte, error) {
	var text []byte
	var err error
	switch {
	case n.IsUint64():
		text, err = strconv.AppendUint(dst, n.Uint64(), 10), job.Advance(1)
	case len(n.Bits()) < tuned().decimalWords:
		text, err = n.Append(dst, 10), job.Advance(1)
	default:
		text, err = appendByTree(job, dst, n)
	}
	if err != nil {
		return dst, err
	}
	return text, nil
}

func appendByTree(job work.Job, dst []byte, n *big.Int) ([]byte, error) {
	digits := int(float64(n.BitLen())*log10Of2) + 2
	levels := max(bits.Len(uint((digits-1)/tuned().leafDigits)), 1)
	leafDigits := ceilDiv(digits, 1<<levels)
	padded := leafDigits << levels
	if spare := padded + len("-\n"); cap(dst)-len(dst) < spare {
		// append would touch every page at once, with no chance to cancel.
		dst = append(work.Table[byte](len(dst) + max(spare, len(dst)/4))[:0], dst...)
	}
	if n.Sign() < 0 {
		dst = append(dst, '-')
	}
	text := dst[len(dst):][:padded]
	err := withMultiplier(job, 2*fractionWords(padded/2)+4, func(m multiplier) error {
		return m.writeDecimal(text, n.Bits(), levels)
	})
	if err != nil {
		return nil, err
	}
	return dst[:len(dst)+copy(text, bytes.TrimLeft(text, "0"))], nil
}

// tenPower is 10^digits, less the whole words of zeros at its low end.
type tenPower struct {
	digits int
	words  nat
}

func (t tenPower) zeroWords() int { return t.digits / wordBits }

// tenPowers returns count powers, each the square of the last.
func (m multiplier) tenPowers(digits, count int) ([]tenPower, error) {
	tens := make([]tenPower, count)
	five, err := m.power(5, digits)
	for i := 0; i < count && err == nil; i, digits = i+1, 2*digits {
		tens[i] = tenPower{digits, new(big.Int).Lsh(asInt(five), uint(digits%wordBits)).Bits()}
		if i < count-1 {
			five, err = m.times(five, five)
		}
	}
	return tens, err
}

// writeDecimal fills text, which is 2^levels equal leaves, with n and leading zeros.
func (m multiplier) writeDecimal(text []byte, n nat, levels int) error {
	// The division costs about as much as this many levels.
	const divisionLevels = 8
	levelShare := 1 / float64(divisionLevels+levels)
	leaves, leafDigits := 1<<levels, len(text)>>levels
	tens, err := m.tenPowers(leafDigits, levels)
	if err != nil {
		return err
	}
	slabWords := leaves * fractionWords(leafDigits)
	fractions := work.Table[big.Word](slabWords)
	if err := m.part(divisionLevels*levelShare).halve(fractions, n, tens[levels-1]); err != nil {
		return err
	}
	m = m.part(levelShare)
	children := work.Table[big.Word](slabWords)
	for level := 1; level < levels; level++ {
		if err := m.splitFractions(children, fractions, 1<<level, tens[levels-1-level]); err != nil {
			return err
		}
		fractions, children = children, fractions
	}
	leftOver, size := make([]uint8, leaves), fractionWords(leafDigits)
	err = m.each(leaves, size, func(_ multiplier, leaf int) error {
		leftOver[leaf] = writeLeaf(text[leaf*leafDigits:][:leafDigits], fractions[leaf*size:][:size])
		return nil
	})
	if err != nil {
		return err
	}
	if err := mendLeaves(m.job, text[:len(text)/2], leftOver[:leaves/2]); err != nil {
		return err
	}
	return mendLeaves(m.job, text[len(text)/2:], leftOver[leaves/2:])
}

// halve divides n, which is below ten², by ten, and sets fractions to the quotient
// and then the remainder, each over ten. It advances the meter by 1.
func (m multiplier) halve(fractions, n nat, ten tenPower) error {
	const reciprocalShare, divisionShare, fractionsShare = 0.35, 0.4, 0.25
	size, tenWords := fractionWords(ten.digits), ten.zeroWords()+len(ten.words)
	inverse, err := m.reciprocal(ten.words, 2*size-tenWords) // 2^(128·size)/ten
	if err != nil {
		return err
	}
	if err := m.job.Advance(reciprocalShare); err != nil {
		return err
	}
	byInverse, rest, err := m.prepare(inverse, 2*size+3)
	if err != nil {
		return err
	}
	estimate := make(nat, tenWords+1)
	if err := rest.window(estimate, 2*size-tenWords+1, wordsFrom(n, tenWords-1), byInverse); err != nil {
		return err
	}
	// This product needs all the room, so the inverse is transformed again.
	quotient, remainder, err := m.finishDivision(n, estimate, ten)
	if err != nil {
		return err
	}
	if byInverse, rest, err = m.prepare(inverse, 2*size+3); err != nil {
		return err
	}
	if err := m.job.Advance(divisionShare); err != nil {
		return err
	}
	for i, half := range [...]nat{quotient, remainder} {
		if err := rest.window(fractions[i*size:][:size], size, half, byInverse); err != nil {
			return err
		}
		if err := m.job.Advance(fractionsShare / 2); err != nil {
			return err
		}
	}
	return nil
}

// finishDivision divides n by ten exactly, given a quotient that is a few out
// modulo its size. It overwrites that.
func (m multiplier) finishDivision(n, estimate nat, ten tenPower) (quotient, remainder nat, err error) {
	if int(estimate[len(estimate)-1]) < 0 {
		clear(estimate)
	}
	product, err := m.times(trim(estimate), ten.words)
	if err != nil {
		return nil, nil, err
	}
	q, r, divisor, one := asInt(estimate), asInt(product), asInt(ten.words), big.NewInt(1)
	r.Sub(asInt(wordsFrom(n, ten.zeroWords())), r)
	for r.Sign() < 0 {
		q.Sub(q, one)
		r.Add(r, divisor)
	}
	for r.Cmp(divisor) >= 0 {
		q.Add(q, one)
		r.Sub(r, divisor)
	}
	return q.Bits(), slices.Concat(n[:min(ten.zeroWords(), len(n))], r.Bits()), nil
}

// splitFractions sets children to the two halves of each of so many parents, where
// a child stands for ten.digits digits. It advances the meter by 1.
func (m multiplier) splitFractions(children, parents nat, count int, ten tenPower) error {
	parentSize, size := fractionWords(2*ten.digits), fractionWords(ten.digits)
	point := parentSize - ten.zeroWords() // where a product's whole part starts
	byTen, m, err := m.prepare(ten.words, max(point, size+len(ten.words)))
	if err != nil {
		return err
	}
	return m.each(count, parentSize, func(m multiplier, i int) error {
		parent, pair := parents[i*parentSize:][:parentSize], children[2*i*size:][:2*size]
		copy(pair, parent[parentSize-size:])
		return m.window(pair[size:], point-size, parent[:point], byTen)
	})
}
