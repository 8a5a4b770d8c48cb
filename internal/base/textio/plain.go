package textio

import (
	"encoding/binary"
	"math/bits"
)

// A plain line is one that a program would write: integers of up to safeDigits
// digits, each with an optional minus sign, and one kind of separator between
// them (a comma, semicolon, tab or space), which more spaces may follow. This
// file is the fast path for such lines. It reports no errors: it declines any
// other line, and leaves that to the general readers.

// AppendPlainInts appends the integers of a line to dst. It reports whether the
// line is plain and they fit the capacity of dst.
func AppendPlainInts(dst []int, line []byte) ([]int, bool) {
	count, size := scanPlain(dst[len(dst):cap(dst)], line)
	return dst[:len(dst)+count], size == len(line)
}

// AppendPlainRows consumes the lines that have arrived and appends their
// integers to dst, for as long as each is plain, has width integers, and fits
// the capacity of dst.
func (l *Lines) AppendPlainRows(dst []int, width int) []int {
	text := l.block
	for len(dst)+width <= cap(dst) {
		count, size := scanPlain(dst[len(dst):len(dst)+width], text)
		if count != width {
			break
		}
		dst, text = dst[:len(dst)+width], text[size:]
		l.Number++
	}
	l.block = text
	return dst
}

// ReadPlainRanges reads a line such as 3..5,7 into the ends of its ranges, which here are lo = 3,7 and
// hi = 5,7. It reports whether the line is just len(lo) integers or ascending ranges, between commas.
func ReadPlainRanges(lo, hi []int, line []byte) bool {
	at := -1 // where the last cell ended
	for i := range lo {
		if i > 0 && byteAt(line, at) != ',' {
			return false
		}
		var ok bool
		lo[i], at, ok = scanInt(line, at+1)
		hi[i] = lo[i]
		if ok && byteAt(line, at) == '.' && byteAt(line, at+1) == '.' {
			hi[i], at, ok = scanInt(line, at+2)
		}
		if !ok || lo[i] > hi[i] {
			return false
		}
	}
	return at == len(line)
}

// scanInt reads a plain integer at a place in text. It returns where that ends, and whether there is one.
func scanInt(text []byte, at int) (value, end int, ok bool) {
	sign := 1
	if byteAt(text, at) == '-' {
		sign = -1
		at++
	}
	for end = at; byteAt(text, end)-'0' <= 9; end++ {
		value = value*10 + int(text[end]-'0')
	}
	return sign * value, end, at < end && end-at <= safeDigits
}

// scanPlain reads the line that starts text into row. It returns how many
// integers the line has, and its size with its end. The count is 0 if the line
// isn't plain or doesn't fit.
//
// A loop over the digits would branch on the length of each number, which the
// processor can't predict. So the first eight bytes of a number are read as one
// word, a technique known as SWAR (SIMD within a register). For "407,12,5", with
// the lowest byte on the left:
//
//	XOR with '0'        4  0  7 28  1  2 28  5   the first byte over 9 gives the length, 3
//	shift               0  0  0  0  0  4  0  7   all that follows the number is gone
//	join to 2 digits       0     0     4     7
//	join to 4 digits             0         407
//	join to 8 digits                       407
//
// Each join is one multiplication. The factor 10<<8 + 1 adds ten times each byte
// to the next one, and the shift and the mask keep every second sum.
func scanPlain(row []int, text []byte) (count, size int) {
	const ones = 0x0101010101010101 // c*ones has c in every byte
	separator := byte(',')
	at, c := 0, byteAt(text, 0) // c is always the byte at at
	for i := range row {
		sign := 1
		if c == '-' {
			sign = -1
			at++
		}
		first, value := at, 0
		if at+8 <= len(text) {
			word := binary.LittleEndian.Uint64(text[at:at+8]) ^ '0'*ones
			// Adding 0x80-10 sets the top bit of a byte that is over 9.
			length := bits.TrailingZeros64((word|(word+(0x80-10)*ones))&(0x80*ones)) >> 3
			at += length
			word <<= (64 - 8*length) & 63
			word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
			word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
			value = int(word * (10000<<32 + 1) >> 32)
		}
		// This loop runs only for a long number, or near the end of text.
		for c = byteAt(text, at); c-'0' <= 9; c = byteAt(text, at) {
			value = value*10 + int(c-'0')
			at++
		}
		if at == first || at-first > safeDigits {
			break
		}
		row[i] = sign * value
		if i == 0 && isSeparator(c) {
			separator = c
		}
		if c == separator {
			for c = ' '; c == ' '; c = byteAt(text, at) {
				at++
			}
			if c > ' ' {
				continue
			}
		}
		switch {
		case c == '\n':
			return i + 1, min(at+1, len(text))
		case c == '\r' && byteAt(text, at+1) == '\n':
			return i + 1, min(at+2, len(text))
		}
		break
	}
	return 0, 0
}

// byteAt returns text[at], as if line ends followed the text.
func byteAt(text []byte, at int) byte {
	if uint(at) < uint(len(text)) {
		return text[at]
	}
	return '\n'
}

func isSeparator(c byte) bool { return c == ',' || c == ' ' || c == '\t' || c == ';' }
