package boardfile

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
)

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
			return Board{}, head.errorf("starts a listed map of %s, but the file lists %d; "+
				"correct it, or see MapOptions.Format", counted(count, "wall"), listed)
		case listed == count:
			return Board{}, src.line(text).errorf("is one wall too many for a listed map of %s; "+
				"correct it, or see MapOptions.Format", counted(count, "wall"))
		case len(numbers) != 2 || slices.Min(numbers) < 1 || numbers[0] > height || numbers[1] > width:
			return Board{}, src.line(text).errorf("is no cell of the board; "+
				"a listed map gives ROW COLUMN, counted from 1, here up to %d %d", height, width)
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
