package boardfile

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// Board is a map that has been read. Its fields are documented on obstacles.Map.
type Board struct {
	Width, Height int
	Start, Target []int
	Blocked       shape.Set
	Cells         *valuemap.Map
}

// MapOptions says how to read a map. Its fields are documented on obstacles.MapOptions. Errors name
// them as MapOptions.Walls, and so on.
type MapOptions struct {
	Format, Walls, Open, Markers string
	Values                       bool
}

// A sample of the first lines tells a map's format and layout. It ends at either
// of the first two limits, but has room for a size line and two rows however wide
// they are. A file that is valid in two formats is shorter than the sample.
// Changing a limit changes which rows decide the layout, and so how a few odd
// files are read.
const (
	sampleLines      = 64
	sampleBytes      = 64 << 10
	leastSampleLines = 3
)

var errNoRows = fault.Invalidf("the map has no cells; draw it as rows such as ..#.")

// ReadMap reads a map in any format. It implements obstacles.ReadMap.
func ReadMap(r io.Reader, o MapOptions) (Board, error) {
	if !slices.Contains([]string{"", "drawn", "listed", "movingai"}, o.Format) {
		return Board{}, fault.Invalidf("%s is not a map format; MapOptions.Format is drawn, listed or movingai",
			fault.Quote(o.Format))
	}
	o.Walls, o.Open, o.Markers = bareSymbols(o.Walls), bareSymbols(o.Open), bareSymbols(o.Markers)
	if err := checkReader(r); err != nil {
		return Board{}, err
	}
	src := newSource(r)
	board, err := readMap(src, o)
	return board, cmp.Or(src.err, err)
}

func (o MapOptions) checkSymbols() error {
	switch markers := []rune(o.Markers); {
	case strings.ContainsAny(without(o.Open, separators), o.Walls+o.Markers):
		return errOpenShared
	case len(markers) == 0:
	case len(markers) > 2 || len(markers) == 2 && markers[0] == markers[1] ||
		strings.ContainsAny(o.Markers, separators+`"'`):
		return errMarkers(o.Markers)
	case strings.ContainsAny(o.Markers, o.Walls):
		return errWallsShared
	}
	return nil
}

func readMap(src *source, o MapOptions) (Board, error) {
	src.ahead = takeSample(src, strings.Contains(o.Walls, "`"))
	if len(nonBlank(src.ahead)) == 0 {
		return Board{}, errNoRows
	}
	if o.Values {
		return readValues(src, o)
	}
	o, stand, err := withStandIns(src, o)
	if err := cmp.Or(err, o.checkSymbols()); err != nil {
		return Board{}, err
	}
	legend := newLegend(drawnSymbols, o)
	legend.standIns = stand
	board, err := readWalls(src, o, legend)
	return board, stand.spell(err)
}

// readWalls reads a map of walls and floors whose sample is in the look-ahead.
func readWalls(src *source, o MapOptions, legend *legend) (Board, error) {
	format, lines := o.Format, nonBlank(src.ahead)
	if format == "" {
		format = detectFormat(src, lines, legend)
	}
	switch format {
	case "movingai":
		return readMovingAI(src, o)
	case "drawn":
		return readDrawn(src, legend)
	case "":
		return Board{}, lines[0].errorf("starts a valid drawn map and a valid listed one; " +
			"set MapOptions.Format to drawn or listed")
	}
	board, err := readListed(src)
	if err == nil && o.Walls+o.Open+o.Markers != "" {
		err = fault.Invalidf("this is a listed map, which has no symbols; " +
			"leave out MapOptions.Walls, MapOptions.Open and MapOptions.Markers")
	}
	return board, err
}

// takeSample reads the sample. It leaves out empty lines, and what may stand
// before a map: Excel's sep=; line, or the code fence of a chat message.
func takeSample(src *source, fenceIsWall bool) (sample []line) {
	for count, size := 0, 0; count < leastSampleLines || (count < sampleLines && size < sampleBytes); {
		next, ok := src.next()
		rest, isSep := strings.CutPrefix(strings.Trim(next.text, `" `), "sep=")
		isFence := strings.HasPrefix(textio.TrimBlanks(next.text), codeFence)
		switch {
		case !ok:
			return sample
		case count == 0 && ((isSep && strings.Trim(rest, separators) == "") || (isFence && !fenceIsWall)):
			sample = nil
			src.fenced = src.fenced || isFence
		case !next.isBlank():
			count++
			size += len(next.text)
			fallthrough
		case next.text != "": // a line of spaces may be a row of a maze
			sample = append(sample, next)
		}
	}
	return sample
}

func nonBlank(lines []line) []line { return slices.DeleteFunc(slices.Clone(lines), line.isBlank) }

// detectFormat returns the format of the sample, whose non-blank lines are given,
// or "" if the file is valid in two. It reads the sample both as a listed and as
// a drawn map. If both fail, the choice only decides which error is shown, and it
// picks the one that got further.
func detectFormat(src *source, lines []line, l *legend) string {
	if isMovingAI(lines[0]) {
		return "movingai"
	}
	if slices.ContainsFunc(lines, func(row line) bool { return len(row.text) > sampleBytes && opensList(row, l) }) {
		return "drawn" // the line may be the whole file, which is too much for a trial
	}
	if hasLabels(lines) {
		return "drawn"
	}
	listed, drawn := src.replay(), src.replay()
	_, listedErr := readListed(listed)
	// To a listed map, rows that start with a wall are comments. So getting far
	// is no evidence unless some line is a wall's place, or a size and a count.
	_, headErr := headNumbers(lines[0])
	tooLarge := errors.Is(headErr, fault.ErrLimit) && strings.Contains(textio.TrimBlanks(lines[0].text), " ")
	if listedErr != nil && !tooLarge && !hasNumbers(lines[1:], 2) && (!listed.ended || !hasNumbers(lines, 3)) {
		return "drawn"
	}
	_, drawnErr := readDrawn(drawn, l)
	switch {
	case src.ended && drawnErr == nil && listedErr == nil:
		return ""
	case drawnErr == nil, drawn.ended && !src.ended: // valid, as far as the sample goes
		return "drawn"
	case drawn.number > listed.number, listed.number == lines[0].number && len(lines) > 1:
		return "drawn"
	}
	return "listed"
}

// hasNumbers reports whether one of the lines is just count integers.
func hasNumbers(lines []line, count int) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		numbers, err := headNumbers(l)
		return err == nil && len(numbers) == count
	})
}
