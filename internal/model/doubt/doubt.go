// Package doubt refuses problems that have an answer, but whose writers usually mean another
// problem. For example, whoever stops a walk from 0 at x=0 wants its first return, and not
// the count 0 of walks that stop at once.
//
// The checks are for a spec as its user gave it, and not for those that the planner derives
// from one. They pass over any other mistake, which is for problem.Problem.Set to report.
package doubt

import (
	"cmp"
	"errors"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

var (
	// ErrStopsAtStart is the cause when a problem asks for a first return by a Stop.
	ErrStopsAtStart = errors.New("the condition holds at the start, so every path stops there before its first step")
	// ErrStopOutOfBounds is the cause when a Stop is for paths that leave the region that they must keep to.
	ErrStopOutOfBounds = errors.New("the condition holds only outside the bounds that paths must keep to, so no path ends")
)

// Check returns an error if the spec is more likely meant as another problem.
//
// A family of problems passes through odd cases at its edges, as when the start reaches the
// stop at n = 0. So for a term of a sequence, the checks that depend on numbers are left out.
func Check(s *problem.Spec, isTerm bool) error {
	if s.Avoids() && !isTerm {
		if err := s.CheckNoZeroStep(); err != nil {
			return err
		}
	}
	rules := len(s.Stop) + len(s.Forbid) + len(s.Require) + len(s.Weights) + len(s.Stats) + len(s.TimedVia())
	if rules == 0 || !s.IsWellFormed() {
		return nil
	}
	err := cmp.Or(checkPatterns("forbid", s.Forbid, isTerm), checkPatterns("require", s.Require, isTerm))
	if err = cmp.Or(err, s.CheckUpAndDown()); err != nil || isTerm {
		return err
	}
	return cmp.Or(CheckStopAtStart(s), CheckStopInBounds(s), CheckTestsAtStart(s))
}

// checkPatterns refuses a pattern of the given rule that matches in every path.
func checkPatterns(rule string, texts []string, isTerm bool) error {
	for _, text := range texts {
		if parsed, mistake := pattern.Parse(text); mistake == nil {
			if err := parsed.CheckNotInEveryPath(isTerm); err != nil {
				return &problem.RuleError{Rule: rule, Text: text, Err: err}
			}
		}
	}
	return nil
}

// stopOf returns the spec's Stop as a condition on its points, or nil if it is none.
func stopOf(s *problem.Spec) (c *expr.Condition) {
	if parsed, err := expr.Parse(s.Stop); err == nil {
		c, _ = parsed.Condition(s.Axes(), s.Vars())
	}
	return c
}

// oneStart returns the spec's start, or nil if it has several.
func oneStart(s *problem.Spec) []int {
	switch {
	case s.Starts != nil && slices.Equal(s.Starts.Lo, s.Starts.Hi):
		return s.Starts.Lo
	case s.Starts == nil && s.From == nil:
		return make([]int, s.Axes())
	}
	return s.From
}

// CheckTestsAtStart refuses a pattern such as [x=0] to forbid or require, if it holds at the one start. Its writer
// usually asks about a return. So does the writer of a via point at the start, if there is a length.
func CheckTestsAtStart(s *problem.Spec) error {
	start := oneStart(s)
	if start == nil {
		return nil
	}
	if slices.ContainsFunc(s.TimedVia(), func(via []int) bool { return slices.Equal(via, start) }) {
		return fault.Invalidf("the via point %s is the start, which every path is on; "+
			`for a return there, require a pattern such as ".[x=0 and y=0]"`, vec.Format(start))
	}
	holdsAtStart := func(place *expr.Expr) bool {
		test, err := place.Condition(s.Axes(), s.Vars())
		return err == nil && test.Holds(start)
	}
	for i, text := range slices.Concat(s.Forbid, s.Require) {
		if parsed, err := pattern.Parse(text); err != nil || !slices.ContainsFunc(parsed.Places(), holdsAtStart) {
			continue
		}
		rule := "forbid"
		if i >= len(s.Forbid) {
			rule = "require"
		}
		return &problem.RuleError{Rule: rule, Text: text, Err: fault.Invalidf(
			"the test holds at the start, so it matches in every path; " +
				`for the points after the start, put a dot before the test, as in ".[x=0]"`)}
	}
	return nil
}

// CheckStopAtStart refuses a Stop that holds at the one start, if a path must have a step.
func CheckStopAtStart(s *problem.Spec) error {
	start, least := oneStart(s), cmp.Or(s.Length, s.MinLength)
	hasNoLength := least != nil && s.MaxLength != nil && *s.MaxLength < *least
	if s.Stop == "" || least == nil || *least < 1 || start == nil || hasNoLength {
		return nil
	}
	if stop := stopOf(s); stop != nil && stop.Holds(start) {
		remedy := "for a first return, put it in End, and Forbid " + fault.Quote(".["+s.Stop+"].")
		return &problem.RuleError{Rule: "stop", Text: s.Stop, Err: fault.Advise(ErrStopsAtStart, remedy)}
	}
	return nil
}

// CheckStopInBounds refuses a Stop that is shown to hold at no point of the box that the
// obstacles keep paths in.
func CheckStopInBounds(s *problem.Spec) error {
	if s.Stop == "" || s.Blocked == nil {
		return nil
	}
	stop := stopOf(s)
	everywhere := polytope.Cube(s.Axes(), fault.MaxCoordinate)
	bounds := polytope.New(everywhere, region.FencesOf(s.Blocked, everywhere))
	budget := 1 << 10 // boxes, which take some milliseconds
	if stop != nil && !bounds.Empty && !bounds.Box.Equal(everywhere) && failsAllOver(stop, bounds.Box, &budget) {
		const remedy = "take the bounds out of Blocked, since the stop itself ends a path as it leaves"
		return &problem.RuleError{Rule: "stop", Text: s.Stop, Err: fault.Advise(ErrStopOutOfBounds, remedy)}
	}
	return nil
}

// failsAllOver halves a box until a condition is seen to fail in each part. It returns false
// if the condition holds somewhere, or if the budget of boxes runs out.
func failsAllOver(c *expr.Condition, box polytope.Box, budget *int) bool {
	verdict, reads := c.Over(box.Lo, box.Hi), c.StillReads(box.Lo, box.Hi)
	*budget--
	if verdict != expr.Undecided || *budget < 0 || len(reads) == 0 {
		return verdict == expr.Fails
	}
	axis := slices.MaxFunc(reads, func(a, b int) int { return cmp.Compare(box.Hi[a]-box.Lo[a], box.Hi[b]-box.Lo[b]) })
	if box.Lo[axis] == box.Hi[axis] {
		return !c.Holds(box.Lo)
	}
	low, high := box.Clone(), box.Clone()
	low.Hi[axis] = box.Lo[axis] + (box.Hi[axis]-box.Lo[axis])/2
	high.Lo[axis] = low.Hi[axis] + 1
	return failsAllOver(c, low, budget) && failsAllOver(c, high, budget)
}
