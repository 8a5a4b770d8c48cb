package bfile

import (
	"cmp"
	"io"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A Sequence is exact terms with consecutive indexes.
type Sequence struct {
	HasIndexes bool // it came from a b-file, and not from a list
	First      int  // the index of the first term, if there are indexes
	Values     []*big.Rat
}

// A line is one that may hold terms.
type line struct {
	text   string
	number int
}

// ReadSequence reads a b-file with no gaps, or a list such as "1, 1, 2, 5". Every value must be a whole
// number or a fraction, and there is at least one.
func ReadSequence(job work.Job, r io.Reader) (*Sequence, error) {
	var lines []line
	err := eachLine(r, job.MaxBytes, func(text string, number int) error {
		if strings.HasPrefix(text, `{"`) {
			return fault.Invalidf("this is JSON; give a b-file, or a list such as 1, 1, 2, 5")
		}
		if text == `""` { // as a table of one column has it
			return fault.Invalidf("the term is missing; fill the cell, or remove the row")
		}
		if strings.HasSuffix(text, "-inf") || strings.HasPrefix(text, "-inf") { // the logarithm of 0
			return roundedError("-inf")
		}
		if len(cellsOf(text)) > 0 {
			lines = append(lines, line{text, number})
		}
		return job.Err()
	})
	if err != nil {
		return nil, err
	}
	s, read := &Sequence{HasIndexes: hasIndexes(lines)}, listedTerms
	if s.HasIndexes {
		read = indexedTerms
	}
	terms, err := read(job, lines)
	if err != nil {
		return nil, err
	}
	if len(terms) == 0 {
		return nil, fault.Invalidf("there are no terms; give a b-file, or a list such as 1, 1, 2, 5")
	}
	s.First = terms[0].Index
	for _, term := range terms {
		value, err := exactValue(job, term.Text)
		if err != nil {
			return nil, atLine(term.Line, err)
		}
		s.Values = append(s.Values, value)
	}
	return s, job.Err()
}

// hasIndexes tells a b-file from a list. Its lines are pairs, or else most of them count up, in which case
// the others are damaged. A list that is wrapped into pairs has brackets, or commas at its lines' ends.
func hasIndexes(lines []line) bool {
	for len(lines) > 0 && isTitle(cellsOf(lines[0].text)) {
		lines = lines[1:]
	}
	allPairs, countingUp, expected := len(lines) > 1, 0, 0
	for i, l := range lines {
		cells := cellsOf(l.text)
		index, err := textio.ParseInt(strings.Fields(cells[0] + " 0")[0])
		if i > 0 && err == nil && index == expected && len(cells) > 1 {
			countingUp++
		}
		allPairs = allPairs && len(cells) == 2 && strings.Trim(l.text, ","+openers+closers) == l.text
		expected = index + 1
	}
	return allPairs || 2*countingUp > len(lines)
}

// indexedTerms returns the terms of a b-file, each index once.
func indexedTerms(_ work.Job, lines []line) (terms []Term, err error) {
	for _, l := range lines {
		if terms, err = appendTerm(terms, l.text, l.number); err != nil {
			return nil, atLine(l.number, err)
		}
	}
	if terms, err = inOrder(terms); err != nil {
		return nil, err
	}
	terms = slices.CompactFunc(terms, func(a, b Term) bool { return a.Index == b.Index })
	for i, term := range terms[1:] {
		if before := terms[i].Index; term.Index != before+1 {
			return nil, atLine(term.Line, fault.Invalidf("there is a gap between the indexes %d and %d; "+
				"give the term for %d, or remove those on one side of the gap", before, term.Index, before+1))
		}
	}
	return terms, nil
}

// paddedWhole matches a short whole number as a spreadsheet may write it, such as 42.00.
var paddedWhole = regexp.MustCompile(`^[-+]?\d{1,15}\.0{0,4}$`)

// exactValue returns the value of a text that isValue accepts, unless that may have been rounded.
func exactValue(job work.Job, text string) (*big.Rat, error) {
	if paddedWhole.MatchString(text) {
		text, _, _ = strings.Cut(text, ".")
	}
	if strings.ContainsAny(text, ".eE") {
		return nil, roundedError(text)
	}
	overText, underText, _ := strings.Cut(text, "/")
	over, overErr := bignum.ParseDecimal(job, strings.TrimLeft(overText, "+-"))
	under, underErr := bignum.ParseDecimal(job, cmp.Or(underText, "1"))
	if err := cmp.Or(overErr, underErr); err != nil {
		return nil, err
	}
	if text[0] == '-' {
		over.Neg(over)
	}
	if underText == "" {
		return new(big.Rat).SetInt(over), nil
	}
	bits := math.Sqrt(float64(over.BitLen()) * float64(under.BitLen()))
	if err := job.Afford(work.Cost{Seconds: bignum.GCDSeconds(bits)}); err != nil {
		return nil, err
	}
	return bignum.Abandonable(job, int(bits), func() *big.Rat { return new(big.Rat).SetFrac(over, under) })
}

func roundedError(text string) error {
	return fault.Invalidf("%s may be rounded, as the formats float and log10 are; "+
		"give each term exactly, as an integer or as a fraction such as 5/16", fault.Quote(text))
}
