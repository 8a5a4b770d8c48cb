package boardfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// A census notes which symbols a map has. Only the whole map can tell whether a G is its one
// goal or some of its grass, and whether a symbol is open only because nobody named it.
//
// A symbol becomes plain once another sight of it could tell nothing new. Rows of plain
// symbols are read by the fast paths, which leave the census alone.
type census struct {
	tables    symbolTables
	sightings []*sighting // in the order of the map
	bySymbol  map[rune]*sighting
}

// A sighting is where a symbol first occurs.
type sighting struct {
	symbol   rune
	meaning  meaning
	x, y     int
	row      line
	repeated bool // it occurs again; this is known only of markers
}

func (c *census) isPlain(symbol rune) bool {
	return symbol < utf8.RuneSelf && c.tables.plain.bit(byte(symbol)) != 0
}

// see takes a cell whose symbol isn't plain.
func (c *census) see(cell sighting, l *legend) error {
	if cell.meaning < open && !l.tentative {
		if i := slices.IndexFunc(c.sightings, func(s *sighting) bool { return s.meaning == cell.meaning }); i >= 0 {
			return cell.row.errorf("has a second %s at %d,%d, after the one at %d,%d; "+
				"keep one, or name the symbols with MapOptions.Walls and MapOptions.Markers",
				endNames[cell.meaning], cell.x, cell.y, c.sightings[i].x, c.sightings[i].y)
		}
	}
	first := c.bySymbol[cell.symbol]
	if first != nil {
		first.repeated = true
	} else {
		if c.bySymbol == nil {
			c.bySymbol = map[rune]*sighting{}
		}
		first = new(cell)
		c.bySymbol[cell.symbol], c.sightings = first, append(c.sightings, first)
	}
	// Punctuation is never plain, since a row with it must be split before its cells are known.
	if cell.symbol < utf8.RuneSelf && (cell.meaning >= open || first.repeated) && !strings.ContainsRune(separators+`"'`, cell.symbol) {
		c.tables.plain.add(byte(cell.symbol))
		if cell.meaning == wall {
			c.tables.wall.add(byte(cell.symbol))
		}
	}
	return nil
}

// isBinary reports whether the map has 0s and 1s, and nothing else.
func (c *census) isBinary() bool {
	return len(c.sightings) == 2 && c.bySymbol['0'] != nil && c.bySymbol['1'] != nil
}

// conclude returns where the start and the target are marked, and refuses a map in which
// some symbol would be open by oversight.
func (c *census) conclude(l *legend) (ends [target + 1][]int, err error) {
	markers := []*sighting{start: c.marker(start), target: c.marker(target)}
	for end, marker := range markers {
		if marker != nil {
			ends[end] = []int{marker.x, marker.y}
		} else if l.markers != "" && meaning(end) != unknown {
			return ends, fault.Invalidf("the map has no %s; mark its %s, or correct MapOptions.Markers", fault.Quote(l.symbols[end]), endNames[end])
		}
	}
	floors := slices.DeleteFunc(slices.Clone(c.sightings), func(s *sighting) bool { return s.meaning == wall || slices.Contains(markers, s) })
	if l.floor == string(blankCell) && len(floors) > 1 {
		other := floors[slices.IndexFunc(floors, func(s *sighting) bool { return s.symbol != blankCell })]
		return ends, atLine(other.row.number, fault.Invalidf("the map has empty cells, and also %s; write the same in all open cells", other))
	}
	unnamed := slices.DeleteFunc(slices.Clone(floors), func(s *sighting) bool { return strings.ContainsRune(l.open, s.symbol) })
	if l.walls != "" {
		return ends, checkFloor(unnamed, l)
	}
	opensAWall := slices.ContainsFunc(floors, func(s *sighting) bool { return strings.ContainsRune(drawnSymbols[wall], s.symbol) })
	if opensAWall && len(unnamed) > 0 && !slices.ContainsFunc(c.sightings, func(s *sighting) bool { return s.meaning == wall }) {
		return ends, atLine(unnamed[0].row.number, fault.Invalidf(
			"with MapOptions.Open the map has no wall, so %s may be one; name it in MapOptions.Walls, or else in MapOptions.Open", unnamed[0]))
	}
	return ends, nil
}

// marker returns the symbol that marks an end, or nil. Of several that occur once, only S or E does.
func (c *census) marker(end meaning) *sighting {
	rivals := slices.DeleteFunc(slices.Clone(c.sightings), func(s *sighting) bool { return s.meaning != end || s.repeated })
	if len(rivals) > 1 {
		rivals = slices.DeleteFunc(rivals, func(s *sighting) bool { return !strings.ContainsRune("SsEe", s.symbol) })
	}
	if len(rivals) != 1 {
		return nil
	}
	return rivals[0]
}

// checkFloor takes the symbols that are left beside the user's walls, the markers and the
// user's open symbols. It returns an error unless they are one kind of floor.
func checkFloor(left []*sighting, l *legend) error {
	const mostListed = 12
	isUsual := func(s *sighting) bool { return strings.ContainsRune(l.floor, s.symbol) }
	odd := slices.DeleteFunc(slices.Clone(left), isUsual)
	// Once the user has named the floor, a usual wall that is left over is no floor.
	isOnlyFloor := len(left) == 1 && (l.open == "" || !strings.ContainsRune(drawnSymbols[wall], left[0].symbol))
	if len(odd) == 0 || isOnlyFloor {
		return nil
	}
	var listed []string
	for _, s := range left[:min(len(left), mostListed)] {
		listed = append(listed, s.String())
	}
	if len(left) > mostListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(left)-mostListed))
	}
	return atLine(odd[0].row.number, fault.Invalidf("besides the walls the map has %s, which may not all be open; "+
		"add each wall to MapOptions.Walls, name the start and the target with MapOptions.Markers, "+
		"or the open symbols with MapOptions.Open; a map has no title", strings.Join(listed, ", ")))
}

func (s *sighting) String() string {
	text := fmt.Sprintf("%s at %d,%d", fault.Quote(string(s.symbol)), s.x, s.y)
	if s.repeated && s.meaning < open {
		text += " and elsewhere"
	}
	return text
}
