package boardfile

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// readListed reads HEIGHT WIDTH K or N K, then K lines ROW COLUMN, counted from 1.
func readListed(src *source) (Board, error) {
	numbers, text, err := nextNumbers(src, nil)
	switch n := len(numbers); {
	case err != nil:
		return Board{}, err
	case n == 0:
		return Board{}, errNoRows()
	case n < 2 || n > 3 || slices.Min(numbers[:n-1]) < 1 || numbers[n-1] < 0:
		return Board{}, src.errorf("%s can't start a listed map; write HEIGHT WIDTH K or N K, with sides of at least 1",
			fault.Quote(string(text)))
	}
	height, width, count := numbers[0], numbers[len(numbers)-2], numbers[len(numbers)-1]
	head, headLine := fault.Quote(string(text)), src.number

	walls := &shape.Points{Axes: 2}
	for listed := 0; ; listed++ {
		numbers, text, err = nextNumbers(src, numbers[:0])
		switch {
		case err != nil:
			return Board{}, err
		case len(numbers) == 0 && listed == count:
			outside := &shape.Outside{Box: shape.Box{Lo: []int{0, 0}, Hi: []int{width - 1, height - 1}}}
			return Board{Width: width, Height: height, Blocked: &shape.Union{Members: []shape.Set{outside, walls}}}, nil
		case len(numbers) == 0:
			return Board{}, atLine(headLine, fault.Invalidf("%s starts a listed map of %s, but the file lists %d; correct it, or see --map-format",
				head, counted(count, "wall"), listed))
		case len(numbers) != 2:
			return Board{}, src.errorf("%s has %s, but a wall of a listed map is ROW COLUMN", fault.Quote(string(text)), counted(len(numbers), "number"))
		case listed == count:
			return Board{}, src.errorf("%s is one wall too many, as %s starts a listed map of %s; correct it, or see --map-format",
				fault.Quote(string(text)), head, counted(count, "wall"))
		case numbers[0] < 1 || numbers[0] > height || numbers[1] < 1 || numbers[1] > width:
			return Board{}, src.errorf("%s is off the board; a listed map gives ROW COLUMN, counted from 1, here up to %d %d",
				fault.Quote(string(text)), height, width)
		}
		src.afford(3 * len(walls.Coords))
		walls.Coords = append(walls.Coords, numbers[1]-1, numbers[0]-1)
	}
}

// nextNumbers appends the integers of the next line that has any.
func nextNumbers(src *source, numbers []int) ([]int, []byte, error) {
	for text, ok := src.next(); ok; text, ok = src.next() {
		if numbers, err := textio.AppendInts(numbers, text); err != nil || len(numbers) > 0 {
			return numbers, text, atLine(src.number, err)
		}
	}
	return nil, nil, nil
}
