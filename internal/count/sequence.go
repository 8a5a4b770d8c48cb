package count

import (
	"context"
	"iter"
	"math"
	"math/big"
	"sort"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/walk"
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
	terms := (&sequence{options: o, terms: termQueue{next: next}}).next
	if o.Measure == Mean || o.Measure == Share {
		terms = newQuotients(ctx, next, o).next
	}
	for {
		result, more, err := terms(ctx)
		if !more || err != nil || !yield(&result) {
			return err
		}
	}
}

type sequence struct {
	options *Options
	terms   termQueue
	counter Counter
	spent   float64 // the estimated seconds of the passes so far
	running *series // whose pass was the last to start
}

// next returns the next term, or false if there is none.
func (q *sequence) next(ctx context.Context) (Result, bool, error) {
	s := q.terms.pop()
	if s == nil {
		return Result{}, false, q.terms.err
	}
	result, err := q.count(q.options.Job(ctx), s)
	if err == nil {
		s.drop()
	}
	return result, true, err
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
	tally, err := s.pass.take(s.job, s.taken)
	if err != nil && job.Err() == nil { // the pass grew too large, or met a bad weight, but the term alone may do
		s.pass = nil
		return q.count(job, s)
	}
	if err != nil {
		return Result{}, err
	}
	return q.termOf(job, s, tally)
}

// termOf checks and prints the next term of a series, which its pass has given.
func (q *sequence) termOf(job work.Job, s *series, tally walk.Tally) (Result, error) {
	g, space := &q.counter.graph, s.pass.space
	isPlain := space.Statistic == nil && space.Weights == nil
	if isPlain && !q.options.Verify {
		result := Result{Count: tally.Between(0, 0), Method: s.pass.plan.Method}
		err := result.finish(job.Part(0), q.options)
		return result, err
	}
	if q.options.Verify {
		if err := g.Set(job.Ctx, usedFor(*s.specOf(0), q.options.Measure), &q.options.Limits); err != nil {
			return Result{}, err
		}
	}
	if isPlain {
		count := tally.Between(0, 0)
		found := func(work.Job) (*big.Int, error) { return count, nil }
		term := schedule{Options: *q.options, legs: []plan.Count{{Method: s.pass.plan.Method, Run: found}}}
		term.planChecks(job, g)
		return term.run(job)
	}
	term := part{Options: *q.options, graph: g, statistic: space.Statistic}
	if term.statistic != nil {
		term.least, term.most = term.statistic.InUnits(s.ranges[0][0], s.ranges[0][1])
	}
	term.planCheck(job)
	if err := term.afford(job); err != nil {
		return Result{}, err
	}
	result, err := term.total(job, tally)
	if err == nil {
		err = result.finish(job, &term.Options)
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
		pass := planSharedPass(job, s.widest(terms), s.ends[:terms], q.options)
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
	seconds := 0.0
	for i := range samples {
		o := Options{Method: Auto, Measure: q.options.Measure, Modulus: q.options.Modulus, Limits: q.options.Limits}
		term, err := newQuestion(job, s.specOf((2*i+1)*s.decided/(2*samples)), o)
		if err != nil {
			return 0
		}
		seconds += planSeconds + term.cost.Seconds + byteSeconds*term.over[0].graph.Region.InputBytes()
	}
	return seconds / samples * float64(s.decided)
}
