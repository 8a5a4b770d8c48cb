package boardfile

import (
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// glance is how many bytes of a line are looked at to tell what it starts. It
// keeps the cost small when the line is a whole map.
const glance = 100

// opensList reports whether a map's first row starts a list in brackets.
func opensList(first line, l *legend) bool {
	text := textio.TrimBlanks(first.text)
	rest, _, ok := listStart(text[:min(len(text), glance)])
	return ok && l.meaning(rune(rest[0])) != wall
}

// listRows takes the rows of a drawn map from brackets.
type listRows struct {
	*rowReader
	held   group // a first flat list of strings; it is all the rows, or just one if more lists follow
	nested bool  // one pair of brackets encloses all the rows
}

// readList reads [[0, 1], [0, 0]], [".#", ".."], or a row such as [0, 1] on each line.
func (r *rowReader) readList() (Board, error) {
	rows := listRows{rowReader: r}
	brackets := list{src: r.src, each: rows.addGroup}
	for next, ok := r.src.next(); ok; next, ok = r.src.next() {
		if next.isBlank() {
			continue
		}
		rest, inArray, isList := listStart(next.text)
		if !isList || rows.nested {
			return Board{}, next.errorf("stands after the list of rows; remove it")
		}
		if err := brackets.read(rest, inArray); err != nil {
			return Board{}, err
		}
	}
	if i := slices.Index(rows.held.cells, ""); i >= 0 {
		return Board{}, atLine(rows.held.lines[i], fault.Invalidf("row %d of the list is empty; fill or remove it", i+1))
	}
	// The strings that are still held, if any, are read as if they were the file's lines.
	r.src = new(source)
	for i, text := range rows.held.cells {
		r.src.ahead = append(r.src.ahead, line{text, rows.held.lines[i]})
	}
	return r.readSampled()
}

func (r *listRows) addGroup(g *group) error {
	r.nested = g.nested
	switch held := r.held.cells; {
	case len(g.keys) > 0:
		return line{g.keys[0], r.src.number}.errorf("is a key, but a map in JSON is just an array of rows")
	case held != nil:
		r.held = group{}
		if err := r.addCells(held, 0); err != nil {
			return err
		}
	case r.height == 0 && g.quoted && !g.nested:
		r.held, *g = *g, group{}
		return nil
	}
	// A lone number is one cell, where a lone string is a packed row.
	if !g.quoted && len(g.cells) == 1 && len(g.cells[0]) > 1 && textio.IsNumber(g.cells[0]) {
		digit, ok := floatDigit(g.cells[0])
		if !ok {
			return line{g.cells[0], r.src.number}.errorf("is not one symbol; put a packed row in quotes")
		}
		g.cells[0] = string(rune(digit))
	}
	return r.addCells(g.cells, 0)
}

// addCells is addRow for a row that is already split into cells.
func (r *rowReader) addCells(cells []string, size int) error {
	for i, cell := range cells {
		if len(cell) > len(emojiSelector) {
			cells[i] = strings.ReplaceAll(cell, emojiSelector, "")
		}
	}
	symbols, err := joinCells(cells)
	if err != nil {
		return atLine(r.src.number, err)
	}
	return r.addRow(symbols, size)
}
