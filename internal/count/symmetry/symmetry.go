// Package symmetry runs the DP over a graph whose axes are interchangeable, with a cell for each orbit of points.
// An orbit is the points that differ only in the order of those axes, as (1,2,2) and (2,1,2) do.
// interchange.go proves which axes are interchangeable, and quotient.go makes the graph of the orbits.
//
// A cell holds the paths to all the points of its orbit. A step that raises one of c equal
// coordinates can be taken in c ways, so it passes on c times the cell. For unit steps to (2,2,2):
//
//	level 0: 000 has 1
//	level 1: 001 has 3·1
//	level 2: 002 has 1·3, and 011 has 2·3
//
// Orbits are too scattered to lie in rows, so a level is a hash table, and a move costs some tens
// of nanoseconds besides its arithmetic. But {4}^46 has 230,300 orbits, and 10^32 points.
// This is known as lumping a Markov chain (Kemeny and Snell, Finite Markov Chains, §6.3).
package symmetry

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Method is the DP over the orbits of a graph whose axes are interchangeable.
var Method = method.Method{
	Name:        "symmetry",
	Answers:     method.Total | method.EachEnd,
	Knows:       graph.HasModes | graph.HasSpread | graph.HasWeights,
	Plan:        offer,
	WorthAsking: 20e-3,
	Kernels:     method.RowProducts,
}

func offer(job work.Job, r *method.Request) method.Plan {
	s, modulus := newQuotient(r.Graph, r.Ends), r.Modulus
	switch {
	case s == nil:
		return method.Unfit("it needs three or more axes that can be exchanged without changing any rule")
	case r.Cumulative:
		return method.Unfit("it needs ends that each have one length")
	case slices.ContainsFunc(r.Graph.Effects, func(e graph.Effect) bool { return e.Weight.Divides() }):
		return method.Unfit("it needs weights whose divisors are constants")
	}
	if err := cmp.Or(r.Graph.CheckDivisors(modulus), s.setWeights()); err != nil {
		return method.Refused(err)
	}
	if !s.Reversible || s.Last == 0 {
		ends := r.Ends
		if r.Want == method.Total {
			ends = []stepset.End{{Length: stepset.AnyLength}}
		}
		count := func(job work.Job) ([]method.Tally, error) { return countEnds(job, s, ends, modulus) }
		return method.OfTallies(plan.Plan[[]method.Tally]{Estimate: estimate(job, s, modulus, nil), Run: count})
	}
	h := newHalves(s)
	count := func(job work.Job) (*big.Int, error) { return h.count(job, modulus) }
	return method.OfCount(plan.Count{Estimate: estimate(job, s, modulus, &h), Run: count})
}
