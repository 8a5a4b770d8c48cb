package recur

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// This file has the two ways to find a relation modulo a number: a quick guess, and elimination.

// A guess is the shortest relation that the terms so far satisfy, by the Berlekamp-Massey algorithm
// (Massey, "Shift-register synthesis and BCH decoding", 1969). When a new term breaks the relation,
// adding a multiple of an earlier relation mends it.
type guess struct {
	m         uint64
	backward  []uint64 // the terms, the latest first
	relation  []uint64 // Σ relation[i]·backward[i] = 0, and relation[0] = 1
	earlier   []uint64 // the last that was shorter
	inverse   uint64   // of the amount by which that one was broken
	termsBack int      // since then
	failed    bool     // such an amount had no inverse
}

func newGuess(m uint64) *guess {
	return &guess{m: m, relation: []uint64{1 % m}, earlier: []uint64{1 % m}, inverse: 1 % m}
}

// isSettled reports whether the relation has held for some more terms than were needed to find it.
func (g *guess) isSettled() bool {
	const spareTerms = 2
	return g.failed || len(g.backward) >= 2*(len(g.relation)-1)+spareTerms
}

func (g *guess) add(term uint64) {
	g.backward = slices.Insert(g.backward, 0, term)
	g.termsBack++
	miss := modular.Dot(g.relation, g.backward, g.m)
	if miss == 0 || g.failed {
		return
	}
	old, grows := g.relation, len(g.earlier)+g.termsBack > len(g.relation)
	if grows {
		g.relation = make([]uint64, len(g.earlier)+g.termsBack)
		copy(g.relation, old)
	}
	modular.AddTimes(g.relation[g.termsBack:][:len(g.earlier)], g.earlier, modular.Mul(g.m-miss, g.inverse, g.m), g.m)
	if grows {
		g.earlier, g.inverse, g.termsBack = old, modular.Inverse(miss, g.m), 0
		g.failed = modular.Mul(miss, g.inverse, g.m) != 1
	}
}

// polynomial returns the relation with its lowest degree first.
func (g *guess) polynomial() []uint64 { return reversed(g.relation) }

func reversed(p []uint64) []uint64 {
	p = slices.Clone(p)
	slices.Reverse(p)
	return p
}

// eliminate finds the first vector that is a sum of multiples of the ones before it, modulo any
// number, and returns that relation. It returns nil if the sequence ends first.
//
// It is Gaussian elimination with Euclid's algorithm in place of division (Howell, "Spans in the
// module (Z_m)^s", 1986). Each column has a pivot row, whose lead divides m. At first that is m itself, in a row
// of zeros. After its entries, a row says which multiples of the vectors it is the sum of.
func eliminate(job work.Job, s *sequence[uint64], m uint64) []uint64 {
	size := len(s.latest)
	pivots, leads := make([][]uint64, size), slices.Repeat([]uint64{m}, size)
	for k := 0; ; k++ {
		v, more := s.at(k)
		if !more {
			return nil
		}
		row, isNew := slices.Concat(v, make([]uint64, k), []uint64{1 % m}), false
		for column, lead := range leads {
			switch pivot := pivots[column]; {
			case row[column] == 0:
			case row[column]%lead == 0:
				modular.AddTimes(row[column:len(pivot)], pivot[column:], m-row[column]/lead, m)
			default:
				pivots[column], row, leads[column] = exchange(pivot, row, lead, row[column], m)
				isNew = true
			}
		}
		if !isNew {
			return row[size:]
		}
		s.err = cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: 2 * 8 * float64(min(k, size)) * float64(size+k)}))
	}
}

// exchange returns two rows that span the same as a pivot and a row, whose leads are a and b.
// The lead of the first is their greatest common divisor, and that of the second is 0.
func exchange(pivot, row []uint64, a, b, m uint64) (first, second []uint64, divisor uint64) {
	var x, y big.Int
	modulus := new(big.Int).SetUint64(m)
	divisor = new(big.Int).GCD(&x, &y, new(big.Int).SetUint64(a), new(big.Int).SetUint64(b)).Uint64()
	mix := func(ofPivot, ofRow uint64) []uint64 {
		sum := make([]uint64, len(row))
		modular.AddTimes(sum[:len(pivot)], pivot, ofPivot%m, m)
		modular.AddTimes(sum, row, ofRow%m, m)
		return sum
	}
	return mix(x.Mod(&x, modulus).Uint64(), y.Mod(&y, modulus).Uint64()), mix(m-b/divisor, a/divisor), divisor
}
