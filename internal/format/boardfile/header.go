package boardfile

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A header is a line that names every axis, and so picks the columns. With two
// axes, "id,row,col" has the columns 2 and 1, and the width 3.
type header struct {
	record
	columns     []int // for each axis, the cell that holds it
	width       int   // the cells in a row
	loose       bool  // it has names such as pos_x, which a title could have too
	hasSwitch   bool  // some column has a name such as blocked
	titlesAbove int
	err         error // why it can't be used, should it turn out to be the header
}

// fits reports whether a row has the header's length, trailing separators aside.
func (h *header) fits(row *record) bool {
	return len(row.cells) >= h.width && len(row.filled()) <= h.width
}

// isSentence reports whether the header reads more like prose: it is split by
// spaces, and has several words that name no axis.
func (h *header) isSentence() bool { return h.separator == ' ' && h.width > len(h.columns)+1 }

// allowPrintedIndex makes room for the index of a printed data frame, which
// stands to the left of the header's first name:
//
//	   y  x
//	0  2  1
func (h *header) allowPrintedIndex(row *record) {
	if h.separator != ' ' || row.separator != ' ' || len(row.cells) != h.width+1 || h.width != len(h.cells) {
		return
	}
	if strings.Index(row.text, row.cells[0])+len(row.cells[0]) < leading(h.text, " ") {
		h.width++
		for axis := range h.columns {
			h.columns[axis]++
		}
	}
}

// headerOf returns the header that a row's cells make, or nil if they don't name
// every axis. It tries the exact names first.
func headerOf(row record, axes int) *header {
	row.cells = slices.Clone(row.filled())
	for _, loose := range []bool{false, true} {
		h := &header{record: row, width: len(row.cells), loose: loose, columns: slices.Repeat([]int{-1}, axes)}
		for column, axis := range columnAxes(row.cells, axes, loose) {
			switch {
			case axis < 0 || axis > axes:
			case axis < axes && h.columns[axis] < 0:
				h.columns[axis] = column
			case h.err != nil:
			case axis == axes:
				h.err = h.errorf("names an axis %q, but the problem's axes are %s; remove or rename that column",
					bareName(row.cells[column]), axisList(axes))
			default:
				h.err = h.errorf("has two columns for %s; rename one", vec.AxisName(axis, axes))
			}
		}
		if !slices.Contains(h.columns, -1) {
			h.err, h.hasSwitch = cmp.Or(checkNotBoxes(&row, axes), h.err), slices.ContainsFunc(row.cells, isSwitchName)
			return h
		}
	}
	return nil
}

// findHeader returns the header that a line makes, or nil. It tries each
// separator, since a column's name may hold the others.
func findHeader(l line, axes int) *header {
	var loose *header
	for _, separator := range []byte{l.ownSeparator(), ';', '\t', ','} {
		// In the names "#" and "Item #", the # starts no comment.
		row := l.split(separator, false)
		hashName := separator != ' ' &&
			slices.ContainsFunc(row.cells, func(cell string) bool { return strings.HasSuffix(cell, "#") })
		row.splitAt(separator, !hashName && !strings.HasPrefix(l.text, "#"))
		h := cmp.Or(headerOf(*row, axes), indexedHeader(row, axes))
		if h != nil && !h.loose {
			return h
		}
		loose = cmp.Or(loose, h)
	}
	return loose
}

// indexedHeader recognises a data frame's ",0,1" or ",a,b": an unnamed index,
// and then the axes in order. With tabs, 0 and 1 are rather an indented point.
func indexedHeader(row *record, axes int) *header {
	cells := row.filled()
	if len(cells) != axes+1 || cells[0] != "" || slices.Contains(cells[1:], "") {
		return nil
	}
	h := &header{record: record{line: row.line, cells: cells, separator: row.separator}, width: axes + 1}
	h.err = cmp.Or(checkUnnamed(row, axes), checkNamesAnOrder(row, axes))
	counting := row.separator != '\t'
	for axis, name := range cells[1:] {
		counting = counting && name == strconv.Itoa(axis)
		h.columns = append(h.columns, axis+1)
	}
	if !counting && slices.ContainsFunc(cells, isNumeric) {
		return nil
	}
	return h
}

// checkUnnamed checks a line that heads the columns but doesn't name every axis. It returns an error
// if the line suggests that the columns are not the axes in order.
func checkUnnamed(row *record, axes int) error {
	if hasName(row.cells, "i") && hasName(row.cells, "j") {
		return row.errorf("is a header in which i,j could be x,y or row,column; %s", orderAdvice)
	}
	for column, axis := range columnAxes(row.cells, axes, false) {
		name := bareName(row.cells[column])
		if axis >= 0 && axis < axes && (axes == 2 || (name != "r" && name != "c")) {
			return row.errorf("is a header that names only some of the axes; name them %s, or give the order with ReadColumns",
				axisList(axes))
		}
	}
	// In another encoding, 行,列 would pass for a title and the axes would swap.
	return row.checkUnicode()
}

// asColumns spells the header as a list of columns, such as -,y,x.
func (h *header) asColumns() string {
	names := slices.Repeat([]string{"-"}, h.width)
	for axis, column := range h.columns {
		names[column] = vec.AxisName(axis, len(h.columns))
	}
	return strings.Join(names, ",")
}

// Columns is what the user says that the columns of a file of points are. Errors call
// this ReadColumns, after the function of package obstacles.
type Columns struct {
	columns []int // for each axis, the cell that holds it
	width   int
}

// ParseColumns reads the names of the columns, in order. Each is an axis, or - for a column to ignore.
func ParseColumns(names []string) (Columns, error) {
	const ignored = "-"
	names = slices.Clone(names)
	c := Columns{width: len(names)}
	for i, name := range names {
		if names[i] = strings.TrimSpace(textio.Fold(name)); names[i] != ignored {
			c.columns = append(c.columns, -1)
		}
	}
	if c.Axes() == 0 {
		return c, fault.Invalidf("no column is an axis; name them in order, as in -,y,x")
	}
	for column, axis := range columnAxes(names, c.Axes(), false) {
		switch {
		case names[column] == ignored:
		case axis < 0 || axis >= c.Axes():
			return c, fault.Invalidf("the column %s is none of the axes %s; write - for a column to ignore",
				fault.Quote(names[column]), axisList(c.Axes()))
		case c.columns[axis] >= 0:
			return c, fault.Invalidf("two columns are %s; name each axis once", vec.AxisName(axis, c.Axes()))
		default:
			c.columns[axis] = column
		}
	}
	return c, nil
}

// Axes returns the number of columns that aren't ignored.
func (c Columns) Axes() int { return len(c.columns) }

// Read is ReadPoints for a file with these columns.
func (c Columns) Read(r io.Reader) (*Points, error) {
	return readPoints(r, c.Axes(), &header{columns: c.columns, width: c.width})
}

// errWidth is the error for a row that doesn't have the user's columns.
func (p *pointReader) errWidth(row *record) error {
	return row.errorf("has %s, but ReadColumns names %d; give a - there for each column to ignore",
		counted(len(row.filled()), "cell"), p.header.width)
}

// headerOfKeys returns the header that the keys of a JSON object make. The user's columns
// refer to the keys of the first object, and the others may have theirs in any order.
func (p *pointReader) headerOfKeys(keys record) (*header, error) {
	if !p.given {
		if h := headerOf(keys, p.axes); h != nil {
			return h, nil
		}
		if err := checkNotBoxes(&keys, p.axes); err != nil {
			return nil, err
		}
		return nil, keys.errorf("are keys that don't name the axes; use %s, or give their order with ReadColumns",
			axisList(p.axes))
	}
	keys.cells = slices.Clone(keys.cells)
	if p.keys == nil {
		if len(keys.cells) != p.header.width {
			return nil, keys.errorf("are %s, but ReadColumns names %d", counted(len(keys.cells), "key"), p.header.width)
		}
		return &header{record: keys, columns: p.header.columns}, nil
	}
	h := &header{record: keys}
	for _, column := range p.keys.columns {
		name := p.keys.cells[column]
		if !slices.Contains(keys.cells, name) {
			return nil, keys.errorf("are keys without %s, which the first object has", fault.Quote(name))
		}
		h.columns = append(h.columns, slices.Index(keys.cells, name))
	}
	return h, nil
}
