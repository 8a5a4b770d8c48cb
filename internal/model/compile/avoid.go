package compile

import (
	"cmp"
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// This file has the first and the last stage for a problem whose paths avoid themselves.

// A BoundlessError is the cause when such paths need a bounded region, and have none.
type BoundlessError struct {
	Hamiltonian bool          // so a length wouldn't do
	Ends        *polytope.Box // round the starts and the targets; nil if there is no target
}

func (e *BoundlessError) Error() string {
	if e.Hamiltonian {
		return "a Hamiltonian path lands on every open point, and nothing bounds those"
	}
	return "nothing bounds the region, and a target is no fence, so paths could be of any length"
}

func newBoundlessError(rules *problem.Rules) error {
	e := &BoundlessError{Hamiltonian: rules.Hamiltonian}
	if rules.Targets != nil && !rules.Empty {
		e.Ends = new(rules.Starts.Clone())
		e.Ends.Include(rules.Targets.Lo)
		e.Ends.Include(rules.Targets.Hi)
	}
	return fault.Advise(e, "put obstacles.Outside of a box in Blocked")
}

// boundAvoiding finds a box that holds every path, and the lengths that paths can have in it.
func (prog *Program) boundAvoiding() error {
	p, rules, g := &prog.Problem, prog.Problem.Rules, &prog.Graph
	a := &graph.Avoidance{OfEdges: rules.Trail, Hamiltonian: rules.Hamiltonian, Closed: rules.Closed, Via: p.Via}
	s := &graph.Spread{Starts: rules.Starts, Steps: p.Steps, First: max(p.Length, 0), Last: polytope.MaxCoordinate}
	g.Avoids, g.Spread, a.HasLength = a, s, rules.MaxLength >= 0 || rules.Shortest

	box := everywhere(g.Axes())
	fences := region.FencesOf(p.Blocked, box)
	if !a.Hamiltonian {
		fences = append(fences, limitsOfStop(p, box)...)
	}
	open := polytope.New(box, fences)
	bounded := open.Empty || max(slices.Max(open.Box.Hi), -slices.Min(open.Box.Lo)) <= fault.MaxCoordinate
	if !bounded && (a.Hamiltonian || !a.HasLength) {
		return newBoundlessError(rules)
	}
	if g.Unreachable = rules.Empty || open.Empty; g.Unreachable {
		s.Last = 0
		return g.Region.Compile(p.Blocked, polytope.Box{Lo: p.From, Hi: p.From}.Clone())
	}

	box, longest := open.Box.Clone(), open.Box.Volume()
	if a.OfEdges {
		longest *= float64(p.Steps.Len())
	}
	a.Longest = int(min(longest, polytope.MaxCoordinate))
	s.Last = a.Longest
	if rules.MaxLength >= 0 {
		s.Last = min(s.Last, rules.MaxLength)
	}
	if reach, meets := box.Intersect(boxWithin(p, s.Last)); meets && !a.Hamiltonian {
		box = reach
	}
	var stops shape.Set
	if rules.Stop != nil {
		stops = &shape.Unless{Condition: rules.Stop.Not()}
	}
	if err := cmp.Or(g.Region.Compile(p.Blocked, box), a.Stops.Compile(stops, box), compileEnds(g, rules)); err != nil {
		return err
	}
	if a.Hamiltonian {
		keepWholeLength(g)
	}
	g.Unreachable = g.Unreachable || s.First > s.Last
	return nil
}

// keepWholeLength narrows the lengths of a Hamiltonian path to the one that lands on every open point.
func keepWholeLength(g *graph.Graph) {
	const mostCounted = 1 << 22
	a, s, box := g.Avoids, g.Spread, g.Region.Bounds()
	if a.Uncounted = box.Volume() > mostCounted; a.Uncounted {
		return
	}
	steps, blocks := -1, g.Region.Tester()
	for point, more := slices.Clone(box.Lo), !box.IsEmpty(); more; more = box.Next(point) {
		if !blocks(point) {
			steps++
		}
	}
	if a.Closed && steps > 0 {
		steps++
	}
	s.First, s.Last, a.Longest = max(s.First, steps), min(s.Last, steps), steps
}

// finishAvoiding is the last stage. With a rule such as a pattern, only a search shows how long the shortest paths are.
func (prog *Program) finishAvoiding(ctx context.Context, limits *work.Limits) error {
	g := &prog.Graph
	if !prog.Problem.Rules.Shortest || g.Unreachable || g.Avoids.Hamiltonian {
		return nil
	}
	length, found, err := walker.Shortest(limits.Job(ctx), g)
	g.Spread.First, g.Spread.Last, g.Unreachable = length, length, !found
	return err
}
