package boardfile

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// This file refuses lists of points that can be read, but whose words suggest another meaning
// than "each row blocks one point, and its columns are the axes in order".

const orderAdvice = "say which with ReadColumns x,y or ReadColumns y,x"

// numberedName matches a name such as V1, "Column 2" or dim_0.
var numberedName = regexp.MustCompile(`^(\D*)(\d+)$`)

// checkNamesAnOrder refuses a header such as Zeile;Spalte, which on a board may mean row and
// column. Names that are numbered in order, as V1,V2 are, stand for the axes in order.
func checkNamesAnOrder(row *record, axes int) error {
	names := slices.DeleteFunc(slices.Clone(row.cells), func(cell string) bool { return cell == "" })
	// A line such as "Exported 2024-03-03, 10:00" is a title, since a name starts with no digit.
	isFigure := func(name string) bool { return strings.IndexFunc(name, unicode.IsDigit) == 0 }
	if axes != 2 || len(names) != 2 || strings.HasSuffix(names[1], ":") || slices.ContainsFunc(names, isFigure) {
		return nil
	}
	if first := numberedName.FindStringSubmatch(names[0]); first != nil {
		if n, _ := strconv.Atoi(first[2]); names[1] == first[1]+strconv.Itoa(n+1) {
			return nil
		}
	}
	return row.errorf("is a header that names no axis, so it could mean x,y or row,column; %s, or put # before a title",
		orderAdvice)
}

// checkRowNotFirst refuses a title or a comment such as "cells as (row, col)" or "points (y, x)".
// It lets "3 rows, 4 columns", "y > x" and "one row per point, first column is x" pass.
func checkRowNotFirst(text line, axes int) error {
	all := words(strings.NewReplacer("=", " is ", "<", " is ", ">", " is ").Replace(text.text))
	for i := 1; i < len(all); i++ {
		if axis := axisOf(all[i-1], axes); axis > 0 && axis < axes && axisOf(all[i], axes) == axis-1 {
			return errOtherOrder(text, axes)
		}
	}
	row := slices.Index(all, "row")
	column := slices.IndexFunc(all, func(word string) bool { return word == "col" || word == "column" })
	ofTheFile := row > 0 && slices.Contains([]string{"each", "every", "one", "per", "a"}, all[row-1])
	if axes == 2 && 0 <= row && row < column && !ofTheFile {
		return errOtherOrder(text, axes)
	}
	return nil
}

func errOtherOrder(text line, axes int) error {
	return text.errorf("gives the axes in another order than %s, but is no header; "+
		"put a header just above the points, without #, or give the order, as in ReadColumns y,x", axisList(axes))
}

// cornerName matches the name of a coordinate that may be one corner's: x, y2, xmin or endrow.
var cornerName = regexp.MustCompile(
	`^(?:` + cornerWords + `)?(x|y|z|r|c|row|col|column)(?:[012]|` + cornerWords + `)?$`)

const cornerWords = "min|max|lo|hi|start|end|from|to"

// checkNotBoxes refuses names that suggest a box in each row: two corners, or a corner and a size.
func checkNotBoxes(row *record, axes int) error {
	var names []string
	corners, doubled := map[string]int{}, 0
	for _, cell := range row.filled() {
		names = append(names, strings.Join(words(cell), ""))
		if found := cornerName.FindStringSubmatch(names[len(names)-1]); found != nil {
			if corners[found[1]]++; corners[found[1]] == 2 {
				doubled++
			}
		}
	}
	has := func(spellings ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(spellings, name) })
	}
	hasSize := has("width", "w", "dx", "sizex", "xsize") && has("height", "h", "dy", "sizey", "ysize")
	if axes > 3 || len(names) <= axes || doubled < 2 && !hasSize && (!has("left", "right") || !has("top", "bottom")) {
		return nil
	}
	return row.errorf("suggests a box in each row; write a box with ranges, as in 2..4,2..3, " +
		"or pick the columns of a point, as in ReadColumns x,y,-,-")
}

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

// noteIgnored records the cells of a row in the columns that the header doesn't pick, in case one of
// those columns is a switch. The header may be nil.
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
