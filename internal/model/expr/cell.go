package expr

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// This file is the name cell, which reads a map of values, and the symbols that a cell may be compared with.
//
// After binding, a cell is the map's whole number at its two operands, and a symbol is its code point. So the later
// stages need know nothing of symbols. Nor do they look into the map: to them a cell is any function of its operands,
// with no symmetry and no period.

// cell reads the name cell, and the point in brackets that may follow it.
func (p *parser) cell(name token) (*node, error) {
	p.uses |= UsesCell
	p.scope.use(UsesCell)
	if p.peek().text != "(" {
		x, y := &node{span: name.span, op: opAxis, name: "x"}, &node{span: name.span, op: opAxis, axis: 1, name: "y"}
		return &node{span: name.span, op: opCell, args: []*node{x, y}}, nil
	}
	n, err := p.call(name, opCell)
	if err == nil && (len(n.args) != 2 || n.args[0].op == opAll || n.args[1].op == opAll) {
		err = invalidAt(name.start, "a cell has two coordinates, as in cell(x-1,y)")
	}
	return n, err
}

// bindCell binds a cell, whatever the map holds.
func (b *binder) bindCell(n *node) (*node, error) {
	cells := b.vars.Cells
	switch {
	case b.constantOnly:
		return nil, notConstant(n.start, `"cell"`)
	case cells == nil:
		return nil, fmt.Errorf("column %d: %w", n.start+1, fault.Advise(ErrNoMap, "give one in Cells"))
	}
	args, err := b.bindOperands(n)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(args, func(arg *node) bool { return arg.fraction }); i >= 0 {
		return nil, invalidAt(args[i].start, "the coordinate %s may be no whole number; // rounds down",
			b.source.quote(args[i].span))
	}
	whole := &node{span: n.span, op: opCell, args: args, cells: cells, bits: interval{cells.Least, cells.Most}.bits()}
	if args[0].op == opConst && args[1].op == opConst {
		whole = constant(n.span, cells.At(args[0].value, args[1].value))
	}
	if isOne(cells.Denominator) {
		return whole, nil
	}
	return b.foldFraction(combine(opRatio, whole, constant(n.span, cells.Denominator)))
}

// ErrNoMap is the cause when a text reads a cell, and the problem has no map of values.
var ErrNoMap = errors.New(`"cell" reads a map of values, and the problem has none`)

// isSymbol reports whether a parsed number is a symbol: a quoted one, or a cell of a map of symbols.
func (b *binder) isSymbol(n *node) bool {
	return n.op == opSymbol || n.op == opCell && b.vars.Cells != nil && b.vars.Cells.Symbols != nil
}

// notNumber is the error for a symbol that stands where a number must.
func (b *binder) notNumber(n *node) error {
	if n.op == opSymbol {
		return invalidAt(n.start, "%s is a symbol, and a number is needed here; a symbol can only be compared, "+
			"as in cell='M'", b.source.text(n.span))
	}
	return invalidAt(n.start, "%s is used as a number, but the map has %s, which is none; "+
		"correct that cell, name it as a wall or a marker, or compare with a symbol in quotes, as in cell='M'",
		b.source.quote(n.span), b.vars.Cells.Symbols.First)
}

// bindSymbols binds a comparison that has a symbol on some side.
func (b *binder) bindSymbols(n *node) (*node, error) {
	bound := &node{span: n.span, op: opChain, relations: n.relations}
	for _, arg := range n.args {
		var own *node
		var err error
		switch {
		case arg.op == opSymbol:
			own = constant(arg.span, arg.value)
		case arg.op == opCell && b.vars.Cells != nil && b.vars.Cells.Symbols == nil:
			err = invalidAt(n.start, "%s compares a number with a symbol: every open cell of the map is a number, "+
				"and a wall or a marker is 0; write a number without quotes", b.source.quote(n.span))
		case arg.op == opCell:
			own, err = b.bindCell(arg)
		default:
			err = b.notNumber(n.args[slices.IndexFunc(n.args, b.isSymbol)])
		}
		if err != nil {
			return nil, err
		}
		bound.args = append(bound.args, own)
	}
	orders := slices.ContainsFunc(n.relations, func(r relation) bool { return r != equal && r != less|greater })
	if m := b.vars.Cells; orders && m != nil && m.Symbols != nil && m.Symbols.HasDigits {
		return nil, invalidAt(n.start, "%s puts cells in order, but the map has digits and also %s, which is no number; "+
			"correct that cell, or name it as a wall or a marker", b.source.quote(n.span), m.Symbols.First)
	}
	return bound, nil
}

// cellInterval returns the interval of a cell, given those of its coordinates.
func cellInterval(cells *valuemap.Map, x, y interval) interval {
	if x.lo.Cmp(x.hi) == 0 && y.lo.Cmp(y.hi) == 0 {
		return enclosing(cells.At(x.lo, y.lo))
	}
	return interval{cells.Least, cells.Most}
}

// cellWords compiles a cell whose coordinates and number fit an int64.
func cellWords(n *node, x, y wordFunc) wordFunc {
	cells := n.cells
	if cells.Least.BitLen() > 63 || cells.Most.BitLen() > 63 { // though the one cell that can be read is small
		return func(p []int) int64 { return n.valueAt(p).Int64() }
	}
	return func(p []int) int64 { return cells.Word(x(p), y(p)) }
}

// isHere reports whether a bound number is the cell at the point itself.
func (n *node) isHere() bool {
	isAxis := func(i int) bool { return n.args[i].op == opAxis && n.args[i].axis == i }
	return n.op == opCell && isAxis(0) && isAxis(1)
}

// Cells returns a map and a factor if the value is that factor times the map's whole number at the point. Otherwise it
// returns nil.
func (v *Value) Cells() (*valuemap.Map, *big.Rat) {
	if v.Divides() || v.over == nil {
		return nil, nil
	}
	factor := new(big.Rat).Set(v.content)
	for n := v.over; ; {
		varying := slices.DeleteFunc(slices.Clone(n.args), func(arg *node) bool { return arg.op == opConst })
		switch {
		case n.isHere():
			return n.cells, factor
		case len(varying) != 1 || n.op != opMul && n.op != opSum:
			return nil, nil
		}
		for _, arg := range n.args {
			if n.op == opMul && arg.op == opConst {
				factor.Mul(factor, arg.constantValue())
			} else if arg.op == opConst && !isZero(arg.value) {
				return nil, nil
			}
		}
		n = varying[0]
	}
}
