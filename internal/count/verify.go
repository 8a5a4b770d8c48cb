package count

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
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

// chooseCheck returns, for each leg, the best plan that shares no kernel with the plan that counts the leg.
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
