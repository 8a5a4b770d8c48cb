package count

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A part is the count of one graph, or the sum of its statistic. A graph without weights
// has a schedule, by any method. Any other is tallied by walk, and checked by the plain DP.
type part struct {
	Options
	title string
	graph *graph.Graph

	schedule *schedule
	factor   []bignum.Power // the weight that all the schedule's paths share

	tallying    plan.Plan[walk.Tally]
	check       plan.Plan[plain.Tally]
	statistic   *graph.Statistic // nil unless its values are told apart
	least, most int              // those that count, in its units

	bits           float64 // of the exact result
	cost, required work.Cost
}

// ErrManyValues is the cause when it is a statistic's values that take too much memory or time.
var ErrManyValues = errors.New("a count is kept for each value of the statistic at each point")

func newPart(job work.Job, spec *problem.Spec, o Options, title string) (*part, error) {
	p := &part{Options: o, title: title, graph: &graph.Graph{ForCounting: true}}
	if err := p.graph.Set(job.Ctx, spec, &o.Limits); err != nil {
		return nil, err
	}
	if err := p.graph.CheckDivisors(o.Modulus); err != nil {
		return nil, err
	}
	if factor, shared := p.graph.SharedWeight(); shared {
		if p.planCheck(job); !goodEnough(job, p.check, quickCheckSeconds) { // then only the count without the weight is checked
			p.check = plan.Plan[plain.Tally]{}
		}
		unweighted := *spec
		unweighted.Weights = nil
		p.graph, p.factor, p.title = &graph.Graph{ForCounting: true}, factor, title+" without the weight that all paths share"
		if err := p.graph.Set(job.Ctx, &unweighted, &o.Limits); err != nil {
			return nil, err
		}
	}
	if p.graph.Hopeless() || !p.graph.IsWeighted() && !p.graph.Tallies() {
		return p, p.planSchedule(job)
	}
	return p, p.planTally(job)
}

func (p *part) add(e plan.Estimate) {
	p.cost, p.required = p.cost.Then(e.Cost), p.required.Then(e.Required())
}

// addScaling accounts for multiplying out some powers.
func (p *part) addScaling(powers []bignum.Power) {
	if bits := bignum.PowerBits(powers); p.Modulus == 0 && bits > 0 {
		p.bits += bits
		p.add(plan.Estimate{Cost: work.Cost{Seconds: 3 * bignum.MulSeconds(p.bits/2, p.bits/2), Bytes: 2 * p.bits}})
	}
}

func (p *part) planSchedule(job work.Job) (err error) {
	p.schedule, err = newSchedule(job, p.graph, p.Options)
	if err == nil && !p.schedule.hopeless {
		p.cost, p.required, p.bits = p.schedule.cost, p.schedule.required, p.schedule.bits
		p.addScaling(p.factor)
		p.add(p.check.Estimate)
	}
	return err
}

func (p *part) planTally(job work.Job) error {
	if p.Method != Auto && p.Method != Walk && p.Method != Strip {
		return errUnfit(p.Method, knowsNoRules)
	}
	space, err := p.graph.Space(job.Ctx)
	if err == nil {
		space, err = space.Weighed(job.Ctx, p.Modulus, false)
	}
	if err != nil {
		return err
	}
	p.statistic = space.Statistic
	if p.statistic != nil {
		p.least, p.most = p.statistic.InUnits(p.graph.Problem.Rules.StatRange)
	}
	p.tallying, p.bits = walk.PlanTally(job, space, p.Modulus), space.Bits(space.Last)
	p.tallying.Method = Walk
	if p.Method == Strip || p.Method == Auto && !goodEnough(job, p.tallying, methodNamed(Strip).worthAsking) {
		p.offerLeaps(job)
	}
	p.add(p.tallying.Estimate)
	if space.Weights != nil {
		p.addScaling(space.Weights.Unscale(space.Last))
	}
	p.planCheck(job)
	p.cost.Bytes += p.graph.Region.InputBytes()
	p.required.Bytes += p.graph.Region.InputBytes()
	return nil
}

// offerLeaps takes a plan for a strip instead, if that is better.
func (p *part) offerLeaps(job work.Job) {
	space, err := p.graph.NarrowSpace(job.Ctx)
	if err == nil {
		space, err = space.Weighed(job.Ctx, p.Modulus, false)
	}
	if err != nil {
		return
	}
	if strip, ok := space.AsStrip(); ok {
		leaping := walk.PlanTally(job, strip, p.Modulus)
		leaping.Method = Strip
		p.tallying = plan.Best(job, p.tallying, leaping)
		if p.Method == Strip { // as only tests ask
			p.tallying = leaping
		}
	}
}

func (p *part) planCheck(job work.Job) {
	if p.Verify {
		p.pickCheckModulus()
		p.check = plain.PlanTally(job, &p.graph.Problem, plainSize(job, p.graph), p.checkModulus)
		p.add(p.check.Estimate)
	}
}

func (p *part) method() string {
	if p.schedule != nil {
		return p.schedule.method()
	}
	return p.tallying.Method
}

func (p *part) afford(job work.Job) error {
	if p.schedule != nil {
		return cmp.Or(p.schedule.afford(job), job.Afford(p.required))
	}
	if err := job.Afford(p.tallying.Required()); err != nil {
		return p.blameValues(err)
	}
	return cmp.Or(fault.Within(noSecondMethod, job.Afford(p.check.Required())), job.Afford(p.required))
}

func (p *part) blameValues(err error) error {
	if _, over := errors.AsType[*fault.ResourceError](err); over && p.statistic != nil {
		return fmt.Errorf("%w: %w", ErrManyValues, err)
	}
	return err
}

// run returns the part's result, without its text.
func (p *part) run(job work.Job) (result Result, err error) {
	if p.schedule != nil {
		result, err = p.schedule.run(job)
		if err == nil && p.factor != nil && result.Count.Sign() != 0 {
			err = p.scale(job, &result)
		}
		if err == nil && p.check.Fits() {
			err = p.verify(job, &result, false)
		}
	} else {
		var tally walk.Tally
		tally, err = p.tally(job)
		if err == nil {
			result, err = p.total(job, tally)
		}
	}
	result.Length = shortestLength(p.graph)
	return result, err
}

// scale multiplies a count by the weight that its paths share.
func (p *part) scale(job work.Job, result *Result) error {
	count := result.Count
	if p.Modulus != 0 {
		result.Count = new(big.Int).SetUint64(residueOfProduct(count, p.factor, p.Modulus))
		return nil
	}
	value, err := bignum.Fraction(job, count, p.factor)
	if err != nil {
		return err
	}
	result.set(value)
	if p.Verify {
		return result.compare(residueOfProduct(count, p.factor, result.VerifiedModulo))
	}
	return nil
}

func (p *part) tally(job work.Job) (walk.Tally, error) {
	tally, err := p.tallying.Run(shareOf(job, p.tallying.Cost, p.cost))
	return tally, p.blameValues(err)
}

// total adds up the rows of a tally that count. For a Sum, each is multiplied by its value.
func (p *part) total(job work.Job, tally walk.Tally) (Result, error) {
	ways, powers, byValue := tally.Between(p.least, p.most), tally.Scale, p.Measure == Sum && p.statistic != nil
	if byValue {
		ways, powers = tally.Moment(p.least, p.most), append(slices.Clip(powers), bignum.PowersOf(p.statistic.Unit, 1)...)
		if divisor := p.statistic.Unit.Denom(); p.Modulus != 0 && !graph.HasInverse(divisor, p.Modulus) {
			return Result{}, graph.NoInverse("a value", divisor, p.Modulus)
		}
	}
	result := Result{Method: cmp.Or(p.tallying.Method, Walk), Count: ways}
	if p.Modulus != 0 {
		result.Count = new(big.Int).SetUint64(residueOfProduct(ways, powers, p.Modulus))
	} else if powers != nil {
		value, err := bignum.Fraction(job, ways, powers)
		if err != nil {
			return Result{}, err
		}
		result.set(value)
	}
	if !p.Verify {
		return result, nil
	}
	err := p.verify(job, &result, byValue)
	return result, err
}

// verify returns an error unless the plain DP agrees with a result.
func (p *part) verify(job work.Job, result *Result, byValue bool) error {
	second, err := p.check.Run(shareOf(job, p.check.Cost, p.cost))
	if err != nil {
		return err
	}
	result.VerifiedModulo = p.checkModulus
	result.addChecker(plainMethod.name)
	return result.compare(totalOf(second, byValue, p.checkModulus))
}
