package bignum

// Decimal text comes from a scaled remainder tree (Bernstein, "Scaled remainder trees",
// 2004). The usual way to print a large number divides it by a power of ten, and then each
// half again. A division costs several multiplications, so here only the first cut is a
// division. Each half then becomes a binary fraction whose decimal expansion is its digits:
//
//	              31415926              divide by 10^4
//	     0.3141              0.5926     the quotient and the remainder, over 10^4
//	0.31…     0.41      0.59…     0.26
//
// A fraction's first child is the fraction itself, cut short. Its second child is the
// fractional part of its product with a power of ten: 0.3141·100 = 31.41. When the
// fractions are short enough they are the tips of the tree, and writeTip reads their
// digits off.
//
// Binary fractions are not exact, so 0.41 may be held as 0.40999… and read as 40. Such
// slips are found and repaired at the end, by mendTips.

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/latticepath/latticepath/internal/base/work"
)

// guardBits is how many more bits a fraction has than its digits need. For a fraction of t
// digits, call 10^-t/2^guardBits a unit. A child inherits no more units of error than its
// parent had, and adds at most 2, so every fraction is right, modulo 1, to a few hundred
// units. That is far below its last digit, and mendTips needs it to be below a quarter of
// that digit. More guard bits would only make the fractions longer.
const guardBits = 32

const (
	log2Of10 = math.Ln10 / math.Ln2
	log10Of2 = math.Ln2 / math.Ln10
)

// fractionWords returns the length of a fraction that stands for so many digits. A fraction
// is a nat with the binary point above its top word.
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

// appendByTree is AppendDecimal for a long n. It overestimates the digits, pads them to
// 2^tiers equal tips, and drops the leading zeros afterwards.
func appendByTree(job work.Job, dst []byte, n *big.Int) ([]byte, error) {
	digits := int(float64(n.BitLen())*log10Of2) + 2
	tiers := max(bits.Len(uint((digits-1)/tuned().tipDigits)), 1)
	tipDigits := ceilDiv(digits, 1<<tiers)
	padded := tipDigits << tiers
	// There is room for a newline too, so that a caller who adds one doesn't copy the text.
	if spare := padded + len("-\n"); cap(dst)-len(dst) < spare {
		// append would touch every page at once, with no chance to cancel.
		dst = append(work.Table[byte](len(dst) + max(spare, len(dst)/4))[:0], dst...)
	}
	if n.Sign() < 0 {
		dst = append(dst, '-')
	}
	text := dst[len(dst):][:padded]
	// The longest products, in halve, are two fractions and a few guard words long.
	_, err := withMultiplier(job, 2*fractionWords(padded/2)+4, func(m multiplier) (nat, error) {
		return nil, m.writeDecimal(text, n.Bits(), tiers)
	})
	if err != nil {
		return nil, err
	}
	return dst[:len(dst)+copy(text, bytes.TrimLeft(text, "0"))], nil
}

// A tenPower is 10^digits. That is a multiple of 2^digits, so nearly a third of its words
// are zeros at the low end. They are left out, which shortens every product with it.
type tenPower struct {
	digits int
	words  nat
}

func (t tenPower) zeroWords() int { return t.digits / wordBits }

// tenPowers returns count powers of ten: 10^digits, and then each the square of the last.
func (m multiplier) tenPowers(digits, count int) (tens []tenPower, err error) {
	tens = make([]tenPower, count)
	five := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(digits)), nil).Bits() // only as long as a tip
	for i := 0; i < count && err == nil; i++ {
		tens[i] = tenPower{digits, new(big.Int).Lsh(asInt(five), uint(digits%wordBits)).Bits()}
		if i < count-1 {
			five, err = m.times(five, five)
			digits *= 2
		}
	}
	return tens, err
}

// writeDecimal fills text, which is 2^tiers equal tips, with the digits of n after leading
// zeros. It advances the meter by 1.
func (m multiplier) writeDecimal(text []byte, n nat, tiers int) error {
	// The meter counts the first division as this many tiers.
	const divisionTiers = 8
	tierShare := 1 / float64(divisionTiers+tiers)
	tips := 1 << tiers
	tipDigits := len(text) >> tiers
	tens, err := m.tenPowers(tipDigits, tiers)
	if err != nil {
		return err
	}
	slabWords := tips * fractionWords(tipDigits)
	fractions := work.Table[big.Word](slabWords)
	if err := m.part(divisionTiers*tierShare).halve(fractions, n, tens[tiers-1]); err != nil {
		return err
	}
	m = m.part(tierShare)
	children := work.Table[big.Word](slabWords)
	for tier := 1; tier < tiers; tier++ {
		if err := m.splitFractions(children, fractions, 1<<tier, tens[tiers-1-tier]); err != nil {
			return err
		}
		fractions, children = children, fractions
	}
	leftOver := make([]uint8, tips)
	size := fractionWords(tipDigits)
	err = m.each(tips, size, func(_ multiplier, tip int) error {
		leftOver[tip] = writeTip(text[tip*tipDigits:][:tipDigits], fractions[tip*size:][:size])
		return nil
	})
	if err != nil {
		return err
	}
	// The first division was exact, so each half is mended on its own.
	if err := mendTips(m.job, text[:len(text)/2], leftOver[:tips/2]); err != nil {
		return err
	}
	return mendTips(m.job, text[len(text)/2:], leftOver[tips/2:])
}

// halve makes the first two fractions. It divides n, which is below ten², by ten, and sets
// fractions to quotient/ten followed by remainder/ten. All three divisions are products
// with one reciprocal of ten. It advances the meter by 1, in three shares that only pace
// the meter.
func (m multiplier) halve(fractions, n nat, ten tenPower) error {
	const reciprocalShare, divisionShare, fractionsShare = 0.35, 0.4, 0.25
	size := fractionWords(ten.digits)
	tenWords := ten.zeroWords() + len(ten.words)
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
	// The top words of n times the reciprocal give the quotient to within a few units.
	estimate := make(nat, tenWords+1)
	if err := rest.window(estimate, 2*size-tenWords+1, wordsFrom(n, tenWords-1), byInverse); err != nil {
		return err
	}
	// This takes all of m's room, and so overwrites byInverse, which is prepared again
	// below.
	quotient, remainder, err := m.finishDivision(n, estimate, ten)
	if err != nil {
		return err
	}
	byInverse, rest, err = m.prepare(inverse, 2*size+3)
	if err != nil {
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

// finishDivision returns the exact quotient and remainder of n by ten. It needs an estimate
// of the quotient that is within a few units, modulo its size, and overwrites it.
func (m multiplier) finishDivision(n, estimate nat, ten tenPower) (quotient, remainder nat, err error) {
	// An estimate just below zero has wrapped round, and has its top bit set.
	if int(estimate[len(estimate)-1]) < 0 {
		clear(estimate)
	}
	product, err := m.times(trim(estimate), ten.words)
	if err != nil {
		return nil, nil, err
	}
	q, r := asInt(estimate), asInt(product)
	r.Sub(asInt(wordsFrom(n, ten.zeroWords())), r)
	// The correction is only a few units, so math/big finds it in linear time.
	correction, r := new(big.Int).DivMod(r, asInt(ten.words), r)
	q.Add(q, correction)
	return q.Bits(), slices.Concat(n[:min(ten.zeroWords(), len(n))], r.Bits()), nil
}

// splitFractions makes the next tier: two children for each of count parents, where a child
// stands for ten.digits digits. It advances the meter by 1.
//
// Only the words just below the binary point of parent·ten are wanted. So the parent's
// words that would land wholly above it are left out, and the rest of the whole part may
// wrap round into low words that are not read. Both make the transform shorter.
func (m multiplier) splitFractions(children, parents nat, count int, ten tenPower) error {
	parentSize, size := fractionWords(2*ten.digits), fractionWords(ten.digits)
	wholeFrom := parentSize - ten.zeroWords() // where a product's whole part starts
	byTen, m, err := m.prepare(ten.words, max(wholeFrom, size+len(ten.words)))
	if err != nil {
		return err
	}
	return m.each(count, parentSize, func(m multiplier, i int) error {
		parent, pair := parents[i*parentSize:][:parentSize], children[2*i*size:][:2*size]
		copy(pair, parent[parentSize-size:])
		return m.window(pair[size:], wholeFrom-size, parent[:wholeFrom], byTen)
	})
}

// wordDigits is how many digits one multiplication by a word brings out of a fraction:
// 10^19 is the largest power of ten that fits. writeWord is written for this number.
const wordDigits = 19

// writeTip fills text with the first digits of fraction, which it destroys. Multiplying a
// fraction by 10^19 pushes its next 19 digits out of the top word. The low words are
// dropped as fewer digits remain, which halves the work, but the time is still quadratic.
//
// It returns the top 8 bits of the fraction that is left over, for mendTips.
func writeTip(text []byte, fraction nat) (leftOver uint8) {
	if odd := len(text) % wordDigits; odd != 0 {
		scale := uint(math.Pow10(odd)) // A float64 holds the powers of ten up to 10^22 exactly.
		var block [wordDigits]byte
		writeWord(&block, mulWord(fraction, scale))
		text = text[copy(text, block[wordDigits-odd:]):]
	}
	for ; len(text) > 0; text = text[wordDigits:] {
		fraction = fraction[len(fraction)-fractionWords(len(text)):]
		writeWord((*[wordDigits]byte)(text), mulWord(fraction, 1e19))
	}
	return uint8(fraction[len(fraction)-1] >> (wordBits - 8))
}

// writeWord writes n < 10^19 with leading zeros, as 3 + 8 + 8 digits.
func writeWord(text *[wordDigits]byte, n uint) {
	top, rest := n/1e16, n%1e16
	text[0], text[1], text[2] = '0'+byte(top/100), '0'+byte(top/10%10), '0'+byte(top%10)
	binary.LittleEndian.PutUint64(text[3:], eightDigits(uint64(rest/1e8)))
	binary.LittleEndian.PutUint64(text[11:], eightDigits(uint64(rest%1e8)))
}

// eightDigits returns the text of n < 10^8, with the first digit in the low byte. It treats
// a word as a row of fields, and cuts them all in two at once:
//
//	12345678 → 1234, 5678 → 12, 34, 56, 78 → 1, 2, 3, 4, 5, 6, 7, 8
//
// For x < 10^4, x/100 is x·5243>>19, and for x < 100, x/10 is x·103>>10. Neither product
// overflows its field, and the masks clear what the shift brings down from the next field.
func eightDigits(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	high := fours * 5243 >> 19 & 0x0000007f_0000007f
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0x000f_000f_000f_000f
	return high | (twos-10*high)<<8 | 0x30303030_30303030
}

// mendTips makes the digits in text exact, given what writeTip left over from each tip.
//
// What a tip leaves over should be the fraction that the digits after it spell. If
// 0.41000|02… was held as 0.40999|99…, the tip reads 40999 and leaves nearly 1, yet the
// next tip begins with a low digit, so this one is 1 too small. In the opposite case it is
// 1 too large. Only zeros follow the last tip, so the mending starts there and goes
// backwards.
func mendTips(job work.Job, text []byte, leftOver []uint8) error {
	const quarter = 64 // leftOver is in 256ths
	size := len(text) / len(leftOver)
	nextIsHigh := false
	for i := len(leftOver) - 1; i >= 0; i-- {
		tip := text[i*size:][:size]
		switch {
		case leftOver[i] >= 3*quarter && !nextIsHigh:
			nudgeDigits(tip, '9', '0', 1)
		case leftOver[i] < quarter && nextIsHigh:
			nudgeDigits(tip, '0', '9', -1)
		}
		nextIsHigh = tip[0] >= '5'
		if err := checkAt(job, i); err != nil {
			return err
		}
	}
	return nil
}

// nudgeDigits adds delta, which is 1 or −1, to a decimal number. A digit equal to last
// turns into first and carries, and a carry out of the top digit is dropped.
func nudgeDigits(digits []byte, last, first byte, delta int) {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] != last {
			digits[i] += byte(delta)
			return
		}
		digits[i] = first
	}
}
