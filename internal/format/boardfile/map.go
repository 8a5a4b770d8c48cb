package boardfile

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Board is obstacles.Map.
type Board struct {
	Width, Height int
	Start, Target []int
	Blocked       shape.Set
	Cells         *valuemap.Map
}

// MapOptions is obstacles.MapOptions. Errors name its fields as MapOptions.Walls, and so on.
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

// ReadMap is obstacles.ReadMap.
func ReadMap(r io.Reader, o MapOptions) (Board, error) {
	if !slices.Contains([]string{"", "drawn", "listed", "movingai"}, o.Format) {
		return Board{}, fault.Invalidf("%s is not a map format; MapOptions.Format is drawn, listed or movingai", fault.Quote(o.Format))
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
		return Board{}, lines[0].errorf("starts a valid drawn map and a valid listed one; set MapOptions.Format to drawn or listed")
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

// readListed reads HEIGHT WIDTH K or N K, then K lines ROW COLUMN, counted from 1.
// It stores only the list, so the board may be of any size.
func readListed(src *source) (Board, error) {
	numbers, text, err := nextNumbers(src, nil)
	head, n := src.line(text), len(numbers)
	switch {
	case err != nil:
		return Board{}, err
	case n < 2 || n > 3 || slices.Min(numbers[:n-1]) < 1 || numbers[n-1] < 0:
		return Board{}, head.errorf("can't start a listed map; write HEIGHT WIDTH K or N K, with sides of at least 1")
	}
	height, width, count := numbers[0], numbers[n-2], numbers[n-1]

	walls := &shape.Points{Axes: 2}
	for listed := 0; ; listed++ {
		numbers, text, err = nextNumbers(src, numbers[:0])
		switch {
		case err != nil:
			return Board{}, err
		case len(numbers) == 0 && listed == count:
			outside := &shape.Outside{Box: shape.Box{Lo: []int{0, 0}, Hi: []int{width - 1, height - 1}}, IsMap: true}
			return Board{Width: width, Height: height, Blocked: &shape.Union{Members: []shape.Set{outside, walls}}}, nil
		case len(numbers) == 0:
			return Board{}, head.errorf("starts a listed map of %s, but the file lists %d; correct it, or see MapOptions.Format", counted(count, "wall"), listed)
		case listed == count:
			return Board{}, src.line(text).errorf("is one wall too many for a listed map of %s; correct it, or see MapOptions.Format", counted(count, "wall"))
		case len(numbers) != 2 || slices.Min(numbers) < 1 || numbers[0] > height || numbers[1] > width:
			return Board{}, src.line(text).errorf("is no cell of the board; a listed map gives ROW COLUMN, counted from 1, here up to %d %d", height, width)
		}
		// Doubling leaves less garbage than append would. For a moment it holds both lists.
		if src.afford(3*len(walls.Coords)) && len(walls.Coords) == cap(walls.Coords) {
			walls.Coords = append(work.Table[int](2*len(walls.Coords) + 2)[:0], walls.Coords...)
		}
		walls.Coords = append(walls.Coords, numbers[1]-1, numbers[0]-1)
	}
}

// nextNumbers appends the integers of the next line that has any, and returns that line too.
func nextNumbers(src *source, numbers []int) ([]int, []byte, error) {
	for text, ok := src.nextBytes(); ok; text, ok = src.nextBytes() {
		if numbers, err := textio.AppendInts(numbers, text); err != nil || len(numbers) > 0 {
			return numbers, text, fault.AtLine(src.number, err)
		}
	}
	return nil, nil, nil
}

func headerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == '"' || isSeparator(r) })
}

func isMovingAI(first line) bool {
	words := headerWords(first.text[:min(len(first.text), glance)])
	return len(words) == 2 && words[0] == "type"
}

// readMovingAI reads the lines type, height, width and map, and then the rows.
func readMovingAI(src *source, o MapOptions) (Board, error) {
	const form = `a MovingAI map starts with the lines "type octile", "height H", "width W" and "map"`
	size := new(mapSize)
	for next, ok := src.next(); ok; next, ok = src.next() {
		var err error
		switch words := headerWords(next.text); {
		case len(words) == 0:
		case len(words) == 2 && words[0] == "type":
			if words[1] != "octile" && words[1] != "tile" {
				return Board{}, next.errorf("is no board of square cells; the types that can be read are octile and tile")
			}
		case len(words) == 2 && words[0] == "height" && size.height == 0:
			size.height, err = textio.ParseInt(words[1])
			size.line = next
		case len(words) == 2 && words[0] == "width" && size.width == 0:
			size.width, err = textio.ParseInt(words[1])
		case len(words) == 1 && words[0] == "map" && size.height > 0 && size.width > 0:
			return readMovingAIRows(src, size, o)
		default:
			return Board{}, next.errorf("is out of place; %s, with sides of at least 1", form)
		}
		if err != nil {
			return Board{}, fault.AtLine(src.number, err)
		}
	}
	return Board{}, fault.AtLine(src.number, fault.Invalidf("the file ends here, but %s", form))
}

// readMovingAIRows reads the rows, in which a letter means the same in either case.
func readMovingAIRows(src *source, size *mapSize, o MapOptions) (Board, error) {
	inBothCases := func(symbols string) string {
		return symbols + without(strings.ToUpper(symbols)+strings.ToLower(symbols), o.Walls+o.Open+o.Markers)
	}
	l := newLegend(movingAISymbols, MapOptions{Walls: inBothCases(o.Walls), Open: inBothCases(o.Open), Markers: o.Markers})
	l.floor += movingAISymbols[open]
	board, err := (&rowReader{grid: grid{src: src, legend: l}, declared: size}).read()
	if walls, ok := board.Blocked.(*shape.Grid); ok {
		walls.MovingAI = true
	}
	return board, err
}

// CheckDefaultEnds takes the corners of a map that serve as a problem's ends for want of
// markers. It returns an error where the map suggests that the user meant something else. If
// choseAnEnd, the user has given the start or the target.
func CheckDefaultEnds(blocked shape.Set, corners [][]int, choseAnEnd bool) error {
	for grid := range shape.Find[*shape.Grid](blocked) {
		onWall := slices.IndexFunc(corners, grid.Contains)
		switch {
		case len(corners) == 0:
		case grid.MovingAI && onWall >= 0:
			return fault.Invalidf("a MovingAI map marks no ends, and its corner %s is a wall; "+
				"give the ends with Problem.From and Problem.To", vec.Format(corners[onWall]))
		case grid.Binary && !choseAnEnd && grid.Wall(0, 0) && grid.Wall(grid.Width-1, grid.Height-1):
			return fault.Invalidf("the map has a 1 in the corners where paths start and end, so 1 could mean open; " +
				"if it does, give MapOptions.Walls 0, and if 1 is a wall, MapOptions.Walls 1")
		case grid.LoneWall != 0:
			return fault.Invalidf("the map marks only one end, so its one %s could be the other end or a wall; "+
				"name both ends with MapOptions.Markers, or all the walls with MapOptions.Walls",
				fault.Quote(string(grid.LoneWall)))
		}
	}
	return nil
}
