package boardfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A line above the data is a title, a header or a damaged row, and only the
// first point can tell which. This file keeps such lines and then judges them.
// The limits bound the memory and time that a file of the wrong kind can take.
const (
	mostTitles   = 1000    // a further line must be the header or a point
	longestTitle = 1 << 20 // bytes; a longer line must be a point
)

// addComment reads a line that starts with #. Above the data such a line may be a header, since
// spreadsheets call a column of row numbers "#". And numpy writes its header as a comment, so "# y x"
// must not be skipped in silence.
func (p *pointReader) addComment(comment line) error {
	if !p.started && p.header == nil && len(p.titles) < mostTitles && len(comment.text) <= longestTitle {
		if h := findHeader(comment, p.axes); h != nil && h.cells[0] == "#" && h.separator != ' ' && !h.loose {
			p.setHeader(h)
		}
		p.swapped = cmp.Or(p.swapped, checkRowNotFirst(comment, p.axes))
		names := strings.FieldsFunc(comment.text, func(r rune) bool { return r == '#' || isSeparator(r) })
		if len(names) == p.axes {
			p.swapped = cmp.Or(p.swapped, p.checkOrder(headerOf(record{line: comment, cells: names}, p.axes)))
		}
	}
	err := fault.AtLine(comment.number, textio.CheckComment(comment.text))
	if err == nil && p.couldBeRow(comment) {
		return comment.errorf(`could be a comment or a row; put its first cell in quotes, as in "#1", or remove the line`)
	}
	return err
}

// couldBeRow recognises a comment such as #1,4,5 under the header id,x,y.
func (p *pointReader) couldBeRow(comment line) bool {
	h := p.header
	if h == nil || slices.Contains(h.columns, 0) || len(comment.text) > longestTitle {
		return false
	}
	row := comment.split(cmp.Or(h.separator, line{text: comment.text[1:]}.ownSeparator()), false)
	return h.fits(row) && !slices.ContainsFunc(h.columns, func(column int) bool { return !isData(row.cells[column]) })
}

// takeHeading keeps a row above the data as the header or as a title. It returns
// false if the row is the first point.
func (p *pointReader) takeHeading(row *record) bool {
	if len(row.text) > longestTitle {
		return false
	}
	if p.given && !slices.Contains(p.header.columns, 0) && columnLabels(row.line) == p.header.width-1 {
		return true // the ,0,1 of a data frame would pass for a point
	}
	if h := p.header; h != nil {
		h.allowPrintedIndex(row)
		if h.fits(row) && slices.ContainsFunc(h.columns, func(column int) bool { return isData(row.cells[column]) }) {
			return false
		}
	}
	if h := findHeader(row.line, p.axes); h != nil && !p.given {
		p.demoteHeader()
		p.setHeader(h)
		return true
	}
	isTitle := len(p.titles) < mostTitles &&
		slices.ContainsFunc(row.cells, func(cell string) bool { return cell != "" && !isData(cell) })
	if isTitle {
		p.titles = append(p.titles, record{row.line, slices.Clone(row.cells), row.separator, row.inOneCell})
	}
	return isTitle
}

func (p *pointReader) setHeader(h *header) {
	h.titlesAbove = len(p.titles)
	p.header = h
	p.numbers = slices.Grow(p.numbers, h.width) // with room for a printed index
}

// demoteHeader makes a title of the line that seemed to be the header.
func (p *pointReader) demoteHeader() {
	if h := p.header; h != nil && !p.given {
		p.titles = slices.Insert(p.titles, h.titlesAbove, h.record)
	}
	p.header = nil
}

// settle judges the lines above the first point.
func (p *pointReader) settle(first *record) error {
	p.started = true
	if p.given {
		if len(p.titles) > 0 {
			// Remember the file's own header, so that addLine skips it where joined files repeat it.
			p.header.line = p.titles[len(p.titles)-1].line
		}
		return p.checkTitles(first)
	}
	// A title such as "The x and y of the rocks" names the axes too. It shows
	// itself when the first row is a bare point that doesn't belong under it.
	if h := p.header; h != nil && len(first.filled()) == p.axes {
		misfit := !h.fits(first) && (h.loose || h.separator != first.separator || h.isSentence())
		if misfit || (h.loose && len(p.titles) > h.titlesAbove) {
			p.demoteHeader()
		}
	}
	if err := p.checkTitles(first); err != nil || p.header != nil {
		return cmp.Or(err, p.checkHeader())
	}
	// With no header the columns are the axes in order. No title may say otherwise,
	// least of all one that heads the columns by having a cell for each.
	for i, title := range p.titles {
		named := findHeader(title.line, p.axes)
		own := title.split(title.ownSeparator(), true)
		width := len(own.filled())
		heads := width == p.axes && title.number == first.number-1
		if own.separator == first.separator {
			heads = width == p.axes || width == len(first.filled())
		}
		if named == nil && heads {
			p.swapped = cmp.Or(checkNotBoxes(own, p.axes), p.swapped, checkUnnamed(own, p.axes))
		}
		// Words with a space between them, such as "Blocked cells", are a title, unless they stand
		// right above rows that are split by spaces too. So is a text within one cell of a spreadsheet.
		isTitle := title.inOneCell || own.separator == ' ' && (first.separator != ' ' || title.number < first.number-1)
		if named == nil && heads && !isTitle && i == len(p.titles)-1 {
			p.swapped = cmp.Or(p.swapped, checkNamesAnOrder(own, p.axes))
		}
		p.swapped = cmp.Or(p.swapped, p.checkOrder(named), checkRowNotFirst(title.line, p.axes))
	}
	return p.swapped
}

// checkOrder refuses a title or a comment that lists the axes out of order.
func (p *pointReader) checkOrder(h *header) error {
	if h == nil || slices.IsSorted(h.columns) {
		return nil
	}
	return errOtherOrder(h.line, p.axes)
}

// checkHeader refuses a faulty header, and any text between it and the points.
func (p *pointReader) checkHeader() error {
	h := p.header
	if h == nil {
		return nil
	}
	if h.err == nil && len(p.titles) > h.titlesAbove {
		return p.damaged(&p.titles[h.titlesAbove])
	}
	return h.err
}

// checkTitles refuses a title that is really a damaged row. That is one that
// splits as the first point does and holds a number, or that resemblesPoint.
func (p *pointReader) checkTitles(first *record) error {
	for _, title := range p.titles {
		cells := title.split(first.separator, true).filled()
		if (len(cells) == len(first.filled()) && slices.ContainsFunc(cells, isNumeric)) || resemblesPoint(&title, p.axes) {
			return p.damaged(&title)
		}
		if len(cells) == len(first.filled()) && slices.ContainsFunc(cells, isRange) {
			p.boxTitle = cmp.Or(p.boxTitle, p.damaged(&title))
		}
	}
	return nil
}

// resemblesPoint recognises a damaged row that doesn't split as the data does.
func resemblesPoint(row *record, axes int) bool {
	cells := row.filled()
	others := slices.DeleteFunc(slices.Clone(cells), isNumeric)
	numbers := len(cells) - len(others)
	hasLetter := strings.ContainsFunc(row.text, unicode.IsLetter)
	switch {
	case len(cells) == 0:
		return false
	case numbers >= axes && (isNumeric(cells[0]) || len(others) == 1) && (axes > 1 || row.separator != ' '): // 1,2,rock
	case len(cells) == axes && isNumeric(cells[0]) && row.separator != ' ': // 1;q
	case len(slices.DeleteFunc(others, isGarbled)) == 0 && (len(cells) == axes || numbers > 0 || hasLetter): // NaN,NaN or 1x,2x
	default: // 1:2, but not three numbers, which may be a date
		return axes == 2 && !hasLetter &&
			len(strings.FieldsFunc(row.text, func(r rune) bool { return !unicode.IsDigit(r) })) == 2
	}
	return true
}

// isGarbled recognises what is left of a number: a word for a missing value,
// letters that look like digits, or digits with at most one ASCII letter. A name
// such as V1 is none of these.
func isGarbled(cell string) bool {
	name := bareName(cell)
	letters := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	return slices.Contains([]string{"nan", "na", "n/a", "null", "none", "inf", "-inf", "?"}, name) ||
		(cell != "" && strings.Trim(cell, "0123456789lIO") == "") ||
		(len(letters) <= 1 && strings.ContainsFunc(name, unicode.IsDigit) && (name[0] <= '9' || !isName(name)))
}

func (p *pointReader) damaged(row *record) error {
	if p.given && p.header != nil && !p.header.fits(row) {
		return p.errWidth(row)
	}
	cause := "it is not " + counted(p.axes, "integer")
	if words := slices.DeleteFunc(slices.Clone(row.filled()), isData); len(words) > 0 && len(row.filled()) == p.axes {
		cause = fault.Quote(words[0]) + " is not a number"
	}
	return row.errorf("is a damaged row: %s; "+
		"correct it, put # before a title, or pick the columns with a header that names %s", cause, axisList(p.axes))
}

// checkNoPoints accepts a file without points only if it has a header or no text.
func (p *pointReader) checkNoPoints() error {
	if p.given && len(p.titles) <= 1 { // the one title is the file's own header
		return p.checkTitles(&record{})
	}
	if p.given || p.header != nil && p.header.isSentence() {
		p.demoteHeader()
	}
	if err := p.checkTitles(&record{}); err != nil || p.header != nil || len(p.titles) == 0 {
		return cmp.Or(err, p.checkHeader())
	}
	title := p.titles[0]
	return cmp.Or(title.checkUnicode(), title.errorf("is not a point, and no point follows; "+
		"write %s a line, or name the columns %s in a header",
		counted(p.axes, "integer"), axisList(p.axes)))
}
