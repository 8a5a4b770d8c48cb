package count

import (
	"math"
	"sort"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
)

// decide settles how the next terms of a group are counted: by a shared pass, or one by one.
//
// It compares the pass with a sample of the terms, and a sample can mislead, as when most terms are 0 and
// cost nothing. So terms that are counted one by one are charged their own estimates. Once they have cost
// twice what the pass would have, decide is called again. It then skips the test that misled it.
func (q *sequence) decide(job work.Job, g *group) {
	const overdraft = 2 // times the pass, so that a near tie isn't overturned for the last few terms
	q.terms.readAhead(g, job.MaxBytes)
	misled, wasWeighed := g.counting.allowance < 0, g.counting.weighed
	g.counting = batch{left: len(g.terms), allowance: math.Inf(1)}
	g.checking = batch{} // since a check must be independent of what is decided here
	o, candidates := *q.options, methodsFor(q.options.Method)
	o.Verify = false
	if len(g.terms) < 2 || o.Method != Auto && candidates[0].Answers&(method.EachEnd|method.EachBox) == 0 {
		return
	}
	planFor := func(terms int) *sharedPass { return q.planSharedPass(job, g, terms, &o, candidates) }

	if o.Method == Auto && !misled {
		if least := leastSharedSeconds(g, planFor); least > 0 {
			if separately := q.oneByOne(job, g, len(g.terms), false).Seconds; 0 < separately && separately < least {
				g.counting.allowance = overdraft * least
				return
			}
		}
	}

	pass, terms := longestBatch(job, len(g.terms), q.countingSeconds, planFor)
	if pass == nil {
		g.counting.left = min(len(g.terms), max(g.done, 1)) // so that the searches grow rarer
		return
	}
	g.counting.left = terms
	if o.Method == Auto && (!misled || !wasWeighed) {
		separately := work.Cost{Seconds: q.oneByOne(job, g, terms, false).Seconds, Bytes: pass.Bytes}
		if last, err := newQuestion(job, g.specOf(&g.terms[terms-1]), o); err == nil { // which may outweigh all the rest
			separately.Seconds = max(separately.Seconds, last.seconds()+separately.Seconds/2)
		}
		if (plan.Estimate{Cost: separately}).Beats(job, pass.Estimate) {
			g.counting.left = min(len(g.terms), max(terms, g.done)) // so that the searches grow rarer
			g.counting.allowance = overdraft * pass.Seconds * float64(g.counting.left) / float64(terms)
			g.counting.weighed = true
			return
		}
	}
	// Passes take turns, so that their memory doesn't add up.
	if other := q.running; other != nil && other != g && other.counting.pass != nil && other.counting.pass.atEnd != nil {
		other.counting.pass.finish(job.Part(0), other)
	}
	g.counting.pass, q.running = pass, g
	q.countingSeconds += pass.Seconds
}

// leastSharedSeconds returns a rough lower bound on the time of a shared pass, with the search for its batch. With many
// terms in hand, or many steps, that search is slow, and decide skips it if counting the terms one by one is quicker
// than this bound. The bound is 0 if the search is quick.
func leastSharedSeconds(g *group, planFor func(terms int) *sharedPass) (seconds float64) {
	const manyTerms, manySteps, searchSeconds = 4096, 256, 400e-6 // for each step
	if steps := len(g.spec.Steps); steps >= manySteps {
		seconds = searchSeconds * float64(steps)
		if whole := planFor(len(g.terms)); whole != nil { // which may need no search
			seconds = min(seconds, whole.Seconds)
		}
	}
	if len(g.terms) >= manyTerms {
		if pass := planFor(2); pass != nil {
			seconds = max(seconds, pass.Seconds)
		}
	}
	return seconds
}

// worthSharing reports whether one shared check should replace the terms' own checks. A term's own check is more
// independent, so it is preferred until it is much slower, and slow enough to notice. Tests force the answer.
var worthSharing = func(ownSeconds, sharedSeconds float64) bool {
	const slower, unnoticedSeconds = 2, 0.02
	return ownSeconds > max(slower*sharedSeconds, unnoticedSeconds)
}

// decideCheck settles how the next terms of a group are checked.
func (q *sequence) decideCheck(job work.Job, g *group) {
	inHand := g.counting.left
	g.checking = batch{left: inHand}
	if inHand < 2 {
		return
	}
	o := *q.options
	o.pickCheckModulus()
	o.Modulus = o.checkModulus
	alone := q.oneByOne(job, g, inHand, false)
	var candidates []*method.Method // besides the plain DP, which alone checks the compiling of rules
	if g.counting.pass == nil && !g.spec.HasRules() {
		candidates = independentOf(alone.Method)
	}
	pass, terms := longestBatch(job, inHand, q.checkingSeconds, func(terms int) *sharedPass {
		return q.planSharedPass(job, g, terms, &o, candidates)
	})
	if pass == nil {
		g.checking.left = min(inHand, max(g.done, 1)) // so that the searches grow rarer
		return
	}
	g.checking.left = terms
	q.checkingSeconds += pass.Seconds
	if terms < inHand {
		alone = q.oneByOne(job, g, terms, false)
	}
	if worthSharing(q.oneByOne(job, g, terms, true).Seconds-alone.Seconds, pass.Seconds) {
		g.checking.pass = pass
	}
}

// longestBatch plans a pass for as many of the terms in hand as is wise, and returns nil if there is none.
// A pass for far more terms would delay the first ones, so it may cost only a few times the seconds
// spent before it. The sum of all the passes is then not much above the last.
func longestBatch(job work.Job, inHand int, spent float64, planFor func(terms int) *sharedPass) (*sharedPass, int) {
	const (
		leastBudget  = 0.25 // seconds
		growth       = 8
		finalBatch   = 4 // a pass that finishes all the terms in hand may cost this much more
		quickSeconds = 4 // or this, since a shorter pass before it would add a noticeable share
	)
	within := func(terms int, seconds float64) *sharedPass {
		if pass := planFor(terms); pass != nil && pass.Seconds <= seconds && job.Afford(pass.Cost) == nil {
			return pass
		}
		return nil
	}
	budget := max(leastBudget, growth*spent)
	if pass := within(inHand, max(finalBatch*budget, quickSeconds)); pass != nil {
		return pass, inHand
	}
	if first := within(2, math.MaxFloat64); first != nil {
		budget = max(budget, growth*first.Seconds)
	}
	// Find the most terms, from 2 up, after which one more would be over the budget.
	terms := sort.Search(inHand, func(terms int) bool { return terms >= 2 && within(terms+1, budget) == nil })
	return within(terms, budget), terms
}

// oneByOne estimates, from a sample, the time of counting a group's next terms separately. The result's Method is the
// method of the last term in the sample. The result is all zero if a sampled term is bad input.
func (q *sequence) oneByOne(job work.Job, g *group, terms int, verify bool) (all plan.Count) {
	const mostSamples = 4
	samples, o := min(terms, mostSamples), *q.options
	o.Verify, o.Decimal = verify, false
	for i := range samples {
		place := (2*i + 1) * terms / (2 * samples)
		if terms >= 2*samples*samples { // take each remainder once, since often every second term is 0
			place += i - place%samples
		}
		term, err := newQuestion(job, g.specOf(&g.terms[place]), o)
		if err != nil {
			return plan.Count{}
		}
		if !term.over[0].legs[0].Hopeless() || all.Method == "" {
			all.Method = term.method()
		}
		all.Seconds += term.seconds() * float64(terms) / float64(samples)
	}
	return all
}
