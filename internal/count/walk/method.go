package walk

import (
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Method is the DP for any graph that has a space.
var Method = method.Method{
	Name:    "walk",
	Answers: method.Total | method.EachEnd | method.EachLevel,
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

// Plan offers to answer a request for a Total, or for EachEnd, by a walk through a space. The space has
// as many paths as the request's graph, and is Weighed for the request's modulus.
func Plan(job work.Job, space *graph.Space, r *method.Request) method.Plan {
	arith := ArithFor(space, r.Modulus)
	if r.Want == method.EachEnd {
		return planEnds(job, space, arith, r)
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
