package count

import (
	"errors"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// This file plans the counts of which only the leading digits are wanted.

// precisionFor returns the Precision to request for a graph whose count is one of several factors of a result. It is 0,
// which is exact, for a check, and for a sum over the values of a statistic, which may cancel. A quotient needs no more
// precision than its parts have, since both err on the same side.
func (o *Options) precisionFor(g *graph.Graph, factors int) int {
	if o.Precision == 0 || o.Modulus != 0 || o.Verify || o.Measure == Sum && g.Statistic != nil {
		return 0
	}
	return o.Precision + 2*bits.Len(uint(factors-1))
}

// chooseRounding is choose for a Total or EachEnd that may be rounded. Whenever the chosen method finds that it was
// Imprecise, the planner chooses again with what that has shown. Each time the Deficit is greater, so rounding
// soon costs as much as an exact count.
func chooseRounding(job work.Job, r *method.Request, candidates []*method.Method) method.Plan {
	chosen := choose(job, r, candidates)
	if r.Precision == 0 || !chosen.Fits() {
		return chosen
	}
	current, answer := chosen, method.Answer{}
	// settle runs the current plan unless it has begun, and then reads its answer. It repeats that with new plans.
	settle := func(job work.Job, hasBegun bool, read func() error) (err error) {
		for ; ; hasBegun = false {
			if !hasBegun {
				answer, err = current.Run(job)
			}
			if err == nil {
				err = read()
			}
			imprecise, isImprecise := errors.AsType[*method.Imprecise](err)
			if !isImprecise {
				return err
			}
			r.Deficit = imprecise.Deficit
			current = choose(job, r, candidates)
			if err := job.Afford(current.Required()); err != nil {
				return err
			}
		}
	}
	chosen.Run = func(job work.Job) (method.Answer, error) {
		err := settle(job, false, func() error { return nil })
		return method.Answer{Total: answer.Total, AtEnd: func(job work.Job, end int) (tally method.Tally, err error) {
			err = settle(job, true, func() (err error) {
				tally, err = answer.AtEnd(job, end)
				return err
			})
			return tally, err
		}}, err
	}
	return chosen
}
