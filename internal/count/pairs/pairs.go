// Package pairs counts a graph that would be quick but for a few points: some starts, some ends, and
// some blocked points or closed edges. It asks the planner for the paths between each pair of those, with the
// rest left out, and puts the counts together by inclusion-exclusion.
//
// Call those points stations, and take them in an order in which no path goes back. Each has a surplus: the paths
// that begin there, less those that must not have come there. So the paths to a station s are
//
//	ways(s) = surplus(s) + Σ surplus(r)·between(r, s)      over the earlier stations r
//
// A start has the surplus 1. That of a blocked point makes its ways 0. A closed edge from r to s takes ways(r)
// from the surplus of s. With delannoy steps to (2,2) and (1,1) blocked, its surplus is −3, and 13 − 3·3 = 4 are left.
//
// Package sparse is the same sum, made fast for thousands of points where each count between is a multinomial.
package pairs

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Method is inclusion-exclusion over a few stations.
var Method = method.Method{
	Name:        "pairs",
	Answers:     method.Total,
	Knows:       graph.HasModes | graph.HasSpread,
	Plan:        offer,
	WorthAsking: 50e-3,
	// These are the kernels of every method that it may ask for.
	Kernels: method.Multinomials | method.RowSums | method.RowProducts | method.Transforms,
}

// visitEveryPoint names the methods that would count the whole graph as soon as they count one pair.
var visitEveryPoint = []string{"sweep", "walk", "rays"}

// closedForms names those that take no time to plan.
var closedForms = []string{"formula", "sparse"}

// A counter counts one request.
type counter struct {
	*network
	*method.Request
}

func offer(job work.Job, r *method.Request) method.Plan {
	n := newNetwork(job.Ctx, r.Graph)
	if n == nil {
		return method.Unfit("it needs a few starts and ends; or else no length, " +
			"and a few closed edges or, with steps that aren't independent, blocked points")
	}
	c := counter{n, r}
	e, quick := c.estimate(c.sharingFactorials(job))
	if !quick {
		return method.Unfit("no method but a DP over every point counts the paths between two of its points")
	}
	return method.OfCount(plan.Count{Estimate: e, Run: func(job work.Job) (*big.Int, error) {
		return c.count(c.sharingFactorials(job))
	}})
}

// sharingFactorials lets the residues of all the pairs read one table, if they are many.
func (c counter) sharingFactorials(job work.Job) work.Job {
	const fewPairs, partOfMemory = 16, 4
	if c.Modulus != 0 && c.pairs() > fewPairs {
		job.Ctx = modular.WithMemo(job.Ctx, c.Modulus, cmp.Or(job.MaxBytes/partOfMemory, math.Inf(1)))
	}
	return job
}

// planBetween asks the planner for the paths from one station to a later one.
func (c counter) planBetween(job work.Job, from, to *station) method.Plan {
	end := to.End
	if end.Length != stepset.AnyLength {
		end.Length -= from.Length
	}
	g, err := graph.Between(c.steps, from.To, end, c.blocked)
	if err != nil {
		return method.Refused(err)
	}
	return c.Planner(job, &method.Request{Graph: g, Want: method.Total, Modulus: c.Modulus})
}

// estimate plans a sample of the pairs, from the longest on. It returns false if that one needs a DP over every point.
func (c counter) estimate(job work.Job) (e plan.Estimate, quick bool) {
	const mostSamples, pairSeconds = 16, 20e-6
	const surveySeconds, mostSurveyed = 50e-6, 32 // a DP's plan finds the cone of the steps, from pairs of them
	pairs, sampled := c.pairs(), 0
	stride, place, methods := pairs/mostSamples+1, 0, []string(nil)
	for _, to := range slices.Backward(c.stations) {
		for _, from := range c.sourcesOf(to) {
			if place++; (place-1)%stride != 0 {
				continue
			}
			p := c.planBetween(job, from, to)
			if p.Err != nil || slices.Contains(visitEveryPoint, p.Method) && methods == nil {
				return e, false
			}
			if p.Seconds > 0 && !slices.Contains(methods, p.Method) {
				methods = append(methods, p.Method)
			}
			if !slices.Contains(closedForms, p.Method) {
				p.Seconds += surveySeconds * math.Pow(float64(min(c.steps.Len(), mostSurveyed)), 2)
			}
			e.Seconds, e.Bytes, sampled = e.Seconds+p.Seconds+pairSeconds, max(e.Bytes, p.Bytes), sampled+1
		}
	}
	if bits := c.Graph.Bits(); c.Modulus == 0 {
		e.Seconds += float64(sampled) * bignum.MulSeconds(bits/2, bits/2)
		e.Bytes += float64(len(c.stations)) * bits / 4
	}
	e.Seconds *= float64(pairs) / float64(max(sampled, 1))
	by := cmp.Or(strings.Join(methods, " and "), "no path")
	e.How = fmt.Sprintf("%d counts between %d points, by %s", pairs, len(c.stations), by)
	return e, true
}

func (c counter) count(job work.Job) (*big.Int, error) {
	surplus, ways := make([]big.Int, len(c.stations)), make([]big.Int, len(c.stations))
	total, each := new(big.Int), job.Part(1/float64(max(c.pairs(), 1)))
	for i, s := range c.stations {
		for _, from := range c.sourcesOf(s) {
			between, err := c.countBetween(each, from, s)
			if err == nil {
				between, err = bignum.Mul(each, between, &surplus[from.place])
			}
			if err != nil {
				return nil, err
			}
			ways[i].Add(&ways[i], between)
		}
		if s.isStart {
			surplus[i].SetInt64(1)
		}
		for _, tail := range s.closedFrom {
			surplus[i].Sub(&surplus[i], &ways[tail.place])
		}
		if s.isBlocked {
			surplus[i].Neg(&ways[i])
		}
		modular.Reduce(ways[i].Add(&ways[i], modular.Reduce(&surplus[i], c.Modulus)), c.Modulus)
		if s.isEnd {
			total.Add(total, &ways[i])
		}
	}
	return modular.Reduce(total, c.Modulus), nil
}

func (c counter) countBetween(job work.Job, from, to *station) (*big.Int, error) {
	p := c.planBetween(job, from, to)
	if err := cmp.Or(p.Err, job.Err(), job.Afford(p.Required())); err != nil {
		return nil, err
	}
	answer, err := p.Run(job)
	return answer.Total.Sum(), err
}
