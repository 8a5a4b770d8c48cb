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
	movingAISymbols = symbolsFor{open: ".GSgs", wall: "@OTWotw"}
	endNames        = symbolsFor{start: "start", target: "target"}
)

// emojiSelector follows some symbols invisibly, and is no cell.
const emojiSelector = "\ufe0f"

// bareSymbols returns a list of symbols as a map's rows will have them.
func bareSymbols(text string) string { return strings.ReplaceAll(textio.Fold(text), emojiSelector, "") }

// A legend says what the symbols of a map mean.
type legend struct {
	walls   string // the user's own, if any; then any symbol without another meaning is open
	open    string // the user's own
	markers string // the user's own
	own     string // all of those three
	floor   string // the symbols that count as one kind of floor
	blanks  bool   // the map is from a spreadsheet, and its blank cells are the floor
	symbols symbolsFor
	standIns
	ascii [utf8.RuneSelf]meaning
	// tentative is true if a usual marker counts only when the map has it just once. Beside the
	// user's walls, one G is a goal, but many are grass.
	tentative bool
}

// newLegend returns the legend of a format's usual symbols, and of the user's, which win.
func newLegend(usual symbolsFor, o MapOptions) *legend {
	l := &legend{walls: o.Walls, open: o.Open, markers: o.Markers, own: o.Walls + o.Open + o.Markers, floor: ". "}
	l.tentative = o.Walls != "" && o.Markers == ""
	if o.Walls != "" {
		usual[open], usual[wall] = "", ""
	}
	if o.Markers != "" {
		usual[open] += usual[start]
		if utf8.RuneCountInString(o.Markers) > 1 {
			usual[open] += usual[target]
		}
	}
	for m, symbols := range usual {
		l.symbols[m] = without(symbols, l.own)
	}
	l.symbols[open] += o.Open
	l.symbols[wall] += o.Walls
	if markers := []rune(o.Markers); len(markers) > 0 {
		l.symbols[start], l.symbols[target] = string(markers[0]), cmp.Or(string(markers[1:]), l.symbols[target])
	}
	for c := range rune(utf8.RuneSelf) {
		if o.Walls != "" && ' ' <= c && c <= '~' {
			l.ascii[c] = open
		}
		if m := l.symbols.meaning(c); m != unknown && !isControl(c) {
			l.ascii[c] = m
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
