package lattice

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func where(condition string) obstacles.Set {
	set, err := obstacles.Where(condition)
	if err != nil {
		panic(err)
	}
	return set
}

func drawOptions(t *rapid.T) (options []Option, modulus uint64) {
	options = []Option{WithThreads(oracle.Threads.Draw(t, "threads"))}
	if modulus = oracle.Moduli.Draw(t, "modulus"); modulus != 0 {
		options = append(options, WithModulus(modulus))
	}
	return slices.Clip(options), modulus
}

func mustCount(t *rapid.T, p Problem) *big.Int {
	n, err := Count(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestEveryMethodThatFitsAgreesWithTheDP(t *testing.T) {
	used := map[Method]int{}
	for _, cases := range []*rapid.Generator[oracle.Case]{
		oracle.Boxes(100, oracle.Any|oracle.Via), oracle.Boxes(5000, oracle.Listed|oracle.Via),
		oracle.Walks(14, oracle.Any|oracle.Via), oracle.Walks(14, oracle.Listed),
	} {
		rapid.Check(t, func(t *rapid.T) {
			c := cases.Draw(t, "case")
			options, modulus := drawOptions(t)
			want := c.Count(modulus)
			for _, m := range []Method{Auto, Formula, Sparse, Sweep, Walk} {
				checked := append([]Option{WithMethod(m), WithDecimal()}, options...)
				if rapid.Bool().Draw(t, "verify") {
					checked = append(checked, WithVerify())
				}
				got, err := Solve(t.Context(), problemOf(c), checked...)
				if errors.Is(err, ErrInvalid) && (m == Formula || m == Sparse || m == Sweep && c.Steps != nil) {
					continue
				}
				if err != nil || got.Count.Cmp(want) != 0 || string(got.Decimal) != want.String() {
					t.Fatalf("%s gives %v, %v; want %v", m, got.Count, err, want)
				}
				if want.Sign() > 0 {
					used[m]++
				}
			}
		})
	}
	if len(used) != 5 {
		t.Errorf("only these methods found paths: %v", used)
	}
}

func TestCountSurvivesReflectionPermutationAndReversal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := oracle.Boxes(3000, oracle.Any).Draw(t, "case")
		p, axes := problemOf(c), len(c.From)
		order := rapid.Permutation([]int{0, 1, 2, 3, 4}[:axes]).Draw(t, "order")
		signs := rapid.SliceOfN(rapid.SampledFrom([]int{1, -1}), axes, axes).Draw(t, "signs")
		moved := Problem{From: make([]int, axes), Dims: make([]int, axes), Blocked: obstacles.Func(func(q []int) bool {
			original := make([]int, axes)
			for i, axis := range order {
				original[axis] = q[i] * signs[i]
			}
			return p.Blocked != nil && p.Blocked.Contains(original)
		})}
		for i, axis := range order {
			moved.From[i], moved.Dims[i] = p.From[axis]*signs[i], p.Dims[axis]*signs[i]
		}
		reversed := Problem{From: oracle.Add(p.From, p.Dims), Dims: vec.Difference(make([]int, axes), p.Dims), Blocked: p.Blocked}
		if want := mustCount(t, p); mustCount(t, moved).Cmp(want) != 0 || mustCount(t, reversed).Cmp(want) != 0 {
			t.Fatalf("%v, but %v moved and %v reversed", want, mustCount(t, moved), mustCount(t, reversed))
		}
	})
}

func TestPathsEitherPassAPointOrAvoidIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemOf(oracle.Boxes(200_000, oracle.Listed|oracle.Fences).Draw(t, "case"))
		point := slices.Clone(p.From)
		for axis, d := range p.Dims {
			point[axis] += d / 2
		}
		through, around := p, p
		through.Via, around.Blocked = [][]int{point}, obstacles.Union(p.Blocked, obstacles.Points(point))
		if sum := new(big.Int).Add(mustCount(t, through), mustCount(t, around)); sum.Cmp(mustCount(t, p)) != 0 {
			t.Fatalf("the parts add up to %v, and the whole is %v", sum, mustCount(t, p))
		}
	})
}

func TestProblemsAtTheLimits(t *testing.T) {
	const far = 1e18
	for want, p := range map[string]Problem{
		"166666666666666667666666666666666668500000000000000001": {Dims: []int{far, 3}},
		"2000000000000000001": {From: []int{-far, 0}, Dims: []int{2 * far, 1}},
		"6":                   {From: []int{far - 6, 6 - far}, Dims: []int{6, -6}, Blocked: obstacles.Horse(far-3, 3-far)},
		"2":                   {Dims: []int{0}, Steps: [][]int{{far}, {-far}}, Length: new(2), Blocked: obstacles.Points([]int{1})},
		"20":                  {Dims: []int{3, 3}, Blocked: obstacles.Union(obstacles.Horse(math.MaxInt, math.MinInt), obstacles.Outside([]int{math.MinInt, math.MinInt}, []int{math.MaxInt, math.MaxInt}))},
		"4":                   {Dims: []int{2e9 + 2}, Steps: [][]int{{1e9}, {1e9 + 1}, {1e9 + 2}, {2e9 + 2}}},
		"252":                 {Dims: []int{5}, Steps: [][]int{{0}, {1}, {far}}, Length: new(10)},
		"100000":              {Dims: []int{1}, Steps: [][]int{{0}, {1}, {1e15}}, Length: new(100_000)},
		"1":                   {Dims: []int{2, 2}, Via: [][]int{{0, 0}, {2, 2}}, Steps: [][]int{{1, 0}, {1, 1}}, Blocked: obstacles.Grid(slices.Repeat([][]bool{make([]bool, 3)}, 3))},
		"10":                  {From: []int{far - 2, far/2 - 1}, FreeEnd: true, Steps: [][]int{{2, 1}, {-2, -1}}, Length: new(4), Blocked: where("x = 2y and x <= 1e18+1")},
		"400":                 {Dims: make([]int, 200), Steps: named("simple", 200), Length: new(2)},
	} {
		if got, err := Count(t.Context(), p); err != nil || got.String() != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
		if _, err := Count(t.Context(), p, WithVerify(), WithMaxTime(time.Second/10)); err != nil && !errors.Is(err, ErrLimit) {
			t.Errorf("verifying %s: %v", want, err)
		}
	}
}

// Near the limits a refusal may be right, but a wrong number never is.
func TestHugeStepsAgreeWithTheDPOrAreRefused(t *testing.T) {
	numbers := rapid.SampledFrom([]int{0, 0, 1, 1, -1, 2, 1e9, 5e17, -5e17, 1e18, -1e18, 1e18 - 1})
	answered := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			vector := rapid.SliceOfN(numbers, 2, 2)
			c := oracle.Case{Spec: problem.Spec{From: vector.Draw(t, "from"), Dims: []int{0, 0}, Length: new(rapid.IntRange(1, 7).Draw(t, "length"))}}
			c.Steps = rapid.SliceOfNDistinct(vector, 1, 4, vec.Format).Draw(t, "steps")
			for range *c.Length {
				c.Dims = oracle.Add(c.Dims, rapid.SampledFrom(c.Steps).Draw(t, "step"))
			}
			if rapid.Bool().Draw(t, "fenced") {
				c.Blocked = where("max(abs(x), abs(y)) <= 1e18")
			}
			got, err := Count(t.Context(), problemOf(c))
			if err == nil {
				answered++
			}
			if !errors.Is(err, ErrLimit) && (err != nil || got.Cmp(c.Count(0)) != 0) {
				t.Fatalf("%#v: got %v, %v; want %v", c, got, err, c.Count(0))
			}
		}
	})
	if answered < 200 && !testing.Short() {
		t.Errorf("only %d of 1,000 were answered", answered)
	}
}

func named(name string, axes int) [][]int {
	steps, err := NamedSteps(name, slices.Repeat([]int{1}, axes))
	if err != nil {
		panic(err)
	}
	return steps
}

func TestBadInputIsAnError(t *testing.T) {
	board := []int{2, 2}
	for cause, p := range map[string]Problem{
		"no target":              {},
		"no axes":                {Dims: []int{}},
		"both a target":          {Dims: board, FreeEnd: true, Length: new(1)},
		"could be of any length": {From: board, FreeEnd: true},
		"negative":               {Dims: board, Length: new(-1)},
		"the start":              {Dims: board, From: []int{1}},
		"the step":               {Dims: board, Steps: [][]int{{1}}},
		"twice":                  {Dims: board, Steps: [][]int{{1, 0}, {1, 0}}},
		"for ever":               {Dims: board, Steps: [][]int{{2, -1}, {-1, 2}, {-1, -1}}},
		"pass through":           {Dims: board, Via: [][]int{{1}}},
		"a horse":                {Dims: []int{1, 1, 1}, Blocked: obstacles.Horse(1, 1)},
		"a blocked point":        {Dims: board, Blocked: obstacles.Points([]int{1, 2, 3})},
		"backwards":              {Dims: board, Blocked: obstacles.Union(obstacles.Box([]int{2, 0}, []int{1, 0}))},
		"z":                      {Dims: board, Blocked: where("z<1")},
		"probability":            {Dims: board, Blocked: obstacles.Random(math.NaN(), 1)},
	} {
		if _, err := Count(t.Context(), p); !errors.Is(err, ErrInvalid) || errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want bad input that mentions %q", err, cause)
		}
	}
	for i, option := range []Option{WithModulus(0), WithModulus(1 << 63), WithThreads(0), WithMaxMemory(0), WithMaxTime(-1), WithMethod("magic"), WithMaxPaths(-1), WithOffset(nil)} {
		if _, err := Count(t.Context(), Problem{Dims: board}, option); !errors.Is(err, ErrInvalid) {
			t.Errorf("option %d: got %v", i, err)
		}
	}
}

func TestRefusalsSayWhatIsOverAndWhetherAResidueFits(t *testing.T) {
	p := Problem{Dims: []int{400, 400, 400}, Blocked: obstacles.Random(0.1, 1)}
	_, err := Count(t.Context(), p, WithMaxMemory(8<<20))
	if over, ok := errors.AsType[*ResourceError](err); !ok || !errors.Is(err, ErrLimit) || over.Resource != "memory" || over.Need <= over.Limit || !over.ModFits {
		t.Errorf("got %#v", err)
	}
	_, err = Count(t.Context(), p, WithMaxTime(time.Microsecond))
	if over, ok := errors.AsType[*ResourceError](err); !ok || over.Resource != "time" || over.ModFits {
		t.Errorf("got %#v", err)
	}
}

// Each of these would run for minutes, so the test hangs unless progress is
// reported and cancellation is seen.
func TestEveryMethodReportsProgressAndStopsWhenCancelled(t *testing.T) {
	var traps [][]int
	for i := range 3000 {
		traps = append(traps, []int{1 + i*7919%100_000, 1 + i*104729%100_000})
	}
	for m, p := range map[Method]Problem{
		Formula: {Dims: []int{3e6, 3e6}, Blocked: where("abs(x-y) <= 2000")},
		Sparse:  {Dims: []int{100_001, 100_001}, Blocked: obstacles.Points(traps...)},
		Sweep:   {Dims: []int{70_000, 70_000}},
		Walk:    {Dims: []int{70_000, 70_000}},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Count(ctx, p, WithMethod(m), WithMaxMemory(64<<30), WithProgress(func(float64) { cancel() }))
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", m, err)
		}
	}
}

func TestASmallCountStopsAskingASlowSetWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	asked := 0
	_, err := Count(ctx, Problem{Dims: []int{20, 20}, Blocked: obstacles.Func(func([]int) bool {
		asked++
		cancel()
		return false
	})})
	if !errors.Is(err, context.Canceled) || asked > 10 {
		t.Errorf("got %v after %d questions", err, asked)
	}
}

func TestProgressRisesToNearlyOne(t *testing.T) {
	for _, m := range []Method{Sparse, Sweep, Walk} {
		latest := 0.0
		_, err := Count(t.Context(), Problem{Dims: []int{2000, 2000}, Blocked: obstacles.Horse(900, 900)}, WithMethod(m), WithProgress(func(done float64) {
			if done < latest || done > 1 {
				t.Errorf("%s went from %v to %v", m, latest, done)
			}
			latest = done
		}))
		if err != nil || latest < 0.9 {
			t.Errorf("%s ended at %v, %v", m, latest, err)
		}
	}
}

func TestATinyCountAllocatesOnlyItsResult(t *testing.T) {
	for _, p := range []Problem{{Dims: []int{10, 10}, Blocked: obstacles.Horse(4, 5)}, {Dims: []int{4, 5, 6}}} {
		least := math.Inf(1) // a pool may drop its workspace, and under the race detector often does
		for range 20 {
			least = min(least, testing.AllocsPerRun(1, func() { _, _ = Count(t.Context(), p) }))
		}
		if least > 1 {
			t.Errorf("%v takes %v allocations", p.Dims, least)
		}
	}
}

func TestPlannerPicksTheObviousMethod(t *testing.T) {
	oracle.SkipIfShort(t)
	for want, problems := range map[Method][]Problem{
		Formula: {{Dims: []int{1e6, 1e6}}, {Dims: []int{1e5, 1e5}, Blocked: where("y<=x")}, {Dims: []int{9e3, 9e3, 9e3}, Blocked: where("sorted(*)")}},
		Sparse:  {{Dims: []int{1e5, 1e5}, Blocked: obstacles.Horse(5e4, 5e4)}, {Dims: []int{3e5, 3e5}, Steps: [][]int{{1, 2}, {2, 1}}, Blocked: obstacles.Horse(30, 30)}},
		Sweep:   {{Dims: []int{300, 300, 300}, Blocked: obstacles.Random(0.1, 1)}},
		Walk:    {{Dims: []int{50, 50}, Steps: named("delannoy", 2), Blocked: obstacles.Horse(9, 9)}, {Dims: []int{1e6, 1e6}, Blocked: where("(x-y)^4 < 81")}},
	} {
		for _, p := range problems {
			if plan, err := Explain(t.Context(), p); err != nil || plan.Method != want {
				t.Errorf("want %s, but got %v\n%s", want, err, plan)
			}
		}
	}
}

func BenchmarkSmallCount(b *testing.B) {
	p := Problem{Dims: []int{10, 10}, Blocked: obstacles.Horse(4, 5)}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Count(b.Context(), p); err != nil {
			b.Fatal(err)
		}
	}
}
