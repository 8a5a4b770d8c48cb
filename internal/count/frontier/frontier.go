// Package frontier counts the paths that avoid themselves in a bounded region, by a DP over the region's points
// and not along the paths (Knuth, The Art of Computer Programming, §7.1.4, "Simpath").
//
// A sweep goes through the points in order, and decides for each edge whether the path has it. What it has
// decided is then some pieces of a path, whose loose ends all lie on the frontier between the points that
// it has passed and the rest:
//
//	S──┐  ┌──┐
//	   │  │  │     The first loose end leads to the start, and the other two to each other.
//	┄┄┄a┄┄b┄┄b┄┄┄  The rest of the path depends on nothing else.
//
// So the DP keeps one count for each way to pair up loose ends. Those grow exponentially with the width of the
// region, but not with its length. There are two engines:
//
//	planar.go   for a board, where pieces can't cross, and the pairing is a word of brackets
//	mates.go    for any region and any steps; sweep.go gives it the edges, and leap.go spans a long region
//
// diagram.go keeps all the decisions of the second engine, so that it can draw paths and say where they go.
package frontier

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Method is the frontier DP.
var Method = method.Method{
	Name:    "frontier",
	Answers: method.Total | method.EachEnd,
	// Its only modes are those of closed edges, and every step must have the same weight and statistic.
	Knows: graph.HasAvoidance | graph.HasModes | graph.HasSpread | graph.HasObstruction |
		graph.HasWeights | graph.HasStatistic,
	Plan:    offer,
	Kernels: method.Frontiers,
}

const needs = "it needs a narrow region, steps that go both ways, no pattern, and the same weight for every step"

func offer(job work.Job, r *method.Request) method.Plan {
	return method.ByClasses(r, func(g *graph.Graph, byLength bool) plan.Plan[[]method.Class] {
		b := newBoard(g, byLength)
		if b == nil {
			return plan.Unfit[[]method.Class](needs)
		}
		best := plan.Best(job, b.planPlanar(job, r.Modulus), b.planMates(r.Modulus))
		if !best.Fits() {
			return plan.Unfit[[]method.Class](needs)
		}
		return plan.Map(best, b.classes)
	})
}

// classes returns a board's paths, given the sets of links that a sweep has found. If it went byLength, those
// are for each number of links.
func (b *board) classes(sets []*big.Int) (classes []method.Class) {
	for links, ways := range sets {
		length := b.graph.Spread.First
		if b.byLength {
			length = links - b.extraLinks()
		}
		if b.Closed { // a loop can be walked either way round
			ways.Lsh(ways, 1)
		}
		if length >= b.graph.Spread.First && ways.Sign() != 0 {
			classes = append(classes, method.Class{Length: length, Ways: ways})
		}
	}
	if b.hasEmptyLoop() {
		classes = append(classes, method.Class{Ways: big.NewInt(1)})
	}
	return classes
}
