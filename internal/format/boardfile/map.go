package boardfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Board is obstacles.Map.
type Board struct {
	Width, Height int
	Start, Target []int
	Blocked       shape.Set
}

// The first lines tell a map's format and layout. A file that is valid in two
// formats is shorter than this sample.
const (
	sampleLines      = 64
	sampleBytes      = 64 << 10
	leastSampleLines = 3
)

// ReadMap is obstacles.ReadMap.
func ReadMap(r io.Reader, format, walls string) (Board, error) {
	if !slices.Contains([]string{"", "drawn", "listed", "movingai"}, format) {
		return Board{}, fault.Invalidf("%s is not a map format; --map-format is drawn, listed or movingai", fault.Quote(format))
	}
	src := newSource(r)
	board, err := readMap(src, format, walls)
	if src.err != nil {
		return Board{}, src.err
	}
	return board, err
}

func readMap(src *source, format, walls string) (Board, error) {
	legend := drawnLegend(walls)
	lines := takeSample(src, legend)
	if len(lines) == 0 {
		return Board{}, errNoRows()
	}
	if format == "" {
		var err error
		if format, err = detectFormat(src, lines, legend); err != nil {
			return Board{}, err
		}
	}
	switch format {
	case "movingai":
		return readMovingAI(src, walls)
	case "drawn":
		return readDrawn(src, legend)
	}
	board, err := readListed(src)
	if err == nil && walls != "" {
		return Board{}, fault.Invalidf("this is a listed map, which has no symbols; leave out --walls")
	}
	return board, err
}

// takeSample fills the look-ahead, and returns its lines that aren't blank.
func takeSample(src *source, l *legend) []line {
	for count, size := 0, 0; count < leastSampleLines || (count < sampleLines && size < sampleBytes); {
		next, ok := src.peek()
		if !ok {
			break
		}
		if next.isBlank() {
			continue
		}
		if count == 0 && isWrapping(next, l) {
			src.ahead, src.fenced = nil, src.fenced || isFence(next.text)
			continue
		}
		if count, size = count+1, size+len(next.text); size > sampleBytes && opensList(next, l) {
			break // it may be the whole file, which is not worth a copy
		}
	}
	return nonBlank(src.ahead)
}

// isWrapping recognises Excel's sep=; line, and a code fence from a chat message.
func isWrapping(first line, l *legend) bool {
	rest, isSep := bytes.CutPrefix(bytes.Trim(first.text, `" `), []byte("sep="))
	return (isSep && len(bytes.Trim(rest, separators)) == 0) || (isFence(first.text) && l.meaning('`') != wall)
}

func detectFormat(src *source, lines []line, l *legend) (string, error) {
	if isMovingAI(lines[0]) {
		return "movingai", nil
	}
	if src.lines == nil {
		again := func() *source { return &source{ahead: slices.Clone(src.ahead)} }
		_, listedErr := readListed(again())
		_, drawnErr := readDrawn(again(), l)
		switch {
		case drawnErr == nil && listedErr == nil:
			return "", atLine(lines[0].number, fault.Invalidf("%s starts a valid drawn map and a valid listed one; choose with --map-format drawn or --map-format listed",
				lines[0].quoted()))
		case drawnErr == nil:
			return "drawn", nil
		case listedErr == nil:
			return "listed", nil
		}
	}
	if looksListed(lines, l) {
		return "listed", nil
	}
	return "drawn", nil
}

// looksListed picks the likelier format of a file that is valid in at most one.
func looksListed(lines []line, l *legend) bool {
	isComment := func(row line) bool { return strings.HasPrefix(row.folded(), "# ") && hasWord(row.folded()) }
	for len(lines) > 1 && isComment(lines[0]) {
		lines = lines[1:]
	}
	head, err := headNumbers(lines[0])
	if errors.Is(err, fault.ErrLimit) {
		return len(strings.Fields(lines[0].folded())) > 1 && !isBinary(lines[0])
	}
	if err != nil || len(head) < 2 || len(head) > 3 || slices.Min(head[:len(head)-1]) < 1 {
		return false
	}
	if len(lines) == 1 {
		return len(head) == 3 || head[1] == 0
	}
	if second, err := headNumbers(lines[1]); err != nil || len(second) != 2 {
		symbols, _ := new(rowSplitter).symbols(lines[1].text)
		return len(head) == 3 && (slices.Max(head) > 9 || (!isBinary(lines[0]) && utf8.RuneCountInString(symbols) != 3))
	}
	if len(head) == 3 {
		return !isBinary(lines[0]) || len(lines) == 2
	}
	// Two columns of digits under two numbers.
	if head[1] > 2 {
		return true
	}
	rows := lines[1:]
	if len(rows) > head[1]+1 || (len(rows) == head[0] && head[0] != head[1] && head[1] == 2) {
		return false
	}
	return l.walls == "" && slices.ContainsFunc(rows, func(row line) bool { return !isBinary(row) })
}

func isBinary(row line) bool {
	symbols, err := new(rowSplitter).symbols(row.text)
	return err == nil && strings.Trim(symbols, "01") == ""
}
