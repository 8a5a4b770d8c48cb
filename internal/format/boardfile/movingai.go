package boardfile

import (
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

func headerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(separators+`"`, r) })
}

func isMovingAI(first line) bool {
	words := headerWords(textio.Fold(string(first.text[:min(len(first.text), 100)])))
	return len(words) == 2 && words[0] == "type"
}

// readMovingAI reads the lines type, height, width and map, and then the rows.
func readMovingAI(src *source, walls string) (Board, error) {
	const form = `a MovingAI map starts with the lines "type octile", "height H", "width W" and "map"`
	size := &promise{by: "the header"}
	for text, ok := src.next(); ok; text, ok = src.next() {
		var err error
		switch words := headerWords(textio.Fold(string(text))); {
		case len(words) == 0, len(words) == 2 && words[0] == "type":
		case len(words) == 2 && words[0] == "height" && size.height == 0:
			size.height, err = textio.ParseInt(words[1])
			size.line = src.number
		case len(words) == 2 && words[0] == "width" && size.width == 0:
			size.width, err = textio.ParseInt(words[1])
		case len(words) == 1 && words[0] == "map" && size.height > 0 && size.width > 0:
			rows := rowReader{src: src, promised: size, grid: gridBuilder{src: src, legend: movingAILegend(walls)}}
			return rows.read()
		default:
			err = fault.Invalidf("%s is out of place; %s, with sides of at least 1", fault.Quote(string(text)), form)
		}
		if err != nil {
			return Board{}, atLine(src.number, err)
		}
	}
	return Board{}, src.errorf("the file ends here, but %s", form)
}
