package draw

import (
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

// style is the parameters of an ANSI "select graphic rendition".
type style string

const (
	plainStyle style = ""
	faintStyle style = "2"
	boldStyle  style = "1"
	markStyle  style = "1;32"
	horseStyle style = "1;31"
	trailStyle style = "1;33"
)

const (
	wallSymbol       = "#"
	controlledSymbol = "x"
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

func (p *page) endLine() {
	for len(p.text) > 0 && p.text[len(p.text)-1] == ' ' {
		p.text = p.text[:len(p.text)-1]
	}
	p.text = append(p.text, '\n')
}

// paragraph writes text, wrapped to the terminal.
func (p *page) paragraph(text string) {
	used := 0
	for word := range strings.FieldsSeq(text) {
		if used > 0 && used+width(word) > p.Columns {
			p.endLine()
			used = 0
		}
		p.add(span{text: word + " "})
		used += width(word) + 1
	}
	p.endLine()
}

// key explains a symbol.
type key struct {
	symbol  span
	meaning string
}

func (p *page) legend(keys []key) {
	const gap = 3
	used := 0
	for _, k := range keys {
		needed := width(k.symbol.text) + 1 + width(k.meaning)
		if used > 0 && used+needed > p.Columns {
			p.endLine()
			used = 0
		}
		p.add(k.symbol, span{text: " " + k.meaning + spaces(gap)})
		used += needed + gap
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

func marginWidth(right, down Axis) int { return max(width(corner(right, down)), down.labelLength()) }

func rowLabel(down Axis, row int) span {
	if down.Name == "" {
		return span{}
	}
	return span{strconv.Itoa(down.Coordinate(row)), faintStyle}
}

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
	const mostListed = 10
	p := &page{Terminal: t}
	if b.HasCounts {
		p.counts(b)
	} else {
		p.heatMap(b)
	}
	if b.Cropped {
		p.paragraph(croppedNote)
	} else if !b.HasCounts && !b.binned() {
		p.paragraph("The counts don't fit here; lattice table lists them.")
	}
	for i, trail := range b.Trails {
		if trail.Text != "" && len(b.Trails) <= mostListed {
			p.add(span{text: fmt.Sprintf("Path %d: %s", i+1, trail.Text)})
			p.endLine()
		}
	}
	asItIs := func(digits string) string { return digits }
	p.add(span{b.headline(asItIs, func(exponent int) string { return "^" + strconv.Itoa(exponent) }), boldStyle})
	p.endLine()
	return p.text
}
