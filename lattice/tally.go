package lattice

import (
	"context"
	"iter"
	"math/big"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Bin is the paths that have one value of the statistic.
type Bin struct {
	Value *big.Rat
	// Result is their number, or the sum of their weights.
	Result

	_ struct{}
}

// Tally yields a Bin for each value of the problem's statistic whose count isn't 0, in
// ascending order. A value is within ±10^18. An error ends the sequence, and with
// WithVerify it comes before any bin.
func Tally(ctx context.Context, p Problem, options ...Option) iter.Seq2[Bin, error] {
	return func(yield func(Bin, error) bool) {
		var s settings
		err := s.set(ctx, options)
		if err == nil {
			err = count.Tally(s.Job(ctx), *p.fill(new(problem.Spec)), s.Options, func(value *big.Rat, found *count.Result) bool {
				bin := Bin{Value: value}
				bin.set(found)
				return yield(bin, nil)
			})
		}
		if err != nil {
			yield(Bin{}, err)
		}
	}
}
