package request

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

// A stepTerm is one of the parts of --steps that semicolons separate: a vector, or the name
// of a set such as king.
type stepTerm struct {
	vector *expr.List // nil for a named set
	name   string     // the set's name, or the vector's text for error messages
}

func (t *Template) parseSteps() error {
	if !t.request.has(Steps) {
		return nil
	}
	for text := range strings.SplitSeq(strings.TrimRight(textio.Fold(t.request[Steps][0]), "; "), ";") {
		text = strings.TrimSpace(text)
		// A word names a set, but a single letter may be n or k.
		if len(text) > 1 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			t.steps = append(t.steps, stepTerm{name: strings.ToLower(text)})
			continue
		}
		vector, err := expr.ParseList(text)
		if vectors := strings.Fields(text); err != nil && len(vectors) > 1 && strings.Contains(strings.Trim(vectors[0], ","), ",") {
			return t.request.blame(Steps, 0, fault.Invalidf("split the steps by semicolons, as in %s", fault.Quote(strings.Join(vectors, ";"))))
		} else if err != nil {
			return t.request.blame(Steps, 0, inStep(text, err))
		}
		t.steps = append(t.steps, stepTerm{vector: vector, name: text})
		t.stepsUses |= vector.Uses()
	}
	return nil
}

func inStep(text string, err error) error { return fault.Within("the step "+fault.Quote(text), err) }

// stepsFor returns the steps for a displacement, which is nil for a free end. Named sets
// such as unit point toward the target, so they depend on the displacement's signs. A nil
// result stands for the default, unit steps; an empty one means that there are no steps.
func (t *Template) stepsFor(dims []int) ([][]int, error) {
	if t.steps == nil && t.axes > 0 {
		return nil, nil
	}
	signs := slices.Repeat([]int{1}, t.axes)
	for axis := 0; axis < t.axes && dims != nil; axis++ {
		signs[axis] = cmp.Compare(dims[axis], 0)
	}
	return t.stepSet.get(append(t.key(t.stepsUses), signs...), func() ([][]int, error) {
		steps := [][]int{}
		for _, term := range t.steps {
			more, err := t.expand(term, signs)
			steps = append(steps, more...)
			if err == nil && len(steps) > fault.MaxSteps {
				err = fault.Limitf("there are at least %d steps, and the limit is 65,536", len(steps))
			}
			if err != nil {
				return nil, t.request.blame(Steps, 0, err)
			}
		}
		return steps, nil
	})
}

// expand returns the steps that a term stands for.
func (t *Template) expand(term stepTerm, signs []int) ([][]int, error) {
	if term.vector == nil {
		return lattice.NamedSteps(term.name, signs)
	}
	step, err := term.vector.Vector(t.vars)
	if err == nil {
		step, err = t.fit(step)
	}
	return [][]int{step}, inStep(term.name, err)
}

func axesText(n int) string {
	if n == 1 {
		return "1 axis"
	}
	return strconv.Itoa(n) + " axes"
}
