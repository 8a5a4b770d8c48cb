package expr

import (
	"math/big"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// This file words the parser's errors. Where it can guess what was meant, it
// shows that spelling with the user's own text.

// twoWays reports ambiguous text, with a spelling for each of its readings.
func twoWays(start int, text, one, other string) error {
	return invalidAt(start, "%s could be read two ways; write %s or %s",
		fault.Quote(text), fault.Quote(one), fault.Quote(other))
}

// quotientSlip returns the error for 1/2x or 1%2x, where left is 1 and right is 2x.
func (p *parser) quotientSlip(op op, left, right *node) error {
	s := p.source
	whole := span{left.start, right.end}
	dividend, divisor := s.text(left.span), s.text(right.args[0].span)
	multiplier := s.text(right.args[1].span)
	if op == opMod {
		return twoWays(whole.start, s.text(whole),
			"("+dividend+"%"+divisor+")*"+multiplier, dividend+"%("+s.text(right.span)+")")
	}
	symbol := "/"
	if op == opDiv {
		symbol = "//"
	}
	dividedLast := strings.TrimPrefix(dividend+"*", "1*") + multiplier + symbol + divisor // x/2, and not (1/2)*x
	return twoWays(whole.start, s.text(whole), dividedLast, dividend+symbol+"("+s.text(right.span)+")")
}

// remainderSlip returns the error for x/3%2, which in C takes the remainder of a rounded quotient.
func (p *parser) remainderSlip(quotient, divisor *node) error {
	s := p.source
	remainder := "%" + s.text(divisor.span)
	return twoWays(quotient.start, s.text(span{quotient.start, divisor.end}),
		s.rounded(quotient)+remainder, "("+s.text(quotient.span)+")"+remainder)
}

// rounded respells a true quotient as one that rounds down: 5/2 becomes 5//2.
func (s source) rounded(quotient *node) string {
	return s.text(quotient.args[0].span) + "//" + s.text(quotient.args[1].span)
}

// notWhole returns the error for a bound constant that is a fraction, where a whole number is needed.
func (s source) notWhole(n *node) error {
	if isDecimal := n.args[0].span == n.span; n.op == opRatio && !isDecimal {
		return invalidAt(n.start, "%s is not a whole number; to round down, write %s",
			s.quote(n.span), fault.Quote(s.rounded(n)))
	}
	return invalidAt(n.start, "%s is not a whole number; to round down, divide by //, as in 5//2", s.quote(n.span))
}

// dashedRange returns the ends of a number such as 2-5, which is more likely meant as a
// range than as a subtraction. So is 0-n, since whoever means -n writes that.
func dashedRange(n *node) (first, last *node, found bool) {
	if n.op != opSum || n.bracketed || n.name != "" || len(n.args) != 2 || n.args[1].op != opNeg {
		return nil, nil, false
	}
	first, last = n.args[0], n.args[1].args[0]
	from, to := first.numeral(), last.numeral()
	return first, last, from != nil && (to == nil && from.Sign() == 0 || to != nil && from.Cmp(to) < 0)
}

// numeral returns the value of a plain integer, with or without a minus sign, or else nil.
func (n *node) numeral() *big.Int {
	negative := n.op == opNeg && !n.bracketed
	if negative {
		n = n.args[0]
	}
	if n.op != opConst || n.bracketed {
		return nil
	}
	return withSign(n.value, negative)
}

// checkNotDashed refuses a dashedRange, in a place where a range may stand. The advice
// writes that range with the given separator.
func (s source) checkNotDashed(n *node, separator string) error {
	first, last, found := dashedRange(n)
	if !found {
		return nil
	}
	return twoWays(n.start, s.text(n.span), s.text(first.span)+separator+s.text(last.span), "("+s.text(n.span)+")")
}

// powerSlip returns the error for 2^3^2 or 2^2n. The parser must stand just past the first
// exponent.
func (p *parser) powerSlip(baseSpan, exponentSpan span) error {
	tower := p.accept("^")
	start := p.peek().start
	p.signs()
	if _, err := p.primary(); err != nil {
		return err
	}
	s := p.source
	whole, last := s.text(p.from(baseSpan.start)), s.text(p.from(start))
	base, exponent := s.text(baseSpan), s.text(exponentSpan)
	rightFirst := base + "^(" + s.text(p.from(exponentSpan.start)) + ")"
	switch {
	case base[0] == '{':
		return invalidAt(exponentSpan.start, "the number of repeats needs brackets; write %s", fault.Quote(rightFirst))
	case tower:
		return twoWays(baseSpan.start, whole, "("+base+"^"+exponent+")^"+last, rightFirst)
	}
	return twoWays(baseSpan.start, whole, base+"^"+exponent+"*"+last, rightFirst)
}

// spacedSignSlip returns the error for "8 -4" in a list, which could be two numbers or one.
func (p *parser) spacedSignSlip(left, right span) error {
	s := p.source
	return twoWays(left.start, s.text(span{left.start, right.end}),
		s.text(left)+","+s.text(right), s.text(left)+s.text(right))
}

// missingNumber returns the error for a next token that can't begin a value.
func (p *parser) missingNumber() error {
	t := p.peek()
	switch {
	case t.text == "{" && !p.inList:
		return invalidAt(t.start, `braces repeat axes in a vector or box; here, group with "(" and ")"`)
	case p.next == 0 && t.kind == tokenEnd:
		return invalidAt(t.start, "expected a number, but the text is empty")
	case p.next == 0:
		return invalidAt(t.start, "expected a number before %s", p.source.quote(t.span))
	}
	wanted := "number"
	if word := p.previous().text; word == "and" || word == "or" || word == "not" {
		wanted = "condition"
	}
	if t.kind == tokenEnd {
		return invalidAt(t.start, "expected a %s after %s", wanted, p.source.quote(p.previous().span))
	}
	return invalidAt(t.start, "expected a %s after %s, not %s",
		wanted, p.source.quote(p.previous().span), p.source.quote(t.span))
}

// unexpected returns the error for a next token that can't follow a finished expression.
func (p *parser) unexpected() error {
	before, t := p.previous(), p.peek()
	found := p.source.quote(t.span)
	startsValue := t.kind == tokenNumber || t.kind == tokenName || t.nesting() > 0
	switch {
	case p.inList && (t.text == ";" || startsValue && before.end < t.start):
		return invalidAt(t.start, "separate the numbers with commas, as in %s", fault.Quote(p.withCommas()))
	case t.text == "mod":
		return invalidAt(t.start, `%s is not an operator; write "%%"`, found)
	case startsValue:
		return invalidAt(t.start, `expected an operator, such as "*", before %s`, found)
	case t.nesting() < 0:
		return invalidAt(t.start, "%s closes nothing", found)
	case before.text == "}" || p.inList && p.inRepeatCount():
		return invalidAt(t.start, `unexpected %s; repeats are written "{4}^3" or "{4}^(n+1)"`, found)
	case (t.text == "," || t.text == ";") && p.minAxes > 0:
		return invalidAt(t.start, `unexpected %s; join conditions with "and" or "or"`, found)
	}
	return invalidAt(t.start, "unexpected %s", found)
}

// inRepeatCount reports whether the last tokens read were like "}^n".
func (p *parser) inRepeatCount() bool {
	return p.next >= 3 && p.tokens[p.next-3].text == "}" && p.tokens[p.next-2].text == "^"
}

// withCommas respells a list that spaces or semicolons separate.
func (p *parser) withCommas() string {
	var text strings.Builder
	var before token
	for i, t := range p.tokens {
		if t.text == ";" {
			continue
		}
		endsValue := before.kind == tokenNumber || before.kind == tokenName || before.nesting() < 0
		signed := (t.text == "-" || t.text == "+") && p.tokens[i+1].start == t.end
		startsValue := t.kind == tokenNumber || t.kind == tokenName || t.nesting() > 0 || signed
		if endsValue && startsValue && before.end < t.start {
			text.WriteByte(',')
		}
		text.WriteString(t.text)
		before = t
	}
	return text.String()
}

// badName returns the error for an unknown name, or for an axis in a list.
func (p *parser) badName(t token, isAxis bool) error {
	name := p.source.quote(t.span)
	afterNumber := p.next > 1 && p.tokens[p.next-2].kind == tokenNumber
	ofPath, _ := pathName(t)
	switch {
	case p.inList && afterNumber && t.text[0] == 'x':
		respelled := strings.NewReplacer("x", ",", "X", ",", " ", "").Replace(string(p.source)) // 8x4 becomes 8,4
		return invalidAt(t.start, "separate the numbers with commas, as in %s", fault.Quote(respelled))
	case isAxis:
		return notConstant(t.start, name)
	case p.scope != nil && (t.text == "i" || t.text == "j"):
		return invalidAt(t.start, "%s has no value; end the text with a family, such as %s",
			name, fault.Quote("for "+t.text+"=1..3"))
	case p.inList:
		return invalidAt(t.start, "%s is not a number", name)
	case ofPath != nil:
		return invalidAt(t.start, "%s has a value only in the tests of a pattern, such as [t=3] or [dx>0]; "+
			"forbid or require one", name)
	case len(t.text) == 1 && p.uses&UsesCell != 0:
		return invalidAt(t.start, "unknown name %s; a symbol stands in quotes, as in \"cell='%s'\"",
			name, p.source.text(t.span))
	case len(t.text) > 1 && t.text[0] == 'x' && isDigit(rune(t.text[1])):
		return invalidAt(t.start, "there is no axis %s; axes are numbered from x1 to x%d", name, fault.MaxAxes)
	case len(t.text) > 1 && strings.Trim(t.text, axisLetters+"nk") == "":
		return invalidAt(t.start, "unknown name %s; write a product as %s",
			name, fault.Quote(strings.Join(strings.Split(t.text, ""), "*")))
	}
	return invalidAt(t.start, "unknown name %s; the names are x y z w, x1 x2 …, n k, cell, "+
		"and abs min max sum gcd sorted", name)
}

func notConstant(start int, quoted string) error {
	return invalidAt(start, "%s depends on the point, but a constant is needed here", quoted)
}

// CheckNotOverPath refuses max(y) and its kin. With one value they do nothing, so in a score or
// at a path's end their writer means them to range over the whole path.
func (e *Expr) CheckNotOverPath() error {
	isIdle := func(n *node) bool {
		return (n.op == opMin || n.op == opMax || n.op == opSum) && n.name != "" &&
			len(n.args) == 1 && n.args[0].op == opAxis
	}
	for _, call := range e.root.all(isIdle) {
		return invalidAt(call.start, "%s sees only one point, and not the whole path; write %s for that point, "+
			`or test every point with a pattern such as "[x>3]", or add them up with a statistic such as ".: x"`,
			e.source.quote(call.span), e.source.quote(call.args[0].span))
	}
	return nil
}

// checkRemainder refuses x%3=-1, which is never true here, although it is in C and in a congruence.
func (p *parser) checkRemainder(chain *node) error {
	left, right, r := chain.args[0], chain.args[1], chain.relations[0]
	if right.op == opMod {
		left, right = right, left
	}
	if left.op != opMod || left.args[1].op != opConst || r != equal && r != less|greater {
		return nil
	}
	modulus, rest := left.args[1].value, right.numeral()
	if rest == nil || modulus.Sign() <= 0 || rest.Sign() >= 0 {
		return nil
	}
	return invalidAt(right.start, "a remainder is never negative; write %d in place of %d",
		new(big.Int).Mod(rest, modulus), rest)
}
