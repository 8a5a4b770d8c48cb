package boardfile

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// headNumbers returns the integers of a line that could be a size line, or a
// line of a listed map. Since # is also a wall, only words make it a comment.
func headNumbers(l line) ([]int, error) {
	const longest = 1000
	if len(textio.TrimBlanks(l.text)) > longest {
		return nil, nil
	}
	if _, comment, found := strings.Cut(l.folded(), "#"); found && !hasWord(comment) {
		return nil, nil
	}
	return textio.AppendInts(nil, l.text)
}

// hasWord reports whether text has a letter that is none of a map's usual symbols.
func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) && !strings.ContainsRune("XSAEBFG", unicode.ToUpper(r))
	})
}

// sizeLine returns the size that the first line of the look-ahead declares, or
// nil if that line is a row.
func sizeLine(src *source, l *legend) *promise {
	lines := nonBlank(src.ahead)
	sizes, err := headNumbers(lines[0])
	if err != nil || len(sizes) == 0 || len(sizes) > 2 || slices.Min(sizes) < 1 || opensList(lines[0], l) {
		return nil
	}
	p := &promise{height: sizes[0], width: sizes[len(sizes)-1], line: lines[0].number, by: "the size line " + lines[0].quoted()}
	var splitter rowSplitter
	first, err := splitter.symbols(lines[0].text)
	if err != nil {
		return p
	}
	rows := make([]string, len(lines)-1)
	for i := range rows {
		rows[i], _ = splitter.symbols(lines[i+1].text) // a bad row is reported when it is read
	}
	if isFirstRow(first, len(sizes) == 1, rows, p, l) {
		return nil
	}
	return p
}

// isFirstRow judges whether the symbols of a line that could declare size p
// are rather a row of digits like those below it.
func isFirstRow(first string, packed bool, rows []string, p *promise, l *legend) bool {
	only := func(row, symbols string) bool { return strings.Trim(row, symbols) == "" }
	all := func(symbols string) bool {
		return !slices.ContainsFunc(rows, func(row string) bool { return !only(row, symbols) })
	}
	binary := only(first, "01"+l.walls)
	if len(rows) == 0 {
		return binary || (packed && len(first) > 2)
	}
	width := utf8.RuneCountInString(rows[0])
	switch {
	case width != len(first):
		return first[0] == '0' && width != p.width // a ragged map, as sizes aren't padded
	case only(first, "01") && all("01"):
		return true
	case width == p.width && len(rows) >= min(p.height, sampleLines-1) && len(rows) <= p.height:
		return false
	case packed && len(first) > 2:
		return true
	}
	return (binary || (packed && len(first) > 1)) && all("0123456789SsAaEeBbFfGg"+l.walls)
}

func nonBlank(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), line.isBlank)
}

func (l line) isBlank() bool {
	rest := bytes.TrimLeft(l.text, " \t,;\"")
	return len(rest) == 0 || (rest[0] >= utf8.RuneSelf && isBlank(l.folded()))
}
