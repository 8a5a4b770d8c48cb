// Package axes counts the paths of a graph whose axes are independent.
//
// Such a path is a walk along each axis, with their steps shuffled together. Walks of j and k
// steps can be shuffled in (j+k)!/(j!·k!) ways. So if a_k walks along an axis have k steps, give it
// the series Σ a_k·x^k/k!. The product of those is the series of the paths: they are exponential
// generating functions (Flajolet and Sedgewick, Analytic Combinatorics, §II.2).
//
// Of the walks by ±1 that return to 0, there are 1, 2 and 6 with 0, 2 and 4 steps. In the plane,
//
//	(1 + 2x²/2! + 6x⁴/4!)² = 1 + 4x²/2! + 36x⁴/4! + …
//
// so 36 paths of four steps return to the origin.
//
// A DP along each line finds its walks (line.go), in time for its steps times its places, and with any
// weights (weights.go). Axes that are the same make a power, so 1,024 of them take ten products (shuffle.go).
// Those are taken modulo primes, by
// the transform. A modulus that shares a prime with the factorials gets the exact count, reduced.
package axes

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Method counts a graph whose axes are independent.
var Method = method.Method{
	Name:        "axes",
	Answers:     method.Total | method.EachEnd,
	Knows:       graph.HasSpread | graph.HasWeights | graph.HasModes, // but only the modes of a sum
	Plan:        offer,
	WorthAsking: 2e-3,
	Floor:       leastSeconds,
	Kernels:     method.RowSums | method.Transforms,
}

func offer(job work.Job, r *method.Request) method.Plan {
	g := r.Graph
	var w *weights
	var lines []*axis
	switch {
	case g.Features()&^graph.HasSpread == 0:
		w = unweighted(g)
	case g.Effects != nil && movesAlongAxes(g.Steps):
		w = weightsOf(g)
	}
	if w != nil && movesAlongAxes(g.Steps) {
		lines = linesOf(g, w)
	}
	if lines == nil {
		return method.Unfit("it needs each step, obstacle, weight and end to concern one axis, and no pattern")
	}
	if err := g.CheckDivisors(r.Modulus); err != nil {
		return method.Refused(err)
	}
	all := lengths{least: max(g.Length, 0), most: g.Last() / g.Leveled().LowestRise()}
	var wanted []lengths
	if r.Want == method.Total { // which has no Ends
		wanted = []lengths{all}
	}
	for _, end := range r.Ends {
		if end.Length == stepset.AnyLength || !slices.Equal(end.To, r.Ends[0].To) {
			return method.Unfit("it needs ends that differ only in their length")
		}
		wanted = append(wanted, lengths{end.Length, end.Length})
		if r.Cumulative {
			wanted[len(wanted)-1].least = all.least
		}
	}
	return method.OfTallies(planLengths(job, lines, w, wanted, g.Bits(), r.Modulus))
}

// leastSeconds allows for the longest axis, each of whose places a DP visits at many steps.
func leastSeconds(_ work.Job, r *method.Request) float64 {
	const placeSeconds, cellSeconds = 20e-9, 0.01e-9
	bounds := r.Graph.Region.Bounds()
	places := float64(slices.Max(vec.Difference(bounds.Hi, bounds.Lo)))
	return places * (placeSeconds + cellSeconds*min(places, float64(r.Graph.Last())))
}
