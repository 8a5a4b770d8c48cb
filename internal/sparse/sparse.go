// Package sparse counts unit-step paths by inclusion-exclusion over the blocked points.
package sparse

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/work"
)

// Problem asks for the paths from the origin to Sides that avoid Points.
type Problem struct {
	Sides   []int
	Points  []int
	Modulus uint64
}

// Count returns the number of paths.
func Count(job work.Job, p Problem) (*big.Int, error) {
	points := slices.SortedFunc(slices.Chunk(p.Points, len(p.Sides)), slices.Compare)
	points = append(slices.CompactFunc(points, slices.Equal), p.Sides)
	first := make([]*big.Int, len(points))
	for i, to := range points {
		first[i] = ways(make([]int, len(to)), to)
		for j, from := range points[:i] {
			w := ways(from, to)
			first[i].Sub(first[i], w.Mul(w, first[j]))
		}
	}
	count := first[len(first)-1]
	if p.Modulus != 0 {
		count.Mod(count, new(big.Int).SetUint64(p.Modulus))
	}
	return count, job.Advance(1)
}

func ways(from, to []int) *big.Int {
	product, sum := big.NewInt(1), 0
	for a := range to {
		if to[a] < from[a] {
			return new(big.Int)
		}
		sum += to[a] - from[a]
		product.Mul(product, new(big.Int).Binomial(int64(sum), int64(to[a]-from[a])))
	}
	return product
}

// Estimate returns the cost of Count.
func Estimate(p Problem, _ int) work.Cost {
	return work.Cost{Seconds: 1e-6 * float64(len(p.Points)*len(p.Points))}
}
