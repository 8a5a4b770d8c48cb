package boardfile

import (
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A record is a line of a point file with its cells. It may also be several
// lines that a quoted cell joins, or a group in brackets, which has no text.
type record struct {
	line
	cells     []string
	separator byte
	inOneCell bool // the text was the first of a spreadsheet's cells, and the others were empty
}

// filled returns the cells without the empty ones that trailing separators leave.
func (r *record) filled() []string { return textio.TrimEmpty(r.cells) }

// errorf is line.errorf, but shows a group as its cells.
func (r *record) errorf(format string, args ...any) error {
	if r.text == "" {
		return line{text: "[" + strings.Join(r.cells, ", ") + "]", number: r.number}.errorf(format, args...)
	}
	return r.line.errorf(format, args...)
}

// splitAt overwrites the cells with those that a separator gives.
func (r *record) splitAt(separator byte, comments bool) (quoting textio.Quoting) {
	text := r.text
	if separator == '|' {
		text = strings.TrimPrefix(textio.TrimBlanks(text), "|")
	}
	r.separator = separator
	r.cells, quoting = textio.Dialect{Separator: separator, Comments: comments}.AppendCells(r.cells[:0], text)
	return quoting
}

// split returns a line's cells in memory of their own.
func (l line) split(separator byte, comments bool) *record {
	r := &record{line: l}
	r.splitAt(separator, comments)
	return r
}

// ownSeparator returns the separator that a line uses, judged by itself. A
// table in Markdown uses |.
func (l line) ownSeparator() byte {
	separator := textio.Dialect{Comments: true}.Detect(l.text).Separator
	bar := strings.IndexByte(l.text, '|')
	if bar == 0 || (bar > 0 && separator == ' ' && !strings.Contains(l.text[:bar], "#")) {
		return '|'
	}
	return separator
}

// split fills p.row from a line. It prefers the header's separator, since a note
// may hold any of the others.
func (p *pointReader) split(next line) error {
	row, h := &p.row, p.header
	row.line, row.inOneCell = next, false
	separator := next.ownSeparator()
	if p.given && !p.started {
		h.separator = separator
	}
	if h != nil && p.started {
		separator = h.separator
	}
	if row.splitAt(separator, true) == textio.Unclosed && (separator != ' ' || next.text[0] == '"') {
		row.text = p.joinLines(next.text)
		last := separator
		if last == ' ' {
			last = row.ownSeparator()
		}
		if row.splitAt(last, true) != textio.Paired {
			return next.errorf("has a quote that is never closed; close or remove it")
		}
	}
	if h != nil {
		if separator == h.separator && h.fits(row) {
			return nil
		}
		// In a column of notes, # may be just a character.
		for _, comments := range []bool{true, false} {
			row.splitAt(h.separator, comments)
			if h.fits(row) && (comments || h.width > p.axes) {
				return nil
			}
		}
		row.splitAt(row.ownSeparator(), true)
	}
	if len(row.filled()) == 1 && p.axes > 1 && strings.HasPrefix(textio.TrimBlanks(row.text), `"`) {
		// A spreadsheet quotes a whole point that stood in one cell.
		row.text, row.inOneCell = strings.Trim(row.cells[0], openers+closers), len(row.cells) > 1
		row.splitAt(row.ownSeparator(), true)
	}
	if row.separator == '\t' && (h == nil || !h.fits(row)) {
		row.cells = slices.DeleteFunc(row.cells, func(cell string) bool { return cell == "" }) // tabs that only align
	}
	return nil
}

// joinLines adds to text the following lines, up to the one that closes its quote.
func (p *pointReader) joinLines(text string) string {
	joined := []byte(text)
	for next, ok := p.src.next(); ok && len(joined) <= fault.MaxLineBytes; next, ok = p.src.next() {
		joined = append(joined, " "+next.text...)
		if strings.Count(next.text, `"`)%2 == 1 {
			break
		}
	}
	return string(joined)
}
