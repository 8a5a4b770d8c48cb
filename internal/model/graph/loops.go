package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/digraph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file is for steps that can return, in a problem that has no length. The graph's levels count steps, and have
// no end until the states are listed. The paths then have a count if the rules leave them no loop, and a sum if the
// weights are chances. The third case, in which loops only add to a cost, is in best.go.

// ErrEndToEnd is the cause when chances are summed over paths that may pass an end.
var ErrEndToEnd = errors.New("a path can go on from one end to another, so the sum of the chances would count visits")

// loopError returns the error for a list of states that has loops. The error shows one loop, followed by the reason
// why it can't be allowed, which may be empty.
func (t *States) loopError(reason string) error {
	const mostShown = 8
	component := t.Order.Loops[len(t.Order.Loops)-1] // which is nearest to the start
	var points []string
	for _, node := range t.LoopThrough(slices.Min(component)) {
		points = append(points, t.pointOf(node))
	}
	if len(points) > mostShown {
		points = append(points[:mostShown-2], "…", points[0])
	}
	return fault.Invalidf("%w: a path could go round the loop %s%s", stepset.ErrEndless, strings.Join(points, " "), reason)
}

// SettleLoops lists the states of a graph whose steps can return. With sumsChances, a graph that has loops becomes a
// Markov chain if its weights allow that. Any other loop is an error.
func (g *Graph) SettleLoops(job work.Job, how Listing, sumsChances bool) error {
	points := *g
	points.Statistic = nil // whose values could make the states endless, and hide a loop
	// With no rule but obstacles, a path can take back any step. So a long search could at best show that there is none.
	mustLoop := g.Features()&^HasSpread == 0 && g.Steps.HasOpposites()
	if mustLoop && how.Patience > 0 {
		how.Patience /= 64
	} else if mustLoop {
		how.Patience = LongPatience
	}
	t, box, err := points.listStates(job, how)
	switch {
	case mustLoop && errors.Is(err, ErrEndlessSearch):
		return fault.Invalidf("%w", stepset.ErrEndless)
	case err != nil:
		return err
	case t.Order.Loops == nil:
		return g.adopt(t, box, how)
	case !g.hasOwnWeights():
		return t.loopError("")
	case !sumsChances || g.Statistic != nil:
		return t.loopError(", and only a count, a sum or a mean with no condition on the statistic adds up " +
			"chances over every length")
	}
	g.States, g.IsChain, g.Spread.First, g.Spread.Last = t, true, 0, 0
	if err := g.shrinkRegion(box); err != nil {
		return err
	}
	return g.checkChances(job)
}

// hasOwnWeights is like IsWeighted, but ignores the weights that only stand for a sum of the statistic.
func (g *Graph) hasOwnWeights() bool {
	own := Graph{Effects: slices.DeleteFunc(slices.Clone(g.Effects), func(e Effect) bool { return e.Marked })}
	return own.IsWeighted()
}

// checkChances returns an error unless the weights are probabilities, so that the sum over all lengths is the
// probability that a path ends. It drops the steps of probability 0, so that an end can be reached from every state
// that is left. The sum then converges.
func (g *Graph) checkChances(job work.Job) (err error) {
	t := g.States
	weigh, err := g.Weigher()
	if err != nil {
		return err
	}
	isImpossible := make([]bool, len(t.Arcs))
	var chances, checked []*big.Rat // of one state, and of the last whose sum was found
	for _, node := range slices.Backward(t.Order.Nodes[:len(t.Order.Nodes)-1]) {
		chances = chances[:0]
		for i, arc := range t.From(node) {
			if arc.To == digraph.Sink {
				continue
			}
			chance, err := weigh(node, arc)
			if err := cmp.Or(err, job.Err()); err != nil {
				return err
			}
			isImpossible[int(t.First[node])+i] = chance.Sign() == 0
			switch {
			case g.Effects[arc.Label].Marked:
			case chance.Sign() < 0:
				return t.loopError(", and the weights are no chances, since that of a step from " + t.pointOf(node) +
					" is negative")
			default:
				chances = append(chances, chance)
			}
		}
		if slices.Equal(chances, checked) { // the very same constants
			continue
		}
		sum := new(big.Rat)
		for _, chance := range chances {
			sum.Add(sum, chance)
		}
		checked = append(checked[:0], chances...)
		if sum.Cmp(ratOne) > 0 {
			return t.loopError(fmt.Sprintf(", and the weights are no chances, since those of the steps from %s add up to %s",
				t.pointOf(node), fault.Quote(sum.RatString())))
		}
	}
	t.Keep(func(_ int32, place int) bool { return !isImpossible[place] })
	if t.Order, err = t.Trim(job.Ctx); err != nil {
		return err
	}
	for _, node := range t.Order.Nodes {
		if arcs := t.From(node); len(arcs) > 1 && arcs[0].To == digraph.Sink {
			return fault.Advise(fmt.Errorf("%w, as from %s", ErrEndToEnd, t.pointOf(node)),
				"for the chance of arriving, give the ends as a Stop")
		}
	}
	return nil
}
