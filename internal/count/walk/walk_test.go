package walk

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func countCase(job work.Job, c oracle.Case, modulus uint64) (*big.Int, error) {
	if c.Graph().Unreachable {
		return new(big.Int), nil
	}
	answer, err := Plan(job, c.Space(), &method.Request{Want: method.Total, Modulus: modulus}).Run(job)
	return answer.Total.Sum(), err
}

func forceExtremeSizes(t *rapid.T) {
	oracle.Set(t, &pieceWords, 3)
	oracle.Set(t, &batchSources, 5)
	oracle.Set(t, &parallelWords, 0)
	oracle.Set(t, &splitZeros, 1)
}

func checkAgainstDP(t *testing.T, cases *rapid.Generator[oracle.Case]) {
	rapid.Check(t, func(t *rapid.T) {
		if rapid.Bool().Draw(t, "extreme sizes") {
			forceExtremeSizes(t)
		}
		c, modulus := cases.Draw(t, "case"), oracle.Moduli.Draw(t, "modulus")
		got, err := countCase(oracle.Job(oracle.Threads.Draw(t, "threads")), c, modulus)
		if want := c.Count(modulus); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestShortWalksAgreeWithTheDP(t *testing.T) { checkAgainstDP(t, oracle.Walks(8, oracle.Any)) }
func TestLongWalksAgreeWithTheDP(t *testing.T)  { checkAgainstDP(t, oracle.Walks(45, oracle.Any)) }
func TestBoxesAgreeWithTheDP(t *testing.T)      { checkAgainstDP(t, oracle.Boxes(5000, oracle.Any)) }

// The planner cuts these into legs, but here they are walked whole, with their modes.
func TestModesAgreeWithTheDP(t *testing.T) {
	withVia := func(c oracle.Case) bool { return len(c.Via) > 0 }
	checkAgainstDP(t, oracle.Walks(45, oracle.Any|oracle.Via).Filter(withVia))
	checkAgainstDP(t, oracle.Boxes(5000, oracle.Any|oracle.Via).Filter(withVia))
}

func TestRulesAgreeWithBruteForceAtExtremeSizes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		forceExtremeSizes(t)
		c := oracle.WithRules.Draw(t, "case")
		got, err := countCase(oracle.Job(oracle.Threads.Draw(t, "threads")), c.Case, 0)
		if err != nil || got.Int64() != int64(len(c.Paths)) {
			t.Fatalf("got %v, %v; want %d", got, err, len(c.Paths))
		}
	})
}

// With nothing blocked, the sum of a level is as large as its bound allows.
func TestOpenWalksInEveryLimbSize(t *testing.T) {
	for _, size := range [][2]int{{2, 1500}, {15, 200}, {16, 200}, {255, 30}, {256, 30}} {
		var steps [][]int
		for i := range size[0] {
			steps = append(steps, []int{i})
		}
		c := oracle.Case{Spec: problem.Spec{FreeEnd: true, Length: &size[1], Steps: steps}}
		got, err := countCase(oracle.Job(2), c, 0)
		if want := new(big.Int).Exp(big.NewInt(int64(size[0])), big.NewInt(int64(size[1])), nil); err != nil || got.Cmp(want) != 0 {
			t.Errorf("%d steps, length %d: got %v, %v", size[0], size[1], got, err)
		}
	}
}

func TestLayersHoldOnlyTheStatesReached(t *testing.T) {
	ring, _ := obstacles.Where("x^2+y^2 <= 25 or x^2+y^2 >= 64")
	for name, test := range map[string]struct {
		spec         problem.Spec
		points, runs int
	}{
		"three far steps":  {problem.Spec{Steps: [][]int{{1e9, 7}, {-3, 999_999_937}, {-1e9 + 11, -1e9}}}, 101 * 102 / 2, 101},
		"simple, by color": {problem.Spec{Steps: [][]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, 101 * 101, 201},
		"shut in a ring":   {problem.Spec{Steps: [][]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, Blocked: ring}, 37, 11},
	} {
		test.spec.FreeEnd, test.spec.Length = true, new(100)
		space, err := oracle.Case{Spec: test.spec}.Graph().Space(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		pass := NewPass(space, cells.Reach(), 100)
		if err := pass.Advance(oracle.Job(1), 100); err != nil {
			t.Fatal(err)
		}
		if layer := pass.Layer(); layer.Points() != test.points || len(layer.Runs) > test.runs {
			t.Errorf("%s: %d cells in %d runs, want %d in at most %d", name, layer.Points(), len(layer.Runs), test.points, test.runs)
		}
	}
}

func TestMemoryIsWatched(t *testing.T) {
	c := oracle.Case{Spec: problem.Spec{Dims: []int{0, 0}, Length: new(5000), Steps: [][]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}}
	job := oracle.Job(2)
	job.MaxBytes = 1 << 20
	_, err := countCase(job, c, 0)
	if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Memory || over.Limit != 1<<20 {
		t.Errorf("got %v, want the memory limit", err)
	}
}

// The pass would take days. The deadline only keeps a failure from hanging.
func TestTimeIsWatched(t *testing.T) {
	c := oracle.Case{Spec: problem.Spec{FreeEnd: true, Length: new(1 << 40), Steps: [][]int{{1}, {-1}}, Blocked: obstacles.Outside([]int{-999}, []int{999})}}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	job := work.New(ctx)
	job.MaxSeconds = 100
	_, err := countCase(job, c, 1e9+7)
	if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Time {
		t.Errorf("got %v, want the time limit", err)
	}
}

// longSteps draws boards with the unit steps and some long ones, which may cross most of the board.
var longSteps = rapid.Custom(func(t *rapid.T) oracle.Case {
	c := oracle.Case{Grade: []int{1, 1}}
	c.From, c.Dims = []int{0, 0}, []int{rapid.IntRange(20, 60).Draw(t, "width"), rapid.IntRange(0, 5).Draw(t, "height")}
	c.Steps = [][]int{{rapid.IntRange(1, 2).Draw(t, "short step"), 0}, {0, 1}}
	for _, x := range rapid.SliceOfNDistinct(rapid.IntRange(3, c.Dims[0]), 1, 3, rapid.ID).Draw(t, "long steps") {
		c.Steps = append(c.Steps, []int{c.Dims[0] + 3 - x, x % 2})
	}
	c.Blocked = obstacles.Random(0.05, rapid.Int64().Draw(t, "seed"), c.From, c.Dims)
	return c
})

func TestLongStepsAgreeWithTheDP(t *testing.T) { checkAgainstDP(t, longSteps) }

// Passes that go to the end drop the most, and each is resumed from a snapshot on the way.
func TestDroppingLayersChangesNoLaterOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		space, job := longSteps.Filter(func(c oracle.Case) bool { return !c.Graph().Unreachable }).Draw(t, "case").Space(), oracle.Job(1)
		arith := cells.For(1e9+7, space.Degree)
		keeping, dropping := NewPass(space, arith, space.Last), NewPass(space, arith, space.Last)
		keeping.Keep()
		resumeAt := rapid.IntRange(0, space.Last).Draw(t, "snapshot")
		for level := 0; level <= space.Last; level++ {
			if err := errors.Join(keeping.Advance(job, level), dropping.Advance(job, level)); err != nil {
				t.Fatal(err)
			}
			for row, hi := range space.Hull.Rows(level) {
				for u := slices.Clone(row); u[len(u)-1] <= hi; u[len(u)-1]++ {
					if got, want := arith.Big(new(big.Int), dropping.At(u)), arith.Big(new(big.Int), keeping.At(u)); got.Cmp(want) != 0 {
						t.Fatalf("at %v: got %v, want %v", u, got, want)
					}
				}
			}
			if level == resumeAt {
				dropping = Resume(space, arith, nil, dropping.Snapshot(job), level, space.Last)
			}
		}
	})
}

func TestOnlyEarlyLayersWaitForALongStep(t *testing.T) {
	space := oracle.Case{Spec: problem.Spec{Dims: []int{1010, 10}, Steps: [][]int{{1, 0}, {0, 1}, {1000, 1}}}}.Space()
	pass, most := NewPass(space, cells.Reach(), space.Last), 0
	for level := 0; level <= space.Last; level++ {
		if err := pass.Advance(oracle.Job(1), level); err != nil {
			t.Fatal(err)
		}
		most = max(most, len(pass.Layers()))
	}
	if early := space.Last - space.LongestRise() + 1; early > 50 || most > early+2 {
		t.Errorf("it held %d layers, and the step can be taken from %d", most, early)
	}
}
