package expr

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// A parser reads this grammar by recursive descent, with a method for each rule. The loosest
// rule comes first, braces mean any number of times, and square brackets mean at most once:
//
//	expression  = conjunction {"or" conjunction}
//	conjunction = negation {"and" negation}
//	negation    = {"not"} chain
//	chain       = sum {relation sum}
//	sum         = product {("+" | "-") product}
//	product     = factor {("*" | "/" | "//" | "%") factor}
//	factor      = {"+" | "-"} (power | number power)
//	power       = primary ["^" {"+" | "-"} primary]
//	primary     = number | symbol | name | name "(" arguments ")" | "(" expression ")"
type parser struct {
	source  source
	tokens  []token
	next    int  // the index of the first token not yet read
	inList  bool // a space may be a mistaken separator, so "2 n" and "8 -4" are errors
	uses    Uses // of the text read so far
	minAxes int  // the highest axis named so far, counted from 1
	powers  powerBudget
	scope   *Scope // nil unless the text is part of a longer one
	onPath  bool   // t and dx are names

	onStatistic bool // s is a name, and the axes are not
}

func newParser(text string) (*parser, error) {
	source, tokens, err := lex(text)
	if err != nil {
		return nil, err
	}
	return &parser{source: source, tokens: tokens}, checkThousands(tokens)
}

func (p *parser) peek() token     { return p.tokens[p.next] }
func (p *parser) previous() token { return p.tokens[p.next-1] }

// accept reads the next token if it is the given symbol, and reports whether it was.
func (p *parser) accept(symbol string) bool {
	if p.peek().text != symbol {
		return false
	}
	p.next++
	return true
}

// from returns the span from the offset start to the end of the last token read.
func (p *parser) from(start int) span { return span{start, p.previous().end} }

func (p *parser) expression() (*node, error)  { return p.joined("or", opOr, p.conjunction) }
func (p *parser) conjunction() (*node, error) { return p.joined("and", opAnd, p.negation) }

// joined reads one or more operands with the word "and" or "or" between them.
func (p *parser) joined(word string, op op, operand func() (*node, error)) (*node, error) {
	first, err := operand()
	if err != nil || p.peek().text != word {
		return first, err
	}
	args := []*node{first}
	for p.accept(word) {
		arg, err := operand()
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	return combine(op, args...), p.source.needCondition(args...)
}

func (p *parser) negation() (*node, error) {
	start := p.peek().start
	nots := 0
	for p.accept("not") {
		nots++
	}
	n, err := p.chain()
	if err != nil || nots == 0 {
		return n, err
	}
	if err := p.source.needCondition(n); err != nil || nots%2 == 0 {
		return n, err
	}
	return &node{span: p.from(start), op: opNot, args: []*node{n}}, nil
}

func (p *parser) chain() (*node, error) {
	first, err := p.sum()
	if err != nil || relationFor(p.peek().text) == 0 {
		return first, err
	}
	chain := combine(opChain, first)
	for r := relationFor(p.peek().text); r != 0; r = relationFor(p.peek().text) {
		p.next++
		arg, err := p.sum()
		if err != nil {
			return nil, err
		}
		chain.args = append(chain.args, arg)
		chain.relations = append(chain.relations, r)
		chain.end = arg.end
	}
	return chain, cmp.Or(p.source.needNumber(chain.args...), p.checkRemainder(chain))
}

var relationSymbols = [...]string{
	less: "<", less | equal: "<=", equal: "=", less | greater: "!=", greater | equal: ">=", greater: ">",
}

// relationFor returns the relation that a symbol stands for, or 0 if it is no comparison.
func relationFor(symbol string) relation {
	return relation(max(slices.Index(relationSymbols[:], symbol), 0))
}

func (p *parser) sum() (*node, error) {
	term, err := p.product()
	if err != nil || !p.atSign() {
		return term, err
	}
	terms := []*node{term}
	for p.atSign() {
		before, sign := p.previous(), p.peek()
		p.next++
		if term, err = p.product(); err != nil {
			return nil, err
		}
		if p.inList && before.end < sign.start && sign.end == term.start {
			return nil, p.spacedSignSlip(span{terms[0].start, before.end}, span{sign.start, term.end})
		}
		if err := p.source.needNumber(terms[0], term); err != nil {
			return nil, err
		}
		terms = append(terms, p.signed(sign.start, sign.text == "-", term))
	}
	return combine(opSum, terms...), nil
}

func (p *parser) atSign() bool { return p.peek().text == "+" || p.peek().text == "-" }

// signs reads any number of + and - signs, and reports whether they amount to a minus.
func (p *parser) signs() (negative bool) {
	for ; p.atSign(); p.next++ {
		negative = negative != (p.peek().text == "-")
	}
	return negative
}

// signed returns n, negated if negative is set. Its signs began at the offset start.
func (p *parser) signed(start int, negative bool, n *node) *node {
	if !negative {
		return n
	}
	return &node{span: p.from(start), op: opNeg, args: []*node{n}}
}

var productOperators = map[string]op{"*": opMul, "/": opRatio, "//": opDiv, "%": opMod}

func (p *parser) product() (*node, error) {
	left, _, err := p.factor()
	if err != nil {
		return nil, err
	}
	for previous := opMul; ; previous = left.op {
		op, found := productOperators[p.peek().text]
		if !found {
			return left, nil
		}
		p.next++
		right, implied, err := p.factor()
		switch {
		case err != nil:
			return nil, err
		case implied && op != opMul:
			return nil, p.quotientSlip(op, left, right)
		case op == opMod && previous == opRatio:
			return nil, p.remainderSlip(left, right)
		}
		if err := p.source.needNumber(left, right); err != nil {
			return nil, err
		}
		left = combine(op, left, right)
	}
}

// factor reads a factor, and reports whether it is a product written without "*", such as
// 2x.
func (p *parser) factor() (n *node, implied bool, err error) {
	start := p.peek().start
	hasSign := p.atSign()
	if signs := p.source.text(span{start, min(start+2, len(p.source))}); signs == "+-" || signs == "-+" {
		return nil, false, invalidAt(start, "%q is not an operator; write %s", signs, bothSigns)
	}
	negative := p.signs()
	if n, err = p.power(); err != nil {
		return nil, false, err
	}
	if hasSign && n.isCondition() {
		return nil, false, p.source.needNumber(n)
	}
	n = p.signed(start, negative, n)
	if !p.atImpliedProduct() {
		return n, false, nil
	}
	right, err := p.power()
	if err != nil {
		return nil, false, err
	}
	return combine(opMul, n, right), true, p.source.needNumber(right)
}

// atImpliedProduct reports whether the parser stands between the halves of 2x or 3(x+1).
func (p *parser) atImpliedProduct() bool {
	before, after := p.previous(), p.peek()
	return before.kind == tokenNumber && (after.kind == tokenName || after.text == "(") &&
		(before.end == after.start || !p.inList)
}

func (p *parser) power() (*node, error) {
	base, err := p.primary()
	if err != nil || !p.accept("^") {
		return base, err
	}
	exponent, err := p.exponent(base.span)
	if err != nil {
		return nil, err
	}
	return combine(opPow, base, exponent), p.source.needNumber(base)
}

// exponent reads what follows "^", in a power or after braces.
func (p *parser) exponent(base span) (*node, error) {
	start := p.peek().start
	negative := p.signs()
	n, err := p.primary()
	if err != nil {
		return nil, err
	}
	if p.peek().text == "^" || p.atImpliedProduct() {
		return nil, p.powerSlip(base, p.from(start))
	}
	return p.signed(start, negative, n), p.source.needNumber(n)
}

func (p *parser) primary() (*node, error) {
	t := p.peek()
	switch {
	case t.kind == tokenNumber:
		p.next++
		return p.literal(t)
	case t.kind == tokenName:
		p.next++
		return p.named(t)
	case t.kind == tokenQuoted && !p.inList:
		p.next++
		return &node{span: t.span, op: opSymbol, value: big.NewInt(int64(p.source[t.start+1]))}, nil
	case p.accept("("):
		n, err := p.expression()
		if err != nil {
			return nil, err
		}
		err = p.closing(t, ")")
		n.span = p.from(t.start)
		n.bracketed = true
		return n, err
	}
	return nil, p.missingNumber()
}

// named finishes a primary that begins with the name t: a constant, a call or an axis.
func (p *parser) named(t token) (*node, error) {
	switch t.text {
	case "n":
		p.uses |= UsesN
		p.scope.note(t.span, UsesN)
		return &node{span: t.span, op: opN}, nil
	case "k":
		p.uses |= UsesK
		p.scope.note(t.span, UsesK)
		return &node{span: t.span, op: opK}, nil
	}
	if op, found := functions[t.text]; found {
		return p.call(t, op)
	}
	switch {
	case p.onStatistic && t.text == "s":
		return &node{span: t.span, op: opStatistic}, nil
	case p.onStatistic:
		return nil, invalidAt(t.start, "%s has no value here; the statistic is s, as in s%%2=0", p.source.quote(t.span))
	case t.text == "cell" && !p.inList:
		return p.cell(t)
	}
	if i := p.scope.variable(t.text); i >= 0 {
		return &node{span: t.span, op: opOwn, axis: i}, nil
	}
	if n, uses := pathName(t); n != nil && p.onPath {
		p.uses |= uses
		return n, nil
	}
	axis, ok := axisFor(t.text)
	if !ok || p.inList {
		return nil, p.badName(t, ok)
	}
	p.minAxes = max(p.minAxes, axis+1)
	return &node{span: t.span, op: opAxis, axis: axis, name: t.text}, nil
}

// pathName returns the node of t, or of a name such as dx or dx12, or else nil.
func pathName(t token) (*node, Uses) {
	if t.text == "t" {
		return &node{span: t.span, op: opTime}, UsesTime
	}
	name, found := strings.CutPrefix(t.text, "d")
	if !found || name == "" {
		return nil, 0
	}
	if axis, ok := axisFor(name); ok {
		return &node{span: t.span, op: opStep, axis: axis, name: name}, UsesStep
	}
	return nil, 0
}

var functions = map[string]op{"abs": opAbs, "min": opMin, "max": opMax, "sum": opSum, "gcd": opGCD, "sorted": opSorted}

// axisLetters names the axes of a problem that has at most four.
const axisLetters = "xyzw"

// axisFor returns the axis, counted from 0, of a name such as y or x12.
func axisFor(name string) (axis int, ok bool) {
	if len(name) == 1 {
		axis = strings.Index(axisLetters, name)
		return axis, axis >= 0
	}
	number, err := strconv.Atoi(name[1:])
	return number - 1, err == nil && name[0] == 'x' && name[1] != '0' && number <= fault.MaxAxes
}

// call reads the bracketed arguments of a function whose name has been read.
func (p *parser) call(name token, op op) (*node, error) {
	opening := p.peek()
	if !p.accept("(") {
		return nil, invalidAt(opening.start, `expected "(" after %s`, p.source.quote(name.span))
	}
	n := &node{op: op, name: name.text}
	for more := true; more; more = p.accept(",") {
		if star := p.peek(); p.accept("*") {
			if op == opAbs || p.onStatistic {
				return nil, invalidAt(star.start, `"*" is all the axes, but %s takes one value here`, name.text)
			}
			n.args = append(n.args, &node{span: star.span, op: opAll})
			continue
		}
		arg, err := p.expression()
		if err != nil {
			return nil, err
		}
		n.args = append(n.args, arg)
	}
	if err := p.closing(opening, ")"); err != nil {
		return nil, err
	}
	if op == opAbs && len(n.args) > 1 {
		return nil, invalidAt(n.args[1].start, "abs takes one value")
	}
	n.span = p.from(name.start)
	return n, p.source.needNumber(n.args...)
}

// closing reads the symbol that closes the opening bracket.
func (p *parser) closing(opening token, symbol string) error {
	if p.accept(symbol) {
		return nil
	}
	if t := p.peek(); t.kind == tokenEnd || t.nesting() < 0 || t.text == "," {
		return invalidAt(t.start, "expected %q to close the %q at column %d", symbol, opening.text, opening.start+1)
	}
	return p.unexpected()
}
