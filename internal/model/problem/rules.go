package problem

import (
	"fmt"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Rules is all that a problem asks beyond one start, one end, via points and obstacles.
type Rules struct {
	// Spread is true if paths have several starts, ends or lengths, or are the shortest.
	Spread bool
	// Empty is true if there is no start, no target or no length at all.
	Empty bool

	Starts    polytope.Box
	Targets   *polytope.Box     // nil if paths needn't end in a box
	Ends      []*expr.Condition // all hold where a path ends
	Stop      *expr.Condition   // is among Ends, and the first pattern in Forbid ends paths there
	MaxLength int               // or AnyLength; the problem's Length is the least
	Shortest  bool
	// Returns is true if the steps can return, and paths have no length and needn't avoid themselves. The problem is
	// then Spread, its steps are Timed, and its via points are among the patterns.
	Returns bool

	Forbid, Require []*pattern.Node
	Edges           [][2][]int // that no step may take, either way
	// Slide is true if a step that is a multiple of a shorter vector needs its whole way open.
	// Corners is true if a diagonal step needs both points beside it open. Each is false if
	// the problem has no such step, or nothing that could be in its way.
	Slide, Corners bool

	// A path that is SelfAvoiding lands on no point twice, except that one which is Closed may end at its start.
	// Hamiltonian implies SelfAvoiding. With any of these or Trail, the problem is Spread and its steps are Timed.
	SelfAvoiding, Hamiltonian, Closed, Trail bool

	Weights, Stats []Score // Stats is empty unless the statistic has some use
	StatRange      expr.Bounds
	Use            Use
	// Best is 1 if only the paths with the least statistic count, −1 for the greatest, and otherwise 0. They are the
	// best of any that are the Shortest. With ThenShortest, only the shortest of the best count.
	Best         int
	ThenShortest bool
}

// Avoids reports whether a path must keep off its own points, or its own edges.
func (r *Rules) Avoids() bool { return r != nil && (r.SelfAvoiding || r.Trail) }

// Tests returns the tests of all the patterns.
func (r *Rules) Tests() (tests []*pattern.Node) {
	for _, n := range slices.Concat(r.Forbid, r.Require, r.Scored()) {
		tests = n.AppendTests(tests)
	}
	return tests
}

// TestsUse reports whether a pattern mentions t, or the step.
func (r *Rules) TestsUse(what expr.Uses) bool {
	return slices.ContainsFunc(r.Tests(), func(test *pattern.Node) bool { return test.Uses()&what != 0 })
}

// UsesTime reports whether a pattern or a value mentions t.
func (r *Rules) UsesTime() bool {
	return r.TestsUse(expr.UsesTime) || Uses(r.Weights, r.Stats)&expr.UsesTime != 0
}

// RuleError is a mistake in one of a problem's rules.
type RuleError struct {
	Rule string // forbid, require, start, end, stop, block-edge, weight, stat or stat-is
	Text string
	Err  error
}

func (e *RuleError) Error() string {
	return fmt.Sprintf("the rule %s %s: %v", e.Rule, fault.Quote(e.Text), e.Err)
}
func (e *RuleError) Unwrap() error { return e.Err }

// Obstructs reports whether a step can be stopped by a point that it doesn't land on.
func (r *Rules) Obstructs() bool { return r.Slide || r.Corners }
