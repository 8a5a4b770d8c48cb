package count

import (
	"context"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Options says how to count. lattice's options document its fields.
type Options struct {
	Method  string // one of Names
	Measure string // Sum, Mean, Share, Min or Max; empty is the count
	Among   string // for a Share: AmongAll, AmongUnblocked, or empty
	Modulus uint64 // 0 is exact
	Verify  bool
	Decimal bool
	// Precision is the bits to which a result may be rounded; 0 is exact.
	Precision int
	work.Limits

	checkModulus uint64 // once it is picked, so that all the parts of a result have the same

	// CountIsMeant is true if the count is not just the default measure: it was asked for by name, or is part of a
	// quotient.
	CountIsMeant bool
}

// Result is a count, and how it was found. lattice.Result documents its fields.
type Result struct {
	Count          *big.Int
	Fraction       *big.Rat
	Decimal        []byte
	Method         string
	VerifiedBy     string
	VerifiedModulo uint64
	Length         *int
	Stat           *big.Rat
	IsRounded      bool

	seconds float64 // that the count was estimated to take, with its planning
}

// Counter counts one problem after another. It reuses its storage, so that a tiny
// count allocates only its result. The zero value is ready.
type Counter struct {
	program compile.Program
	scratch sweep.Scratch
	unused  []tinyResult // allocated several at a time
}

// Count checks a problem, compiles it, and counts its paths into an empty result.
func (c *Counter) Count(ctx context.Context, spec *problem.Spec, o *Options, result *Result) (err error) {
	if o.Measure != "" || len(spec.Weights)+len(spec.Stats)+len(spec.Require) > 0 {
		*result, err = measure(o.Job(ctx), *spec, *o)
		return err
	}
	if err := c.program.Set(ctx, spec, compile.ForCounting, &o.Limits); err != nil {
		return err
	}
	if o.Method != Auto || o.Verify || !c.countTiny(ctx, o, result) {
		*result, err = countProgram(o.Job(ctx), &c.program, *o)
	}
	return err
}

// measure answers any question about a problem: its count, or any other measure that the options name.
func measure(job work.Job, spec problem.Spec, o Options) (Result, error) {
	return answer(job, o, func(o Options) (*question, error) { return newQuestion(job, &spec, o) })
}

// countProgram counts the paths of a compiled problem. The limits are the job's, and not those of the options.
func countProgram(job work.Job, program *compile.Program, o Options) (Result, error) {
	return answer(job, o, func(o Options) (*question, error) {
		p, err := newPart(job, program, o, "")
		if err != nil {
			return nil, err
		}
		q := &question{Options: o, over: []*part{p}}
		q.addUp(job)
		return q, nil
	})
}

// Graph returns a graph's count by the best method, modulo modulus unless that is 0. The graph has no weights.
func Graph(job work.Job, g *graph.Graph, modulus uint64) (*big.Int, error) {
	result, err := countProgram(job, &compile.Program{Graph: *g}, Options{Method: Auto, Modulus: modulus})
	return result.Count, err
}
