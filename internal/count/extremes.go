package count

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file is for the best paths and values that only a tally can find: those of paths that avoid themselves, and the
// least or the greatest statistic within a range.

// Compile is compile.New for any problem. If only the best of some paths that avoid themselves count, it first
// counts them all by their statistic, to see which value is the best.
func Compile(ctx context.Context, spec *problem.Spec, purpose compile.Purpose,
	limits *work.Limits) (*compile.Program, error) {
	if !spec.KeepsBest() || !avoids(ctx, spec) {
		return compile.New(ctx, spec, purpose, limits)
	}
	all, best := *spec, *spec
	all.StatIs, all.Shortest = "", false
	o := Options{Method: Auto, Measure: spec.StatIs, Limits: *limits}
	found, err := measure(limits.Job(ctx).Part(0), all, o)
	if err != nil && !errors.Is(err, errNoExtreme) {
		return nil, err
	}
	if best.StatIs = "s<s"; err == nil { // the first is true of no path
		best.StatIs = found.Stat.RatString()
	}
	program, err := compile.New(ctx, &best, purpose, limits)
	program.Graph.Best = &graph.Best{IsSettled: true, Value: found.Stat}
	return program, err
}

// avoids reports whether a problem's paths must avoid themselves, by their points or by their edges.
func avoids(ctx context.Context, spec *problem.Spec) bool {
	var p problem.Problem
	return spec.Avoids() && p.Set(ctx, spec) == nil && p.Rules.Avoids()
}

// newExtremePart plans the least or the greatest statistic.
func newExtremePart(job work.Job, spec problem.Spec, o Options) (*part, error) {
	title := "the " + o.Measure
	if spec.Weights = nil; spec.KeepsBest() { // all such paths have one statistic, however long they are
		o.Measure, spec.StatIs, spec.Shortest = spec.StatIs, "", false
	}
	if spec.HasRange() || avoids(job.Ctx, &spec) {
		spec.Use = problem.Tallied
		if p, err := compilePart(job, &spec, o, title); !errors.Is(err, stepset.ErrEndless) {
			return p, err
		}
	}
	return compilePart(job, usedFor(spec, o.Measure), o, title)
}

var errNoExtreme = errors.New("there is no path")

// extremeOf returns the least or the greatest value of a tally that has any paths, or else nil.
func extremeOf(t method.Tally, measure string) (value *big.Rat) {
	if t.Best != nil {
		return t.Best
	}
	for i, ways := range t.Ways {
		if ways.Sign() != 0 && (value == nil || measure == Max) {
			value = t.Value(i)
		}
	}
	return value
}

// extremeResult is resultOf for the measures Min and Max.
func (p *part) extremeResult(job work.Job, tally method.Tally) (Result, error) {
	result := Result{Method: p.method(), Length: p.shortestLength(), Stat: extremeOf(tally, p.Measure)}
	if p.Verify {
		second, err := p.tally(job, p.check.plans, nil)
		result.VerifiedBy, result.VerifiedModulo = p.check.names(), p.checkModulus
		if err == nil {
			err = result.compareStat(extremeOf(second, p.Measure))
		}
		if err != nil {
			return Result{}, err
		}
	}
	if result.Stat == nil {
		return Result{}, fault.Invalidf("%w, and so no least or greatest statistic", errNoExtreme)
	}
	result.set(new(big.Rat).Set(result.Stat))
	return result, nil
}

// compareStat returns an error unless the result has the best statistic that its check gave. Nil stands for no path.
func (r *Result) compareStat(want *big.Rat) error {
	text := func(value *big.Rat) string {
		if value == nil {
			return "no path"
		}
		return "the statistic " + value.RatString()
	}
	if text(r.Stat) != text(want) {
		return fmt.Errorf("%w: %s finds %s but %s finds %s", ErrMismatch, r.Method, text(r.Stat), r.VerifiedBy, text(want))
	}
	return nil
}
