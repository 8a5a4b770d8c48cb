package boardfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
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
