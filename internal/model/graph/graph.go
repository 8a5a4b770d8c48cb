package graph

import (
	"math/big"
	"reflect"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Graph says where a path may start, what it may do next, and where it may end. Package compile
// makes one from a problem. A method sees nothing but the graph.
//
// A field that restricts or weighs paths must show in [Graph.Features], so that a method which
// doesn't know it is never asked.
type Graph struct {
	// Steps are in the order in which paths are listed. If some are Unlisted, the arcs are those of
	// their stand-ins, and the graph has no Space.
	Steps *stepset.Set
	// Origin is the start. Of several starts, it is one on the lowest level, which is level 0.
	Origin []int
	// End is the target and the length. Of several lengths, it has the least.
	stepset.End
	// Spread is nil if paths have one start, and one target or one length.
	Spread *Spread
	// IsCover is true if the graph is a Box whose paths may end anywhere, so that one pass serves many terms
	// of a sequence. The request says which ends are wanted.
	IsCover bool
	// Region is what is blocked in every mode. Its Box holds every path.
	Region region.Region

	Modes []Mode
	Zones []Zone
	// Via is the points that every path lands on, in order. The modes and their zones see to that.
	Via [][]int
	// Obstruction is nil if no step can be stopped by a point that it doesn't land on.
	Obstruction *Obstruction
	// Avoids is nil if a path may come back to a point, and take an edge again.
	Avoids *Avoidance

	// Effects is nil if no arc changes a path's weight or its statistic.
	Effects []Effect
	// Divisors are the constants by which the problem's values divide, even those that cancel in Effects.
	Divisors []*big.Int
	// Statistic, unless nil, is the values with which a path counts. The value is then part of a state.
	Statistic *expr.Bounds
	// Period, unless nil, is a number modulo which the statistic is all that matters.
	Period *big.Rat
	// Best is nil unless only the paths with the least or the greatest statistic count.
	Best *Best
	// States is nil unless a search has listed them, to settle Best or to give steps that can return their levels.
	States *States
	// IsChain is true if paths may go round loops without end, and their weights are chances. Only the States then
	// say what the paths are.
	IsChain bool

	// The fields below follow from those above, and only spare a method some work.

	// Unreachable is true if the steps and the rules can't lead to an end, whatever is blocked. It
	// may be false although they can't.
	Unreachable bool
	// HasSides is true if every path takes step i just Sides[i] times.
	HasSides bool
	Sides    []int
	// Pieces is nil unless the via points are the only rule. It then has a graph for each leg: see Legs.
	Pieces []*Graph

	walls wallSearch
	space *Space // once it has been asked for
}

// Spread is the starts and the ends of a graph whose paths have several starts, ends or lengths.
type Spread struct {
	Starts polytope.Box
	// Ends blocks the points at which paths may not end.
	Ends region.Region
	// Limits are half-spaces that hold the last point of every path.
	Limits []polytope.Fence
	// Steps are the graph's steps, with the levels that its passes use: see [Graph.HidesTime].
	Steps *stepset.Set
	// First and Last are the lowest and the highest level on which paths may end.
	First, Last int
	// HasNoLength is true if the levels count steps only because those can return.
	HasNoLength bool

	shortest *distances // nil unless only the shortest paths count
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

// Zone is where a path may be while it is in some mode. Any of its parts may be nil.
type Zone struct {
	// Guard is what a pattern's tests rule out. It has t, the number of steps so far, as a further axis.
	Guard *region.Region
	// Closed blocks points, such as those that the step into the mode would reach by a closed edge.
	Closed *region.Region

	// Via holds the points between two via points. Every path there has come from After and must go on
	// to Before, unless those are nil. That lets a Space leave out the states from which it couldn't.
	Via           *polytope.Polytope
	After, Before []int
}

// An Avoidance keeps a path off its own points, or its own edges. A few modes can't remember those, so a graph
// with an Avoidance has no Space. It does have a Spread, whose levels are numbers of steps.
type Avoidance struct {
	// OfEdges is true of a trail, which may pass a point again, but uses no edge twice in either direction.
	OfEdges bool
	// Hamiltonian is true if a path lands on every open point of the region. The Spread then has just the one length
	// that such a path has, unless Uncounted is true: the region had too many points to count.
	Hamiltonian, Uncounted bool
	// Closed is true if the start is the target, and a path of ShortestLoop or more steps may return there with its last.
	Closed bool
	// Via is points that every path lands on, in any order.
	Via [][]int
	// Stops blocks the points that no path may leave.
	Stops region.Region

	// HasLength is true if the problem gives a greatest length, or asks for the least.
	HasLength bool
	// Longest bounds the number of steps in a path, whatever lengths the problem allows.
	Longest int
}

// ShortestLoop is the fewest steps in which a self-avoiding path may return to its start. Two would go back
// along the same edge.
const ShortestLoop = 3

// Reset makes g the graph that has one mode, with an arc for each step. The caller must still compile the
// Region. g must be new or plain, and its storage is reused, since allocating would show in a tiny count.
func (g *Graph) Reset(steps *stepset.Set, origin []int, end stepset.End) {
	if g.Modes == nil || g.space != nil {
		*g = Graph{Modes: []Mode{{Zone: Anywhere, Starts: true, Ends: true}}}
	}
	if mode := &g.Modes[0]; len(mode.Arcs) != steps.Len() {
		mode.Arcs = mode.Arcs[:0]
		for step := range steps.Len() {
			mode.Arcs = append(mode.Arcs, Arc{Step: stepset.Index(step)})
		}
	}
	g.Steps, g.Origin, g.End, g.Unreachable, g.HasSides, g.walls = steps, origin, end, false, false, unsearched
}

// WithSteps returns a copy of g whose steps have other vectors, with the same levels. The caller
// gives the copy modes and arcs that leave the count as it is.
func (g *Graph) WithSteps(vectors [][]int) (_ *Graph, err error) {
	other := *g
	other.HasSides, other.space = false, nil
	other.Steps, err = g.Steps.Replaced(vectors)
	if g.Spread != nil {
		other.Spread = new(*g.Spread)
		other.Spread.Steps = other.Steps
	}
	return &other, err
}

// WithLengths returns a copy of g in which paths may end anywhere, after least to most steps. The set timed must be
// g's steps, with levels that count steps. g must have one start, and a Spread.
func (g *Graph) WithLengths(timed *stepset.Set, least, most int) *Graph {
	other := *g
	other.Steps, other.End, other.Spread, other.space = timed, stepset.End{Length: least}, nil, nil
	other.Unreachable = g.Unreachable || least > most
	if least != most {
		anywhere := region.Region{Box: g.Region.Box}
		other.Spread = &Spread{Starts: g.Starts(), Ends: anywhere, Steps: timed, First: least, Last: most}
	}
	return &other
}

// Axes returns the number of a point's coordinates.
func (g *Graph) Axes() int { return len(g.Origin) }

// Starts returns the box of the points at which paths may start.
func (g *Graph) Starts() polytope.Box {
	if g.Spread != nil {
		return g.Spread.Starts
	}
	return polytope.Box{Lo: g.Origin, Hi: g.Origin}
}

// Target returns the point at which paths end, or nil if there are several.
func (g *Graph) Target() []int {
	if g.To == nil && g.Steps.Len() == 0 && g.Spread == nil {
		return g.Origin // with no steps, even a free end is known
	}
	return g.To
}

// LevelOf returns the level at which a path from the Origin is at an end, or false if the end lies on no level.
func (g *Graph) LevelOf(end stepset.End) (int, bool, error) {
	return g.Steps.Level(vec.Difference(end.To, g.Origin), end.Length)
}

// CrossesUnitBox reports whether paths take unit steps to a target. They then stay in the box that
// has the start and the target for corners.
func (g *Graph) CrossesUnitBox() bool { return g.Steps.Unit && g.Target() != nil }

// Legs cuts the graph at the states that every path passes through, which are its via points. A
// path is then any path of the first leg, followed by any of the second, and so on, so the count is
// the product of the legs' counts. A graph that can't be cut is its own only leg.
func (g *Graph) Legs() []*Graph {
	if g.Pieces == nil || g.Features() != HasVia {
		return []*Graph{g}
	}
	return g.Pieces
}

// HidesTime reports whether the graph's levels count steps although its paths have no length. They
// must when a rule reads t, and a point may then lie on many levels.
func (g *Graph) HidesTime() bool { return g.Spread != nil && g.Spread.Steps != g.Steps }

// Leveled returns the steps with the levels that the graph's passes use. They differ from Steps only if the graph
// HidesTime.
func (g *Graph) Leveled() *stepset.Set {
	if g.Spread != nil {
		return g.Spread.Steps
	}
	return g.Steps
}

// ZonesReadTime reports whether the zone of some mode may depend on t.
func (g *Graph) ZonesReadTime() bool {
	return slices.ContainsFunc(g.Zones, func(zone Zone) bool { return zone.Guard != nil && zone.Guard.MayRead(g.Axes()) })
}

// ReadsTime reports whether a zone or an effect may depend on t.
func (g *Graph) ReadsTime() bool {
	return g.ZonesReadTime() || slices.ContainsFunc(g.Effects, func(e Effect) bool { return e.Reads(g.Axes()) })
}

// Equal reports whether two graphs are known to be the same, so that they have the same paths with
// the same weights. It compares every field, so it can't overlook a new one. Neither graph may have been used.
func (g *Graph) Equal(other *Graph) bool {
	a, ownRegions := g.key()
	b, otherRegions := other.key()
	return slices.EqualFunc(ownRegions, otherRegions, (*region.Region).Equal) && reflect.DeepEqual(a, b)
}

// key returns a copy of the graph without its regions, and the regions. Regions hold functions, which reflection
// can't compare.
func (g *Graph) key() (rest Graph, regions []*region.Region) {
	rest, regions = *g, []*region.Region{&g.Region}
	rest.Region, rest.Zones = region.Region{}, slices.Clone(g.Zones)
	for i, zone := range g.Zones {
		regions, rest.Zones[i].Guard, rest.Zones[i].Closed = append(regions, zone.Guard, zone.Closed), nil, nil
	}
	if g.Spread != nil {
		regions, rest.Spread = append(regions, &g.Spread.Ends), new(*g.Spread)
		rest.Spread.Ends, rest.Spread.Limits = region.Region{}, nil // within the box, those say no more than the ends
	}
	return rest, regions
}

// Regions returns every region that the graph's paths obey: the obstacles, the ends, and the parts of the zones.
// It leaves out the Stops of an Avoidance.
func (g *Graph) Regions() []*region.Region {
	regions := []*region.Region{&g.Region}
	if g.Spread != nil {
		regions = append(regions, &g.Spread.Ends)
	}
	for _, zone := range g.Zones {
		regions = append(regions, zone.Guard, zone.Closed)
	}
	return slices.DeleteFunc(regions, func(r *region.Region) bool { return r == nil })
}

// Lengths returns the least and the most steps that a path may have. Both are AnyLength if the paths have no length.
func (g *Graph) Lengths() (least, most int) {
	if g.Spread != nil && g.Steps.Timed {
		return g.Spread.First, g.Spread.Last
	}
	return g.Length, g.Length
}

// HasLength reports whether the problem restricts the number of steps. A table then has a row for each number of
// steps.
func (g *Graph) HasLength() bool {
	return g.Steps.Timed && (g.Avoids == nil || g.Avoids.HasLength) && (g.Spread == nil || !g.Spread.HasNoLength)
}
