package count_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/count/rectangles"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/count/symmetry"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/recur"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// The generator crosses every method's shape with every rule and every measure. Each method is forced on
// each problem, and must give what the plain DP gives, or else decline. The plain DP is slow, so on the larger
// problems its place is taken by walk, which the smaller ones hold to it.

// checkPrime is the modulus by which exact results are compared with the plain DP's.
const checkPrime = 1<<61 - 1

// moduli are awkward ones, none of which shares a factor with the weights' divisor 7.
var moduli = []uint64{1, 2, 60, 97, 998244353, 1 << 32, 1e9 + 7, 1<<63 - 25}

// A trial is a question, and its right answer.
type trial struct {
	*drawer
	seed    int
	measure measure
	modulus uint64 // 0 is exact
	terms   []problem.Spec
	want    []string // a residue for each term, or "value: residue" for each row of a tally
}

// A respelling adds to a problem what the compiler would add to its graph. The reference counts the result.
type respelling func(spec *problem.Spec, steps [][]int)

// newTrial draws a question. It returns nil if that is refused, or too large.
func newTrial(drawShape func(*drawer), seed int, respell respelling) *trial {
	d, m := draw(drawShape, seed)
	if len(d.Steps) > 14 && d.Axes() > 2 && seed%4 != 0 { // the cone of such steps is slow to find
		return nil
	}
	if m == byShare && d.Shortest { // which has none
		return nil
	}
	c := &trial{drawer: d, seed: seed, measure: m, modulus: pick(d, 0, pick(d, moduli...)), terms: []problem.Spec{d.Spec}}
	if m == bySum || m == byMean || m == byShare { // whose divisors need inverses
		c.modulus = pick[uint64](d, 0, 1e9+7)
	}
	for i := 0; m == bySequence && i < 3; i++ {
		term := c.terms[i]
		if seed%3 == 0 { // a bound that grows with n, and may or may not cut some paths
			side := slices.Repeat([]int{[]int{4, 12, 999}[seed/3%3] + 3*i}, term.Axes())
			term.Blocked = obstacles.Outside(vec.Negated(side), side)
			if d.Blocked != nil {
				term.Blocked = obstacles.Union(d.Blocked, term.Blocked)
			}
		}
		if box := term.Targets; box != nil && seed%2 == 0 {
			term.Targets = &polytope.Box{Lo: box.Lo, Hi: oracle.Add(box.Hi, slices.Repeat([]int{1}, len(box.Hi)))}
		}
		switch {
		case term.MaxLength != nil:
			term.MaxLength = new(*term.MaxLength + 1)
		case term.Length != nil:
			term.Length = new(*term.Length + 1)
		case term.Dims != nil:
			term.Dims = oracle.Add(term.Dims, pick(d, d.step(), slices.Repeat(d.step()[:1], len(term.Dims))))
		}
		c.terms = append(c.terms, term)
	}
	for _, term := range c.terms {
		want := c.reference(term, respell)
		if want == nil {
			return nil
		}
		c.want = append(c.want, want...)
	}
	return c
}

// reference works out the trial's measure of a problem from reference tallies.
func (c *trial) reference(spec problem.Spec, respell respelling) []string {
	m := cmp.Or(c.modulus, checkPrime)
	tally := referenceTally(spec, m, respell)
	if tally == nil {
		return nil
	}
	var paths, sum uint64
	rows := []string{}
	for _, text := range slices.SortedFunc(maps.Keys(tally), func(a, b string) int { return ratOf(a).Cmp(ratOf(b)) }) {
		paths, sum = modular.Add(paths, tally[text], m), modular.Add(sum, modular.Mul(tally[text], residue(ratOf(text), m), m), m)
		if tally[text] != 0 {
			rows = append(rows, fmt.Sprint(text, ": ", tally[text]))
		}
	}
	over, under := paths, uint64(1)
	switch c.measure {
	case byTally:
		return rows
	case bySum:
		over = sum
	case byMean:
		over, under = sum, paths
	case byShare:
		spec.Blocked, spec.BlockedEdges, spec.Via, spec.Forbid, spec.Require = nil, nil, nil, nil, nil
		spec.Stats, spec.MinStat, spec.MaxStat, spec.StatIs = nil, nil, nil, ""
		spec.SelfAvoiding, spec.Hamiltonian, spec.Trail = false, false, false
		under = referenceTally(spec, m, respell)["0"]
	}
	if under == 0 {
		return nil
	}
	return []string{fmt.Sprint(modular.Mul(over, modular.Inverse(under, m), m))}
}

func ratOf(text string) *big.Rat {
	value, _ := new(big.Rat).SetString(text)
	return value
}

func residue(value *big.Rat, m uint64) uint64 {
	over, under := modular.Reduce(new(big.Int).Set(value.Num()), m), modular.Reduce(new(big.Int).Set(value.Denom()), m)
	return modular.Mul(over.Uint64(), modular.Inverse(under.Uint64(), m), m)
}

// referenceTally returns the plain DP's tally, or walk's if that would be slow. It returns nil if the
// problem is refused, or too large even for walk.
func referenceTally(spec problem.Spec, modulus uint64, respell respelling) plain.Tally {
	if spec.StepBox != nil {
		spec.Steps, spec.StepBox = append([][]int{}, (&drawer{Spec: spec}).vectors()...), nil
	}
	if spec.Stats != nil {
		spec.Use = problem.Tallied
	}
	job := oracle.Job(1)
	job.MaxBytes = 1 << 20
	if p := new(problem.Problem); respell != nil && p.Set(job.Ctx, &spec) == nil {
		respell(&spec, p.Steps.Vectors())
	}
	program, err := compile.New(job.Ctx, &spec, compile.ForPaths, &work.Limits{MaxBytes: job.MaxBytes})
	if err != nil || spec.Shortest && program.Graph.Unreachable { // whose search may be long
		return nil
	}
	tally := plain.Tally{}
	switch plainWork, walkWork := workOf(program); {
	case 0 < plainWork && plainWork < 5e3: // where the graph shows that there is no path, the plain DP may still go far
		var found plain.Tally
		found, err = plain.PlanTally(job, &program.Problem, plain.Size{States: 1e9, Last: program.BeyondEnds(), Box: program.Graph.Region.Box, IsListed: program.Graph.States != nil}, modulus).Run(job)
		maps.Copy(tally, found)
	case walkWork > 2e5:
		return nil
	case spec.Stats != nil:
		err = count.Tally(oracle.Job(1), spec, count.Options{Method: "walk", Modulus: modulus}, func(value *big.Rat, r *count.Result) bool {
			tally[value.RatString()] = r.Count.Uint64()
			return true
		})
	default:
		var r count.Result
		if err = new(count.Counter).Count(job.Ctx, &spec, &count.Options{Method: "walk", Modulus: modulus}, &r); err == nil {
			tally["0"] = r.Count.Uint64()
		}
	}
	if err != nil {
		return nil
	}
	return tally
}

// workOf estimates the work of the plain DP, and that of walk.
func workOf(program *compile.Program) (byPlain, byWalk float64) {
	const patternWork = 8
	g, rules := &program.Graph, cmp.Or(program.Problem.Rules, new(problem.Rules))
	states := 0.0
	if g.Avoids != nil && !g.Unreachable {
		return must(search.NewListing(oracle.Job(1), g)).Tried, math.Inf(1)
	}
	if !g.Unreachable {
		points := *g
		points.Statistic = nil
		space, err := points.Space(context.Background())
		if err != nil {
			return math.Inf(1), math.Inf(1)
		}
		states = survey.Of(space, cells.Reach(), space.Last).States
	}
	byWalk = states * float64(g.Steps.Len())
	if g.Statistic != nil { // whose values share a row in walk
		states, byWalk = states*float64(g.Last()+1), byWalk*float64(g.Last()/8+1)
	}
	return states * float64(g.Steps.Len()) * float64(1+patternWork*(len(rules.Forbid)+len(rules.Require)+len(rules.Scored()))), byWalk
}

// by returns what a method says, in the form of want.
func (c *trial) by(method string) (got []string, err error) {
	o := count.Options{Method: method, Modulus: c.modulus}
	if o.Threads = 1 + c.seed%3; maySprawl(method) {
		o.MaxSeconds = 0.2
	}
	text := func(r *count.Result) string {
		if r.Fraction == nil {
			r.Fraction = new(big.Rat).SetInt(r.Count)
		}
		return fmt.Sprint(residue(r.Fraction, cmp.Or(c.modulus, checkPrime)))
	}
	switch c.measure {
	case bySequence:
		err = count.Sequence(context.Background(), slices.Values(c.terms), &o, func(r *count.Result) bool {
			got = append(got, text(r))
			return true
		})
	case byTally:
		err = count.Tally(o.Job(context.Background()), c.Spec, o, func(value *big.Rat, r *count.Result) bool {
			got = append(got, value.RatString()+": "+text(r))
			return true
		})
	default:
		if o.Measure = string(c.measure); c.measure == byShare {
			o.Among = count.AmongAll
		}
		var r count.Result
		if err = new(count.Counter).Count(context.Background(), &c.Spec, &o, &r); err == nil {
			got = append(got, text(&r))
		}
	}
	return got, err
}

// maySprawl reports whether a method, when it is forced, may take far longer than the reference.
func maySprawl(method string) bool { return method == "pairs" || method == "frontier" }

// declines reports whether an error says that a method doesn't fit, or that the question isn't one to ask.
func (c *trial) declines(method string, err error) bool {
	unfit := method != count.Auto && (method != "walk" || c.Avoids() || c.KeepsBest()) && strings.Contains(err.Error(), "doesn't fit")
	return unfit || (c.StepBox != nil || maySprawl(method)) && errors.Is(err, fault.ErrLimit) ||
		errors.Is(err, count.ErrWholeShare) || errors.Is(err, count.ErrNoExpectation)
}

// A record counts the trials with a result above 1: by the method that fitted, and by what they had.
type record struct {
	sync.Mutex
	counts map[string]int
}

// run forces every method on a trial.
func (r *record) run(t *testing.T, shape string, c *trial) {
	var keys []string
	for _, method := range count.Names() {
		got, err := c.by(method)
		if err != nil && c.declines(method, err) && slices.Equal(got, c.want[:min(len(got), len(c.want))]) {
			continue
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Fatalf("%s, seed %d, %q by %s modulo %d: got %v, %v, want %v\n%v", shape, c.seed, c.measure, method, c.modulus, got, err, c.want, c.drawer)
		}
		keys = append(keys, method, method+" "+string(c.measure))
		if c.Weights != nil {
			keys = append(keys, method+" weighted")
		}
	}
	for field, value := range reflect.ValueOf(c.Spec).Fields() {
		if !value.IsZero() {
			keys = append(keys, field.Name)
		}
	}
	r.Lock()
	defer r.Unlock()
	for _, key := range keys {
		if slices.ContainsFunc(c.want, func(text string) bool { return text != "0" && text != "1" }) {
			r.counts[key]++
		}
	}
}

// need fails unless some keys were each counted so often.
func (r *record) need(t *testing.T, least int, keys ...string) {
	t.Helper()
	for _, key := range keys {
		if r.counts[key] < least && !testing.Short() {
			t.Errorf("only %d trials had %q, want %d", r.counts[key], key, least)
		}
	}
}

var trials = flag.Int("trials", 150, "of each shape, for each setting of the thresholds")

// seeds returns those of one round of trials. A short run has a thirtieth of them.
func seeds(round, number int) []int {
	if testing.Short() {
		number /= 30
	}
	all := vec.UpTo(number)
	for i := range all {
		all[i] += round * 1e6
	}
	return all
}

func TestEveryMethodAgreesWithThePlainDPOrDeclines(t *testing.T) {
	r := &record{counts: map[string]int{}}
	for round, sizes := range []rectangles.Sizes{rectangles.Tuning, {BundleBits: 1, CellSeconds: 1}, {MixedSide: 3, FewSlabs: 999}, {MixedSide: 999}} {
		t.Run(fmt.Sprint("round ", round), func(t *testing.T) {
			oracle.Set(t, &rectangles.Tuning, sizes)
			oracle.Set(t, &walk.LeapPeriods, []float64{0, 0.5}[round%2])
			oracle.Set(t, &recur.KeptWords, []int{0, 1 << 19}[round/2])
			oracle.Set(t, &region.LeastSearchedVolume, []float64{0, 1 << 12}[round%2])
			oracle.Set(t, &compile.FewestComputed, []int{4, 9}[round%2])
			oracle.Set(t, &symmetry.LongDrift, []int{0, 64}[round%2])
			oracle.Set(t, &stepset.MostListed, []float64{stepset.MostListed, 4}[round/2])
			oracle.Set(t, &region.ShortestRow, []int{1, 8}[round/2])
			oracle.Set(t, &region.MemoBytes, []int{1 << 20, 1 << 10}[round%2])
			oracle.Set(t, &graph.FloodVisits, []int{0, 0, 0, 1 << 12}[round])
			oracle.Set(t, &graph.VisitSeconds, 1e-3)
			for _, shape := range shapes {
				t.Run(shape.name, func(t *testing.T) {
					t.Parallel()
					for _, seed := range seeds(round, *trials) {
						if c := newTrial(shape.draw, seed, nil); c != nil {
							r.run(t, shape.name, c)
						}
					}
				})
			}
		})
	}
	t.Log(r.counts)
	r.need(t, 60, count.Names()...)
	for _, method := range count.Names() {
		r.need(t, 15, method+" sequence")
	}
	r.need(t, 5, "sweep share", "sparse share", "rectangles share", "strip share", "axes share", "rays share", "symmetry share")
	r.need(t, 20, "walk tally", "walk sum", "walk mean", "strip sum")
	r.need(t, 5, "frontier weighted", "search weighted", "search tally", "search sum")
	r.need(t, 5, "axes sum", "symmetry sum", "axes weighted", "symmetry weighted", "strip weighted")
	for field := range reflect.TypeFor[problem.Spec]().Fields() {
		if field.Name != "Use" && field.Name != "Err" {
			r.need(t, 15, field.Name)
		}
	}
}
