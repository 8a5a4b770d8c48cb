package boardfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A line above the data is a title, a header or a damaged row, and only the
// first point can tell which. These limits bound what is kept until then.
const (
	mostTitles   = 1000
	longestTitle = 1 << 20
)

func isNumeric(cell string) bool {
	cell = strings.Trim(cell, openers+closers+" ")
	return textio.IsNumber(cell) || textio.IsCommaNumber(cell)
}

func isComment(row record) bool { return strings.HasPrefix(row.text, "#") }

// noteComment looks for comments that may not be meant as comments.
func (p *pointReader) noteComment(text string) error {
	row := record{text: text, number: p.src.number}
	if textio.IsSheetError(text) {
		return row.errorf("%s starts with a spreadsheet's error; correct or remove the row", row.quoted())
	}
	if p.started || len(p.above) >= mostTitles || len(text) > longestTitle {
		return nil
	}
	if h := p.header; h != nil {
		row.cells, _ = appendCells(nil, text, textio.Dialect{Separator: h.separator})
		if p.hidden == nil && !slices.Contains(h.columns, 0) && h.takes(row) {
			p.hidden = &row
		}
		return nil
	}
	// Spreadsheets call a column of row numbers "#".
	if h := findHeader(row, p.axes); h != nil && h.cells[0] == "#" && h.separator != ' ' && !h.loose {
		p.header = h
	} else if reordersAxes(text, p.axes) || p.reordersNames(text) {
		p.above = append(p.above, row)
	}
	return nil
}

// reordersNames recognises a commented header such as "# y_pos x_pos".
func (p *pointReader) reordersNames(comment string) bool {
	names := strings.FieldsFunc(comment, func(r rune) bool { return strings.ContainsRune(separators+"#", r) })
	h := headerOf(record{cells: names}, p.axes)
	return h != nil && h.width == p.axes && !slices.IsSorted(h.columns)
}

// takes reports whether a row fits the header and has a number for some axis.
func (h *header) takes(row record) bool {
	return h.fits(row.cells) && slices.ContainsFunc(h.columns, func(column int) bool { return isNumeric(row.cells[column]) })
}

// addFirst takes each line until one is a point.
func (p *pointReader) addFirst(row record) error {
	if len(row.text) > longestTitle {
		return p.addSettled(row)
	}
	h := p.header
	if h != nil {
		h.allowPrintedIndex(row)
	}
	if h == nil || !h.takes(row) {
		if found := findHeader(row, p.axes); found != nil {
			p.demoteHeader()
			p.header = found
			return nil
		}
		if slices.ContainsFunc(row.cells, func(cell string) bool { return cell != "" && !isNumeric(cell) }) {
			row.cells = slices.Clone(row.cells)
			if p.above = append(p.above, row); len(p.above) > mostTitles {
				return p.checkNoPoints()
			}
			return nil
		}
	}
	return p.addSettled(row)
}

func (p *pointReader) addSettled(row record) error {
	if err := p.settle(row); err != nil {
		return err
	}
	if err := p.add(row); err != nil {
		return err
	}
	if p.header == nil && len(p.above) == 0 && p.axes > 1 && areLabels(row.cells) {
		row.cells = nil
		p.labels = &row
	}
	return nil
}

// allowPrintedIndex makes room for the index of a printed data frame, which
// stands to the left of the header's first name.
func (h *header) allowPrintedIndex(row record) {
	if h.separator != ' ' || row.separator != ' ' || len(row.cells) != h.width+1 || h.width != len(h.cells) {
		return
	}
	indexEnd := strings.Index(row.text, row.cells[0]) + len(row.cells[0])
	if indent := len(h.text) - len(strings.TrimLeft(h.text, " ")); indexEnd < indent {
		h.width++
		for axis := range h.columns {
			h.columns[axis]++
		}
	}
}

// demoteHeader makes a title of the line that seemed to be the header.
func (p *pointReader) demoteHeader() {
	if p.header != nil {
		p.above, p.header = append(p.above, p.header.record), nil
		slices.SortFunc(p.above, func(a, b record) int { return a.number - b.number })
	}
}

// below returns the lines that were taken for titles but follow the header.
func (p *pointReader) below() []record {
	i := slices.IndexFunc(p.above, func(title record) bool { return title.number > p.header.number })
	if i < 0 {
		return nil
	}
	return p.above[i:]
}

// settle judges the lines above the first point.
func (p *pointReader) settle(first record) error {
	p.started = true
	if h := p.header; h != nil && len(textio.TrimEmpty(first.cells)) == p.axes {
		wordy := !h.fits(first.cells) && (h.separator != first.separator || (h.separator == ' ' && h.width > p.axes+1))
		if wordy || (h.loose && (len(p.below()) > 0 || !h.fits(first.cells))) {
			p.demoteHeader()
		}
	}
	if err := p.checkTitles(p.above, first); err != nil {
		return err
	}
	if p.header != nil {
		return p.checkHeader()
	}
	for _, title := range p.above {
		if err := p.checkAxisOrder(title, first); err != nil {
			return err
		}
	}
	return nil
}

// checkAxisOrder refuses a line above a file with no header, if it casts doubt
// on reading the columns in the axes' order.
func (p *pointReader) checkAxisOrder(title, first record) error {
	named := findHeader(title, p.axes)
	if isComment(title) || reordersAxes(title.text, p.axes) || (named != nil && !slices.IsSorted(named.columns)) {
		return title.errorf("%s gives the axes in another order than %s, but is no header; put a header just above the points, without #",
			title.quoted(), axisList(p.axes))
	}
	dialect := dialectOf(title.text)
	title.cells, _ = appendCells(nil, title.text, dialect)
	width := len(textio.TrimEmpty(title.cells))
	heads := width == p.axes && title.number == first.number-1
	if dialect.Separator == first.separator {
		heads = width == p.axes || width == len(textio.TrimEmpty(first.cells))
	}
	if named != nil || !heads {
		return nil
	}
	return checkUnnamed(title, p.axes)
}

// checkHeader refuses a faulty header, and any text between it and the points.
func (p *pointReader) checkHeader() error {
	if below := p.below(); len(below) > 0 && p.header.err == nil {
		return p.damaged(below[0])
	}
	return p.header.err
}

func (p *pointReader) checkTitles(titles []record, first record) error {
	for _, title := range titles {
		if isComment(title) {
			continue
		}
		cells, _ := appendCells(nil, title.text, textio.Dialect{Separator: first.separator, Comments: true})
		cells = textio.TrimEmpty(cells)
		sameWidth := len(cells) == len(textio.TrimEmpty(first.cells))
		if (sameWidth && slices.ContainsFunc(cells, isNumeric)) || resemblesPoint(title, p.axes) {
			return p.damaged(title)
		}
	}
	return nil
}

// resemblesPoint recognises a damaged row that doesn't split as the data does,
// or has no whole number left: 1,2,rock or 1:2 or x=1,y=2 or NaN,NaN.
func resemblesPoint(row record, axes int) bool {
	cells := textio.TrimEmpty(row.cells)
	numbers, garbled := 0, 0
	for _, cell := range cells {
		name := bareName(cell)
		letters := len(name) - len(strings.Map(dropLetter, name))
		switch {
		case isNumeric(cell):
			numbers++
		case slices.Contains([]string{"nan", "na", "n/a", "null", "none", "inf", "-inf", "?"}, name),
			cell != "" && strings.Trim(cell, "0123456789lIO") == "",
			letters <= 1 && strings.ContainsFunc(name, unicode.IsDigit) && (letters == 0 || !isName(name) || name[0] <= '9'):
			garbled++
		}
	}
	if len(cells) == 0 {
		return false
	}
	hasLetter := strings.ContainsFunc(row.text, unicode.IsLetter)
	if numbers+garbled == len(cells) && (len(cells) == axes || numbers > 0 || hasLetter) {
		return true
	}
	if len(cells) == axes && row.separator != ' ' && isNumeric(cells[0]) {
		return true
	}
	if numbers >= axes && (isNumeric(cells[0]) || len(cells) == numbers+1) && (axes > 1 || row.separator != ' ') {
		return true
	}
	isGap := func(r rune) bool { return !unicode.IsDigit(r) }
	return !hasLetter && len(strings.FieldsFunc(row.text, isGap)) == axes
}

func dropLetter(r rune) rune {
	if unicode.IsLetter(r) {
		return -1
	}
	return r
}

// damaged explains why a line that is no title is no point either.
func (p *pointReader) damaged(row record) error {
	cause := "it is not " + counted(p.axes, "integer")
	cells := textio.TrimEmpty(row.cells)
	if i := slices.IndexFunc(cells, func(cell string) bool { return !isNumeric(cell) }); i >= 0 && len(cells) > 1 && (p.header == nil || len(cells) == p.axes) {
		cause = fault.Quote(cells[i]) + " is not a number"
	}
	advice := "correct it, or put # before it if it is a title"
	if len(cells) > p.axes && p.header == nil {
		advice = "correct it, put # before a title, or pick the columns with a header that names " + axisList(p.axes)
	}
	return row.errorf("%s is a damaged row: %s; %s", row.quoted(), cause, advice)
}

// checkNoPoints accepts a file without points only if it is plainly empty.
func (p *pointReader) checkNoPoints() error {
	titles := slices.DeleteFunc(slices.Clone(p.above), isComment)
	if i := slices.IndexFunc(titles, func(title record) bool { return resemblesPoint(title, p.axes) }); i >= 0 {
		return p.damaged(titles[i])
	}
	switch {
	case p.hidden != nil:
		return p.hidden.errorf("%s could be a row or a comment, and no other row follows; put quotes around its first cell", p.hidden.quoted())
	case p.header != nil && (p.header.separator != ' ' || p.header.width <= p.axes+1):
		return p.checkHeader()
	}
	p.demoteHeader()
	if titles = slices.DeleteFunc(p.above, isComment); len(titles) == 0 {
		return nil
	}
	if err := checkUnnamed(titles[0], p.axes); err != nil && len(titles[0].cells) >= p.axes {
		return err
	}
	return titles[0].errorf("%s is not a point, and no point follows; write %s a line, or name the columns %s in a header",
		titles[0].quoted(), counted(p.axes, "integer"), axisList(p.axes))
}

// checkLabels refuses 0,1 above 3.0,2.0, which is how pandas heads unnamed
// columns. Above integers that header can't be told from a point.
func (p *pointReader) checkLabels(second record) error {
	labels := p.labels
	p.labels = nil
	if labels == nil || slices.ContainsFunc(second.cells, func(cell string) bool { return !strings.Contains(cell, ".") }) {
		return nil
	}
	return labels.errorf("%s could be a point or the columns' numbers; replace a header with %s, or write the point as the others are",
		labels.quoted(), axisList(p.axes))
}
