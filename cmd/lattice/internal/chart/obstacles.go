package chart

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// almostAll is the most cover of a cell that is known to have an open point.
const almostAll = 0.99

// addObstacles finds how much of each cell is blocked: by testing all its points
// if they are few, or else a sample.
func (s *charting) addObstacles(ctx context.Context, b *draw.Board) error {
	blocked := s.Problem.Blocked
	if blocked == nil {
		return nil
	}
	offsets, corner, u := s.probes(b), slices.Clone(s.box.Lo), slices.Clone(s.box.Lo)
	for row := range b.Down.Cells() {
		for column := range b.Right.Cells() {
			s.Axes.moveTo(corner, b, column, row)
			tested, hits := 0, 0
			for _, offset := range offsets {
				for axis := range u {
					u[axis] = corner[axis] + offset[axis]
				}
				if !s.box.Contains(u) { // the last cell may be short
					continue
				}
				if tested++; blocked.Contains(u[:s.stepAxis]) {
					hits++
				}
			}
			b.At(column, row).Cover = float32(hits) / float32(tested)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if len(offsets) == 1 || s.showsStep() {
		return nil
	}
	return s.addSpecks(b)
}

// probes returns the points to test, relative to a cell's first, which is among
// them. Every cell gets the same ones, so that an even obstacle looks even.
func (s *charting) probes(b *draw.Board) (offsets [][]int) {
	const mostCoordinates, mostProbes = 14 << 20, 4096
	axes := len(s.box.Lo)
	cell, strides := polytope.Box{Lo: make([]int, axes), Hi: make([]int, axes)}, slices.Repeat([]int{1}, axes)
	for axis := range s.stepAxis {
		switch axis {
		case s.Axes[0]:
			cell.Hi[axis], strides[axis] = b.Right.Bin-1, b.Right.Stride
		case s.Axes[1]:
			cell.Hi[axis], strides[axis] = b.Down.Bin-1, b.Down.Stride
		default:
			strides[axis] = s.stride(axis)
			cell.Hi[axis] = (s.box.Hi[axis] - s.box.Lo[axis]) / strides[axis]
		}
	}
	budget := max(1, min(mostCoordinates/axes/len(b.Cells), mostProbes))
	whole, random := cell.Volume() <= float64(budget), rand.New(rand.NewPCG(1, 1))
	for u, more := make([]int, axes), true; more; {
		offset := make([]int, axes)
		for axis, x := range u {
			offset[axis] = x * strides[axis]
		}
		if offsets = append(offsets, offset); whole {
			more = cell.Next(u)
			continue
		}
		for axis := range u {
			u[axis] = random.IntN(cell.Hi[axis] + 1)
		}
		more = len(offsets) < budget
	}
	return offsets
}

// addSpecks marks the cells of a few listed points or thin walls, which a sample
// would miss and a cell's cover would hardly show.
func (s *charting) addSpecks(b *draw.Board) error {
	const longestList, mostSpecks, leastCellsPerSpeck = 1 << 20, 5000, 8
	var blocked region.Region
	if err := blocked.Compile(s.Problem.Blocked, s.points()); err != nil {
		return err
	}
	points := blocked.Points
	if blocked.ListLength(nil)*float64(s.stepAxis) <= longestList {
		points = blocked.List(nil)
	}
	specks := make(map[*draw.Cell]bool)
	for point := range slices.Chunk(points, s.stepAxis) {
		cell := s.Axes.cell(b, point)
		if cell != nil && cell.Cover < 1 && !specks[cell] && !besideWall(b, s.Axes.spot(b, point)) {
			if specks[cell] = true; len(specks) > min(mostSpecks, 1+len(b.Cells)/leastCellsPerSpeck) {
				return nil
			}
		}
	}
	for cell := range specks {
		cell.Speck = true
	}
	return nil
}

// besideWall reports whether a spot is at the edge of an obstacle that is plain to see.
func besideWall(b *draw.Board, at draw.Spot) bool {
	for row := max(int(at.Y)-1, 0); row <= min(int(at.Y)+1, b.Down.Cells()-1); row++ {
		for column := max(int(at.X)-1, 0); column <= min(int(at.X)+1, b.Right.Cells()-1); column++ {
			if b.At(column, row).Cover == 1 {
				return true
			}
		}
	}
	return false
}
