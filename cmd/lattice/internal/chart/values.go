package chart

import (
	"context"
	"fmt"
	"math/big"
	"strconv"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// This file shows a map of values: each cell's value where those fit, and otherwise a shade for it.

// showsValues reports whether the problem has a map of values, and the board's axes are the map's.
func (s *charting) showsValues() bool {
	return s.Spec.Cells != nil && s.Axes.shows(0) && s.Axes.shows(1)
}

// eachValue visits each cell of a board whose first point is on the map, with that point's whole number.
func (s *charting) eachValue(b *draw.Board, visit func(cell *draw.Cell, whole *big.Int)) {
	cells, u := s.Spec.Cells, make([]int, s.stepAxis+1)
	for row := range b.Down.Cells() {
		for column := range b.Right.Cells() {
			if s.Axes.moveTo(u, b, column, row); min(u[0], u[1]) >= 0 && u[0] < cells.Width && u[1] < cells.Height {
				visit(b.At(column, row), cells.Big(int64(u[0]), int64(u[1])))
			}
		}
	}
}

// valuedBoard returns a board with the map's values in place of counts, or nil if they don't fit.
func (s *charting) valuedBoard(ctx context.Context, medium draw.Medium) (*draw.Board, error) {
	right, down := s.axis(0), s.axis(1)
	if !medium.MayFitCounts(right, down) {
		return nil, nil
	}
	b, err := s.board(ctx, right, down)
	if err != nil {
		return nil, err
	}
	b.HasCounts, b.HasValues = true, true
	s.eachValue(b, func(cell *draw.Cell, whole *big.Int) { cell.Count = textOf(s.Spec.Cells, whole) })
	if !medium.FitsCounts(b) {
		return nil, nil
	}
	return b, nil
}

// textOf writes a cell's value: as a decimal if it is one, and with an escape for a symbol that can't be seen.
func textOf(cells *valuemap.Map, whole *big.Int) string {
	if cells.Symbols != nil {
		symbol := rune(whole.Int64())
		if !strconv.IsPrint(symbol) {
			return fmt.Sprintf("%U", symbol)
		}
		return string(symbol)
	}
	value := new(big.Rat).SetFrac(whole, cells.Denominator)
	if digits, exact := value.FloatPrec(); exact {
		return value.FloatString(digits)
	}
	return value.RatString()
}

// addShades gives each cell of a heat map the size of its value, if those are numbers.
func (s *charting) addShades(b *draw.Board) {
	cells := s.Spec.Cells
	width := new(big.Int).Sub(cells.Most, cells.Least)
	if b.HasShades = cells.Symbols == nil && width.Sign() > 0; b.HasShades {
		s.eachValue(b, func(cell *draw.Cell, whole *big.Int) {
			cell.Shade, _ = new(big.Rat).SetFrac(new(big.Int).Sub(whole, cells.Least), width).Float32()
		})
	}
}
