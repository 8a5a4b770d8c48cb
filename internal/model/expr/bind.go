package expr

import (
	"math/big"
	"math/bits"
	"slices"
)

// maxBitsAnywhere bounds the values of a bound tree at any point whatever, so that Holds,
// which has no box and can't fail, never runs out of memory. An axis counts as 64 bits, so
// this admits x^maxBits. A higher power would pass maxBits even at x = 2.
const maxBitsAnywhere = 64 * maxBits

// maxStarOperands bounds the size of a tree once each * is spelled out.
const maxStarOperands = 1 << 19

// A binder copies a parsed tree with n, k and * filled in, and with every whole number that
// mentions no axis folded to an opConst.
type binder struct {
	source       source
	vars         Vars
	axes         int
	step         []int // the value of dx and its kin; if nil, they are the axes after t
	constantOnly bool  // an axis or a * is an error
	anyDivisor   bool  // / may divide by what varies, or is 0, as in a weight
	anyExponent  bool  // an exponent may vary, as in a weight or a statistic
	statistic    *node // what s stands for; it is not yet bound
	powers       powerBudget
	allAxes      []*node // a node for each axis, shared by every *
	starOperands int     // how many operands the uses of * have stood for so far
}

// constants returns a binder for numbers that can't depend on the point.
func (s source) constants(vars Vars) *binder {
	return &binder{source: s, vars: vars, constantOnly: true}
}

// A fractionRule says what becomes of a fraction where an integer is needed.
type fractionRule bool

const (
	mustBeWhole fractionRule = false
	roundsDown  fractionRule = true // at the upper end of a range, which then holds the same integers
)

// integer evaluates a constant. The result must not be changed.
func (b *binder) integer(n *node, rule fractionRule) (*big.Int, error) {
	if err := b.source.needNumber(n); err != nil {
		return nil, err
	}
	bound, err := b.bind(n)
	switch {
	case err != nil:
		return nil, err
	case bound.op == opConst:
		return bound.value, nil
	case rule == roundsDown:
		return new(big.Int).Div(bound.ratio.Num(), bound.ratio.Denom()), nil
	}
	return nil, b.source.notWhole(bound)
}

func (b *binder) bind(n *node) (*node, error) {
	switch n.op {
	case opConst:
		return constant(n.span, n.value), nil
	case opN:
		if !b.vars.HasN {
			return nil, invalidAt(n.start, `"n" has a value only in the command seq: in its problem, and in the range of k`)
		}
		return constant(n.span, big.NewInt(int64(b.vars.N))), nil
	case opK:
		if !b.vars.HasK {
			return nil, invalidAt(n.start, `"k" has a value only in the problem of the command seq, once it has a range for k`)
		}
		return constant(n.span, big.NewInt(int64(b.vars.K))), nil
	case opOwn:
		return constant(n.span, big.NewInt(int64(b.vars.own[n.axis]))), nil
	case opAxis:
		return axisNode(n.span, n.axis), b.checkAxis(n)
	case opStatistic:
		s, err := b.bind(b.statistic)
		if err == nil {
			s.span = n.span
		}
		return s, err
	case opSymbol, opCell:
		if b.isSymbol(n) {
			return nil, b.notNumber(n)
		}
		return b.bindCell(n)
	case opChain:
		if slices.ContainsFunc(n.args, b.isSymbol) {
			return b.bindSymbols(n)
		}
	case opTime:
		return axisNode(n.span, b.axes), nil
	case opStep:
		if err := b.checkAxis(n); err != nil || b.step == nil {
			return axisNode(n.span, b.axes+1+n.axis), err
		}
		return constant(n.span, big.NewInt(int64(b.step[n.axis]))), nil
	}
	args, err := b.bindOperands(n)
	if err != nil {
		return nil, err
	}
	bound := &node{span: n.span, op: n.op, args: args, relations: n.relations}
	switch {
	case n.op == opSorted:
		return sortedChain(bound), nil
	case n.isCondition():
		return bound, nil
	}
	return b.finish(bound)
}

// finish checks and folds a number whose operands are bound.
func (b *binder) finish(n *node) (*node, error) {
	if n.op == opPow && b.anyExponent && (n.args[1].op != opConst || n.args[1].value.Sign() < 0) {
		return b.bindPower(n)
	}
	if err := b.checkOperands(n); err != nil {
		return nil, err
	}
	if n.isFraction() {
		return b.foldFraction(n)
	}
	return b.fold(n)
}

// isFraction reports whether a number whose operands are bound has a true division in it.
func (n *node) isFraction() bool {
	return n.op == opRatio || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.fraction })
}

// foldFraction does the work of fold for a number that has a true division in it. The node's bits then bound both the
// numerator and the denominator.
func (b *binder) foldFraction(n *node) (*node, error) {
	n.fraction = true
	var values []*big.Rat
	for _, arg := range n.args {
		n.bits += arg.bits + 1
		values = append(values, arg.constantValue())
	}
	if n.op == opPow {
		n.bits = bitsAnywhere(n)
	}
	if n.bits > maxBits {
		return nil, tooManyBits(n.start)
	}
	if slices.Contains(values, nil) {
		return n, nil
	}
	if err := b.powers.charge(n.bits, n.start); err != nil { // reducing a fraction takes at least as long as a power
		return nil, err
	}
	n.ratio = applyToFractions(n.op, values)
	if n.ratio != nil && n.ratio.IsInt() {
		return constant(n.span, n.ratio.Num()), nil
	}
	return n, nil
}

func (b *binder) checkAxis(n *node) error {
	switch {
	case b.constantOnly:
		return notConstant(n.start, `"`+n.name+`"`)
	case n.axis >= b.axes && b.axes == 1:
		return invalidAt(n.start, "there is no axis %q: the problem has 1 axis", n.name)
	case n.axis >= b.axes:
		return invalidAt(n.start, "there is no axis %q: the problem has %d axes", n.name, b.axes)
	case len(n.name) == 1 && b.axes > len(axisLetters):
		return invalidAt(n.start, `with more than 4 axes, they are named by number; write "x%d" for %q`, n.axis+1, n.name)
	}
	return nil
}

// bindOperands binds n's operands, and replaces each * by all the axes.
func (b *binder) bindOperands(n *node) ([]*node, error) {
	args := make([]*node, 0, len(n.args))
	for _, arg := range n.args {
		if arg.op != opAll {
			bound, err := b.bind(arg)
			if err != nil {
				return nil, err
			}
			args = append(args, bound)
			continue
		}
		if b.constantOnly {
			return nil, notConstant(arg.start, `"*"`)
		}
		b.starOperands += b.axes
		if b.starOperands > maxStarOperands {
			return nil, limitAt(arg.start, `the uses of "*" up to here pass the limit of 2^19 values in all; use fewer`)
		}
		for axis := len(b.allAxes); axis < b.axes; axis++ {
			b.allAxes = append(b.allAxes, axisNode(arg.span, axis))
		}
		args = append(args, b.allAxes...)
	}
	return args, nil
}

// sortedChain rewrites sorted(a, b, c) as a <= b <= c. Fewer than two values are always
// sorted, and become 0 <= 0.
func sortedChain(n *node) *node {
	if len(n.args) < 2 {
		zero := constant(n.span, new(big.Int))
		n.args = []*node{zero, zero}
	}
	n.op = opChain
	n.relations = slices.Repeat([]relation{less | equal}, len(n.args)-1)
	return n
}

// checkOperands refuses whatever could fail at a point, such as a divisor that might be 0.
// That is why a bound condition can be tested without an error.
func (b *binder) checkOperands(n *node) error {
	switch n.op {
	case opMin, opMax:
		if len(n.args) == 0 {
			return invalidAt(n.start, "%s has no value when there are no axes", b.source.quote(n.span))
		}
	case opGCD:
		if n.isFraction() {
			return invalidAt(n.start, "gcd takes whole numbers; // rounds down")
		}
	case opRatio, opDiv, opMod:
		switch divisor := n.args[1]; {
		case n.op == opRatio && b.anyDivisor:
		case divisor.constantValue() == nil:
			return invalidAt(divisor.start, "the divisor %s must be a constant; only a weight's / may divide by what varies",
				b.source.quote(divisor.span))
		case divisor.constantValue().Sign() == 0:
			return invalidAt(divisor.start, "division by zero")
		}
	case opPow:
		exponent := n.args[1]
		if exponent.ratio != nil {
			return b.source.notWhole(exponent)
		}
		if exponent.op != opConst {
			return invalidAt(exponent.start, "the exponent %s must be a constant; it may vary only in the value of a weight "+
				"or a statistic", b.source.quote(exponent.span))
		}
		if exponent.value.Sign() < 0 {
			return invalidAt(exponent.start, "the exponent %s is negative", b.source.quote(exponent.span))
		}
	}
	return nil
}

// fold finishes a number whose operands are bound: it computes the value if they are all
// constants, and otherwise sets the node's bits.
func (b *binder) fold(n *node) (*node, error) {
	var values []*big.Int
	for _, arg := range n.args {
		if arg.op == opConst {
			values = append(values, arg.value)
		}
	}
	if len(values) == len(n.args) {
		if n.op == opPow {
			power, err := b.powers.raise(values[0], values[1], n.start)
			if err != nil {
				return nil, err
			}
			return constant(n.span, power), nil
		}
		value := apply(n.op, values)
		return constant(n.span, value), checkSize(value, n.start)
	}
	if n.op == opSum {
		// Gather the constants into one last term, and drop that if it is 0.
		offset := apply(opSum, values)
		if err := checkSize(offset, n.start); err != nil {
			return nil, err
		}
		n.args = slices.DeleteFunc(n.args, func(arg *node) bool { return arg.op == opConst })
		if offset.Sign() != 0 {
			n.args = append(n.args, constant(n.span, offset))
		}
		if len(n.args) == 1 {
			only := *n.args[0]
			only.span = n.span
			return &only, nil
		}
	}
	n.bits = bitsAnywhere(n)
	if n.bits > maxBitsAnywhere {
		return nil, tooManyBits(n.start)
	}
	return n, nil
}

// bitsAnywhere bounds the length in bits of n's value, from the bounds of its operands.
func bitsAnywhere(n *node) int {
	switch n.op {
	case opMul:
		return n.args[0].bits + n.args[1].bits
	case opMod:
		return n.args[1].bits
	case opPow:
		if n.args[1].bits > 32 { // far over the limit, and the product below could overflow
			return maxBitsAnywhere + 1
		}
		return max(1, n.args[0].bits*int(n.args[1].value.Int64()))
	}
	widest := 0
	for _, arg := range n.args {
		widest = max(widest, arg.bits)
	}
	if n.op == opSum {
		return widest + bits.Len(uint(len(n.args)-1))
	}
	return widest
}
