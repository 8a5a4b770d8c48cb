// Package shape defines the concrete sets of blocked points that package obstacles builds.
// Users see only the Set interface. The types are here so that package region can look
// inside them and do better than test each point: it turns an [Outside] into fences, for
// example, and a [Horse] into nine points.
//
// A shape contains no point that has another number of axes than its own.
package shape

import (
	"iter"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Set has the same method as obstacles.Set, which this package can't import.
type Set interface {
	Contains(p []int) bool
}

// Invalid stands for a shape that was built from bad arguments. Any problem
// that holds one fails with Err.
type Invalid struct{ Err error }

// Contains implements Set.
func (*Invalid) Contains([]int) bool { return false }

// Points is a list of points in any order, repeats allowed. The first call of Contains
// sorts an index of them, and each call is then a binary search.
type Points struct {
	Axes   int   // 0 only if there are no points
	Coords []int // Axes numbers for each point

	sortOnce sync.Once
	sorted   [][]int
}

// Contains implements Set.
func (s *Points) Contains(p []int) bool {
	if len(s.Coords) == 0 {
		return false
	}
	s.sortOnce.Do(func() {
		s.sorted = slices.SortedFunc(slices.Chunk(s.Coords, s.Axes), slices.Compare)
	})
	_, found := slices.BinarySearchFunc(s.sorted, p, slices.Compare)
	return found
}

// Horse is a point and the eight that are a knight's move away.
type Horse struct{ X, Y int }

// HorseReach lists a horse's points, relative to its own.
var HorseReach = [9][2]int{{0, 0}, {-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}

// Contains implements Set.
func (s *Horse) Contains(p []int) bool {
	return len(p) == 2 && slices.Contains(HorseReach[:], [2]int{p[0] - s.X, p[1] - s.Y})
}

// Box is the points from Lo to Hi, both included.
type Box struct{ Lo, Hi []int }

// Contains implements Set.
func (s *Box) Contains(p []int) bool {
	return len(p) == len(s.Lo) && polytope.Box(*s).Contains(p)
}

// Boxes is a list of boxes, in one slice, since a file may have millions.
type Boxes struct {
	Axes    int
	Corners []int // for each box, Lo and then Hi
}

// All yields the boxes, which share the list's storage.
func (s *Boxes) All() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for rest := s.Corners; len(rest) > 0 && yield(Box{rest[:s.Axes:s.Axes], rest[s.Axes : 2*s.Axes : 2*s.Axes]}); {
			rest = rest[2*s.Axes:]
		}
	}
}

// Contains implements Set.
func (s *Boxes) Contains(p []int) bool {
	for box := range s.All() {
		if box.Contains(p) {
			return true
		}
	}
	return false
}

// Outside is all that is not in a box.
type Outside struct {
	Box   Box
	IsMap bool // the box is the board of a map whose walls are listed
}

// Contains implements Set.
func (s *Outside) Contains(p []int) bool { return len(p) == len(s.Box.Lo) && !s.Box.Contains(p) }

// Beyond is the points that lie outside at least one of some half-spaces.
type Beyond struct{ Fences []polytope.Fence }

// Contains implements Set.
func (s *Beyond) Contains(p []int) bool {
	return slices.ContainsFunc(s.Fences, func(fence polytope.Fence) bool { return fence.Dot(p).Cmp(fence.Max) > 0 })
}

// Grid is a map, at one bit a cell. It contains the walls, and all that lies off the board.
type Grid struct {
	Width, Height int
	Stride        int      // words in a row
	Bits          []uint64 // bit x%64 of word y*Stride+x/64 is set if (x,y) is a wall; bits past Width are 0

	// MovingAI is true for a map in that format, on which a diagonal step needs both cells beside it open.
	MovingAI bool
	// Binary is true if the map was drawn in 0s and 1s, and nothing said which are the walls.
	Binary bool
	// LoneWall, unless 0, is a symbol that was taken for a wall, but may mark the end that the map lacks.
	LoneWall rune
}

// Wall reports whether a cell of the board is a wall.
func (s *Grid) Wall(x, y int) bool { return s.Bits[y*s.Stride+x>>6]>>(x&63)&1 != 0 }

// Contains implements Set.
func (s *Grid) Contains(p []int) bool {
	return len(p) == 2 && (uint(p[0]) >= uint(s.Width) || uint(p[1]) >= uint(s.Height) || s.Wall(p[0], p[1]))
}

// Func is the points for which Test holds.
type Func struct {
	Test func(p []int) bool
	// Inputs, unless nil, are conditions whose outcomes at a point decide what Test says there.
	Inputs []*expr.Condition
}

// Contains implements Set.
func (s *Func) Contains(p []int) bool { return s.Test(p) }

// Union is the points of any of its members, none of which is nil.
type Union struct{ Members []Set }

// Contains implements Set.
func (s *Union) Contains(p []int) bool {
	return slices.ContainsFunc(s.Members, func(member Set) bool { return member.Contains(p) })
}

// Find yields the parts of a set that have the type T, however deep in unions they are.
func Find[T Set](set Set) iter.Seq[T] {
	return func(yield func(T) bool) { find(set, yield) }
}

func find[T Set](set Set, yield func(T) bool) bool {
	switch s := set.(type) {
	case *Union:
		return !slices.ContainsFunc(s.Members, func(member Set) bool { return !find(member, yield) })
	case T:
		return yield(s)
	}
	return true
}

// HasMap reports whether a map is part of a set.
func HasMap(set Set) bool {
	for range Find[*Grid](set) {
		return true
	}
	for outside := range Find[*Outside](set) {
		if outside.IsMap {
			return true
		}
	}
	return false
}

// HasMovingAIMap reports whether a map in that format is part of a set.
func HasMovingAIMap(set Set) bool {
	for grid := range Find[*Grid](set) {
		if grid.MovingAI {
			return true
		}
	}
	return false
}
