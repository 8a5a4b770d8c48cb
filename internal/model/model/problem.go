package model

import (
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Route is a checked problem, cut into legs at the points that it passes through.
// Its paths are the concatenations of one path from each leg.
type Route struct {
	From  []int
	End   End
	Steps Steps
	Legs  []Problem

	board plainBoard
}

// Problem is one leg of a Route.
type Problem struct {
	From []int
	End
	Steps   *Steps
	Blocked shape.Set
	Region  region.Region // compiled for a box round all that paths can reach

	// Unreachable is true if the steps can't lead to the end, whatever is blocked.
	// It may be false although they can't.
	Unreachable bool
	// Independent is true if every path takes step i just Sides[i] times.
	Independent bool
	Sides       []int

	ends  []End // more than End, in a problem that covers several
	space *Space
}

// Set makes r the checked form of spec. It reuses r's storage, so that a small
// problem allocates nothing.
func (r *Route) Set(ctx context.Context, spec *Spec) error {
	if isPlainBoard(spec) {
		return r.setPlainBoard(spec)
	}
	return r.setAny(ctx, spec)
}

func (r *Route) setAny(ctx context.Context, spec *Spec) (err error) {
	if r.From, r.End, err = spec.Ends(r.From[:0], r.End.To[:0]); err != nil {
		return err
	}
	if err := r.Steps.set(ctx, spec); err != nil {
		return err
	}
	stops := spec.Via
	if len(stops) > 0 {
		stops = slices.Clone(stops)
		slices.SortFunc(stops, func(a, b []int) int { return r.Steps.height(a).Cmp(r.Steps.height(b)) })
	}
	r.Legs = slices.Grow(r.Legs[:0], len(stops)+1)[:len(stops)+1]
	from := r.From
	for i := range r.Legs {
		leg := &r.Legs[i]
		leg.From, leg.End, leg.Steps, leg.Blocked = from, r.End, &r.Steps, spec.Blocked
		leg.ends, leg.space = nil, nil
		if i < len(stops) {
			leg.To = slices.Clone(stops[i])
		} else if leg.To == nil && r.Steps.Len() == 0 {
			leg.To = from
		}
		if err := leg.compile(); err != nil {
			return err
		}
		from = leg.To
	}
	return nil
}

// Boxed reports whether paths take unit steps to a target, across the box of Sides.
func (p *Problem) Boxed() bool { return p.Steps.Unit && p.To != nil }

func (p *Problem) compile() error {
	box := p.Region.Box
	box.Lo, box.Hi = append(box.Lo[:0], p.From...), append(box.Hi[:0], p.From...)
	if p.Boxed() {
		for axis, x := range p.To {
			box.Lo[axis], box.Hi[axis] = min(box.Lo[axis], x), max(box.Hi[axis], x)
		}
		var reachable bool
		p.Sides, reachable = p.boxSides(p.Sides[:0], p.End)
		p.Independent, p.Unreachable = true, !reachable
		return p.Region.Compile(p.Blocked, box)
	}
	p.Independent, p.Unreachable = false, true
	for _, end := range p.allEnds() {
		reachable, err := p.extend(box, end)
		if err != nil {
			return err
		}
		p.Unreachable = p.Unreachable && !reachable
	}
	if err := p.Region.Compile(p.Blocked, box); err != nil {
		return err
	}
	if bounds := p.Region.Bounds(); !p.Region.BlocksUnlisted(p.From) &&
		(slices.Min(bounds.Lo) < -fault.MaxCoordinate || slices.Max(bounds.Hi) > fault.MaxCoordinate) {
		return fault.Limitf("paths of this problem can pass the limit of ±10^18 on a coordinate: shorten them, or bound the region")
	}
	if p.Steps.solver != nil && p.To != nil && p.ends == nil && !p.Unreachable {
		var reachable bool
		p.Sides, reachable = p.stepCounts(p.Sides[:0], p.To)
		p.Independent, p.Unreachable = p.Sides != nil, !reachable
	}
	return nil
}

func (p *Problem) allEnds() []End {
	if p.ends != nil {
		return p.ends
	}
	return []End{p.End}
}

// boxSides appends how often each unit step is taken, and reports whether that reaches the end.
func (p *Problem) boxSides(sides []int, end End) ([]int, bool) {
	moving, left, reachable := 0, end.Length, true
	for axis, x := range end.To {
		if x != p.From[axis] {
			moving++
		}
	}
	for _, move := range p.Steps.Moves {
		side := (end.To[move.Axis] - p.From[move.Axis]) * move.Sign
		if side > 0 {
			moving--
			left = max(left-side, -1)
		}
		sides = append(sides, side)
	}
	if end.Length != AnyLength {
		reachable = left == 0
	}
	return sides, reachable && moving == 0
}

// stepCounts appends how often each of a set of independent steps is taken on
// the way to a point, or returns false if no path gets there. The result is nil
// if a count is too large for a side.
func (p *Problem) stepCounts(counts, point []int) ([]int, bool) {
	if p.Boxed() {
		return p.boxSides(counts, End{point, AnyLength})
	}
	displacement := Difference(point, p.From)
	level, reachable, err := p.Steps.level(displacement, p.Length)
	if !reachable || err != nil {
		return nil, err != nil
	}
	solution, found := p.Steps.solver.Solve(append([]int{level}, displacement...))
	if !found || slices.ContainsFunc(solution.Pointers(), func(n *big.Int) bool { return n.Sign() < 0 }) {
		return nil, false
	}
	if sides, fits := solution.Ints(2 * fault.MaxCoordinate); fits {
		return append(counts, sides...), true
	}
	return nil, true
}

// extend grows the box to hold every path to the end, if there can be one. A
// side that would pass the limit on coordinates stops a longest step
// beyond it, so that the box holds the first point of a path that does.
func (p *Problem) extend(box polytope.Box, end End) (bool, error) {
	var displacement []int
	if end.To != nil {
		displacement = Difference(end.To, p.From)
	}
	last, reachable, err := p.Steps.level(displacement, end.Length)
	if !reachable {
		return false, err
	}
	for axis, start := range p.From {
		least, most := basis.Rates(p.Steps.lifted, axis+1)
		var ahead, behind *int
		if end.To != nil {
			ahead, behind = &displacement[axis], new(-displacement[axis])
		}
		up := furthest(last, most.Rat(), least.Rat(), ahead)
		down := furthest(last, new(big.Rat).Neg(least.Rat()), new(big.Rat).Neg(most.Rat()), behind)
		box.Hi[axis] = max(box.Hi[axis], min(start+up, 2*fault.MaxCoordinate))
		box.Lo[axis] = min(box.Lo[axis], max(start-down, -2*fault.MaxCoordinate))
	}
	return true, nil
}

// furthest bounds how high a path gets in the given levels, if it gains from
// least to most in each, and in all gains *total unless that is nil.
func furthest(levels int, most, least *big.Rat, total *int) int {
	const beyondAnyStart = 4 * fault.MaxCoordinate
	if total != nil && least.Sign() >= 0 {
		return max(*total, 0)
	}
	climbing := big.NewRat(int64(levels), 1)
	if total != nil && most.Sign() > 0 { // the level at which it must turn back
		climbing.Sub(big.NewRat(int64(*total), 1), climbing.Mul(climbing, least))
		climbing.Quo(climbing, new(big.Rat).Sub(most, least))
	}
	climbing.Mul(climbing, most)
	height := new(big.Int).Div(climbing.Num(), climbing.Denom())
	if height.Sign() < 0 {
		height.SetInt64(0)
	}
	if !height.IsInt64() || height.Int64() > beyondAnyStart {
		return beyondAnyStart
	}
	if total != nil {
		return max(int(height.Int64()), *total)
	}
	return int(height.Int64())
}

// Hopeless reports whether a glance shows that there is no path.
func (p *Problem) Hopeless() bool {
	return p.Unreachable || p.Region.Blocks(p.From) || p.To != nil && p.Region.Blocks(p.To)
}

// Bits returns b such that the count is below 2^b.
func (p *Problem) Bits() float64 {
	const rounding = 1e-3
	switch {
	case p.Unreachable:
		return rounding
	case p.Independent:
		return bignum.MultinomialBits(p.Sides) + rounding
	}
	_, last, _ := p.Levels()
	return p.Steps.growth()*float64(last) + rounding
}

// Levels returns how far each step raises a path's level, and the level at
// which paths end, or false if they can't.
func (p *Problem) Levels() (rises []int, last int, found bool) {
	if p.Boxed() {
		for _, side := range p.Sides {
			rises, last = append(rises, 1), min(last+max(side, 0), polytope.MaxCoordinate)
		}
		if p.Length != AnyLength {
			last = p.Length
		}
		return rises, last, true
	}
	for _, step := range p.Steps.lifted {
		rises = append(rises, step[0])
	}
	var displacement []int
	if p.To != nil {
		displacement = Difference(p.To, p.From)
	}
	last, found, _ = p.Steps.level(displacement, p.Length) // compile has seen that it doesn't fail
	return rises, last, found
}
