package boardfile

import (
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// listRows takes the rows of a drawn map from brackets.
type listRows struct {
	*rowReader
	held   *group // a first flat list of strings: all the rows, or one if more lists follow
	nested bool   // one pair of brackets encloses all the rows
}

// readList reads [[0, 1], [0, 0]], [".#", ".."], or a row such as [0, 1] on each line.
func (r *rowReader) readList() (Board, error) {
	rows := listRows{rowReader: r}
	l := list{src: r.src, each: rows.addGroup}
	for text, ok := r.src.next(); ok; text, ok = r.src.next() {
		folded := textio.Fold(string(text))
		if isBlank(folded) {
			continue
		}
		rest, inArray, isList := listStart(folded)
		if !isList || rows.nested {
			return Board{}, r.src.errorf("%s stands after the list of rows; remove it", fault.Quote(folded))
		}
		if err := l.read(rest, inArray); err != nil {
			return Board{}, err
		}
	}
	if rows.held == nil {
		return r.finish()
	}
	r.src = &source{}
	for i, text := range rows.held.cells {
		if text == "" {
			return Board{}, atLine(rows.held.lines[i], fault.Invalidf("row %d of the list is empty; fill or remove it", i+1))
		}
		r.src.ahead = append(r.src.ahead, line{[]byte(text), rows.held.lines[i]})
	}
	return r.readSampled()
}

func (r *listRows) addGroup(g *group) error {
	if len(g.keys) > 0 {
		return r.src.errorf("%s is a key, but a map in JSON is just an array of rows", fault.Quote(g.keys[0]))
	}
	r.nested = g.nested
	if held := r.held; held != nil {
		r.held = nil
		if err := r.addCells(held.cells); err != nil {
			return err
		}
	} else if r.grid.height == 0 && g.quoted && !g.nested {
		r.held, *g = new(*g), group{}
		return nil
	}
	if !g.quoted && len(g.cells) == 1 {
		if digit, ok := floatDigit(g.cells[0]); ok {
			return r.addRow(string(rune(digit)), 0)
		}
		if len(g.cells[0]) > 1 && textio.IsNumber(g.cells[0]) {
			return r.src.errorf("the cell %s is not one symbol; put a packed row in quotes", fault.Quote(g.cells[0]))
		}
	}
	return r.addCells(g.cells)
}

func (r *listRows) addCells(cells []string) error {
	for i, cell := range cells {
		if len(cell) > len(emojiSelector) {
			cells[i] = strings.ReplaceAll(cell, emojiSelector, "")
		}
	}
	symbols, err := joinCells(cells)
	if err != nil {
		return atLine(r.src.number, err)
	}
	return r.addRow(symbols, 0)
}
