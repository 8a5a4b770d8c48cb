// Package chain adds up the paths of a graph whose states are listed, which needs no levels. The paths on from a state
// are those that take each of its arcs, and go on from there:
//
//	x(u) = Σ weight·x(v) over the arcs from u to v, where an end leads to a state with x = 1.
//
// With no loops, each x follows from earlier ones (sum.go). That counts the best paths, and those whose rules keep
// them from returning. With loops, the weights are the chances of a Markov chain, and the equations are solved exactly
// (system.go).
package chain

import (
	"fmt"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/corridor"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Method is the sum over listed states.
var Method = method.Method{
	Name:    "chain",
	Answers: method.Total,
	Knows:   graph.Walkable | graph.HasBest | graph.HasLoops,
	Plan:    offer,
	Kernels: method.Lists,
}

func offer(job work.Job, r *method.Request) method.Plan {
	switch g := r.Graph; {
	case g.Best != nil && !g.Best.IsSettled:
		return planSearch(job, r)
	case g.States == nil:
		return method.Unfit("it is only for best paths, and for steps that can return with no length")
	case g.Statistic != nil && g.Best == nil:
		return method.Unfit("it keeps no count for each value of a statistic")
	case g.IsChain:
		return planSystem(job, g, r.Modulus)
	}
	return method.Plan{Estimate: estimate(r), Run: func(job work.Job) (method.Answer, error) {
		return answer(job, r.Graph, r.Modulus)
	}}
}

func estimate(r *method.Request) (e plan.Estimate) {
	const arcSeconds, weightSeconds, wordSeconds, numberBytes = 20e-9, 400e-9, 1e-9, 48
	g, t := r.Graph, r.Graph.States
	arcs, each := float64(len(t.Arcs)), arcSeconds
	words := 1.0
	if g.Best != nil && g.Best.OnlyValue {
		return plan.Estimate{Cost: work.Cost{Bytes: t.Bytes()}, How: fmt.Sprintf("found among %d states", t.Searched-2)}
	}
	if r.Modulus == 0 { // few such counts come near their bound
		words, e.Watched = 1+g.Bits()/64/8, true
	}
	switch {
	case g.IsWeighted() && r.Modulus == 0: // each sum of fractions takes a gcd
		each = weightSeconds + bignum.GCDSeconds(64*words+g.MostSteps()*bignum.Log2(g.Denominator(true)))
	case g.IsWeighted():
		each = weightSeconds
	}
	e.Seconds, e.Bytes = arcs*(each+words*wordSeconds), t.Bytes()+float64(len(t.Order.Nodes))*(numberBytes+8*words)
	e.How = fmt.Sprintf("%d of %d states, in the order of their arcs", max(len(t.Order.Nodes)-2, 0), t.Searched-2)
	return e
}

// planSearch offers to list the states of a graph that has levels, and to find its best paths among them.
func planSearch(job work.Job, r *method.Request) method.Plan {
	const arcSeconds, stateBytes, arcBytes = 150e-9, 80, 28
	levels := *r.Graph
	levels.Statistic = nil
	space, err := levels.Space(job.Ctx)
	if err != nil {
		return method.Refused(err)
	}
	size, _ := walk.EstimatePass(job, space, cells.Reach(), space.Last)
	e := plan.Estimate{Watched: true, How: fmt.Sprintf("a list of %.3g states", size.States)}
	if corridor.Fits(r.Graph) {
		e.Seconds, e.How = size.States*corridor.CellSeconds, "a list of the states in the corridor of the best paths"
		size.States = float64(space.Last)
	}
	e.Seconds += size.States * space.ArcsInto() * arcSeconds
	e.Bytes = size.States * (stateBytes + space.ArcsInto()*arcBytes)
	return method.Plan{Estimate: e, Run: func(job work.Job) (_ method.Answer, err error) {
		g, how := new(*r.Graph), graph.Listing{}
		if how.Within, err = corridor.Find(job, g); err == nil {
			err = g.KeepBest(job, how)
		}
		if err != nil {
			return method.Answer{}, err
		}
		return answer(job, g, r.Modulus)
	}}
}
