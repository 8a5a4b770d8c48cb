package pattern

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// The limits on a pattern's text. The manual and the error messages state them too.
const (
	maxBytes   = 4 << 10
	maxNesting = 200
)

// Pattern is a parsed pattern, whose numbers may still depend on n and k.
type Pattern struct {
	*expr.Scope
	root *syntax
	text []rune
}

// syntax is a Node before it is bound. A Repeat's bounds are in min and max.
type syntax struct {
	Node
	subs       []*syntax
	column     int // of the first of Names, from 0
	start, end int // the offsets of its text; set for a Repeat, for what that repeats, and for a Sequence
	test       *expr.Expr
	min        *expr.Expr // nil if Node has the bounds
	max        *expr.Expr // nil if there is no upper one
}

// A parser reads this grammar by recursive descent, skipping spaces:
//
//	either   = sequence {"|" sequence}
//	sequence = {atom {"*" | "+" | "?" | "{" number ["," [number]] "}"}}
//	atom     = letter | "." | "^" | "$" | "(" either ")" | "[" ["^"] letters "]" | "[" condition "]"
type parser struct {
	scope    *expr.Scope
	text     []rune
	unquoted []rune // the text without its symbols, of which one may be a bracket
	at       int
	depth    int
}

// Parse reads a pattern. Its errors name a column, counted from 1.
func Parse(text string) (*Pattern, error) {
	if len(text) > maxBytes {
		return nil, fault.Limitf("the pattern has %d bytes, and the limit is 4 KiB", len(text))
	}
	scope, body, err := expr.NewScope(text)
	if err != nil {
		return nil, err
	}
	p := &parser{scope: scope, text: body, unquoted: expr.Unquoted(body)}
	if p.peek() == end {
		return nil, invalidAt(p.at, "the pattern is empty; write steps, such as RRD")
	}
	root, err := p.either()
	if err == nil && p.peek() != end {
		err = invalidAt(p.at, `")" closes nothing`)
	}
	return &Pattern{scope, root, body}, err
}

func invalidAt(offset int, format string, args ...any) error {
	return fault.Invalidf("column %d: %s", offset+1, fmt.Sprintf(format, args...))
}

// end stands for the character after the last.
const end = -1

// peek skips any spaces, and returns the next character.
func (p *parser) peek() rune {
	for p.at < len(p.text) && unicode.IsSpace(p.text[p.at]) {
		p.at++
	}
	if p.at == len(p.text) {
		return end
	}
	return p.text[p.at]
}

func (p *parser) either() (*syntax, error) {
	choices := &syntax{Node: Node{Op: Either}}
	for {
		sequence := &syntax{Node: Node{Op: Sequence}, start: p.at}
		for next := p.peek(); next != '|' && next != ')' && next != end; next = p.peek() {
			if err := p.checkSpacedWords(); err != nil {
				return nil, err
			}
			item, err := p.repeated()
			if err != nil {
				return nil, err
			}
			sequence.subs = append(sequence.subs, item)
		}
		sequence.end = p.at
		choices.subs = append(choices.subs, sequence)
		if p.peek() != '|' {
			return choices, nil
		}
		p.at++
	}
}

var repeatBounds = map[rune][2]int{'*': {0, Unbounded}, '+': {1, Unbounded}, '?': {0, 1}, '{': {}}

// repeated reads an atom and the repeats after it.
func (p *parser) repeated() (*syntax, error) {
	start := p.at
	item, err := p.atom()
	for err == nil {
		item.start, item.end = start, p.at
		bounds, found := repeatBounds[p.peek()]
		if !found {
			break
		}
		if p.peek() == '?' && (item.Op == Repeat || item.Op == Begin || item.Op == End) {
			return nil, invalidAt(p.at, `this "?" could stand for any step, or make what is before it optional; `+
				`write "." for any step, as in "^R..D$", or add brackets, as in "(R+)?"`)
		}
		item = &syntax{Node: Node{Op: Repeat, Min: bounds[0], Max: bounds[1]}, subs: []*syntax{item}}
		if p.peek() == '{' {
			err = p.counts(item)
		} else {
			p.at++
		}
	}
	return item, err
}

// enclosed passes over the bracket at hand and all up to its closer, and returns
// the offsets of what is between.
func (p *parser) enclosed(closer rune) (start, end int, err error) {
	length := slices.Index(p.unquoted[p.at:], closer)
	if length < 0 {
		return 0, 0, p.unclosed(p.at, closer)
	}
	start, end = p.at+1, p.at+length
	p.at = end + 1
	return start, end, nil
}

func (p *parser) unclosed(opening int, closer rune) error {
	return invalidAt(len(p.text), `expected "%c" to close the "%c" at column %d`, closer, p.text[opening], opening+1)
}

// counts reads {3}, {3,} or {3,5}.
func (p *parser) counts(repeat *syntax) error {
	start, end, err := p.enclosed('}')
	if err != nil {
		return err
	}
	inside := string(p.text[start:end])
	if strings.Contains(inside, "..") || strings.HasPrefix(strings.TrimSpace(inside), ",") {
		return invalidAt(start, "write a number of repeats as {3}, {3,} or {0,3}")
	}
	comma := start // the first outside round brackets, since max(a,b) has its own
	for depth := 0; comma < end && (p.text[comma] != ',' || depth > 0); comma++ {
		depth += map[rune]int{'(': 1, ')': -1}[p.text[comma]]
	}
	repeat.min, err = p.scope.Parse(start, comma)
	switch {
	case err != nil:
	case comma == end:
		repeat.max, err = repeat.min, repeat.min.CheckNotDashed(",")
	case strings.TrimSpace(string(p.text[comma+1:end])) != "":
		repeat.max, err = p.scope.Parse(comma+1, end)
	}
	return err
}

func (p *parser) atom() (*syntax, error) {
	start, next := p.at, p.peek()
	if next == '[' {
		return p.bracket()
	}
	p.at++
	switch {
	case IsName(next):
		return &syntax{Node: Node{Op: Step, Names: string(next)}, column: start}, nil
	case next == '.':
		return &syntax{Node: anyStep}, nil
	case next == '^':
		return &syntax{Node: Node{Op: Begin}}, nil
	case next == '$':
		return &syntax{Node: Node{Op: End}}, nil
	case next == '(':
		return p.group(start)
	}
	return nil, invalidAt(start, "unexpected %s; %s", fault.Quote(string(next)), advice(next))
}

func advice(r rune) string {
	_, isRepeat := repeatBounds[r]
	switch {
	case r == '?':
		return `any step is ".", and "^R..D$" matches a whole path of four steps`
	case isRepeat:
		return "a repeat follows what it repeats, as in R* or .{3}"
	case unicode.IsDigit(r):
		return "repeats are written R{3}, and a point [x=1 and y=2]"
	case strings.ContainsRune("=<>!%≤≥≠", r):
		return `a test goes in square brackets, as in U[x=1]D, and a family is written "for i=1..n"`
	case r == ',' || r == ';':
		return `choices are written RR|DD`
	}
	return "a pattern has the names of steps, and . [ ] ( ) | * + ? { } ^ $"
}

func (p *parser) group(opening int) (*syntax, error) {
	if p.depth == maxNesting {
		return nil, fault.Limitf("column %d: brackets are nested deeper than the limit of %d", opening+1, maxNesting)
	}
	p.depth++
	inner, err := p.either()
	p.depth--
	if err != nil {
		return nil, err
	}
	if p.peek() != ')' {
		return nil, p.unclosed(opening, ')')
	}
	p.at++
	return inner, nil
}

// looseNames matches a list of names that is written as in [U, H] or [U|H].
var looseNames = regexp.MustCompile(`^\s*\^?\s*[A-Za-z](\s*[ ,|]\s*[A-Za-z])*\s*$`)

// bracket reads [UH], [^U] or a test.
func (p *parser) bracket() (*syntax, error) {
	start, end, err := p.enclosed(']')
	if err != nil {
		return nil, err
	}
	inside := string(p.text[start:end])
	names, negated := strings.CutPrefix(inside, "^")
	if names != "" && !strings.ContainsFunc(names, func(r rune) bool { return !IsName(r) }) {
		if repeats := func(r rune) bool { return strings.Count(names, string(r)) > 1 }; strings.ContainsFunc(names, repeats) {
			return nil, invalidAt(start, "square brackets match one step with any of the names, but a name is repeated; "+
				"for those steps in a row write %s", fault.Quote(names))
		}
		return &syntax{Node: Node{Op: Step, Names: names, Negated: negated}, column: end - len(names)}, nil
	}
	if looseNames.MatchString(inside) {
		joined := strings.NewReplacer(" ", "", ",", "", "|", "").Replace(inside)
		return nil, invalidAt(start, "names in brackets stand side by side; write %s", fault.Quote("["+joined+"]"))
	}
	test, err := p.scope.ParseOnPath(start, end)
	if err != nil {
		return nil, err
	}
	here := &syntax{Node: Node{Op: Test}, test: test}
	if test.Uses()&expr.UsesStep == 0 {
		return here, nil
	}
	return &syntax{Node: Node{Op: Sequence}, subs: []*syntax{{Node: anyStep}, here}}, nil
}

// IsName reports whether a character may name a step.
func IsName(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// only strips from a pattern the alternatives and sequences that have just one part.
func (s *syntax) only() *syntax {
	if (s.Op == Either || s.Op == Sequence) && len(s.subs) == 1 {
		return s.subs[0].only()
	}
	return s
}

// Place returns the condition of a pattern that only tests a point, as [x=0] does, or else nil.
func (p *Pattern) Place() *expr.Expr {
	if s := p.root.only(); s.Op == Test && s.test.Uses()&expr.UsesTime == 0 && !p.HasFamily() {
		return s.test
	}
	return nil
}

// Places returns the Place of each of the pattern's alternatives that has one.
func (p *Pattern) Places() (places []*expr.Expr) {
	for _, choice := range p.root.subs {
		if place := (&Pattern{p.Scope, choice, p.text}).Place(); place != nil {
			places = append(places, place)
		}
	}
	return places
}
