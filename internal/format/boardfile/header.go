package boardfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// header is a line that names every axis, and so picks the columns.
type header struct {
	record
	columns []int // for each axis
	width   int
	loose   bool  // it has names such as pos_x, which a title could have too
	err     error // why it can't be used, should it turn out to be the header
}

// fits reports whether a row has the header's length, trailing separators aside.
func (h *header) fits(cells []string) bool {
	return len(cells) >= h.width && len(textio.TrimEmpty(cells)) <= h.width
}

const letterAxes = "xyzw"

func axisName(axis, axes int) string {
	if axes <= len(letterAxes) {
		return letterAxes[axis : axis+1]
	}
	return "x" + strconv.Itoa(axis+1)
}

func axisList(axes int) string {
	if axes <= len(letterAxes) {
		return strings.Join(strings.Split(letterAxes[:axes], ""), ",")
	}
	return "x1 to " + axisName(axes-1, axes)
}

// axisOf returns the axis that a lower-case word names, or -1. It may lie
// beyond those of the problem.
func axisOf(word string, axes int) int {
	switch word {
	case "col", "cols", "column", "columns", "c", "列", "列号":
		return 0
	case "row", "rows", "r", "行", "行号":
		return 1
	}
	if len(word) == 1 && axes <= len(letterAxes) {
		return strings.Index(letterAxes, word)
	}
	if digits, ok := strings.CutPrefix(word, "x"); ok && digits != "" && digits[0] != '+' {
		if n, err := strconv.Atoi(digits); err == nil && n > 0 {
			return n - 1
		}
	}
	return -1
}

// words splits text at punctuation, at camelCase and where Han characters begin
// or end, into lower case.
func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		if (unicode.IsLower(previous) && unicode.IsUpper(r)) || unicode.Is(unicode.Han, previous) != unicode.Is(unicode.Han, r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

func bareName(cell string) string { return strings.ToLower(strings.Trim(cell, openers+closers+" :*`")) }

// looseAxisOf finds the axis in a name such as pos_x, ycoord, Row index or y (m).
func looseAxisOf(cell string, axes int) int {
	const mostWords = 3
	found := -1
	parts := words(cell)
	for _, word := range parts {
		if axis := axisOf(trimAffix(word), axes); axis >= 0 && found < 0 {
			found = axis
		} else if axis >= 0 || unicode.IsDigit(rune(word[0])) {
			return -1
		}
	}
	if len(parts) > mostWords {
		return -1
	}
	return found
}

func trimAffix(word string) string {
	for _, affix := range []string{"coordinate", "coords", "coord", "position", "pos", "index", "idx", "number", "num", "value", "val", "axis"} {
		if stem := strings.TrimSuffix(strings.TrimPrefix(word, affix), affix); stem != word {
			return stem
		}
	}
	return word
}

// columnAxes returns the axis that each cell names, or -1.
func columnAxes(cells []string, axes int, loose bool) []int {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = bareName(cell)
	}
	has := func(name string) bool { return slices.Contains(names, name) }
	spelledOut := has("x") && has("y") && (!has("r") || !has("c"))
	fromZero := has("x0")
	named := make([]int, len(cells))
	for i, name := range names {
		switch named[i] = axisOf(name, axes); {
		case name == "x0":
			named[i] = 0
		case fromZero && named[i] >= 0 && len(name) > 1 && name[0] == 'x':
			named[i]++
		case spelledOut && (name == "r" || name == "c"):
			named[i] = -1 // a radius or a colour
		case named[i] < 0 && loose:
			named[i] = looseAxisOf(cells[i], axes)
		}
	}
	return named
}

// headerOf returns the header that a row's cells make, or nil if they don't name every axis.
func headerOf(row record, axes int) *header {
	row.cells = slices.Clone(textio.TrimEmpty(row.cells))
	if len(row.cells) < axes {
		return nil
	}
	for _, loose := range []bool{false, true} {
		h := &header{record: row, width: len(row.cells), loose: loose, columns: slices.Repeat([]int{-1}, axes)}
		for column, axis := range columnAxes(row.cells, axes, loose) {
			switch {
			case axis < 0 || axis > axes:
			case axis < axes && h.columns[axis] < 0:
				h.columns[axis] = column
			case h.err != nil:
			case axis == axes:
				h.err = row.errorf("the header %s names an axis %q, but the problem's axes are %s; remove or rename that column",
					row.quoted(), bareName(row.cells[column]), axisList(axes))
			default:
				h.err = row.errorf("the header %s has two columns for %s; rename one", row.quoted(), axisName(axis, axes))
			}
		}
		if !slices.Contains(h.columns, -1) {
			return h
		}
	}
	return nil
}

// findHeader tries a line with each separator, as its notes may hold the others.
func findHeader(row record, axes int) *header {
	var loose *header
	for _, separator := range []byte{dialectOf(row.text).Separator, ';', '\t', ','} {
		row.cells, _ = appendCells(nil, row.text, textio.Dialect{Separator: separator, Comments: !strings.HasPrefix(row.text, "#")})
		row.separator = separator
		if all, _ := appendCells(nil, row.text, textio.Dialect{Separator: separator}); separator != ' ' && hasHashName(all) {
			row.cells = all
		}
		h := headerOf(row, axes)
		if h == nil {
			h = indexedHeader(row, axes)
		}
		if h != nil && !h.loose {
			return h
		}
		if loose == nil {
			loose = h
		}
	}
	return loose
}

// hasHashName recognises the names "#" and "Item #", which start no comment.
func hasHashName(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return strings.HasSuffix(cell, "#") })
}

// indexedHeader recognises a data frame's ",0,1" or ",a,b": an unnamed index,
// and then the axes in order.
func indexedHeader(row record, axes int) *header {
	row.cells = textio.TrimEmpty(row.cells)
	if len(row.cells) != axes+1 || row.cells[0] != "" || slices.Contains(row.cells[1:], "") {
		return nil
	}
	if names := row.cells[1:]; (!areLabels(names) || row.separator == '\t') && slices.ContainsFunc(names, isNumeric) {
		return nil
	}
	h := &header{record: row, width: axes + 1, err: checkUnnamed(row, axes)}
	for axis := range axes {
		h.columns = append(h.columns, axis+1)
	}
	return h
}

// areLabels reports whether cells are 0, 1, 2 and so on.
func areLabels(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// checkUnnamed refuses a header that doesn't name every axis, unless nothing in
// it speaks against reading the columns in order.
func checkUnnamed(row record, axes int) error {
	names := make([]string, len(row.cells))
	for i, cell := range row.cells {
		names[i] = bareName(cell)
	}
	if slices.Contains(names, "i") && slices.Contains(names, "j") {
		return row.errorf("in the header %s, i,j could be x,y or row,column; name the columns one of those ways", row.quoted())
	}
	named := columnAxes(row.cells, axes, false)
	for column, axis := range named {
		if axis >= 0 && axis < axes && (axes == 2 || (names[column] != "r" && names[column] != "c")) {
			return row.errorf("the header %s names only some of the axes; name them %s", row.quoted(), axisList(axes))
		}
	}
	// In another encoding, 行,列 would pass for a title and the axes would swap.
	return atLine(row.number, checkEncoding(row.text))
}

// reordersAxes reports whether text lists the axes in another order than
// theirs, as "row, column" does.
func reordersAxes(text string, axes int) bool {
	var run []int
	for _, word := range words(text) {
		axis := axisOf(word, axes)
		switch {
		case word == "and" || word == "then":
		case axis < 0 || axis >= axes:
			run = run[:0]
		case slices.Contains(run, axis):
			run = append(run[:0], axis)
		default:
			if run = append(run, axis); len(run) == axes && !slices.IsSorted(run) {
				return true
			}
		}
	}
	return false
}
