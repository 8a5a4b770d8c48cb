package pattern

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// This file refuses patterns that are valid regular expressions, but whose writers usually
// mean something else. Each error spells out the readings.

// spacedWords matches words of two or more letters with only spaces between them.
var spacedWords = regexp.MustCompile(`^[A-Za-z]{2,}(\s+[A-Za-z]{2,})+`)

// checkSpacedWords refuses "RRR DDD" at the parser's place, since it may be a list of two
// patterns. A list that has the word "or" gets its own advice, as an unknown name.
func (p *parser) checkSpacedWords() error {
	if !IsName(p.peek()) || p.at > 0 && IsName(p.text[p.at-1]) { // no word begins here
		return nil
	}
	found := spacedWords.FindString(string(p.text[p.at:]))
	words := strings.Fields(found)
	if found == "" || slices.Contains(words, "or") {
		return nil
	}
	return invalidAt(p.at, "%s could be read two ways; write %s for any one of them, or %s for one after another",
		fault.Quote(found), fault.Quote(strings.Join(words, "|")), fault.Quote(strings.Join(words, "")))
}

// checkNoOpenEnd refuses the pattern of a score if it ends in an open repeat. R+ has a match
// that ends at every step of a run, but many write it to count the runs.
func (p *Pattern) checkNoOpenEnd() error {
	for _, choice := range p.root.subs {
		repeat := choice.openEnd()
		if repeat == nil {
			continue
		}
		text := func(start, end int) string { return string(p.text[start:end]) }
		respell := func(repeated string) string {
			return fault.Quote(strings.TrimSpace(text(choice.start, repeat.start) + repeated + text(repeat.end, choice.end)))
		}
		whole, once := text(repeat.start, repeat.end), text(repeat.subs[0].start, repeat.subs[0].end)
		eachStep := "(" + once + "*" + once + ")?"
		if repeat.min != nil {
			least := strings.TrimRight(strings.TrimSpace(whole[len(once):]), ", }")
			eachStep = once + "*" + once + least + "}"
		} else if repeat.Min == 1 {
			eachStep = once + "*" + once
		}
		onceARun := `say what follows the run, as "R+([^R]|$)" does`
		if step := repeat.subs[0].only(); step.Op == Step && step.Names != "" && !step.Negated {
			onceARun = "write " + respell(whole+"([^"+step.Names+"]|$)")
		}
		if len(p.root.subs) > 1 { // two runs that end one step apart would count as one match at the path's end
			onceARun += ", and give each alternative separately"
		}
		return invalidAt(repeat.start, "%s could count at each step of a run or once for the run; for each step write %s; "+
			"for once a run %s",
			fault.Quote(whole), respell(eachStep), onceARun)
	}
	return nil
}

// openEnd returns the repeat without an upper bound that some alternative of s ends in, or nil.
// An alternative that begins with ^ matches only one run, and is passed over.
func (s *syntax) openEnd() *syntax {
	switch s.Op {
	case Repeat:
		if s.Max == Unbounded || s.min != nil && s.max == nil {
			return s
		}
		return s.subs[0].openEnd()
	case Sequence:
		if len(s.subs) > 0 && !s.isAnchored() {
			return s.subs[len(s.subs)-1].openEnd()
		}
	case Either:
		for _, choice := range s.subs {
			if repeat := choice.openEnd(); repeat != nil {
				return repeat
			}
		}
	}
	return nil
}

// isAnchored reports whether every alternative of s begins with ^.
func (s *syntax) isAnchored() bool {
	switch s.Op {
	case Sequence:
		return len(s.subs) > 0 && s.subs[0].isAnchored()
	case Either:
		return !slices.ContainsFunc(s.subs, func(choice *syntax) bool { return !choice.isAnchored() })
	}
	return s.Op == Begin
}

// CheckNotInEveryPath refuses a pattern to forbid or require if it needs no step and no test,
// as R*D* doesn't. Its writer usually wants it to match the whole path.
//
// If countsVary, the pattern is one term's of a sequence. A repeat such as R{0} may then be
// R{n} at n = 0, so it is taken to need a step.
func (p *Pattern) CheckNotInEveryPath(countsVary bool) error {
	err := p.Each(expr.Vars{}, func(vars expr.Vars) error {
		allowsZero := func(repeat *syntax) bool {
			if repeat.min == nil {
				return repeat.Min == 0
			}
			var bound Node
			return !countsVary && (&binder{vars: vars}).bindCounts(&bound, repeat) == nil && bound.Min == 0
		}
		if p.root.matchesEmpty(Begin, allowsZero) || p.root.matchesEmpty(End, allowsZero) {
			return errInEveryPath
		}
		return nil
	})
	if !errors.Is(err, errInEveryPath) { // any other is for Bind to report
		return nil
	}
	return fault.Invalidf("%w; to match the whole path write %s", err, fault.Quote(p.anchored()))
}

var errInEveryPath = errors.New("the pattern needs no step, so it matches in every path")

// matchesEmpty reports whether s matches with no step and no test, at the path's Begin or End.
func (s *syntax) matchesEmpty(at Op, allowsZero func(repeat *syntax) bool) bool {
	matches := func(sub *syntax) bool { return sub.matchesEmpty(at, allowsZero) }
	switch s.Op {
	case Repeat:
		return allowsZero(s) || matches(s.subs[0])
	case Sequence:
		return !slices.ContainsFunc(s.subs, func(sub *syntax) bool { return !matches(sub) })
	case Either:
		return slices.ContainsFunc(s.subs, matches)
	}
	return s.Op == at
}

// anchored respells the pattern so that it must match a whole path.
func (p *Pattern) anchored() string {
	text := strings.TrimSpace(string(p.text))
	family := strings.TrimRight(" "+string([]rune(p.Fill(expr.Vars{}))[len(p.text):]), " ")
	if len(p.root.subs) > 1 {
		return "^(" + text + ")$" + family
	}
	return "^" + strings.TrimSuffix(strings.TrimPrefix(text, "^"), "$") + "$" + family
}
