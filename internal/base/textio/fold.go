package textio

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold turns what input methods and word processors make of ASCII back into
// it, rune for rune: full-width forms, minus signs, spaces and curly quotes.
func Fold(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.Map(foldRune, text)
		}
	}
	return text
}

func foldRune(r rune) rune {
	switch r {
	case '−', '‐', '‑', '‒', '–', '﹣':
		return '-'
	case '、':
		return ','
	case '“', '”':
		return '"'
	case '‘', '’':
		return '\''
	case '\u200b', '\ufeff': // a zero-width space, and the byte-order mark of a file joined to another
		return ' '
	}
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}
