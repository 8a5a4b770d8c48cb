package compile

import (
	"context"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/corridor"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/simplify"
)

// This file is the last stage for a problem that keeps only its best paths, or whose steps can return.

// needsSearch reports whether a problem keeps only its best paths, or has steps that can return. The rules may be
// nil.
func needsSearch(r *problem.Rules) bool { return r != nil && (r.Best != 0 || r.Returns) }

func (prog *Program) finishBySearch(ctx context.Context, limits *work.Limits) (err error) {
	p, rules, g := &prog.Problem, prog.Problem.Rules, &prog.Graph
	job, how := limits.Job(ctx), graph.Listing{Returns: rules.Returns}
	if g.Avoids != nil {
		return fault.Invalidf("the best paths that avoid themselves are found only by counting them")
	}
	if !g.Unreachable {
		err = simplify.Reach(ctx, g)
	}
	if err == nil && !g.Unreachable && p.Via != nil {
		g.Pieces = nil
		err = addPhases(p, g)
	}
	if err == nil && !g.Unreachable && rules.Shortest {
		err = g.KeepShortest(job)
	}
	if err != nil || g.Unreachable || g.Hopeless() {
		if g.Unreachable = true; rules.Returns {
			g.Spread.Last = 0
		}
		return err
	}
	if rules.Returns && !isBounded(boundsOf(p)) {
		how.Patience = graph.LongPatience
	}
	if rules.Best == 0 {
		return g.SettleLoops(job, how, prog.purpose == ForCounting)
	}
	g.Best = &graph.Best{Sign: rules.Best, OnlyValue: rules.OnlyValue(), ThenShortest: rules.ThenShortest}
	if prog.purpose == ForCounting && !rules.Returns && !rules.ThenShortest { // a method may do without a list
		return nil
	}
	if how.Within, err = corridor.Find(job, g); err != nil {
		return err
	}
	return g.KeepBest(job, how)
}
