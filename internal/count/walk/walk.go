// Package walk is the DP for any graph: any steps, in any dimension, with any modes.
//
//	ways(u) = Σ ways(v) over the arcs from v to u, or 0 if u is not allowed.
//
// It is the transfer-matrix method, applied a level at a time to just the states
// that paths reach. A level is the sum of the earlier levels' runs, each shifted
// by an arc, and cut back to the bounding polytope. Here the steps move by 0 and by 1 along a
// row, and the cell marked × is blocked:
//
//	level 3          1 3 3 1
//	shifted by 0     1 3 3 1
//	shifted by 1       1 3 3 1
//	level 4          1 4 × 4 1
//
// Four files make a level. merge.go finds the sources of each row, build.go joins them
// into runs, fill.go adds them up, and pass.go keeps the layers. Where paths begin,
// seeds.go adds a source of ones. An arc with a weight multiplies its source (weigh.go).
// Along a strip, a pass leaps over the levels that repeat (leap.go).
//
// Other files read the answer off a pass. middle.go joins two passes that meet halfway, with
// the help of values.go if there is a statistic. tally.go adds up the paths that end, and
// ends.go and boxes.go do so for each term of a sequence.
//
// The time is the states reached, times the arcs into each, times the length of the
// numbers. The memory is as many layers as the longest step climbs levels.
package walk

import (
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Method is the DP for any graph that has a space.
var Method = method.Method{
	Name:    "walk",
	Answers: method.Total | method.EachEnd | method.EachBox | method.EachLevel,
	Knows:   graph.Walkable,
	Plan:    offer,
	// This is high because an offer may include a trial of 20 ms, and because, where another
	// method fits, walk wins only if obstacles leave little of a large space.
	WorthAsking: 0.25,
	Dense:       true,
	Kernels:     method.RowSums,
}

func offer(job work.Job, r *method.Request) method.Plan {
	if r.Want == method.EachLevel {
		_, estimate := EstimatePass(job, r.Space, r.Arith, r.Space.Last)
		return method.Plan{Estimate: estimate, Run: func(job work.Job) (method.Answer, error) {
			pass, err := Begin(job, r.Space, r.Arith)
			return method.Answer{Pass: pass}, err
		}}
	}
	space, err := r.Graph.WeighedSpace(job.Ctx, r.Modulus)
	if err != nil {
		return method.Refused(err)
	}
	return Plan(job, space, r)
}

// Plan offers to answer a request for a Total, EachEnd or EachBox, by a walk through a space. The space
// has as many paths as the request's graph, and is Weighed for the request's modulus.
func Plan(job work.Job, space *graph.Space, r *method.Request) method.Plan {
	exact := planWith(job, space, ArithFor(space, r.Modulus), r)
	if !mayRound(space, r.Precision) {
		return exact
	}
	rounded := planWith(job, space, cells.Floats(), r)
	if rounded.Seconds < exact.Seconds || FewestRoundedBits == 0 {
		return rounded
	}
	return exact
}

// mayRound reports whether floats are sure to give a precision, and the counts are long enough to gain by them.
func mayRound(space *graph.Space, precision int) bool {
	const mostBits = 1 << 28
	if precision == 0 || space.Strip != nil || space.Weights != nil && space.Weights.Signed {
		return false
	}
	// A level adds up at most Degree sources, and may round a weight and its product.
	roundings := float64(space.Last+2)*float64(space.Degree+3) + cells.LongestTotal
	bits := space.Bits(space.Last)
	return math.Log2(roundings)+float64(precision)+1 < cells.FloatBits && FewestRoundedBits < bits && bits < mostBits
}

// FewestRoundedBits is the length of the shortest counts for which floats are considered. Tests force it down.
var FewestRoundedBits = 256.0

func planWith(job work.Job, space *graph.Space, arith cells.Arith, r *method.Request) method.Plan {
	switch r.Want {
	case method.EachEnd:
		return planEnds(job, space, arith, r)
	case method.EachBox:
		return planBoxes(job, space, arith, r)
	}
	e := estimate(job, space, arith)
	if w := space.Weights; w != nil && arith.Exact() {
		var scaling work.Cost
		e.Bits, scaling = method.ScalingCost(space.Bits(space.Last), w.Unscale(space.Last))
		e.Cost = e.Then(scaling)
	}
	return method.Plan{Estimate: e, Run: func(job work.Job) (method.Answer, error) {
		if space.Weights != nil && !space.Weights.Inspected { // only then is it known how long the numbers grow
			if err := Inspect(job.Part(0), space, false); err != nil {
				return method.Answer{}, err
			}
			if err := job.Afford(estimate(job, space, arith).Required()); err != nil {
				return method.Answer{}, err
			}
		}
		total, err := tally(job, space, arith)
		return method.Answer{Total: total}, err
	}}
}

// ArithFor returns the arithmetic for a space, modulo modulus unless that is 0.
func ArithFor(space *graph.Space, modulus uint64) cells.Arith {
	arith := cells.For(modulus, space.Degree)
	if space.Weights != nil && space.Weights.Signed {
		return arith.Signed()
	}
	return arith
}
