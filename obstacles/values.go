package obstacles

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// Cells is the values on a map, which conditions and values read as cell or cell(X,Y). Give it to a problem as its
// Cells, as lattice.MapProblem does. It is immutable.
type Cells valuemap.Map

// NumberMap returns a map of values with no walls and no markers. The cell at (x,y) is rows[y][x]. The rows must be
// equally long, and are copied. For a map of symbols, give ReadMap its rows as text.
func NumberMap[Number int | int64 | *big.Rat](rows [][]Number) (Map, error) {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return Map{}, fault.Invalidf("the map has no cells")
	}
	if y := slices.IndexFunc(rows, func(row []Number) bool { return len(row) != len(rows[0]) }); y >= 0 {
		return Map{}, fault.Invalidf("row %d has %d cells, but row 0 has %d", y, len(rows[y]), len(rows[0]))
	}
	var fractions []valuemap.Fraction
	one := big.NewInt(1)
	for _, cell := range slices.Concat(rows...) {
		fraction := valuemap.Fraction{Under: one}
		switch cell := any(cell).(type) {
		case int:
			fraction.Over = big.NewInt(int64(cell))
		case int64:
			fraction.Over = big.NewInt(cell)
		case *big.Rat:
			if cell == nil {
				return Map{}, fault.Invalidf("the cell at %d,%d is nil", len(fractions)%len(rows[0]), len(fractions)/len(rows[0]))
			}
			fraction = valuemap.Fraction{Over: cell.Num(), Under: cell.Denom()}
		}
		fractions = append(fractions, fraction)
	}
	cells, err := valuemap.OfFractions(len(rows[0]), fractions, work.DefaultMemory())
	if err != nil {
		return Map{}, err
	}
	return mapOf(boardfile.BoardOf(cells, nil)), nil
}

func mapOf(board boardfile.Board) Map {
	return Map{
		Width: board.Width, Height: board.Height, Start: board.Start, Target: board.Target,
		Blocked: board.Blocked, Cells: (*Cells)(board.Cells),
	}
}
