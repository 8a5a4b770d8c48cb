package doubt

import (
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// MayCountVisits reports whether a spec looks like the chance of arriving somewhere within so many steps, but adds up
// the visits there. A walk by ±1 with the weight 1/2, to the point 1 in up to 20 steps, has the "chance" 2.7.
//
// It returns false if the empty path counts, since a sum that begins with 1 can't pass for a chance. It also returns
// false with a pattern to forbid, or if only the best paths count, since those rules may keep a path from coming back.
func MayCountVisits(s *problem.Spec) bool {
	hasEmptyPath := vec.IsZero(s.Dims) && (s.Length == nil || *s.Length == 0)
	hasEnd := s.Dims != nil && !hasEmptyPath || s.Targets != nil || len(s.End) > 0
	return hasEnd && s.HasSeveralLengths() && s.Stop == "" && len(s.Forbid) == 0 && !s.Avoids() && !s.KeepsBest() &&
		slices.ContainsFunc(s.Weights, func(text string) bool { return isChance(s, text) }) &&
		!s.StepsAdvance(context.Background())
}

// isChance reports whether a weight's value is a constant between 0 and 1.
func isChance(s *problem.Spec, text string) bool {
	weight, err := pattern.ParseScore(text, false)
	if err != nil || weight.Value.Uses()&expr.UsesStep != 0 {
		return false
	}
	value, err := weight.Value.Value(s.Axes(), s.Vars(), nil)
	return err == nil && !value.Varies() && value.Content().Sign() > 0 && value.Content().Cmp(big.NewRat(1, 1)) < 0
}
