package region

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Listable reports whether List can give all that is blocked besides Fences.
func (r *Region) Listable() bool { return len(r.tests) == 0 }

// List returns the blocked points, flat. If corner isn't nil, paths take unit
// steps from that open corner of Box, and of a blocked box only the faces by
// which they can enter it are listed.
func (r *Region) List(corner []int) []int {
	points := slices.Clip(r.Points)
	for _, face := range r.faces(corner) {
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
	// A large grid is sampled first, and counted in full only if it looks sparse.
	const sampledRows, plenty = 256, 1 << 20
	length := float64(len(r.Points) / len(r.Box.Lo))
	for _, face := range r.faces(corner) {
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

func (r *Region) faces(corner []int) []polytope.Box {
	if corner == nil {
		return r.boxes
	}
	var faces []polytope.Box
	for _, box := range r.boxes {
		for axis, start := range corner {
			face := box.Clone()
			switch {
			case start < box.Lo[axis]:
				face.Hi[axis] = face.Lo[axis]
			case start > box.Hi[axis]:
				face.Lo[axis] = face.Hi[axis]
			default:
				continue
			}
			faces = append(faces, face)
		}
	}
	return faces
}

func (r *Region) countWalls(grid *shape.Grid, everyRows int) int {
	count := 0
	r.eachGridWord(grid, everyRows, func(_, _ int, walls uint64) { count += bits.OnesCount64(walls) })
	return count * everyRows
}

// eachGridWord visits the grid's walls within Box, 64 cells from (x, y) at a time.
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

// gridWord returns the walls of 64 cells from (x, y) on, with none off the board.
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
