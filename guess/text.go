package guess

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/guess/relation"
)

// String returns the report that lattice guess prints. Where nothing was found, it says how far the search went.
func (r *Result) String() string {
	heading := fmt.Sprintf("Conjectured from %d terms", r.Terms)
	if r.Terms == 1 {
		heading = "Conjectured from 1 term"
	}
	if r.modulus != 0 {
		heading += fmt.Sprintf(" modulo %d", r.modulus)
	}
	heading += fmt.Sprintf(", beginning with a(%d)", r.offset)
	recurrence := "none found; " + r.whyNoRecurrence
	if c := r.Recurrence; c != nil {
		recurrence = fmt.Sprintf("%v for n >= %d  (%d terms to spare)", c, c.From, c.Spare)
	}
	equation := "none found; " + whyNoEquation(r.Terms)
	if e := r.Equation; e != nil {
		equation = fmt.Sprintf("%v  (%d terms to spare)", e, e.Spare)
	} else if r.startsTooFar {
		equation = fmt.Sprintf("not sought, since the terms start beyond the index ±%d", relation.FarthestStart)
	}
	text := fmt.Sprintf("%s:\nrecurrence  %s\nequation    %s\n", heading, recurrence, equation)
	switch {
	case r.Growth != nil:
		text += fmt.Sprintf("growth      %v\n", r.Growth)
	case r.modulus == 0:
		text += "growth      no digit of a(n) ~ C * mu^n * n^alpha can be trusted\n"
	}
	return text
}

// whyNoRecurrence says how far the search went. The suspect, unless nil, is where a recurrence breaks that fits most of
// the terms.
func whyNoRecurrence(s relation.Sequence, suspect *int) string {
	const fewest = relation.LeastSpare + 2
	terms, zeros := len(s.Terms), 0
	if terms < fewest {
		return fmt.Sprintf("even order 1 and degree 0 need %d terms", fewest)
	}
	for zeros < terms && s.Terms[terms-1-zeros].Sign() == 0 {
		zeros++
	}
	why := fmt.Sprintf("tried every order and degree with (order+1)*(degree+2) <= %d", terms-relation.LeastSpare+2)
	switch {
	case zeros >= relation.LeastSpare:
		why += fmt.Sprintf("; the terms are 0 from n = %d on, and zeros test nothing", s.Last()-zeros+1)
	case suspect != nil:
		why += fmt.Sprintf("; one nearly fits, so check the terms near n = %d", *suspect)
	}
	return why
}

// whyNoEquation says how far the search of so many terms went.
func whyNoEquation(terms int) string {
	const fewest = relation.LeastSpare + 3
	if terms < fewest {
		return fmt.Sprintf("even degree 1 in A and in x needs %d terms", fewest)
	}
	return fmt.Sprintf("tried every degree with (degree in A+1)*(degree in x+1) <= %d", terms-relation.LeastSpare+1)
}

// String writes the recurrence in the notation of PARI, Sage and Maple, as in (n+1)*a(n) - 2*(2*n-1)*a(n-1) = 0.
func (r *Recurrence) String() string {
	var products []string
	for i, p := range r.Coefficients {
		term := fmt.Sprintf("a(n-%d)", i)
		if i == 0 {
			term = "a(n)"
		}
		products = append(products, product(p, "n", term))
	}
	return sum(products, " ") + " = 0"
}

// String writes the equation in the notation of PARI, Sage and Maple, as in x*A^2 - A + 1 = 0. One of degree 1
// is solved for A, as in A = 1/(1-x-x^2).
func (e *Equation) String() string {
	if len(e.Coefficients) == 2 {
		return "A = " + quotient(e.Coefficients[0], e.Coefficients[1])
	}
	var products []string
	for i, q := range slices.Backward(e.Coefficients) {
		products = append(products, product(q, "x", power("A", i)))
	}
	return sum(products, " ") + " = 0"
}

// String writes the growth, as in a(n) ~ 0.564189583547756 * 4^n * n^(-3/2). A number is written as a simple
// fraction only if it matches one to 14 digits.
func (g *Growth) String() string {
	if g.Exponent == "" {
		return fmt.Sprintf("|a(n)| is about %s^n; no exponent or amplitude can be trusted", simplest(g.Base))
	}
	powers := fmt.Sprintf("%s^n * n^%s", simplest(g.Base), simplest(g.Exponent))
	switch len(g.Amplitudes) {
	case 0:
		return fmt.Sprintf("a(n) ~ C * %s, where no digit of C can be trusted", powers)
	case 1:
		return fmt.Sprintf("a(n) ~ %s * %s", g.Amplitudes[0], powers)
	}
	return fmt.Sprintf("a(n) ~ C * %s, where C is %s for n = 0..%d mod %d",
		powers, strings.Join(g.Amplitudes, ", "), len(g.Amplitudes)-1, len(g.Amplitudes))
}

// simplest writes a decimal as an operand of ^.
func simplest(decimal string) string {
	const enoughDigits, largestDenominator = 14, 12
	value, _ := strconv.ParseFloat(decimal, 64)
	whole, decimals, _ := strings.Cut(strings.TrimPrefix(decimal, "-"), ".")
	// A long whole part leaves too few decimals to tell one fraction from another.
	if len(whole)+len(decimals) >= enoughDigits && len(decimals) > enoughDigits/2 && !strings.Contains(decimal, "e") {
		for under := int64(1); under <= largestDenominator; under++ {
			f := big.NewRat(int64(math.Round(value*float64(under))), under)
			if f.FloatString(len(decimals)) == decimal {
				decimal = f.RatString()
				break
			}
		}
	}
	if strings.ContainsAny(decimal, "-/e") {
		return "(" + decimal + ")"
	}
	return decimal
}
