package boardfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// addColumns adds the cells that a header picks, or all of them if it is nil. They are a
// point, or a box if one is a range.
func (p *pointReader) addColumns(row *record, h *header) error {
	p.makeRoom()
	first := len(p.coords)
	var sides []int // by which the box's far corner exceeds the point; nil if there is no range
	for axis, column := range cmp.Or(h, p.inOrder).columns {
		cell := row.cells[column]
		if cell == "" {
			return row.errorf("has an empty cell for %s; fill it, or remove the row", problem.AxisName(axis, p.axes))
		}
		lo, hi, err := coordinates(cell, row.separator, h != nil)
		if err != nil {
			return atLine(row.number, err)
		}
		if hi > lo {
			sides = append(sides, make([]int, p.axes-len(sides))...)
			sides[axis] = hi - lo
		}
		p.coords = append(p.coords, lo)
	}
	if sides != nil {
		box := &shape.Box{Lo: slices.Clone(p.coords[first:]), Hi: sides}
		for axis, lo := range box.Lo {
			box.Hi[axis] += lo
		}
		const boxWords = 12 // besides its corners, with its place in a growing list
		p.coords, p.boxes = p.coords[:first], append(p.boxes, box)
		p.src.afford(cap(p.coords) + len(p.boxes)*(boxWords+2*p.axes))
	}
	return nil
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
