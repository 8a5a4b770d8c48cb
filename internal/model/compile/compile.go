// Package compile turns a problem into a graph. It is the one package that knows both.
//
// The compiler works in three stages:
//
//  1. The steps, the starts and the ends give a box that holds every path, and the obstacles are
//     compiled for that box (ends.go). The graph now has one mode, with an arc for each step.
//  2. Each entry of [Rules] rewrites the modes, arcs, zones and effects. A new rule is a new entry.
//  3. The last stage reads only the graph, and so serves every rule. It takes out a weight that all
//     paths share, adds the via points, and searches for the shortest paths.
//
// For unit steps to a target, all of this takes the time to sort out the obstacles, and allocates nothing.
package compile

import (
	"context"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A Program is a problem and its graph. The zero value is ready for Set.
type Program struct {
	Problem problem.Problem
	Graph   graph.Graph
	// Factor, unless nil, is a weight that every path has, and that the Graph leaves out.
	Factor []bignum.Power

	// IsPlain is true if the graph is, and the problem has no weights, even ones that change nothing.
	IsPlain bool

	lastLevel int // on which the paths of a spread may end, by the problem's own levels
}

// Purpose says what a graph is for, and so what the compiler may leave out of it.
type Purpose int

// The purposes.
const (
	ForPaths    Purpose = iota // each path has its whole weight
	ForSampling                // a positive weight that all paths share may become the Factor
	ForCounting                // any such weight may, and the steps may be Unlisted
	forCovering                // the steps may be Unlisted, but each path has its whole weight
)

// Rules is the second stage, in order. Each entry does nothing unless the problem has its rule. Tests add to it.
var Rules = []func(context.Context, *problem.Problem, *graph.Graph) error{
	addPatterns,
	addObstruction,
}

// New checks a spec and compiles it. The limits hold for the search that finds the length of the shortest paths.
func New(ctx context.Context, spec *problem.Spec, purpose Purpose, limits *work.Limits) (*Program, error) {
	prog := new(Program)
	return prog, prog.Set(ctx, spec, purpose, limits)
}

// Set is New, but reuses the program's storage.
func (prog *Program) Set(ctx context.Context, spec *problem.Spec, purpose Purpose, limits *work.Limits) error {
	if err := prog.Problem.Set(ctx, spec); err != nil {
		return err
	}
	if steps := prog.Problem.Steps; steps.Unlisted != nil && purpose < ForCounting {
		return steps.ErrUnlisted()
	}
	return prog.compile(ctx, purpose, limits)
}

// SetBoard is Set for counting a problem as [problem.Problem.SetBoard] makes it. It returns false if Set would fail.
func (prog *Program) SetBoard(ctx context.Context, x, y int, blocked shape.Set) bool {
	return prog.Problem.SetBoard(x, y, blocked) && prog.compile(ctx, ForCounting, nil) == nil
}

// compile runs the three stages.
func (prog *Program) compile(ctx context.Context, purpose Purpose, limits *work.Limits) error {
	p, g := &prog.Problem, &prog.Graph
	if !prog.IsPlain {
		*g = graph.Graph{}
	}
	g.Reset(p.Steps, p.From, p.End)
	prog.Factor = nil

	var err error
	switch {
	case p.Rules != nil && (p.Rules.Spread || hidesTime(p)):
		err = prog.boundSpread(ctx)
	case p.Rules == nil && p.Via != nil:
		err = cutIntoLegs(p, g)
	default:
		err = bound(g, p.Blocked)
	}
	for i := 0; i < len(Rules) && err == nil && !g.Unreachable; i++ {
		err = Rules[i](ctx, p, g)
	}
	if err == nil && g.Effects != nil && (purpose == ForCounting || purpose == ForSampling) {
		prog.Factor = takeOutSharedWeight(g, purpose == ForSampling)
	}
	if err == nil && p.Via != nil {
		err = addVia(p, g)
	}
	if err == nil && p.Rules != nil && p.Rules.Shortest && !g.Unreachable {
		err = g.KeepShortest(limits.Job(ctx))
	}
	prog.IsPlain = err == nil && prog.Factor == nil && g.Effects == nil && g.Divisors == nil && g.IsPlain()
	return err
}

// HasWeights reports whether the problem has weights, even ones that change nothing.
func (prog *Program) HasWeights() bool {
	rules := prog.Problem.Rules
	return prog.Graph.IsWeighted() || prog.Factor != nil || rules != nil && len(rules.Weights) > 0
}

// BeyondEnds returns a level of the problem's own, a whole step past any at which the
// graph lets paths end. A check that goes so far would notice ends that the graph had missed.
func (prog *Program) BeyondEnds() int {
	g := &prog.Graph
	if g.Spread == nil || g.Steps.Timed {
		return g.Last() + 1
	}
	beyond := prog.lastLevel
	for step := range g.Steps.Len() {
		beyond = max(beyond, prog.lastLevel+g.Steps.Rise(step))
	}
	return beyond
}
