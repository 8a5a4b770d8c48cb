package main

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"sort"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/format/bfile"
	"github.com/latticepath/latticepath/lattice"
)

// This file is seq --against, which compares the terms with those of a b-file.

// A reference is the b-file of --against, and how the terms so far compare with it. The
// methods compare and conclude may be called on nil.
type reference struct {
	name    string
	terms   []bfile.Term
	modulus uint64

	agree, beyond int
}

// readReference reads the file, and refuses it if it can have no term of the sequence.
func (s *seq) readReference() (*reference, error) {
	r := &reference{name: request.FileName(s.againstFlag.String()), modulus: s.modulus}
	err := request.Read(s.againstFlag.String(), os.Stdin, func(file io.Reader) (err error) {
		r.terms, err = bfile.Read(file, float64(s.bytes))
		return err
	})
	if err != nil {
		return nil, err
	}
	lastIndex := s.lastN
	if s.kRange != nil { // it isn't known until the rows have been
		lastIndex = math.MaxInt
	}
	if next := r.from(s.firstN); next == nil || next.Index > lastIndex {
		return nil, r.nothingShared()
	}
	return r, nil
}

// from returns the file's first term from an index on, or nil.
func (r *reference) from(index int) *bfile.Term {
	if i := sort.Search(len(r.terms), func(i int) bool { return r.terms[i].Index >= index }); i < len(r.terms) {
		return &r.terms[i]
	}
	return nil
}

func (r *reference) nothingShared() error {
	return fault.Invalidf("%s has the indexes %d to %d, and none of them is the sequence's; change --n",
		r.name, r.terms[0].Index, r.terms[len(r.terms)-1].Index)
}

// compare returns an error if the file has another value for a term.
func (r *reference) compare(index int, result *lattice.Result) error {
	if r == nil {
		return nil
	}
	term := r.from(index)
	if term == nil {
		r.beyond++
	}
	if term == nil || term.Index != index {
		return nil
	}
	if term.Text == string(result.Decimal) {
		r.agree++
		return nil
	}
	theirs, shown := term.Value(), abridged(term.Text)
	if r.modulus != 0 {
		m, residue := new(big.Int).SetUint64(r.modulus), big.NewInt(1)
		if !theirs.IsInt() && residue.ModInverse(theirs.Denom(), m) == nil {
			return fault.Invalidf("%s: line %d: %s has no residue modulo %d; use another modulus, or none",
				r.name, term.Line, shown, m)
		}
		theirs.SetInt(residue.Mod(residue.Mul(residue, theirs.Num()), m))
		shown += fmt.Sprintf(", which is %d modulo %d", residue, m)
	}
	if ours := result.Rat(); ours.Cmp(theirs) != 0 {
		return fmt.Errorf("term %d is %s, but line %d of %s has %s",
			index, abridged(ours.RatString()), term.Line, r.name, shown)
	}
	r.agree++
	return nil
}

// abridged leaves out the middle of a number that is longer than a b-file's usually are.
func abridged(number string) string {
	const longest, kept = 1000, 40
	if len(number) <= longest {
		return number
	}
	return fmt.Sprintf("%s…%s (%d characters)", number[:kept], number[len(number)-kept:], len(number))
}

// conclude sums up the comparison, after the last term.
func (r *reference) conclude(p *program) error {
	switch {
	case r == nil:
		return nil
	case r.agree == 0:
		return r.nothingShared()
	}
	p.note("terms that agree with %s: %d; terms past its last index: %d", r.name, r.agree, r.beyond)
	return nil
}
