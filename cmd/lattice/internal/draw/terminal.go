package draw

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Terminal draws boards as text. Colour only adds emphasis: the characters are
// the same without it.
type Terminal struct {
	Columns, Rows int
	Colour        bool
}

// A style is the parameters of the ANSI escape sequence ESC [ … m, which sets how text
// looks: 1 is bold, 2 faint, 31 red, 32 green and 33 yellow.
type style string

const (
	plainStyle style = ""
	faintStyle style = "2"
	boldStyle  style = "1"
	markStyle  style = "1;32"
	horseStyle style = "1;31"
	trailStyle style = "1;33"
)

// The symbols that stand in a cell in place of a count or a shade.
const (
	blockedSymbol    = "#"
	controlledSymbol = "x"   // a knight's move from a horse
	speckSymbol      = "+"   // a bin with a blocked point
	trailedSymbol    = "o"   // on a trail
	edgeSymbols      = "| -" // a closed edge, between two cells of a row or of a column
	unknownSymbol    = "."   // a count that was left out because no path passes the point
)

// span is text in one style.
type span struct {
	text  string
	style style
}

func width(text string) int { return utf8.RuneCountInString(text) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// page collects lines of text.
type page struct {
	Terminal
	text []byte
	used int // the columns that flow has filled on the current line
}

func (p *page) add(spans ...span) {
	for _, s := range spans {
		if p.Colour && s.style != plainStyle && s.text != "" {
			p.text = fmt.Appendf(p.text, "\x1b[%sm%s\x1b[0m", s.style, s.text)
		} else {
			p.text = append(p.text, s.text...)
		}
	}
}

func (p *page) addRight(s span, columns int) { p.add(span{text: spaces(columns - width(s.text))}, s) }

// endLine adds the spans, and ends the line without trailing spaces.
func (p *page) endLine(spans ...span) {
	p.add(spans...)
	p.text = append(bytes.TrimRight(p.text, " "), '\n')
	p.used = 0
}

// flow adds a symbol, a text and a gap. It starts a new line first if the symbol and the text
// don't fit on this one.
func (p *page) flow(symbol span, text string, gap int) {
	needed := width(symbol.text) + width(text)
	if p.used > 0 && p.used+needed > p.Columns {
		p.endLine()
	}
	p.add(symbol, span{text: text + spaces(gap)})
	p.used += needed + gap
}

// paragraph writes text, wrapped to the terminal.
func (p *page) paragraph(text string) {
	for word := range strings.FieldsSeq(text) {
		p.flow(span{}, word, 1)
	}
	p.endLine()
}

// key explains a symbol.
type key struct {
	symbol  span
	meaning string
}

func (p *page) legend(keys []key) {
	const gap = 3 // spaces between keys
	for _, k := range keys {
		p.flow(k.symbol, " "+k.meaning, gap)
	}
	p.endLine()
}

func roleSpan(letters string) span {
	if letters == string(Horse) {
		return span{letters, horseStyle}
	}
	return span{letters, markStyle}
}

// symbolKeys explains the roles, and those of the other symbols that are in use.
func symbolKeys(b *Board, used map[string]bool, others ...key) (keys []key) {
	for _, role := range roles {
		if b.hasRole(role.Role) {
			keys = append(keys, key{roleSpan(string(role.Role)), role.name})
		}
	}
	for _, k := range append([]key{{span{controlledSymbol, horseStyle}, "controlled by a horse"}}, others...) {
		if used[k.symbol.text] {
			keys = append(keys, k)
		}
	}
	return keys
}

// corner names the axes, as in y\x.
func corner(right, down Axis) string {
	if down.Name == "" {
		return right.Name
	}
	return down.Name + `\` + right.Name
}

// marginWidth returns the columns that the labels of the rows take.
func marginWidth(right, down Axis) int { return max(width(corner(right, down)), down.labelLength()) }

func rowLabel(down Axis, row int) span {
	if down.Name == "" {
		return span{}
	}
	return span{strconv.Itoa(down.Coordinate(row)), faintStyle}
}

// trailedCells reports for each cell whether a trail lands in it.
func (b *Board) trailedCells() []bool {
	trailed := make([]bool, len(b.Cells))
	for _, trail := range b.Trails {
		for _, spot := range trail.Spots {
			trailed[b.index(spot)] = true
		}
	}
	return trailed
}

// Text draws a board: its counts if it has them, or else its heat.
func (t Terminal) Text(b *Board) []byte {
	const mostListed = 10 // of more paths than this, none is written out under the board
	p := &page{Terminal: t}
	if b.HasCounts {
		p.counts(b)
	} else {
		p.heatMap(b)
	}
	note := b.edgesNote(func(e Edge) bool {
		_, _, beside := b.between(e.Ends)
		return beside && b.HasCounts
	})
	if note != "" {
		p.paragraph(note)
	}
	if b.Cropped {
		p.paragraph(croppedNote)
	}
	if !b.HasCounts {
		p.paragraph(noCountsNote)
	}
	for i, trail := range b.Trails {
		if trail.Text != "" && len(b.Trails) <= mostListed {
			p.endLine(span{text: fmt.Sprintf("Path %d: %s", i+1, trail.Text)})
		}
	}
	asItIs := func(digits string) string { return digits }
	p.endLine(span{b.headline(asItIs, func(exponent int) string { return "^" + strconv.Itoa(exponent) }), boldStyle})
	return p.text
}
