package boardfile

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A rowSplitter finds the symbols of a drawn row, whether packed or split.
type rowSplitter struct {
	verbatim    bool // every character is a cell, as in a maze whose corridors are spaces
	indent, end int  // in such a maze, the spaces before indent and from end on are stray; end may be 0
	cells       []string
	standIns
}

func (l *legend) splitter() *rowSplitter { return &rowSplitter{standIns: l.standIns} }

// symbols returns a rune for each cell of a folded line, or "" if it is blank.
func (s *rowSplitter) symbols(row string) (string, error) {
	text := strings.ReplaceAll(row, emojiSelector, "")
	if s.verbatim {
		return s.cutMargins(text), nil
	}
	text = textio.TrimBlanks(text)
	if !strings.ContainsAny(text, separators+`"'`) {
		return text, nil
	}
	if (line{text: text}).isBlank() {
		return "", nil
	}
	s.cells, _ = textio.Dialect{}.Detect(text).AppendCells(s.cells[:0], text)
	return s.joinCells(textio.TrimEmpty(s.cells))
}

// cutMargins removes the stray spaces on both sides of a maze's row.
func (s *rowSplitter) cutMargins(text string) string {
	if s.end > 0 {
		bare := strings.TrimRight(text, " ")
		text = text[:min(len(bare)+max(s.end-utf8.RuneCountInString(bare), 0), len(text))]
	}
	return text[min(s.indent, leading(text, " ")):]
}

// leading returns how many times a text starts with a character, such as a space or a tab.
func leading(text, character string) int { return len(text) - len(strings.TrimLeft(text, character)) }

// findMargins looks for columns of nothing but spaces beside a maze. They are
// stray if they lie outside its outer wall, which is a column of mostly walls.
// Otherwise they might be corridors, and findMargins returns false.
func (s *rowSplitter) findMargins(lines []line, l *legend) bool {
	indent, end, longest := math.MaxInt, 0, 0
	var walls []int // how many each column has
	for _, row := range lines {
		text, _ := s.symbols(row.text)
		symbols := []rune(text)
		indent = min(indent, leading(text, " "))
		end = max(end, utf8.RuneCountInString(strings.TrimRight(text, " ")))
		longest = max(longest, len(symbols))
		walls = append(walls, make([]int, longest-len(walls))...)
		for x, symbol := range symbols {
			if l.meaning(symbol) == wall {
				walls[x]++
			}
		}
	}
	if end == 0 || l.meaning(' ') == wall {
		return true
	}
	isWall := func(x int) bool { return 2*walls[x] > len(lines) }
	if indent == 1 && !isWall(indent) {
		indent = 0 // too narrow for an indent
	}
	s.indent, s.end = indent, end
	return (indent == 0 || isWall(indent)) && (longest == end || isWall(end-1))
}

// joinCells packs cells that are a symbol each, or one cell that is a whole row.
func (s standIns) joinCells(cells []string) (string, error) {
	if len(cells) == 1 && !strings.ContainsAny(cells[0], separators) {
		return cmp.Or(s[cells[0]], cells[0]), nil
	}
	row := make([]byte, 0, len(cells))
	for x, cell := range cells {
		switch {
		case len(cell) == 1:
			row = append(row, cell[0])
		case utf8.RuneCountInString(cell) == 1:
			row = append(row, cell...)
		case cell == "":
			return "", fault.Invalidf("cell %d of the row is empty; write . or 0 in open cells", x+1)
		default:
			symbol, ok := s.symbolOf(cell)
			if !ok {
				return "", fault.Invalidf(`the cell %s is not one symbol; a map is read as numbers only if some rule uses cell, `+
					`as the statistic "^|.: cell" does; otherwise remove any title or header, `+
					`or name long cells and spaces in MapOptions.Walls`, fault.Quote(cell))
			}
			row = append(row, symbol...)
		}
	}
	return string(row), nil
}

// floatDigit reads a cell such as 1.0 or 0.00e+00. It leaves 01 and 1E0, which
// may be packed cells.
func floatDigit(cell string) (digit byte, ok bool) {
	if !strings.ContainsAny(cell, ".+") || !textio.IsNumber(cell) {
		return 0, false
	}
	value, err := textio.ParseInt(cell)
	return byte('0' + value), err == nil && 0 <= value && value <= 9
}

// isVerbatim judges from the first rows of a map with its own walls whether
// spaces and commas are cells. They are separators whenever that makes sense.
// With the wall #, the rows on the left have two cells and those on the right three:
//
//	"S #"    "S  "
//	"# E"    " #E"
func isVerbatim(rows []line, l *legend) bool {
	if l.walls == "" || len(rows) == 0 {
		return false
	}
	if strings.Trim(l.walls, separators) == "" {
		return true
	}
	var widths []int      // of the rows that aren't blank, if they are split
	var outlines []string // of the rows
	splits := true
	for _, row := range rows {
		symbols, err := l.splitter().symbols(row.text)
		if symbols != "" {
			widths = append(widths, utf8.RuneCountInString(symbols))
		}
		splits = splits && err == nil
		outlines = append(outlines, l.outline(row.text))
	}
	splits = splits && len(slices.Compact(widths)) <= 1
	all := strings.Join(outlines, "/")
	hasOpen := strings.Contains(all, "o")
	all = strings.ReplaceAll(all, "o", "x")
	outlines = strings.Split(all, "/")
	equal := !slices.ContainsFunc(outlines, func(row string) bool { return len(row) != len(outlines[0]) })
	switch {
	case strings.Contains(all, ",") || !strings.Contains(all, " "):
		return false
	case hasOpen:
		return !splits && equal && strings.Contains(all, "xx")
	}
	// Only the gaps could be the open cells. Separators would line up.
	return !splits || (equal && len(slices.Compact(outlines)) > 1)
}

// outline reduces a row to four kinds of character: a space for a gap that could
// be a cell, a comma for one that can only be a separator, o for an open cell,
// and x for any other.
func (l *legend) outline(row string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || (isSeparator(r) && l.meaning(r) == wall):
			return ' '
		case isSeparator(r):
			return ','
		case l.meaning(r) == open:
			return 'o'
		}
		return 'x'
	}, strings.ReplaceAll(row, emojiSelector, ""))
}
