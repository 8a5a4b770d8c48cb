package count

import (
	"cmp"
	"errors"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

const Formula, Sparse, Sweep, Walk = "formula", "sparse", "sweep", "walk"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func solve(t *testing.T, spec *problem.Spec, o *Options) (result Result, err error) {
	err = new(Counter).Count(t.Context(), spec, o, &result)
	return result, err
}

// spoil makes some methods wrong in the same way, until the test ends.
func spoil(t *testing.T, names ...string) {
	for _, name := range names {
		m := methodsFor(name)[0]
		sound := m.Plan
		oracle.Set(t, &m.Plan, func(job work.Job, r *method.Request) method.Plan {
			return plan.Map(sound(job, r), func(a method.Answer) method.Answer {
				return method.Answer{Total: method.TallyOf(new(big.Int).Add(a.Total.Sum(), big.NewInt(32)))}
			})
		})
	}
}

// A fault in a kernel spoils every method that uses it. On each of these problems,
// the method that shares the kernel would be the cheapest check.
func TestVerifyCatchesAFaultInAnyKernel(t *testing.T) {
	oracle.SkipIfShort(t)
	delannoy := [][]int{{1, 1}, {1, 0}, {0, 1}}
	for _, test := range []struct {
		method, sharer string
		spec           problem.Spec
	}{
		{Formula, Sparse, problem.Spec{Dims: []int{900, 800}}},
		{Sparse, Formula, problem.Spec{Dims: []int{900, 800}}},
		{Sparse, Formula, problem.Spec{Dims: []int{90, 80}, Blocked: obstacles.Horse(9, 9)}},
		{Sweep, Walk, problem.Spec{Dims: []int{900, 800}, Blocked: obstacles.Random(0.05, 1)}},
		{Walk, Sweep, problem.Spec{Dims: []int{900, 800}, Blocked: obstacles.Random(0.05, 1)}},
		{Walk, Sweep, problem.Spec{Dims: []int{30, 20}, Steps: delannoy, Via: [][]int{{5, 5}}}},
		{Sweep, Walk, problem.Spec{Dims: []int{300, 200}, Via: [][]int{{50, 50}}}},
	} {
		t.Run(test.method, func(t *testing.T) {
			options := Options{Method: test.method, Verify: true}
			result, err := solve(t, &test.spec, &options)
			if by := result.VerifiedBy; err != nil || by == "" || strings.Contains(by, test.method) || strings.Contains(by, test.sharer) {
				t.Fatalf("without the fault: %q, %v", by, err)
			}
			spoil(t, test.method, test.sharer)
			for _, options.Modulus = range []uint64{0, 1e9 + 7} {
				if result, err := solve(t, &test.spec, &options); result.Count != nil || !errors.Is(err, ErrMismatch) {
					t.Errorf("got %v, %v", result.Count, err)
				}
			}
		})
	}
}

func TestVerifyCatchesAWrongSharedWeight(t *testing.T) {
	for _, modulus := range []uint64{0, 1e9 + 7} {
		p := must(compilePart(oracle.Job(1), &problem.Spec{Dims: []int{9, 8}, Weights: []string{"R: 2/3"}}, Options{Method: Auto, Modulus: modulus, Verify: true}, ""))
		if _, err := p.run(oracle.Job(1)); err != nil {
			t.Fatal(err)
		}
		p.program.Factor[0].Exponent++
		if _, err := p.run(oracle.Job(1)); !errors.Is(err, ErrMismatch) {
			t.Errorf("modulo %d: got %v", modulus, err)
		}
	}
}

func TestPatternsAreCheckedWithoutTheirAutomaton(t *testing.T) {
	spec := problem.Spec{Dims: []int{6, 6, 6, 6}, Forbid: []string{"[max(*)=2].[max(*)=3]"}}
	if result, err := solve(t, &spec, &Options{Method: Walk, Verify: true}); err != nil || result.VerifiedBy != plainName {
		t.Errorf("checked by %q, %v", result.VerifiedBy, err)
	}
}

func TestVerifyCatchesAWrongDigit(t *testing.T) {
	oracle.Set(t, &appendDecimal, func(_ work.Job, dst []byte, n *big.Int) ([]byte, error) {
		digits := n.Append(dst, 10)
		digits[len(digits)/2] ^= 1
		return digits, nil
	})
	_, err := solve(t, &problem.Spec{Dims: []int{90, 80}}, &Options{Method: Auto, Verify: true, Decimal: true})
	if !errors.Is(err, ErrMismatch) {
		t.Errorf("got %v", err)
	}
}

// The set blocks a point only the first time that it is asked about it. A shared
// pass asks once, for all the terms, and so differs from every check after that.
func TestVerifyChecksEachTermOfASharedPass(t *testing.T) {
	const terms, liar = 40, 30
	for _, lies := range []bool{false, true} {
		for _, method := range []string{Sweep, Walk} {
			var asked atomic.Int64
			blocked := obstacles.Func(func(p []int) bool { return p[0] == liar && p[1] == liar-1 && (asked.Add(1) == 1 || !lies) })
			var specs []problem.Spec
			for n := 1; n <= terms; n++ {
				specs = append(specs, problem.Spec{Dims: []int{n, n}, Blocked: blocked})
			}
			verified := 0
			err := Sequence(t.Context(), slices.Values(specs), &Options{Method: method, Verify: true}, func(r *Result) bool {
				verified++
				return r.VerifiedBy != "" && r.Method == method
			})
			checks := int64(terms - liar + 1) // each of which asks once
			if lies && (verified != liar-1 || !errors.Is(err, ErrMismatch)) || !lies && (verified != terms || err != nil || asked.Load() != 1+checks) {
				t.Errorf("%s, lying %v: %d terms after %d questions, and %v", method, lies, verified, asked.Load(), err)
			}
		}
	}
}

func TestThePlannerTakesASlowerMethodThatFitsTheMemory(t *testing.T) {
	// sparse is the faster here, but needs a table of factorials as long as the board, and a sweep only as wide.
	var traps [][]int
	for i := range 2000 {
		traps = append(traps, []int{1 + i*7919%1_000_000, 1 + i*104729%19_999})
	}
	g := oracle.Case{Spec: problem.Spec{Dims: []int{1_000_001, 20_000}, Blocked: obstacles.Points(traps...)}}.Program()
	job, options := oracle.Job(2), Options{Method: Auto, Modulus: 1e9 + 7}
	fast, err1 := newPart(job, g, options, "")
	job.MaxBytes = 1 << 20
	small, err2 := newPart(job, g, options, "")
	if err := cmp.Or(err1, err2, small.afford(job)); err != nil || fast.afford(job) == nil || fast.method() == small.method() {
		t.Errorf("%s with no limit, and %s within one: %v", fast.method(), small.method(), err)
	}
}

// Nothing watches a formula's memory as it runs, so the planner alone can refuse it.
func TestThePlannerRefusesWhatIsOverTheMemoryLimit(t *testing.T) {
	options := Options{Method: Auto, Limits: work.Limits{MaxBytes: 64 << 10}}
	_, err := solve(t, &problem.Spec{Dims: []int{1e6, 1e6}}, &options)
	if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Memory {
		t.Errorf("got %v, want the memory limit", err)
	}
}
