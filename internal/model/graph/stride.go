package graph

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/model/vec"
)

// findStride looks for a number modulo which every step to a level adds the same, in units.
// A walk by ±1 is at an odd height after an odd number of steps, so with the statistic
// ".: x" the stride is 2. Every second value would be missing from a row. So the
// coordinate gains each addition over the stride, rounded down, and what the rounding
// drops adds up to the same offset on every path.
//
// It knows only linear values, and paths that all take the same number of steps. Otherwise
// the stride is 1. The space has its modes, and no statistic yet.
func (s *Space) findStride(unit *big.Rat) (stride, offset int) {
	const mostLevels = 1 << 24 // which are added up one by one
	g := s.Graph
	if g.Spread != nil || s.LongestRise() > 1 || s.Last > mostLevels {
		return 1, 0
	}
	clock, common := s.Clock(), new(big.Int)
	var first [2]*big.Int // what the first arc adds at level 0, and for each further level
	for _, e := range g.Effects {
		if !e.Adds.IsLinear() {
			return 1, 0
		}
		// A linear value is a constant, plus a multiple of each coordinate.
		atOrigin := e.Adds.At(clock.Origin)
		terms := []*big.Int{new(big.Rat).Quo(atOrigin, unit).Num()}
		for _, vector := range clock.Basis {
			gain := e.Adds.At(vec.Difference(clock.Origin, vector))
			terms = append(terms, gain.Quo(gain.Sub(atOrigin, gain), unit).Num())
		}
		if e.Step != NoStep && first[0] == nil {
			first = [2]*big.Int(terms)
		}
		for i, term := range terms {
			if e.Step != NoStep && i < len(first) {
				term = new(big.Int).Sub(term, first[i])
			}
			common.GCD(nil, nil, common, term)
		}
	}
	if first[0] == nil || common.Sign() == 0 || common.BitLen() > 32 {
		return 1, 0
	}
	stride = int(common.Int64())
	dropped, perLevel := int(new(big.Int).Mod(first[0], common).Int64()), int(new(big.Int).Mod(first[1], common).Int64())
	for level := 1; level <= s.Last && stride > 1; level++ {
		dropped = (dropped + perLevel) % stride
		offset += dropped
	}
	return stride, offset
}
