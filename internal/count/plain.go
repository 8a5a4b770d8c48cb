package count

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// This file lets the plain DP stand among the candidates for a check. That DP reads the problem and never
// sees a graph, so the graph serves only to guess its size.

const plainName = "a plain DP"

// plainMethod returns the plain DP as a method that makes a given offer.
func plainMethod(offer func(work.Job, *method.Request) method.Plan) *method.Method {
	return &method.Method{
		Name:        plainName,
		Answers:     method.Total | method.EachEnd,
		Knows:       graph.Walkable,
		Plan:        offer,
		WorthAsking: 1e-3,
		Dense:       true,
	}
}

// planPlain offers the Total of a problem whose paths don't pass the level last.
func planPlain(job work.Job, p *problem.Problem, g *graph.Graph, last int, modulus uint64) method.Plan {
	offer := plan.Map(plain.PlanTally(job, p, plainSize(job, g, last), modulus), func(t plain.Tally) method.Answer {
		return method.Answer{Total: tallyFromPlain(t)}
	})
	offer.Method = plainName
	return offer
}

// planPlainEnds offers EachEnd of a problem, given the program that covers the request's ends.
func planPlainEnds(job work.Job, spec *problem.Spec, cover *compile.Program, r *method.Request) method.Plan {
	size := plainSize(job, r.Graph, cover.BeyondEnds())
	return plan.Map(plain.PlanEnds(job, *spec, r.Ends, size, r.Modulus), func(tallies []plain.Tally) method.Answer {
		var latest method.Tally
		latestEnd := -1
		return method.Answer{AtEnd: func(_ work.Job, end int) (method.Tally, error) {
			if latestEnd < 0 || !r.Ends[end].Equal(r.Ends[latestEnd]) { // a triangle's row has one end
				latest, latestEnd = tallyFromPlain(tallies[end]), end
			}
			return latest, nil
		}}
	})
}

// tallyFromPlain puts the rows of the plain DP's tally in order, and finds a unit for their values.
func tallyFromPlain(t plain.Tally) (tally method.Tally) {
	var values []*big.Rat
	for text := range t {
		value, _ := new(big.Rat).SetString(text) // which the plain DP wrote as a fraction
		values = append(values, value)
	}
	slices.SortFunc(values, (*big.Rat).Cmp)
	tally.Unit = expr.CommonUnit(values...)
	for _, value := range values {
		tally.Values = append(tally.Values, int(new(big.Rat).Quo(value, tally.Unit).Num().Int64()))
		tally.Ways = append(tally.Ways, new(big.Int).SetUint64(t[value.RatString()]))
	}
	return tally
}

func plainSize(job work.Job, g *graph.Graph, last int) plain.Size {
	const (
		callSeconds, searchSeconds, fenceSeconds = 8e-9, 10e-9, 200e-9 // in a set's Contains
		slowerTests                              = 20                  // than a region's compiled ones
		looserPruning                            = 2                   // than the hull's
	)
	r := &g.Region
	size := plain.Size{States: r.Box.Volume() * float64(max(g.Length, 1)), HeldStates: r.Box.Volume(), Last: last}
	size.TestSeconds = callSeconds + searchSeconds*math.Log2(float64(len(r.Points)+1)) +
		fenceSeconds*float64(len(r.Fences)) + slowerTests*r.TestSeconds()
	if g.Unreachable {
		size.HeldStates = 1 // a guess that refuses nothing, since the DP watches its memory
		if !g.IsPlain() {
			size.States = 1
		}
	} else if space, err := g.Space(job.Ctx); err == nil {
		s, _ := walk.EstimatePass(job, space, cells.Reach(), space.Last)
		size.States, size.HeldStates = looserPruning*s.States, s.PeakWords*min(float64(space.LongestRise()+1), s.Layers)
	}
	return size
}
