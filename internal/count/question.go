package count

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/chain"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A question is all the work of one result. The result is over/under, or just over if under is nil. Each of the two is
// one part, or the difference of two parts (see newParts).
type question struct {
	Options
	over, under []*part
	// modulus, unless 0, reduces the result, whose parts are exact.
	modulus uint64

	bits           float64   // of all the numbers
	finishing      work.Cost // of dividing and printing
	cost, required work.Cost
}

func newQuestion(job work.Job, spec *problem.Spec, o Options) (_ *question, err error) {
	if err := checkMeasure(spec, &o, false); err != nil {
		return nil, err
	}
	asked := o
	if o.Verify {
		o.pickCheckModulus()
	}
	q := &question{Options: o}
	if isExtreme(o.Measure) {
		q.over = make([]*part, 1)
		q.over[0], err = newExtremePart(job, *spec, o)
	} else {
		o.Measure = dividendOf(o.Measure)
		q.over, err = newParts(job, usedFor(*spec, o.Measure), o, "the "+cmp.Or(o.Measure, "count"))
	}
	if err == nil && q.over[0].program.Graph.IsChain && mayNotDivide(&asked) {
		asked.Modulus = 0
		if q, err = newQuestion(job, spec, asked); err == nil {
			q.modulus = o.Modulus
		}
		return q, err
	}
	if err == nil && (q.Measure == Mean || q.Measure == Share) {
		o.Measure = ""
		q.under, err = newParts(job, new(divisorOf(*spec, &q.Options)), o, "divided by the count")
		err = blameDivisor(err, q.Measure)
	}
	if err != nil {
		return nil, err
	}
	q.addUp(job)
	return q, job.Err()
}

// mayNotDivide reports whether a Markov chain should be solved exactly and reduced afterwards. With a small or a
// composite modulus, the result may have a residue although a chance, or a part of a mean, has none. A check needs the
// residues of those parts too.
func mayNotDivide(o *Options) bool {
	const large = 1 << 20
	return o.Modulus != 0 && (o.Verify || o.Modulus < large || !modular.IsPrime(o.Modulus))
}

// addUp finds the cost of the whole question, once it has its parts.
func (q *question) addUp(job work.Job) {
	for _, p := range q.parts() {
		q.cost, q.required, q.bits = q.cost.Then(p.cost), q.required.Then(p.required), max(q.bits, p.bits)
	}
	if q.Decimal && q.Modulus == 0 && q.bits > 0 {
		q.finishing = bignum.DecimalCost(q.bits, job.Threads)
	}
	if q.under != nil && q.Modulus == 0 {
		q.finishing.Seconds += bignum.GCDSeconds(q.bits)
	}
	q.cost, q.required = q.cost.Then(q.finishing), q.required.Then(q.finishing)
}

// newParts returns one part, or two if a required pattern only asks that a path land on
// some points. Those paths are all of them less the ones that keep off those points, and
// neither count needs modes. The Kolmogorov-Smirnov test asks for them.
func newParts(job work.Job, spec *problem.Spec, o Options, title string) ([]*part, error) {
	if place := requiredPlace(spec); place != nil && o.Method != walk.Method.Name {
		all, off := *spec, *spec
		all.Require, off.Require = nil, nil
		off.Blocked = &shape.Unless{Condition: place.Not()}
		if spec.Blocked != nil {
			off.Blocked = &shape.Union{Members: []shape.Set{spec.Blocked, off.Blocked}}
		}
		exact := o
		exact.Precision = 0 // since the two may nearly cancel
		first, firstErr := compilePart(job, &all, exact, title+" without the required pattern")
		second, secondErr := compilePart(job, &off, exact, "less the count of the paths that keep off it")
		if err := cmp.Or(firstErr, secondErr); err != nil || first.isBare() && second.isBare() {
			return []*part{first, second}, err
		}
	}
	whole, err := compilePart(job, spec, o, title)
	return []*part{whole}, err
}

// isBare reports whether a part's graph has no rule but obstacles and via points. Blocking a point then
// removes just the paths that land there, and the count is a whole number.
func (p *part) isBare() bool { return p.program.Factor == nil && p.legs[0].IsPlain() }

// requiredPlace returns the condition of a problem's only required pattern, if that is such a pattern.
// It passes over the problems whose parts are sure not to be bare, to spare compiling them.
func requiredPlace(spec *problem.Spec) *expr.Condition {
	rest := *spec
	rest.Require = nil
	if len(spec.Require) != 1 || rest.HasMemory() || spec.MayObstruct() || spec.Shortest || spec.Axes() == 0 {
		return nil
	}
	required, err := pattern.Parse(spec.Require[0])
	if err != nil || required.Place() == nil {
		return nil
	}
	place, _ := required.Place().Condition(spec.Axes(), spec.Vars()) // any mistake is left for the graph to report
	return place
}

func (q *question) parts() []*part { return append(slices.Clip(q.over), q.under...) }

// method returns the method of the costliest part.
func (q *question) method() string {
	return slices.MaxFunc(q.parts(), func(a, b *part) int { return cmp.Compare(a.cost.Seconds, b.cost.Seconds) }).method()
}

// afford returns an error unless the question is within the limits.
func (q *question) afford(job work.Job) error {
	for _, p := range q.parts() {
		if err := p.afford(job); err != nil {
			return err
		}
	}
	return job.Afford(q.required)
}

// seconds estimates the time of the question, with that of planning it and of compiling its obstacles.
func (q *question) seconds() float64 {
	const planSeconds, byteSeconds = 5e-6, 0.5e-9
	return planSeconds + q.cost.Seconds + byteSeconds*q.over[0].program.Graph.Region.InputBytes()
}

// answer plans a question and runs it. If an exact count is over a limit, the error says whether a residue would fit.
func answer(job work.Job, o Options, planFor func(Options) (*question, error)) (Result, error) {
	q, err := planFor(o)
	if err != nil {
		return Result{}, err
	}
	result, err := q.run(job)
	if err == nil {
		return result, nil
	}
	return Result{}, adviseOnResidue(err, o, func(o Options) bool {
		residue, err := planFor(o)
		searches := q.method() == search.Method.Name || q.method() == chain.Method.Name && q.over[0].program.Graph.Best != nil
		if err != nil || searches && residue.method() == q.method() { // which costs the same
			return false
		}
		return residue.afford(job) == nil
	})
}

// adviseOnResidue notes in the refusal of an exact count whether a residue would be within the limits.
func adviseOnResidue(err error, o Options, fits func(Options) bool) error {
	if over, ok := errors.AsType[*fault.ResourceError](err); ok && o.Modulus == 0 && !isExtreme(o.Measure) {
		o.Modulus = shard.TypicalPrime
		over.ModFits = fits(o)
	}
	return err
}

func (q *question) run(job work.Job) (Result, error) {
	if err := q.afford(job); err != nil {
		return Result{}, err
	}
	result, err := q.difference(job, q.over)
	if err == nil && q.under != nil {
		var divisor Result
		divisor, err = q.difference(job, q.under)
		if err == nil {
			err = result.divide(job, divisor, &q.Options)
		}
		err = blameDivisor(err, q.Measure)
	}
	if err == nil && q.modulus != 0 {
		err = result.reduce(q.modulus)
	}
	if err == nil {
		err = result.finish(shareOf(job, q.finishing, q.cost), &q.Options)
	}
	result.Method, result.seconds = q.method(), q.seconds()
	return result, err
}

// difference runs one part and returns its result, or runs two and returns the first's count less the second's.
func (q *question) difference(job work.Job, parts []*part) (Result, error) {
	result, err := parts[0].run(shareOf(job, parts[0].cost, q.cost))
	if err != nil || len(parts) == 1 {
		return result, err
	}
	less, err := parts[1].run(shareOf(job, parts[1].cost, q.cost))
	if err != nil {
		return Result{}, err
	}
	result.Count = modular.Reduce(new(big.Int).Sub(result.Count, less.Count), q.Modulus)
	result.addChecker(less.VerifiedBy)
	return result, nil
}

// shareOf returns the job of a piece of some work, whose share of the meter is its share of the time.
func shareOf(job work.Job, piece, whole work.Cost) work.Job {
	if whole.Seconds == 0 {
		return job.Part(0)
	}
	return job.Part(piece.Seconds / whole.Seconds)
}
