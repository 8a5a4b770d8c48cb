// Package compile turns a problem into a graph. It is the one package that knows both.
//
// The compiler works in three stages:
//
//  1. The steps, the starts and the ends give a box that holds every path, and the obstacles are
//     compiled for that box (ends.go). The graph now has one mode, with an arc for each step.
//  2. Each entry of [Rules] rewrites the modes, arcs, zones and effects. A new rule is a new entry.
//  3. The last stage reads only the graph, and so serves every rule. Package simplify rewrites it, the via
//     points are added, and a search finds the shortest paths. It also finds the best paths, and what
//     steps that can return lead to (search.go).
//
// For unit steps to a target, all of this takes the time to sort out the obstacles, and allocates nothing.
package compile

import (
	"cmp"
	"context"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/simplify"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A Program is a problem and its graph. The zero value is ready for Set.
type Program struct {
	Problem problem.Problem
	Graph   graph.Graph
	// Factor, unless nil, is a weight that every path has, and that the Graph leaves out.
	Factor []bignum.Power

	// IsPlain is true if the graph has no features, and the problem has no weights, even ones that change nothing.
	IsPlain bool

	purpose   Purpose
	isCover   bool
	lastLevel int  // on which the paths of a spread may end, by the problem's own levels
	shortened bool // no path is as long as the greatest length allows

	given   *problem.Problem // nil unless Problem is another spelling of it
	literal *graph.Graph     // nil unless the Graph's paths don't pass the problem's own points
}

// Purpose says what a graph is for, and so what the compiler may leave out of it.
type Purpose int

// The purposes.
const (
	// ForPaths keeps each path with its whole weight.
	ForPaths Purpose = iota
	// ForSampling is like ForPaths, but a positive weight that all paths share may become the Factor.
	ForSampling
	// ForSequences keeps whole weights too, but steps may be Unlisted, and rules may become obstacles.
	ForSequences
	// ForCounting keeps only the total. It allows what ForSequences does, and any shared weight may become the Factor.
	ForCounting
)

// Rules is the second stage, in order. Each entry does nothing unless the problem has its rule. Tests add to it.
var Rules = []func(context.Context, *Program) error{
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
	if steps := prog.Problem.Steps; steps.Unlisted != nil && purpose < ForSequences {
		return steps.ErrUnlisted()
	}
	if needsSearch(prog.Problem.Rules) && purpose == ForSequences {
		return errNoCover
	}
	if err := prog.compile(ctx, purpose, limits); err != nil || !prog.shortened || purpose != ForCounting {
		return err
	}
	if plainer := withoutLengths(ctx, *spec, prog.Problem.Length, limits); plainer != nil {
		plainer.given = new(prog.Problem)
		*prog = *plainer
	}
	return nil
}

// SetBoard is Set for counting a problem as [problem.Problem.SetBoard] makes it. It returns false if Set would fail.
// A board has no rules, so the first stage is all that it needs.
func (prog *Program) SetBoard(x, y int, blocked shape.Set) bool {
	if !prog.Problem.SetBoard(x, y, blocked) {
		return false
	}
	prog.reset(ForCounting)
	prog.IsPlain = prog.Graph.Bound(blocked) == nil
	return prog.IsPlain
}

// reset gives the program the graph of its problem's steps alone.
func (prog *Program) reset(purpose Purpose) {
	if !prog.IsPlain {
		prog.Graph = graph.Graph{}
	}
	prog.Graph.Reset(prog.Problem.Steps, prog.Problem.From, prog.Problem.End)
	prog.Factor, prog.purpose, prog.shortened, prog.given, prog.literal = nil, purpose, false, nil, nil
}

// compile runs the three stages.
func (prog *Program) compile(ctx context.Context, purpose Purpose, limits *work.Limits) error {
	p, g := &prog.Problem, &prog.Graph
	prog.reset(purpose)

	var err error
	switch {
	case p.Rules.Avoids():
		err = prog.boundAvoiding()
	case p.Rules != nil && (p.Rules.Spread || hidesTime(p)):
		err = prog.boundSpread(ctx)
	case p.Rules == nil && p.Via != nil:
		err = cutIntoLegs(p, g, p.Blocked)
	default:
		err = g.Bound(p.Blocked)
	}
	for i := 0; i < len(Rules) && err == nil && !g.Unreachable; i++ {
		err = Rules[i](ctx, prog)
	}
	if err == nil && needsSearch(p.Rules) {
		err = prog.finishBySearch(ctx, limits)
	} else if err == nil && (g.To == nil || p.Via != nil || !g.IsPlain() || g.Effects != nil) {
		err = prog.finish(ctx, limits)
	}
	prog.IsPlain = err == nil && prog.Factor == nil && g.Effects == nil && g.Divisors == nil && g.IsPlain()
	return err
}

// finish is the last stage.
func (prog *Program) finish(ctx context.Context, limits *work.Limits) (err error) {
	p, g := &prog.Problem, &prog.Graph
	if !g.Unreachable {
		err = simplify.Reach(ctx, g)
	}
	if err == nil && !g.Unreachable && prog.mayBlockPoints() {
		err = simplify.Modes(g)
	}
	if prog.purpose == ForCounting || prog.purpose == ForSampling {
		prog.Factor = simplify.SharedWeight(g, prog.purpose == ForSampling)
	}
	switch {
	case err != nil:
	case g.Avoids != nil:
		return prog.finishAvoiding(ctx, limits)
	case p.Via != nil:
		return addVia(p, g)
	case g.Unreachable:
	case p.Rules != nil && p.Rules.Shortest:
		return g.KeepShortest(limits.Job(ctx))
	case prog.purpose == ForCounting:
		return prog.simplifyEnds(ctx)
	}
	return err
}

// mayBlockPoints reports whether a rule may be turned into an obstacle. It may not for Hamiltonian paths, which would
// then no longer have to land on the blocked points.
func (prog *Program) mayBlockPoints() bool {
	return prog.purpose >= ForSequences && (prog.Graph.Avoids == nil || !prog.Graph.Avoids.Hamiltonian)
}

// simplifyEnds replaces the graph by a plainer one with the same total for each length.
func (prog *Program) simplifyEnds(ctx context.Context) error {
	plainer, err := simplify.Ends(ctx, &prog.Graph)
	if err != nil || plainer == &prog.Graph {
		return err
	}
	prog.literal, prog.Graph = new(prog.Graph), *plainer
	if prog.Factor == nil && prog.purpose == ForCounting { // the paths may now have one length
		prog.Factor = simplify.SharedWeight(&prog.Graph, false)
	}
	return nil
}

// Given returns the problem as it was asked. The program's Problem has the same count, but may lack its lengths.
func (prog *Program) Given() *problem.Problem { return cmp.Or(prog.given, &prog.Problem) }

// Literal returns a graph whose paths pass the problem's own points, to show how large a plain DP would be.
func (prog *Program) Literal() *graph.Graph { return cmp.Or(prog.literal, &prog.Graph) }

// HasWeights reports whether the problem has weights, even ones that change nothing.
func (prog *Program) HasWeights() bool {
	rules := prog.Problem.Rules
	return prog.Graph.IsWeighted() || prog.Factor != nil || rules != nil && len(rules.Weights) > 0
}

// BeyondEnds returns a level, in the problem's own levels, that is a whole step past any on which the graph lets
// paths end. A check that goes that far would notice ends that the graph had missed.
func (prog *Program) BeyondEnds() int {
	g := prog.Literal()
	if g.Spread == nil || g.Steps.Timed {
		return g.Last() + 1
	}
	beyond := prog.lastLevel
	for step := range g.Steps.Len() {
		beyond = max(beyond, prog.lastLevel+g.Steps.Rise(step))
	}
	return beyond
}
