package count

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Tally yields in order each value of a problem's statistic whose count isn't 0, until yield
// returns false. With o.Verify, all of them are checked before the first is given.
func Tally(job work.Job, spec problem.Spec, o Options, yield func(value *big.Rat, r *Result) bool) error {
	if len(spec.Stats) == 0 {
		return fault.Invalidf("%w to tally", ErrNoStatistic)
	}
	spec.Use, o.Measure = problem.Tallied, ""
	values, results, err := tallyRows(job, &spec, o)
	adviseOnResidue(err, o, func(o Options) bool {
		p, err := newPart(job, &spec, o, "")
		return err == nil && p.afford(job) == nil
	})
	for i := 0; i < len(values) && err == nil; i++ {
		err = cmp.Or(results[i].finish(job.Part(0), &o), job.Err())
		if err == nil && !yield(values[i], &results[i]) {
			break
		}
		results[i] = Result{}
	}
	return err
}

func tallyRows(job work.Job, spec *problem.Spec, o Options) (values []*big.Rat, results []Result, err error) {
	p, err := newPart(job, spec, o, "")
	if err == nil {
		err = p.afford(job)
	}
	if err != nil {
		return nil, nil, err
	}
	if p.schedule != nil { // there is no path, which may still be checked
		_, err := p.run(job)
		return nil, nil, err
	}
	tally, err := p.tally(job)
	if err != nil {
		return nil, nil, err
	}
	scale, err := bignum.NewScale(job, tally.Scale)
	limit := big.NewRat(fault.MaxCoordinate, 1)
	for i := 0; i < len(tally.Values) && err == nil; i++ {
		value, result := big.NewRat(int64(tally.Values[i]), 1), Result{Count: tally.Ways[i], Method: Walk, Length: shortestLength(p.graph)}
		if result.Count.Sign() == 0 {
			continue
		}
		if new(big.Rat).Abs(value.Mul(value, p.statistic.Unit)).Cmp(limit) > 0 {
			return nil, nil, graph.ErrLargeStatistic
		}
		if tally.Scale != nil {
			var count *big.Rat
			count, err = scale.Times(job, result.Count)
			result.set(cmp.Or(count, new(big.Rat)))
		}
		values, results = append(values, value), append(results, result)
	}
	if err == nil && o.Verify {
		err = p.checkRows(job, values, results)
	}
	return values, results, err
}

func (p *part) checkRows(job work.Job, values []*big.Rat, results []Result) error {
	second, err := p.check.Run(shareOf(job, p.check.Cost, p.cost))
	for i := 0; i < len(values) && err == nil; i++ {
		value := values[i].RatString()
		results[i].VerifiedBy, results[i].VerifiedModulo = plainMethod.name, p.checkModulus
		err = fault.Within("for the value "+value, results[i].compare(second[value]))
		delete(second, value)
	}
	for value, residue := range second {
		if residue != 0 && err == nil {
			err = fmt.Errorf("%w: %s finds paths with the value %s, and %s none", ErrMismatch, plainMethod.name, value, Walk)
		}
	}
	return err
}
