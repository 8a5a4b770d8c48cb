package count

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/walk"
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
	r, err := newRows(job, &spec, o)
	adviseOnResidue(err, o, func(o Options) bool {
		p, err := newPart(job, &spec, o, "")
		return err == nil && p.afford(job) == nil
	})
	if err == nil && o.Verify && r.schedule == nil {
		err = r.verify(job)
	}
	if err != nil {
		return err
	}
	err = r.each(job, func(value *big.Rat, result *Result) error {
		err := result.finish(job.Part(0), &o)
		if err == nil && !yield(value, result) {
			return errStopped
		}
		return err
	})
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

var errStopped = errors.New("the caller stopped")

// rows is a part's tally, whose values and counts are made one at a time, since they may be many.
type rows struct {
	*part
	found walk.Tally
	scale bignum.Scale
}

func newRows(job work.Job, spec *problem.Spec, o Options) (*rows, error) {
	p, err := newPart(job, spec, o, "")
	if err == nil {
		err = p.afford(job)
	}
	if err != nil {
		return nil, err
	}
	r := &rows{part: p}
	if p.schedule != nil { // there is no path, which may still be checked
		_, err := p.run(job)
		return r, err
	}
	r.found, err = p.tally(job)
	if err != nil {
		return nil, err
	}
	if last := len(r.found.Values) - 1; last >= 0 {
		largest := r.valueOf(max(r.found.Values[last], -r.found.Values[0]))
		if largest.Cmp(big.NewRat(fault.MaxCoordinate, 1)) > 0 {
			return nil, graph.ErrLargeStatistic
		}
	}
	r.scale, err = bignum.NewScale(job, r.found.Scale)
	return r, err
}

func (r *rows) valueOf(units int) *big.Rat {
	value := new(big.Rat).SetInt64(int64(units))
	if unit := r.statistic.Unit; unit.IsInt() { // which spares a gcd
		value.Num().Mul(value.Num(), unit.Num())
		return value
	}
	return value.Mul(value, r.statistic.Unit)
}

func (r *rows) each(job work.Job, visit func(value *big.Rat, result *Result) error) error {
	for i, ways := range r.found.Ways {
		if ways.Sign() == 0 {
			continue
		}
		result := Result{Count: ways, Method: Walk, Length: shortestLength(r.graph)}
		if r.Verify {
			result.VerifiedBy, result.VerifiedModulo = plainMethod.name, r.checkModulus
		}
		if r.found.Scale != nil {
			count, err := r.scale.Times(job, ways)
			if err != nil {
				return err
			}
			result.set(count)
		}
		if err := cmp.Or(job.Err(), visit(r.valueOf(r.found.Values[i]), &result)); err != nil {
			return err
		}
	}
	return nil
}

func (r *rows) verify(job work.Job) error {
	second, err := r.check.Run(shareOf(job, r.check.Cost, r.cost))
	if err != nil {
		return err
	}
	err = r.each(job, func(value *big.Rat, result *Result) error {
		text := value.RatString()
		defer delete(second, text)
		return fault.Within("for the value "+text, result.compare(second[text]))
	})
	for value, residue := range second {
		if residue != 0 && err == nil {
			err = fmt.Errorf("%w: %s finds paths with the value %s, and %s none", ErrMismatch, plainMethod.name, value, Walk)
		}
	}
	return err
}
