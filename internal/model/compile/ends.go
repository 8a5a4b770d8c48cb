package compile

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// ErrUnbounded is the cause when nothing shows that paths have a greatest length.
var ErrUnbounded = errors.New("nothing keeps the ends within a bounded region, so paths could be of any length")

// hidesTime reports whether a pattern reads t, although the problem's levels don't
// count steps. The graph's levels then do, and a point may be on many of them.
func hidesTime(p *problem.Problem) bool {
	if p.Rules == nil || p.Steps.Timed || !p.Rules.UsesTime() {
		return false
	}
	return len(p.Steps.Across()) > 0 || p.Steps.Unlisted != nil ||
		slices.ContainsFunc(p.Steps.Lifted(), func(step []int) bool { return step[0] > 1 })
}

// boundSpread is the first stage for a problem that is Spread, or that hidesTime. It finds the levels on which paths
// may end, and compiles the obstacles and the ends for a box that holds every path.
func (prog *Program) boundSpread(ctx context.Context) (err error) {
	p, rules, g := &prog.Problem, prog.Problem.Rules, &prog.Graph
	s := &graph.Spread{Starts: rules.Starts, Steps: p.Steps, First: max(p.Length, 0), Last: rules.MaxLength}
	g.Spread, g.Unreachable, prog.lastLevel = s, rules.Empty, 0
	if rules.Empty {
		return g.Region.Compile(p.Blocked, polytope.Box{Lo: p.From, Hi: p.From}.Clone())
	}
	s.Limits = append(region.FencesOf(notEnds(rules), everywhere(p)), limitsOfStop(p)...)
	switch {
	case p.Steps.Len() == 0:
		s.Last = 0
	case rules.Shortest || rules.Returns: // the search will find the levels, and the box
		s.Last, s.HasNoLength = fault.MaxCoordinate, rules.Returns
		return cmp.Or(g.Region.Compile(p.Blocked, everywhere(p)), compileEnds(g, rules))
	case !p.Steps.Timed:
		err = findLevels(ctx, p, s)
	case s.First < s.Last && !prog.isCover:
		prog.shortened, err = shorten(ctx, p, s)
	}
	if err == nil && s.Last > polytope.MaxCoordinate {
		err = stepset.ErrTooLong
	}
	if err != nil {
		return err
	}
	g.Unreachable, prog.lastLevel = s.First > s.Last, s.Last
	if err := cmp.Or(g.CompileRegion(p.Blocked, boxWithin(p, max(s.Last, 0))), compileEnds(g, rules)); err != nil {
		return err
	}
	if hidesTime(p) {
		s.First, s.Last = 0, s.Last/p.Steps.LowestRise()
		s.Steps, err = p.Steps.WithTime(ctx)
	}
	return err
}

// compileEnds finds the points of the region at which paths may end.
func compileEnds(g *graph.Graph, rules *problem.Rules) error {
	err := g.Spread.Ends.Compile(notEnds(rules), g.Region.Box)
	if to := g.To; err == nil && to != nil && !g.EndsAt(to) { // so a Space's Target is sure to be an end
		g.Unreachable = true
	}
	return err
}

// notEnds returns the points at which paths may not end.
func notEnds(rules *problem.Rules) shape.Set {
	union := new(shape.Union)
	if rules.Targets != nil {
		union.Members = append(union.Members, &shape.Outside{Box: shape.Box(*rules.Targets)})
	}
	for _, condition := range rules.Ends {
		union.Members = append(union.Members, &shape.Unless{Condition: condition})
	}
	return union
}

// everywhere returns a box that reaches well past the limit on coordinates.
func everywhere(p *problem.Problem) polytope.Box {
	return polytope.Cube(len(p.From), 2*fault.MaxCoordinate)
}

// limitsOfStop returns half-spaces that hold every point of a path, because of the problem's stop. With --stop 'x>=4'
// and steps of up to 2, a path from 0 keeps to x ≤ 5.
func limitsOfStop(p *problem.Problem) (limits []polytope.Fence) {
	rules := p.Rules
	if rules.Stop == nil {
		return nil
	}
	// All points but the last are where the stop doesn't hold, and the last is a step on or a start.
	for _, fence := range region.FencesOf(&shape.Unless{Condition: rules.Stop.Not()}, everywhere(p)) {
		opposite := fence.Facing(new(big.Int))
		most := opposite.Least(rules.Starts)
		most.Neg(most)
		for _, step := range p.Steps.Furthest(fence) {
			if beyond := fence.Dot(step); beyond.Add(beyond, fence.Max).Cmp(most) > 0 {
				most = beyond
			}
		}
		limits = append(limits, opposite.Facing(most))
	}
	return limits
}

// boxWithin returns a box that holds every path of up to the given number of levels. It is cut short at twice the
// limit on coordinates.
func boxWithin(p *problem.Problem, levels int) polytope.Box {
	rules := p.Rules
	box := rules.Starts.Clone()
	for axis := 0; axis < len(box.Lo) && p.Steps.Len() > 0; axis++ {
		down, up := basis.Reach(p.Steps.Lifted(), axis+1, levels, nil)
		lo, hi := box.Lo[axis]-down, box.Hi[axis]+up
		if rules.Targets != nil { // and they must get back to one
			lo, hi = max(lo, rules.Targets.Lo[axis]-up), min(hi, rules.Targets.Hi[axis]+down)
		}
		box.Lo[axis] = min(box.Lo[axis], max(lo, -2*fault.MaxCoordinate))
		box.Hi[axis] = max(box.Hi[axis], min(hi, 2*fault.MaxCoordinate))
	}
	return box
}

// boundsOf returns the polytope that a problem's obstacles and its stop keep paths in.
func boundsOf(p *problem.Problem) *polytope.Polytope {
	box := everywhere(p)
	fences := region.FencesOf(p.Blocked, box)
	if !p.Rules.Hamiltonian { // whose paths must land on the open points beyond a stop too
		fences = append(fences, limitsOfStop(p)...)
	}
	open := polytope.New(box, fences)
	if !isBounded(open) {
		return open.With(polytope.Shadows(fences, len(p.From))...)
	}
	return open
}

// isBounded reports whether a polytope lies within the limit on coordinates.
func isBounded(p *polytope.Polytope) bool {
	return p.Empty || max(slices.Max(p.Box.Hi), -slices.Min(p.Box.Lo)) <= fault.MaxCoordinate
}
