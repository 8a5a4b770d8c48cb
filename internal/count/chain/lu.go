package chain

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// factors is a system modulo a word, with each component's own equations factored as L·U. Only the band within each
// unknown's reach is stored, which is known as a skyline.
type factors struct {
	*system
	modulus  uint64
	lower    [][]uint64 // each row of L, before its diagonal of ones
	upper    [][]uint64 // each column of U, above its diagonal
	inverses []uint64   // of that diagonal
	earlier  [][]term   // each row's terms for the unknowns of earlier components
}

type term struct {
	column int32
	factor uint64
}

// factor returns nil if some pivot has no inverse. The rows never need exchanging: over the fractions every pivot of
// such a chain is positive.
func (s *system) factor(job work.Job, m uint64) (*factors, error) {
	n := len(s.rows)
	f := &factors{s, m, make([][]uint64, n), make([][]uint64, n), make([]uint64, n), make([][]term, n)}
	for i, reach := range s.reach {
		band := make([]uint64, 2*(i-reach))
		f.lower[i], f.upper[i] = band[:i-reach], band[i-reach:]
	}
	z, modulus := new(big.Int), new(big.Int).SetUint64(m)
	for i, r := range s.rows {
		for k, column := range r.columns {
			factor := z.Mod(r.long[k], modulus).Uint64()
			var entry *uint64
			switch j := int(column); {
			case j == i:
				entry = &f.inverses[i]
			case j > i:
				entry = &f.upper[j][i-s.reach[j]]
			case j >= s.reach[i]:
				entry = &f.lower[i][j-s.reach[i]]
			default:
				f.earlier[i] = append(f.earlier[i], term{column, factor})
				continue
			}
			*entry = modular.Add(*entry, factor, m)
		}
	}
	for i := range n {
		if err := job.Advance(1 / float64(n)); err != nil || !f.eliminate(i) {
			return nil, err
		}
	}
	return f, nil
}

// eliminate finishes row i of L and column i of U, by Doolittle's rule. It reports whether the pivot has an inverse.
func (f *factors) eliminate(i int) bool {
	m, reach, lower, upper := f.modulus, f.reach[i], f.lower[i], f.upper[i]
	for j := reach; j < i; j++ {
		shared := max(reach, f.reach[j])
		own, other := shared-reach, shared-f.reach[j]
		upper[j-reach] = modular.Sub(upper[j-reach], modular.Dot(f.lower[j][other:], upper[own:], m), m)
		rest := modular.Sub(lower[j-reach], modular.Dot(f.upper[j][other:], lower[own:], m), m)
		lower[j-reach] = modular.Mul(rest, f.inverses[j], m)
	}
	pivot := modular.Sub(f.inverses[i], modular.Dot(lower, upper, m), m)
	f.inverses[i] = modular.Inverse(pivot, m)
	return modular.Mul(pivot, f.inverses[i], m) == 1%m
}

// solve replaces the right sides of the equations by their solution.
func (f *factors) solve(x []uint64) {
	m := f.modulus
	for b, first := range f.blocks[:len(f.blocks)-1] {
		for i := first; i < f.blocks[b+1]; i++ {
			for _, t := range f.earlier[i] {
				x[i] = modular.Sub(x[i], modular.Mul(t.factor, x[t.column], m), m)
			}
			x[i] = modular.Sub(x[i], modular.Dot(f.lower[i], x[f.reach[i]:], m), m)
		}
		for i := f.blocks[b+1] - 1; i >= first; i-- {
			if x[i] = modular.Mul(x[i], f.inverses[i], m); f.reach[i] < i {
				modular.AddTimes(x[f.reach[i]:i], f.upper[i], modular.Sub(0, x[i], m), m)
			}
		}
	}
}
