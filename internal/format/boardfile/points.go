package boardfile

import (
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
)

type pointReader struct {
	src    *source
	axes   int
	coords []int

	started bool     // the first point has been read, and the header is settled
	header  *header  // nil if the columns are just the axes
	above   []record // the titles so far, and the comments that reorder the axes
	labels  *record  // a first row 0,1,…, until the second shows what it is
	hidden  *record  // the first comment that could be a row

	list    list
	keys    *header // of the last JSON object
	cells   []string
	numbers []int
}

// ReadPoints is obstacles.ReadPoints.
func ReadPoints(r io.Reader, axes int) (*shape.Points, error) {
	if axes < 1 {
		return nil, fault.Invalidf("a point needs at least 1 axis, not %d", axes)
	}
	if axes > fault.MaxAxes {
		return nil, fault.Limitf("%d axes are over the limit of %d", axes, fault.MaxAxes)
	}
	p := &pointReader{src: newSource(r), axes: axes}
	p.list = list{src: p.src, comments: true, each: p.addGroup}
	err := p.read()
	if p.src.err != nil {
		return nil, p.src.err
	}
	if err != nil {
		return nil, err
	}
	return &shape.Points{Axes: axes, Coords: p.coords}, nil
}

func (p *pointReader) read() error {
	for text, ok := p.src.next(); ok; text, ok = p.src.next() {
		if p.started && p.labels == nil && p.addPlain(text) {
			if p.header == nil || (p.header.width == p.axes && slices.IsSorted(p.header.columns)) {
				p.coords = p.src.lines.AppendPlainRows(p.coords, p.axes)
			}
			continue
		}
		if err := p.addLine(textio.Fold(string(text))); err != nil {
			return err
		}
	}
	if !p.started {
		return p.checkNoPoints()
	}
	return nil
}

// addPlain adds a line of plain integers, if it has the right length.
func (p *pointReader) addPlain(text []byte) bool {
	if p.header == nil {
		p.makeRoom()
		coords, ok := textio.AppendPlainInts(p.coords, text)
		if !ok || len(coords) != len(p.coords)+p.axes {
			return false
		}
		p.coords = coords
		return true
	}
	numbers, ok := textio.AppendPlainInts(p.numbers[:0], text)
	if p.numbers = numbers; !ok || len(numbers) != p.header.width {
		return false
	}
	p.makeRoom()
	for _, column := range p.header.columns {
		p.coords = append(p.coords, numbers[column])
	}
	return true
}

func (p *pointReader) makeRoom() {
	if cap(p.coords)-len(p.coords) < p.axes {
		p.grow()
	}
}

// grow doubles the list, or sizes it once for the whole of a regular file:
// fresh pages cost more than parsing does.
func (p *pointReader) grow() {
	const (
		sampled = 1 << 12 // coordinates that show how densely the file holds them
		most    = 1 << 26 // a file's length alone justifies no more
	)
	more := max(len(p.coords), p.axes)
	if len(p.coords) >= sampled && p.src.lines != nil {
		if rest := p.src.lines.Rest(); rest != nil {
			_, offset, size := rest.Outer()
			expected := 1.1 * float64(len(p.coords)) * float64(size) / float64(offset)
			more = max(int(min(expected, most)), more/4, p.axes)
		}
	}
	if !p.src.afford(2*len(p.coords) + more) {
		p.coords = slices.Grow(p.coords[:0], p.axes) // the error outranks whatever is read now
		return
	}
	p.coords = append(work.Table[int](len(p.coords) + more)[:0], p.coords...)
}

func (p *pointReader) addLine(text string) error {
	trimmed := textio.TrimBlanks(text)
	if isBlank(trimmed) || isDecoration(trimmed) {
		return nil
	}
	if err := checkText(text); err != nil {
		return atLine(p.src.number, err)
	}
	if trimmed[0] == '#' {
		return p.noteComment(trimmed)
	}
	if rest, inArray, ok := listStart(trimmed); ok && !p.isProse(trimmed) {
		return p.list.read(rest, inArray)
	}
	if len(text) > longestTitle && strings.Count(text, string(rune(dialectOf(text).Separator))) > longestTitle {
		return p.src.errorf("%s has over a million cells; write one point a line", fault.Quote(text))
	}
	row, err := p.split(text)
	switch {
	case err != nil:
		return err
	case len(textio.TrimEmpty(row.cells)) == 0:
		return nil
	case !p.started:
		return p.addFirst(row)
	case p.header != nil && trimmed == textio.TrimBlanks(p.header.text):
		return nil // files that were joined repeat their header
	}
	return p.add(row)
}

// isDecoration recognises the rule under a header, and Markdown's code fence.
func isDecoration(text string) bool {
	return strings.HasPrefix(text, "```") ||
		(strings.Trim(text, "-=+:| \t") == "" && (strings.Contains(text, "---") || strings.Contains(text, "===") || text[0] == '|'))
}

// isProse reports whether a line's first bracket belongs to a title or a note.
func (p *pointReader) isProse(text string) bool {
	first, _ := utf8.DecodeRuneInString(textio.TrimBlanks(text[1:]))
	isObject := text[0] == '{' && strings.Contains(text, ":")
	return opens(text) && unicode.IsLetter(first) && !isObject && (!p.started || p.header != nil)
}

// addGroup adds a point that stood in brackets.
func (p *pointReader) addGroup(g *group) error {
	row := record{number: p.src.number, cells: g.cells, separator: ','}
	if len(g.keys) > 0 {
		return p.addObject(row, g.keys)
	}
	if p.started {
		return p.add(row)
	}
	if h := headerOf(row, p.axes); h != nil && g.quoted {
		p.header = h
		return nil
	}
	if err := p.settle(row); err != nil {
		return err
	}
	return p.add(row)
}

// addObject adds a point such as {"x": 1, "y": 2}.
func (p *pointReader) addObject(row record, keys []string) error {
	if p.keys == nil || !slices.Equal(p.keys.cells, keys) {
		names := record{number: row.number, cells: keys}
		if p.keys = headerOf(names, p.axes); p.keys == nil {
			return row.errorf("the keys %s don't name the axes; use %s", names.quoted(), axisList(p.axes))
		}
	}
	if p.keys.err != nil {
		return p.keys.err
	}
	if !p.started {
		if err := p.checkTitles(p.above, row); err != nil {
			return err
		}
	}
	p.started = true
	return p.addColumns(row, p.keys)
}

func (p *pointReader) add(row record) error {
	if err := p.checkLabels(row); err != nil {
		return err
	}
	h, cells := p.header, textio.TrimEmpty(row.cells)
	if (h == nil && len(cells) == p.axes) || (h != nil && h.fits(row.cells)) {
		if i := slices.IndexFunc(cells, isTotal); i >= 0 && h != nil {
			return row.errorf("%s could be a point or a row of totals; remove it, or reword %s", row.quoted(), fault.Quote(cells[i]))
		}
		return p.addColumns(row, h)
	}
	if i := slices.IndexFunc(cells, textio.IsCommaNumber); i >= 0 {
		return atLine(row.number, textio.CommaError(cells[i]))
	}
	if h != nil {
		return row.errorf("%s has %s, but the header on line %d has %d", row.quoted(), counted(len(cells), "cell"), h.number, h.width)
	}
	advice := "write one point a line"
	if len(cells) > p.axes {
		advice += ", or pick the columns with a header that names " + axisList(p.axes)
	}
	return row.errorf("%s has %s, but a point here has %d; %s", row.quoted(), counted(len(cells), "cell"), p.axes, advice)
}

// isTotal recognises the label of a spreadsheet's last row.
func isTotal(cell string) bool {
	if len(cell) < len("sum") || cell[0] <= '9' {
		return false
	}
	cell = strings.TrimSuffix(cell, ":")
	return slices.ContainsFunc(totalLabels, func(label string) bool { return strings.EqualFold(cell, label) })
}

var totalLabels = []string{"total", "totals", "grand total", "subtotal", "sum", "mean", "average", "合计", "总计"}

// addColumns adds the cells that a header picks, or all of them if it is nil.
func (p *pointReader) addColumns(row record, h *header) error {
	p.makeRoom()
	for axis := range p.axes {
		column := axis
		if h != nil {
			column = h.columns[axis]
		}
		if row.cells[column] == "" {
			return row.errorf("%s has an empty cell for %s; fill it, or remove the row", row.quoted(), axisName(axis, p.axes))
		}
		value, err := coordinate(row.cells[column], row.separator, h != nil)
		if err != nil {
			return atLine(row.number, err)
		}
		p.coords = append(p.coords, value)
	}
	return nil
}

// coordinate reads a cell. Spreadsheets that write 1,5 for one and a half
// write 1.000 for a thousand, and part their cells by semicolons.
func coordinate(cell string, separator byte, named bool) (int, error) {
	if whole, fraction, found := strings.Cut(cell, ","); found && textio.IsCommaNumber(cell) {
		// Without a header, 1,0;2,0 could also be two points.
		if !named || len(fraction) == 3 || strings.Trim(fraction, "0") != "" {
			return 0, textio.CommaError(cell)
		}
		cell = whole
	} else if whole, found := strings.CutSuffix(cell, ".000"); found && separator == ';' {
		if n, err := textio.ParseInt(whole); err == nil && n != 0 && -1000 < n && n < 1000 {
			return 0, fault.Invalidf("%s could be %d or %d000; write plain integers", fault.Quote(cell), n, n)
		}
	}
	return textio.ParseInt(cell)
}
