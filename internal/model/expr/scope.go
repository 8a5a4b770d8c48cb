package expr

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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

// NewScope reads the family at the end of a text, if there is one, and returns the
// text before it, folded. Offsets in that are what the other methods take.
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

// Uses reports which of n and k the family, and all that has been parsed, mention.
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

// note records a use of n or k. The scope may be nil.
func (s *Scope) note(at span, uses Uses) {
	if s != nil {
		s.vars = append(s.vars, at)
		s.uses |= uses
	}
}
