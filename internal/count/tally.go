package count

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/expr"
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
	o.Precision = 0
	p, err := compilePart(job, &spec, o, "")
	if err != nil {
		return err
	}
	r, err := newRows(job, p)
	if err != nil {
		return adviseOnResidue(err, o, func(o Options) bool {
			p, err := newPart(job, p.program, o, "")
			return err == nil && p.afford(job) == nil
		})
	}
	if o.Verify {
		if err := r.verify(job); err != nil {
			return err
		}
	}
	for i, ways := range r.found.Ways {
		if ways.Sign() == 0 {
			continue
		}
		result, err := r.result(job, i)
		if err == nil {
			err = result.finish(job.Part(0), &o)
		}
		if err != nil || !yield(r.found.Value(i), &result) {
			return err
		}
	}
	return nil
}

// rows is a part's tally, whose results are made one at a time, since they may be many.
type rows struct {
	*part
	found method.Tally
	scale bignum.Scale
}

func newRows(job work.Job, p *part) (r *rows, err error) {
	if err := p.afford(job); err != nil {
		return nil, err
	}
	r = &rows{part: p}
	if r.found, err = p.tally(job, p.plans, p.program.Factor); err != nil {
		return nil, p.blameValues(err)
	}
	limit := expr.Bounds{Min: big.NewRat(-fault.MaxCoordinate, 1), Max: big.NewRat(fault.MaxCoordinate, 1)}
	if r.found.Best == nil && len(r.found.Within(limit).Ways) < len(r.found.Ways) {
		return nil, graph.ErrLargeStatistic
	}
	r.scale, err = bignum.NewScale(job, r.found.Scale)
	return r, err
}

// result returns the result for row i, without its text.
func (r *rows) result(job work.Job, i int) (Result, error) {
	result := Result{Count: r.found.Ways[i], Method: r.method(), Length: r.shortestLength(), Stat: r.found.Best}
	if r.Verify {
		result.VerifiedBy, result.VerifiedModulo = r.check.names(), r.checkModulus
	}
	if len(r.found.Scale) > 0 {
		count, err := r.scale.Times(job, result.Count)
		if err != nil {
			return result, err
		}
		result.set(count)
	}
	return result, job.Err()
}

// verify returns an error unless the check finds the same rows.
func (r *rows) verify(job work.Job) error {
	second, err := r.tally(job, r.check.plans, r.check.factor)
	if err != nil {
		return err
	}
	residues := map[string]uint64{}
	for i, ways := range second.Ways {
		residues[second.Value(i).RatString()] = residueOfProduct(ways, second.Scale, r.checkModulus)
	}
	for i := range r.found.Ways {
		result, err := r.result(job, i)
		value := r.found.Value(i).RatString()
		if err := cmp.Or(err, fault.Within("for the value "+value, result.compare(residues[value]))); err != nil {
			return err
		}
		delete(residues, value)
	}
	for value, residue := range residues {
		if residue != 0 {
			return fmt.Errorf("%w: %s finds paths with the value %s, and %s none",
				ErrMismatch, r.check.names(), value, r.method())
		}
	}
	return nil
}
