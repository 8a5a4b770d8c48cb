// Package obstacles describes the points that a path may not land on: single points, boxes,
// horses, boards, conditions and random scatters. It also reads them from files. Such
// points are called blocked, and all others open.
//
// Each function returns a [Set], and [Union] joins sets. For example,
//
//	obstacles.Union(
//		obstacles.Box([]int{1, 1}, []int{2, 2}),
//		obstacles.Points([]int{4, 0}),
//	)
//
// blocks the points that are marked # here, with x running right and y down:
//
//	. . . . #
//	. # # . .
//	. # # . .
//
// Only [Points], [Grid] and the sets read from files take memory in proportion to their
// size. The others store a rule, so they may be of any size.
//
// The sets copy their arguments and are safe for concurrent use. One that is built from bad
// arguments, or whose number of axes is not the problem's, makes the problem fail with an
// error that matches lattice.ErrInvalid.
package obstacles

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Set is a set of blocked points. Any type may implement it, but the engine can only test
// such a set point by point. It can see inside the sets of this package, and can often
// count without visiting every point.
type Set interface {
	// Contains reports whether p, in the problem's own coordinates, is blocked.
	// It is called concurrently, and must not keep or change p.
	Contains(p []int) bool
}

// Points blocks the given points.
func Points(points ...[]int) Set {
	list := &shape.Points{}
	for i, p := range points {
		if len(p) == 0 || len(p) != len(points[0]) {
			return invalid("blocked point %d has %d axes, and the first has %d", i+1, len(p), len(points[0]))
		}
		list.Axes, list.Coords = len(p), append(list.Coords, p...)
	}
	return list
}

// Horse blocks (x, y) and the eight points a knight's move away. Unlike the horse of
// Chinese chess, it is not hindered by what stands next to it.
func Horse(x, y int) Set { return &shape.Horse{X: x, Y: y} }

// Box blocks the points from corner lo to corner hi, both included. No
// coordinate of lo may exceed that of hi.
func Box(lo, hi []int) Set {
	if bad := checkCorners(lo, hi); bad != nil {
		return bad
	}
	return &shape.Box{Lo: slices.Clone(lo), Hi: slices.Clone(hi)}
}

// Outside blocks every point that Box(lo, hi) does not, so paths stay within the box.
func Outside(lo, hi []int) Set {
	if bad := checkCorners(lo, hi); bad != nil {
		return bad
	}
	return &shape.Outside{Box: shape.Box{Lo: slices.Clone(lo), Hi: slices.Clone(hi)}}
}

// Grid blocks (x, y) where walls[y][x] is true, and all that lies off the board.
func Grid(walls [][]bool) Set {
	if len(walls) == 0 || len(walls[0]) == 0 {
		return invalid("the grid has no cells")
	}
	grid := &shape.Grid{Width: len(walls[0]), Height: len(walls), Stride: (len(walls[0]) + 63) / 64}
	grid.Bits = make([]uint64, grid.Height*grid.Stride)
	for y, row := range walls {
		if len(row) != grid.Width {
			return invalid("row %d of the grid has %d cells, and row 0 has %d", y, len(row), grid.Width)
		}
		for x, wall := range row {
			if wall {
				grid.Bits[y*grid.Stride+x/64] |= 1 << (x % 64)
			}
		}
	}
	return grid
}

// Random blocks each point but the spared ones with the given probability, by a
// hash of the seed and the point that is the same on every machine and in every
// release. It stores no list. A point that one probability blocks, every higher
// one blocks too.
func Random(probability float64, seed int64, spared ...[]int) Set {
	if !(probability >= 0 && probability <= 1) {
		return invalid("the probability %v is not from 0 to 1", probability)
	}
	random := &shape.Random{Threshold: uint64(probability * shape.RandomScale), Seed: uint64(seed)}
	for _, p := range spared {
		random.Spared = append(random.Spared, slices.Clone(p))
	}
	return random
}

// Func blocks the points for which blocked returns true. The rules of
// [Set.Contains] hold for it.
func Func(blocked func(p []int) bool) Set {
	if blocked == nil {
		return invalid("the function of a blocked set is nil")
	}
	return &shape.Func{Test: blocked}
}

// Union blocks what any of the sets blocks. A nil set blocks nothing.
func Union(sets ...Set) Set {
	union := &shape.Union{Members: make([]shape.Set, 0, len(sets))}
	for _, set := range sets {
		if set != nil {
			union.Members = append(union.Members, set)
		}
	}
	return union
}

// checkCorners returns an invalid set if the corners make no box, and otherwise nil.
func checkCorners(lo, hi []int) Set {
	if len(lo) != len(hi) {
		return invalid("a box's corners have %d and %d axes", len(lo), len(hi))
	}
	for axis := range lo {
		if lo[axis] > hi[axis] {
			return invalid("a box runs backwards on axis %d, from %d to %d", axis+1, lo[axis], hi[axis])
		}
	}
	return nil
}

// invalid returns a set that makes any problem that uses it fail with this message.
func invalid(format string, args ...any) Set {
	return &shape.Invalid{Err: fault.Invalidf(format, args...)}
}
