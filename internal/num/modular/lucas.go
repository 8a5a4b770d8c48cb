package modular

// Many multinomials modulo one factor q = p^e, from a table of U (see units.go) at every
// stride-th argument. With a stride of 100, U(1234) is the entry for U(1200) times the
// units from 1201 to 1234.
//
// For factorials up to largest, building the table takes min(q/2, largest) products, shared
// among the threads. A factorial then takes about stride/2 products for each of its digits
// in base p. This suits parts that are too large for a table of every factorial.

import (
	"math"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A lucasTable is the table for one factor of the modulus.
type lucasTable struct {
	factor
	basis  uint64 // factor.basis of the whole modulus
	stride uint64
	known  []uint64 // U(i·stride)
}

// longestStride keeps a query short, since it can't be cancelled. Raising it lets a longer
// table fit the memory, at the price of slower queries.
const longestStride = 1 << 14

// lastArgument returns the largest argument of U in the factorials up to largest.
func (f factor) lastArgument(largest uint64) uint64 {
	if f.isRough() {
		return largest
	}
	return min(largest, f.half())
}

// digits estimates how many arguments of U a factorial up to largest has. That is its
// number of digits in base p, and the bit length of p less a half stands in for log2 p.
func (f factor) digits(largest uint64) float64 {
	if f.isRough() {
		return 1
	}
	return math.Ceil(float64(bits.Len64(largest)) / (float64(bits.Len64(f.prime)) - 0.5))
}

// lucasEntrySeconds is the time to make one entry of a table, beyond that of its stride's
// products. Raising it makes strides longer.
const lucasEntrySeconds = 40e-9

// lucasStride chooses the stride for a table from which so many factorials will be asked.
// The entries cost time in proportion to 1/stride and the queries in proportion to stride,
// so the sum is least where the two are equal. The stride is lengthened if the table would
// otherwise take over half of the budget, in bytes.
func lucasStride(f factor, largest uint64, factorials, budget float64) uint64 {
	last := f.lastArgument(largest)
	lookUps := max(factorials, 1) * f.digits(largest)
	balanced := math.Sqrt(2 * float64(last) * lucasEntrySeconds / (lookUps * f.termSeconds(last)))
	fitting := math.Ceil(16 * float64(last) / budget)
	if stride := max(balanced, fitting); stride > 1 { // not so for a NaN, which a last of 0 can give
		return uint64(min(stride, longestStride))
	}
	return 1
}

// lucasCost estimates building a table for each factor, and then one factorial from them.
func lucasCost(factors []factor, largest uint64, factorials float64, threads int,
	budget float64) (setUp work.Cost, factorialSeconds float64) {
	const perDigit, perInverseBit, perTable = 20e-9, 1.2e-9, 300e-9
	for _, f := range factors {
		last := f.lastArgument(largest)
		stride := float64(lucasStride(f, largest, factorials, budget/float64(len(factors))))
		entries := float64(last)/stride + 1
		setUp.Bytes += 8 * entries
		setUp.Seconds += perTable +
			(float64(last)*f.termSeconds(last)+entries*min(stride/4, 1)*lucasEntrySeconds)/work.Speedup(threads)
		// A look-up multiplies half a stride of units, and pays up to an entry's time to
		// set that product up.
		between := (stride - 1) / 2 * f.termSeconds(last)
		between += min(5*between, lucasEntrySeconds)
		factorialSeconds += f.digits(largest)*(perDigit+between) + missSeconds(8*entries) +
			perInverseBit*float64(bits.Len64(f.modulus))
	}
	return setUp, factorialSeconds
}

// buildLucas makes a table for each factor, from which so many factorials will be asked.
// The tables share the budget, in bytes.
func (t *Multinomials) buildLucas(job work.Job, factorials, budget float64) error {
	t.lucas = make([]lucasTable, len(t.factors))
	for i, f := range t.factors {
		stride := lucasStride(f, t.largest, factorials, budget/float64(len(t.factors)))
		known, err := f.unitsEvery(job, stride, int(f.lastArgument(t.largest)/stride))
		if err != nil {
			return err
		}
		t.lucas[i] = lucasTable{f, f.basis(t.m), stride, known}
	}
	return nil
}

// times returns x·U(argument).
func (t *lucasTable) times(x, argument uint64) uint64 {
	i := argument
	if t.stride > 1 {
		i /= t.stride
		x = Mul(x, t.units(i*t.stride, argument), t.modulus)
	}
	return Mul(x, t.known[i], t.modulus)
}

// multinomial returns sum!/Πparts! modulo t's factor. The numerator and the denominator are
// kept apart, in above and below, so that there is only one Inverse.
func (t *lucasTable) multinomial(sum wide, parts []int) uint64 {
	above, below := uint64(1), uint64(1)
	if t.isRough() {
		above = t.times(above, sum.lo)
		for _, part := range parts {
			below = t.times(below, uint64(part))
		}
		return Mul(above, Inverse(below, t.modulus), t.modulus)
	}
	v := quotient{top: sum, bottoms: parts}.valuation(t.factor)
	if v >= t.exponent {
		return 0
	}
	above = Pow(t.prime, v, t.modulus)
	side := 1 // 1 while expanding the numerator's factorial, and −1 for the denominator's
	include := func(argument uint64, power int) {
		if power == side {
			above = t.times(above, argument)
		} else {
			below = t.times(below, argument)
		}
	}
	sign := t.expand(sum, include)
	side = -1
	for _, part := range parts {
		sign += t.expand(wide{lo: uint64(part)}, include)
	}
	return t.signed(Mul(above, Inverse(below, t.modulus), t.modulus), sign)
}
