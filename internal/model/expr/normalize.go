package expr

import (
	"math/big"
	"slices"
)

// This file puts a bound condition in negation normal form, with integers on both sides of each comparison.

// normalize rewrites a bound condition, or its negation, as ands and ors of single
// comparisons, by De Morgan's laws: "not 0 <= x < 4" becomes "0 > x or x >= 4". Comparisons
// of constants are decided, so "n=0 or x<y" is linear once n is known. Denominators are
// cleared, so that all the later stages work in integers.
//
// In the result, true is an opAnd with no operands and false is an opOr with none.
func normalize(n *node, negate bool) *node {
	if n.op == opNot {
		return normalize(n.args[0], !negate)
	}
	var parts []*node
	if n.op == opChain {
		for i, r := range n.relations {
			if negate {
				r = r.negated()
			}
			parts = append(parts, comparison(n.args[i], r, n.args[i+1]))
		}
	} else {
		for _, arg := range n.args {
			parts = append(parts, normalize(arg, negate))
		}
	}
	if (n.op == opOr) != negate {
		return join(opOr, parts)
	}
	return join(opAnd, parts)
}

// comparison builds a single comparison, or true or false if both sides are constants.
func comparison(left *node, r relation, right *node) *node {
	if left.fraction || right.fraction {
		left, right = clearDenominators(left, right)
	}
	if left.op != opConst || right.op != opConst {
		return &node{op: opChain, args: []*node{withSquares(left), withSquares(right)}, relations: []relation{r}}
	}
	if r.accepts(left.value.Cmp(right.value)) {
		return &node{op: opAnd}
	}
	return &node{op: opOr}
}

// withSquares rewrites x*x as x^2, and 2*x*x as 2*x^2. The later stages know that a square is never negative.
func withSquares(n *node) *node {
	if len(n.args) == 0 {
		return n
	}
	own := n.mapArgs(withSquares)
	if own.op != opMul || own.args[1].op == opConst {
		return own
	}
	left, right := own.args[0], own.args[1]
	square := combine(opPow, right, constant(right.span, big.NewInt(2)))
	switch {
	case left.isSame(right):
		return square
	case left.op == opMul && left.args[0].op == opConst && left.args[1].isSame(right):
		return combine(opMul, left.args[0], square)
	}
	return own
}

// isSame reports whether two bound integers have the same syntax tree.
func (n *node) isSame(other *node) bool {
	return n.op == other.op && n.axis == other.axis && (n.op != opConst || n.value.Cmp(other.value) == 0) &&
		slices.EqualFunc(n.args, other.args, (*node).isSame)
}

// join builds an opAnd or an opOr of normalized parts, and merges into it the parts of the
// same kind. A part of the other kind that has no operands decides the whole: it is false
// in an and, or true in an or.
func join(op op, parts []*node) *node {
	joined := &node{op: op}
	for _, part := range parts {
		switch {
		case part.op == op:
			joined.args = append(joined.args, part.args...)
		case len(part.args) == 0:
			return part
		default:
			joined.args = append(joined.args, part)
		}
	}
	if len(joined.args) == 1 {
		return joined.args[0]
	}
	return joined
}
