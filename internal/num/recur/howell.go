package recur

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// eliminate finds the first vector that is a sum of multiples of the ones before it, modulo any
// number, and returns that relation. It returns nil if the sequence ends first.
//
// It is Gaussian elimination with Euclid's algorithm in place of division (Howell, "Spans in the
// module (Z_m)^s", 1986). Each column has a pivot row, whose lead divides m. At first that is m itself, in a row
// of zeros. After its entries, a row says which multiples of the vectors it is the sum of.
func eliminate(job work.Job, s *sequence[uint64], m uint64) []uint64 {
	size := len(s.vectors[0])
	pivots, leads := make([][]uint64, size), slices.Repeat([]uint64{m}, size)
	for k := 0; s.has(k); k++ {
		row, isNew := slices.Concat(s.vectors[k], make([]uint64, k), []uint64{1 % m}), false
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
	return nil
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
