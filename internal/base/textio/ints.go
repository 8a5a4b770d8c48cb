package textio

import (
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

// IsCommaNumber reports whether a cell is numbers with commas between them, as
// 1,000 and 2,5 are.
func IsCommaNumber(cell string) bool {
	return strings.Contains(cell, ",") &&
		!slices.ContainsFunc(strings.Split(cell, ","), func(part string) bool { return !IsNumber(part) })
}

// CommaError is the error for a cell that IsCommaNumber.
func CommaError(cell string) error {
	return fault.Invalidf("the comma in %s could mark decimals, thousands or two numbers; "+
		"write plain integers, with one kind of separator", fault.Quote(cell))
}
