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
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// This file has the first and the last stage for a problem whose paths avoid themselves.

// A BoundlessError is the cause when self-avoiding paths or trails need a bounded region, and have none.
type BoundlessError struct {
	Hamiltonian bool          // so a length wouldn't do
	Ends        *polytope.Box // round the starts and the targets; nil if there is no target
}

func (e *BoundlessError) Error() string {
	switch {
	case e.Hamiltonian:
		return "a Hamiltonian path lands on every open point, and nothing is seen to bound those"
	case e.Ends != nil:
		return "nothing is seen to bound the region, so paths could go any distance past the target and come back"
	}
	return "nothing is seen to bound the region, so paths could be of any length"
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

// regionOf returns a polytope that holds every point of a problem's paths, and whether the polytope is bounded. For
// Hamiltonian paths it holds every open point.
func regionOf(p *problem.Problem, hasLength bool) (open *polytope.Polytope, bounded bool, err error) {
	open = boundsOf(p)
	if isBounded(open) || hasLength || p.Rules.Hamiltonian || p.Rules.Empty {
		return open, isBounded(open), nil
	}
	var blocked region.Region
	if err := blocked.Compile(p.Blocked, everywhere(p)); err != nil {
		return nil, false, err
	}
	reached, bounded := reachedBox(p, blocked.Tester())
	return polytope.New(reached, nil), bounded, nil
}

// reachedBox returns the bounding box of the points that steps lead to from the starts, or false if there are too
// many to visit. It finds the bounds that walls and stops set, as in --stop 'x=3 or x=-2'.
func reachedBox(p *problem.Problem, blocks func(point []int) bool) (box polytope.Box, bounded bool) {
	const mostWork = 1 << 18 // coordinates
	var seen vec.Index
	var todo [][]int
	box, work := p.Rules.Starts.Clone(), 0
	reach := func(point []int) {
		work += len(point)
		if _, isNew := seen.Add(point); isNew && !blocks(point) {
			box.Include(point)
			todo = append(todo, point)
		}
	}
	for start, more := slices.Clone(box.Lo), true; more && work < mostWork; more = p.Rules.Starts.Next(start) {
		reach(slices.Clone(start))
	}
	for ; len(todo) > 0 && work < mostWork; todo = todo[1:] {
		if stop := p.Rules.Stop; stop != nil && stop.Holds(todo[0]) {
			continue
		}
		for _, step := range p.Steps.Vectors() {
			next := vec.Difference(todo[0], vec.Negated(step))
			if vec.Check("a point", next, len(next)) != nil {
				return box, false
			}
			reach(next)
		}
	}
	return box, work < mostWork
}

// boundAvoiding finds a box that holds every path, and the lengths that paths can have in it.
func (prog *Program) boundAvoiding() error {
	p, rules, g := &prog.Problem, prog.Problem.Rules, &prog.Graph
	a := &graph.Avoidance{OfEdges: rules.Trail, Hamiltonian: rules.Hamiltonian, Closed: rules.Closed, Via: p.Via}
	s := &graph.Spread{Starts: rules.Starts, Steps: p.Steps, First: max(p.Length, 0), Last: polytope.MaxCoordinate}
	g.Avoids, g.Spread, a.HasLength = a, s, rules.MaxLength >= 0 || rules.Shortest

	open, bounded, err := regionOf(p, a.HasLength)
	if err != nil {
		return err
	}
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
	compileRegion := g.CompileRegion
	if rules.Shortest { // whose box may be all of space, since only the search will find its length
		compileRegion = g.Region.Compile
	}
	if err := cmp.Or(compileRegion(p.Blocked, box), a.Stops.Compile(stops, box), compileEnds(g, rules)); err != nil {
		return err
	}
	if a.Hamiltonian {
		keepWholeLength(g)
	}
	box = g.Region.Bounds()
	g.Unreachable = g.Unreachable || s.First > s.Last || !box.Meets(s.Starts) || !box.Meets(s.Ends.Bounds())
	return nil
}

// keepWholeLength narrows the lengths of a Hamiltonian path to the one that lands on every open point.
func keepWholeLength(g *graph.Graph) {
	const mostCounted = 1 << 22
	a, s, box := g.Avoids, g.Spread, g.Region.Bounds()
	points := 0
	switch {
	case g.Region.IsOpen() && box.Volume() < polytope.MaxCoordinate:
		points = 1
		for axis, lo := range box.Lo {
			points *= box.Hi[axis] - lo + 1
		}
	case box.Volume() > mostCounted:
		a.Uncounted = true
		return
	default:
		blocks := g.Region.Tester()
		for point, more := slices.Clone(box.Lo), !box.IsEmpty(); more; more = box.Next(point) {
			if !blocks(point) {
				points++
			}
		}
	}
	steps := points - 1
	if a.Closed && steps > 0 {
		steps++
	}
	s.First, s.Last, a.Longest = max(s.First, steps), min(s.Last, steps), steps
}

// finishAvoiding is the last stage for paths that avoid themselves. If only the shortest count, it searches for their
// length, which a rule such as a pattern may make longer than the distance.
func (prog *Program) finishAvoiding(ctx context.Context, limits *work.Limits) error {
	g := &prog.Graph
	if !prog.Problem.Rules.Shortest || g.Unreachable || g.Avoids.Hamiltonian {
		return nil
	}
	length, found, err := walker.Shortest(limits.Job(ctx), g)
	g.Spread.First, g.Spread.Last, g.Unreachable = length, length, !found
	return err
}
