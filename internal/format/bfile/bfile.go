// Package bfile reads the form in which the OEIS keeps the terms of a sequence: a line for
// each, with its index and its value.
//
//	# Catalan numbers
//	0 1
//	1 1
//	2 2
//
// A value may be of any length, and may be a fraction such as -5/16. Values are kept as
// text, since most are only ever compared with other text.
//
// [ReadSequence] is for those who compute with the values. It also reads a plain list.
package bfile

import (
	"cmp"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// Term is a line of a b-file.
type Term struct {
	Index int
	Text  string // of the value
	Line  int
}

// Value returns the term's value.
func (t *Term) Value() *big.Rat {
	over, under, _ := strings.Cut(t.Text, "/")
	// Each part is read by itself, since big.Rat takes the 010 of a fraction for octal.
	value, _ := new(big.Rat).SetString(over) // Read has checked the text
	divisor, _ := new(big.Rat).SetString(cmp.Or(under, "1"))
	return value.Quo(value, divisor)
}

// Read returns a file's terms by ascending index. There is at least one. They may take
// maxBytes of memory, or any amount if that is 0.
func Read(r io.Reader, maxBytes float64) ([]Term, error) {
	var terms []Term
	err := eachLine(r, maxBytes, func(line string, number int) (err error) {
		terms, err = appendTerm(terms, line, number)
		return err
	})
	if err != nil {
		return nil, err
	}
	return inOrder(terms)
}

// termBytes is the memory for a term besides its text, with room for the list to grow.
const termBytes = 96

// eachLine visits each line, folded and trimmed. It skips Markdown's code fences, and comments, except
// for a line of nothing but #. It returns an error once the lines would take more than maxBytes as
// terms, unless maxBytes is 0.
func eachLine(r io.Reader, maxBytes float64, visit func(line string, number int) error) error {
	bytes := 0.0
	for lines := textio.NewLines(r); ; {
		text, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch line := textio.TrimBlanks(textio.Fold(string(text))); {
		case strings.HasPrefix(line, "#") && strings.Trim(line, "#") != "":
			err = textio.CheckComment(line)
		case !strings.HasPrefix(line, "```"):
			err = visit(line, lines.Number)
		}
		if bytes += float64(termBytes + len(text)); maxBytes > 0 && bytes > maxBytes {
			err = &fault.ResourceError{Resource: fault.Memory, Need: bytes, Limit: maxBytes}
		}
		if err != nil {
			return fault.AtLine(lines.Number, err)
		}
	}
}

// cellsOf returns the cells of a line that aren't empty.
func cellsOf(line string) []string {
	cells, _ := textio.Dialect{Comments: true}.Detect(line).AppendCells(nil, line)
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// appendTerm appends the term of a line, unless that has no cells or is a title above the terms.
func appendTerm(terms []Term, line string, number int) ([]Term, error) {
	cells := cellsOf(line)
	switch {
	case len(cells) == 0 || len(terms) == 0 && isTitle(cells):
		return terms, nil
	case len(cells) != 2 || !textio.IsNumber(cells[0]) && strings.ContainsAny(cells[0], " \t:"):
		return nil, fault.Invalidf(`%s is not an index and a value; `+
			`write one term a line, as in "5 42", with no separators inside a number`, fault.Quote(line))
	case !isValue(cells[1]):
		return nil, fault.Invalidf("the value %s is not a plain number or a fraction; correct or remove the line",
			fault.Quote(cells[1]))
	}
	index, err := textio.ParseInt(cells[0])
	return append(terms, Term{index, cells[1], number}), fault.Within("the index", err)
}

// isTitle reports whether a line above the terms is a title. A damaged term is not a title: neither "l
// 1" is, nor "0 1,000,000", which splits at its commas.
func isTitle(cells []string) bool {
	isTerm := len(cells) == 2 && isValue(cells[1]) || textio.IsNumber(cells[0])
	words := strings.Fields(cells[0])
	return !isTerm && (len(words) != 2 || !textio.IsNumber(words[0]) || !isValue(words[1]))
}

// isValue reports whether a cell is a number, or two with a / between them.
func isValue(cell string) bool {
	const longestExponent = len("+99999") // a longer one would make a short line a huge number
	const mostDecimals = 100_000          // big.Rat refuses to scale by much more than 10^1000000
	isNumber := func(text string) bool {
		digits, exponent, _ := strings.Cut(strings.ToLower(text), "e")
		_, decimals, _ := strings.Cut(digits, ".")
		return textio.IsNumber(text) && len(strings.TrimLeft(exponent, "+-")) < longestExponent &&
			len(decimals) <= mostDecimals
	}
	over, under, isFraction := strings.Cut(cell, "/")
	return isNumber(over) && (!isFraction || strings.Trim(under, "0123456789") == "" && strings.Trim(under, "0") != "")
}

// inOrder sorts the terms, and refuses an index that has two values.
func inOrder(terms []Term) ([]Term, error) {
	if len(terms) == 0 {
		return nil, fault.Invalidf(`there are no terms; write one a line, as an index and a value: "5 42"`)
	}
	slices.SortStableFunc(terms, func(a, b Term) int { return cmp.Compare(a.Index, b.Index) })
	for i, term := range terms[1:] {
		if before := &terms[i]; before.Index == term.Index && before.Value().Cmp(term.Value()) != 0 {
			return nil, fault.Invalidf("lines %d and %d give the index %d two values; keep one",
				before.Line, term.Line, term.Index)
		}
	}
	return terms, nil
}
