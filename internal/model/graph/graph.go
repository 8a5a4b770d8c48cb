package graph

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
)

// Graph is a compiled problem. Paths start at Problem.From in the first mode,
// and stop at Problem.End in the last. The zero value is ready for Set.
type Graph struct {
	Problem problem.Problem
	Modes   []Mode
	Zones   []Zone
	// Region is what is blocked in every mode. Its Box holds every path.
	Region region.Region
	// Unreachable is true if the steps can't lead to the end, whatever is blocked.
	// It may be false although they can't.
	Unreachable bool

	box   Box           // valid if isBox
	isBox bool          // see Graph.Box
	legs  []*Graph      // nil unless there are via points
	ends  []problem.End // in a Cover, these stand in for Problem.End
	space *Space        // once it has been asked for
}

// Mode is one of the things that the rules can remember of a path.
type Mode struct {
	Arcs []Arc // by ascending Step, which is the order that lists paths
	Zone int   // an index of Zones, or Anywhere
}

// Anywhere is the Zone of a mode that has none.
const Anywhere = -1

// Arc is one way to go on from a mode: by this step, into that mode.
type Arc struct {
	Step problem.StepIndex
	To   int32
}

// Zone is where a path may be while it is in some mode.
type Zone struct {
	Points *polytope.Polytope
	// Every path in the zone has come from After, and must go on to Before. That
	// lets a Space leave out the states from which it couldn't.
	After, Before []int
}

// Set checks a spec and compiles it. It reuses g's storage.
func (g *Graph) Set(ctx context.Context, spec *problem.Spec) error {
	if err := g.Problem.Set(ctx, spec); err != nil {
		return err
	}
	g.legs, g.ends, g.space, g.Zones = nil, nil, nil, nil
	if len(g.Problem.Via) > 0 {
		return g.compileVia()
	}
	return g.compile()
}

// compile is for a problem with no rule that has a memory.
func (g *Graph) compile() error {
	p := &g.Problem
	g.Modes = slices.Grow(g.Modes[:0], 1)[:1]
	arcs := g.Modes[0].Arcs[:0]
	for step := range p.Steps.Len() {
		arcs = append(arcs, Arc{Step: problem.StepIndex(step)})
	}
	g.Modes[0].Arcs, g.Modes[0].Zone = arcs, Anywhere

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
	if err := g.Region.Compile(p.Blocked, bounds); err != nil {
		return err
	}
	open := g.Region.Bounds()
	tooFar := slices.Min(open.Lo) < -fault.MaxCoordinate || slices.Max(open.Hi) > fault.MaxCoordinate
	if tooFar && !g.Region.BlocksUnlisted(p.From) {
		return fault.Limitf("paths of this problem can pass the limit of ±10^18 on a coordinate: shorten them, or bound the region")
	}
	g.setOtherBox()
	return nil
}

// Target returns the point at which paths end, or nil if they may end anywhere.
func (g *Graph) Target() []int {
	if g.Problem.Steps.Len() == 0 && g.Problem.To == nil {
		return g.Problem.From // with no steps, even a free end is known
	}
	return g.Problem.To
}

// crossesUnitBox reports whether paths take unit steps to a target. They then
// stay in the box that has the start and the target for corners.
func (g *Graph) crossesUnitBox() bool { return g.Problem.Steps.Unit && g.Target() != nil }

func (g *Graph) allEnds() []problem.End {
	if g.ends != nil {
		return g.ends
	}
	return []problem.End{g.Problem.End}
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

// Hopeless reports whether a glance shows that there is no path.
func (g *Graph) Hopeless() bool {
	if g.legs != nil {
		return slices.ContainsFunc(g.legs, (*Graph).Hopeless)
	}
	return g.Unreachable || g.Region.Blocks(g.Problem.From) || g.Target() != nil && g.Region.Blocks(g.Target())
}

// rounding is added to a bound in bits, to cover the error of floating point.
const rounding = 1e-3

// Bits returns b such that the count is below 2^b.
func (g *Graph) Bits() (bits float64) {
	for _, leg := range g.Legs() {
		switch {
		case leg.Unreachable:
			bits += rounding
		case leg.isBox:
			bits += leg.box.Bits()
		default:
			bits += leg.Problem.Steps.Growth()*float64(leg.Last()) + rounding
		}
	}
	return bits
}

// Last returns the level at which paths end, or 0 if that is beyond the limit.
func (g *Graph) Last() int {
	last, _, _ := g.Problem.Level(g.Problem.End)
	return last
}

// MostSteps bounds the number of steps in a path of a graph that isn't Unreachable.
func (g *Graph) MostSteps() (most float64) {
	for _, leg := range g.Legs() {
		if leg.isBox {
			for _, side := range leg.box.Sides {
				most += float64(side)
			}
			continue
		}
		lowest := slices.MinFunc(leg.Problem.Steps.Lifted(), slices.Compare)[0]
		most += float64(leg.Last() / lowest)
	}
	return most
}
