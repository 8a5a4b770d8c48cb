package expr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// String returns the condition in a standard spelling, with n, k and the constants folded
// in. It writes true division as ÷, and // as /. Shards store a hash of it, so a change here
// would stop the shards of different releases from merging.
func (c *Condition) String() string { return c.whole.spelling() }

func (n *node) spelling() string {
	var f formatter
	f.write(n, precOr)
	return f.String()
}

// A precedence says how tightly a piece of text binds, from the loosest to the tightest.
type precedence uint8

const (
	precOr precedence = iota
	precAnd
	precNot
	precChain
	precSum
	precProduct
	precSign
	precPower
	precAtom
)

// spellings holds the precedence and the symbol or name of each operation in a bound tree.
var spellings = [...]struct {
	precedence precedence
	symbol     string
}{
	opConst: {precAtom, ""},
	opAxis:  {precAtom, "x"},
	opOr:    {precOr, " or "},
	opAnd:   {precAnd, " and "},
	opNot:   {precNot, "not "},
	opChain: {precChain, ""},
	opSum:   {precSum, "+"},
	opMul:   {precProduct, "*"},
	opDiv:   {precProduct, "/"},
	opMod:   {precProduct, "%"},
	opRatio: {precProduct, "÷"},
	opNeg:   {precSign, "-"},
	opPow:   {precPower, "^"},
	opPower: {precPower, "^"},
	opCell:  {precAtom, "cell"},
	opAbs:   {precAtom, "abs"},
	opMin:   {precAtom, "min"},
	opMax:   {precAtom, "max"},
	opGCD:   {precAtom, "gcd"},
}

type formatter struct{ strings.Builder }

// write writes a tree, in brackets if it binds less tightly than its place needs.
func (f *formatter) write(n *node, needed precedence) {
	own, symbol := spellings[n.op].precedence, spellings[n.op].symbol
	if n.op == opConst && n.value.Sign() < 0 {
		own = precSign
	}
	if own < needed {
		f.WriteByte('(')
	}
	switch n.op {
	case opConst:
		f.WriteString(n.value.String())
	case opAxis:
		f.WriteString(symbol + strconv.Itoa(n.axis+1))
	case opNot:
		f.WriteString(symbol)
		f.write(n.args[0], precAtom)
	case opNeg:
		f.WriteString(symbol)
		f.write(n.args[0], precPower)
	case opAnd, opOr:
		f.writeJoined(n.args, symbol, own)
	case opPow, opPower:
		f.writeJoined(n.args, symbol, precAtom)
	case opMul, opRatio, opDiv, opMod:
		f.write(n.args[0], precProduct)
		f.WriteString(symbol)
		f.write(n.args[1], precPower)
	case opChain:
		f.write(n.args[0], precSum)
		for i, r := range n.relations {
			f.WriteString(relationSymbols[r])
			f.write(n.args[i+1], precSum)
		}
	case opSum:
		f.writeSum(n.args)
	default:
		f.WriteString(symbol + "(")
		f.writeJoined(n.args, ",", precSum)
		f.WriteByte(')')
	}
	if own < needed {
		f.WriteByte(')')
	}
}

func (f *formatter) writeJoined(args []*node, separator string, needed precedence) {
	for i, arg := range args {
		if i > 0 {
			f.WriteString(separator)
		}
		f.write(arg, needed)
	}
}

// writeSum writes x-y rather than x+-y. A negative constant brings its own sign.
func (f *formatter) writeSum(terms []*node) {
	f.write(terms[0], precProduct)
	for _, t := range terms[1:] {
		switch {
		case t.op == opNeg:
			f.WriteByte('-')
			t = t.args[0]
		case t.op != opConst || t.value.Sign() >= 0:
			f.WriteByte('+')
		}
		f.write(t, precProduct)
	}
}

// Form returns a text of the condition with its axes renamed. Conditions with the same form
// hold at the same points. It ignores the order of operands wherever that can't matter, so
// x+y <= 3 and 3 >= y+x have one form.
func (c *Condition) Form(rename func(axis int) int) string {
	return c.normal.form(rename)
}

// Form is as for a Condition.
func (v *Value) Form(rename func(axis int) int) string { return v.root.form(rename) }

func (n *node) form(rename func(axis int) int) string {
	switch n.op {
	case opConst:
		return n.value.String()
	case opAxis:
		return "x" + strconv.Itoa(rename(n.axis))
	case opLookup: // which is the same only as itself, with its axes as they are
		text := fmt.Sprintf("%p", n.lookup)
		for _, axis := range n.lookup.axes {
			text += " " + strconv.Itoa(rename(axis))
		}
		return text
	}
	kind, operands := strconv.Itoa(int(n.op)), n.appendForms(nil, rename)
	switch {
	case n.op == opChain: // of one comparison, which may be read from either side
		r := n.relations[0]
		mirrored := r&equal | r&less*greater | r&greater/greater
		if order := strings.Compare(operands[0], operands[1]); order > 0 || order == 0 && mirrored < r {
			slices.Reverse(operands)
			r = mirrored
		}
		kind += ":" + strconv.Itoa(int(r))
	case n.commutes():
		slices.Sort(operands)
	}
	return kind + "(" + strings.Join(operands, ",") + ")"
}

func (n *node) commutes() bool {
	return slices.Contains([]op{opSum, opMul, opMin, opMax, opGCD, opAnd, opOr}, n.op)
}

// appendForms appends those of the operands. It takes (x*y)*z to have three.
func (n *node) appendForms(forms []string, rename func(axis int) int) []string {
	for _, arg := range n.args {
		if arg.op == n.op && n.commutes() {
			forms = arg.appendForms(forms, rename)
		} else {
			forms = append(forms, arg.form(rename))
		}
	}
	return forms
}
