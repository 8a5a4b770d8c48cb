package boardfile

import (
	"io"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/vec"
)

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
