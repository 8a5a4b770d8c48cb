package count

import (
	"context"

	"github.com/latticepath/latticepath/internal/model/problem"
)

// quotients is a sequence of means or of shares. The dividends make one sequence and the
// divisors another, so that each can share its passes.
type quotients struct {
	options             *Options
	read                func() (problem.Spec, bool)
	dividends, divisors *sequence
	waiting             [2][]problem.Spec // for each of those: read for the other, and not yet for it
}

func newQuotients(ctx context.Context, read func() (problem.Spec, bool), o *Options) *quotients {
	q := &quotients{options: o, read: read}
	newSide := func(side int, measure string) *sequence {
		own := *o
		own.Measure, own.Among, own.Decimal, own.MaxBytes = measure, "", false, o.Job(ctx).MaxBytes/2
		own.CountIsMeant = true
		return newSequence(ctx, func() (problem.Spec, bool) { return q.specFor(side) }, &own)
	}
	q.dividends, q.divisors = newSide(0, dividendOf(o.Measure)), newSide(1, "")
	return q
}

func (q *quotients) specFor(side int) (problem.Spec, bool) {
	if len(q.waiting[side]) == 0 {
		spec, more := q.read()
		if more {
			q.dividends.terms.err = checkMeasure(&spec, q.options, true)
		}
		if !more || q.dividends.terms.err != nil {
			q.read = func() (problem.Spec, bool) { return problem.Spec{}, false }
			return spec, false
		}
		spec = spec.Clone()
		q.waiting[0], q.waiting[1] = append(q.waiting[0], spec), append(q.waiting[1], divisorOf(spec, q.options))
	}
	spec := q.waiting[side][0]
	q.waiting[side] = q.waiting[side][1:]
	return spec, true
}

// next is as for a sequence.
func (q *quotients) next(ctx context.Context) (Result, bool, error) {
	result, more, err := q.dividends.next(ctx)
	if !more || err != nil {
		return Result{}, more, err
	}
	divisor, _, err := q.divisors.next(ctx)
	if err != nil {
		return Result{}, true, blameDivisor(err, q.options.Measure)
	}
	job := q.options.Job(ctx).Part(0)
	if err := result.divide(job, divisor, q.options); err != nil {
		return Result{}, true, err
	}
	err = result.finish(job, q.options)
	return result, true, err
}
