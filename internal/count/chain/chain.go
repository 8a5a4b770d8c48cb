// Package chain adds up the paths of a graph whose states are listed, which needs no levels. The paths on from a state
// are those that take each of its arcs, and go on from there:
//
//	x(u) = Σ weight·x(v) over the arcs from u to v, where an end leads to a state with x = 1.
//
// With no loops, each x follows from earlier ones. That counts the best paths, and those whose rules keep them from
// returning. With loops, the weights are the chances of a Markov chain, and the equations are solved exactly
// (system.go).
package chain

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/corridor"
	"github.com/latticepath/latticepath/internal/model/digraph"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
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

// answer adds up the paths of a graph whose listed states have no loops.
func answer(job work.Job, g *graph.Graph, modulus uint64) (a method.Answer, err error) {
	switch {
	case g.Unreachable || g.Best != nil && g.Best.OnlyValue:
	case modulus != 0:
		a.Total, err = residue(job, g, modulus)
	case g.IsWeighted():
		a.Total, err = fraction(job, g)
	default:
		a.Total, err = whole(job, g)
	}
	a.Total.Best = g.BestValue()
	return a, err
}

// addUp finds x for each state in order, and returns that of the source. The function add adds an arc's term to a
// sum, given the arc's weight, which is nil if the graph has no weights. The function bytesOf gives the memory of a sum.
func addUp[X any](job work.Job, g *graph.Graph, one X, add func(sum, x *X, weight *big.Rat) error,
	bytesOf func(*X) int) (total X, _ error) {
	const nodesBetweenChecks = 1 << 10
	weigh, err := g.Weigher()
	if err != nil {
		return total, err
	}
	t, isWeighted := g.States, g.IsWeighted()
	x, bytes := make([]X, t.Nodes()), t.Bytes()
	x[digraph.Sink] = one
	for i, node := range t.Order.Nodes {
		for _, arc := range t.From(node) {
			var weight *big.Rat
			if isWeighted {
				weight, err = weigh(node, arc)
			}
			if err == nil {
				err = add(&x[node], &x[arc.To], weight)
			}
			if err != nil {
				return total, err
			}
		}
		if bytes += float64(bytesOf(&x[node])); i%nodesBetweenChecks == 0 {
			done := nodesBetweenChecks / float64(len(t.Order.Nodes))
			if err := cmp.Or(job.Advance(done), job.Afford(work.Cost{Bytes: bytes})); err != nil {
				return total, err
			}
		}
	}
	return x[digraph.Source], nil
}

func intBytes(n *big.Int) int { return 32 + 8*cap(n.Bits()) }

func whole(job work.Job, g *graph.Graph) (method.Tally, error) {
	total, err := addUp(job, g, *big.NewInt(1), func(sum, x *big.Int, _ *big.Rat) error {
		sum.Add(sum, x)
		return nil
	}, intBytes)
	return method.TallyOf(&total), err
}

func fraction(job work.Job, g *graph.Graph) (method.Tally, error) {
	var term big.Rat
	total, err := addUp(job, g, *big.NewRat(1, 1), func(sum, x, weight *big.Rat) error {
		sum.Add(sum, term.Mul(weight, x))
		return nil
	}, func(x *big.Rat) int { return intBytes(x.Num()) + intBytes(x.Denom()) })
	return tallyOf(&total), err
}

func tallyOf(total *big.Rat) method.Tally {
	t := method.TallyOf(total.Num())
	if !total.IsInt() {
		t.Scale = []bignum.Power{{Base: total.Denom(), Exponent: -1}}
	}
	return t
}

func residue(job work.Job, g *graph.Graph, m uint64) (method.Tally, error) {
	total, err := addUp(job, g, 1%m, func(sum, x *uint64, weight *big.Rat) error {
		if weight == nil {
			*sum = modular.Add(*sum, *x, m)
			return nil
		}
		factor, err := method.Residue(weight, m, "a weight")
		*sum = modular.Add(*sum, modular.Mul(*x, factor, m), m)
		return err
	}, func(*uint64) int { return 8 })
	return method.TallyOf(new(big.Int).SetUint64(total)), err
}
