package boardfile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// This file reads the rows of a map of values into a table, without asking what any cell means.

// A table is the cells of a map, row by row.
type table struct {
	src   *source
	width int
	// codes has a code for each cell. The code of a plain integer n is 2n. The code of any other cell
	// is 2i+1, where texts[i] is its text.
	codes []int64
	texts []cellText
	place map[string]int

	first     line // row
	separator byte // between the cells of a row, or 0 if they are packed
	indent    int  // how many tabs lead the first row
	labelled  bool // each row starts with its number
	gap       line // a row of blank cells, which is an error if any other follows it

	cells   []string // scratch space
	numbers []int
}

// A cellText is a cell as the file has it, and where that first stands.
type cellText struct {
	text string
	x, y int
	row  *line
}

func (t *table) height() int { return len(t.codes) / max(t.width, 1) }

// readTable reads a map whose sample is in the look-ahead.
func readTable(src *source) (*table, error) {
	t, rows := &table{src: src, place: map[string]int{}}, nonBlank(src.ahead)
	switch size := possibleSize(rows); {
	case hasLabels(rows):
		src.skipThrough(rows[0])
		t.labelled, t.separator = true, separatorOf(rows[1].text)
		if err := t.readLines(); err != nil || t.width == columnLabels(rows[0]) {
			return t, err
		}
		return nil, rows[0].errorf("numbers %s, but the rows have %d; correct the header or the rows",
			counted(columnLabels(rows[0]), "column"), t.width)
	case size != nil:
		src.skipThrough(rows[0])
		if err := t.readRows(rows[1], size.width == 1); err != nil {
			return nil, err
		}
		return t, t.settleSize(size)
	}
	if err := t.readRows(rows[0], false); err != nil {
		return nil, err
	}
	if head, _ := headNumbers(rows[0]); len(head) == 3 && t.width == 3 && t.separator == ' ' && !startsList(rows[0]) &&
		head[0] == t.height()-1 && head[1] == t.width {
		return nil, rows[0].errorf("could be a judge's HEIGHT WIDTH K or the map's first row; if it is no row, remove it, " +
			"and if it is a row, write the rows in brackets, as in [[1, 3, 5], [2, 4, 6]]")
	}
	return t, nil
}

// possibleSize returns the size that the first of some rows would give as a size line, or nil if it is none.
func possibleSize(rows []line) *mapSize {
	if len(rows) < 2 || startsList(rows[0]) {
		return nil
	}
	return parseSize(rows[0])
}

// settleSize decides, once all the other rows are read, whether the first line is the map's size or
// its first row. If the line is a row, settleSize adds it at the top.
func (t *table) settleSize(size *mapSize) error {
	top := &table{src: t.src, place: t.place, texts: t.texts, separator: t.separator, indent: t.indent}
	if t.width == 1 && separatorOf(t.first.text) == 0 { // so the rows show no layout
		top.separator = 0
	}
	isRow := !startsList(t.first) && top.addLine(size.line) == nil && top.width == t.width
	switch isSize := size.height == t.height() && size.width == t.width; {
	case isSize && isRow:
		return size.line.errorf("could be the map's size or its first row; if it is the size, remove it, " +
			"and if it is a row, write the rows in brackets, as in [[3, 2], [1, 5]]")
	case isRow:
		for i := range t.texts {
			top.texts[i].y++
		}
		t.codes, t.texts = append(top.codes, t.codes...), top.texts
	case !isSize:
		return size.line.errorf("fits neither as the size nor as a row, since %s of %s follow; "+
			"a size line is HEIGHT WIDTH", counted(t.height(), "row"), counted(t.width, "cell"))
	}
	return nil
}

// separatorOf returns what splits a row, or 0 if the row is packed.
func separatorOf(row string) byte {
	if !strings.ContainsAny(textio.TrimBlanks(row), separators) {
		return 0
	}
	return textio.Dialect{}.Detect(row).Separator
}

// startsList reports whether a row starts a list in brackets. A packed row of symbols may start with one too.
func startsList(row line) bool {
	text := textio.TrimBlanks(row.text)
	rest, _, ok := listStart(text[:min(len(text), glance)])
	return ok && (rest[0] != '(' || strings.ContainsAny(rest, separators+"["))
}

// readRows reads all the rows, of which the first is given. If they are one column, none needs a separator.
func (t *table) readRows(first line, oneColumn bool) (err error) {
	if startsList(first) {
		if t.src, err = readBrackets(t.src, t.addGroup); err != nil || len(t.src.ahead) == 0 {
			t.first = first
			return err
		}
		first = t.src.ahead[0]
	}
	if t.separator = separatorOf(first.text); oneColumn {
		t.separator = cmp.Or(t.separator, ' ')
	}
	t.indent = leading(first.text, "\t")
	return t.readLines()
}

// addGroup adds a row that stood in brackets. A lone string is a packed row.
func (t *table) addGroup(cells []string, quoted bool, row line) error {
	if quoted && len(cells) == 1 {
		cells = packedCells(nil, cells[0])
	}
	return t.addCells(cells, row)
}

func (t *table) readLines() error {
	for text, ok := t.src.nextBytes(); ok; text, ok = t.src.nextBytes() {
		if t.addPlain(text) {
			continue
		}
		row := t.src.line(text)
		if err := cmp.Or(row.checkText(), row.checkUnicode()); err != nil {
			return err
		}
		if err := t.addLine(row); err != nil {
			return err
		}
	}
	return nil
}

// addPlain adds a row if it is just integers, as a program would write them.
func (t *table) addPlain(text []byte) bool {
	if t.width == 0 || t.separator == 0 || t.labelled || t.gap.text != "" || bytes.IndexByte(text, t.separator) < 0 {
		return false
	}
	numbers, plain := textio.AppendPlainInts(slices.Grow(t.numbers[:0], t.width), bytes.TrimLeft(text, " "))
	if t.numbers = numbers; !plain || len(numbers) != t.width {
		return false
	}
	t.reserve()
	for _, n := range numbers {
		t.codes = append(t.codes, 2*int64(n))
	}
	return true
}

// reserve makes room for a row, within the memory limit. Growing holds the old cells and the new for a moment.
func (t *table) reserve() {
	const textWords = 32 // with its entry in the map, and its number
	if t.src.afford(3*len(t.codes)+textWords*len(t.texts)) && len(t.codes)+t.width > cap(t.codes) {
		t.codes = append(make([]int64, 0, 2*len(t.codes)+t.width), t.codes...)
	}
}

// addLine adds a row in any form, or skips a blank line.
func (t *table) addLine(row line) error {
	const cellWords = 4 // for each byte of a row, while it is split
	text := strings.ReplaceAll(row.text, emojiSelector, "")
	for range t.indent {
		text = strings.TrimPrefix(text, "\t")
	}
	own := separatorOf(text)
	isBlank := func(separator byte) bool { return separator == ' ' || separator == '\t' }
	switch {
	case row.isBlank():
		if t.width > 0 && (strings.ContainsAny(text, ",;") || t.separator == '\t' && strings.Contains(text, "\t")) {
			t.gap = cmp.Or(t.gap, row)
		}
		return nil
	case t.gap.text != "":
		return t.gap.errorf("has only blank cells; write a value in each, or # for a wall, and remove any title")
	case own != 0 && own != t.separator && (!isBlank(own) || !isBlank(t.separator)):
		return row.errorf("is split in another way than the first row; use one separator throughout, or none, " +
			"and remove any title")
	case !t.src.afford(3*len(t.codes) + cellWords*len(text)): // which ends the lines with an error
		return nil
	case t.separator == 0:
		return t.addCells(packedCells(t.cells[:0], textio.TrimBlanks(text)), row)
	}
	cells, _ := textio.Dialect{Separator: cmp.Or(own, t.separator)}.AppendCells(t.cells[:0], text)
	if cells = textio.TrimEmpty(cells); t.labelled && len(cells) > 0 {
		if !isLabel(cells[0], t.height()) {
			return errLabel(row, t.height())
		}
		cells = cells[1:]
	}
	return t.addCells(cells, row)
}

// packedCells appends the characters of a row, without any quotes round them all.
func packedCells(cells []string, row string) []string {
	if len(row) > 2 && row[0] == '"' && row[len(row)-1] == '"' {
		row = row[1 : len(row)-1]
	}
	return slices.AppendSeq(cells, strings.SplitSeq(row, ""))
}

func (t *table) addCells(cells []string, row line) error {
	if t.cells = cells; t.width == 0 {
		t.width, t.first = len(cells), row
	}
	switch blank := slices.Index(cells, ""); {
	case len(cells) == 0:
		return row.errorf("is an empty row; fill or remove it")
	case blank >= 0:
		return row.errorf("has a blank cell at x=%d; write a value in each, or # for a wall", blank)
	case len(cells) != t.width:
		return row.errorf("has %s, but line %d has %d; make all rows equal, with # where there is no cell, "+
			"and remove any title", counted(len(cells), "cell"), t.first.number, t.width)
	}
	const mostShared = 1 << 16 // texts; a map with more has floats that hardly repeat
	t.reserve()
	y := t.height()
	for x, text := range cells {
		if len(text) == 1 && text[0]-'0' <= 9 {
			t.codes = append(t.codes, 2*int64(text[0]-'0'))
			continue
		}
		place, known := t.place[text]
		if !known {
			if place = len(t.texts); place < mostShared || utf8.RuneCountInString(text) == 1 {
				t.place[text] = place
			}
			t.texts = append(t.texts, cellText{text, x, y, &row})
		}
		t.codes = append(t.codes, 2*int64(place)+1)
	}
	return nil
}
