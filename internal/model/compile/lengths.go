package compile

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file bounds how long the paths of a spread can be, whatever the problem allows.

// shorten lowers the last level of a problem with several lengths to one that no path can pass, and reports
// whether it could. Paths by delannoy steps to (7,7) have at most 14 steps, so 10..1e18 is 10..14.
func shorten(ctx context.Context, p *problem.Problem, s *graph.Spread) (bool, error) {
	const mostWork = 1 << 11 // steps times fences squared; the linear programs then take milliseconds
	walls := region.FencesOf(p.Blocked, everywhere(p))
	fences := slices.Concat(s.Limits, walls)
	if p.Steps.Len()*len(fences)*len(fences) > mostWork {
		fences = []polytope.Fence{sumAhead(p.Steps, s.Limits), sumAhead(p.Steps, walls)}
	}
	last, bounded, err := provenLast(ctx, p, fences)
	if !bounded {
		return false, err
	}
	// Every fence adds its distance to the bound, so do without the far ones if that can be done.
	room := func(f polytope.Fence) *big.Int { return new(big.Int).Sub(f.Max, f.Least(s.Starts)) }
	slices.SortStableFunc(fences, func(a, b polytope.Fence) int { return room(a).Cmp(room(b)) })
	for nearest := len(fences) - 1; nearest > 0 && bounded; nearest -= 1 + nearest/8 {
		var own int
		own, bounded, err = provenLast(ctx, p, fences[:nearest])
		last = min(last, own)
	}
	if err != nil || last > s.Last {
		return false, err
	}
	s.Last = last
	return true, nil
}

// sumAhead adds up the inequalities whose bounds the steps move toward on average. With unit steps in any number of
// axes, that one sum bounds the paths as well as all the inequalities do.
func sumAhead(steps *stepset.Set, fences []polytope.Fence) polytope.Fence {
	drift := make([]float64, steps.Axes)
	for _, step := range steps.Vectors() {
		for axis, x := range step {
			drift[axis] += float64(x)
		}
	}
	sum, most := make(basis.Vector, steps.Axes), new(big.Int)
	for _, fence := range fences {
		approach := 0.0
		for _, term := range fence.Terms {
			coef, _ := term.Coef.Float64()
			approach += coef * drift[term.Axis]
		}
		if approach <= 0 {
			continue
		}
		for _, term := range fence.Terms {
			sum[term.Axis].Add(&sum[term.Axis], term.Coef)
		}
		most.Add(most, fence.Max)
	}
	return polytope.NewFence(sum.Pointers(), most)
}

// withoutLengths compiles a spec without its lengths, once shorten has shown that the greatest length cuts no path
// off. It returns nil if the least length may cut some off. A DP needs a level for each length only if lengths
// matter.
func withoutLengths(ctx context.Context, spec problem.Spec, least int, limits *work.Limits) *Program {
	spec.Length, spec.MaxLength = nil, nil
	prog, err := New(ctx, &spec, ForCounting, limits)
	if err != nil { // which the problem with its lengths hasn't
		return nil
	}
	if fewest, _ := prog.Problem.StepRange(); fewest < least {
		return nil
	}
	return prog
}

// findLevels bounds the levels on which the paths of a problem with no length end.
func findLevels(ctx context.Context, p *problem.Problem, s *graph.Spread) error {
	axes := len(p.From)
	fences := slices.Concat(s.Limits, region.FencesOf(p.Blocked, everywhere(p)))
	isTooFar := func(f polytope.Fence) bool { return f.Terms != nil && f.Excludes(everywhere(p)) }
	if slices.ContainsFunc(s.Limits, isTooFar) {
		return graph.ErrTooFar
	}
	last, bounded, err := provenLast(ctx, p, fences)
	if err != nil {
		return err
	}
	// That bound may be far too high. Now let the fences narrow it, with the level as one more axis.
	box := boxWithin(p, last)
	box.Lo, box.Hi = append(box.Lo, 0), append(box.Hi, last)
	coefs := append(p.Steps.Grade().Pointers(), new(big.Int).Neg(p.Steps.Divisor()))
	level := polytope.NewFence(coefs, p.Steps.Height(p.From))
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

// provenLast returns a level that no path can pass if it ends within some half-spaces. The level is at most the limit
// on levels. By Farkas's lemma, there is such a level exactly when some weighted sum of the inequalities has a
// left-hand side that every step raises.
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
		vectors = append(vectors, vec.Unit(len(used), i, 1))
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
