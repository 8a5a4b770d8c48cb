package boardfile

import (
	"strings"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// pandas numbers a grid's columns and rows, whether it saves the grid or prints it:
//
//	,0,1,2        0  1  2
//	0,0,1,0    0  0  1  0
//	1,0,0,0    1  0  0  0

// columnLabels returns how many columns a line numbers from 0 after an empty corner, or 0.
func columnLabels(header line) int {
	cells, _ := textio.Dialect{}.Detect("corner"+header.text).AppendCells(nil, header.text)
	cells = textio.TrimEmpty(cells)
	switch {
	case len(cells) > 0 && cells[0] == "":
		cells = cells[1:]
	case !strings.HasPrefix(header.text, " "):
		return 0
	}
	for column, cell := range cells {
		if !isLabel(cell, column) {
			return 0
		}
	}
	return len(cells)
}

// isLabel reports whether a cell has a number, which a spreadsheet may have saved as 3.0.
func isLabel(cell string, number int) bool {
	n, err := textio.ParseInt(cell)
	return err == nil && n == number
}

// hasLabels reports whether a map's first non-blank lines are such a header, and a row
// with a number. If that isn't 0, cutLabel will say so.
func hasLabels(lines []line) bool {
	if len(lines) < 2 || !strings.HasPrefix(strings.TrimLeft(lines[0].text, separators+`"`), "0") {
		return false
	}
	columns := columnLabels(lines[0])
	row := lines[1].split(textio.Dialect{}.Detect(lines[1].text).Separator, false).filled()
	return columns > 0 && len(row) == columns+1 && textio.IsNumber(row[0])
}

// readLabelled reads a map that hasLabels.
func (r *rowReader) readLabelled() (Board, error) {
	header := nonBlank(r.src.ahead)[0]
	r.src.skipThrough(header)
	r.labelled = true
	board, err := r.read()
	if err == nil && board.Width != columnLabels(header) {
		return Board{}, header.errorf("numbers %s, but the rows have %d; write one symbol in each cell",
			counted(columnLabels(header), "column"), board.Width)
	}
	return board, err
}

// cutLabel returns a row without its number, which must be the next one.
func (r *rowReader) cutLabel(row line) ([]byte, error) {
	if row.isBlank() {
		return nil, nil
	}
	text := textio.TrimBlanks(row.text)
	end := strings.IndexAny(text+" ", separators)
	if !isLabel(strings.Trim(text[:end], `"`), r.height) {
		return nil, errLabel(row, r.height)
	}
	rest := textio.TrimBlanks(text[end:])
	if strings.Trim(rest, separators) == "" {
		return nil, row.errorf("has a number and no cells; fill or remove the row")
	}
	if isSeparator(rune(rest[0])) {
		rest = rest[1:]
	}
	if isLoneDecimal(rest) { // a column of floats, which would pass for a packed row
		rest = textio.TrimBlanks(rest)[:1]
	}
	return []byte(rest), nil
}

func errLabel(row line, label int) error {
	return row.errorf("should start with %d, since the header makes the first column the rows' numbers; "+
		"number them from 0, or remove the labels", label)
}
