package textio

import (
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// safeDigits is how many digits can't exceed fault.MaxCoordinate.
const safeDigits = 18

// decimal is ±whole.fraction × 10^exponent.
type decimal struct {
	negative        bool
	whole, fraction string
	exponent        int
}

func scanDecimal(text string) (d decimal, ok bool) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		d.negative, text = text[0] == '-', text[1:]
	}
	d.whole, text = cutDigits(text)
	if rest, found := strings.CutPrefix(text, "."); found {
		d.fraction, text = cutDigits(rest)
	}
	if d.whole == "" || text == "" {
		return d, d.whole != ""
	}
	if text[0] != 'e' && text[0] != 'E' {
		return d, false
	}
	// Out of range, ParseInt gives the nearest value, which decides just as well.
	exponent, err := strconv.ParseInt(text[1:], 10, 32)
	d.exponent = int(exponent)
	_, rest := cutDigits(strings.TrimLeft(text[1:], "+-"))
	return d, rest == "" && (err == nil || exponent != 0)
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
	_, ok := scanDecimal(text)
	return ok
}

// ParseInt reads one folded integer, such as +3, 010, 3.0 or 3.00e+00, exactly.
func ParseInt(text string) (int, error) {
	d, ok := scanDecimal(text)
	if !ok {
		return 0, fault.Invalidf("%s is not a number", fault.Quote(text))
	}
	if d.fraction = strings.TrimRight(d.fraction, "0"); d.fraction == "" {
		for d.exponent < 0 && strings.HasSuffix(d.whole, "0") {
			d.whole, d.exponent = d.whole[:len(d.whole)-1], d.exponent+1
		}
	}
	digits := strings.TrimLeft(d.whole+d.fraction, "0")
	zeros := d.exponent - len(d.fraction)
	switch {
	case digits == "":
		return 0, nil
	case zeros < 0:
		return 0, fault.Invalidf("%s is not a whole number", fault.Quote(text))
	case len(digits)+zeros > safeDigits+1:
		return 0, tooLarge(text)
	}
	var value uint64
	for i := range len(digits) {
		value = value*10 + uint64(digits[i]-'0')
	}
	for range zeros {
		value *= 10
	}
	if value > fault.MaxCoordinate {
		return 0, tooLarge(text)
	}
	if d.negative {
		return -int(value), nil
	}
	return int(value), nil
}

func tooLarge(text string) error {
	return fault.Limitf("%s is beyond the limit of ±10^18 for a coordinate", fault.Quote(text))
}
