package boardfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// A mapSize is the size that a map declares, and the line that does so.
type mapSize struct {
	height, width int
	isOneNumber   bool // the line gives only the side of a square
	line          line
}

func (p *mapSize) String() string {
	return fmt.Sprintf("the size line (line %d) gives height %d and width %d", p.line.number, p.height, p.width)
}

// headNumbers returns the integers of a line that could be a size line, or a
// line of a listed map. Since # is also a wall, it starts a comment here only if
// a letter follows that is none of a map's usual symbols.
func headNumbers(l line) ([]int, error) {
	const longest = 1000 // bytes; a longer line is a row, and not worth parsing
	_, comment, found := strings.Cut(l.text, "#")
	isText := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune("XSAEBFG", unicode.ToUpper(r)) }
	if len(textio.TrimBlanks(l.text)) > longest || (found && !strings.ContainsFunc(comment, isText)) {
		return nil, nil
	}
	return textio.AppendInts(nil, []byte(l.text))
}

// parseSize reads a line of the form HEIGHT WIDTH, or just the side of a square. It returns nil for any other line.
func parseSize(l line) *mapSize {
	sides, err := headNumbers(l)
	if err != nil || len(sides) == 0 || len(sides) > 2 || slices.Min(sides) < 1 {
		return nil
	}
	return &mapSize{height: sides[0], width: sides[len(sides)-1], isOneNumber: len(sides) == 1, line: l}
}

// sizeLine returns the size that the first of a sample's non-blank lines
// declares, or nil if that line is a row.
func sizeLine(lines []line, l *legend) *mapSize {
	p := parseSize(lines[0])
	if p == nil || opensList(lines[0], l) {
		return nil
	}
	rows := make([]string, len(lines))
	for i := range rows {
		rows[i], _ = l.splitter().symbols(lines[i].text) // a bad row is reported when it is read
	}
	if rows[0] != "" && isFirstRow(rows[0], rows[1:], p, l) {
		return nil
	}
	return p
}

// isFirstRow takes the symbols of a line that could declare the size p, such as
// 10 (which is packed) or 1 1. It judges whether they are rather a row of digits
// like the rows below.
func isFirstRow(first string, rows []string, p *mapSize, l *legend) bool {
	only := func(text, symbols string) bool { return strings.Trim(text, symbols) == "" }
	binary, packed := only(first, "01"+l.own), p.isOneNumber
	if len(rows) == 0 {
		return binary || (packed && len(first) > 2)
	}
	width, below := utf8.RuneCountInString(rows[0]), strings.Join(rows, "")
	switch {
	case width != len(first):
		return first[0] == '0' && width != p.width // a ragged map, since nobody pads a size with zeros
	case only(first+below, "01"):
		return true // equal rows of 0 and 1 have no size line
	case width == p.width && len(rows) >= min(p.height, sampleLines-1) && len(rows) <= p.height:
		return false // the size agrees with the sample
	case packed && len(first) > 2:
		return true
	}
	return (binary || (packed && len(first) > 1)) && only(below, "0123456789SsAaEeBbFfGg"+l.own)
}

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
		return Board{}, header.errorf("numbers %s, but the rows have %d; write one symbol in each cell", counted(columnLabels(header), "column"), board.Width)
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
