package relation

import (
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// FarthestStart bounds the index of the first term that isn't 0, if an equation is to be sought. The
// equation's polynomials have multiples of that many coefficients.
const FarthestStart = 100_000

// StartsTooFar reports whether a sequence starts beyond FarthestStart.
func (s Sequence) StartsTooFar() bool {
	start := s.First + s.leadingZeros()
	return start < -FarthestStart || start > FarthestStart
}

// Equation returns the algebraic equation of least degree in A, or nil. It advances the meter by up to 1.
func Equation(job work.Job, s Sequence) (*Relation, error) {
	if s.StartsTooFar() {
		return nil, nil
	}
	r, v, err := find(job, s, newEquations, equationHolds)
	if r == nil || err != nil {
		return nil, err
	}
	if !v.ansatz.divided {
		return r, nil
	}
	const bytesPerZero = 64 // with its text
	start, polynomials := s.First+s.leadingZeros(), float64(len(r.Polynomials))
	zeros := math.Abs(float64(start)) * polynomials * polynomials / 2
	if err := job.Afford(work.Cost{Bytes: bytesPerZero * zeros}); err != nil {
		return nil, err
	}
	r.undivide(start)
	return r, nil
}

// undivide turns an equation for A/x^start into one for A.
func (r *Relation) undivide(start int) {
	isNonzero := func(c *big.Int) bool { return c.Sign() != 0 }
	lowest := math.MaxInt // of the powers of x, which may be negative for now
	for i, q := range r.Polynomials {
		if j := slices.IndexFunc(q, isNonzero); j >= 0 {
			lowest = min(lowest, j-i*start)
		}
	}
	for i, q := range r.Polynomials {
		if shift := -i*start - lowest; len(q) > 0 {
			r.Polynomials[i] = append(poly.Zeros(max(shift, 0)), q[max(-shift, 0):]...)
		}
	}
}

// equations is the system for an algebraic equation. If A starts at x^v, then A and A/x^v have equations
// of one degree in A, but either may have the lower degree in x. So both are tried, unless v is large.
type equations struct {
	prime          uint64
	whole, divided *series // whole is nil if it isn't tried
}

// A series is A or A/x^v.
type series struct {
	terms []uint64

	mu     sync.Mutex
	powers table // what powersOfX has returned, kept for the lower degrees
}

func newEquations(s Sequence, residues []uint64, prime uint64) system {
	zeros := s.leadingZeros()
	e := &equations{prime: prime, divided: &series{terms: residues[zeros:]}}
	if start := s.First + zeros; start > 0 && start < len(residues)-zeros {
		e.whole = &series{terms: append(make([]uint64, start), residues[zeros:]...)}
	}
	return e
}

func (e *equations) series(a ansatz) *series {
	if a.divided {
		return e.divided
	}
	return e.whole
}

func (e *equations) ansatzes() (list []ansatz) {
	for _, a := range ansatzes(len(e.divided.terms)) {
		if e.whole != nil {
			list = append(list, a)
		}
		a.divided = true
		list = append(list, a)
	}
	return list
}

func (e *equations) equations(a ansatz) (all, required, ahead int) {
	all = len(e.series(a).terms)
	return all, all, LeastSpare / 2
}

// basis returns one of two kinds. For a fixed degree in A, row i starts as A^i, and the variable is x.
// For a fixed degree in x the two change places: row j starts as x^j, and the variable is y = A − A(0).
func (e *equations) basis(job work.Job, a ansatz, equations int) (b *basis, err error) {
	s := e.series(a)
	b = &basis{prime: e.prime, degrees: make([]int, a.size+1), stride: 1}
	if !a.fixesDegree {
		b.residuals, err = powers(job, s.terms, a.size, equations, e.prime)
		return b, err
	}
	y := append([]uint64{0}, s.terms[1:equations]...)
	if b.stride = slices.IndexFunc(y, isNonzero); b.stride < 0 {
		b.stride = equations
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.powers) <= a.size || len(s.powers[0]) != equations {
		if s.powers, err = powersOfX(job, y, b.stride, a.size, e.prime); err != nil {
			return nil, err
		}
	}
	for _, power := range s.powers[:a.size+1] {
		b.residuals = append(b.residuals, slices.Clone(power))
	}
	return b, nil
}

// powers returns the powers of a series from 0 to highest, each with so many coefficients.
func powers(job work.Job, series []uint64, highest, length int, p uint64) (table, error) {
	m, err := ntt.NewMultiplier(job, p, 2*length)
	if err != nil {
		return nil, err
	}
	list := zeroTable(highest+1, length)
	list[0][0] = 1
	for i := range highest {
		copy(list[i+1], m.Product(list[i], series, length))
	}
	return list, m.Err
}

// powersOfX writes the powers of x from 0 to highest in terms of a series y that starts at x^stride.
// Entry t of each is the coefficient of x^(t mod stride)·y^(t/stride), a series that starts at x^t. So
// to multiply by y is to move the entries on by stride. With a stride of 1, x becomes the reversion of y.
func powersOfX(job work.Job, y []uint64, stride, highest int, p uint64) (table, error) {
	m, err := ntt.NewMultiplier(job, p, 2*len(y))
	if err != nil {
		return nil, err
	}
	list, power := zeroTable(highest+1, len(y)), make([]uint64, len(y))
	for j := range min(highest+1, len(y)) {
		list[j][j] = 1
	}
	power[0] = 1 // of y/x^stride
	for t := range y {
		if t > 0 && t%stride == 0 {
			power = m.Product(power, y[stride:], len(y)-t)
		}
		if err := job.Err(); err != nil {
			return nil, err
		}
		inverse := modular.Inverse(power[0], p)
		for _, rest := range list {
			if rest[t] = modular.Mul(rest[t], inverse, p); rest[t] != 0 {
				modular.AddTimes(rest[t+1:], power[1:], p-rest[t], p)
			}
		}
	}
	return list, m.Err
}

func (e *equations) relation(a ansatz, row table) table {
	if a.fixesDegree {
		for _, f := range row {
			translate(f, modular.Sub(0, e.series(a).terms[0], e.prime), e.prime)
		}
		row = row.transposed()
	}
	return row.trim()
}

func (e *equations) normal(t table) table {
	if len(t) < 2 {
		return nil
	}
	return t.primitive(t.order(), e.prime)
}

// judge implements system. Suppose that the derivative of the equation with respect to A starts at
// x^lag. Then term n first shows in the coefficient of x^(n+lag), and follows from earlier terms once
// n > lag. So the equation must hold for lag more powers of x than there are terms.
func (e *equations) judge(job work.Job, a ansatz, t table) (verdict, error) {
	if t = e.normal(t); t == nil {
		return verdict{}, nil
	}
	terms := e.series(a).terms
	list, err := powers(job, terms, t.order(), 2*len(terms), e.prime)
	if err != nil {
		return verdict{}, err
	}
	value, derivative := make([]uint64, 2*len(terms)), make([]uint64, len(terms))
	for i, q := range t {
		for j, c := range q[:min(len(q), len(terms))] {
			modular.AddTimes(value[j:], list[i], c, e.prime)
			if i > 0 {
				modular.AddTimes(derivative[j:], list[i-1], modular.Mul(c, uint64(i), e.prime), e.prime)
			}
		}
	}
	lag := slices.IndexFunc(derivative, isNonzero)
	if lag < 0 || lag >= len(terms)-LeastSpare || slices.ContainsFunc(value[:len(terms)+lag], isNonzero) {
		return verdict{}, job.Err()
	}
	spare := t.spare(0, len(terms), func(i, j, n int) bool { return j <= n && list[i][n-j] != 0 })
	if spare < LeastSpare {
		return verdict{}, job.Err()
	}
	return verdict{table: t, spare: spare, precision: len(terms) + lag}, job.Err()
}
