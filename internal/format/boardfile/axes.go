package boardfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file says which axis the name of a column stands for.

// letterAxes name the axes of a problem that has at most four. Any problem may use x1, x2 and so on.
const letterAxes = "xyzw"

// axisList names all the axes, for a message.
func axisList(axes int) string {
	if axes <= len(letterAxes) {
		return "x,y,z,w"[:2*axes-1]
	}
	return "x1 to " + vec.AxisName(axes-1, axes)
}

// axisOf returns the axis that a lower-case word names, or -1. It may lie
// beyond those of the problem.
func axisOf(word string, axes int) int {
	switch word {
	case "col", "cols", "column", "columns", "c", "列", "列号":
		return 0
	case "row", "rows", "r", "行", "行号":
		return 1
	}
	if len(word) == 1 && axes <= len(letterAxes) {
		return strings.Index(letterAxes, word)
	}
	digits, numbered := strings.CutPrefix(word, "x")
	if n, err := strconv.ParseUint(digits, 10, 63); numbered && err == nil {
		return int(n) - 1
	}
	return -1
}

// words splits text into lower-case words. It breaks at punctuation, within
// camelCase, and where Chinese characters begin or end.
func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		if (unicode.IsLower(previous) && unicode.IsUpper(r)) ||
			unicode.Is(unicode.Han, previous) != unicode.Is(unicode.Han, r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// bareName returns a cell in lower case, without brackets or Markdown's emphasis.
func bareName(cell string) string { return strings.ToLower(strings.Trim(cell, openers+closers+" :*`")) }

func hasName(cells []string, name string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return bareName(cell) == name })
}

// affixes may be joined to the name of an axis, as in ycoord. The first that
// matches is removed, so a longer one comes before its own beginning.
var affixes = []string{
	"coordinate", "coords", "coord", "position", "pos", "index", "idx", "number", "num", "value", "val", "axis",
}

// looseAxisOf finds the one axis in a name such as pos_x, ycoord, Row index or
// y (m), or returns -1.
func looseAxisOf(cell string, axes int) int {
	const mostWords = 3 // more make a sentence, which may mention an axis by chance
	found := -1
	for i, word := range words(cell) {
		stem := word
		for k := 0; k < len(affixes) && stem == word; k++ {
			stem = strings.TrimSuffix(strings.TrimPrefix(word, affixes[k]), affixes[k])
		}
		axis := axisOf(stem, axes)
		if i == mostWords || (axis >= 0 && found >= 0) || (axis < 0 && unicode.IsDigit(rune(word[0]))) {
			return -1
		}
		found = max(found, axis)
	}
	return found
}

// columnAxes returns the axis that each cell names, or -1.
func columnAxes(cells []string, axes int, loose bool) []int {
	spelledOut := hasName(cells, "x") && hasName(cells, "y") && (!hasName(cells, "r") || !hasName(cells, "c"))
	fromZero := hasName(cells, "x0")
	named := make([]int, len(cells))
	for i, cell := range cells {
		name := bareName(cell)
		named[i] = axisOf(name, axes)
		switch {
		case name == "x0", fromZero && named[i] >= 0 && len(name) > 1 && name[0] == 'x':
			named[i]++
		case spelledOut && (name == "r" || name == "c"):
			named[i] = -1 // beside x and y, these are a radius or a colour
		case named[i] < 0 && loose:
			named[i] = looseAxisOf(cell, axes)
		}
	}
	return named
}
