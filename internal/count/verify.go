package count

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"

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
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// ErrMismatch is the cause when a count fails its check.
var ErrMismatch = errors.New("the count failed its check")

// quickCheckSeconds is how long a check may take for being more independent than the fastest.
const quickCheckSeconds = 1

// pickCheckModulus picks the count's own modulus if it has one, and otherwise a random
// prime, so that no fault can always hide.
func (o *Options) pickCheckModulus() {
	o.checkModulus = cmp.Or(o.Modulus, o.checkModulus)
	for o.Modulus == 0 && !modular.IsPrime(o.checkModulus) {
		o.checkModulus = 1<<61 | rand.Uint64N(1<<61)
	}
}

// A check is a second count of a part, as a residue: the product of some plans' counts and a factor.
type check struct {
	plans  []method.Plan
	factor []bignum.Power
}

// planCheck plans the part's check, if one is wanted.
func (p *part) planCheck(job work.Job) {
	if !p.Verify {
		return
	}
	p.pickCheckModulus()
	p.check = p.chooseCheck(job)
	for _, own := range p.check.plans {
		p.add(own.Estimate)
	}
}

// chooseCheck returns for each leg the best plan that shares no kernel with its first.
func (p *part) chooseCheck(job work.Job) check {
	// The plain DP reads the problem itself. So it checks the cutting into legs and the
	// compiling of rules too, and is preferred for those while it is quick.
	const fewStates, unnoticedSeconds = 1e4, 0.01
	g, patience := p.program.Literal(), 0.0
	if isListed(g) { // any other method would read the same list
		return check{plans: []method.Plan{p.planPlain(job, &p.program.Problem, g)}}
	}
	if p.program.Problem.Rules != nil {
		patience = quickCheckSeconds
	} else if legs := len(g.Legs()); legs > 1 && g.Region.Box.Volume()*float64(legs) < fewStates {
		patience = unnoticedSeconds
	}
	if patience > 0 && !outclassesDense(job, g, p.plans[0].Estimate) {
		whole := p.planPlain(job, &p.program.Problem, g)
		if goodEnough(job, whole, patience) {
			return check{plans: []method.Plan{whole}}
		}
	}

	c := check{factor: p.program.Factor}
	for i, leg := range p.legs {
		byPlain := func(job work.Job, _ *method.Request) method.Plan {
			if leg == &p.program.Graph {
				return p.planPlain(job, p.problemOf(leg), g)
			}
			return p.planPlain(job, p.problemOf(leg), leg)
		}
		r := &method.Request{Graph: leg, Want: method.Total, Modulus: p.checkModulus}
		if leg.Hopeless() { // the other methods would all give 0 for the same reason
			c.plans = append(c.plans, byPlain(job, r))
		} else {
			c.plans = append(c.plans, choose(job, r, append(independentOf(p.plans[i].Method), plainMethod(leg, byPlain))))
		}
	}
	return c
}

// isListed reports whether a graph's paths rest on a search of its states, or on a pass for the best of them.
func isListed(g *graph.Graph) bool { return g.Avoids == nil && (g.States != nil || g.Best != nil) }

// independentOf returns the methods that share no kernel with the named one.
func independentOf(name string) []*method.Method {
	used := methodsFor(name)[0].Kernels
	return slices.DeleteFunc(slices.Clone(methods), func(m *method.Method) bool { return m.Kernels&used != 0 })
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

// names names the methods of the check.
func (c check) names() string {
	var r Result
	for _, own := range c.plans {
		r.addChecker(own.Method)
	}
	return r.VerifiedBy
}

// verify returns an error unless the result agrees with the tally that a check has found.
func (r *Result) verify(job work.Job, second method.Tally, byValue bool, checker string, modulus uint64) error {
	r.VerifiedBy, r.VerifiedModulo = checker, modulus
	want, err := totalOf(job, second, byValue, modulus)
	if err != nil {
		return err
	}
	return cmp.Or(r.compareStat(second.Best), r.compare(want.Count.Uint64()))
}

// compare returns an error unless the result has the residue that its check gave.
func (r *Result) compare(want uint64) error {
	over, under := r.terms()
	if got := residueOfProduct(over, []bignum.Power{{Base: under, Exponent: -1}}, r.VerifiedModulo); got != want {
		return fmt.Errorf("%w: modulo %d, %s gives %d but %s gives %d",
			ErrMismatch, r.VerifiedModulo, r.Method, got, r.VerifiedBy, want)
	}
	return nil
}

func decimalResidue(digits []byte, modulus uint64) uint64 {
	const group = 18 // digits that fit a word
	var residue uint64
	for chunk := range slices.Chunk(digits, group) {
		value, _ := strconv.ParseUint(string(chunk), 10, 64) // a chunk that isn't digits spoils the residue, as it should
		scale := uint64(1)
		for range chunk {
			scale *= 10
		}
		residue = modular.Add(modular.Mul(residue, scale%modulus, modulus), value%modulus, modulus)
	}
	return residue
}

// The rest of this file lets the plain DP stand among the candidates for a check. That DP reads the problem and never
// sees a graph, so the graph serves only to guess its size.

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
		looserPruning                            = 2                   // than the hull's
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
