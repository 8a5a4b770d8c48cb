package request

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/lattice"
)

// A stepItem is one of the parts of --steps that semicolons separate:
//
//	item = [letter "="] (vector | ["+" | "-"] [factor "*"] set) [family]
type stepItem struct {
	*expr.Scope
	text   string
	name   byte
	vector *expr.List // nil for a set; each ± is read as +
	mirror *expr.List // the vector with each ± read as −, or nil if it has none
	set    string     // such as king
	signed bool       // a + or a - is written before the set, or before its factor
	minus  bool       // a - stands right before the set
	factor *expr.Expr // or nil
}

var (
	stepName = regexp.MustCompile(`^([^\s=,]+)\s*=\s*`)
	// A word names a set, but a single letter may be n, k or a family's variable.
	stepSet = regexp.MustCompile(`^(|[-+]\s*|.*\*\s*)(\pL{2,})\s*$`)
	// A set after anything else is a slip.
	misplacedSet = regexp.MustCompile(`(?i)unit|delannoy|simple|king|knight`)

	// A tuple is a step as papers and the OEIS write it: (1,0) or U=(1,1).
	tuple = regexp.MustCompile(`(?:[A-Za-z]\s*=\s*)?[(\[][^()\[\]]*,[^()\[\]]*[)\]]`)
	// tupleList matches a list of tuples, without its spaces and with a semicolon in the place of each.
	tupleList = regexp.MustCompile(`^;(,?(and|or)?;)*$`)
)

// splitSteps cuts the text of --steps into items. Besides at semicolons, it cuts between the
// tuples of a list such as {(1,0), (0,1)}.
func splitSteps(text string) (items []string) {
	for item := range strings.SplitSeq(strings.TrimRight(textio.Fold(text), "; "), ";") {
		left := strings.Join(strings.Fields(tuple.ReplaceAllString(item, ";")), "")
		for _, brackets := range []string{"{}", "[]", "()"} {
			if strings.HasPrefix(left, brackets[:1]) && strings.HasSuffix(left, brackets[1:]) {
				left = left[1 : len(left)-1]
			}
		}
		if tupleList.MatchString(left) {
			items = append(items, tuple.FindAllString(item, -1)...)
		} else {
			items = append(items, asFamily(item))
		}
	}
	return items
}

// asFamily respells a range of steps on one axis, such as a die's 1..6, as a family.
func asFamily(item string) string {
	r, err := expr.ParseRange(item)
	if err != nil || r.IsNumber() || r.IsOpen() || strings.HasPrefix(strings.TrimSpace(item), "..") {
		return item
	}
	if _, _, err := r.Fractions(expr.Vars{}); err != nil && r.Uses() == 0 { // as a family, 6..1 would pass for empty
		return item
	}
	return "i for i=" + strings.TrimSpace(item)
}

func (t *Template) parseSteps() error {
	if !t.request.has(Steps) {
		return nil
	}
	for _, text := range splitSteps(t.request[Steps][0]) {
		item := stepItem{text: strings.TrimSpace(text), name: stepset.Unnamed}
		if err := item.parseBothSigns(); err != nil {
			return t.request.blame(Steps, 0, item.blame(err))
		}
		t.steps = append(t.steps, item)
		t.stepsUses |= item.Uses()
	}
	return nil
}

// pointsToTarget reports whether the item's steps have the signs of the displacement.
func (item stepItem) pointsToTarget() bool {
	return !item.signed && (item.set == "unit" || item.set == "delannoy")
}

// isBare reports whether the item points to the target and has no factor. It then has no step
// on an axis with no displacement.
func (item stepItem) isBare() bool { return item.pointsToTarget() && item.factor == nil }

func (item *stepItem) blame(err error) error {
	return fault.Within("the step "+fault.Quote(item.text), err)
}

// plusMinus matches ±, and +- or +/- at the start of a number.
var plusMinus = regexp.MustCompile(`(^|[=,({\[])\s*\+/?-|()±`)

// parseBothSigns parses an item whose numbers may each have a ±, as in "±1,0".
func (item *stepItem) parseBothSigns() error {
	if !plusMinus.MatchString(item.text) {
		return item.parse(item.text)
	}
	mirror := *item
	err := cmp.Or(item.parse(plusMinus.ReplaceAllString(item.text, "$1+")),
		mirror.parse(plusMinus.ReplaceAllString(item.text, "$1-")))
	hasTwo := func(number string) bool { return len(plusMinus.FindAllString(number, 2)) > 1 }
	body, family, _ := strings.Cut(item.text, " for ")
	if err != nil || item.vector == nil || slices.ContainsFunc(strings.Split(body, ","), hasTwo) ||
		plusMinus.MatchString(family) || setOfNumbers.MatchString(body) {
		return errPlusMinus
	}
	item.mirror = mirror.vector
	return nil
}

// setOfNumbers matches {0,±1}, which is more likely three steps than a vector.
var setOfNumbers = regexp.MustCompile(`\{[^}]*,`)

// errPlusMinus stands for every mistake in an item with a ±, since the parser's own advice would leave the ± out.
var errPlusMinus = fault.Invalidf(`write steps with both signs as in "0;±1", "A=±1,0;B=0,±1" or "{±1}^3", ` +
	`with ± at most once in a number; list steps whose signs go together, as in "1,1;-1,-1"`)

func (item *stepItem) parse(text string) error {
	scope, body, err := expr.NewScope(text)
	if err != nil {
		return err
	}
	item.Scope = scope
	start := 0
	if found := stepName.FindStringSubmatch(string(body)); found != nil {
		if len(found[1]) != 1 || !pattern.IsName(rune(found[1][0])) {
			return fault.Invalidf("%s is not a name; a step's name is one ASCII letter, as in U=1,1", fault.Quote(found[1]))
		}
		item.name, start = found[1][0], utf8.RuneCountInString(found[0])
	}
	rest := string(body[start:])
	if found := stepSet.FindStringSubmatch(rest); found != nil {
		item.set = strings.ToLower(found[2])
		if _, err := lattice.NamedSteps(item.set, []int{1, 1}); err != nil { // which knows the names
			return err
		}
		return item.parseFactor(strings.TrimSpace(found[1]), start)
	}
	item.vector, err = scope.ParseList(start, len(body))
	switch vectors := strings.Fields(rest); {
	case strings.Contains(rest, "..") && !strings.Contains(rest, "="):
		return fault.Invalidf(`a range of steps runs upward, as 1..6 does; ` +
			`with a name or several axes it is a family, as in "i,0 for i=1..3"`)
	case err == nil && !strings.Contains(rest, ","):
		return checkNotDashed(rest)
	case err == nil:
	case strings.Index(rest, ":") == 1:
		return fault.Invalidf("a step's name stands before =, as in U=1,1")
	case misplacedSet.MatchString(rest):
		return fault.Invalidf("a set stands alone, or after a sign or a factor, as in -unit or 2*unit; " +
			"split items by semicolons")
	case strings.Contains(rest, "="):
		return fault.Invalidf(`split the steps by semicolons, as in "U=1;D=-1", and write a family as in "i,0 for i=1..3"`)
	case len(vectors) > 1 && strings.Contains(strings.Trim(vectors[0], ","), ",") && !scope.HasFamily():
		return fault.Invalidf("split the steps by semicolons, as in %s", fault.Quote(strings.Join(vectors, ";")))
	}
	return err
}

// parseFactor reads what stands before a set, from the given offset on.
func (item *stepItem) parseFactor(text string, start int) (err error) {
	item.signed, item.minus = strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-"), text == "-"
	if !strings.HasSuffix(text, "*") {
		return nil
	}
	item.factor, err = item.Parse(start, start+utf8.RuneCountInString(text)-1)
	if err == nil && item.factor.IsSum() {
		return fault.Invalidf("a factor that is a sum needs brackets, as in (i+1)*%s", item.set)
	}
	return err
}

// axes returns the number of axes that an item shows, or 0 if it shows none.
func (item *stepItem) axes(vars expr.Vars) (axes int, err error) {
	switch {
	case item.set == "knight":
		return 2, nil
	case item.vector == nil:
		return 0, nil
	}
	errFound := errors.New("the first member is found")
	_ = item.Each(vars, func(first expr.Vars) error { vars = first; return errFound }) // stepsFor reports any other error
	step, err := item.vector.Vector(vars)
	return len(step), err
}

func axesText(n int) string {
	if n == 1 {
		return "1 axis"
	}
	return strconv.Itoa(n) + " axes"
}
