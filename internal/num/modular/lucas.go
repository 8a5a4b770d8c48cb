package modular

// Many multinomials modulo one factor, from a table of U (see units.go) at
// every stride-th argument. Building takes min(q/2, largest) products on every
// thread; a factorial then takes stride/2 for each of its digits in base p.

import (
	"math"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

type lucasTable struct {
	factor
	basis  uint64
	stride uint64
	known  []uint64 // U(i·stride)
}

// longestStride keeps a query short, since it can't be cancelled.
const longestStride = 1 << 14

// lastArgument returns the largest argument of U in the factorials up to largest.
func (f factor) lastArgument(largest uint64) uint64 {
	if f.isRough() {
		return largest
	}
	return min(largest, f.half())
}

// digits estimates how many arguments of U a factorial up to largest has.
func (f factor) digits(largest uint64) float64 {
	if f.isRough() {
		return 1
	}
	return math.Ceil(float64(bits.Len64(largest)) / (float64(bits.Len64(f.prime)) - 0.5))
}

const lucasEntrySeconds = 40e-9

// lucasStride balances the entries of the table against the products that they save.
func lucasStride(f factor, largest uint64, factorials, budget float64) uint64 {
	last := f.lastArgument(largest)
	lookUps := max(factorials, 1) * f.digits(largest)
	balanced := math.Sqrt(2 * float64(last) * lucasEntrySeconds / (lookUps * f.termSeconds(last)))
	fitting := math.Ceil(16 * float64(last) / budget) // half of the budget
	return uint64(min(max(balanced, fitting, 1), longestStride))
}

func lucasCost(factors []factor, largest uint64, factorials float64, threads int, budget float64) (setUp work.Cost, factorialSeconds float64) {
	const perDigit, perInverseBit, perTable = 20e-9, 1.2e-9, 300e-9
	for _, f := range factors {
		last := f.lastArgument(largest)
		stride := float64(lucasStride(f, largest, factorials, budget/float64(len(factors))))
		entries := float64(last)/stride + 1
		setUp.Bytes += 8 * entries
		setUp.Seconds += perTable +
			(float64(last)*f.termSeconds(last)+entries*min(stride/4, 1)*lucasEntrySeconds)/work.Speedup(threads)
		walk := (stride - 1) / 2 * f.termSeconds(last)
		walk += min(5*walk, lucasEntrySeconds)
		factorialSeconds += f.digits(largest)*(perDigit+walk) + missSeconds(8*entries) +
			perInverseBit*float64(bits.Len64(f.modulus))
	}
	return setUp, factorialSeconds
}

func newLucasTable(job work.Job, f factor, largest, stride, m uint64) (lucasTable, error) {
	known, err := f.unitsEvery(job, stride, int(f.lastArgument(largest)/stride))
	return lucasTable{f, f.basis(m), stride, known}, err
}

// unitsEvery returns U(0), U(stride), …, U(steps·stride).
func (f factor) unitsEvery(job work.Job, stride uint64, steps int) ([]uint64, error) {
	known := work.Table[uint64](steps + 1)
	known[0] = 1
	perTask := int(max(stretchChunk/stride, 1))
	err := job.Each((steps+perTask-1)/perTask, func(_, task int) error {
		for i := task * perTask; i < min((task+1)*perTask, steps); i++ {
			known[i+1] = f.units(uint64(i)*stride, uint64(i+1)*stride)
		}
		return nil
	})
	for i := 1; i <= steps && err == nil; i++ {
		known[i] = Mul(known[i], known[i-1], f.modulus)
		if i%stretchChunk == 0 {
			err = job.Err()
		}
	}
	return known, err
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
	side := 1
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
