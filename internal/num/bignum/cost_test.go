package bignum

import (
	"math"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func TestEstimatesAreFiniteAndAllocateNothing(t *testing.T) {
	for _, parts := range [][]int{nil, {0, 0}, {3, 4}, {500, 500}, {1e18, 1e5}, {5e6, 5e6}, slices.Repeat([]int{2e18}, 1024)} {
		var costs [2]work.Cost
		allocations := testing.AllocsPerRun(3, func() {
			costs = [...]work.Cost{MultinomialCost(parts, 2), DecimalCost(MultinomialBits(parts), 2)}
		})
		for _, cost := range costs {
			if product := cost.Seconds * cost.Bytes; allocations > 0 || math.IsNaN(product) || product <= 0 || math.IsInf(product, 0) {
				t.Errorf("%d parts cost %+v, with %v allocations", len(parts), cost, allocations)
			}
		}
	}
}
