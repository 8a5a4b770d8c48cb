package obstacles

import (
	"io"

	"github.com/latticepath/latticepath/internal/format/boardfile"
)

// ReadPoints reads a file of blocked points that have the given number of axes.
//
// The points stand one a line, split by commas, semicolons, tabs or spaces, or
// in a JSON array. A cell may be a range such as 3..5, which makes its line a box.
// # starts a comment, and titles may stand above the data. A
// header that names the axes picks the columns. Whatever is damaged, or could
// be read two ways, is an error that names its line and matches
// lattice.ErrInvalid; input over a limit matches lattice.ErrLimit.
func ReadPoints(r io.Reader, axes int) (Set, error) {
	points, err := boardfile.ReadPoints(r, axes)
	if err != nil {
		return nil, err
	}
	return points.Set(), nil
}

// ReadColumns is ReadPoints for a file whose columns are named here, in order, whatever its
// header says. Each is an axis, such as "x" or "x5", or "-" for a column to ignore.
func ReadColumns(r io.Reader, columns ...string) (Set, error) {
	picked, err := boardfile.ParseColumns(columns)
	if err != nil {
		return nil, err
	}
	points, err := picked.Read(r)
	if err != nil {
		return nil, err
	}
	return points.Set(), nil
}

// Map is a 2D board. Its top-left cell is (0, 0); x runs right and y runs down.
type Map struct {
	Width, Height int
	Start, Target []int  // the marked cells; nil if unmarked
	Blocked       Set    // the walls, and all that lies off the board
	Cells         *Cells // nil unless it is a map of values

	_ struct{}
}

// MapOptions say how to read a map. The zero value suits most files.
type MapOptions struct {
	// Format is "drawn", "listed" or "movingai". If it is empty, the content tells.
	Format string
	// Walls, if not empty, makes just these symbols walls. A usual marker that occurs once is
	// still a marker. Besides those, the map may have one kind of floor.
	Walls string
	// Open names symbols that are open cells, whatever they usually mean.
	Open string
	// Markers, if not empty, is the start's symbol, and then any for the target. The map must
	// have each, and the usual markers then mark nothing. Here and in Walls and Open, cells of
	// several characters are split by commas, as in "10,20".
	Markers string
	// Values reads a map of values, whose cells are exact numbers or else single characters. Only # and
	// the Walls are then walls, and only the Markers mark anything. See docs/values.md.
	Values bool

	_ struct{}
}

// ReadMap reads a board in one of three formats:
//
//   - drawn: equal rows of cells, packed, split by separators or in a JSON
//     array, perhaps under a size line N or HEIGHT WIDTH. Open cells are . and 0,
//     walls are # * @ X and 1, the start is S or A, and the target is E, B, F or G.
//     The numbers that pandas gives the rows and the columns are skipped.
//   - listed: HEIGHT WIDTH K or N K, then K lines ROW COLUMN, counted from 1.
//   - movingai: the maps of the MovingAI pathfinding benchmarks. On these, a
//     diagonal step needs both cells beside it open.
//
// Errors are as for [ReadPoints]. A large board is read fastest from an
// [os.File] that is not wrapped in a buffer.
func ReadMap(r io.Reader, options MapOptions) (Map, error) {
	board, err := boardfile.ReadMap(r, boardfile.MapOptions{
		Format: options.Format, Walls: options.Walls, Open: options.Open, Markers: options.Markers, Values: options.Values,
	})
	if err != nil {
		return Map{}, err
	}
	return mapOf(board), nil
}
