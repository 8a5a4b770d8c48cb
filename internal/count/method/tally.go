package method

import (
	"math/big"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A Tally is the number of some paths for each value of their statistic. With no statistic, all paths
// have the value 0. The zero Tally has no paths.
type Tally struct {
	Values []int // ascending, as multiples of Unit
	Ways   []*big.Int
	Unit   *big.Rat // nil if there is no statistic
	// Scale turns ways into a true sum of weights, which may be a fraction.
	Scale []bignum.Power
	// Best is nil unless only the best paths count, and there is one. It is then their statistic, in place of Values.
	Best *big.Rat
	// IsRounded is true if the ways may be too low, as the request's Precision allows.
	IsRounded bool
}

var onlyZero = []int{0}

// TallyOf returns the tally of so many paths that have no statistic.
func TallyOf(count *big.Int) Tally { return Tally{Values: onlyZero, Ways: []*big.Int{count}} }

// Times returns the tally with its Scale multiplied by a power.
func (t Tally) Times(base *big.Rat, exponent int) Tally {
	if exponent != 0 && base.Cmp(big.NewRat(1, 1)) != 0 {
		t.Scale = append(slices.Clip(t.Scale), bignum.PowersOf(base, exponent)...)
	}
	return t
}

// Value returns the value of row i as a fraction.
func (t Tally) Value(i int) *big.Rat {
	if t.Best != nil {
		return new(big.Rat).Set(t.Best)
	}
	value := new(big.Rat).SetInt64(int64(t.Values[i]))
	switch {
	case t.Unit == nil:
	case t.Unit.IsInt(): // which spares a gcd
		value.Num().Mul(value.Num(), t.Unit.Num())
	default:
		value.Mul(value, t.Unit)
	}
	return value
}

// Within returns the rows whose values are within some bounds.
func (t Tally) Within(bounds expr.Bounds) Tally {
	if t.Unit != nil && bounds.IsBounded() {
		lo, hi := graph.InUnits(bounds, t.Unit)
		first := sort.SearchInts(t.Values, lo)
		end := max(first, sort.SearchInts(t.Values, hi+1))
		t.Values, t.Ways = t.Values[first:end], t.Ways[first:end]
	}
	return t
}

// Sum adds up the ways of all the values. It is not reduced by a modulus.
func (t Tally) Sum() *big.Int {
	if t.Unit == nil && len(t.Ways) == 1 { // which may be too long to copy
		return t.Ways[0]
	}
	sum := new(big.Int)
	for _, ways := range t.Ways {
		sum.Add(sum, ways)
	}
	return sum
}

// Moment is Sum with the ways of each value multiplied by that value, in units.
func (t Tally) Moment() *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for i, ways := range t.Ways {
		sum.Add(sum, term.Mul(term.SetInt64(int64(t.Values[i])), ways))
	}
	return sum
}

// ScalingCost estimates multiplying a number of so many bits by some powers. It returns the product's bits too.
func ScalingCost(bits float64, powers []bignum.Power) (float64, work.Cost) {
	if more := bignum.PowerBits(powers); more > 0 {
		bits += more
		return bits, work.Cost{Seconds: 3 * bignum.MulSeconds(bits/2, bits/2), Bytes: 2 * bits}
	}
	return bits, work.Cost{}
}

// Residue returns a fraction modulo m. If it has none, the error calls the fraction what.
func Residue(f *big.Rat, m uint64, what string) (uint64, error) {
	over := modular.Reduce(new(big.Int).Set(f.Num()), m).Uint64()
	if f.IsInt() {
		return over, nil
	}
	under := modular.Reduce(new(big.Int).Set(f.Denom()), m).Uint64()
	if modular.GCD(under, m) != 1 {
		return 0, graph.NoInverse(what, f.Denom(), m)
	}
	return modular.Mul(over, modular.Inverse(under, m), m), nil
}
