package graph

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/digraph"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// This file reads a statistic as the cost of each arc, for the pass that finds the best paths.

// Costs returns the cost of each effect, for a box of points and times. A cost is what the effect adds to the
// statistic, as a whole number of units. The unit is negative if the greatest statistic is the best, so the best
// paths always cost least. No cost is over 2^bits in absolute value.
func (g *Graph) Costs(box polytope.Box) (costs []*expr.Whole, unit *big.Rat, bits float64, err error) {
	unit = g.statisticUnit()
	unit.Mul(unit, big.NewRat(int64(g.Best.Sign), 1))
	for _, e := range g.Effects {
		cost, err := e.Adds.Whole(new(big.Rat).Inv(unit), box.Lo, box.Hi)
		if err != nil {
			return nil, nil, 0, err
		}
		costs, bits = append(costs, cost), max(bits, cost.Bits)
	}
	return costs, unit, bits, nil
}

// keepCheapest drops the listed arcs that are not tight, and returns the best statistic. The box must hold all the
// listed points.
func (g *Graph) keepCheapest(job work.Job, t *States, box polytope.Box) (*big.Rat, error) {
	box = polytope.Box{Lo: append(slices.Clip(box.Lo), 0), Hi: append(slices.Clip(box.Hi), min(g.Last(), t.Nodes()))}
	costs, unit, bits, err := g.Costs(box)
	if err != nil {
		return nil, err
	}
	var least *big.Int
	var z big.Int
	switch bits += math.Log2(float64(t.Nodes())); {
	case bits < 62:
		words := make([]func(at []int) int64, len(costs))
		for i, cost := range costs {
			words[i] = cost.Words()
		}
		least, err = keepCheapestIn(job, g, t, 8, func(effect int32, at []int) digraph.Word {
			return digraph.Word(words[effect](at))
		})
	case bits < 126:
		least, err = keepCheapestIn(job, g, t, 16, func(effect int32, at []int) digraph.Double {
			return digraph.DoubleOf(costs[effect].At(&z, at))
		})
	default:
		least, err = keepCheapestIn(job, g, t, 128+bits/4, func(effect int32, at []int) digraph.Long {
			return digraph.Long{Int: costs[effect].At(new(big.Int), at)}
		})
	}
	if err != nil {
		return nil, err
	}
	return unit.Mul(unit, new(big.Rat).SetInt(least)), nil
}

// keepCheapestIn does the work of keepCheapest with costs of the type C, each of which takes the given number of
// bytes.
func keepCheapestIn[C digraph.Cost[C]](job work.Job, g *Graph, t *States, bytes float64,
	costOf func(effect int32, at []int) C) (*big.Int, error) {
	if err := job.Afford(work.Cost{Bytes: t.Bytes() + bytes*float64(len(t.Arcs)+2*t.Nodes())}); err != nil {
		return nil, err
	}
	// A cost is read at the point where its arc lands, so arcs into one node can often share it.
	costs, at, kinds := work.Table[C](len(t.Arcs)), make([]int, len(t.shifts)+1), g.CostKinds()
	latest := make([]int32, t.Nodes()) // for each node, 1 more than the place of the last arc into it that was costed
	for node := range int32(t.Nodes()) {
		for place := t.First[node]; place < t.First[node+1]; place++ {
			arc := t.Arcs[place]
			if other := latest[arc.To] - 1; other >= 0 && kinds[t.Arcs[other].Label] == kinds[arc.Label] {
				costs[place] = costs[other]
			} else if t.Place(at, node, arc); arc.To == digraph.Sink {
				costs[place] = costOf(arc.Label, at)
				continue
			} else {
				costs[place], latest[arc.To] = costOf(arc.Label, at), place+1
			}
			if t.Order.Loops != nil && node != digraph.Source && costs[place].IsNegative() {
				return nil, t.loopError(", and a step to " + t.pointOf(arc.To) + " lowers the statistic")
			}
		}
		if node%(1<<16) == 0 && job.Err() != nil {
			return nil, job.Err()
		}
	}
	least, err := digraph.KeepCheapest(job.Ctx, &t.Graph, t.Order, costs)
	return least.Big(), err
}

// CostKinds returns for each effect the number of the first effect that adds the same expression to the statistic.
func (g *Graph) CostKinds() (kinds []int) {
	firsts := map[string]int{}
	for i, e := range g.Effects {
		form := e.Adds.Form(func(axis int) int { return axis })
		if _, known := firsts[form]; !known {
			firsts[form] = i
		}
		kinds = append(kinds, firsts[form])
	}
	return kinds
}
