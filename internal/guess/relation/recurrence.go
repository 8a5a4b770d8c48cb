package relation

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Recurrence returns the recurrence of a sequence: one with constant coefficients if there is one, and
// otherwise that of least order, and then of least degree. It advances the meter by up to 1.
//
// If there is none, but one fits the terms except in a few places, suspect may be the index of such a place.
func Recurrence(job work.Job, s Sequence) (r *Relation, suspect *int, err error) {
	r, v, err := find(job, s, newRecurrences, recurrenceHolds)
	if err != nil {
		return nil, nil, err
	}
	if r != nil {
		return r, nil, nil
	}
	return nil, v.suspect, nil
}

// recurrences is the system for a recurrence. Its equations go from the last term back to the first,
// so a recurrence that starts late shows before the terms that break it are reached.
type recurrences struct {
	prime       uint64
	first, last int
	terms       []uint64
	zeros       int // how many terms are 0 at the start
	spacing     int // the greatest common divisor of the distances between the terms that aren't 0
}

func newRecurrences(s Sequence, residues []uint64, prime uint64) system {
	r := &recurrences{prime: prime, first: s.First, last: s.Last(), terms: residues, zeros: s.leadingZeros()}
	for i, term := range residues[r.zeros:] {
		if term != 0 {
			r.spacing = modular.GCD(r.spacing, i)
		}
	}
	return r
}

func (r *recurrences) term(n int) uint64 { return r.terms[n-r.first] }

func (r *recurrences) ansatzes() []ansatz {
	return append([]ansatz{{fixesDegree: true}}, ansatzes(len(r.terms))...)
}

// exempt returns how many terms at the start a recurrence may ignore: the zeros, and then a quarter of
// the others, or LeastSpare if that is more. A term that breaks it any later is taken for an error.
//
// A late start of constant coefficients only lengthens the numerator of a rational function. So they may
// ignore as many terms as the equation for that function could take in.
func (r *recurrences) exempt(order, degree int) int {
	others := len(r.terms) - r.zeros
	exempt := max(others/4, LeastSpare)
	if degree == 0 {
		exempt = max(exempt, (others-LeastSpare+1)/2-order)
	}
	return r.zeros + exempt
}

func (r *recurrences) equations(a ansatz) (all, required, ahead int) {
	all, degree := len(r.terms), a.size
	if !a.fixesDegree {
		all, degree = all-a.size, 1
	}
	return all, all - r.exempt(0, degree), LeastSpare / 2 * max(r.spacing, 1)
}

// basis returns one of two kinds. For a fixed order, row i starts as a(n−i), and equation t is the
// recurrence at the t-th n from the end.
//
// For a fixed degree, write p_i(n) as Σ c_ij·(n−i)^j, and let F_j be the power series of the numbers
// n^j·a(n), from the last n back. With C_j = Σ c_ij·x^(order−i), the recurrence says that Σ C_j·F_j is a
// polynomial of degree below the order. Row j starts as F_j, and one more row is for that polynomial.
func (r *recurrences) basis(_ work.Job, a ansatz, equations int) (*basis, error) {
	points := make([]uint64, equations)
	for t := range points {
		points[t] = modular.Residue(r.last-t, r.prime)
	}
	rows := zeroTable(a.size+1, equations)
	for i, row := range rows {
		for t := range row {
			if !a.fixesDegree || i == 0 {
				row[t] = r.term(r.last - t - i)
			} else {
				row[t] = modular.Mul(rows[i-1][t], points[t], r.prime)
			}
		}
	}
	degrees := make([]int, len(rows))
	if !a.fixesDegree {
		return &basis{prime: r.prime, residuals: rows, degrees: degrees, points: points}, nil
	}
	one := make([]uint64, equations)
	one[0] = 1
	return &basis{prime: r.prime, residuals: append(rows, one), degrees: append(degrees, 1), stride: 1}, nil
}

func (r *recurrences) relation(a ansatz, row table) table {
	if a.fixesDegree {
		row = row[:a.size+1].transposed()
		slices.Reverse(row)
		for i, f := range row {
			translate(f, modular.Residue(-i, r.prime), r.prime)
		}
	}
	return row.trim()
}

func (r *recurrences) normal(t table) table {
	if len(t) < 2 || len(t[0]) == 0 {
		return nil
	}
	return t.primitive(0, r.prime)
}

// judge implements system. It rejects two ways in which a recurrence of high degree can absorb errors
// in the terms. The recurrence can give a corrupt term the factor 0 wherever that term appears. Or all
// its polynomials can vanish at each n where a smaller recurrence fails, as a(n) = a(n−1) does for
// ⌊√n⌋ at the squares.
func (r *recurrences) judge(job work.Job, _ ansatz, found table) (verdict, error) {
	if from, _ := r.start(found); r.spare(found, from) < LeastSpare {
		return verdict{}, job.Err()
	}
	for n := r.first + r.exempt(found.order(), found.degree()); n <= r.last; n++ {
		if r.ignores(found, n) {
			return verdict{suspect: &n}, job.Err()
		}
	}
	t := r.normal(found)
	if t == nil {
		return verdict{}, job.Err()
	}
	from, failures := r.start(t)
	if skipped := from - t.order() - r.first; skipped > r.exempt(t.order(), t.degree()) {
		if 2*failures < skipped-r.zeros {
			return verdict{suspect: new(from - 1)}, job.Err()
		}
		return verdict{}, job.Err()
	}
	gap := r.last // the last term that isn't predicted
	for gap >= from && modular.ValueAt(t[0], gap, r.prime) != 0 {
		gap--
	}
	spare := r.spare(t, from)
	if spare < LeastSpare || gap > r.last-LeastSpare {
		return verdict{}, job.Err()
	}
	// Constant coefficients are not held to this test. With it, a(n) = a(n−16) would be found only after three whole
	// periods.
	if t.degree() > 0 {
		if ok, err := r.isConfirmed(job, t, from); !ok {
			return verdict{}, err
		}
	}
	// If n runs through every residue, then any root of p₀ makes a gap, and that is no sign of an error.
	hasGaps := gap >= max(from, r.first+r.exempt(t.order(), t.degree())) && uint64(len(r.terms)) < r.prime
	return verdict{table: t, from: from, spare: spare, hasGaps: hasGaps}, job.Err()
}

// ignores reports whether a recurrence would hold whatever the term n was.
func (r *recurrences) ignores(t table, n int) bool {
	for i, f := range t {
		if n+i <= r.last && modular.ValueAt(f, n+i, r.prime) != 0 {
			return false
		}
	}
	return true
}

// start returns the least n from which a recurrence holds, and for how many n before that it fails.
func (r *recurrences) start(t table) (from, failures int) {
	from = r.first + t.order()
	for n := from; n <= r.last; n++ {
		var sum uint64
		for i, f := range t {
			sum = modular.Add(sum, modular.Mul(modular.ValueAt(f, n, r.prime), r.term(n-i), r.prime), r.prime)
		}
		if sum != 0 {
			from, failures = n+1, failures+1
		}
	}
	return from, failures
}

func (r *recurrences) spare(t table, from int) int {
	return t.spare(from, r.last+1, func(i, _, n int) bool { return r.term(n-i) != 0 })
}
