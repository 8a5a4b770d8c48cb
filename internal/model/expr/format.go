package expr

import (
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
	opConst:  {precAtom, ""},
	opAxis:   {precAtom, "x"},
	opOr:     {precOr, " or "},
	opAnd:    {precAnd, " and "},
	opNot:    {precNot, "not "},
	opChain:  {precChain, ""},
	opSum:    {precSum, "+"},
	opMul:    {precProduct, "*"},
	opDiv:    {precProduct, "/"},
	opMod:    {precProduct, "%"},
	opRatio:  {precProduct, "÷"},
	opNeg:    {precSign, "-"},
	opPow:    {precPower, "^"},
	opPower:  {precPower, "^"},
	opExp:    {precAtom, "exp"},
	opLookup: {precAtom, "lookup"},
	opCell:   {precAtom, "cell"},
	opAbs:    {precAtom, "abs"},
	opMin:    {precAtom, "min"},
	opMax:    {precAtom, "max"},
	opGCD:    {precAtom, "gcd"},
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
	case opLookup:
		f.WriteString(symbol + "(" + n.lookup.spelling() + ")")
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
