package request

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

// This file reads --length.

// shortest is the word that --length takes in place of a number.
const shortest = "shortest"

// parseLength parses a length, or a range of them.
func (t *Template) parseLength() (err error) {
	if !t.request.has(Length) || t.request.is(Length, shortest) {
		return nil
	}
	if t.length, err = expr.ParseRange(t.request[Length][0]); err != nil {
		err = fmt.Errorf("%w; a length is a number, a range such as 0..8 or 8.., or shortest", err)
	}
	return t.request.blame(Length, 0, err)
}

// setLength evaluates --length. A range that varies is cut to the lengths that aren't negative.
func (t *Template) setLength(p *lattice.Problem) error {
	if t.length == nil {
		p.Shortest = t.request.is(Length, shortest)
		return nil
	}
	lo, hi, err := t.length.Integers(t.vars)
	if err != nil {
		return err
	}
	var ends [2]int
	for i, n := range [2]*big.Int{lo, hi} {
		switch {
		case n == nil:
		case n.Cmp(big.NewInt(fault.MaxCoordinate)) > 0:
			return fault.Limitf("the length is over the limit of 10^18")
		case n.Sign() >= 0:
			ends[i] = int(n.Int64())
		case t.length.IsNumber() || t.length.Uses() == 0:
			return fault.Invalidf("a length can't be negative")
		default:
			ends[i] = -1
		}
	}
	switch least, most := max(ends[0], 0), ends[1]; {
	case t.length.IsNumber():
		p.Length = &least
	case hi == nil:
		p.MinLength = &least
	case most < least: // no length at all
		p.Length, p.MaxLength = new(1), new(0)
	default:
		p.Length, p.MaxLength = &least, &most
	}
	return nil
}

// hasOpenLength reports whether --length is a range with no upper end.
func (t *Template) hasOpenLength() bool { return t.length != nil && t.length.IsOpen() }

// isTimed reports whether --length gives a greatest number of steps.
func (t *Template) isTimed() bool { return t.length != nil && !t.length.IsOpen() }

// checkLength refuses a length with no maximum, unless the paths have an end.
func (t *Template) checkLength() error {
	if r := t.request; t.hasOpenLength() && !r.hasSome(Dims, To, Map, End, Stop) {
		return r.blame(Length, 0, fault.Invalidf("with no maximum length, paths need an end; "+
			"give --to, which may be any, or --end, or a range such as 4..8"))
	}
	return nil
}
