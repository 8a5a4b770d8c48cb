package expr

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// These limits bound the time, the stack and the memory that one text can ask for. The manual
// and the error messages state them too.
const (
	maxBytes   = 64 << 10 // of text
	maxNesting = 200      // brackets within brackets
	maxBits    = 1 << 20  // in one value
)

// Vars holds the values of n and k, which the seq command varies from term to term. Using
// one that isn't set is an error.
type Vars struct {
	N, K       int
	HasN, HasK bool
	// Cells is the map that the name cell reads, or nil.
	Cells *valuemap.Map

	own [mostVariables]int // of a family
}

// Uses says which variables a text mentions.
type Uses uint8

// The bits of Uses.
const (
	UsesN Uses = 1 << iota
	UsesK
	UsesTime // t, in a pattern
	UsesStep // dx and its kin, in a pattern
	UsesCell
)

// UsesTerm is the variables that differ between the terms of a sequence.
const UsesTerm = UsesN | UsesK

// Expr is a parsed number or condition. It is immutable.
type Expr struct {
	source  source
	root    *node
	uses    Uses
	minAxes int
}

// Parse reads one expression.
func Parse(text string) (*Expr, error) {
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	return p.whole()
}

// whole reads an expression that is all of the parser's text.
func (p *parser) whole() (*Expr, error) {
	root, err := p.expression()
	if err != nil {
		return nil, err
	}
	if p.peek().kind != tokenEnd {
		return nil, p.unexpected()
	}
	return &Expr{source: p.source, root: root, uses: p.uses, minAxes: p.minAxes}, nil
}

// Uses reports which variables the expression mentions.
func (e *Expr) Uses() Uses { return e.uses }

// MinAxes returns the least number of axes, 1 or more, that includes every axis the
// expression names. If Condition fails for that many, it fails for any number.
func (e *Expr) MinAxes() int { return max(e.minAxes, 1) }

// Not returns the opposite of a condition.
func (e *Expr) Not() *Expr {
	opposite := *e
	opposite.root = &node{span: e.root.span, op: opNot, args: []*node{e.root}}
	return &opposite
}

// IsSum reports whether the last operation is an addition or a subtraction, outside any brackets.
func (e *Expr) IsSum() bool { return e.root.op == opSum && !e.root.bracketed && e.root.name == "" }

// CheckNotDashed refuses a number such as 2-5, in a place where a range may stand. The
// advice writes that range with the given separator.
func (e *Expr) CheckNotDashed(separator string) error {
	return e.source.checkNotDashed(e.root, separator)
}

// Int evaluates a constant that must be a whole number. The caller owns the result.
func (e *Expr) Int(vars Vars) (*big.Int, error) { return e.integer(vars, mustBeWhole) }

// Floor is Int for the upper end of a range, where a fraction is rounded down.
func (e *Expr) Floor(vars Vars) (*big.Int, error) { return e.integer(vars, roundsDown) }

func (e *Expr) integer(vars Vars, rule fractionRule) (*big.Int, error) {
	if value, ok := e.root.small(&vars); ok {
		return big.NewInt(int64(value)), nil
	}
	value, err := e.source.constants(vars).integer(e.root, rule)
	if err != nil {
		return nil, err
	}
	return new(big.Int).Set(value), nil
}

// invalidAt reports bad input at an offset, counted in runes from 0.
func invalidAt(offset int, format string, args ...any) error {
	return fault.Invalidf("column %d: %s", offset+1, fmt.Sprintf(format, args...))
}

// limitAt is invalidAt for a limit.
func limitAt(offset int, format string, args ...any) error {
	return fault.Limitf("column %d: %s", offset+1, fmt.Sprintf(format, args...))
}
