package lattice

import (
	"context"
	"iter"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Sequence yields what Solve returns for each problem, in order and as soon as it
// is known. An error ends it; the limits hold term by term. A family has odd cases at its
// edges, so a term isn't refused for a Stop at its start, or for a pattern such as "R{0}".
//
// Problems that differ only in their ends are counted in one pass where that is cheaper. It is
// quickest to give them the very same Blocked, though a Random may spare each problem's own target. To
// find them it reads ahead in problems, which may be endless; so a Blocked must not change once given.
func Sequence(ctx context.Context, problems iter.Seq[Problem], options ...Option) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		var s settings
		err := s.set(ctx, options)
		if err == nil {
			err = count.Sequence(ctx, specsOf(problems), &s.Options, func(found *count.Result) bool {
				var result Result
				result.set(found)
				return yield(result, nil)
			})
		}
		if err != nil {
			yield(Result{}, err)
		}
	}
}

func specsOf(problems iter.Seq[Problem]) iter.Seq[problem.Spec] {
	return func(yield func(problem.Spec) bool) {
		var spec problem.Spec
		if problems != nil {
			problems(func(p Problem) bool { return yield(*p.fillTerm(&spec, true)) })
		}
	}
}
