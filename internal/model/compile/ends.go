package compile

import (
	"cmp"
	"context"
	"errors"
	"math"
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
	"github.com/latticepath/latticepath/internal/model/vec"
)

// bound finds a box that holds every path of a graph with one start, and compiles the obstacles for that box.
func bound(g *graph.Graph, blocked shape.Set) error {
	if g.CrossesUnitBox() {
		lo, hi := g.Region.Box.Lo[:0], g.Region.Box.Hi[:0]
		for axis, x := range g.Target() {
			lo, hi = append(lo, min(g.Origin[axis], x)), append(hi, max(g.Origin[axis], x))
		}
		g.FindSides()
		return g.Region.Compile(blocked, polytope.Box{Lo: lo, Hi: hi})
	}
	box := g.Starts().Clone()
	last, reachable, err := g.LevelOf(g.End)
	if err != nil {
		return err
	}
	if reachable {
		extend(box, g, last)
	}
	g.Unreachable = !reachable
	g.FindSides()
	return compileRegion(g, blocked, box)
}

// extend grows a box to hold every path that ends on the level last.
//
// A side that would pass the limit on coordinates stops at twice that limit. No
// step is longer than the limit, so the box still holds the first point at which
// a path passes it, and the compiler can tell that one might.
func extend(box polytope.Box, g *graph.Graph, last int) {
	for axis, start := range g.Origin {
		var total *int
		if g.To != nil {
			total = new(g.To[axis] - start)
		}
		down, up := basis.Reach(g.Steps.Lifted(), axis+1, last, total)
		box.Hi[axis] = max(box.Hi[axis], min(start+up, 2*fault.MaxCoordinate))
		box.Lo[axis] = min(box.Lo[axis], max(start-down, -2*fault.MaxCoordinate))
	}
}

// compileRegion compiles the obstacles for a box. The box may pass the limit on coordinates, unless
// paths from the starts could follow it there.
func compileRegion(g *graph.Graph, blocked shape.Set, box polytope.Box) error {
	if err := g.Region.Compile(blocked, box); err != nil {
		return err
	}
	open, starts := g.Region.Bounds(), g.Starts()
	tooFar := slices.Min(open.Lo) < -fault.MaxCoordinate || slices.Max(open.Hi) > fault.MaxCoordinate
	if tooFar && (starts.Volume() > 1 || !g.Region.BlocksUnlisted(starts.Lo)) {
		return graph.ErrTooFar
	}
	return nil
}

// ErrUnbounded is the cause when nothing shows that paths have a greatest length.
var ErrUnbounded = errors.New("nothing keeps the ends within a bounded region, so paths could be of any length")

// hidesTime reports whether a pattern reads t, although the problem's levels don't
// count steps. The graph's levels then do, and a point may be on many of them.
func hidesTime(p *problem.Problem) bool {
	if p.Rules == nil || p.Steps.Timed || !p.Rules.UsesTime() {
		return false
	}
	return len(p.Steps.Across()) > 0 || p.Steps.Unlisted != nil || slices.ContainsFunc(p.Steps.Lifted(), func(step []int) bool { return step[0] > 1 })
}

// boundSpread is bound for a problem that is Spread, or that hidesTime.
func (prog *Program) boundSpread(ctx context.Context) (err error) {
	p, rules, g := &prog.Problem, prog.Problem.Rules, &prog.Graph
	s := &graph.Spread{Starts: rules.Starts, Steps: p.Steps, First: max(p.Length, 0), Last: rules.MaxLength}
	g.Spread, g.Unreachable, prog.lastLevel = s, rules.Empty, 0
	if rules.Empty {
		return g.Region.Compile(p.Blocked, polytope.Box{Lo: p.From, Hi: p.From}.Clone())
	}
	far := slices.Repeat([]int{2 * fault.MaxCoordinate}, g.Axes())
	everywhere := polytope.Box{Lo: vec.Negated(far), Hi: far}
	s.Limits = limitsOf(p, everywhere)
	switch {
	case p.Steps.Len() == 0:
		s.Last = 0
	case rules.Shortest: // the search will find the levels, and the box
		s.Last = fault.MaxCoordinate
		return cmp.Or(g.Region.Compile(p.Blocked, everywhere), compileEnds(g, rules))
	case !p.Steps.Timed:
		err = findLevels(ctx, p, s, everywhere)
	case s.Last > polytope.MaxCoordinate:
		err = stepset.ErrTooLong
	}
	if err != nil {
		return err
	}
	g.Unreachable, prog.lastLevel = s.First > s.Last, s.Last
	if err := cmp.Or(compileRegion(g, p.Blocked, boxWithin(p, max(s.Last, 0))), compileEnds(g, rules)); err != nil {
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

// limitsOf returns the linear inequalities on a path's last point.
func limitsOf(p *problem.Problem, everywhere polytope.Box) []polytope.Fence {
	rules := p.Rules
	limits := region.FencesOf(notEnds(rules), everywhere)
	if rules.Stop == nil {
		return limits
	}
	// All points but the last are where the stop doesn't hold, and the last is a step on or a start.
	for _, fence := range region.FencesOf(&shape.Unless{Condition: rules.Stop.Not()}, everywhere) {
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

// boxWithin returns a box round all paths of up to so many levels, cut short at twice the limit on coordinates.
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

// findLevels bounds the levels on which the paths of a problem with no length end.
func findLevels(ctx context.Context, p *problem.Problem, s *graph.Spread, everywhere polytope.Box) error {
	axes := len(p.From)
	fences := slices.Concat(s.Limits, region.FencesOf(p.Blocked, everywhere))
	last, bounded, err := provenLast(ctx, p, fences)
	if err != nil {
		return err
	}
	// That bound may be far too high. Now let the fences narrow it, with the level as one more axis.
	box := boxWithin(p, last)
	box.Lo, box.Hi = append(box.Lo, 0), append(box.Hi, last)
	level := polytope.NewFence(append(p.Steps.Grade().Pointers(), new(big.Int).Neg(p.Steps.Divisor())), p.Steps.Height(p.From))
	ends := polytope.New(box, append(fences, level, level.Facing(new(big.Int).Neg(level.Max))))
	switch {
	case ends.Empty:
		s.First, s.Last = 1, 0
		return nil
	case !bounded:
		return fault.Invalidf("%w", ErrUnbounded)
	case ends.Box.Hi[axes] == polytope.MaxCoordinate:
		return stepset.ErrTooLong
	}
	s.First, s.Last = ends.Box.Lo[axes], ends.Box.Hi[axes]
	height := p.Steps.Height(p.From)
	height.Add(height, new(big.Int).Mul(p.Steps.Divisor(), big.NewInt(int64(s.Last))))
	s.Limits = append(s.Limits, polytope.NewFence(p.Steps.Grade().Pointers(), height))
	return nil
}

// provenLast returns a level that no path which ends within some fences can pass,
// but at most the limit on levels. By Farkas's lemma, there is one just if a weighted sum of the
// fences is a fence that every step moves toward.
func provenLast(ctx context.Context, p *problem.Problem, fences []polytope.Fence) (last int, bounded bool, err error) {
	// The weights are a grade of these vectors: what each step adds to each fence, and
	// then the unit vectors, which keep the weights above 0.
	vectors := make([][]int, p.Steps.Len())
	var used []polytope.Fence
	for _, fence := range fences {
		gains := make(basis.Vector, len(vectors))
		for i, step := range p.Steps.Vectors() {
			gains[i].Set(fence.Dot(step))
		}
		if ints, fit := gains.Ints(math.MaxInt); fit && slices.Max(ints) > 0 {
			used = append(used, fence)
			for i, gain := range ints {
				vectors[i] = append(vectors[i], gain)
			}
		}
	}
	if len(used) == 0 {
		return polytope.MaxCoordinate, false, nil
	}
	for i := range used {
		vectors = append(vectors, make([]int, len(used)))
		vectors[len(vectors)-1][i] = 1
	}
	weights, err := basis.Grade(ctx, vectors)
	if weights == nil {
		return polytope.MaxCoordinate, false, err
	}
	room, most := new(big.Int), new(big.Int)
	for i, fence := range used {
		own := new(big.Int).Sub(fence.Max, fence.Least(p.Rules.Starts))
		room.Add(room, own.Mul(own, &weights[i]))
	}
	for step := range p.Steps.Len() { // the most levels are climbed by repeating one step
		levels := new(big.Int).Mul(room, big.NewInt(int64(p.Steps.Rise(step))))
		if levels.Div(levels, weights.Dot(vectors[step])).Cmp(most) > 0 {
			most = levels
		}
	}
	for _, move := range p.Steps.Across() { // and the highest start has a lead
		axis := slices.IndexFunc(move[1:], func(x int) bool { return x != 0 })
		width := big.NewInt(int64(p.Rules.Starts.Hi[axis] - p.Rules.Starts.Lo[axis]))
		most.Add(most, width.Mul(width, big.NewInt(int64(move[0]))))
	}
	if !most.IsInt64() {
		return polytope.MaxCoordinate, true, nil
	}
	return min(int(most.Int64()), polytope.MaxCoordinate), true, nil
}
