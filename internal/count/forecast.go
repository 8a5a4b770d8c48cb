package count

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// ExplainSequence makes the decisions that Sequence would, and counts nothing.
func ExplainSequence(ctx context.Context, specs iter.Seq[problem.Spec], o *Options) (Explanation, error) {
	const patience = 3 * time.Second // the terms may be endless
	next, stop := iter.Pull(specs)
	defer stop()
	ctx = withMemo(ctx, o)
	sequences := []*sequence{newSequence(ctx, next, o)}
	if o.Measure == Mean || o.Measure == Share {
		q := newQuotients(ctx, next, o)
		sequences = []*sequence{q.dividends, q.divisors}
	}
	var f forecast
	more := true
	for deadline := time.Now().Add(patience); more && time.Now().Before(deadline); {
		for _, q := range sequences {
			var err error
			if more, err = f.add(q.options.Job(ctx), q); err != nil {
				return Explanation{}, err
			}
		}
	}
	return f.explanation(more)
}

// A forecast is the work of a sequence's terms, added up by its kind.
type forecast struct {
	kinds   []*kindOfWork
	refusal error // of the first term that is seen to be over a limit
}

type kindOfWork struct {
	method, how string
	terms       int
	work.Cost
}

func (f *forecast) record(method, how string, terms int, cost work.Cost) {
	i := slices.IndexFunc(f.kinds, func(k *kindOfWork) bool { return k.method == method && k.how == how })
	if i < 0 {
		i, f.kinds = len(f.kinds), append(f.kinds, &kindOfWork{method: method, how: how})
	}
	f.kinds[i].terms, f.kinds[i].Cost = f.kinds[i].terms+terms, f.kinds[i].Then(cost)
}

// add adds a sequence's next term, or returns false if there is none. The first term of a
// batch stands for all of it.
func (f *forecast) add(job work.Job, q *sequence) (bool, error) {
	g := q.terms.pop()
	if g == nil {
		return false, q.terms.err
	}
	newCount, newCheck := g.counting.left == 0, g.checking.left == 0 && q.options.Verify
	err := q.settle(job, g)
	if pass, terms := g.counting.pass, g.counting.left; newCount && pass != nil {
		f.record(pass.Method, "in shared passes", terms, pass.Then(pass.termsCost(job, terms, q.options)))
	} else if newCount && err == nil {
		err = f.addSample(job, q, g, terms, false)
	}
	if pass, terms := g.checking.pass, g.checking.left; newCheck && pass != nil {
		f.record("check", "by "+pass.Method+", in shared passes", terms, pass.Cost)
	} else if newCheck && err == nil {
		err = f.addSample(job, q, g, terms, true)
	}
	g.drop()
	return true, err
}

// addSample adds the cost of counting a group's next terms one by one, or of checking them. If the terms are many, it
// plans only a sample, in which each term stands for all the terms since the previous sampled one.
func (f *forecast) addSample(job work.Job, q *sequence, g *group, terms int, checking bool) error {
	const mostSamples = 64
	samples, done := min(terms, mostSamples), 0
	for i := range samples {
		upTo, o := (i+1)*terms/samples, *q.options
		o.Verify = false
		term, err := newQuestion(job, g.specOf(&g.terms[upTo-1]), o)
		if err != nil {
			return err
		}
		method, how, seconds := term.method(), "one by one", term.seconds()
		if checking {
			o.Verify = true
			if term, err = newQuestion(job, g.specOf(&g.terms[upTo-1]), o); err != nil {
				return err
			}
			method, seconds = "check", max(term.seconds()-seconds, 0)
		}
		if err := term.afford(job); f.refusal == nil && err != nil {
			f.refusal = fmt.Errorf("for one of the terms, %w", err)
		}
		f.record(method, how, upTo-done, work.Cost{Seconds: seconds * float64(upTo-done), Bytes: term.cost.Bytes})
		done = upTo
	}
	return nil
}

// termsCost estimates handing out so many terms of a pass, with their text. It takes the
// average term to be half as long as the last.
func (s *sharedPass) termsCost(job work.Job, terms int, o *Options) work.Cost {
	const termSeconds = 3e-6
	seconds := termSeconds
	if o.Decimal && o.Modulus == 0 {
		seconds += bignum.DecimalCost(s.bits/2, job.Threads).Seconds
	}
	return work.Cost{Seconds: seconds * float64(terms)}
}

func (f *forecast) explanation(cutShort bool) (Explanation, error) {
	var text strings.Builder
	t := costTable{tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)}
	fmt.Fprintln(t, "method\ttime\tmemory\tterms")
	var total work.Cost
	costliest := &kindOfWork{method: Auto, Cost: work.Cost{Seconds: -1}}
	for _, k := range f.kinds {
		t.row(k.method, k.Cost, fmt.Sprintf("%d, %s", k.terms, k.how))
		total = total.Then(k.Cost)
		if k.method != "check" && k.Seconds > costliest.Seconds {
			costliest = k
		}
	}
	if cutShort {
		fmt.Fprintln(t, "These are only the first terms. The rest were too many to look at.")
	}
	err := t.Flush()
	return conclude(&text, costliest.method, total, !cutShort, f.refusal), err
}
