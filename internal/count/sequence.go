package count

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/modular"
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
	ctx = withMemo(ctx, o)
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

// withMemo lets residues share their factorials, in a small part of the memory.
func withMemo(ctx context.Context, o *Options) context.Context {
	const part = 8
	if o.Modulus == 0 {
		return ctx
	}
	return modular.WithMemo(ctx, o.Modulus, cmp.Or(o.Job(ctx).MaxBytes/part, math.Inf(1)))
}

type sequence struct {
	options  *Options
	terms    termQueue
	counter  Counter
	spent    float64 // the estimated seconds of the passes so far
	checking float64 // likewise of the shared checks
	running  *series // whose pass was the last to start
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
func (q *sequence) count(job work.Job, s *series) (Result, error) {
	if err := q.settle(job, s); err != nil {
		return Result{}, err
	}
	if s.check == nil {
		return q.countWith(job, s, q.options)
	}
	bare := *q.options
	bare.Verify, bare.Decimal = false, false
	result, err := q.countWith(job, s, &bare)
	if err != nil {
		return Result{}, err
	}
	checked, err := s.check.verify(job, s, &result)
	if err == nil && !checked {
		return q.countWith(job, s, q.options)
	}
	if err == nil {
		err = result.finish(job.Part(0), q.options)
	}
	return result, err
}

// settle decides how the next term of a series is counted and checked, unless that is done.
func (q *sequence) settle(job work.Job, s *series) error {
	if s.decided == 0 && job.Err() == nil {
		q.decide(job, s)
	}
	if s.checked == 0 && q.options.Verify && job.Err() == nil {
		q.decideCheck(job, s)
	}
	return job.Err()
}

// countWith counts the next term of a series in the way that is decided.
func (q *sequence) countWith(job work.Job, s *series, o *Options) (result Result, err error) {
	if s.pass == nil {
		err = q.counter.Count(job.Ctx, s.specOf(0), o, &result)
		return result, err
	}
	tally, err := s.pass.take(s.job, s.taken)
	if err != nil && job.Err() == nil { // the pass grew too large, or met a bad weight, but the term alone may do
		s.pass = nil
		return q.countWith(job, s, o)
	}
	if err != nil {
		return Result{}, err
	}
	return q.termOf(job, s, tally, o)
}

// termOf checks and prints the next term of a series, which its pass has given.
func (q *sequence) termOf(job work.Job, s *series, tally walk.Tally, o *Options) (Result, error) {
	g, space := &q.counter.graph, s.pass.space
	g.ForCounting = true
	isPlain := s.pass.isPlain
	if isPlain && !o.Verify {
		result := Result{Count: tally.Between(0, 0), Method: s.pass.plan.Method}
		err := result.finish(job.Part(0), o)
		return result, err
	}
	if o.Verify {
		if err := g.Set(job.Ctx, usedFor(*s.specOf(0), o.Measure), &o.Limits); err != nil {
			return Result{}, err
		}
	}
	if isPlain {
		count := tally.Between(0, 0)
		found := func(work.Job) (*big.Int, error) { return count, nil }
		term := schedule{Options: *o, legs: []plan.Count{{Method: s.pass.plan.Method, Run: found}}}
		term.planChecks(job, g)
		return term.run(job)
	}
	term := part{Options: *o, graph: g, statistic: space.Statistic}
	if term.statistic != nil {
		term.least, term.most = term.statistic.InUnits(s.statRange())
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
