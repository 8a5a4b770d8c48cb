package graph

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// takeOutUnit moves the unit of a statistic that is summed out of the weights, since each path has one mark.
func (w *Weights) takeOutUnit() {
	g := w.space.Graph
	if !slices.ContainsFunc(g.Effects, func(e Effect) bool { return e.Marked }) {
		return
	}
	unit := g.statisticUnit()
	w.outside = bignum.PowersOf(unit, 1)
	for i, e := range g.Effects {
		if e.Marked {
			w.Each[i].content = new(big.Rat).Quo(w.Each[i].content, unit)
		}
	}
}

// takeOutShared moves out of the weights a factor that all paths to the target share.
//
// Take the steps R, D and X = R + D, with the weights 1/2, 1/4 and 1/4. Had X the weight
// of R times that of D, every path to (x,y) would weigh 2^−x·4^−y. Without that factor,
// the weights are 1, 1 and 2: the numbers are shorter, and need no multiplying.
//
// In general it picks independent steps of which all the others are sums, and divides each
// step's weights by what those give it. It keeps the result if the numbers grow more slowly.
func (w *Weights) takeOutShared(ctx context.Context) {
	const mostSteps, mostTimes = 64, 64 // beyond which it is slow, and seldom gains
	s := w.space
	if s.Target == nil || s.Graph.Starts().Volume() > 1 || len(s.Steps) > mostSteps || len(s.Steps) == 0 {
		return
	}
	contents := make([][]*big.Rat, len(s.Steps))
	for i, own := range w.Each {
		if own.Step != NoStep && !s.Graph.Effects[i].Marked {
			contents[own.Step] = append(contents[own.Step], own.content)
		}
	}
	order := vec.UpTo(len(s.Steps))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Steps[a][0], s.Steps[b][0]) })
	var chosen [][]int
	var units []*big.Rat
	var solver *basis.Solver
	for _, step := range order {
		if more, _ := basis.NewSolver(ctx, append(chosen, s.Steps[step])); more != nil { // an error only loses the gain
			solver, chosen, units = more, append(chosen, s.Steps[step]), append(units, expr.CommonUnit(contents[step]...))
		}
	}
	shared := func(move []int, most int) (powers []bignum.Power, found bool) {
		move = slices.Clone(move)
		s.SetMode(move, 0)
		solution, found := solver.Solve(move)
		times, fit := solution.Ints(most)
		for i := 0; i < len(times) && fit; i++ {
			powers = append(powers, bignum.PowersOf(units[i], times[i])...)
		}
		return powers, found && fit
	}
	if solver == nil {
		return
	}
	less := *w
	less.Each = slices.Clone(w.Each)
	for i, own := range w.Each {
		if own.Step == NoStep {
			continue
		}
		powers, found := shared(s.Steps[own.Step], mostTimes)
		factor, err := bignum.Fraction(work.New(ctx), one, powers)
		if !found || err != nil {
			return
		}
		less.Each[i].content = new(big.Rat).Quo(own.content, factor)
	}
	outside, found := shared(s.Target, far)
	_, before := w.bits()
	if _, after := less.bits(); found && after < before {
		w.Each, w.outside = less.Each, append(w.outside, outside...)
	}
}
