package region

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Listable reports whether List gives all that is blocked besides Fences, which is so
// unless the region has tests.
func (r *Region) Listable() bool { return len(r.tests) == 0 }

// List returns the coordinates of the blocked points, one point after another and perhaps
// with repeats. It leaves out what only fences and tests block. The result may share
// r.Points.
//
// If corner isn't nil, the caller promises that paths start at that corner of Box, which is
// open, and take unit steps away from it. They can then enter a blocked box only through
// the faces that look toward the corner, so only those are listed.
func (r *Region) List(corner []int) []int {
	points := slices.Clip(r.Points)
	for face := range r.faces(corner) {
		points = appendBox(points, face)
	}
	for _, grid := range r.grids {
		r.eachGridWord(grid, 1, func(x, y int, walls uint64) {
			for ; walls != 0; walls &= walls - 1 {
				points = append(points, x+bits.TrailingZeros64(walls), y)
			}
		})
	}
	return points
}

// ListLength estimates how many points List returns, without listing them.
func (r *Region) ListLength(corner []int) float64 {
	// A grid's walls are first estimated from about sampledRows of its rows. Below plenty,
	// listing them may be the best plan and the number matters, so they are all counted.
	const sampledRows, plenty = 256, 1 << 20
	length := float64(len(r.Points) / len(r.Box.Lo))
	for face := range r.faces(corner) {
		length += face.Volume()
	}
	for _, grid := range r.grids {
		walls := r.countWalls(grid, grid.Height/sampledRows+1)
		if walls < plenty {
			walls = r.countWalls(grid, 1)
		}
		length += float64(walls)
	}
	return length
}

// faces yields the parts of the blocked boxes that List lists, each as a box that is reused.
func (r *Region) faces(corner []int) iter.Seq[polytope.Box] {
	if corner == nil {
		return slices.Values(r.Boxes)
	}
	return func(yield func(polytope.Box) bool) {
		face := r.Box.Clone()
		for _, box := range r.Boxes {
			for axis, start := range corner {
				copy(face.Lo, box.Lo)
				copy(face.Hi, box.Hi)
				face.Lo[axis] = min(max(start, box.Lo[axis]), box.Hi[axis])
				face.Hi[axis] = face.Lo[axis]
				if face.Lo[axis] != start && !yield(face) {
					return
				}
			}
		}
	}
}

// countWalls estimates the grid's walls within Box from one row in everyRows.
func (r *Region) countWalls(grid *shape.Grid, everyRows int) int {
	count := 0
	r.eachGridWord(grid, everyRows, func(_, _ int, walls uint64) { count += bits.OnesCount64(walls) })
	return count * everyRows
}

// eachGridWord visits the part of the grid that is within Box, one row in everyRows and 64
// cells at a time. Bit i of walls is the cell (x+i, y).
func (r *Region) eachGridWord(grid *shape.Grid, everyRows int, visit func(x, y int, walls uint64)) {
	right, bottom := min(r.Box.Hi[0], grid.Width-1), min(r.Box.Hi[1], grid.Height-1)
	for y := max(r.Box.Lo[1], 0); y <= bottom; y += everyRows {
		for x := max(r.Box.Lo[0], 0); x <= right; x += 64 {
			walls := gridWord(grid, x, y)
			if right-x < 63 {
				walls &= 1<<(right-x+1) - 1
			}
			visit(x, y, walls)
		}
	}
}

// gridWord returns a word whose bit i is set if (x+i, y) is a wall. Cells that are off the
// board give 0.
func gridWord(grid *shape.Grid, x, y int) uint64 {
	if uint(y) >= uint(grid.Height) {
		return 0
	}
	row, word, shift := grid.Bits[y*grid.Stride:][:grid.Stride], x>>6, uint(x&63)
	var walls uint64
	if uint(word) < uint(len(row)) {
		walls = row[word] >> shift
	}
	if uint(word+1) < uint(len(row)) {
		walls |= row[word+1] << 1 << (63 - shift)
	}
	return walls
}
