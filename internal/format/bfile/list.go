package bfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
)

// The brackets that may enclose a list, in matching order.
const openers, closers = "[({", "])}"

// listedTerms returns the terms of a list. Commas, semicolons, blanks or the ends of lines separate them.
func listedTerms(job work.Job, lines []line) (terms []Term, err error) {
	if lines, err = unwrap(lines); err != nil {
		return nil, err
	}
	if err := checkBreaks(lines); err != nil {
		return nil, err
	}
	isOpen := false // the last line ended with a separator
	for _, l := range lines {
		text := strings.TrimRight(l.text, separators+blanks)
		if !isOpen && len(terms) > 0 {
			text = strings.TrimLeft(text, separators)
		}
		isOpen = endsOpen(l.text)
		cells, _ := textio.Dialect{}.Detect(text).AppendCells(nil, text)
		const valueBytes = 2 * termBytes // for the big.Rat too
		cost := work.Cost{Bytes: valueBytes * float64(len(terms)+len(cells))}
		if err := cmp.Or(job.Err(), job.Afford(cost)); err != nil {
			return nil, fault.AtLine(l.number, err)
		}
		for _, cell := range cells {
			if cell == "" {
				return nil, l.errorf("there is an empty place after term number %d; "+
					"fill it, or remove the extra separator", len(terms))
			}
			if !isValue(cell) {
				return nil, l.errorf("%s is not an integer or a fraction; "+
					"write a list as 1, -1, 5/2, 1430, with nothing else inside a number", fault.Quote(cell))
			}
			terms = append(terms, Term{Text: cell, Line: l.number})
		}
	}
	return terms, checkGrouping(lines)
}

func endsOpen(text string) bool { return strings.ContainsAny(text[len(text)-1:], separators) }

const separators, blanks = ",;", " \t"

// missingValue matches what programs write in place of a number.
var missingValue = regexp.MustCompile(
	`(?i)^\W*(nan|n/?a|inf|(complex)?infinity|indeterminate|undef(ined)?|missing|null|none|-?\d+L)\W*$`)

// isHeading reports whether a line above the terms is only words. A missing term such as "NaN" is not
// a heading, and nor is a line that also has terms, such as "a = [1, 1, 2,". To skip either would
// shift every index.
func isHeading(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return strings.ContainsRune(separators+blanks+openers+closers+`"'=:`, r)
	})
	return strings.ContainsFunc(text, unicode.IsLetter) && !slices.ContainsFunc(words, isValue) &&
		!missingValue.MatchString(text)
}

// label matches what stands before a list in a program's output, as in "Out[1]= {", or in the OEIS's own file of terms.
// Its one group is the list's bracket.
var label = regexp.MustCompile(`^(?:[^=,]*=\s*([\[({])|A\d{6}\s*,)`)

// unwrap removes from a list its headings, its label, its comments, its brackets, and any dots or full stop at its end.
func unwrap(lines []line) ([]line, error) {
	for i, l := range lines {
		text, _, _ := strings.Cut(l.text, "#")
		lines[i].text = textio.TrimBlanks(text)
	}
	for len(lines) > 0 && isHeading(lines[0].text) {
		lines = lines[1:]
	}
	if len(lines) == 0 {
		return nil, nil
	}
	first, last := &lines[0], &lines[len(lines)-1]
	first.text = label.ReplaceAllString(first.text, "$1")
	if kind := strings.IndexByte(openers, (first.text + " ")[0]); kind >= 0 {
		first.text = first.text[1:]
		var closed bool
		if last.text, closed = strings.CutSuffix(strings.TrimRight(last.text, ".;~"), closers[kind:kind+1]); !closed {
			return nil, last.errorf("the list starts with %c but doesn't end with %c; "+
				"check that its end isn't cut off, and remove any row numbers such as [1]", openers[kind], closers[kind])
		}
	}
	last.text = strings.TrimRight(last.text, ".…"+blanks)
	return slices.DeleteFunc(lines, func(l line) bool { return textio.TrimBlanks(l.text) == "" }), nil
}

// checkBreaks refuses a list in which the end of a line may lie inside a number, or a column in which a
// separator may. It also refuses a column that may lack a term.
func checkBreaks(lines []line) error {
	if len(lines) < 2 {
		return nil
	}
	width := len(cellsOf(lines[0].text))
	isColumn := width == 1 && !endsOpen(lines[0].text) && !strings.ContainsAny(lines[1].text[:1], separators)
	hasSeparators := slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.text, separators) })
	// Two equally long lines may be a row of indexes above a row of values.
	isTwoRows := len(lines) == 2 && len(cellsOf(lines[1].text)) == width
	// A column may be double-spaced throughout.
	spacing := slices.MinFunc(lines[1:], func(a, b line) int { return a.emptyAbove - b.emptyAbove }).emptyAbove
	for i, l := range lines[1:] {
		before := lines[i]
		switch {
		case isColumn && len(cellsOf(l.text)) > 1:
			return l.errorf("%s is not one term, as the first line is; "+
				"write one term a line, with no separators inside a number", fault.Quote(l.text))
		case width == 1 && l.emptyAbove > spacing:
			return l.errorf("a term may be missing above this one, where a line is empty or ####; " +
				"fill that line, or remove it")
		case !isColumn && (hasSeparators || isTwoRows) &&
			!endsOpen(before.text) && !strings.ContainsAny(l.text[:1], separators):
			return before.errorf("the line doesn't end with a separator, so a number may be " +
				"cut in two, or these may be two lists; add a comma, or join the line to the next")
		}
	}
	return nil
}

// grouped matches a number with commas between its thousands.
var grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+$`)

// checkGrouping refuses a list such as "132, 429, 1,430", where a comma with no blank after it always
// looks like a separator of thousands.
func checkGrouping(lines []line) (err error) {
	words := 0
	for _, l := range lines {
		for word := range strings.FieldsSeq(l.text) {
			words, word = words+1, strings.Trim(word, separators)
			if !strings.Contains(word, ",") {
				continue
			}
			if !grouped.MatchString(word) {
				return nil
			}
			if err == nil {
				err = l.errorf("%s could be one term or several; "+
					"remove its commas, or put a space after each", fault.Quote(word))
			}
		}
	}
	if words == 1 {
		return nil
	}
	return err
}
