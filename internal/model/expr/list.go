package expr

import (
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// List is a parsed vector or box. It is immutable.
type List struct {
	plain   []int // the whole list if it is plain integers, and then all else is unset
	plainHi []int // or with this, the corners of a box that is Fixed

	source    source
	items     []item
	bracketed bool
	uses      Uses
}

// item is a value (lo), a range (lo and hi) or a group in braces.
type item struct {
	span
	lo, hi  *node
	uses    Uses
	group   []item
	repeats *node // nil for once
}

// Uses reports which of n and k the list mentions.
func (l *List) Uses() Uses { return l.uses }

// Vector evaluates a list that has no ranges. The caller owns the result, which is never nil.
func (l *List) Vector(vars Vars) ([]int, error) {
	if l.plain != nil {
		return slices.Clone(l.plain), nil
	}
	b := boxBuilder{binder: *l.source.constants(vars), lo: make([]int, 0, len(l.items)), hi: make([]int, 0, len(l.items))}
	if err := b.addAll(l.items); err != nil {
		return nil, err
	}
	return b.lo, nil
}

// Box evaluates the list as the corners of a box, where a single value is a range
// of one. A range that runs backwards is an error, unless one of its ends uses n
// or k: then the box is empty, and the corners only tell its number of axes.
func (l *List) Box(vars Vars) (lo, hi []int, empty bool, err error) {
	if l.plainHi != nil {
		return slices.Clone(l.plain), slices.Clone(l.plainHi), false, nil
	}
	if l.plain != nil {
		return slices.Clone(l.plain), slices.Clone(l.plain), false, nil
	}
	b := boxBuilder{binder: *l.source.constants(vars), allowRanges: true, lo: []int{}, hi: []int{}}
	if err := b.addAll(l.items); err != nil {
		return nil, nil, false, err
	}
	return b.lo, b.hi, b.empty, nil
}

// Fixed returns a list that has the same Box, for callers that keep many lists. If the box is valid and depends on
// neither n nor k, the result holds only the corners, which take a tenth of the memory.
func (l *List) Fixed() *List {
	if l.plain != nil || l.uses != 0 {
		return l
	}
	lo, hi, _, err := l.Box(Vars{})
	if err != nil {
		return l
	}
	return &List{plain: lo, plainHi: hi}
}

// CheckNotPower refuses a list that is just A^B. That is one long axis, but whoever writes
// 4^20 more often means twenty axes, which is {4}^20.
func (l *List) CheckNotPower() error {
	if len(l.items) != 1 || l.bracketed || l.items[0].lo == nil || l.items[0].hi != nil {
		return nil
	}
	whole := l.items[0].span
	power := l.items[0].lo
	if power.op == opNeg && !power.bracketed {
		power = power.args[0]
	}
	if power.op != opPow || power.bracketed {
		return nil
	}
	base, exponent := l.source.text(span{whole.start, power.args[0].end}), l.source.text(power.args[1].span)
	return invalidAt(whole.start, "a lone power could be read two ways; write %s for that many axes, or %s for one",
		fault.Quote("{"+base+"}^"+exponent), fault.Quote("("+base+"^"+exponent+")"))
}

// CheckNotProduct refuses a list that is just numerals joined by *. That is one long axis,
// but whoever writes 8*4 more often means a board.
func (l *List) CheckNotProduct() error {
	if len(l.items) != 1 || l.bracketed || l.items[0].lo == nil || l.items[0].hi != nil || l.items[0].lo.op != opMul {
		return nil
	}
	product := l.items[0].lo
	var factors []string
	for ; product.op == opMul && !product.bracketed && product.args[1].numeral() != nil; product = product.args[0] {
		factors = append(factors, l.source.text(product.args[1].span))
	}
	if product.numeral() == nil {
		return nil
	}
	factors = append(factors, l.source.text(product.span))
	slices.Reverse(factors)
	whole := l.source.text(l.items[0].span)
	return twoWays(l.items[0].start, whole, strings.Join(factors, ","), "("+whole+")")
}

// HasRange reports whether the list is written with a range, even one of a single value.
// The list must not be Fixed.
func (l *List) HasRange() bool { return slices.ContainsFunc(l.items, item.hasRange) }

func (it item) hasRange() bool { return it.hi != nil || slices.ContainsFunc(it.group, item.hasRange) }

// A boxBuilder evaluates a list's items and appends an axis for each. A vector is built as
// a box whose corners are equal.
type boxBuilder struct {
	binder      binder
	allowRanges bool
	lo, hi      []int
	empty       bool
}

func (b *boxBuilder) addAll(items []item) error {
	for _, it := range items {
		add := b.addRange
		if it.group != nil {
			add = b.addGroup
		}
		if err := add(it); err != nil {
			return err
		}
	}
	return nil
}

// addRange appends the axis of a range or a single value.
func (b *boxBuilder) addRange(it item) error {
	if it.hi != nil && !b.allowRanges {
		return invalidAt(it.start, "%s is a range, but a single number is needed here", b.binder.source.quote(it.span))
	}
	if it.hi == nil && b.allowRanges {
		if err := b.binder.source.checkNotDashed(it.lo, ".."); err != nil {
			return err
		}
	}
	if len(b.lo) == fault.MaxAxes {
		return limitAt(it.start, "there are more axes than the limit of 1,024")
	}
	lo, err := b.binder.coordinate(it.lo, mustBeWhole)
	hi := lo
	if err == nil && it.hi != nil {
		hi, err = b.binder.coordinate(it.hi, roundsDown)
	}
	if err != nil {
		return err
	}
	if lo > hi && it.uses == 0 {
		return b.binder.source.runsBackwards(it.lo, it.hi)
	}
	b.lo, b.hi = append(b.lo, lo), append(b.hi, hi)
	b.empty = b.empty || lo > hi
	return nil
}

func (b *binder) coordinate(n *node, rule fractionRule) (int, error) {
	if value, ok := n.small(&b.vars); ok {
		return value, nil
	}
	value, err := b.integer(n, rule)
	if err != nil {
		return 0, err
	}
	if value.CmpAbs(big.NewInt(fault.MaxCoordinate)) > 0 {
		return 0, limitAt(n.start, "%s is beyond the limit of ±10^18 for a coordinate", b.source.quote(n.span))
	}
	return int(value.Int64()), nil
}

// addGroup appends the axes of a group in braces. It evaluates them once and copies them
// for the repeats, after checking that they fit.
func (b *boxBuilder) addGroup(it item) error {
	if it.repeats == nil {
		return b.addAll(it.group)
	}
	repeats, err := b.binder.integer(it.repeats, mustBeWhole)
	if err != nil || repeats.Sign() == 0 {
		return err
	}
	if repeats.Sign() < 0 {
		return invalidAt(it.repeats.start, "the number of repeats, %s, is negative", b.binder.source.quote(it.repeats.span))
	}
	first := len(b.lo)
	if err := b.addAll(it.group); err != nil || len(b.lo) == first {
		return err
	}
	if room := (fault.MaxAxes - first) / (len(b.lo) - first); repeats.Cmp(big.NewInt(int64(room))) > 0 {
		return limitAt(it.start, "%s makes more axes than the limit of 1,024", b.binder.source.quote(it.span))
	}
	b.lo = append(b.lo[:first], slices.Repeat(b.lo[first:], int(repeats.Int64()))...)
	b.hi = append(b.hi[:first], slices.Repeat(b.hi[first:], int(repeats.Int64()))...)
	return nil
}

// ParseList reads a vector or a box:
//
//	list  = items | "(" items ")" | "[" items "]"
//	items = item {"," item} [","]
//	item  = sum [".." sum] | "{" items "}" ["^" {"+" | "-"} primary]
func ParseList(text string) (*List, error) {
	if plain := parsePlain(text); plain != nil {
		return &List{plain: plain}, nil
	}
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	return p.list()
}

func (p *parser) list() (*List, error) {
	p.inList = true
	opening, closing := p.peek(), p.outerBracket()
	if closing != "" {
		p.next++
	}
	items, err := p.items()
	if err != nil {
		return nil, err
	}
	if closing != "" {
		if err := p.closing(opening, closing); err != nil {
			return nil, err
		}
		p.accept(",")
	}
	if p.peek().kind != tokenEnd {
		return nil, p.unexpected()
	}
	if closing == ")" && len(items) == 1 && items[0].lo != nil { // (5-7) is a number in brackets, as in (5-7),2
		items[0].lo.bracketed = true
	}
	return &List{source: p.source, items: items, bracketed: closing != "", uses: p.uses}, nil
}

// outerBracket returns the bracket that closes the whole list, or "" if it has none. The
// first "(" may instead belong to an item, as in (n/2),(n/2).
func (p *parser) outerBracket() string {
	switch p.peek().text {
	case "[":
		return "]"
	case "(":
		depth := 0
		for i, t := range p.tokens {
			depth += t.nesting()
			if depth > 0 {
				continue
			}
			// This closes the first "(". It is the list's if at most a comma comes before
			// the tokenEnd.
			if after := p.tokens[i+1:]; len(after) > 2 || len(after) == 2 && after[0].text != "," {
				return ""
			}
			break
		}
		return ")"
	}
	return ""
}

func (p *parser) items() ([]item, error) {
	var items []item
	for {
		// Each item records its own uses of n and k, which decide if it may run backwards.
		start := p.peek().start
		usesBefore := p.uses
		p.uses = 0
		it, err := p.item()
		if err != nil {
			return nil, err
		}
		it.span = p.from(start)
		it.uses = p.uses
		p.uses |= usesBefore
		items = append(items, it)
		if !p.accept(",") || p.peek().kind == tokenEnd || p.peek().nesting() < 0 {
			return items, nil
		}
	}
}

func (p *parser) item() (it item, err error) {
	if opening := p.peek(); p.accept("{") {
		if it.group, err = p.items(); err != nil {
			return it, err
		}
		if err = p.closing(opening, "}"); err != nil {
			return it, err
		}
		if braces := p.from(opening.start); p.accept("^") {
			it.repeats, err = p.exponent(braces)
		}
		return it, err
	}
	it.lo, err = p.number()
	if err == nil && p.accept("..") {
		it.hi, err = p.number()
	}
	return it, err
}

func (p *parser) number() (*node, error) {
	n, err := p.sum()
	if err != nil {
		return nil, err
	}
	return n, p.source.needNumber(n)
}

// parsePlain reads a list of plain integers, such as 8,4 or [8, -4], without building
// tokens or a tree, since a batch has such lists on every line. It returns nil for any
// other text, valid or not, and the full parser then decides.
func parsePlain(text string) []int {
	const mostDigits = 18 // such a number is always within the limit for a coordinate
	axes := strings.Count(text, ",") + 1
	if axes > fault.MaxAxes || len(text) > maxBytes {
		return nil
	}
	if last := len(text) - 1; last > 0 && (text[0] == '[' && text[last] == ']' || text[0] == '(' && text[last] == ')') {
		text = text[1:last]
	}
	values := make([]int, 0, axes)
	for at := 0; ; at++ {
		for at < len(text) && text[at] == ' ' {
			at++
		}
		sign := 1
		if at < len(text) && text[at] == '-' {
			sign = -1
			at++
		}
		start, value := at, 0
		for ; at < len(text) && isDigit(rune(text[at])); at++ {
			value = value*10 + int(text[at]-'0')
		}
		// A leading 0 may be a group of thousands, which is for checkThousands to judge.
		if digits := at - start; digits == 0 || digits > mostDigits || digits > 1 && text[start] == '0' {
			return nil
		}
		values = append(values, sign*value)
		if at == len(text) {
			return values
		}
		if text[at] != ',' {
			return nil
		}
	}
}
