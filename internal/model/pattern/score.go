package pattern

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// Score is a parsed weight or statistic: a pattern, and the value of each of its matches.
type Score struct {
	*Pattern
	Value *expr.Expr

	valueScope *expr.Scope // of the text after the colon, with spaces in place of all before
	valueStart int
}

// ParseScore reads "PATTERN: VALUE". The value is 1 if it is optional and left out.
func ParseScore(text string, optional bool) (*Score, error) {
	before, value, found := cutAtColon(textio.Fold(text))
	s := &Score{valueStart: utf8.RuneCountInString(before) + len(":")}
	if !found && !optional {
		return nil, invalidAt(s.valueStart-1, `expected a colon and a value after the pattern, as in "R: 1/3"`)
	}
	if first, _, again := cutAtColon(value); again {
		return nil, invalidAt(s.valueStart+utf8.RuneCountInString(first),
			"this is a second colon; give each pattern and its value in a flag of its own")
	}
	if !found {
		value = "1"
	}
	scope, body, scopeErr := expr.NewScope(strings.Repeat(" ", s.valueStart) + value)
	if scope.HasFamily() {
		return nil, invalidAt(len(body), `a family belongs to the pattern, before the colon, as in "U{i}D for i=1..3: 2"`)
	}
	p, err := Parse(before)
	s.Pattern, s.valueScope, err = p, scope, cmp.Or(err, scopeErr)
	if err == nil {
		s.Value, err = s.valueScope.ParseOnPath(0, len(body))
	}
	if err == nil {
		err = cmp.Or(p.checkNoOpenEnd(), s.Value.CheckNotOverPath())
	}
	return s, err
}

// cutAtColon cuts a text at its first colon that isn't a quoted symbol.
func cutAtColon(text string) (before, after string, found bool) {
	runes := []rune(text)
	if i := slices.Index(expr.Unquoted(runes), ':'); i >= 0 {
		return string(runes[:i]), string(runes[i+1:]), true
	}
	return text, "", false
}

// Uses reports which of n, k and cell the pattern and the value mention.
func (s *Score) Uses() expr.Uses { return s.Pattern.Uses() | s.valueScope.Uses() }

// Fill returns the score's text with the values of n and k in their places, as [expr.Scope.Fill] does.
func (s *Score) Fill(vars expr.Vars) string {
	return s.Pattern.Fill(vars) + ":" + s.valueScope.Fill(vars)[s.valueStart:]
}
