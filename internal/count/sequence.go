package count

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"sort"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Sequence counts each problem in turn, and yields its result as soon as it is
// known. It stops at the first error, which it returns, or when yield returns false.
//
// Problems that differ only in their ends make a series. One pass to the furthest
// end goes by all the others: the paths to (n,n) for every n up to 1,000 cost as
// much as those to (1000,1000) alone. The problems may be endless, so it reads
// ahead only so far, and starts a longer pass when one has run out.
func Sequence(ctx context.Context, specs iter.Seq[problem.Spec], o *Options, yield func(*Result) bool) error {
	next, stop := iter.Pull(specs)
	defer stop()
	q := &sequence{options: o, terms: termQueue{next: next}}
	for s := q.terms.pop(); s != nil; s = q.terms.pop() {
		result, err := q.count(o.Job(ctx), s)
		if err != nil {
			return err
		}
		s.drop()
		if !yield(&result) {
			return nil
		}
	}
	return q.terms.err
}

type sequence struct {
	options *Options
	terms   termQueue
	counter Counter
	spent   float64 // the estimated seconds of the passes so far
	running *series // whose pass was the last to start
}

// count counts the next term of a series.
func (q *sequence) count(job work.Job, s *series) (result Result, err error) {
	if s.decided == 0 && job.Err() == nil {
		q.decide(job, s)
	}
	if err := job.Err(); err != nil {
		return Result{}, err
	}
	if s.pass == nil {
		err = q.counter.Count(job.Ctx, s.specOf(0), q.options, &result)
		return result, err
	}
	outgrown := false
	take := func(work.Job) (*big.Int, error) {
		count, err := s.pass.take(s.job, s.taken)
		_, outgrown = errors.AsType[*fault.ResourceError](err)
		return count, err
	}
	term := schedule{Options: *q.options, legs: []plan.Count{{Method: s.pass.plan.Method, Run: take}}}
	if term.Verify {
		if err := q.counter.graph.Set(job.Ctx, s.specOf(0), &q.options.Limits); err != nil {
			return Result{}, err
		}
		term.planChecks(job, &q.counter.graph)
	}
	result, err = term.run(job)
	if outgrown { // a watched pass grew too large, but the term alone may fit
		s.pass = nil
		return q.count(job, s)
	}
	return result, err
}

// decide settles how the next terms of a series are counted: by a shared pass, or one by one.
func (q *sequence) decide(job work.Job, s *series) {
	q.terms.readAhead(s, job.MaxBytes)
	s.decided, s.pass, s.taken = len(s.ends), nil, 0
	method := q.options.Method
	if len(s.ends) < 2 || method != Auto && method != Sweep && method != Walk {
		return
	}
	pass := q.longestPass(job, s)
	if pass == nil {
		s.decided = min(len(s.ends), max(s.done, 1)) // so that the searches grow rarer
		return
	}
	s.decided = len(pass.ends)
	oneByOne := pass.plan // only its time is compared, and it is never run
	if method == Auto {
		oneByOne.Method, oneByOne.Watched, oneByOne.Seconds = "", false, q.oneByOneSeconds(job, s)
	}
	if plan.Best(job, pass.plan, oneByOne).Method == "" {
		return
	}
	// Passes take turns, so that their memory doesn't add up.
	if other := q.running; other != nil && other != s && other.pass != nil && other.pass.finish(job.Part(0)) != nil {
		other.pass = nil
	}
	s.pass, s.job, q.running = pass, job, s
	q.spent += pass.plan.Seconds
}

// longestPass plans a pass for as many of the next terms as is wise, or returns nil.
// A pass for far more terms would delay the first ones, so each may cost only a
// few times all those before it. Their sum is then not much above the last.
func (q *sequence) longestPass(job work.Job, s *series) *sharedPass {
	const (
		leastBudget  = 0.25 // seconds
		growth       = 8
		finalStretch = 4 // a pass that finishes all the terms in hand may cost this much more
	)
	passFor := func(terms int, seconds float64) *sharedPass {
		pass := planSharedPass(job, s.spec, s.ends[:terms], q.options)
		if pass == nil || pass.plan.Seconds > seconds || job.Afford(pass.plan.Cost) != nil {
			return nil
		}
		return pass
	}
	budget := max(leastBudget, growth*q.spent)
	if pass := passFor(len(s.ends), finalStretch*budget); pass != nil {
		return pass
	}
	if first := passFor(2, math.MaxFloat64); first != nil {
		budget = max(budget, growth*first.plan.Seconds)
	}
	// Find the most terms, from 2 up, after which one more would be over the budget.
	terms := sort.Search(len(s.ends), func(terms int) bool { return terms >= 2 && passFor(terms+1, budget) == nil })
	return passFor(terms, budget)
}

// oneByOneSeconds estimates, from a sample, the time to count the decided terms separately.
func (q *sequence) oneByOneSeconds(job work.Job, s *series) float64 {
	const samples, planSeconds, byteSeconds = 4, 5e-6, 0.5e-9 // each term plans, and compiles its obstacles
	g, seconds := &q.counter.graph, 0.0
	for i := range samples {
		if g.Set(job.Ctx, s.specOf((2*i+1)*s.decided/(2*samples)), &q.options.Limits) != nil {
			return 0
		}
		term, err := newSchedule(job, g, Options{Method: Auto, Modulus: q.options.Modulus})
		if err != nil {
			return 0
		}
		seconds += planSeconds + term.cost.Seconds + byteSeconds*g.Region.InputBytes()
	}
	return seconds / samples * float64(s.decided)
}
