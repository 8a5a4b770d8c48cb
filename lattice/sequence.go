package lattice

import (
	"context"
	"errors"
	"iter"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/series"
)

// Sequence yields what Solve returns for each problem, in order and as soon as it
// is known. An error ends it; the limits hold term by term.
//
// Problems with the same start, steps and Blocked (the same value, not merely an
// equal set) are counted in one pass where that is cheaper. To find them it reads
// ahead in problems, which may be endless; so a Blocked must not change once given.
func Sequence(ctx context.Context, problems iter.Seq[Problem], options ...Option) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		q := &sequence{ctx: ctx, yield: yield}
		err := q.settings.set(options)
		if err == nil && problems != nil {
			next, stop := iter.Pull(problems)
			defer stop()
			q.terms.next = next
			err = q.run()
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Result{}, err)
		}
	}
}

type sequence struct {
	ctx      context.Context
	settings settings
	yield    func(Result, error) bool
	terms    termQueue
	scratch  workspace
	spent    float64 // the estimated seconds of the passes so far
	running  *family // whose pass was the last to start
}

func (q *sequence) run() error {
	for {
		f := q.terms.pop()
		if f == nil {
			return q.terms.err
		}
		result, err := q.solve(f)
		if err != nil {
			return err
		}
		if f.drop(); !q.yield(result, nil) {
			return errStopped
		}
	}
}

// solve counts a family's first term.
func (q *sequence) solve(f *family) (Result, error) {
	job, w := q.settings.job(q.ctx), &q.scratch
	if err := job.Err(); err != nil {
		return Result{}, err
	}
	if f.decided == 0 {
		if err := q.decide(job, f); err != nil {
			return Result{}, err
		}
	}
	if f.pass == nil || q.settings.verify {
		if err := w.route.Set(q.ctx, f.specOf(0)); err != nil {
			return Result{}, err
		}
	}
	if f.pass == nil {
		return w.plan.solve(job, &w.route, &q.settings)
	}
	by := choice{method: walkMethod}
	if f.pass.Sweeps {
		by.method = sweepMethod
	}
	w.plan = plan{legs: append(w.plan.legs[:0], by)}
	if q.settings.verify {
		w.plan.planChecks(job, &w.route, q.settings.modulus)
		if err := w.plan.afford(job); err != nil {
			return Result{}, err
		}
	}
	count, err := f.pass.Take(f.job, f.taken)
	if _, over := errors.AsType[*ResourceError](err); over { // a watched pass grew too large, but the term alone may fit
		f.pass = nil
		return q.solve(f)
	} else if err != nil {
		return Result{}, err
	}
	return w.plan.finish(job, &w.route, &q.settings, Result{Count: count, Method: by.name})
}

// decide settles how a family's next terms are counted. A pass for far more terms
// would delay the first ones, so each may cost a few times all those before it.
// The sum is then not much above the last.
func (q *sequence) decide(job work.Job, f *family) error {
	const leastBudget, growth, finalStretch = 0.25, 8, 4
	forced := q.settings.method
	q.terms.readAhead(f, job.MaxBytes)
	f.decided, f.pass, f.taken = len(f.ends), nil, 0
	if len(f.ends) < 2 || forced == Formula || forced == Sparse {
		return nil
	}
	passFor := func(terms int, seconds float64) *series.Series {
		pass := series.New(job, f.spec, f.ends[:terms], q.settings.modulus, forced != Walk)
		if pass == nil || forced == Sweep && !pass.Sweeps || pass.Estimate.Seconds > seconds || job.Afford(pass.Estimate.Cost) != nil {
			return nil
		}
		return pass
	}
	budget := max(leastBudget, growth*q.spent)
	pass := passFor(f.decided, finalStretch*budget)
	if pass == nil {
		if first := passFor(2, 1e300); first != nil {
			budget = max(budget, growth*first.Estimate.Seconds)
		}
		f.decided = sort.Search(len(f.ends), func(terms int) bool { return terms >= 2 && passFor(terms+1, budget) == nil })
		if pass = passFor(f.decided, budget); pass == nil {
			f.decided = min(len(f.ends), max(f.done, 1)) // so that the searches grow rarer
			return job.Err()
		}
	}
	if forced == Auto && q.oneByOneSeconds(job, f) < pass.Estimate.Seconds {
		return job.Err()
	}
	if q.running != nil && q.running.pass != nil && q.running != f {
		// Passes take turns, so that their memory doesn't add up.
		if err := q.running.pass.Finish(job.Part(0)); err != nil {
			q.running.pass = nil
		}
	}
	f.pass, f.job, q.running, q.spent = pass, job, f, q.spent+pass.Estimate.Seconds
	return job.Err()
}

// oneByOneSeconds estimates, from a sample, the time to count the decided terms separately.
func (q *sequence) oneByOneSeconds(job work.Job, f *family) float64 {
	const samples, planSeconds, byteSeconds = 4, 5e-6, 0.5e-9
	w, seconds := &q.scratch, 0.0
	for i := range samples {
		spec := f.specOf((2*i + 1) * f.decided / (2 * samples))
		if w.route.Set(q.ctx, spec) != nil || w.plan.set(job, &w.route, &settings{method: Auto, modulus: q.settings.modulus}) != nil {
			return 0
		}
		seconds += planSeconds + w.plan.cost.Seconds + byteSeconds*w.route.Legs[0].Region.InputBytes()
	}
	return seconds / samples * float64(f.decided)
}
