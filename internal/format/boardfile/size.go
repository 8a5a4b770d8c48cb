package boardfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// A mapSize is the size that a map declares, and the line that declares it.
type mapSize struct {
	height, width int
	isOneNumber   bool // the line gives only the side of a square
	line          line
}

func (p *mapSize) String() string {
	return fmt.Sprintf("the size line (line %d) gives height %d and width %d", p.line.number, p.height, p.width)
}

// headNumbers returns the integers of a line that could be a size line, or a
// line of a listed map. Since # is also a wall, it starts a comment here only if
// a letter follows that is none of a map's usual symbols.
func headNumbers(l line) ([]int, error) {
	const longest = 1000 // bytes; a longer line is a row, and not worth parsing
	_, comment, found := strings.Cut(l.text, "#")
	isText := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune("XSAEBFG", unicode.ToUpper(r)) }
	if len(textio.TrimBlanks(l.text)) > longest || (found && !strings.ContainsFunc(comment, isText)) {
		return nil, nil
	}
	return textio.AppendInts(nil, []byte(l.text))
}

// parseSize reads a line of the form HEIGHT WIDTH, or just the side of a square. It returns nil for any other line.
func parseSize(l line) *mapSize {
	sides, err := headNumbers(l)
	if err != nil || len(sides) == 0 || len(sides) > 2 || slices.Min(sides) < 1 {
		return nil
	}
	return &mapSize{height: sides[0], width: sides[len(sides)-1], isOneNumber: len(sides) == 1, line: l}
}

// sizeLine returns the size that the first of a sample's non-blank lines
// declares, or nil if that line is a row.
func sizeLine(lines []line, l *legend) *mapSize {
	p := parseSize(lines[0])
	if p == nil || opensList(lines[0], l) {
		return nil
	}
	rows := make([]string, len(lines))
	for i := range rows {
		rows[i], _ = l.splitter().symbols(lines[i].text) // a bad row is reported when it is read
	}
	if rows[0] != "" && isFirstRow(rows[0], rows[1:], p, l) {
		return nil
	}
	return p
}

// isFirstRow reports whether a line that could declare the size p, such as 10 or 1 1, is rather a row
// of digits like the rows below it. first is the line's symbols.
func isFirstRow(first string, rows []string, p *mapSize, l *legend) bool {
	only := func(text, symbols string) bool { return strings.Trim(text, symbols) == "" }
	binary, packed := only(first, "01"+l.own), p.isOneNumber
	if len(rows) == 0 {
		return binary || (packed && len(first) > 2)
	}
	width, below := utf8.RuneCountInString(rows[0]), strings.Join(rows, "")
	switch {
	case width != len(first):
		return first[0] == '0' && width != p.width // a ragged map, since nobody pads a size with zeros
	case only(first+below, "01"):
		return true // equal rows of 0 and 1 have no size line
	case width == p.width && len(rows) >= min(p.height, sampleLines-1) && len(rows) <= p.height:
		return false // the size agrees with the sample
	case packed && len(first) > 2:
		return true
	}
	return (binary || (packed && len(first) > 1)) && only(below, "0123456789SsAaEeBbFfGg"+l.own)
}
