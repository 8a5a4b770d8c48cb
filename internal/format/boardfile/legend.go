package boardfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// A meaning is what a symbol of a map stands for.
type meaning uint8

const (
	unknown meaning = iota
	start
	target
	open
	wall
)

// symbolsFor lists the symbols of each meaning. If a symbol is listed twice, the
// later meaning wins.
type symbolsFor [wall + 1]string

var (
	drawnSymbols    = symbolsFor{open: ".0", wall: "#*@Xx1", start: "SsAa", target: "EeBbFfGg"}
	movingAISymbols = symbolsFor{open: ".GS", wall: "@OTW"}
	endNames        = symbolsFor{start: "start", target: "target"}
)

// emojiSelector follows some symbols invisibly, and is no cell.
const emojiSelector = "\ufe0f"

// bareSymbols returns a list of symbols as a map's rows will have them.
func bareSymbols(text string) string { return strings.ReplaceAll(textio.Fold(text), emojiSelector, "") }

// A legend says what the symbols of a map mean.
type legend struct {
	walls   string // the user's own, if any; then all other symbols are open
	own     string // those, and the user's markers
	symbols symbolsFor
	demoted symbolsFor // the usual markers that the user's walls make open cells
	ascii   [utf8.RuneSelf]meaning
	tables  symbolTables
}

// newLegend returns the legend of a format's usual symbols, and of the user's. With the
// user's walls, only S and E remain as markers. With the user's markers, the usual ones are open.
func newLegend(usual symbolsFor, o MapOptions) *legend {
	l := &legend{walls: o.Walls, own: o.Walls + o.Markers, symbols: usual}
	if o.Walls != "" {
		l.symbols = symbolsFor{wall: o.Walls, start: without(usual[start], "Aa"), target: without(usual[target], "BbFfGg")}
		for _, end := range []meaning{start, target} {
			l.demoted[end] = without(usual[end], l.symbols[end]+o.Walls)
		}
	}
	if markers := []rune(o.Markers); len(markers) > 0 {
		l.demoted, l.symbols = symbolsFor{}, symbolsFor{
			start: string(markers[0]), target: string(markers[1]),
			open: without(l.symbols[open]+l.symbols[start]+l.symbols[target], o.Markers), wall: without(l.symbols[wall], o.Markers),
		}
	}
	for c := range rune(utf8.RuneSelf) {
		if o.Walls != "" && ' ' <= c && c <= '~' {
			l.ascii[c] = open
		}
		if m := l.symbols.meaning(c); m != unknown && !isControl(c) {
			l.ascii[c] = m
		}
		// A row with punctuation must be split before its cells are known.
		if l.ascii[c] >= open && !strings.ContainsRune(separators+`"'`, c) && l.demoted.meaning(c) == unknown {
			l.tables.plain.add(byte(c))
		}
		if l.ascii[c] == wall {
			l.tables.wall.add(byte(c))
		}
	}
	return l
}

func without(symbols, others string) string {
	return string(slices.DeleteFunc([]rune(symbols), func(r rune) bool { return strings.ContainsRune(others, r) }))
}

func (s *symbolsFor) meaning(r rune) meaning {
	m := wall
	for m > unknown && !strings.ContainsRune(s[m], r) {
		m--
	}
	return m
}

func (l *legend) meaning(r rune) meaning {
	switch {
	case r < utf8.RuneSelf:
		return l.ascii[r]
	case r == utf8.RuneError:
		return unknown
	case l.walls == "":
		return l.symbols.meaning(r)
	}
	return cmp.Or(l.symbols.meaning(r), open)
}
