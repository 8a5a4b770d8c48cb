package expr

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// An op is the kind of a node. Those before opChain give numbers, and the others
// conditions.
type op uint8

const (
	opConst op = iota
	opAxis
	opN         // gone after binding
	opK         // gone after binding
	opOwn       // a family's variable; gone after binding
	opTime      // t; gone after binding
	opStep      // dx and its kin; gone after binding
	opStatistic // s; gone after binding
	opSymbol    // a character in quotes; gone after binding
	opAll       // the argument *; gone after binding
	opNeg
	opSum // of any number of terms, so that a long sum is not a deep tree
	opMul
	opRatio // true division, written /
	opDiv   // written //; after binding, the second operand of these three is a constant
	opMod
	opPow   // after binding, its exponent is a constant from 0 up
	opPower // made by binding: a power whose exponent varies
	opExp   // the same, but a negative exponent counts as 0
	opCell
	opAbs
	opMin
	opMax
	opGCD
	opLookup // never parsed: see Lookup

	// Conditions follow.
	opChain  // comparisons in a row, as in 0 <= x < 4
	opSorted // gone after binding
	opNot
	opAnd // true when it has no operands
	opOr  // false when it has no operands
)

// A relation is a comparison operator, stored as the set of outcomes that satisfy it: <= is
// less|equal, and != is less|greater.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
)

// accepts reports whether r holds for the result of a three-way comparison: -1, 0 or 1.
func (r relation) accepts(order int) bool { return r>>(order+1)&1 != 0 }

// outcomesBetween returns the relation that accepts the results of a three-way comparison from
// least to most. Their bits are neighbours, so the set is a difference of two powers of two.
func outcomesBetween(least, most int) relation { return 1<<(most+2) - 1<<(least+1) }

func (r relation) negated() relation { return r ^ (less | equal | greater) }

// span is a stretch of the source, in runes.
type span struct{ start, end int }

// A node is the root of a syntax tree. Trees share nodes and values, so neither may change
// once the parser or the binder has finished it.
type node struct {
	span
	op        op
	args      []*node
	value     *big.Int      // opConst and opSymbol
	axis      int           // opAxis, opStep and opOwn, from 0
	lookup    *lookup       // opLookup
	cells     *valuemap.Map // opCell, after binding
	name      string        // of an axis or a function
	relations []relation    // opChain: between each operand and the next
	bracketed bool          // it was written in round brackets
	fraction  bool          // after binding: it may be no integer, and so keeps its operands
	ratio     *big.Rat      // after binding: the value of a fraction that is a constant
	bits      int           // after binding: a bound on a number's length in bits, at any point
}

func (n *node) isCondition() bool { return n.op >= opChain }

// size returns the number of nodes in the tree.
func (n *node) size() int {
	size := 1
	for _, arg := range n.args {
		size += arg.size()
	}
	return size
}

// all returns the nodes of a tree that pass a test.
func (n *node) all(test func(*node) bool) (found []*node) {
	for todo := []*node{n}; len(todo) > 0; {
		n := todo[len(todo)-1]
		todo = append(todo[:len(todo)-1], n.args...)
		if test(n) {
			found = append(found, n)
		}
	}
	return found
}

// reads returns the axes that a bound tree mentions, in order.
func (n *node) reads() (axes []int) {
	for _, reader := range n.all(func(n *node) bool { return n.op == opAxis || n.op == opLookup }) {
		if reader.op == opLookup {
			axes = append(axes, reader.lookup.axes...)
		} else {
			axes = append(axes, reader.axis)
		}
	}
	slices.Sort(axes)
	return slices.Compact(axes)
}

// constantValue returns the value of a bound number, or nil if it depends on the point.
// The result must not be changed.
func (n *node) constantValue() *big.Rat {
	if n.op == opConst {
		return new(big.Rat).SetInt(n.value)
	}
	return n.ratio
}

// combine builds a node that spans its operands.
func combine(op op, args ...*node) *node {
	return &node{span: span{args[0].start, args[len(args)-1].end}, op: op, args: args}
}

// source is the user's text with its look-alike characters folded to ASCII.
type source []rune

func (s source) text(at span) string  { return string(s[at.start:at.end]) }
func (s source) quote(at span) string { return fault.Quote(s.text(at)) }

// needNumber returns an error for the first node that is a condition. The grammar doesn't
// tell numbers from conditions, so this and needCondition are the language's type check.
func (s source) needNumber(nodes ...*node) error {
	for _, n := range nodes {
		if n.isCondition() {
			return invalidAt(n.start, "%s is a condition, but a number is needed here", s.quote(n.span))
		}
	}
	return nil
}

func (s source) needCondition(nodes ...*node) error {
	for _, n := range nodes {
		if !n.isCondition() {
			return invalidAt(n.start, "%s is a number, not a condition; compare it with something, as in %s",
				s.quote(n.span), fault.Quote(s.text(n.span)+" >= 0"))
		}
	}
	return nil
}

// mapArgs returns a copy of the node in which each operand has been rewritten.
func (n *node) mapArgs(rewrite func(*node) *node) *node {
	own := *n
	own.args = nil
	for _, arg := range n.args {
		own.args = append(own.args, rewrite(arg))
	}
	return &own
}

// conjuncts returns the operands of an "and". Any other condition is its own only conjunct.
func (n *node) conjuncts() []*node {
	if n.op == opAnd {
		return n.args
	}
	return []*node{n}
}

func fractionNode(f *big.Rat) *node {
	return combine(opRatio, constant(span{}, f.Num()), constant(span{}, f.Denom()))
}

func axisNode(at span, axis int) *node { return &node{span: at, op: opAxis, axis: axis, bits: 64} }

func constant(at span, value *big.Int) *node {
	return &node{span: at, op: opConst, value: value, bits: value.BitLen()}
}
