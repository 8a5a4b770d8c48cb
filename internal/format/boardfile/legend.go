package boardfile

import (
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
)

// emojiSelector follows some symbols invisibly, and is no cell.
const emojiSelector = "\ufe0f"

// A legend says what the symbols of a map mean.
type legend struct {
	walls   string // the user's own, if any; then all other symbols are open
	symbols symbolsFor
	ascii   [utf8.RuneSelf]meaning
	tables  symbolTables
}

// newLegend returns the legend of a format's usual symbols, or of the user's
// walls. With those, only S and E remain as markers.
func newLegend(usual symbolsFor, walls string) *legend {
	l := &legend{walls: strings.ReplaceAll(textio.Fold(walls), emojiSelector, ""), symbols: usual}
	if walls != "" {
		l.symbols = symbolsFor{wall: l.walls, start: strings.TrimRight(usual[start], "Aa"), target: strings.TrimRight(usual[target], "BbFfGg")}
	}
	for c := range rune(utf8.RuneSelf) {
		if walls != "" && ' ' <= c && c <= '~' {
			l.ascii[c] = open
		}
		for m, symbols := range l.symbols {
			if strings.ContainsRune(symbols, c) && !isControl(c) {
				l.ascii[c] = meaning(m)
			}
		}
		// A row with punctuation must be split before its cells are known.
		if l.ascii[c] >= open && !strings.ContainsRune(separators+`"'`, c) {
			l.tables.plain.add(byte(c))
		}
		if l.ascii[c] == wall {
			l.tables.wall.add(byte(c))
		}
	}
	return l
}

func (l *legend) meaning(r rune) meaning {
	switch {
	case r < utf8.RuneSelf:
		return l.ascii[r]
	case l.walls == "" || r == utf8.RuneError:
		return unknown
	case strings.ContainsRune(l.walls, r):
		return wall
	}
	return open
}
