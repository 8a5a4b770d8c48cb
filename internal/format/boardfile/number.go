package boardfile

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// mostDigits bounds the length of a cell's number, and its exponent.
const mostDigits = 1000

// powersOfTen returns every power of ten that a cell's number may need. Cells with the same number of
// decimals then share one denominator.
var powersOfTen = sync.OnceValue(func() []*big.Int {
	powers := []*big.Int{one}
	for range 2 * mostDigits {
		powers = append(powers, new(big.Int).Mul(powers[len(powers)-1], big.NewInt(10)))
	}
	return powers
})

var one = big.NewInt(1)

// isExactNumber reports whether a cell is a number such as -12, 0.25, .5, 1e-3 or 1/3.
func isExactNumber(text string) bool {
	number, err := parseNumber(text)
	return number.Over != nil || err != nil
}

// parseNumber returns the value of a cell. If the cell is not a number, both parts of the fraction are
// nil.
func parseNumber(text string) (number valuemap.Fraction, _ error) {
	isDigits := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	unsigned, isNegative := strings.CutPrefix(text, "-")
	if !isNegative {
		unsigned = strings.TrimPrefix(text, "+")
	}
	mantissa, under, isFraction := strings.Cut(unsigned, "/")
	var exponent int
	var err error
	if e := strings.IndexAny(mantissa, "eE"); e >= 0 && !isFraction {
		exponent, err = strconv.Atoi(mantissa[e+1:])
		mantissa = mantissa[:e]
	}
	whole, decimals, _ := strings.Cut(mantissa, ".")
	digits := whole + decimals
	switch {
	case !isDigits(digits) || errors.Is(err, strconv.ErrSyntax) || isFraction && (!isDigits(mantissa) || !isDigits(under)):
		return number, nil
	case len(text) > mostDigits || exponent > mostDigits || exponent < -mostDigits:
		return number, fault.Limitf("the cell %s is over the limit of 1,000 digits", fault.Quote(text))
	case isFraction && strings.Trim(under, "0") == "":
		return number, fault.Invalidf("the cell %s divides by zero", fault.Quote(text))
	}
	number = valuemap.Fraction{Over: wholeNumber(digits), Under: powersOfTen()[max(len(decimals)-exponent, 0)]}
	if exponent > len(decimals) {
		number.Over.Mul(number.Over, powersOfTen()[exponent-len(decimals)])
	}
	if isNegative {
		number.Over.Neg(number.Over)
	}
	if isFraction {
		number.Under = wholeNumber(under)
	}
	return number, nil
}

func wholeNumber(digits string) *big.Int {
	if word, err := strconv.ParseUint(digits, 10, 64); err == nil { // which is several times as quick
		return new(big.Int).SetUint64(word)
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

// keyOf returns a cell's text, or one spelling of its value if it is a number.
func keyOf(cell string) string {
	if number, _ := parseNumber(cell); number.Over != nil {
		return number.Rat().RatString()
	}
	return cell
}
