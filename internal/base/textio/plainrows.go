package textio

import (
	"encoding/binary"
	"math/bits"
)

// AppendPlainRows consumes lines that are already read, for as long as each is
// width integers of up to 7 digits with one separator between them, and dst has
// room. It is Next and AppendPlainInts without a branch on a number's length,
// which can't be predicted.
func (l *Lines) AppendPlainRows(dst []int, width int) []int {
	const longestCell = len("-1234567\r\n")
	text, at, count := l.buf[:l.end], l.start, len(dst)
	dst = dst[:cap(dst)]
	for count+width <= len(dst) && at+width*longestCell <= len(text) {
		size := scanPlainRow(dst[count:count+width], text[at:])
		if size == 0 {
			break
		}
		at, count = at+size, count+width
		l.number++
	}
	if at > l.start {
		if l.start, l.searched = at, at; l.cr < at {
			l.findCR(at)
		}
	}
	return dst[:count]
}

// scanPlainRow fills row from the line that starts text, and returns the line's
// length with its end, or 0. There must be room in text for the longest row.
func scanPlainRow(row []int, text []byte) int {
	const ones = 0x0101010101010101
	var at int
	var separator, after byte
	for i := range row {
		if i == 1 {
			separator = after
		} else if after != separator {
			return 0
		}
		sign := 1
		if text[at] == '-' {
			sign = -1
			at++
		}
		// Digits become 0 to 9, and the first other byte gets a top bit.
		word := binary.LittleEndian.Uint64(text[at:]) ^ '0'*ones
		length := bits.TrailingZeros64((word|(word+(0x80-10)*ones))&(0x80*ones)) / 8
		if uint(length-1) >= 7 {
			return 0
		}
		after = text[at+length]
		at += length + 1
		// Right-align the digits, then join them in pairs, fours and eights.
		word <<= (64 - 8*length) & 63
		word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		row[i] = sign * int(word*(10000<<32+1)>>32)
	}
	switch {
	case len(row) > 1 && !isSeparator(separator):
		return 0
	case after == '\n':
		return at
	case after == '\r' && text[at] == '\n':
		return at + 1
	}
	return 0
}

func isSeparator(c byte) bool { return c == ',' || c == ' ' || c == '\t' || c == ';' }
