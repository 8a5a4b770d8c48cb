package boardfile

import (
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/shape"
)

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
