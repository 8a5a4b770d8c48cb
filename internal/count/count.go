package count

import (
	"context"
	"math/big"
	"strconv"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/count/sparse"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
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

// tinyResult is all that the result of a tiny count points to.
type tinyResult struct {
	count  big.Int
	word   [1]big.Word
	digits [20]byte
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

// measure gives any measure of any problem.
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

// isTiny reports whether counting a box takes less time than planning would.
func isTiny(box *graph.Box) bool {
	const tinyCells, slowTest = 2048, 1e-6 // so many take a microsecond or two
	return box.Steps.Unit && box.Region.TestSeconds() < slowTest && sweep.Cells(box, tinyCells) <= tinyCells
}

// Word is Count for a caller who has millions of problems, and wants only their numbers. It allocates
// nothing, but answers only a tiny board, from the origin to (x,y), whose count or residue fits a word.
func (c *Counter) Word(ctx context.Context, x, y int, blocked shape.Set, modulus uint64) (_ uint64, answered bool) {
	if !c.program.SetBoard(x, y, blocked) {
		return 0, false
	}
	count, method := c.word(ctx, modulus)
	return count, method != ""
}

// word counts a tiny box whose count fits a word. For any other graph it names no method.
func (c *Counter) word(ctx context.Context, modulus uint64) (count uint64, method string) {
	box := (*graph.Box)(&c.program.Graph) // as Graph.Box would, but without reading its features again
	fits := c.program.IsPlain && box.HasSides && isTiny(box)
	switch {
	case !fits:
	case box.Open():
		count, fits = formula.Word(box.Sides, modulus)
		method = formula.Method.Name
	case sparse.FitsWord(box):
		count, method = sparse.Word(box, modulus), sparse.Method.Name
	default:
		count, fits = c.scratch.CountWord(ctx, box, modulus)
		method = sweep.Method.Name
	}
	if !fits {
		return 0, ""
	}
	return count, method
}

// countTiny is word with a whole result, or returns false.
func (c *Counter) countTiny(ctx context.Context, o *Options, result *Result) bool {
	count, method := c.word(ctx, o.Modulus)
	if method == "" {
		return false
	}
	result.Method = method
	if len(c.unused) == 0 {
		c.unused = make([]tinyResult, 8) // few, since a result that is kept keeps them all
	}
	storage := &c.unused[0]
	storage.word[0], c.unused = big.Word(count), c.unused[1:]
	result.Count = storage.count.SetBits(storage.word[:])
	if o.Decimal {
		result.Decimal = strconv.AppendUint(storage.digits[:0], count, 10)
	}
	return true
}
