package request

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/lattice"
)

// A stepItem is one of the parts of --steps that semicolons separate:
//
//	item = [letter "="] (vector | ["+" | "-" | factor "*"] set) [family]
type stepItem struct {
	*expr.Scope
	text   string
	name   byte
	vector *expr.List // nil for a set
	set    string     // such as king
	sign   int        // before the set: ±1, or 0 if there is neither a sign nor a factor
	factor *expr.Expr // or nil
}

var (
	stepName = regexp.MustCompile(`^([^\s=,]+)\s*=\s*`)
	// A word names a set, but a single letter may be n, k or a family's variable.
	stepSet = regexp.MustCompile(`^(|[-+]\s*|.*\*\s*)(\pL{2,})\s*$`)
	// A set after anything else is a slip.
	misplacedSet = regexp.MustCompile(`(?i)unit|delannoy|simple|king|knight`)
)

func (t *Template) parseSteps() error {
	if !t.request.has(Steps) {
		return nil
	}
	for text := range strings.SplitSeq(strings.TrimRight(textio.Fold(t.request[Steps][0]), "; "), ";") {
		item := stepItem{text: strings.TrimSpace(text), name: problem.Unnamed}
		if err := item.parse(); err != nil {
			return t.request.blame(Steps, 0, item.blame(err))
		}
		t.steps = append(t.steps, item)
		t.stepsUses |= item.Uses()
	}
	return nil
}

// pointsToTarget reports whether the item's steps have the signs of the displacement.
func (item stepItem) pointsToTarget() bool {
	return item.sign == 0 && (item.set == "unit" || item.set == "delannoy")
}

func (item *stepItem) blame(err error) error {
	return fault.Within("the step "+fault.Quote(item.text), err)
}

func (item *stepItem) parse() error {
	scope, body, err := expr.NewScope(item.text)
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
		return item.parseFactor(strings.TrimSpace(found[1]), start)
	}
	item.vector, err = scope.ParseList(start, len(body))
	switch vectors := strings.Fields(rest); {
	case strings.Contains(rest, "..") && !strings.Contains(rest, "="):
		return fault.Invalidf(`a range of steps is written as a family, as in "i,0 for i=1..3"`)
	case err == nil:
	case strings.Index(rest, ":") == 1:
		return fault.Invalidf("a step's name stands before =, as in U=1,1")
	case misplacedSet.MatchString(rest):
		return fault.Invalidf("a set stands alone, or after a sign or a factor, as in -unit or 2*unit; split items by semicolons")
	case strings.Contains(rest, "="):
		return fault.Invalidf(`split the steps by semicolons, as in "U=1;D=-1", and write a family as in "i,0 for i=1..3"`)
	case len(vectors) > 1 && strings.Contains(strings.Trim(vectors[0], ","), ",") && !scope.HasFamily():
		return fault.Invalidf("split the steps by semicolons, as in %s", fault.Quote(strings.Join(vectors, ";")))
	}
	return err
}

// parseFactor reads what stands before a set, from the given offset on.
func (item *stepItem) parseFactor(text string, start int) (err error) {
	switch text {
	case "":
		return nil
	case "-":
		item.sign = -1
		return nil
	}
	item.sign = 1
	if text == "+" {
		return nil
	}
	item.factor, err = item.Parse(start, start+utf8.RuneCountInString(text)-1)
	if err == nil && item.factor.IsSum() {
		return fault.Invalidf("a factor that is a sum needs brackets, as in (i+1)*%s", item.set)
	}
	return err
}

// namedSteps is the Steps, the Names and the StepBox of a lattice.Problem.
type namedSteps struct {
	vectors [][]int
	names   string
	box     *polytope.Box
}

// stepsFor returns the steps from some starts to some targets, which are nil if there
// are none. Nil vectors stand for the default steps; empty ones mean that there are none.
func (t *Template) stepsFor(starts polytope.Box, targets *polytope.Box) (namedSteps, error) {
	if t.steps == nil && t.axes > 0 {
		return namedSteps{}, nil
	}
	signs := slices.Repeat([]int{1}, t.axes)
	if targets != nil && t.axes > 0 && slices.ContainsFunc(t.steps, stepItem.pointsToTarget) {
		var err error
		if signs, err = problem.Signs(starts, *targets); err != nil {
			return namedSteps{}, err
		}
	}
	return t.stepSet.get(append(t.key(t.stepsUses), signs...), func() (namedSteps, error) {
		list := stepList{vectors: [][]int{}}
		var itemNames []byte // which are names even if a family is empty
		for _, item := range t.steps {
			err := item.Each(t.vars, func(vars expr.Vars) error { return t.expand(&list, &item, vars, signs) })
			if errors.Is(err, expr.ErrLargeFamily) {
				err = fmt.Errorf("%w, and a set has at most 65,536 steps", err)
			}
			if err != nil {
				return namedSteps{}, t.request.blame(Steps, 0, item.blame(err))
			}
			if item.name != problem.Unnamed {
				itemNames = append(itemNames, item.name)
			}
		}
		if t.axes == 0 && t.lengths == nil { // the one point has one path, whatever the steps
			list.vectors, list.names = [][]int{}, nil
		}
		t.noteStillAxis(signs, list.vectors)
		if itemNames == nil {
			return namedSteps{vectors: list.vectors, box: list.box}, nil
		}
		return namedSteps{list.vectors, string(append(list.names, itemNames...)), list.box}, nil
	})
}

// expand adds the steps of one member of an item's family.
func (t *Template) expand(list *stepList, item *stepItem, vars expr.Vars, signs []int) error {
	if item.vector != nil {
		step, err := item.vector.Vector(vars)
		if err == nil {
			step, err = t.fit(step)
		}
		return cmp.Or(err, list.add(item, step))
	}
	factor := big.NewInt(int64(cmp.Or(item.sign, 1)))
	if item.sign != 0 {
		signs = slices.Repeat([]int{1}, t.axes)
	}
	steps, err := lattice.NamedSteps(item.set, signs)
	if errors.Is(err, fault.ErrLimit) && item.factor == nil && item.name == problem.Unnamed && list.box == nil { // it stays a rule
		if item.sign < 0 {
			signs = slices.Repeat([]int{-1}, t.axes)
		}
		box, _ := problem.NamedBox(item.set, signs)
		list.box = &box
		return nil
	}
	if item.factor != nil && err == nil {
		factor, err = item.factor.Int(vars)
	}
	if err == nil && factor.CmpAbs(big.NewInt(fault.MaxCoordinate)) > 0 {
		err = fault.Limitf("the factor is beyond the limit of ±10^18 on a coordinate")
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		for axis := range steps[i] {
			steps[i][axis] *= int(factor.Int64())
		}
		err = list.add(item, steps[i])
	}
	return err
}

// stepList collects steps. One that comes again under the same name is left out if
// either item's steps can vary. Otherwise it is kept, for the library to refuse.
type stepList struct {
	vectors [][]int
	names   []byte
	box     *polytope.Box   // of a set that is too large to list
	varies  map[string]bool // of each step so far, with its name
	tried   int
}

func (l *stepList) add(item *stepItem, step []int) error {
	const mostTried = 1 << 22 // coordinates, repeats included: about a second's work
	key, varies := string(problem.AppendKey([]byte{item.name}, step)), item.HasFamily() || item.Uses() != 0
	earlierVaries, repeated := l.varies[key]
	if l.varies == nil {
		l.varies = map[string]bool{}
	}
	if repeated && (varies || earlierVaries) {
		l.tried += len(step)
	} else {
		l.varies[key], l.vectors, l.names = varies, append(l.vectors, step), append(l.names, item.name)
	}
	if len(l.vectors) > fault.MaxSteps || l.tried > mostTried {
		return fault.Limitf("there are more steps than the limit of 65,536")
	}
	return nil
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
