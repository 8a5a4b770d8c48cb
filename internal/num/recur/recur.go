// Package recur leaps far ahead in a sequence of vectors v, Mv, M²v, …, without knowing the matrix M.
//
// By the Cayley-Hamilton theorem, some vector of the sequence is a sum of multiples of the ones
// before it. For Fibonacci's, v₂ = v₁ + v₀. Multiplying by M shows that the same relation holds all along
// the sequence. Write it as a polynomial, P = x² − x − 1. If x^n mod P is r₀ + r₁x, then vₙ = r₀v₀ + r₁v₁:
//
//	x^10 mod P = 34 + 55x
//
// That remainder takes log n squarings (Fiduccia, "An efficient formula for linear recurrences", 1985).
//
// The relation is guessed by Berlekamp and Massey's algorithm, from one number for each vector: a random mix
// of its entries (Wiedemann, "Solving sparse linear equations over finite fields", 1986). It is then checked
// on the whole vectors, so a result never rests on chance. With a relation of degree d and vectors of s
// entries, that takes 2d vectors and about d·s products. Long vectors of residues are not kept: the check
// makes the first d again. Modulo a number with small factors the guess may fail, and elimination then finds
// the relation in about d·s² products and d·s words.
//
// If the relation is known, and only one number is wanted, [Coefficient] is quicker.
package recur

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// KeptWords bounds the vectors of residues that a sequence keeps. Tests force it down.
var KeptWords = 1 << 19

// A sequence gives the vectors from number 0 to number n. It keeps as many of the first ones as it has
// room for, and makes the others again when they are asked for again.
type sequence[T any] struct {
	n       int
	advance func(k int, v []T) error
	kept    [][]T
	room    int // for more entries in kept

	latest []T // the last that was made
	number int // of that one
	err    error
}

func newSequence[T any](first []T, n, room int, advance func(k int, v []T) error) *sequence[T] {
	return &sequence[T]{n: n, advance: advance, kept: [][]T{first}, room: room, latest: slices.Clone(first)}
}

// at returns vector k, which is valid until the next call. It returns false if there is no more to do, since
// there has been an error, or the latest vector is number n.
func (s *sequence[T]) at(k int) (v []T, more bool) {
	if k < len(s.kept) {
		return s.kept[k], !s.isDone()
	}
	if k < s.number {
		s.number = len(s.kept) - 1
		copy(s.latest, s.kept[s.number])
	}
	for s.number < k && !s.isDone() {
		s.number++
		s.err = s.advance(s.number, s.latest)
		if s.number == len(s.kept) && s.room >= len(s.latest) {
			s.kept, s.room = append(s.kept, slices.Clone(s.latest)), s.room-len(s.latest)
		}
	}
	return s.latest, !s.isDone()
}

func (s *sequence[T]) isDone() bool { return s.err != nil || s.number == s.n }

// Residues returns vector number n of a sequence modulo m, given number 0. A call of advance turns vector
// k−1 into vector k, in place. It may be asked to go back, and to make some again.
func Residues(job work.Job, m uint64, n int, first []uint64, advance func(int, []uint64) error) ([]uint64, error) {
	s := newSequence(first, n, KeptWords, advance)
	mix, g := randomMix(len(first), 0), newGuess(m)
	for k := 0; !g.isSettled() && !s.isDone(); k++ {
		v, _ := s.at(k)
		g.add(modular.Dot(v, mix, m))
	}
	if !g.failed && !s.isDone() {
		if last, holds := leapBy(job, s, g.polynomial(), m); holds {
			return last, s.err
		}
	}
	if relation := eliminate(job, s, m); !s.isDone() {
		last, _ := leapBy(job, s, relation, m)
		return last, s.err
	}
	return s.latest, s.err
}

// leapBy returns vector n as a relation gives it, and whether that relation holds. The sequence must
// already have reached the last vector that the relation involves.
func leapBy(job work.Job, s *sequence[uint64], relation []uint64, m uint64) (last []uint64, holds bool) {
	var remainder []uint64
	remainder, s.err = powerOfX(job, s.n, relation, m)
	last, miss := make([]uint64, len(s.latest)), make([]uint64, len(s.latest))
	for k := 0; k < len(relation) && s.err == nil; k++ {
		v, _ := s.at(k)
		modular.AddTimes(miss, v, relation[k], m)
		if k < len(remainder) {
			modular.AddTimes(last, v, remainder[k], m)
		}
	}
	return last, slices.Max(miss) == 0
}

func randomMix(length int, seed uint64) []uint64 {
	random, mix := rand.New(rand.NewPCG(seed, 1)), make([]uint64, length)
	for i := range mix {
		mix[i] = random.Uint64()
	}
	return mix
}

// powerOfX returns x^n modulo a polynomial whose highest coefficient is 1. To divide by that, it
// multiplies by its reciprocal, as Barrett does for numbers.
func powerOfX(job work.Job, n int, p []uint64, m uint64) ([]uint64, error) {
	d := len(p) - 1
	if d == 0 {
		return nil, nil
	}
	multiplier, err := ntt.NewMultiplier(job, m, 2*d)
	if err != nil {
		return nil, err
	}
	reciprocal := make([]uint64, d) // x^(2d−1) over p, without the remainder
	reciprocal[d-1] = 1 % m
	for i, backward := d-2, reversed(p[:d]); i >= 0; i-- {
		reciprocal[i] = modular.Sub(0, modular.Dot(reciprocal[i+1:], backward, m), m)
	}
	power, square, quotient := make([]uint64, d), make([]uint64, 2*d), make([]uint64, d)
	power[0] = 1 % m
	for bit := bits.Len(uint(n)) - 1; bit >= 0 && multiplier.Err == nil; bit-- {
		square[0], square[2*d-1] = 0, 0
		multiplier.Middle(square[n>>bit&1:][:2*d-1], 0, power, power)
		multiplier.Middle(quotient, d-1, square[d:], reciprocal)
		multiplier.Middle(power, 0, quotient, p[:d])
		for i, x := range power {
			power[i] = modular.Sub(square[i], x, m)
		}
	}
	return power, multiplier.Err
}
