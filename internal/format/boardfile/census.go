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
// The census needs to know only whether a symbol occurs once or more often. So after its second
// cell a symbol is plain: the fast paths may read it, without telling the census.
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
	repeated bool // it occurs again
}

func (c *census) isPlain(symbol rune) bool {
	return symbol < utf8.RuneSelf && c.tables.plain.bit(byte(symbol)) != 0
}

// see records a cell whose symbol isn't plain. It refuses a second start or target.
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
	if cell.symbol < utf8.RuneSelf && first.repeated && !cell.isIn(separators+`"'`) {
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

// loneWall returns an X, an @ or a * that occurs once among walls of another kind, or else 0.
func (c *census) loneWall() rune {
	lone := filter(c.walls(), func(s *sighting) bool { return !s.repeated && s.isIn("Xx@*") })
	if len(lone) > 0 && len(c.walls()) > 1 {
		return lone[0].symbol
	}
	return 0
}

// conclude returns where the start and the target are marked, and refuses a map in which
// some symbol would be open by oversight.
func (c *census) conclude(l *legend) (ends [target + 1][]int, err error) {
	markers := []*sighting{start: c.marker(start), target: c.marker(target)}
	for end, marker := range markers {
		if marker != nil {
			ends[end] = []int{marker.x, marker.y}
		} else if 0 < end && end <= utf8.RuneCountInString(l.markers) { // the user has named it
			return ends, errNoMarker(l.symbols[end], meaning(end))
		}
	}
	floors := filter(c.sightings, func(s *sighting) bool { return s.meaning != wall && !slices.Contains(markers, s) })
	unnamed := filter(floors, func(s *sighting) bool { return !s.isIn(l.open) })
	switch {
	case l.blanks && len(floors) > 1:
		other := floors[slices.IndexFunc(floors, func(s *sighting) bool { return s.symbol != blankCell })]
		return ends, other.errorf("the map has empty cells, and also %s; write the same in all open cells", other)
	case l.walls != "":
		return ends, checkFloor(unnamed, l)
	case len(unnamed) > 0 && slices.ContainsFunc(floors, (*sighting).isUsualWall) && len(c.walls()) == 0:
		return ends, unnamed[0].errorf("with MapOptions.Open the map has no wall, so %s may be one; "+
			"name it in MapOptions.Walls, or else in MapOptions.Open", unnamed[0])
	}
	return ends, nil
}

func (c *census) walls() []*sighting {
	return filter(c.sightings, func(s *sighting) bool { return s.meaning == wall })
}

// filter returns those of some sightings that pass a test.
func filter(sightings []*sighting, passes func(*sighting) bool) []*sighting {
	return slices.DeleteFunc(slices.Clone(sightings), func(s *sighting) bool { return !passes(s) })
}

// marker returns the symbol that marks an end, or nil. Of several that occur once, only S or E does.
func (c *census) marker(end meaning) *sighting {
	rivals := filter(c.sightings, func(s *sighting) bool { return s.meaning == end && !s.repeated })
	if len(rivals) > 1 {
		rivals = filter(rivals, func(s *sighting) bool { return s.isIn("SsEe") })
	}
	if len(rivals) != 1 {
		return nil
	}
	return rivals[0]
}

// checkFloor returns an error unless the symbols in left are one kind of floor. Those are the symbols
// that are neither the user's walls, nor markers, nor the user's open symbols.
func checkFloor(left []*sighting, l *legend) error {
	const mostListed = 12
	odd := filter(left, func(s *sighting) bool { return !s.isIn(l.floor) })
	// Once the user has named the floor, a usual wall that is left over is no floor.
	isOnlyFloor := len(left) == 1 && (l.open == "" || !left[0].isUsualWall())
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
	return odd[0].errorf("besides the walls the map has %s, which may not all be open; "+
		"add each wall to MapOptions.Walls, name the start and the target with MapOptions.Markers, "+
		"or the open symbols with MapOptions.Open; a map has no title", strings.Join(listed, ", "))
}

func (s *sighting) isIn(symbols string) bool { return strings.ContainsRune(symbols, s.symbol) }

func (s *sighting) isUsualWall() bool { return s.isIn(drawnSymbols[wall]) }

// errorf reports a mistake at the sighting's line.
func (s *sighting) errorf(format string, args ...any) error {
	return fault.AtLine(s.row.number, fault.Invalidf(format, args...))
}

func (s *sighting) String() string {
	text := fmt.Sprintf("%s at %d,%d", fault.Quote(string(s.symbol)), s.x, s.y)
	if s.repeated && s.meaning < open {
		text += " and elsewhere"
	}
	return text
}
