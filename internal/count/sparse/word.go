package sparse

// The method for a tiny board with a handful of points, in uint64s. A caller may have
// millions of those, so it allocates nothing, and its inner loop has no branch.

import (
	"fmt"
	"math/big"
	"sync"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
)

const (
	// A board with shorter paths than this has fewer than 2^63 of them. The sums on the way
	// may wrap, but they are right modulo 2^64, and so the count is exact.
	wordLength = 64
	// The time grows as the square of the points, so a board with more is left to a sweep.
	wordPoints = 12
)

// openPaths returns the number of paths that go x across and y up, at [x][y]. The index of
// a negative y is taken modulo the length of a row, and leads to a 0.
var openPaths = sync.OnceValue(func() *[wordLength][2 * wordLength]uint64 {
	paths := new([wordLength][2 * wordLength]uint64)
	for x := range wordLength {
		for y := range wordLength - x {
			paths[x][y] = 1
			if x > 0 && y > 0 {
				paths[x][y] = paths[x-1][y] + paths[x][y-1]
			}
		}
	}
	return paths
})

// FitsWord reports whether Word can count a box, whose graph is not Unreachable.
func FitsWord(box *graph.Box) bool {
	return box.Steps.Unit && len(box.Origin) == 2 && len(box.Sides) == 2 && box.Sides[0]+box.Sides[1] < wordLength &&
		len(box.Region.Points) <= 2*wordPoints && box.Region.OnlyPoints()
}

func planWord(box *graph.Box, modulus uint64) plan.Count {
	const seconds = 100e-9
	return plan.Count{
		Estimate: plan.Estimate{Cost: work.Cost{Seconds: seconds},
			How: fmt.Sprint(len(box.Region.Points)/2, " blocked points")},
		Run: func(work.Job) (*big.Int, error) { return new(big.Int).SetUint64(Word(box, modulus)), nil },
	}
}

// Word counts the paths across a box that FitsWord, modulo modulus unless that is 0. A point
// that is listed twice does no harm, since every path to the second has met the first.
func Word(box *graph.Box, modulus uint64) uint64 {
	type point struct {
		x, y     uint
		arrivals uint64 // the paths to it that meet no blocked point before it
	}
	// The blocked points in lexicographic order, counted in steps from the start; then the target.
	var room [wordPoints + 1]point
	points, across, up := room[:0], box.Steps.Units[0], box.Steps.Units[1]
	for listed := box.Region.Points; len(listed) >= 2; listed = listed[2:] {
		p := point{
			x: uint((listed[across.Axis] - box.Origin[across.Axis]) * across.Sign),
			y: uint((listed[up.Axis] - box.Origin[up.Axis]) * up.Sign),
		}
		i := len(points)
		points = points[:i+1]
		for ; i > 0 && points[i-1].x*wordLength+points[i-1].y > p.x*wordLength+p.y; i-- { // an insertion sort
			points[i] = points[i-1]
		}
		points[i] = p
	}
	points = append(points, point{x: uint(box.Sides[0]), y: uint(box.Sides[1])})

	paths, count := openPaths(), uint64(0)
	for i := range points {
		x, y := points[i].x, points[i].y
		count = paths[x][y]
		for _, s := range points[:i] {
			count -= s.arrivals * paths[(x-s.x)%wordLength][(y-s.y)%(2*wordLength)]
		}
		points[i].arrivals = count
	}
	if modulus != 0 {
		count %= modulus
	}
	return count
}
