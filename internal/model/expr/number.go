package expr

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// literal reads a number token exactly, as digits times a power of ten: 1.20e3 is 12 ×
// 10^2. If that power's exponent is negative, the result is a quotient: 0.25 is 25/100.
func (p *parser) literal(t token) (*node, error) {
	number := func(value *big.Int) *node { return &node{span: t.span, op: opConst, value: value} }
	if small, err := strconv.ParseInt(t.text, 10, 64); err == nil {
		return number(big.NewInt(small)), nil
	}
	mantissa, exponentText, _ := strings.Cut(t.text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" {
		return number(new(big.Int)), nil
	}
	// The error can be ignored. ParseInt gives 0 for a missing exponent, which is right,
	// and the nearest int32 for an enormous one, which is refused below.
	exponent, _ := strconv.ParseInt(exponentText, 10, 32)
	exponent += int64(len(whole) - len(digits))
	scale, err := p.powers.raise(big.NewInt(10), big.NewInt(max(exponent, -exponent)), t.start)
	if err != nil {
		return nil, err
	}
	value, _ := new(big.Int).SetString(digits, 10)
	if exponent < 0 {
		return combine(opRatio, number(value), number(scale)), nil
	}
	return number(value), checkSize(value.Mul(value, scale), t.start)
}

// checkThousands refuses 1,000,000, which would otherwise be read as three numbers. What
// gives it away is a group with a leading zero. So 1,500 passes, since it may well be a
// point.
func checkThousands(tokens []token) error {
	for i := 0; i < len(tokens); i++ {
		if !tokens[i].isDigits() || len(tokens[i].text) > 3 || tokens[i].text[0] == '0' {
			continue
		}
		first, padded := i, false
		for continuesThousands(tokens[i:]) {
			i += 2
			padded = padded || tokens[i].text[0] == '0'
		}
		if padded {
			return thousandsError(tokens[first : i+1])
		}
	}
	return nil
}

// continuesThousands reports whether a comma and three digits follow the first token with no spaces.
func continuesThousands(t []token) bool {
	return len(t) > 2 && t[1].text == "," && t[2].start == t[0].end+1 && len(t[2].text) == 3 && t[2].isDigits()
}

func thousandsError(tokens []token) error {
	var groups, numbers []string
	for i := 0; i < len(tokens); i += 2 {
		number, _ := strconv.Atoi(tokens[i].text)
		groups = append(groups, tokens[i].text)
		numbers = append(numbers, strconv.Itoa(number))
	}
	return invalidAt(tokens[0].start, "%s looks like thousands, but commas separate numbers; write %s for one number or %s for %d",
		fault.Quote(strings.Join(groups, ",")), fault.Quote(strings.Join(groups, "")),
		fault.Quote(strings.Join(numbers, ",")), len(numbers))
}

func (t token) isDigits() bool { return t.kind == tokenNumber && !strings.ContainsAny(t.text, ".e") }
