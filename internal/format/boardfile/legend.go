package boardfile

import (
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

type meaning uint8

const (
	unknown meaning = iota
	open
	wall
	start
	target
)

// separators part the cells of a row, unless every character is a cell.
const separators = " \t,;"

// emojiSelector follows some symbols invisibly, and is no cell.
const emojiSelector = "\ufe0f"

// legend says what the symbols of a map mean.
type legend struct {
	walls  string // the user's own; then all other symbols are open
	known  string // lists the symbols, for messages
	ascii  [utf8.RuneSelf]meaning
	tables symbolTables
}

func drawnLegend(walls string) *legend {
	if walls != "" {
		l := customLegend(walls)
		l.define("Ss", start)
		l.define("Ee", target)
		l.define(l.walls, wall)
		return l
	}
	l := &legend{known: "open . 0, wall # * @ X 1, start S A, target E B F G"}
	l.define(".0", open)
	l.define("#*@Xx1", wall)
	l.define("SsAa", start)
	l.define("EeBbFfGg", target)
	return l
}

func movingAILegend(walls string) *legend {
	if walls != "" {
		return customLegend(walls)
	}
	l := &legend{known: "open . G S, wall @ O T W"}
	l.define(".GS", open)
	l.define("@OTW", wall)
	return l
}

func customLegend(walls string) *legend {
	l := &legend{walls: strings.ReplaceAll(textio.Fold(walls), emojiSelector, "")}
	for c := byte(' '); c <= '~'; c++ {
		l.set(c, open)
	}
	l.define(l.walls, wall)
	return l
}

func (l *legend) define(symbols string, m meaning) {
	for _, r := range symbols {
		if r < utf8.RuneSelf && !isControl(r) {
			l.set(byte(r), m)
		}
	}
}

func (l *legend) set(c byte, m meaning) {
	l.ascii[c] = m
	// A row with punctuation must be split before its cells are known.
	plain := (m == open || m == wall) && strings.IndexByte(separators+`"'`, c) < 0
	l.tables.plain.set(c, plain)
	l.tables.wall.set(c, m == wall)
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
