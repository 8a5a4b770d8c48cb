package boardfile

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A rowReader reads the rows of a drawn or MovingAI map into a grid.
type rowReader struct {
	grid
	declared *mapSize // nil if the rows alone give the size
	splitter rowSplitter
	tabs     int    // how many lead the first row
	labelled bool   // each row starts with its number
	packed   []byte // scratch space for addEven
}

// readDrawn reads a drawn map whose sample is in the look-ahead.
func readDrawn(src *source, l *legend) (Board, error) {
	r := rowReader{grid: grid{src: src, legend: l}, splitter: *l.splitter()}
	if hasLabels(nonBlank(src.ahead)) {
		return r.readLabelled()
	}
	if sheetSeparator(src.ahead, l) == 0 { // in a sheet, the row 1,1,, is no size line
		r.declared = sizeLine(nonBlank(src.ahead), l)
	}
	if r.declared != nil {
		src.skipThrough(r.declared.line)
	}
	if separator := sheetSeparator(src.ahead, l); separator != 0 {
		return r.readSheet(separator)
	}
	if rows := nonBlank(src.ahead); len(rows) > 0 && opensList(rows[0], l) {
		return r.readList()
	}
	return r.readSampled()
}

// readSampled reads rows whose layout the look-ahead shows.
func (r *rowReader) readSampled() (Board, error) {
	r.splitter.verbatim = isVerbatim(r.src.ahead, r.legend)
	rows := nonBlank(r.src.ahead)
	switch {
	case len(rows) == 0:
	case r.declared == nil && !slices.ContainsFunc(rows, func(row line) bool { return !isLoneDecimal(row.text) }):
		return Board{}, rows[0].errorf("could be one cell or a packed row; write 0 and 1 without decimals")
	case r.splitter.verbatim && (r.declared == nil || r.declared.width != utf8.RuneCountInString(rows[0].text)):
		if !r.splitter.findMargins(rows, r.legend) {
			return Board{}, rows[0].errorf("has spaces at its side that could be open cells or padding; " +
				"remove them, write . for them, or add a size line")
		}
	}
	return r.read()
}

// isLoneDecimal recognises a row such as 0.0 or 1.00, in which the dot would pass for an open cell.
func isLoneDecimal(row string) bool {
	whole, zeros, _ := strings.Cut(textio.TrimBlanks(row), ".")
	return (whole == "0" || whole == "1") && zeros != "" && strings.Trim(zeros, "0") == ""
}

// read reads all the remaining rows, each in the fastest way that suits it.
func (r *rowReader) read() (Board, error) {
	// A symbol that isn't yet plain ends a bulk read.
	// A file that ends more of them is irregular, and further tries would waste time.
	const bulkTries = 20
	for tries := 0; ; {
		if r.height > 0 && len(r.src.ahead) == 0 && !r.labelled && tries < bulkTries {
			tries++
			r.addBulk(r.mostRows() - r.height)
		}
		text, ok := r.src.nextBytes()
		if !ok {
			return r.finish()
		}
		if r.labelled {
			var err error
			if text, err = r.cutLabel(r.src.line(text)); err != nil {
				return Board{}, err
			}
		}
		if r.height < r.mostRows() && r.tabs == 0 && (r.addPlain(text) || r.addEven(text)) {
			continue
		}
		next := r.src.line(text)
		if err := r.addLine(next); err != nil {
			return Board{}, cmp.Or(next.checkText(), next.checkUnicode(), err) // a wrong encoding is the deeper cause
		}
	}
}

func (r *rowReader) mostRows() int {
	if r.declared == nil {
		return math.MaxInt
	}
	return r.declared.height
}

// addEven is addPlain for a row that is indented, or has a separator after each
// cell, as 0,1,0 has.
func (r *rowReader) addEven(text []byte) bool {
	text = bytes.Trim(text, " ")
	if len(text) >= 3 && isSeparator(rune(text[1])) {
		separator := text[1]
		cells := slices.Grow(r.packed[:0], len(text))[:(len(text)+1)/2]
		for x := range cells {
			if 2*x+1 < len(text) && text[2*x+1] != separator {
				return false
			}
			cells[x] = text[2*x]
		}
		r.packed, text = cells, cells
	}
	return !r.splitter.verbatim && r.addPlain(text)
}

// addLine adds a row in any form, or skips a blank line.
func (r *rowReader) addLine(next line) error {
	symbols, err := r.splitter.symbols(next.text)
	if err != nil || symbols == "" || (strings.Trim(symbols, " ") == "" && r.height > 0 && len(symbols) != r.width) {
		return fault.AtLine(next.number, err)
	}
	// In a spreadsheet's rows, leading tabs are empty cells rather than an indent.
	tabs := leading(next.text, "\t")
	if r.height == 0 {
		r.tabs = tabs
	} else if tabs != r.tabs && (r.width == 1 || strings.Contains(textio.TrimBlanks(next.text), "\t")) {
		return next.errorf("starts with other tabs than the first row; write . or 0 in open cells")
	}
	return r.addRow(symbols, next, len(next.text))
}

// addRow adds the symbols of a row. The row took about size bytes in the file,
// or size is 0 if that says nothing about the rows to come.
func (r *rowReader) addRow(symbols string, row line, size int) error {
	p, width := r.declared, utf8.RuneCountInString(symbols)
	switch {
	case p != nil && r.height == p.height:
		return row.errorf("is one row too many, as %s; correct the size or the rows", p)
	case p != nil && width != p.width:
		return row.errorf("has %s, but %s; correct the size or the row", counted(width, "cell"), p)
	case width == 0:
		return row.errorf("is an empty row; fill or remove it")
	case r.height > 0 && width != r.width:
		return row.errorf("has %s, but the first row has %d; "+
			"make all rows equal (spaces are cells only with MapOptions.Walls)", counted(width, "cell"), r.width)
	case r.height == 0:
		expected := 0
		if offset, rest := r.src.rest(); offset > 0 && size > 0 {
			expected = int(rest)/(size+1) + len(r.src.ahead) + 2 // with this row, and a last one without a line end
		}
		r.begin(width, min(expected, r.mostRows()))
	}
	return r.addSymbols(symbols, row)
}

func (r *rowReader) finish() (Board, error) {
	switch p := r.declared; {
	case p != nil && r.height != p.height:
		return Board{}, p.line.errorf("gives the height %d, but the map has %s; correct the size or the rows",
			p.height, counted(r.height, "row"))
	case r.height == 0:
		return Board{}, errNoRows
	}
	return r.board()
}

// glance is how many bytes of a line are looked at to tell what it starts. It
// keeps the cost small when the line is a whole map.
const glance = 100

// opensList reports whether a map's first row starts a list in brackets.
func opensList(first line, l *legend) bool {
	text := textio.TrimBlanks(first.text)
	rest, _, ok := listStart(text[:min(len(text), glance)])
	return ok && l.meaning(rune(rest[0])) != wall
}

// readList reads rows in brackets.
func (r *rowReader) readList() (_ Board, err error) {
	r.src, err = readBrackets(r.src, func(cells []string, quoted bool, row line) error {
		// A lone number is one cell, where a lone string is a packed row.
		if !quoted && len(cells) == 1 && len(cells[0]) > 1 && textio.IsNumber(cells[0]) {
			symbol, ok := r.legend.symbolOf(cells[0])
			if !ok {
				return line{text: cells[0], number: r.src.number}.errorf("is not one symbol; put a packed row in quotes")
			}
			cells[0] = symbol
		}
		return r.addCells(cells, row, 0)
	})
	if err != nil {
		return Board{}, err
	}
	return r.readSampled()
}

// addCells is addRow for a row that is already split into cells.
func (r *rowReader) addCells(cells []string, row line, size int) error {
	for i, cell := range cells {
		if len(cell) > len(emojiSelector) {
			cells[i] = strings.ReplaceAll(cell, emojiSelector, "")
		}
	}
	symbols, err := r.legend.joinCells(cells)
	if err != nil {
		return fault.AtLine(r.src.number, err)
	}
	return r.addRow(symbols, row, size)
}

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
		if err := r.addCells(cells, next, len(next.text)); err != nil {
			return Board{}, err
		}
	}
	return r.finish()
}
