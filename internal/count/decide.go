package count

import (
	"math"
	"sort"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
)

// decide settles how the next terms of a series are counted: by a shared pass, or one by one.
func (q *sequence) decide(job work.Job, s *series) {
	q.terms.readAhead(s, job.MaxBytes)
	s.decided, s.pass, s.taken = len(s.ends), nil, 0
	method := q.options.Method
	if len(s.ends) < 2 || method != Auto && method != Sweep && method != Walk {
		return
	}
	if method == Auto && q.isPassFutile(job, s) {
		return
	}
	pass, terms := longestStretch(job, len(s.ends), q.spent, func(terms int) (*sharedPass, work.Cost) {
		if pass := planSharedPass(job, s, terms, q.options); pass != nil {
			return pass, pass.plan.Cost
		}
		return nil, work.Cost{}
	})
	if pass == nil {
		s.decided = min(len(s.ends), max(s.done, 1)) // so that the searches grow rarer
		return
	}
	s.decided = terms
	if method == Auto {
		separately := plan.Estimate{Cost: work.Cost{Seconds: q.oneByOne(job, s, terms, false).Seconds, Bytes: pass.plan.Bytes}}
		if separately.Beats(job, pass.plan.Estimate) {
			return
		}
	}
	// Passes take turns, so that their memory doesn't add up.
	if other := q.running; other != nil && other != s && other.pass != nil && other.pass.begun() && other.pass.finish(job.Part(0)) != nil {
		other.pass = nil
	}
	s.pass, s.job, q.running = pass, job, s
	q.spent += pass.plan.Seconds
}

// isPassFutile reports whether a pass for only the next two terms would take longer than
// counting all those in hand one by one. With many in hand, that spares a slow search.
func (q *sequence) isPassFutile(job work.Job, s *series) bool {
	const manyTerms = 4096
	if len(s.ends) < manyTerms {
		return false
	}
	pass, separately := planSharedPass(job, s, 2, q.options), q.oneByOne(job, s, len(s.ends), false).Seconds
	return pass != nil && 0 < separately && separately < pass.plan.Seconds
}

// longestStretch plans some shared work for as many of the terms in hand as is wise, and
// returns nil if there is none. Work for far more terms would delay the first ones, so it may
// cost only a few times the seconds spent before it. Their sum is then not much above the last.
func longestStretch[T any](job work.Job, inHand int, spent float64, planFor func(terms int) (*T, work.Cost)) (*T, int) {
	const (
		leastBudget  = 0.25 // seconds
		growth       = 8
		finalStretch = 4 // work that finishes all the terms in hand may cost this much more
	)
	within := func(terms int, seconds float64) (*T, work.Cost) {
		planned, cost := planFor(terms)
		if cost.Seconds > seconds || job.Afford(cost) != nil {
			return nil, work.Cost{}
		}
		return planned, cost
	}
	budget := max(leastBudget, growth*spent)
	if planned, _ := within(inHand, finalStretch*budget); planned != nil {
		return planned, inHand
	}
	_, first := within(2, math.MaxFloat64)
	budget = max(budget, growth*first.Seconds)
	// Find the most terms, from 2 up, after which one more would be over the budget.
	terms := sort.Search(inHand, func(terms int) bool {
		if terms < 2 {
			return false
		}
		planned, _ := within(terms+1, budget)
		return planned == nil
	})
	planned, _ := within(terms, budget)
	return planned, terms
}

// oneByOne estimates, from a sample, counting the next so many terms separately. Its Method
// is that of the latest in the sample. It is all zero if one of those is bad input.
func (q *sequence) oneByOne(job work.Job, s *series, terms int, verify bool) (all plan.Count) {
	const mostSamples = 4
	samples := min(terms, mostSamples)
	o := Options{Method: q.options.Method, Measure: q.options.Measure, Modulus: q.options.Modulus, Verify: verify, Limits: q.options.Limits}
	for i := range samples {
		term, err := newQuestion(job, s.specOf((2*i+1)*terms/(2*samples)), o)
		if err != nil {
			return plan.Count{}
		}
		all.Method = term.method()
		all.Seconds += term.secondsAsTerm() * float64(terms) / float64(samples)
	}
	return all
}

// secondsAsTerm adds to a question's time that of planning it, and of compiling its obstacles.
func (q *question) secondsAsTerm() float64 {
	const planSeconds, byteSeconds = 5e-6, 0.5e-9
	return planSeconds + q.cost.Seconds + byteSeconds*q.over[0].graph.Region.InputBytes()
}
