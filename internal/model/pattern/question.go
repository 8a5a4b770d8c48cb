package pattern

import (
	"fmt"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// A question is asked about the point where a step lands, and t there. Its answer
// settles one or more tests.
//
// Most are one test, and have the answers 0 for false and 1 for true. But the tests
// [x=1] to [x=30] of a family have only 31 outcomes together, and not 2^30. So
// several tests of the same few axes become one question, whose answers are found
// by trying every value.
type question struct {
	tests []*expr.Condition
	holds [][]bool // for each answer, the outcome of each test

	// If there are several tests, table has the answer at each point of box.
	box   polytope.Box // only the axes that they read vary
	table []int32
}

// An outcome is one test of one question, or a constant.
type outcome struct{ question, test int32 }

var never, always = outcome{-1, 0}, outcome{-1, 1}

// A letter is a kind of step: all those that the patterns can't tell apart.
type letter struct {
	name     byte
	step     int32     // the first of its kind
	outcomes []outcome // of each of the program's tests, after such a step
}

// alphabet is what the automaton reads.
type alphabet struct {
	letters   []letter // the first stands for the start, where there has been no step
	letterOf  []int    // for each step
	questions []question
	// byLastStep is true if the value of a match at a path's end may read the last step. Each
	// vector then has letters of its own, and a state remembers the last.
	byLastStep bool
}

// While tests are being sorted, each has the place of its condition in a list, or one of these.
const holdsAlways, holdsNever = -2, -1

// maxTests bounds the tests, counting one that reads the step once for each step.
const maxTests = 1 << 17

func newAlphabet(p *program, r *Rules) (*alphabet, error) {
	a, axes := new(alphabet), len(r.Box.Lo)-1
	var conditions []*expr.Condition
	var kinds [][]int32 // for each letter and test: the place of its condition
	conditionOf, letterOf := map[string]int32{}, map[string]int{}
	bound := 0
	a.byLastStep = r.ScoresReadStep &&
		slices.ContainsFunc(p.insts, func(in inst) bool { return in.op == End && in.owner == scored })
	for i, step := range slices.Insert(slices.Clone(r.Steps), 0, make([]int, axes)) {
		kind := make([]int32, len(p.tests))
		for t, test := range p.tests {
			if i > 0 && test.source.Uses()&expr.UsesStep == 0 {
				kind[t] = kinds[0][t]
				continue
			}
			bound++
			if bound > maxTests {
				return nil, fault.Limitf("the patterns have more tests, counted for each step, than the limit of 2^17")
			}
			condition, err := test.source.Test(axes, test.vars, step)
			if err != nil {
				return nil, err
			}
			switch text := condition.String(); {
			case len(condition.Reads()) == 0 && condition.Holds(r.Box.Lo):
				kind[t] = holdsAlways
			case len(condition.Reads()) == 0:
				kind[t] = holdsNever
			default:
				kind[t] = intern(conditionOf, text, &conditions, condition)
			}
		}
		if i == 0 {
			kinds, a.letters = append(kinds, kind), append(a.letters, letter{step: NoStep})
			continue
		}
		key := fmt.Sprint(r.Names[i-1], kind)
		if a.byLastStep {
			key += fmt.Sprint(step)
		}
		if letterOf[key] == 0 {
			letterOf[key] = len(a.letters)
			kinds, a.letters = append(kinds, kind), append(a.letters, letter{name: r.Names[i-1], step: int32(i - 1)})
		}
		a.letterOf = append(a.letterOf, letterOf[key])
	}
	outcomes, err := a.ask(conditions, r.Box)
	if err != nil {
		return nil, err
	}
	outcomes = append([]outcome{always, never}, outcomes...)
	for i, kind := range kinds {
		for _, condition := range kind {
			a.letters[i].outcomes = append(a.letters[i].outcomes, outcomes[condition-holdsAlways])
		}
	}
	return a, nil
}

// ask sorts some conditions into questions, and returns the outcome of each.
func (a *alphabet) ask(conditions []*expr.Condition, box polytope.Box) ([]outcome, error) {
	const (
		fewest = 3       // two tests have too few outcomes to be worth a table
		budget = 1 << 24 // tests of a point, in all the tables: about 0.2 s
	)
	var groups [][]int // of the conditions that read the same axes
	groupOf := map[string]int32{}
	for i, condition := range conditions {
		group := intern(groupOf, fmt.Sprint(condition.Reads()), &groups, nil)
		groups[group] = append(groups[group], i)
	}
	outcomes, spent := make([]outcome, len(conditions)), 0.0
	for _, group := range groups {
		q := question{box: polytope.Box{Lo: box.Lo, Hi: slices.Clone(box.Lo)}}
		for _, axis := range conditions[group[0]].Reads() {
			q.box.Hi[axis] = box.Hi[axis]
		}
		cost := q.box.Volume() * float64(len(group))
		if len(group) < fewest || spent+cost > budget {
			for _, i := range group {
				outcomes[i] = outcome{int32(len(a.questions)), 0}
				a.questions = append(a.questions, question{tests: conditions[i : i+1], holds: [][]bool{{false}, {true}}})
			}
			continue
		}
		for _, i := range group {
			outcomes[i] = outcome{int32(len(a.questions)), int32(len(q.tests))}
			q.tests = append(q.tests, conditions[i])
		}
		if err := q.tabulate(); err != nil {
			return nil, err
		}
		a.questions, spent = append(a.questions, q), spent+cost
	}
	return outcomes, nil
}

// tabulate tries every test at every point of the box.
func (q *question) tabulate() (err error) {
	tests := make([]func([]int) bool, len(q.tests))
	for i, condition := range q.tests {
		tests[i], err = condition.Whole(q.box.Lo, q.box.Hi)
		if err != nil {
			return err
		}
	}
	answers, key, holds := map[string]int32{}, make([]byte, len(tests)), make([]bool, len(tests))
	for p, more := slices.Clone(q.box.Lo), true; more; more = q.box.Next(p) {
		for i, test := range tests {
			holds[i], key[i] = test(p), 0
			if holds[i] {
				key[i] = 1
			}
		}
		answer, known := answers[string(key)]
		if !known {
			answer = intern(answers, string(key), &q.holds, slices.Clone(holds))
		}
		q.table = append(q.table, answer)
	}
	return nil
}

// unless returns the points at which the question's answer is none of the given answers, which must ascend.
func (q *question) unless(answers []int32, whole polytope.Box) shape.Set {
	if q.table == nil && answers[0] == 1 {
		return &shape.Unless{Condition: q.tests[0]}
	}
	if q.table == nil {
		return &shape.Unless{Condition: q.tests[0].Not()}
	}
	given := make([]bool, len(q.holds))
	for _, answer := range answers {
		given[answer] = true
	}
	// A box round the points that have those answers lets a DP skip the rest of a row.
	reads, within := q.tests[0].Reads(), whole.Clone()
	for _, axis := range reads {
		within.Lo[axis], within.Hi[axis] = whole.Hi[axis], whole.Lo[axis]
	}
	p := slices.Clone(q.box.Lo)
	for _, answer := range q.table {
		for i := 0; i < len(reads) && given[answer]; i++ {
			axis := reads[i]
			within.Lo[axis], within.Hi[axis] = min(within.Lo[axis], p[axis]), max(within.Hi[axis], p[axis])
		}
		q.box.Next(p)
	}
	other := func(p []int) bool {
		place := 0
		for _, axis := range reads {
			if p[axis] < q.box.Lo[axis] || p[axis] > q.box.Hi[axis] {
				return true
			}
			place = place*(q.box.Hi[axis]-q.box.Lo[axis]+1) + p[axis] - q.box.Lo[axis]
		}
		return !given[q.table[place]]
	}
	table := &shape.Func{Test: other, Inputs: q.tests}
	return &shape.Union{Members: []shape.Set{&shape.Outside{Box: shape.Box(within)}, table}}
}
