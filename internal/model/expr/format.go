package expr

import (
	"strconv"
	"strings"
)

// String is the condition in one spelling, with n, k and the constants folded
// in. It parses to the same condition. Shards store a hash of it, so a change
// here stops the parts made by different releases from merging.
func (c *Condition) String() string {
	var f formatter
	f.write(c.whole, levelOr)
	return f.String()
}

// level is how tightly a piece of text binds.
type level uint8

const (
	levelOr level = iota
	levelAnd
	levelNot
	levelChain
	levelSum
	levelProduct
	levelSign
	levelPower
	levelAtom
)

// spelling gives an operation's level and its symbol or name.
func (n *node) spelling() (level, string) {
	switch n.op {
	case opConst:
		if n.value.Sign() < 0 {
			return levelSign, n.value.String()
		}
		return levelAtom, n.value.String()
	case opAxis:
		return levelAtom, "x" + strconv.Itoa(n.axis+1)
	case opOr:
		return levelOr, " or "
	case opAnd:
		return levelAnd, " and "
	case opNot:
		return levelNot, "not "
	case opChain:
		return levelChain, ""
	case opSum:
		return levelSum, "+"
	case opMul:
		return levelProduct, "*"
	case opDiv:
		return levelProduct, "/"
	case opMod:
		return levelProduct, "%"
	case opNeg:
		return levelSign, "-"
	case opPow:
		return levelPower, "^"
	case opAbs:
		return levelAtom, "abs"
	case opMin:
		return levelAtom, "min"
	case opMax:
		return levelAtom, "max"
	}
	return levelAtom, "gcd"
}

type formatter struct{ strings.Builder }

// write puts brackets round a node that binds less tightly than its place needs.
func (f *formatter) write(n *node, needed level) {
	own, symbol := n.spelling()
	if own < needed {
		f.WriteByte('(')
	}
	switch n.op {
	case opConst, opAxis:
		f.WriteString(symbol)
	case opNot:
		f.WriteString(symbol)
		f.write(n.args[0], levelAtom)
	case opNeg:
		f.WriteString(symbol)
		f.write(n.args[0], levelPower)
	case opAnd, opOr:
		f.writeJoined(n.args, symbol, own)
	case opPow:
		f.writeJoined(n.args, symbol, levelAtom)
	case opMul, opDiv, opMod:
		f.write(n.args[0], levelProduct)
		f.WriteString(symbol)
		f.write(n.args[1], levelPower)
	case opChain:
		f.write(n.args[0], levelSum)
		for i, r := range n.relations {
			f.WriteString(relationSymbols[r])
			f.write(n.args[i+1], levelSum)
		}
	case opSum:
		f.writeSum(n.args)
	default:
		f.WriteString(symbol + "(")
		f.writeJoined(n.args, ",", levelSum)
		f.WriteByte(')')
	}
	if own < needed {
		f.WriteByte(')')
	}
}

func (f *formatter) writeJoined(args []*node, separator string, needed level) {
	for i, arg := range args {
		if i > 0 {
			f.WriteString(separator)
		}
		f.write(arg, needed)
	}
}

func (f *formatter) writeSum(terms []*node) {
	f.write(terms[0], levelProduct)
	for _, t := range terms[1:] {
		switch {
		case t.op == opNeg:
			f.WriteByte('-')
			t = t.args[0]
		case t.op != opConst || t.value.Sign() >= 0:
			f.WriteByte('+')
		}
		f.write(t, levelProduct)
	}
}
