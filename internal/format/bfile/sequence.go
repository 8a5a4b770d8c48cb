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
	// emptyAbove is how many empty lines lie between this line and the one before. A line of #### counts as empty,
	// since a spreadsheet shows that for a number that is too wide.
	emptyAbove int
}

// errorf reports bad input on the line.
func (l line) errorf(format string, args ...any) error {
	return fault.AtLine(l.number, fault.Invalidf(format, args...))
}

// ReadSequence reads a b-file with no gaps, or a list such as "1, 1, 2, 5". Every value must be a whole
// number or a fraction, and there is at least one.
func ReadSequence(job work.Job, r io.Reader) (*Sequence, error) {
	var lines []line
	empty := 0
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
			lines, empty = append(lines, line{text, number, empty}), 0
		} else {
			empty++
		}
		return job.Err()
	})
	if err != nil {
		return nil, err
	}
	if last := len(lines) - 1; last >= 0 && strings.Trim(lines[last].text, ".…⋮"+separators+blanks) == "" {
		lines = lines[:last] // the dots stand for later terms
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
			return nil, fault.AtLine(term.Line, err)
		}
		s.Values = append(s.Values, value)
	}
	return s, job.Err()
}

// hasIndexes reports whether some lines are meant as a b-file, and not as a list. They are if every line is a pair, or
// if most begin with an index. The other lines are then damaged, and the indexes may have gaps. A list that is wrapped
// into pairs has brackets, or commas at its lines' ends.
func hasIndexes(lines []line) bool {
	for len(lines) > 0 && isTitle(cellsOf(lines[0].text)) {
		lines = lines[1:]
	}
	allPairs, indexed, lastIndex, lastStep := len(lines) > 1, 0, 0, 0
	for i, l := range lines {
		cells := cellsOf(l.text)
		index, err := textio.ParseInt(strings.Fields(cells[0] + " 0")[0])
		// Indexes count up by 1. With two or three columns, any steady step will do, as in 0, 2, 4.
		step := index - lastIndex
		isSteady := step == 1 || i > 1 && step == lastStep && step != 0 && len(cells) <= 3
		if i > 0 && err == nil && len(cells) > 1 && isSteady {
			indexed++
		}
		allPairs = allPairs && len(cells) == 2 && strings.Trim(l.text, ","+openers+closers) == l.text
		lastIndex, lastStep = index, step
	}
	return allPairs || 2*indexed > len(lines) && !strings.ContainsAny(lines[0].text[:1], openers)
}

// indexedTerms returns the terms of a b-file, each index once.
func indexedTerms(_ work.Job, lines []line) (terms []Term, err error) {
	for _, l := range lines {
		if terms, err = appendTerm(terms, l.text, l.number); err != nil {
			return nil, fault.AtLine(l.number, err)
		}
	}
	if terms, err = inOrder(terms); err != nil {
		return nil, err
	}
	terms = slices.CompactFunc(terms, func(a, b Term) bool { return a.Index == b.Index })
	for i, term := range terms[1:] {
		if before := terms[i].Index; term.Index != before+1 {
			return nil, fault.AtLine(term.Line, fault.Invalidf("there is a gap between the indexes %d and %d; "+
				"give the term for %d, or remove those on one side of the gap", before, term.Index, before+1))
		}
	}
	return terms, nil
}

// paddedWhole matches a short whole number as a spreadsheet may write it, such as 42.00.
var paddedWhole = regexp.MustCompile(`^[-+]?\d{1,15}\.0{0,4}$`)

// thousands matches 1.000, which is a thousand in many countries, and the 001 that is left of 1,001 or 1 001.
var thousands = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}\.000|0\d\d)$`)

// exactValue returns the value of a text that isValue accepts, unless that may have been rounded or split.
func exactValue(job work.Job, text string) (*big.Rat, error) {
	if thousands.MatchString(text) {
		return nil, fault.Invalidf("%s suggests a separator of thousands; "+
			"write each term as plain digits, as in 1430, with no zeros in front", fault.Quote(text))
	}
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
