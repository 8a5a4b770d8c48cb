package textio

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold undoes what input methods and word processors do to ASCII. It replaces
// full-width forms, minus signs, unusual spaces and curly quotes, one rune by
// one rune, so "（８，−４）" becomes "(8,-4)". A byte that isn't UTF-8 becomes U+FFFD.
func Fold(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.Map(foldRune, text)
		}
	}
	return text
}

func foldRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case strings.ContainsRune("−‐‑‒–﹣", r):
		return '-'
	case r == '、':
		return ','
	case r == '“' || r == '”':
		return '"'
	case r == '‘' || r == '’':
		return '\''
	case unicode.Is(unicode.Zs, r), r == '\u200b', r == '\ufeff':
		// U+FEFF is left where files with byte-order marks were joined.
		return ' '
	}
	return r
}
