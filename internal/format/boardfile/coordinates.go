package boardfile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/vec"
)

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
			return atLine(row.number, err)
		}
	}
	p.keep(box)
	p.noteIgnored(row, h)
	return nil
}

// addPlainBox is the fast path for a line such as 3..5,7, under no header.
func (p *pointReader) addPlainBox(text []byte) bool {
	box, more := p.newBox(), p.header == nil
	for axis := range p.axes {
		cell, rest, hasRest := bytes.Cut(text, []byte(","))
		lo, hi, isRange := bytes.Cut(cell, []byte(".."))
		if !isRange {
			hi = lo
		}
		_, loPlain := textio.AppendPlainInts(box.Lo[axis:axis:axis+1], lo)
		_, hiPlain := textio.AppendPlainInts(box.Hi[axis:axis:axis+1], hi)
		if !more || len(lo) == 0 || len(hi) == 0 || !loPlain || !hiPlain || box.Lo[axis] > box.Hi[axis] {
			return false
		}
		text, more = rest, hasRest
	}
	if !more {
		p.keep(box)
	}
	return !more
}

// newBox returns room for a box after the others.
func (p *pointReader) newBox() shape.Box {
	if cap(p.corners)-len(p.corners) < 2*p.axes {
		if !p.src.afford(cap(p.coords) + 3*len(p.corners)) {
			p.corners = p.corners[:0] // the error outranks whatever is still read
		}
		p.corners = slices.Grow(p.corners, len(p.corners)+2*p.axes)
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
