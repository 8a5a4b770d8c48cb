package basis

import (
	"cmp"
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Rate is the fraction Rise/Run, with Run > 0.
type Rate struct{ Rise, Run int }

// Rat returns the rate as a big.Rat.
func (r Rate) Rat() *big.Rat { return big.NewRat(int64(r.Rise), int64(r.Run)) }

// compare orders two fractions by cross-multiplying in 128 bits, so nothing overflows.
func (r Rate) compare(other Rate) int {
	if r.Run == other.Run || r.Rise == 0 || other.Rise == 0 || (r.Rise < 0) != (other.Rise < 0) {
		return cmp.Compare(r.Rise, other.Rise)
	}
	if r.Rise < 0 {
		r, other = Rate{-other.Rise, other.Run}, Rate{-r.Rise, r.Run}
	}
	hi, lo := bits.Mul64(uint64(r.Rise), uint64(other.Run))
	otherHi, otherLo := bits.Mul64(uint64(other.Rise), uint64(r.Run))
	return cmp.Or(cmp.Compare(hi, otherHi), cmp.Compare(lo, otherLo))
}

// Rates returns the least and the greatest of v[entry]/v[0] over one or more vectors,
// whose first entries must be positive. For steps, these bound how fast a coordinate can
// change from level to level.
func Rates(vectors [][]int, entry int) (least, most Rate) {
	least = Rate{vectors[0][entry], vectors[0][0]}
	most = least
	for _, v := range vectors {
		if rate := (Rate{v[entry], v[0]}); rate.compare(least) < 0 {
			least = rate
		} else if rate.compare(most) > 0 {
			most = rate
		}
	}
	return least, most
}

// Reach bounds how far down and how far up one coordinate of a path gets in so
// many levels. Each step's first entry is its rise. Unless total is nil, the
// coordinate must have gained just that much at the end.
func Reach(steps [][]int, coordinate, levels int, total *int) (down, up int) {
	slowest, fastest := Rates(steps, coordinate)
	least, most := slowest.Rat(), fastest.Rat()
	up = furthest(levels, least, most, total)
	if total != nil {
		total = new(-*total)
	}
	return furthest(levels, most.Neg(most), least.Neg(least), total), up
}

// furthest bounds how high a path gets if it gains from least to most in each level.
//
// With a free end it may climb all the way. With a total to meet, it climbs at
// the highest rate for k levels and then falls at the lowest, where
// k·most + (levels−k)·least = total. So steps of ±1 that must total 2 after 10
// levels climb for 6 of them, and reach 6.
func furthest(levels int, least, most *big.Rat, total *int) int {
	const beyondAnyStart = 4 * fault.MaxCoordinate
	if total != nil && least.Sign() >= 0 { // it can't come back down
		return max(*total, 0)
	}
	climb := big.NewRat(int64(levels), 1)
	if total != nil && most.Sign() > 0 {
		climb.Sub(big.NewRat(int64(*total), 1), climb.Mul(climb, least))
		climb.Quo(climb, new(big.Rat).Sub(most, least))
	}
	climb.Mul(climb, most)
	height := new(big.Int).Div(climb.Num(), climb.Denom())
	if height.Sign() < 0 {
		height.SetInt64(0)
	}
	if !height.IsInt64() || height.Int64() > beyondAnyStart {
		return beyondAnyStart
	}
	if total != nil {
		return max(int(height.Int64()), *total)
	}
	return int(height.Int64())
}
