package lattice

import (
	"context"
	"iter"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Plan is what Solve would do, by estimate.
type Plan struct {
	Method  Method
	Seconds float64
	Bytes   float64 // the peak of a process that does nothing else

	text string
}

// String describes each method's fit and cost, and the choice, for people.
func (p Plan) String() string { return p.text }

// Explain plans a count with the same options, and counts nothing. A problem
// that is over a limit, or a forced method's cost, is no error.
func Explain(ctx context.Context, p Problem, options ...Option) (Plan, error) {
	var s settings
	if err := s.set(ctx, options); err != nil {
		return Plan{}, err
	}
	e, err := count.Explain(s.Job(ctx), p.fill(new(problem.Spec)), s.Options)
	return Plan{Method: Method(e.Method), Seconds: e.Seconds, Bytes: e.Bytes, text: e.Text}, err
}

// ExplainSequence is Explain for all the terms of a Sequence. The plan's Method is that of
// the costliest. It looks at terms for a few seconds at most, and its text says if it has
// left some out. Seconds and Bytes are then those of the first terms alone.
func ExplainSequence(ctx context.Context, problems iter.Seq[Problem], options ...Option) (Plan, error) {
	var s settings
	if err := s.set(ctx, options); err != nil {
		return Plan{}, err
	}
	e, err := count.ExplainSequence(ctx, specsOf(problems), &s.Options)
	return Plan{Method: Method(e.Method), Seconds: e.Seconds, Bytes: e.Bytes, text: e.Text}, err
}
