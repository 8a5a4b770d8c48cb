package relation

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/num/modular"
)

// A table is a relation modulo a prime: a list of polynomials, each from its constant term up.
type table [][]uint64

func zeroTable(polynomials, length int) table {
	t := make(table, polynomials)
	for i := range t {
		t[i] = make([]uint64, length)
	}
	return t
}

func (t table) order() int { return len(t) - 1 }

func (t table) degree() int {
	longest := 0
	for _, f := range t {
		longest = max(longest, len(f))
	}
	return longest - 1
}

func (t table) isSmaller(other table) bool {
	return cmp.Or(t.order()-other.order(), t.degree()-other.degree()) < 0
}

// transposed exchanges the two variables of a table whose polynomials are equally long.
func (t table) transposed() table {
	other := zeroTable(len(t[0]), len(t))
	for i, f := range t {
		for j, c := range f {
			other[j][i] = c
		}
	}
	return other
}

// trim drops the zeros at the end of each polynomial, and the zero polynomials at the end of the list.
func (t table) trim() table {
	for i := range t {
		t[i] = trimZeros(t[i])
	}
	for len(t) > 0 && len(t[len(t)-1]) == 0 {
		t = t[:len(t)-1]
	}
	return t
}

// primitive divides the polynomials of a trimmed table by their greatest common divisor, and scales
// them so that polynomial number monic has the leading coefficient 1. That polynomial must not be 0.
func (t table) primitive(monic int, p uint64) table {
	common := t[monic]
	for _, f := range t {
		for len(f) > 0 && len(common) > 1 {
			_, rest := divide(common, f, p)
			common, f = f, rest
		}
	}
	scale := modular.Mul(common[len(common)-1], modular.Inverse(t[monic][len(t[monic])-1], p), p)
	reduced := make(table, len(t))
	for i, f := range t {
		quotient, _ := divide(f, common, p)
		reduced[i] = make([]uint64, len(quotient))
		modular.AddTimes(reduced[i], quotient, scale, p)
	}
	return reduced
}

// spare returns the number of equations from first up to end, less the number of unknowns that they
// determine. The table must satisfy those equations. involves reports whether coefficient j of
// polynomial i has a factor other than 0 in an equation.
//
// An equation that involves none of the table's nonzero coefficients reads 0 = 0, and is left out. So
// is an unknown that only such equations involve.
func (t table) spare(first, end int, involves func(i, j, equation int) bool) int {
	var telling []int
	for equation := first; equation < end; equation++ {
		if t.hasNonzero(func(i, j int) bool { return involves(i, j, equation) }) {
			telling = append(telling, equation)
		}
	}
	unknowns, degree := -1, t.degree() // a common factor is free
	for i := range t {
		for j := range degree + 1 {
			if slices.ContainsFunc(telling, func(equation int) bool { return involves(i, j, equation) }) {
				unknowns++
			}
		}
	}
	return len(telling) - unknowns
}

// hasNonzero reports whether test(i, j) is true for some nonzero coefficient j of some polynomial i.
func (t table) hasNonzero(test func(i, j int) bool) bool {
	for i, f := range t {
		for j, c := range f {
			if c != 0 && test(i, j) {
				return true
			}
		}
	}
	return false
}

func trimZeros(f []uint64) []uint64 {
	for len(f) > 0 && f[len(f)-1] == 0 {
		f = f[:len(f)-1]
	}
	return f
}

// divide returns the quotient and the remainder of two trimmed polynomials.
func divide(f, by []uint64, p uint64) (quotient, rest []uint64) {
	rest, quotient = slices.Clone(f), make([]uint64, max(len(f)-len(by)+1, 0))
	inverse := modular.Inverse(by[len(by)-1], p)
	for i := range slices.Backward(quotient) {
		quotient[i] = modular.Mul(rest[i+len(by)-1], inverse, p)
		modular.AddTimes(rest[i:i+len(by)], by, modular.Sub(0, quotient[i], p), p)
	}
	return quotient, trimZeros(rest)
}

// translate turns the polynomial f(x) into f(x+by), in place.
func translate(f []uint64, by, p uint64) {
	for done := range f {
		for i := len(f) - 2; i >= done; i-- {
			f[i] = modular.Add(f[i], modular.Mul(f[i+1], by, p), p)
		}
	}
}
