package expr

import (
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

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
