package bignum

import (
	"encoding/binary"
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
)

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
