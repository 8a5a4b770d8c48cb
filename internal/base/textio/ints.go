package textio

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// safeDigits is the most digits that a number can have and be sure to lie within
// fault.MaxCoordinate.
const safeDigits = 18

// splitDecimal takes a number such as -12.50e3 apart into "12", "50" and 3. It
// reports whether text is a number.
func splitDecimal(text string) (whole, fraction string, exponent int, ok bool) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	}
	whole, text = cutDigits(text)
	if rest, found := strings.CutPrefix(text, "."); found {
		fraction, text = cutDigits(rest)
	}
	if whole == "" || text == "" || (text[0] != 'e' && text[0] != 'E') {
		return whole, fraction, 0, whole != "" && text == ""
	}
	// Out of range, strconv gives the nearest value, which decides just as well.
	power, err := strconv.ParseInt(text[1:], 10, 32)
	_, rest := cutDigits(strings.TrimLeft(text[1:], "+-"))
	return whole, fraction, int(power), rest == "" && (err == nil || power != 0)
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return text[:i], text[i:]
}

// IsNumber reports whether folded text is a decimal number, whole or not.
func IsNumber(text string) bool {
	_, _, _, ok := splitDecimal(text)
	return ok
}

// ParseInt reads one folded integer, such as +3, 010, 3.0 or 3.00e+00. It works
// on the digits, since a float64 would round a number over 2^53.
func ParseInt(text string) (int, error) {
	whole, fraction, exponent, ok := splitDecimal(text)
	if !ok {
		return 0, fault.Invalidf("%s is not a number", fault.Quote(text))
	}
	if len(whole) == len(text) && len(whole) <= safeDigits {
		return strconv.Atoi(text) // most numbers are just a few digits
	}
	// The number is digits × 10^zeros, with no zero at either end of digits.
	digits := strings.TrimRight(whole+strings.TrimRight(fraction, "0"), "0")
	zeros := exponent + len(whole) - len(digits)
	digits = strings.TrimLeft(digits, "0")
	if digits == "" {
		return 0, nil
	}
	if zeros < 0 {
		return 0, fault.Invalidf("%s is not a whole number", fault.Quote(text))
	}
	value, _ := strconv.ParseUint(digits, 10, 64) // too many digits give the largest value
	for ; zeros > 0 && value <= fault.MaxCoordinate; zeros-- {
		value *= 10
	}
	switch {
	case value > fault.MaxCoordinate:
		return 0, fault.Limitf("%s is beyond the limit of ±10^18 for a coordinate", fault.Quote(text))
	case text[0] == '-':
		return -int(value), nil
	}
	return int(value), nil
}

// AppendInts appends the integers of a line. Spaces, commas, semicolons,
// brackets and quotes separate them, and # starts a comment. With an error it
// returns the numbers that stand before the bad one.
func AppendInts(dst []int, line []byte) ([]int, error) {
	const room = 4 // for a horse's question; a caller that reuses dst keeps the room for more
	if plain, ok := AppendPlainInts(slices.Grow(dst, room), line); ok {
		return plain, nil
	}
	return appendSpelledInts(dst, Fold(string(line)))
}

// appendSpelledInts is AppendInts for any folded line.
func appendSpelledInts(dst []int, line string) ([]int, error) {
	filled := false // this cell has a value
	gap := false    // an earlier cell had none
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '#':
			return dst, CheckComment(line[i:])
		case c == ')' || c == ']' || c == '}':
			filled = true
		case c == ',' || c == ';':
			gap = gap || !filled
			filled = false
		case c == '"':
			// "6,6" alone is a quoted point. Beside other cells it may be 6.6.
			cell, rest, closed := strings.Cut(line[i+1:], `"`)
			if closed && IsCommaNumber(cell) && (strings.TrimSpace(line[:i]) != "" || strings.Trim(rest, " \t,;") != "") {
				return dst, CommaError(cell)
			}
		case endsNumber(c):
		case gap:
			return dst, fault.Invalidf("%s has an empty cell; fill it, or remove the extra separator", fault.Quote(line))
		default:
			first := i
			for i+1 < len(line) && !endsNumber(line[i+1]) {
				i++
			}
			value, err := ParseInt(line[first : i+1])
			if err != nil {
				return dst, err
			}
			dst = append(dst, value)
			filled = true
		}
	}
	return dst, nil
}

func endsNumber(c byte) bool {
	return c-'0' > 9 && strings.IndexByte(" \t\r\n\v\f,;()[]{}\"'#", c) >= 0
}

// sheetErrors are what spreadsheets show in a failed cell, in English and some
// other languages.
var sheetErrors = strings.Fields(`#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!
	#NV #BEZUG! #WERT! #ZAHL! #VALEUR! #NOM? #NOMBRE! #N/D #¡REF! #¡VALOR! #¡DIV/0! #¡NUM! #¿NOMBRE?
	#VALOR! #NOME? #NÚM! #RIF! #VALORE! #N/B #VERW! #WAARDE! #NAAM? #GETAL! #ССЫЛКА! #ЗНАЧ! #ДЕЛ/0! #ИМЯ? #ЧИСЛО!`)

// CheckComment refuses text that starts with # but is a spreadsheet's failed
// cell, since skipping it as a comment would lose data. That is one of the
// sheetErrors, or else a cell of their shape (#ARG!, or the #### of a narrow
// column) in a row that goes on to a number or to the same cell again. So #TODO!
// is a comment.
func CheckComment(text string) error {
	end := strings.IndexAny(text+" ", " \t,;\"")
	cell, rest := text[:end], text[end:]
	failed := slices.Contains(sheetErrors, cell)
	if !failed && strings.IndexAny(rest, ",;\t") == 0 {
		shouted := cell == strings.ToUpper(cell) && cell != strings.ToLower(cell) && strings.ContainsAny(cell[end-1:], "!?")
		narrow := end > 2 && strings.Trim(cell, "#") == ""
		others, _ := Dialect{Separator: rest[0]}.AppendCells(nil, rest)
		failed = (shouted || narrow) && (slices.ContainsFunc(others, IsNumber) || slices.Contains(others, cell))
	}
	if failed {
		return fault.Invalidf("%s is a spreadsheet's error; correct or remove the row", fault.Quote(cell))
	}
	return nil
}

// IsCommaNumber reports whether a cell is numbers with commas between them, as
// 1,000 and 2,5 are.
func IsCommaNumber(cell string) bool {
	return strings.Contains(cell, ",") && !slices.ContainsFunc(strings.Split(cell, ","), func(part string) bool { return !IsNumber(part) })
}

// CommaError is the error for a cell that IsCommaNumber.
func CommaError(cell string) error {
	return fault.Invalidf("the comma in %s could mark decimals, thousands or two numbers; write plain integers, with one kind of separator", fault.Quote(cell))
}

// A plain line is one that a program would write: integers of up to safeDigits
// digits, each with an optional minus sign, and one kind of separator between
// them (a comma, semicolon, tab or space), which more spaces may follow. The rest
// of this file is the fast path for such lines. It only ever declines a line,
// and leaves the errors to the general readers.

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
