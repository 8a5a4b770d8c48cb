package boardfile

import (
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// Whoever draws a map in a spreadsheet fills in the walls and leaves the floor blank. These
// three rows have four cells each:
//
//	,,,
//	X,,,
//	,,,

// blankCell is the symbol that stands for such a cell.
const blankCell = ' '

// sheetSeparator returns what splits a sample's rows if they are such a sheet, or else 0. In a
// sheet some cell is blank, and each of the others is a wall or a lone marker.
func sheetSeparator(rows []line, l *legend) byte {
	separator := byte(0)
	for _, candidate := range []byte{'\t', ',', ';'} {
		if len(rows) > 0 && strings.IndexByte(rows[0].text, candidate) >= 0 {
			separator = candidate
		}
	}
	if separator == 0 || strings.Trim(l.walls, separators) == "" && l.walls != "" {
		return 0
	}
	hasBlank, markers := false, ""
	for _, row := range rows {
		for _, cell := range sheetCells(row.text, separator) {
			symbol, size := utf8.DecodeRuneInString(cell)
			switch m := l.meaning(symbol); {
			case cell == "":
				hasBlank = true
			case size < len(cell), m == unknown, m == open, m != wall && strings.Contains(markers, cell):
				return 0
			case m != wall:
				markers += cell
			}
		}
	}
	if !hasBlank {
		return 0
	}
	return separator
}

// sheetCells splits a row. A number that a spreadsheet saved as 1.0 becomes its digit.
func sheetCells(row string, separator byte) []string {
	cells, _ := textio.Dialect{Separator: separator}.AppendCells(nil, strings.ReplaceAll(row, emojiSelector, ""))
	for i, cell := range cells {
		if digit, ok := floatDigit(cell); ok {
			cells[i] = string(rune(digit))
		}
	}
	return cells
}

// readSheet reads rows that a separator splits, and whose blank cells are open.
func (r *rowReader) readSheet(separator byte) (Board, error) {
	withBlanks := *r.legend
	withBlanks.ascii[blankCell], withBlanks.blanks = open, true
	r.legend = &withBlanks
	for next, ok := r.src.next(); ok; next, ok = r.src.next() {
		cells := sheetCells(next.text, separator)
		if len(cells) == 1 && cells[0] == "" {
			continue
		}
		for i, cell := range cells {
			if cell == "" {
				cells[i] = string(blankCell)
			}
		}
		if err := r.addCells(cells, len(next.text)); err != nil {
			return Board{}, err
		}
	}
	return r.finish()
}
