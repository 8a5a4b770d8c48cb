package boardfile

import (
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// record is a line of a point file, or several that a quoted cell joins.
type record struct {
	text      string // folded; empty for a group in brackets
	number    int
	cells     []string
	separator byte
}

func (r record) quoted() string {
	if r.text == "" {
		return fault.Quote("[" + strings.Join(r.cells, ", ") + "]")
	}
	return fault.Quote(textio.TrimBlanks(r.text))
}

func (r record) errorf(format string, args ...any) error {
	return atLine(r.number, fault.Invalidf(format, args...))
}

// split finds the cells of a line, as the header has them if that fits.
func (p *pointReader) split(text string) (record, error) {
	row := record{text: text, number: p.src.number}
	own := dialectOf(text)
	dialect := own
	if p.header != nil && p.started {
		dialect.Separator = p.header.separator
	}
	if p.splitAs(&row, dialect) == textio.Unclosed && (dialect.Separator != ' ' || text[0] == '"') {
		if err := p.joinLines(&row, dialect); err != nil {
			return row, err
		}
		own = dialectOf(row.text)
	}
	if h := p.header; h != nil {
		if h.fits(row.cells) && dialect.Separator == h.separator {
			return row, nil
		}
		// In a column of notes, # may be just a character.
		for _, comments := range []bool{true, false} {
			if p.splitAs(&row, textio.Dialect{Separator: h.separator, Comments: comments}); h.fits(row.cells) && (comments || h.width > p.axes) {
				return row, nil
			}
		}
		p.splitAs(&row, own)
	}
	if cells := textio.TrimEmpty(row.cells); len(cells) == 1 && p.axes > 1 && strings.HasPrefix(textio.TrimBlanks(row.text), `"`) {
		// A spreadsheet quotes a whole point that stood in one cell.
		row.text = strings.Trim(cells[0], openers+closers)
		p.splitAs(&row, dialectOf(row.text))
	}
	if row.separator == '\t' && (p.header == nil || !p.header.fits(row.cells)) {
		row.cells = slices.DeleteFunc(row.cells, func(cell string) bool { return cell == "" }) // tabs that align
	}
	return row, nil
}

func dialectOf(text string) textio.Dialect {
	dialect := textio.Dialect{Comments: true}.Detect(text)
	if bar := strings.IndexByte(text, '|'); bar == 0 || (bar > 0 && dialect.Separator == ' ' && !strings.Contains(text[:bar], "#")) {
		dialect.Separator = '|'
	}
	return dialect
}

func (p *pointReader) splitAs(row *record, dialect textio.Dialect) (quoting textio.Quoting) {
	p.cells, quoting = appendCells(p.cells[:0], row.text, dialect)
	row.cells, row.separator = p.cells, dialect.Separator
	return quoting
}

func appendCells(cells []string, text string, dialect textio.Dialect) ([]string, textio.Quoting) {
	if dialect.Separator == '|' {
		text = strings.TrimPrefix(textio.TrimBlanks(text), "|")
	}
	return dialect.AppendCells(cells, text)
}

// joinLines completes a row whose quoted cell holds line breaks.
func (p *pointReader) joinLines(row *record, dialect textio.Dialect) error {
	var joined strings.Builder
	joined.WriteString(row.text)
	for closed := false; !closed; {
		next, ok := p.src.next()
		if !ok || joined.Len() > fault.MaxLineBytes {
			break
		}
		text := textio.Fold(string(next))
		joined.WriteString(" " + text)
		closed = strings.Count(text, `"`)%2 == 1
	}
	first := *row
	if row.text = joined.String(); dialect.Separator == ' ' {
		dialect = dialectOf(row.text)
	}
	if p.splitAs(row, dialect) != textio.Paired {
		return first.errorf("a quote in %s is never closed; close or remove it", first.quoted())
	}
	return nil
}
