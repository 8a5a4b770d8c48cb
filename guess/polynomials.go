package guess

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// quotient writes −q0/q1 in rising powers of x, with a denominator that starts with a positive number.
func quotient(q0, q1 []*big.Int) string {
	sign := int64(1)
	for _, c := range slices.Backward(q1) {
		if c.Sign() != 0 {
			sign = int64(c.Sign())
		}
	}
	over, under := monomials(q0, big.NewInt(-sign), "x"), monomials(q1, big.NewInt(sign), "x")
	if len(over) == 1 {
		return over[0] + "/(" + sum(under, "") + ")"
	}
	return "(" + sum(over, "") + ")/(" + sum(under, "") + ")"
}

// product writes a polynomial times a factor, with the polynomial's sign and content in front. It returns ""
// for the polynomial 0.
func product(p []*big.Int, variable, factor string) string {
	content := new(big.Int)
	for _, c := range p {
		content.GCD(nil, nil, content, c)
	}
	if content.Sign() == 0 {
		return ""
	}
	if p[len(p)-1].Sign() < 0 {
		content.Neg(content)
	}
	parts := monomials(p, content, variable)
	slices.Reverse(parts)
	rest := sum(parts, "")
	if len(parts) > 1 {
		rest = "(" + rest + ")"
	}
	return times(content.String(), times(rest, factor))
}

// monomials writes each term of a polynomial that isn't 0, from the constant up, divided by a number.
func monomials(p []*big.Int, divisor *big.Int, variable string) (texts []string) {
	for j, c := range p {
		if c.Sign() != 0 {
			texts = append(texts, times(new(big.Int).Quo(c, divisor).String(), power(variable, j)))
		}
	}
	return texts
}

func power(variable string, exponent int) string {
	switch exponent {
	case 0:
		return "1"
	case 1:
		return variable
	}
	return variable + "^" + strconv.Itoa(exponent)
}

// times writes a product, without any factor of 1.
func times(left, right string) string {
	switch {
	case right == "1":
		return left
	case left == "1" || left == "-1":
		return strings.TrimSuffix(left, "1") + right
	}
	return left + "*" + right
}

// sum joins the texts that aren't empty by their signs, with a space or nothing round each sign.
func sum(texts []string, space string) string {
	var joined strings.Builder
	for _, text := range texts {
		size, isNegative := strings.CutPrefix(text, "-")
		switch {
		case text == "" || joined.Len() == 0:
			joined.WriteString(text)
		case isNegative:
			joined.WriteString(space + "-" + space + size)
		default:
			joined.WriteString(space + "+" + space + size)
		}
	}
	return joined.String()
}
