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
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// A part is the work of one graph: a plan for each of its legs, and perhaps the plans that check them.
// Its result is the graph's count, or the sum of its statistic.
type part struct {
	Options
	title   string
	program *compile.Program

	legs  []*graph.Graph
	plans []method.Plan // whose product, with the program's Factor, is the result
	check check

	bits           float64   // of the exact result
	cost, required work.Cost // of all the work, as it is expected and as it is held against the limits
}

// ErrManyValues is the cause when it is a statistic's values that take too much memory or time.
var ErrManyValues = errors.New("a count is kept for each value of the statistic at each point")

// compilePart is newPart for a problem that is yet to be compiled.
func compilePart(job work.Job, spec *problem.Spec, o Options, title string) (*part, error) {
	program, err := Compile(job.Ctx, spec, compile.ForCounting, &o.Limits)
	if err != nil {
		return nil, err
	}
	return newPart(job, program, o, title)
}

// newPart plans the count of a compiled problem.
func newPart(job work.Job, program *compile.Program, o Options, title string) (*part, error) {
	p := &part{Options: o, title: title, program: program, legs: program.Graph.Legs()}
	if err := program.Graph.CheckDivisors(o.Modulus); err != nil && !program.Graph.IsChain {
		return nil, err
	}
	hopeless := slices.IndexFunc(p.legs, (*graph.Graph).Hopeless)
	if hopeless >= 0 { // the other legs don't matter
		p.legs = p.legs[hopeless : hopeless+1]
	}
	inputBytes := 0.0
	for _, leg := range p.legs {
		best := chooseRounding(job, p.request(leg), candidatesFor(leg, o.Method))
		if !best.Fits() {
			return nil, fault.Invalidf("the method %s doesn't fit this problem: %s", best.Method, best.How)
		}
		p.plans, inputBytes = append(p.plans, best), inputBytes+leg.Region.InputBytes()
		p.add(best.Estimate)
		if hopeless < 0 && !isExtreme(o.Measure) {
			p.bits += cmp.Or(best.Bits, leg.Bits())
		}
	}
	if o.Modulus == 0 && hopeless < 0 {
		var scaling work.Cost
		p.bits, scaling = method.ScalingCost(p.bits, program.Factor)
		p.add(plan.Estimate{Cost: scaling})
	}
	p.planCheck(job)
	p.cost.Bytes += inputBytes
	p.required.Bytes += inputBytes
	return p, job.Err()
}

// request returns the request for the Total of a leg.
func (p *part) request(leg *graph.Graph) *method.Request {
	return &method.Request{Graph: leg, Want: method.Total, Modulus: p.Modulus, Precision: p.precisionFor(leg, len(p.legs))}
}

func (p *part) add(e plan.Estimate) {
	p.cost, p.required = p.cost.Then(e.Cost), p.required.Then(e.Required())
}

// method returns the method of the costliest leg.
func (p *part) method() string {
	return slices.MaxFunc(p.plans, func(a, b method.Plan) int { return cmp.Compare(a.Seconds, b.Seconds) }).Method
}

// afford returns an error unless the part is within the limits.
func (p *part) afford(job work.Job) error {
	err := job.Afford(p.required)
	isOver := func(p method.Plan) bool { return p.Err != nil || job.Afford(p.Required()) != nil }
	if i := slices.IndexFunc(p.plans, isOver); i >= 0 {
		return p.blameValues(cmp.Or(p.plans[i].Err, err))
	}
	if i := slices.IndexFunc(p.check.plans, isOver); i >= 0 {
		return fault.Within("no second method to verify the count is within the limits", cmp.Or(p.check.plans[i].Err, err))
	}
	return err
}

func (p *part) blameValues(err error) error {
	g := &p.program.Graph
	_, over := errors.AsType[*fault.ResourceError](err)
	if over && g.Statistic != nil && g.Best == nil && g.Avoids == nil {
		return fmt.Errorf("%w: %w", ErrManyValues, err)
	}
	return err
}

// run returns the part's result, without its text.
func (p *part) run(job work.Job) (Result, error) {
	tally, err := p.tally(job, p.plans, p.program.Factor)
	if err != nil {
		return Result{}, p.blameValues(err)
	}
	if isExtreme(p.Measure) {
		return p.extremeResult(job, tally)
	}
	return p.resultOf(job, tally)
}

// tally runs some plans, and returns the product of their paths and a factor.
func (p *part) tally(job work.Job, plans []method.Plan, factor []bignum.Power) (tally method.Tally, _ error) {
	var counts []*big.Int
	isRounded := false
	for _, own := range plans {
		job.Advise(own.Advice)
		answer, err := own.Run(shareOf(job, own.Cost, p.cost))
		if err != nil {
			return tally, err
		}
		isRounded = isRounded || answer.Total.IsRounded
		if tally = answer.Total; len(plans) > 1 { // legs have no statistic and no weights
			counts = append(counts, tally.Sum())
		}
	}
	if counts != nil {
		product, err := bignum.Product(job, counts)
		if err != nil {
			return tally, err
		}
		tally = method.TallyOf(product)
	}
	tally.Scale, tally.IsRounded = append(slices.Clip(tally.Scale), factor...), isRounded
	tally.Best = cmp.Or(tally.Best, p.program.Graph.BestValue())
	return tally, nil
}

// resultOf turns the part's tally into its result, and checks that if there is a check.
func (p *part) resultOf(job work.Job, tally method.Tally) (Result, error) {
	byValue := p.Measure == Sum && (p.program.Graph.Statistic != nil || tally.Best != nil)
	result, err := totalOf(job, tally, byValue, p.Modulus)
	result.Method, result.Length, result.Stat = p.method(), p.shortestLength(), tally.Best
	if err != nil || !p.Verify {
		return result, err
	}
	second, err := p.tally(job, p.check.plans, p.check.factor)
	if err == nil {
		err = result.verify(job, second, byValue, p.check.names(), p.checkModulus)
	}
	return result, err
}

func (p *part) shortestLength() *int {
	rules := p.program.Problem.Rules
	if rules == nil || !rules.Shortest && !rules.ThenShortest || p.program.Graph.Unreachable {
		return nil
	}
	return new(p.program.Graph.Last())
}
