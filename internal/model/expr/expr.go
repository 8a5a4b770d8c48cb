package expr

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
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
)

// Expr is a parsed number or condition. It is immutable.
type Expr struct {
	source  source
	root    *node
	uses    Uses
	minAxes int
	slashes bool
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
	e := &Expr{source: p.source, root: root, uses: p.uses, minAxes: p.minAxes, slashes: p.slashes}
	if p.scope != nil && p.slashes {
		p.scope.divided = append(p.scope.divided, e)
	}
	return e, nil
}

// Uses reports which variables the expression mentions.
func (e *Expr) Uses() Uses { return e.uses }

// MinAxes returns the least number of axes, 1 or more, that includes every axis the
// expression names. If Condition fails for that many, it fails for any number.
func (e *Expr) MinAxes() int { return max(e.minAxes, 1) }

// IsSum reports whether the last operation is an addition or a subtraction, outside any brackets.
func (e *Expr) IsSum() bool { return e.root.op == opSum && !e.root.bracketed && e.root.name == "" }

// Int evaluates a constant expression. The caller owns the result.
func (e *Expr) Int(vars Vars) (*big.Int, error) {
	if value, ok := e.root.small(&vars); ok {
		return big.NewInt(int64(value)), nil
	}
	if err := e.source.needNumber(e.root); err != nil {
		return nil, err
	}
	b := binder{source: e.source, vars: vars, constantOnly: true}
	value, err := b.bind(e.root)
	if err != nil {
		return nil, err
	}
	return new(big.Int).Set(value.value), nil
}

// invalidAt reports bad input at an offset, counted in runes from 0.
func invalidAt(offset int, format string, args ...any) error {
	return fault.Invalidf("column %d: %s", offset+1, fmt.Sprintf(format, args...))
}

// limitAt is invalidAt for a limit.
func limitAt(offset int, format string, args ...any) error {
	return fault.Limitf("column %d: %s", offset+1, fmt.Sprintf(format, args...))
}
