package count

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// This file lets the plain DP stand among the candidates for a check. That DP reads the problem and never sees a graph,
// so the graph serves only to guess its size.

const plainName = "a plain DP"

// plainNameFor returns what the plain DP is called as it checks a graph.
func plainNameFor(g *graph.Graph) string {
	if g.Avoids != nil {
		return "a plain search"
	}
	return plainName
}

// plainMethod returns the plain DP as a method that makes a given offer.
func plainMethod(g *graph.Graph, offer func(work.Job, *method.Request) method.Plan) *method.Method {
	return &method.Method{
		Name:        plainNameFor(g),
		Answers:     method.Total | method.EachEnd,
		Knows:       graph.Walkable | graph.HasAvoidance,
		Plan:        offer,
		WorthAsking: 1e-3,
		Dense:       true,
	}
}

// planPlain offers to check a problem, which is the part's own or that of one leg. The graph is that problem's.
func (p *part) planPlain(job work.Job, own *problem.Problem, g *graph.Graph) method.Plan {
	size := plainSize(job, g, p.program.BeyondEnds())
	offer := plan.Map(plain.PlanTally(job, own, size, p.checkModulus), func(t plain.Tally) method.Answer {
		if !isListed(g) || g.Best == nil {
			return method.Answer{Total: tallyFromPlain(t)}
		}
		var total method.Tally
		for value, ways := range t { // which has at most the best
			total = method.TallyOf(new(big.Int).SetUint64(ways))
			total.Best, _ = new(big.Rat).SetString(value)
		}
		return method.Answer{Total: total}
	})
	offer.Method, offer.Watched = plainNameFor(g), g.Avoids != nil
	return offer
}

// problemOf returns the problem of one of the part's legs, without the weight that all paths share. A leg
// between via points has no rule at all, and neither has a graph that is plain without that weight.
func (p *part) problemOf(leg *graph.Graph) *problem.Problem {
	own := p.program.Problem
	switch hasFactor := p.program.Factor != nil; {
	case leg != &p.program.Graph || hasFactor && leg.IsPlain() && leg.To != nil:
		own.From, own.To, own.Via, own.Rules, own.Blocked = leg.Origin, leg.To, nil, nil, leg.Region.Set
	case hasFactor && own.Rules != nil:
		own.Rules = new(*own.Rules)
		own.Rules.Weights = nil
	}
	return &own
}

// planPlainEnds offers EachEnd of a problem, given the program that covers the request's ends.
func planPlainEnds(job work.Job, spec *problem.Spec, cover *compile.Program, r *method.Request) method.Plan {
	if cover.Graph.Avoids != nil {
		return method.Unfit("it follows each path to one end at a time")
	}
	size := plainSize(job, cover.Literal(), cover.BeyondEnds())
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
		looserPruning                            = 2                   // than the bounding polytope's
	)
	r := &g.Region
	size := plain.Size{States: r.Box.Volume() * float64(max(g.Length, 1)), HeldStates: r.Box.Volume(), Last: last}
	size.TestSeconds = callSeconds + searchSeconds*math.Log2(float64(len(r.Points)+1)) +
		fenceSeconds*float64(len(r.Fences)) + slowerTests*r.TestSeconds()
	if g.Avoids != nil {
		size.States, size.Box = 1, r.Box
		if !g.Unreachable {
			size.States = plainTries(job, g)
		}
	} else if size.IsListed, size.Box = isListed(g), r.Box; g.States != nil {
		size.States, size.HeldStates = float64(g.States.Searched), float64(g.States.Searched)
	} else if g.Unreachable {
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

// plainTries estimates the paths that the plain search tries. It doesn't see when one has walled off its target.
func plainTries(job work.Job, g *graph.Graph) float64 {
	const deadEnds = 8
	listing, err := search.NewListing(job, g)
	switch {
	case err != nil:
		return math.Inf(1)
	case g.To != nil || g.Avoids.Hamiltonian:
		return deadEnds * listing.Tried
	}
	return listing.Tried
}
