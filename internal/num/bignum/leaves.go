package bignum

import (
	"encoding/binary"

	"github.com/latticepath/latticepath/internal/base/work"
)

// wordDigits is how many digits one multiplication by a word brings out.
const wordDigits = 19

// writeLeaf fills text with the first digits of fraction, which it destroys. It
// returns the top bits of the fraction that is left over.
func writeLeaf(text []byte, fraction nat) (leftOver uint8) {
	if odd := len(text) % wordDigits; odd != 0 {
		scale := uint(1)
		for range odd {
			scale *= 10
		}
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

func writeWord(text *[wordDigits]byte, n uint) {
	top, rest := n/1e16, n%1e16
	text[0], text[1], text[2] = '0'+byte(top/100), '0'+byte(top/10%10), '0'+byte(top%10)
	binary.LittleEndian.PutUint64(text[3:], eightDigits(uint64(rest/1e8)))
	binary.LittleEndian.PutUint64(text[11:], eightDigits(uint64(rest%1e8)))
}

// eightDigits returns the text of n < 10^8, first digit in the low byte. It halves
// all the fields of a word at once, dividing by 100 and by 10 with reciprocals.
func eightDigits(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	high := fours * 5243 >> 19 & 0x0000007f_0000007f
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0x000f_000f_000f_000f
	return high | (twos-10*high)<<8 | 0x30303030_30303030
}

// mendLeaves makes the digits of a fraction exact. What a leaf leaves over should
// be the fraction that the digits after it spell. If one is near 1 and the other
// near 0, the leaf's rounding error carried it across a whole number.
func mendLeaves(job work.Job, text []byte, leftOver []uint8) error {
	const quarter = 64
	size, nextIsHigh := len(text)/len(leftOver), false
	for i := len(leftOver) - 1; i >= 0; i-- {
		leaf := text[i*size:][:size]
		switch {
		case leftOver[i] >= 3*quarter && !nextIsHigh:
			stepDigits(leaf, '9', '0', 1)
		case leftOver[i] < quarter && nextIsHigh:
			stepDigits(leaf, '0', '9', -1)
		}
		nextIsHigh = leaf[0] >= '5'
		if err := checkAt(job, i); err != nil {
			return err
		}
	}
	return nil
}

// stepDigits adds step to the digits, modulo their size: last turns into first, and carries.
func stepDigits(digits []byte, last, first byte, step int) {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] != last {
			digits[i] += byte(step)
			return
		}
		digits[i] = first
	}
}
