package expr

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A Scope parses the expressions that stand within one longer text, such as a
// pattern, and knows the further names that they may use there. Errors count
// columns from the start of the whole text.
type Scope struct {
	text   source
	family *family // nil if the text has none
	vars   []span  // where n and k stand
	uses   Uses
}

// familyStart matches the beginning of a family, as in "for i=", or the slip "for i in".
var familyStart = regexp.MustCompile(`for\s+[A-Za-z]\w*(\s*=|\s+in\b)`)

// NewScope reads the family at the end of a text, if there is one. It returns the text before the family, with
// look-alike characters folded to ASCII. The other methods take offsets in that folded text.
func NewScope(text string) (*Scope, []rune, error) {
	text = textio.Fold(text)
	s := &Scope{text: source(text)}
	var found []int
	if strings.Contains(text, "for") { // which is far quicker to rule out
		found = familyStart.FindStringIndex(text)
	}
	if found == nil {
		return s, s.text, nil
	}
	start := utf8.RuneCountInString(text[:found[0]])
	return s, s.text[:start], s.parseFamily(start + len("for"))
}

// parser returns a parser of the text from start up to end.
func (s *Scope) parser(start, end int) (*parser, error) {
	p, err := newParser(strings.Repeat(" ", start) + string(s.text[start:end]))
	if err == nil {
		p.scope = s
	}
	return p, err
}

// Parse reads an expression.
func (s *Scope) Parse(start, end int) (*Expr, error) { return s.parse(start, end, false) }

// ParseOnPath reads an expression that may also use a path's t, dx, dy and so on.
func (s *Scope) ParseOnPath(start, end int) (*Expr, error) { return s.parse(start, end, true) }

func (s *Scope) parse(start, end int, onPath bool) (*Expr, error) {
	p, err := s.parser(start, end)
	if err != nil {
		return nil, err
	}
	p.onPath = onPath
	return p.whole()
}

// ParseList reads a vector.
func (s *Scope) ParseList(start, end int) (*List, error) {
	if plain := parsePlain(string(s.text[start:end])); plain != nil {
		return &List{plain: plain}, nil
	}
	p, err := s.parser(start, end)
	if err != nil {
		return nil, err
	}
	return p.list()
}

// Uses reports which of n, k and cell are mentioned, in the family or in any expression that has been parsed.
func (s *Scope) Uses() Uses { return s.uses }

// HasFamily reports whether the text ends in a family.
func (s *Scope) HasFamily() bool { return s.family != nil }

// Fill returns the whole text with the values of n and k in their places: R{k+1}
// becomes R{(3)+1}.
func (s *Scope) Fill(vars Vars) string {
	var filled strings.Builder
	from := 0
	for _, at := range slices.SortedFunc(slices.Values(s.vars), func(a, b span) int { return a.start - b.start }) {
		value, isSet := vars.N, vars.HasN
		if strings.EqualFold(s.text.text(at), "k") {
			value, isSet = vars.K, vars.HasK
		}
		if isSet {
			fmt.Fprintf(&filled, "%s(%d)", s.text.text(span{from, at.start}), value)
			from = at.end
		}
	}
	return filled.String() + string(s.text[from:])
}

// use records that the text mentions something. The scope may be nil.
func (s *Scope) use(uses Uses) {
	if s != nil {
		s.uses |= uses
	}
}

// note records a use of n or k. The scope may be nil.
func (s *Scope) note(at span, uses Uses) {
	if s != nil {
		s.vars = append(s.vars, at)
		s.uses |= uses
	}
}

// A family repeats a text for each value of its own variables:
//
//	family = "for" range {"," range} ["if" expression]
//	range  = letter "=" sum ".." sum
//
// A range may use the variables before it, and the last variable changes fastest.
type family struct {
	source    source
	names     []string
	ranges    [][2]*node
	condition *node // nil if there is none
}

const (
	mostVariables = 4
	// mostMembers bounds the values that are tried, so that a family whose condition
	// seldom holds takes a second or two at most.
	mostMembers = 1 << 20
)

// ErrLargeFamily is the error for a family that has more than 2^20 members.
var ErrLargeFamily = fault.Limitf("the product of the lengths of the family's ranges is over the limit of 2^20")

func (s *Scope) parseFamily(start int) error {
	p, err := s.parser(start, len(s.text))
	if err != nil {
		return err
	}
	f := &family{source: p.source}
	s.family = f
	for more := true; more; more = p.accept(",") {
		if err := f.parseRange(p); err != nil {
			return err
		}
	}
	if p.accept("if") {
		f.condition, err = p.expression()
		if err != nil {
			return err
		}
		if err := p.source.needCondition(f.condition); err != nil {
			return err
		}
	}
	if t := p.peek(); t.text == "for" {
		return invalidAt(t.start, `a family has one "for"; write "for i=0..3, j=0..3"`)
	} else if t.kind != tokenEnd {
		return p.unexpected()
	}
	return nil
}

func (f *family) parseRange(p *parser) (err error) {
	const form = `write a family as in "for i=1..n" or "for i=0..3, j=0..3 if i+j>0"`
	name := p.peek()
	switch {
	case name.kind != tokenName:
		return invalidAt(name.start, "expected a variable; %s", form)
	case len(name.text) > 1 || strings.ContainsAny(name.text, "nkt_"+axisLetters) || slices.Contains(f.names, name.text):
		return invalidAt(name.start, "%s can't be a variable of this family; use a free letter, such as i or j",
			p.source.quote(name.span))
	case len(f.names) == mostVariables:
		return limitAt(name.start, `a family has at most %d variables; for steps with every choice of signs write "{±1}^5"`,
			mostVariables)
	}
	p.next++
	var ends [2]*node
	for i, symbol := range [2]string{"=", ".."} {
		if !p.accept(symbol) {
			return invalidAt(p.peek().start, "expected %q; %s", symbol, form)
		}
		ends[i], err = p.number()
		if err != nil {
			return err
		}
	}
	f.names, f.ranges = append(f.names, name.text), append(f.ranges, ends)
	return nil
}

// variable returns the place of a name among the family's variables, or -1. The scope may be nil.
func (s *Scope) variable(name string) int {
	if s == nil || s.family == nil {
		return -1
	}
	return slices.Index(s.family.names, name)
}

// Each calls member with the values of each member of the family in turn, until it
// returns an error. A text with no family has one member.
func (s *Scope) Each(vars Vars, member func(Vars) error) error {
	if s.family == nil {
		return member(vars)
	}
	return s.family.each(s.family.source.constants(vars), 0, mostMembers, member)
}

// each goes through the values of one variable, once the earlier variables are set. The lengths of this variable's
// range and of the later ranges may have a product of up to room.
func (f *family) each(b *binder, variable, room int, member func(Vars) error) error {
	if variable == len(f.ranges) {
		if f.condition != nil {
			condition, err := b.bind(f.condition)
			if err != nil || !condition.holds(nil) {
				return err
			}
		}
		return member(b.vars)
	}
	first, firstErr := b.coordinate(f.ranges[variable][0], mustBeWhole)
	last, lastErr := b.coordinate(f.ranges[variable][1], roundsDown)
	err := cmp.Or(firstErr, lastErr)
	if err == nil && last-first >= room {
		return ErrLargeFamily
	}
	for value := first; value <= last && err == nil; value++ {
		b.vars.own[variable] = value
		err = f.each(b, variable+1, room/(last-first+1), member)
	}
	return err
}
