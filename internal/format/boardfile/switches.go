package boardfile

import (
	"maps"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// A list of points may have every cell of a board, with a column that says which are blocked.
// Such a column is a switch. To ignore it would block them all, so the list is refused.

// switchWords are in the names of columns in which 0 and 1, or a blank and an x, stand for false and true.
var switchWords = []string{
	"blocked", "block", "wall", "obstacle", "occupied", "open", "free", "passable", "walkable", "active", "enabled",
	"status", "state", "value",
}

func isSwitchName(name string) bool {
	all := words(name)
	return !slices.Contains(all, "id") &&
		slices.ContainsFunc(all, func(word string) bool { return slices.Contains(switchWords, word) })
}

// A setting is what a cell would mean in a switch.
type setting uint8

const (
	neither setting = iota
	off
	on
)

// The settings of words, in any column, and of marks, in a column with a switch's name.
var (
	wordSettings = map[string]setting{
		"false": off, "no": off, "free": off, "open": off, "empty": off, "floor": off, ".": off,
		"true": on, "yes": on, "blocked": on, "closed": on, "wall": on, "obstacle": on, "#": on,
	}
	markSettings = map[string]setting{"0": off, "0.0": off, "": off, "1": on, "1.0": on, "x": on}
)

const longestSetting = len("obstacle")

// An ignoredColumn holds what the cells of a column have been so far.
type ignoredColumn struct {
	isNamed      bool         // its name has one of the switchWords
	words, marks [on + 1]bool // which settings its cells have had, by wordSettings and by markSettings
	doubt        error        // to report if it proves a switch; it names the first row that made it look like one
}

// isSwitch reports whether the column has had both settings. Marks count only if it has had nothing else.
func (c *ignoredColumn) isSwitch() bool {
	return c.words[off] && c.words[on] || c.marks[off] && c.marks[on] && !c.marks[neither]
}

// noteIgnored takes the cells of a row that a header doesn't pick. The header may be nil.
func (p *pointReader) noteIgnored(row *record, h *header) {
	if h == nil || p.given {
		return
	}
	index := h.width - len(h.cells) // the cells of a printed index, which have no name
	for i, name := range h.cells {
		if slices.Contains(h.columns, index+i) {
			continue
		}
		cell := row.cells[index+i]
		if !h.hasSwitch && (len(cell) > longestSetting || cell != "" && '0' <= cell[0] && cell[0] <= '9') {
			continue // most cells are ids or notes, and this spares them the lookups
		}
		c, cell := p.ignoredColumn(name), strings.ToLower(cell)
		c.words[wordSettings[cell]] = true
		if c.isNamed {
			c.marks[markSettings[cell]] = true
		}
		if c.doubt == nil && c.isSwitch() {
			c.doubt = row.errorf("shows that the column %s may say which rows are blocked; "+
				"keep only those rows, or block them all with ReadColumns %s", fault.Quote(name), h.asColumns())
		}
	}
}

func (p *pointReader) ignoredColumn(name string) *ignoredColumn {
	if p.ignored[name] == nil {
		p.ignored[name] = &ignoredColumn{isNamed: isSwitchName(name)}
	}
	return p.ignored[name]
}

// checkNoSwitch judges the ignored columns, once all the rows are read.
func (p *pointReader) checkNoSwitch() error {
	for _, name := range slices.Sorted(maps.Keys(p.ignored)) {
		if c := p.ignored[name]; c.isSwitch() {
			return c.doubt
		}
	}
	return nil
}
