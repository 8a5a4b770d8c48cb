package graph

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Graph is a compiled problem. The zero value is ready for Set.
type Graph struct {
	// ForCounting lets Set accept steps that are Unlisted. The arcs are then only those of the
	// stand-ins, so the graph has no Space, and just the views that know such steps.
	ForCounting bool

	Problem problem.Problem
	Modes   []Mode
	Zones   []Zone
	// Effects is nil unless the problem has weights, or a use for its statistic.
	Effects []Effect
	// Region is what is blocked in every mode. Its Box holds every path.
	Region region.Region
	// Unreachable is true if the steps and the rules can't lead to an end, whatever is
	// blocked. It may be false although they can't.
	Unreachable bool

	plain        bool          // there is no rule but the obstacles
	tallies      bool          // the statistic's value is part of a state
	box          Box           // valid if isBox
	isBox        bool          // the graph would be a Box if it were plain
	legs         []*Graph      // nil unless via points are the only rule
	spread       *spread       // nil if paths have one start, and one target or one length
	ends         []stepset.End // in a Cover, these stand in for Problem.End
	walls        wallSearch
	obstructions *obstructions // nil if no step can be stopped by what it doesn't land on
	space        *Space        // once it has been asked for
}

// Mode is one of the things that the rules can remember of a path.
type Mode struct {
	Arcs           []Arc // by ascending Step, which is the order that lists paths
	Zone           int   // an index of Zones, or Anywhere
	Starts, Ends   bool  // a path may start in it, or end in it
	AtStart, AtEnd int32 // the Effects when it does
}

// Anywhere is the Zone of a mode that has none.
const Anywhere = pattern.Unguarded

// Arc is one way to go on from a mode: by a Step, To a mode, with an Effect.
type Arc = pattern.Arc

// Zone is where a path may be while it is in some mode.
type Zone struct {
	// Guard, unless nil, is what a pattern's tests rule out. It has t as a further axis.
	Guard *region.Region
	// Closed, unless nil, lists the points that the step into the mode reaches by a closed edge.
	Closed *region.Region
	blocks func(pointAndTime []int) bool // either of those, for single points

	// Via, unless nil, holds the points between two via points. Every path there has
	// come from After and must go on to Before, unless those are nil. That lets a
	// Space leave out the states from which it couldn't.
	Via           *polytope.Polytope
	After, Before []int
}

// Set checks a spec and compiles it. It reuses g's storage. The limits hold for the
// search that finds the length of the shortest paths.
func (g *Graph) Set(ctx context.Context, spec *problem.Spec, limits *work.Limits) error {
	p := &g.Problem
	if err := p.Set(ctx, spec); err != nil {
		return err
	}
	if p.Steps.Unlisted != nil && !g.ForCounting {
		return p.Steps.ErrUnlisted()
	}
	if !g.plain || g.space != nil || g.ends != nil { // clearing these would show in a tiny count
		g.legs, g.ends, g.space, g.Zones, g.Effects, g.spread, g.Modes = nil, nil, nil, nil, nil, nil, nil
		g.obstructions = nil
	}
	g.plain, g.tallies, g.walls = p.Rules == nil && len(p.Via) == 0, false, unsearched
	if g.plain {
		return g.compile()
	}
	var err error
	switch {
	case p.Rules == nil:
		err = g.compileLegs()
	case p.Rules.Spread || hidesTime(p):
		err = g.compileSpread(ctx)
	default:
		err = g.compile()
	}
	if err == nil && p.Rules != nil && !g.Unreachable {
		err = g.addPatterns(ctx)
	}
	if err == nil && len(p.Via) > 0 && !g.plain {
		err = g.addVia()
	}
	if err == nil && !g.Unreachable {
		g.obstructions, err = g.obstructionsOf(p.Steps.Vectors())
	}
	if err == nil && p.Rules != nil && p.Rules.Shortest && !g.Unreachable {
		err = g.findShortest(limits.Job(ctx))
	}
	return err
}

// setOneMode gives the graph a mode with an arc for each step.
func (g *Graph) setOneMode() {
	if len(g.Modes) == 1 && len(g.Modes[0].Arcs) == g.Problem.Steps.Len() { // as the last problem, which was plain, left it
		return
	}
	if g.Modes == nil {
		g.Modes = []Mode{{Zone: Anywhere, Starts: true, Ends: true}}
	}
	mode := &g.Modes[0]
	mode.Arcs = mode.Arcs[:0]
	for step := range g.Problem.Steps.Len() {
		mode.Arcs = append(mode.Arcs, Arc{Step: stepset.Index(step)})
	}
}

// compile compiles the steps, the obstacles and the one end.
func (g *Graph) compile() error {
	p := &g.Problem
	g.setOneMode()
	if g.crossesUnitBox() {
		lo, hi := g.Region.Box.Lo[:0], g.Region.Box.Hi[:0]
		for axis, x := range g.Target() {
			lo, hi = append(lo, min(p.From[axis], x)), append(hi, max(p.From[axis], x))
		}
		g.setUnitBox()
		return g.Region.Compile(p.Blocked, polytope.Box{Lo: lo, Hi: hi})
	}
	bounds := polytope.Box{Lo: p.From, Hi: p.From}.Clone()
	g.Unreachable = true
	for _, end := range g.allEnds() {
		reachable, err := extend(bounds, p, end)
		if err != nil {
			return err
		}
		g.Unreachable = g.Unreachable && !reachable
	}
	g.setOtherBox()
	return g.compileRegion(bounds, polytope.Box{Lo: p.From, Hi: p.From})
}

var errTooFar = fault.Limitf("paths of this problem can pass the limit of ±10^18 on a coordinate: shorten them, or bound the region")

// compileRegion compiles the obstacles for a box that may pass the limit on
// coordinates, unless paths from the starts could follow it there.
func (g *Graph) compileRegion(bounds, starts polytope.Box) error {
	if err := g.Region.Compile(g.Problem.Blocked, bounds); err != nil {
		return err
	}
	open := g.Region.Bounds()
	tooFar := slices.Min(open.Lo) < -fault.MaxCoordinate || slices.Max(open.Hi) > fault.MaxCoordinate
	if tooFar && (starts.Volume() > 1 || !g.Region.BlocksUnlisted(starts.Lo)) {
		return errTooFar
	}
	return nil
}

// Target returns the point at which paths end, or nil if there are several.
func (g *Graph) Target() []int {
	if g.Problem.To == nil && g.Problem.Steps.Len() == 0 && g.spread == nil {
		return g.Problem.From // with no steps, even a free end is known
	}
	return g.Problem.To
}

// crossesUnitBox reports whether paths take unit steps to a target. They then
// stay in the box that has the start and the target for corners.
func (g *Graph) crossesUnitBox() bool { return g.Problem.Steps.Unit && g.Target() != nil }

func (g *Graph) allEnds() []stepset.End {
	if g.ends != nil {
		return g.ends
	}
	return []stepset.End{g.Problem.End}
}

// Legs cuts the graph at the states that every path passes through, which are
// its via points. A path is then any path of the first leg, followed by any of
// the second, and so on, so the count is the product of the legs' counts. A graph
// that can't be cut is its own only leg.
func (g *Graph) Legs() []*Graph {
	if g.legs == nil {
		return []*Graph{g}
	}
	return g.legs
}

// Starts returns the box of the points at which paths may start.
func (g *Graph) Starts() polytope.Box {
	if g.spread != nil {
		return g.Problem.Rules.Starts
	}
	return polytope.Box{Lo: g.Problem.From, Hi: g.Problem.From}
}

// steps returns the steps with the levels that the graph uses.
func (g *Graph) steps() *stepset.Set {
	if g.spread != nil {
		return g.spread.steps
	}
	return g.Problem.Steps
}

// isMemoryless reports whether the graph has one mode, with an unweighted arc for every step.
// The arcs may still be obstructed.
func (g *Graph) isMemoryless() bool {
	rules := g.Problem.Rules
	if g.plain || rules == nil {
		return g.plain
	}
	_, edges := splitEdges(rules)
	return !rules.Shortest && g.Effects == nil && len(g.Problem.Via)+len(rules.Forbid)+len(rules.Require)+len(edges) == 0
}
