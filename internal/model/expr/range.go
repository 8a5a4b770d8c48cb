package expr

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Range is a parsed number, or a range of numbers that may lack one end: 4, 2..5, 2.. or ..5.
// It is immutable.
type Range struct {
	source source
	lo, hi *node // nil for an end that is left out; the same node for a single number
	uses   Uses
}

// ParseRange reads a range.
func ParseRange(text string) (*Range, error) {
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	r := &Range{source: p.source}
	if p.peek().text != ".." {
		r.lo, err = p.number()
	}
	switch {
	case err != nil:
	case !p.accept(".."):
		r.hi, err = r.lo, p.source.checkNotDashed(r.lo, "..")
	case r.lo == nil || p.peek().kind != tokenEnd:
		r.hi, err = p.number()
	}
	if err == nil && p.peek().kind != tokenEnd {
		err = p.unexpected()
	}
	r.uses = p.uses
	return r, err
}

// Uses reports which of n and k the range mentions.
func (r *Range) Uses() Uses { return r.uses }

// IsNumber reports whether the text is a single number.
func (r *Range) IsNumber() bool { return r.lo == r.hi }

// IsOpen reports whether the range has no upper end.
func (r *Range) IsOpen() bool { return r.hi == nil }

// Fractions evaluates the ends exactly. An end that is left out is nil. A range that runs
// backwards is an error, unless it uses n or k: then it is just empty.
func (r *Range) Fractions(vars Vars) (lo, hi *big.Rat, err error) {
	var ends [2]*big.Rat
	for i, n := range [2]*node{r.lo, r.hi} {
		if n == nil {
			continue
		}
		bound, err := r.source.constants(vars).bind(n)
		if err != nil {
			return nil, nil, err
		}
		ends[i] = bound.constantValue()
	}
	if lo, hi = ends[0], ends[1]; r.uses == 0 && lo != nil && hi != nil && lo.Cmp(hi) > 0 {
		return nil, nil, r.source.runsBackwards(r.lo, r.hi)
	}
	return lo, hi, nil
}

// Integers is like Fractions, but for a range of whole numbers. The lower end must be whole, and the upper end is
// rounded down.
func (r *Range) Integers(vars Vars) (lo, hi *big.Int, err error) {
	if r.lo != nil {
		lo, err = (&Expr{source: r.source, root: r.lo}).Int(vars)
	}
	if r.hi != nil && err == nil {
		hi, err = (&Expr{source: r.source, root: r.hi}).Floor(vars)
	}
	if err == nil && r.uses == 0 && lo != nil && hi != nil && lo.Cmp(hi) > 0 {
		err = r.source.runsBackwards(r.lo, r.hi)
	}
	return lo, hi, err
}

func (s source) runsBackwards(lo, hi *node) error {
	return invalidAt(lo.start, "the range %s runs backwards; write %s",
		s.quote(span{lo.start, hi.end}), fault.Quote(s.text(hi.span)+".."+s.text(lo.span)))
}
