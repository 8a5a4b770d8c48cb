package boardfile

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// rowSplitter finds the symbols of a drawn row, whether packed or split.
type rowSplitter struct {
	verbatim    bool // every character is a cell, as in a maze whose corridors are spaces
	indent, end int  // in such a maze, the spaces before indent and from end on are stray; end may be 0
	cells       []string
}

// symbols returns a rune for each cell of a line, or "" if it is blank.
func (s *rowSplitter) symbols(line []byte) (string, error) {
	text := strings.ReplaceAll(textio.Fold(string(line)), emojiSelector, "")
	if s.verbatim {
		return s.cutMargins(text), nil
	}
	text = textio.TrimBlanks(text)
	if !strings.ContainsAny(text, separators+`"'`) {
		return text, nil
	}
	if isBlank(text) {
		return "", nil
	}
	s.cells, _ = textio.Dialect{}.Detect(text).AppendCells(s.cells[:0], text)
	return joinCells(textio.TrimEmpty(s.cells))
}

func (s *rowSplitter) cutMargins(text string) string {
	if s.end > 0 {
		bare := strings.TrimRight(text, " ")
		text = text[:min(len(bare)+max(s.end-utf8.RuneCountInString(bare), 0), len(text))]
	}
	return text[min(s.indent, leadingSpaces(text)):]
}

func leadingSpaces(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }

// findMargins looks for columns of nothing but spaces beside a maze. They are
// stray if they lie outside its outer wall; otherwise they might be corridors.
func (s *rowSplitter) findMargins(lines []line, l *legend) error {
	var rows [][]rune
	indent, end, longest := math.MaxInt, 0, 0
	for _, row := range lines {
		text, _ := s.symbols(row.text)
		rows = append(rows, []rune(text))
		indent, end = min(indent, leadingSpaces(text)), max(end, utf8.RuneCountInString(strings.TrimRight(text, " ")))
		longest = max(longest, utf8.RuneCountInString(text))
	}
	isWall := func(x int) bool {
		walls := 0
		for _, row := range rows {
			if x < len(row) && l.meaning(row[x]) == wall {
				walls++
			}
		}
		return 2*walls > len(rows)
	}
	if end == 0 || l.meaning(' ') == wall {
		return nil
	}
	if indent == 1 && !isWall(indent) {
		indent = 0 // too narrow for an indent
	}
	if (indent > 0 && !isWall(indent)) || (longest > end && !isWall(end-1)) {
		return atLine(lines[0].number, fault.Invalidf("the spaces at the side of %s could be open cells or padding; remove them, write . for them, or add a size line",
			fault.Quote(string(lines[0].text))))
	}
	s.indent, s.end = indent, end
	return nil
}

// joinCells packs cells that are a symbol each, or one cell that is a whole row.
func joinCells(cells []string) (string, error) {
	if len(cells) == 1 && !strings.ContainsAny(cells[0], separators) {
		return cells[0], nil
	}
	var row strings.Builder
	row.Grow(len(cells))
	for x, cell := range cells {
		switch digit, isFloat := floatDigit(cell); {
		case isFloat:
			row.WriteByte(digit)
		case utf8.RuneCountInString(cell) == 1:
			row.WriteString(cell)
		case cell == "":
			return "", fault.Invalidf("cell %d of the row is empty; write . or 0 in open cells", x+1)
		default:
			if err := checkText(cell); err != nil {
				return "", err
			}
			return "", fault.Invalidf("the cell %s is not one symbol; a map has no title or header, and spaces are cells only with --walls",
				fault.Quote(cell))
		}
	}
	return row.String(), nil
}

// floatDigit reads a cell such as 1.0 or 0.00e+00. It leaves 01 and 1E0, which
// may be packed cells.
func floatDigit(cell string) (digit byte, ok bool) {
	if len(cell) < 2 || !strings.ContainsAny(cell, ".+") || !textio.IsNumber(cell) {
		return 0, false
	}
	value, err := textio.ParseInt(cell)
	return byte('0' + value), err == nil && 0 <= value && value <= 9
}

// appendEvenBytes packs a row such as 0,1,0, and reports whether it has that form.
func appendEvenBytes(cells, line []byte) ([]byte, bool) {
	if len(line) < 3 || strings.IndexByte(separators, line[1]) < 0 {
		return cells, false
	}
	for i := 0; i < len(line); i += 2 {
		if i+1 < len(line) && line[i+1] != line[1] {
			return cells, false
		}
		cells = append(cells, line[i])
	}
	return cells, true
}

// isVerbatim judges from the first rows of a map with its own walls whether
// spaces and commas are cells. They are separators whenever that makes sense.
func isVerbatim(rows []line, l *legend) bool {
	if l.walls == "" || len(rows) == 0 {
		return false
	}
	if strings.Trim(l.walls, separators) == "" {
		return true
	}
	var splitter rowSplitter
	var firstGaps string
	width := 0
	splits, equal, aligned := true, true, true
	var hasGaps, hasOpen, hasRun bool
	for i, row := range rows {
		symbols, err := splitter.symbols(row.text)
		if n := utf8.RuneCountInString(symbols); err != nil || (n != 0 && width != 0 && n != width) {
			splits = false
		} else if n != 0 {
			width = n
		}
		// gaps is the row with every symbol but the separators masked.
		foreign := false
		gaps := strings.Map(func(r rune) rune {
			switch {
			case string(r) == emojiSelector:
				return -1
			case strings.ContainsRune(separators, r):
				hasGaps, foreign = true, foreign || (r != ' ' && l.meaning(r) != wall)
				return ' '
			}
			hasOpen = hasOpen || l.meaning(r) == open
			return 'x'
		}, row.folded())
		if foreign {
			return false
		}
		if i == 0 {
			firstGaps = gaps
		}
		equal, aligned = equal && len(gaps) == len(firstGaps), aligned && gaps == firstGaps
		hasRun = hasRun || strings.Contains(gaps, "xx")
	}
	switch {
	case !hasGaps:
		return false
	case hasOpen:
		return !splits && equal && hasRun
	}
	return !splits || (equal && !aligned) // only the gaps could be the open cells
}
