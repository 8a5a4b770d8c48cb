package chart

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/lattice"
)

// countedBoard returns a board with counts, or nil if they don't fit.
func (s *charting) countedBoard(ctx context.Context, medium draw.Medium) (*draw.Board, error) {
	const mostRows, mostBits = 300_000, 1000 // of the table; of a number that any medium could hold
	right, down := s.axis(0), s.axis(1)
	totalBits := s.Total.Num().BitLen() + s.Total.Denom().BitLen()
	if !medium.MayFitCounts(right, down) || s.rows > mostRows || totalBits > mostBits || s.cropped {
		return nil, nil
	}
	b, err := s.board(ctx, right, down)
	if err != nil {
		return nil, err
	}
	b.HasCounts, b.Through = true, s.Spec.HasMemory()
	if err := s.addTable(ctx, b); err != nil || !medium.FitsCounts(b) {
		return nil, err
	}
	p := s.Spec
	if len(b.Summed) > 0 || len(p.Via) > 0 || p.IsTimed() && !s.showsStep() || b.Through || p.Shortest {
		b.OnPaths = p.Steps != nil || p.IsTimed() || len(p.Via) > 0
		return b, nil
	}
	if err := s.addPointsOffPaths(ctx, b); err != nil || !medium.FitsCounts(b) {
		return nil, err
	}
	return b, nil
}

// addTable sums the table's from_start into the cells, or its through if it has only that.
func (s *charting) addTable(ctx context.Context, b *draw.Board) error {
	sums := make(map[*draw.Cell]*big.Rat)
	for row, err := range lattice.Table(ctx, s.Problem, s.Options...) {
		if err != nil {
			return err
		}
		cell := s.Axes.cell(b, state(row.Point, row.Step))
		term := lattice.Result{Count: cmp.Or(row.FromStart, row.Through), Fraction: row.Fraction}.Rat()
		sums[cell] = new(big.Rat).Add(cmp.Or(sums[cell], new(big.Rat)), term)
	}
	for cell, sum := range sums {
		cell.Count = sum.RatString()
		if sum.Sign() > 0 {
			cell.Cover = min(cell.Cover, almostAll)
		}
	}
	return nil
}

// addPointsOffPaths counts the ways to each point that is on no path. The table leaves such points
// out, but someone who does the DP by hand has a number for them. A count that would take long stays
// unknown.
func (s *charting) addPointsOffPaths(ctx context.Context, b *draw.Board) error {
	const cheap = 20 * time.Millisecond
	options := append(slices.Clip(s.Options), lattice.WithMaxTime(cheap), lattice.WithProgress(func(float64) {}))
	u := state(s.graph.Origin, 0)
	p := lattice.Problem{From: s.graph.Origin, Steps: s.steps, Names: s.Spec.Names}
	p.Blocked, p.Cells = s.Problem.Blocked, s.Problem.Cells
	if s.showsStep() {
		p.Length = &u[s.stepAxis]
	}
	for row := range b.Down.Cells() {
		for column := range b.Right.Cells() {
			cell := b.At(column, row)
			if cell.Count != "" || cell.Cover == 1 {
				continue
			}
			s.Axes.moveTo(u, b, column, row)
			p.Dims = vec.Difference(u[:s.stepAxis], p.From)
			count, err := lattice.Count(ctx, p, options...)
			switch {
			case errors.Is(err, lattice.ErrLimit):
			case err != nil:
				return err
			default:
				cell.Count = count.String()
			}
		}
	}
	return nil
}
