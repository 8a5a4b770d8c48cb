package lattice

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/sweep"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// choice is a method that fits a leg, and its estimate.
type choice struct {
	*method
	model.Estimate
}

// cheapest returns the fastest of the candidates that are within the limits, or
// else the one that is nearest to them. Its method is nil if none fits.
func cheapest(job work.Job, p *model.Problem, modulus uint64, candidates []*method) (best choice) {
	for _, m := range candidates {
		if best.method != nil && best.Seconds < m.worthAsking && job.Afford(best.Required()) == nil {
			continue
		}
		if c := (choice{m, m.estimate(job, p, modulus)}); c.Unfit == "" && (best.method == nil || c.beats(job, best)) {
			best = c
		}
	}
	return best
}

func (c choice) beats(job work.Job, other choice) bool {
	over := func(c choice) bool { return job.Afford(work.Cost{Bytes: c.Required().Bytes}) != nil }
	switch {
	case over(c) && over(other):
		return c.Bytes < other.Bytes
	case over(c) || over(other):
		return over(other)
	case c.Watched: // an extrapolation must promise much to win
		return 3*c.Seconds < other.Seconds
	}
	return 1.1*c.Seconds < other.Seconds // the simpler method, which comes first, wins a near tie
}

// isTiny reports whether a box is swept sooner than the methods are compared.
func isTiny(p *model.Problem) bool {
	const tinyCells = 2048
	return p.Boxed() && !p.Unreachable && sweep.Cells(p, tinyCells) <= tinyCells
}

func choose(job work.Job, p *model.Problem, name Method, modulus uint64) (choice, error) {
	switch {
	case name != Auto:
		m := methodNamed(name)
		c := choice{m, m.estimate(job, p, modulus)}
		if c.Unfit != "" {
			return c, fault.Invalidf("the method %s doesn't fit this problem: %s", name, c.Unfit)
		}
		return c, nil
	case isTiny(p) && !p.Open():
		return choice{sweepMethod, sweep.Estimate(job, p, modulus)}, nil
	}
	return cheapest(job, p, modulus, methods), nil
}

// plan is how a route will be counted.
type plan struct {
	legs     []choice
	checks   []choice // for each leg, if the count is verified
	prime    uint64   // the modulus of the checks
	hopeless bool     // a glance shows that the count is 0
	printing work.Cost
	cost     work.Cost // of all of it
	required work.Cost // what is held against the limits
}

// set plans a count. It reuses p's storage.
func (p *plan) set(job work.Job, route *model.Route, s *settings) error {
	*p = plan{legs: p.legs[:0]}
	for i := range route.Legs {
		c, err := choose(job, &route.Legs[i], s.method, s.modulus)
		if err != nil {
			return err
		}
		p.legs = append(p.legs, c)
		p.add(c.Estimate)
	}
	if p.hopeless = route.Hopeless(); p.hopeless {
		p.cost, p.required = work.Cost{}, work.Cost{}
	} else if s.decimal && s.modulus == 0 {
		p.printing = bignum.DecimalCost(route.Bits(), job.Threads)
		p.add(model.Estimate{Cost: p.printing})
	}
	if s.verify {
		p.planChecks(job, route, s.modulus)
	}
	for i := range route.Legs {
		p.cost.Bytes += route.Legs[i].Region.InputBytes()
		p.required.Bytes += route.Legs[i].Region.InputBytes()
	}
	return job.Err()
}

func (p *plan) add(e model.Estimate) {
	p.cost, p.required = p.cost.Then(e.Cost), p.required.Then(e.Required())
}

// afford returns an error unless the plan is within the limits.
func (p *plan) afford(job work.Job) error {
	err := job.Afford(p.required)
	if err == nil {
		return nil
	}
	for _, c := range p.legs {
		if c.Err != nil || job.Afford(c.Required()) != nil {
			return cmp.Or(c.Err, err)
		}
	}
	if p.checks != nil {
		return fmt.Errorf("no second route to verify the count is within the limits: %w", err)
	}
	return err
}

// method returns the method of the costliest leg.
func (p *plan) method() Method {
	costliest := &p.legs[0]
	for i := range p.legs {
		if p.legs[i].Seconds > costliest.Seconds {
			costliest = &p.legs[i]
		}
	}
	return costliest.name
}

// part returns the job of a step of the plan.
func (p *plan) part(job work.Job, seconds float64) work.Job {
	if p.cost.Seconds == 0 {
		return job.Part(0)
	}
	return job.Part(seconds / p.cost.Seconds)
}

// advise notes in a refusal whether a residue would be within the limits.
func advise(job work.Job, err error, route *model.Route, s *settings) error {
	if over, ok := errors.AsType[*ResourceError](err); ok && s.modulus == 0 {
		var residue plan
		over.ModFits = residue.set(job, route, &settings{method: s.method, modulus: shard.TypicalPrime, verify: s.verify}) == nil &&
			job.Afford(residue.required) == nil
	}
	return err
}
