package boardfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// promise is the size that a map declares.
type promise struct {
	height, width int
	line          int
	by            string // what declares it, for messages
}

// rowReader reads the rows of a drawn or MovingAI map.
type rowReader struct {
	src      *source
	promised *promise // nil if the rows alone give the size
	splitter rowSplitter
	grid     gridBuilder
	packed   []byte
	tabs     int // how many lead the first row
}

// readDrawn reads a drawn map whose first lines are in the look-ahead.
func readDrawn(src *source, l *legend) (Board, error) {
	r := rowReader{src: src, grid: gridBuilder{src: src, legend: l}}
	if r.promised = sizeLine(src, l); r.promised != nil {
		src.ahead = slices.DeleteFunc(src.ahead, func(row line) bool { return row.number <= r.promised.line })
	}
	if rows := nonBlank(src.ahead); len(rows) > 0 && opensList(rows[0], l) {
		return r.readList()
	}
	return r.readSampled()
}

func opensList(first line, l *legend) bool {
	text := textio.TrimBlanks(first.text)
	text = text[:min(len(text), 100)]
	rest, _, ok := listStart(textio.Fold(string(text)))
	return ok && l.meaning(rune(rest[0])) != wall
}

// readSampled reads rows whose layout the look-ahead shows.
func (r *rowReader) readSampled() (Board, error) {
	r.splitter.verbatim = isVerbatim(r.src.ahead, r.grid.legend)
	rows := nonBlank(r.src.ahead)
	if r.splitter.verbatim && len(rows) > 0 && (r.promised == nil || r.promised.width != utf8.RuneCount(rows[0].text)) {
		if err := r.splitter.findMargins(rows, r.grid.legend); err != nil {
			return Board{}, err
		}
	}
	if err := r.checkAmbiguity(rows); err != nil {
		return Board{}, err
	}
	return r.read()
}

// checkAmbiguity refuses first rows that would pass, but may mean something else.
func (r *rowReader) checkAmbiguity(rows []line) error {
	if len(rows) == 0 {
		return nil
	}
	notFloat := func(row line) bool {
		text := textio.TrimBlanks(row.text)
		return len(text) < 3 || text[1] != '.' || text[0]-'0' > 1 || len(bytes.Trim(text[2:], "0")) > 0
	}
	if r.promised == nil && !slices.ContainsFunc(rows, notFloat) {
		return atLine(rows[0].number, fault.Invalidf("%s could be one cell or a packed row; write 0 and 1 without decimals",
			rows[0].quoted()))
	}

	// With its own walls, a map would take a data frame's column numbers for a row.
	labels, _ := r.splitter.symbols(rows[0].text)
	if r.promised != nil || len(labels) < 3 || labels != "0123456789"[:min(len(labels), 10)] || len(labels) == len(rows[0].text) {
		return nil
	}
	last := labels[len(labels)-1]
	usesLast := func(row line) bool { return bytes.IndexByte(row.text, last) >= 0 }
	if len(rows) > 1 && r.grid.legend.meaning(rune(last)) == open && !slices.ContainsFunc(rows[1:], usesLast) {
		return atLine(rows[0].number, fault.Invalidf("%s could be a row or the columns' numbers; remove it, or put a size line above it",
			rows[0].quoted()))
	}
	return nil
}

func (r *rowReader) read() (Board, error) {
	// A start and a target each interrupt the bulk read; anything more is irregular.
	const bulkTries = 4
	for tries := 0; ; {
		if r.grid.height > 0 && len(r.src.ahead) == 0 && tries < bulkTries {
			tries++
			r.readBulk()
		}
		text, ok := r.src.next()
		if !ok {
			return r.finish()
		}
		if r.grid.height < r.mostRows() && r.addPlain(text) {
			continue
		}
		if err := r.addLine(text); err != nil {
			return Board{}, err
		}
	}
}

func (r *rowReader) mostRows() int {
	if r.promised == nil {
		return math.MaxInt
	}
	return r.promised.height
}

func (r *rowReader) readBulk() {
	if r.src.lines == nil {
		return
	}
	if rest := r.src.lines.Rest(); rest != nil {
		if rows, size := r.grid.addBulk(rest, r.mostRows()-r.grid.height); rows > 0 {
			r.src.lines.Skip(size, rows)
		}
	}
}

func (r *rowReader) addPlain(text []byte) bool {
	if r.tabs > 0 {
		return false
	}
	if r.grid.addPlain(text) {
		return true
	}
	if r.splitter.verbatim {
		return false
	}
	text = bytes.Trim(text, " ")
	if packed, ok := appendEvenBytes(r.packed[:0], text); ok {
		r.packed, text = packed, packed
	}
	return r.grid.addPlain(text)
}

func (r *rowReader) addLine(text []byte) error {
	symbols, err := r.splitter.symbols(text)
	if err != nil {
		return atLine(r.src.number, err)
	}
	if strings.Trim(symbols, " ") == "" && (symbols == "" || r.grid.height > 0 && len(symbols) != r.grid.width) {
		return nil
	}
	// In a spreadsheet's rows, leading tabs are empty cells rather than an indent.
	tabs := len(text) - len(bytes.TrimLeft(text, "\t"))
	if r.grid.height == 0 {
		r.tabs = tabs
	} else if tabs != r.tabs && (r.grid.width == 1 || bytes.IndexByte(textio.TrimBlanks(text), '\t') >= 0) {
		return r.src.errorf("%s starts with other tabs than the first row; write . or 0 in open cells", fault.Quote(string(text)))
	}
	return r.addRow(symbols, len(text))
}

// addRow adds the symbols of a row that took about size bytes in the file.
func (r *rowReader) addRow(symbols string, size int) error {
	if err := checkText(symbols); err != nil {
		return atLine(r.src.number, err)
	}
	g, p := &r.grid, r.promised
	switch width := utf8.RuneCountInString(symbols); {
	case p != nil && g.height == p.height:
		return r.src.errorf("%s is one row too many, as %s; correct the size or the rows", fault.Quote(symbols), p)
	case p != nil && width != p.width:
		return r.src.errorf("%s has %s, but %s; correct the size or the row", fault.Quote(symbols), counted(width, "cell"), p)
	case width == 0:
		return r.src.errorf("a row has no cells")
	case g.height == 0:
		g.setWidth(width)
		r.reserve(size)
	case width != g.width:
		advice := "make all rows equal"
		if g.legend.walls == "" && width < size {
			advice += " (spaces are cells only with --walls)"
		}
		return r.src.errorf("%s has %s, but the first row has %d; %s", fault.Quote(symbols), counted(width, "cell"), g.width, advice)
	}
	return atLine(r.src.number, g.add(symbols))
}

// reserve sizes the grid once, if the file's length bounds the rows to come.
func (r *rowReader) reserve(rowBytes int) {
	if r.src.lines == nil || rowBytes == 0 {
		return
	}
	if rest := r.src.lines.Rest(); rest != nil {
		r.grid.reserve(min(int(rest.Size())/(rowBytes+1)+len(r.src.ahead)+2, r.mostRows()))
	}
}

func (r *rowReader) finish() (Board, error) {
	if p := r.promised; p != nil && r.grid.height != p.height {
		return Board{}, atLine(p.line, fault.Invalidf("%s, but the map has %s; correct the size or the rows", p, counted(r.grid.height, "row")))
	}
	return r.grid.board()
}

func (p *promise) String() string {
	return fmt.Sprintf("%s gives height %d and width %d", p.by, p.height, p.width)
}
