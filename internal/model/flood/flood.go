// Package flood is a breadth-first search of a bounded region, which moves 64 points at a time.
//
// The region is cut into tiles, and a set of points has a word for each tile. The front is the states that the search
// has just reached: a list of tiles, with the points of each. A step takes some points of a tile to the same tile, and
// the others to its neighbours. Either way they all move by the same number of bits:
//
//	front      after a step to the right
//	. . # .    . . . #   . . . .
//	. . . #    . . . .   # . . .
//
// So a step is a few moves, each a mask and a rotation. Distances are kept as sets too (distances.go).
//
// A state is a point and a class, which is what the rules remember of a path. Each class has tiles of its own.
package flood

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A Flood is one breadth-first search of a grid. Once the search is over, the Flood is safe for concurrent use.
type Flood struct {
	*Grid
	hops [][]hop // from each class

	tiles     []tile
	fronts    [][]Part // of each class
	led       []Part   // storage for follow
	entered   []int32  // the tiles in which the next front has states
	distances distances
	distance  int // of the front
	// Reached is how many states have been given each distance.
	Reached []int

	passed       []Part // the fronts of the latest leap, one after another
	passedLevels int
}

// A tile holds the states of a tile and a class that the search may yet enter, and those of the next front.
type tile struct{ open, next uint64 }

// A Part is some states of one tile. The tiles of class c are numbered from c·Tiles on.
type Part struct {
	Tile int32
	Bits uint64
}

// An Arc leads from one class to another by a step. Unless Zone is nil, the step must land in the Zone. Unless
// IsObstructed is nil, the step may not begin at a point for which IsObstructed is true.
type Arc struct {
	From, To     int
	Step         []int
	Zone         Set
	IsObstructed func(point []int) bool
}

// A hop gathers the moves, of all the arcs from one class, that lead from a tile to the same other tile.
type hop struct {
	tiles   int32 // what it adds to the tile's number
	to      int   // a class
	moves   []move
	guarded bool // some move's arc has a Zone, or may be obstructed
}

// A move is one arc's part of a hop.
type move struct {
	mask     uint64
	rotation int
	*Arc
}

// New returns a search among some open points, which has no state in its front yet.
func New(grid *Grid, open Set, classes int, arcs []Arc) *Flood {
	f := &Flood{Grid: grid, distance: -1, hops: make([][]hop, classes)}
	f.tiles, f.fronts = work.Table[tile](classes*grid.Tiles), make([][]Part, classes)
	for class := range classes {
		for i, word := range open {
			f.tiles[class*grid.Tiles+i].open = word
		}
	}
	f.distances.isReversible = classes == 1 && !slices.ContainsFunc(arcs, func(arc Arc) bool {
		back := vec.Negated(arc.Step)
		isBack := func(other Arc) bool { return slices.Equal(other.Step, back) }
		return arc.Zone != nil || arc.IsObstructed != nil || !slices.ContainsFunc(arcs, isBack)
	})
	for i := range arcs {
		f.addArc(&arcs[i])
	}
	return f
}

// addArc finds the moves of an arc, by following it from each point of a tile.
func (f *Flood) addArc(arc *Arc) {
	point, hops := make([]int, len(f.shifts)), &f.hops[arc.From]
	for from := range 1 << tileBits {
		f.point(point, f.corner, from)
		for axis, x := range arc.Step {
			point[axis] += x
		}
		tile, to := f.locate(point)
		tiles := int32(tile - f.corner + (arc.To-arc.From)*f.Tiles)
		i := slices.IndexFunc(*hops, func(h hop) bool { return h.tiles == tiles })
		if i < 0 {
			i, *hops = len(*hops), append(*hops, hop{tiles: tiles, to: arc.To})
		}
		h := &(*hops)[i]
		j := slices.IndexFunc(h.moves, func(m move) bool { return m.Arc == arc && m.rotation == to-from })
		if j < 0 {
			j, h.moves = len(h.moves), append(h.moves, move{rotation: to - from, Arc: arc})
		}
		h.moves[j].mask |= 1 << from
		h.guarded = h.guarded || arc.Zone != nil || arc.IsObstructed != nil
	}
}

// Start adds to the first front those states of a class whose points are in a box, and in a zone unless that is nil.
func (f *Flood) Start(class int, box polytope.Box, zone Set) {
	box, found := box.Intersect(f.box)
	for point := slices.Clone(box.Lo); found; found = box.Next(point) {
		if tile, bit := f.locate(point); zone == nil || zone[tile]>>bit&1 != 0 {
			f.entered = enter(f.entered, f.tiles, []Part{{int32(class*f.Tiles + tile), 1 << bit}})
		}
	}
}

// advance makes the front the states that are one step further on, and returns how many those are. The first call
// makes it the starts.
func (f *Flood) advance() (states int) {
	for class, front := range f.fronts {
		for i := 0; i < len(f.hops[class]) && len(front) > 0; i++ {
			f.entered = enter(f.entered, f.tiles, f.follow(front, &f.hops[class][i]))
		}
		f.fronts[class] = front[:0]
	}
	for _, number := range f.entered {
		own, class := &f.tiles[number], 0
		if len(f.fronts) > 1 {
			class = int(number) / f.Tiles
		}
		f.fronts[class] = append(f.fronts[class], Part{number, own.next})
		states, own.next = states+bits.OnesCount64(own.next), 0
	}
	f.entered, f.distance, f.Reached = f.entered[:0], f.distance+1, append(f.Reached, states)
	for _, front := range f.fronts {
		f.distances.record(front, f.distance, len(f.tiles))
	}
	return states
}

// follow returns the states that a hop leads to from a front. They are valid until the next call.
func (f *Flood) follow(front []Part, h *hop) []Part {
	f.led = slices.Grow(f.led[:0], len(front))[:len(front)]
	switch {
	case h.guarded:
		return f.followGuarded(f.led[:0], front, h)
	case len(h.moves) == 1:
		return followMove(f.led, front, h.tiles, h.moves[0])
	}
	for i, part := range front {
		f.led[i] = Part{Tile: part.Tile + h.tiles}
	}
	for i := 0; i < len(h.moves); i += 2 {
		addMoves(f.led, front, h.moves[i], h.moves[min(i+1, len(h.moves)-1)])
	}
	return f.led
}

// followMove is follow for a hop with one move, which from most tiles leads nowhere. Which those are can't be
// predicted, so no branch asks: each result is written, and overwritten if it is empty.
func followMove(led, front []Part, tiles int32, m move) []Part {
	n, mask, rotation := 0, m.mask, m.rotation
	for _, part := range front {
		moved := bits.RotateLeft64(part.Bits&mask, rotation)
		led[n] = Part{part.Tile + tiles, moved}
		n += int((moved | -moved) >> 63)
	}
	return led[:n]
}

// addMoves adds to some parts what two moves lead to from those of a front.
func addMoves(led, front []Part, a, b move) {
	for i, part := range front[:len(led)] {
		led[i].Bits |= bits.RotateLeft64(part.Bits&a.mask, a.rotation) | bits.RotateLeft64(part.Bits&b.mask, b.rotation)
	}
}

// followGuarded is follow for a hop whose arcs may have zones or be obstructed. It asks about a step only if the step
// would reach a new state.
func (f *Flood) followGuarded(led, front []Part, h *hop) []Part {
	point := make([]int, len(f.shifts))
	for _, part := range front {
		to := Part{Tile: part.Tile + h.tiles}
		for _, m := range h.moves {
			from := Part{part.Tile, part.Bits & m.mask & bits.RotateLeft64(f.tiles[to.Tile].open&^to.Bits, -m.rotation)}
			to.Bits |= bits.RotateLeft64(f.allowed(from, h, m, point), m.rotation)
		}
		led = append(led, to)
	}
	return led
}

// enter puts in the next front those states of some parts that are open. It appends the tiles that had none there
// before, with no branch, as followMove does.
func enter(entered []int32, tiles []tile, parts []Part) []int32 {
	n := len(entered)
	entered = slices.Grow(entered, len(parts))[:n+len(parts)]
	for _, part := range parts {
		own := &tiles[part.Tile]
		fresh, next := part.Bits&own.open, own.next
		own.open, own.next, entered[n] = own.open^fresh, next|fresh, part.Tile
		n += int((fresh | -fresh) &^ (next | -next) >> 63)
	}
	return entered[:n]
}

// allowed returns those states of a part from which a move lands in its zone, with nothing in its way. It overwrites
// a point.
func (f *Flood) allowed(part Part, h *hop, m move, point []int) uint64 {
	if m.Zone != nil {
		part.Bits &= bits.RotateLeft64(m.Zone[int(part.Tile+h.tiles)-m.To*f.Tiles], -m.rotation)
	}
	for rest := part.Bits; rest != 0 && m.IsObstructed != nil; rest &= rest - 1 {
		if f.point(point, int(part.Tile)-m.From*f.Tiles, bits.TrailingZeros64(rest)); m.IsObstructed(point) {
			part.Bits &^= rest & -rest
		}
	}
	return part.Bits
}

// Bytes returns the memory that the search holds, with any second flood.
func (f *Flood) Bytes() float64 {
	const levelBytes = 48
	words := 3 + f.distances.words(f.distance+1)
	if f.distances.isReversible {
		words *= 2
	}
	return 8*float64(len(f.tiles))*float64(words) + 2*levelBytes*float64(len(f.Reached))
}

// IsAt reports whether the state of a class at a point has the given distance. Distances may be kept modulo 3, so the
// answer is sure only if the state is a start or an end, or is next to a state whose distance differs from the given
// one by 1.
func (f *Flood) IsAt(point []int, class, distance int) bool {
	if !f.box.Contains(point) || distance > f.distance {
		return false
	}
	tile, bit := f.locate(point)
	return f.distances.at(Part{int32(class*f.Tiles + tile), 1 << bit}, distance) != 0
}
