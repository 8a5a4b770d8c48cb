package boardfile

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A pointReader reads a file of points.
type pointReader struct {
	src     *source
	axes    int
	coords  []int // the points so far, one after another
	corners []int // those of the boxes, as in shape.Boxes

	started  bool     // the first point has been read, and so the header is settled
	header   *header  // nil if the columns are just the axes
	given    bool     // the header is the user's list of columns, and the file's own is a title
	inOrder  *header  // picks the columns when there is no header
	titles   []record // the other lines of text above the first point
	swapped  error    // refuses a line such as "# y x", should no header follow
	boxTitle error    // refuses a title that has a range, should the data have any

	ignored map[string]*ignoredColumn // by name

	keys    *header // the keys of the last JSON object
	row     record  // the current line; its cells are reused
	numbers []int   // scratch space for addPlain, as wide as a row
}

// Points is what a file of points holds.
type Points struct {
	Listed *shape.Points
	Boxes  *shape.Boxes
	// HasHeader is true if a header, or the user, has named the columns.
	HasHeader bool
}

// Set returns all that the file blocks.
func (p *Points) Set() shape.Set {
	if len(p.Boxes.Corners) == 0 {
		return p.Listed
	}
	return &shape.Union{Members: []shape.Set{p.Boxes, p.Listed}}
}

// ReadPoints reads a file of points and boxes with so many axes. It implements obstacles.ReadPoints.
func ReadPoints(r io.Reader, axes int) (*Points, error) { return readPoints(r, axes, nil) }

// readPoints is ReadPoints with the header that the user's columns make. given is nil if the user gave
// none.
func readPoints(r io.Reader, axes int, given *header) (*Points, error) {
	if err := checkReader(r); err != nil {
		return nil, err
	}
	if axes < 1 {
		return nil, fault.Invalidf("a point needs at least 1 axis, not %d", axes)
	}
	if axes > fault.MaxAxes {
		return nil, fault.Limitf("%d axes are over the limit of %d", axes, fault.MaxAxes)
	}
	p := &pointReader{src: newSource(r), axes: axes, numbers: make([]int, axes), ignored: map[string]*ignoredColumn{}}
	p.inOrder = &header{columns: vec.UpTo(axes), width: axes}
	if p.given = given != nil; p.given {
		p.setHeader(given)
	}
	err := p.read()
	if err == nil && len(p.corners) > 0 {
		err = p.boxTitle
	}
	points := &Points{
		Listed:    &shape.Points{Axes: axes, Coords: p.coords},
		Boxes:     &shape.Boxes{Axes: axes, Corners: p.corners},
		HasHeader: p.header != nil || p.keys != nil,
	}
	return points, cmp.Or(p.src.err, err)
}

func (p *pointReader) read() error {
	brackets := &list{src: p.src, comments: true, each: p.addGroup}
	for text, ok := p.src.nextBytes(); ok; text, ok = p.src.nextBytes() {
		if p.started && (p.addPlain(text) || p.addPlainBox(text)) {
			continue
		}
		if err := p.addLine(p.src.line(text), brackets); err != nil {
			return err
		}
	}
	if !p.started {
		return p.checkNoPoints()
	}
	return p.checkNoSwitch()
}

// addPlain is the fast path. It adds a line of plain integers that has the right
// length. If the columns are just the axes, it goes on to the like lines that follow.
func (p *pointReader) addPlain(text []byte) bool {
	h := cmp.Or(p.header, p.inOrder)
	numbers, ok := textio.AppendPlainInts(p.numbers[:0], text)
	if !ok || len(numbers) != h.width || h.hasSwitch {
		return false
	}
	p.makeRoom()
	for _, column := range h.columns {
		p.coords = append(p.coords, numbers[column])
	}
	if h.width == p.axes && slices.IsSorted(h.columns) {
		p.coords = p.src.lines.AppendPlainRows(p.coords, p.axes)
	}
	return true
}

// makeRoom makes room for a point if there is none.
func (p *pointReader) makeRoom() {
	if cap(p.coords)-len(p.coords) < p.axes {
		p.coords = p.grown(p.coords, p.axes, cap(p.corners))
	}
}

// grown returns a copy of coords with room for at least one more point or box, which takes width
// numbers. It doubles the room. But for a regular file it makes room for all that the rest of the file
// should hold, and a tenth more, since fresh pages of memory cost more than parsing does. otherWords
// is the memory that is in use besides, and counts towards the limit.
func (p *pointReader) grown(coords []int, width, otherWords int) []int {
	const sampled = 1 << 12 // so many coordinates show how densely the file holds them
	more := max(len(coords), width)
	if offset, size := p.src.rest(); offset > 0 && len(coords) >= sampled {
		expected := 1.1 * float64(len(coords)) * float64(size) / float64(offset)
		more = max(int(min(expected, mostReserved)), more/4, width)
	}
	if !p.src.afford(otherWords + 2*len(coords) + more) {
		return slices.Grow(coords[:0], width) // the error outranks whatever is still read
	}
	return append(work.Table[int](len(coords) + more)[:0], coords...)
}

// addLine takes any line: a point, a title, a comment or the start of a list.
func (p *pointReader) addLine(next line, brackets *list) error {
	text := textio.TrimBlanks(next.text)
	if next.isBlank() || isDecoration(text) {
		return nil
	}
	if err := next.checkText(); err != nil {
		return err
	}
	if text[0] == '#' {
		return p.addComment(line{text: text, number: next.number})
	}
	if rest, inArray, ok := listStart(text); ok && !p.isProse(text) {
		return brackets.read(rest, inArray)
	}
	if len(text) > longestTitle && strings.Count(text, string(rune(next.ownSeparator()))) > longestTitle {
		return next.errorf("has over a million cells; write one point a line")
	}
	switch err := p.split(next); {
	case err != nil, len(p.row.filled()) == 0, !p.started && p.takeHeading(&p.row):
		return err
	case p.started && p.header != nil && text == textio.TrimBlanks(p.header.text):
		return nil // files that were joined repeat their header
	}
	return p.add(&p.row)
}

// isDecoration recognises the rule under a header, and Markdown's code fence.
func isDecoration(text string) bool {
	return strings.HasPrefix(text, codeFence) ||
		(strings.Trim(text, "-=+:| \t") == "" &&
			(strings.Contains(text, "---") || strings.Contains(text, "===") || text[0] == '|'))
}

// isProse reports whether a line's first bracket belongs to a title or a note,
// as in "[Survey] rocks".
func (p *pointReader) isProse(text string) bool {
	first, _ := utf8.DecodeRuneInString(textio.TrimBlanks(text[1:]))
	isObject := text[0] == '{' && strings.Contains(text, ":")
	return opens(text) && unicode.IsLetter(first) && !isObject && (!p.started || p.header != nil)
}

// addGroup takes what stood in brackets: a point such as (1, 2) or
// {"x": 1, "y": 2}, or a header such as ["y", "x"].
func (p *pointReader) addGroup(g *group) error {
	row := record{line: line{number: p.src.number}, cells: g.cells, separator: ','}
	if len(g.keys) > 0 {
		return p.addObject(&row, g.keys)
	}
	if !p.started && g.quoted {
		if p.given && !slices.ContainsFunc(row.cells, isData) {
			return nil
		}
		if h := headerOf(row, p.axes); h != nil && !p.given {
			p.setHeader(h)
			return nil
		}
	}
	return p.add(&row)
}

// addObject adds a point whose own keys pick its cells.
func (p *pointReader) addObject(row *record, keys []string) error {
	names := record{line: row.line, cells: keys}
	if p.keys == nil || !slices.Equal(p.keys.cells, keys) {
		var err error
		if p.keys, err = p.headerOfKeys(names); err != nil {
			return err
		}
	}
	if !p.started {
		p.keys.err = cmp.Or(p.keys.err, p.checkTitles(row))
		p.started = true
	}
	return cmp.Or(p.keys.err, p.addColumns(row, p.keys))
}

// add adds the point of a row, which must be as long as the header or the axes say.
func (p *pointReader) add(row *record) error {
	if !p.started {
		if err := p.settle(row); err != nil {
			return err
		}
	}
	h, cells := p.header, row.filled()
	switch {
	case h != nil && h.fits(row) && startsWithTotal(cells):
		return row.errorf("starts with a label for totals; remove the row, or reword the label if it is a point")
	case h != nil && h.fits(row), h == nil && len(cells) == p.axes:
		return p.addColumns(row, h)
	case p.given:
		return p.errWidth(row)
	case h != nil:
		return row.errorf("has %s, but the header on line %d has %d", counted(len(cells), "cell"), h.number, h.width)
	}
	return row.errorf("has %s, but a point here has %d; "+
		"write one point a line, with no count or size above them, "+
		"or pick the columns with ReadColumns or a header that names %s",
		counted(len(cells), "cell"), p.axes, axisList(p.axes))
}

var totalLabels = []string{"total", "totals", "grand total", "subtotal", "sum", "mean", "average", "合计", "总计"}

// startsWithTotal recognises a spreadsheet's last row, whose sums would pass for a point.
func startsWithTotal(cells []string) bool {
	first := cmp.Or(cells...) // that isn't empty; a number sorts before "A", and needs no search
	return first >= "A" && slices.ContainsFunc(totalLabels, func(label string) bool {
		return strings.EqualFold(strings.TrimSuffix(first, ":"), label)
	})
}

// addColumns adds the cells that a header picks, or all of them if it is nil. They are a
// point, or a box if one is a range.
func (p *pointReader) addColumns(row *record, h *header) error {
	box := p.newBox()
	for axis, column := range cmp.Or(h, p.inOrder).columns {
		cell := row.cells[column]
		if cell == "" {
			return row.errorf("has an empty cell for %s; fill it, or remove the row", vec.AxisName(axis, p.axes))
		}
		var err error
		if box.Lo[axis], box.Hi[axis], err = coordinates(cell, row.separator, h != nil); err != nil {
			return fault.AtLine(row.number, err)
		}
	}
	p.keep(box)
	p.noteIgnored(row, h)
	return nil
}

// addPlainBox is the fast path for a line such as 3..5,7, under no header.
func (p *pointReader) addPlainBox(text []byte) bool {
	box := p.newBox()
	if p.header != nil || !textio.ReadPlainRanges(box.Lo, box.Hi, text) {
		return false
	}
	p.keep(box)
	return true
}

// newBox returns room for a box after the others.
func (p *pointReader) newBox() shape.Box {
	if cap(p.corners)-len(p.corners) < 2*p.axes {
		p.corners = p.grown(p.corners, 2*p.axes, cap(p.coords))
	}
	room := p.corners[len(p.corners):][:2*p.axes]
	return shape.Box{Lo: room[:p.axes], Hi: room[p.axes:]}
}

// keep adds the box that newBox returned, which may be a point.
func (p *pointReader) keep(box shape.Box) {
	if slices.Equal(box.Lo, box.Hi) {
		p.makeRoom()
		p.coords = append(p.coords, box.Lo...)
	} else {
		p.corners = p.corners[:len(p.corners)+2*p.axes]
	}
}

// cutRange splits a cell such as 3..5 into its ends.
func cutRange(cell string) (lo, hi string, isRange bool) {
	lo, hi, isRange = strings.Cut(cell, "..")
	return textio.TrimBlanks(lo), textio.TrimBlanks(hi), isRange
}

func isRange(cell string) bool {
	lo, hi, found := cutRange(cell)
	return found && isNumeric(lo) && isNumeric(hi)
}

// isData reports whether a cell is meant as a number or as a range.
func isData(cell string) bool { return isNumeric(cell) || isRange(cell) }

// coordinates reads a cell that is a number or a range.
func coordinates(cell string, separator byte, underHeader bool) (lo, hi int, err error) {
	loText, hiText, found := cutRange(cell)
	if !found {
		lo, err = coordinate(cell, separator, underHeader)
		return lo, lo, err
	}
	if !isRange(cell) {
		return 0, 0, fault.Invalidf("%s is not a number, or a range such as 3..5", fault.Quote(cell))
	}
	lo, loErr := coordinate(loText, separator, underHeader)
	hi, err = coordinate(hiText, separator, underHeader)
	if err = cmp.Or(loErr, err); err == nil && lo > hi {
		err = fault.Invalidf("the range %s runs backwards; write %d..%d", fault.Quote(cell), hi, lo)
	}
	return lo, hi, err
}

// coordinate reads a number. Where spreadsheets separate cells by semicolons, they
// write 1,0 for one and 1.000 for a thousand. The first is accepted under a
// header; without one, 1,0;2,0 could also be two points.
func coordinate(cell string, separator byte, underHeader bool) (int, error) {
	if textio.IsCommaNumber(cell) {
		whole, fraction, _ := strings.Cut(cell, ",")
		if !underHeader || len(fraction) == 3 || strings.Trim(fraction, "0") != "" {
			return 0, textio.CommaError(cell)
		}
		return textio.ParseInt(whole)
	}
	n, err := textio.ParseInt(cell)
	if separator == ';' && strings.HasSuffix(cell, ".000") && n != 0 && -1000 < n && n < 1000 {
		return 0, fault.Invalidf("%s could be %d or %d000; write plain integers", fault.Quote(cell), n, n)
	}
	return n, err
}

// isNumeric reports whether a cell is meant as a number, though perhaps not a valid coordinate.
func isNumeric(cell string) bool {
	cell = strings.Trim(cell, openers+closers+" ")
	return textio.IsNumber(cell) || textio.IsCommaNumber(cell)
}
