package count

import (
	"cmp"
	"context"
	"iter"
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Sequence counts each problem in turn, and yields its result as soon as it is
// known. It stops at the first error, which it returns, or when yield returns false.
//
// Problems that differ only in their ends make a group. One pass to the furthest
// end goes by all the others: the paths to (n,n) for every n up to 1,000 cost as
// much as those to (1000,1000) alone. The problems may be endless, so it reads
// ahead only so far, and starts a longer pass when one has run out.
func Sequence(ctx context.Context, specs iter.Seq[problem.Spec], o *Options, yield func(*Result) bool) error {
	next, stop := iter.Pull(specs)
	defer stop()
	ctx = withMemo(ctx, o)
	terms := newSequence(ctx, next, o).next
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

// A sequence counts the terms that its queue reads.
type sequence struct {
	options *Options
	terms   termQueue
	counter Counter

	countingSeconds, checkingSeconds float64 // of the shared passes so far, by estimate
	running                          *group  // whose pass was the last to be chosen
}

func newSequence(ctx context.Context, next func() (problem.Spec, bool), o *Options) *sequence {
	if o.Verify { // its passes are planned without the check, which needs exact counts
		o = new(*o)
		o.Precision = 0
	}
	return &sequence{options: o, terms: termQueue{next: next, comparer: &comparer{ctx: ctx, options: o}}}
}

// next returns the next term, or false if there is none.
func (q *sequence) next(ctx context.Context) (Result, bool, error) {
	g := q.terms.pop()
	if g == nil {
		return Result{}, false, q.terms.err
	}
	job := q.options.Job(ctx)
	if err := q.settle(job, g); err != nil {
		return Result{}, true, err
	}
	result, err := q.countAndCheck(job, g)
	g.drop()
	return result, true, err
}

// settle decides how the next term of a group is counted and checked, unless that is done.
func (q *sequence) settle(job work.Job, g *group) error {
	if (g.counting.left == 0 || g.counting.allowance < 0) && job.Err() == nil {
		q.decide(job, g)
	}
	if g.checking.left == 0 && q.options.Verify && job.Err() == nil {
		q.decideCheck(job, g)
	}
	return job.Err()
}

// countAndCheck counts the next term of a group, and checks it by the shared check if that can.
func (q *sequence) countAndCheck(job work.Job, g *group) (Result, error) {
	check := g.checking.pass
	if check == nil || g.terms[0].given != nil {
		return q.count(job, g, q.options)
	}
	bare := *q.options
	bare.Verify, bare.Decimal = false, false
	result, err := q.count(job, g, &bare)
	if err != nil {
		return Result{}, err
	}
	if check.Method != plainName && methodsFor(check.Method)[0].Kernels&methodsFor(result.Method)[0].Kernels != 0 {
		return q.count(job, g, q.options)
	}
	second, err := check.take(g)
	if err != nil { // the check outgrew a limit, but the term's own may do
		g.checking.pass = nil
		return q.count(job, g, q.options)
	}
	if err := result.verify(job, second, check.byValue, check.Method, check.modulus); err != nil {
		return Result{}, err
	}
	err = result.finish(job.Part(0), q.options)
	return result, err
}

// count counts the next term of a group in the way that is decided, with a check of its own if the options say so.
func (q *sequence) count(job work.Job, g *group, o *Options) (result Result, err error) {
	pass := g.counting.pass
	if pass == nil || !q.serves(pass, g, &g.terms[0]) {
		err = q.counter.Count(job.Ctx, g.specOf(&g.terms[0]), o, &result)
		g.counting.allowance -= result.seconds
		return result, err
	}
	tally, err := pass.take(g)
	switch {
	case err != nil && job.Err() == nil: // the pass grew too large, or met a bad weight, but the term alone may do
		g.counting.pass = nil
		return q.count(job, g, o)
	case err != nil:
		return Result{}, err
	case o.Verify:
		result, err = q.checkedResult(job, g, tally, o)
	default:
		result, err = totalOf(job, tally, pass.byValue, o.Modulus)
		result.Method = pass.Method
	}
	if err != nil {
		return Result{}, err
	}
	err = result.finish(job.Part(0), o)
	return result, err
}

// checkedResult gives the next term of a group a check of its own, and turns its tally into its result.
func (q *sequence) checkedResult(job work.Job, g *group, tally method.Tally, o *Options) (Result, error) {
	program, spec := &q.counter.program, usedFor(*g.specOf(&g.terms[0]), o.Measure)
	if err := program.Set(job.Ctx, spec, compile.ForCounting, &o.Limits); err != nil {
		return Result{}, err
	}
	p := &part{Options: *o, program: program, legs: program.Graph.Legs()}
	p.plans = []method.Plan{{Method: g.counting.pass.Method}} // which the check must be independent of
	p.planCheck(job)
	if err := p.afford(job); err != nil {
		return Result{}, err
	}
	return p.resultOf(job, tally)
}
