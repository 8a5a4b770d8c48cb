package count

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// schedule is all the work of one count, in order: the legs, the checks, the printing.
type schedule struct {
	Options
	legs     []plan.Count // whose product is the count
	hopeless bool         // a glance shows that it is 0, so no leg is run
	bits     float64      // of the exact count
	printing work.Cost
	checks   []plan.Count // whose product is the count modulo checkModulus

	cost     work.Cost // of all of it
	required work.Cost // what is held against the limits
}

func newSchedule(job work.Job, g *graph.Graph, o Options) (*schedule, error) {
	s := &schedule{Options: o, hopeless: g.Hopeless()}
	if !s.hopeless && g.IsWeighted() {
		return nil, errors.New("a graph with weights needs a tally, and not a schedule") // no input leads here
	}
	inputBytes := 0.0
	for _, leg := range g.Legs() {
		p, err := choose(job, leg, o.Method, o.Modulus)
		if err != nil {
			return nil, err
		}
		s.legs, s.bits = append(s.legs, p), s.bits+cmp.Or(p.Bits, leg.Bits())
		inputBytes += leg.Region.InputBytes()
		if !s.hopeless {
			s.add(p.Estimate)
		}
	}
	if o.Decimal && o.Modulus == 0 && !s.hopeless {
		s.printing = bignum.DecimalCost(s.bits, job.Threads)
		s.add(plan.Estimate{Cost: s.printing})
	}
	if o.Verify {
		s.planChecks(job, g)
	}
	s.cost.Bytes += inputBytes
	s.required.Bytes += inputBytes
	return s, job.Err()
}

func (s *schedule) add(e plan.Estimate) {
	s.cost, s.required = s.cost.Then(e.Cost), s.required.Then(e.Required())
}

const noSecondMethod = "no second method to verify the count is within the limits"

// afford returns an error unless the schedule is within the limits.
func (s *schedule) afford(job work.Job) error {
	err := job.Afford(s.required)
	if err == nil {
		return nil
	}
	for _, leg := range s.legs {
		if leg.Err != nil || job.Afford(leg.Required()) != nil {
			return cmp.Or(leg.Err, err)
		}
	}
	for _, check := range s.checks {
		if job.Afford(check.Required()) != nil {
			return fault.Within(noSecondMethod, cmp.Or(check.Err, err))
		}
	}
	return err
}

// method returns the method of the costliest leg.
func (s *schedule) method() string {
	return slices.MaxFunc(s.legs, func(a, b plan.Count) int { return cmp.Compare(a.Seconds, b.Seconds) }).Method
}

func (s *schedule) run(job work.Job) (Result, error) {
	if err := s.afford(job); err != nil {
		return Result{}, err
	}
	legs := s.legs
	if s.hopeless {
		legs = []plan.Count{noPath}
	}
	count, err := s.multiply(job, legs, s.Modulus)
	if err != nil {
		return Result{}, err
	}
	result := Result{Count: count, Method: s.method()}
	if s.Verify {
		err = s.verify(job, &result)
	}
	if err == nil {
		err = result.finish(shareOf(job, s.printing, s.cost), &s.Options)
	}
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

// multiply runs some plans, and returns the product of their counts.
func (s *schedule) multiply(job work.Job, plans []plan.Count, modulus uint64) (*big.Int, error) {
	var counts []*big.Int
	for _, p := range plans {
		count, err := p.Run(shareOf(job, p.Cost, s.cost))
		if err != nil || len(plans) == 1 {
			return count, err
		}
		counts = append(counts, count)
	}
	product, err := bignum.Product(job, counts)
	if err != nil {
		return nil, err
	}
	return modular.Reduce(product, modulus), nil
}
