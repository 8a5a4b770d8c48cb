package lattice

import (
	"context"
	"errors"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/obstacles"
)

func errorOf[T any](_ T, err error) error { return err }

func firstError[T any](results iter.Seq2[T, error]) error {
	for _, err := range results {
		if err != nil {
			return err
		}
	}
	return nil
}

// everyCall has a call of each function that takes a problem.
var everyCall = map[string]func(ctx context.Context, p Problem, o ...Option) error{
	"Count":    func(ctx context.Context, p Problem, o ...Option) error { return errorOf(Count(ctx, p, o...)) },
	"CountMod": func(ctx context.Context, p Problem, o ...Option) error { return errorOf(CountMod(ctx, p, 7, o...)) },
	"Solve":    func(ctx context.Context, p Problem, o ...Option) error { return errorOf(Solve(ctx, p, o...)) },
	"Explain":  func(ctx context.Context, p Problem, o ...Option) error { return errorOf(Explain(ctx, p, o...)) },
	"CountShard": func(ctx context.Context, p Problem, o ...Option) error {
		return errorOf(CountShard(ctx, p, 1, 1, o...))
	},
	"NewIndex": func(ctx context.Context, p Problem, o ...Option) error { return errorOf(NewIndex(ctx, p, o...)) },
	"Paths":    func(ctx context.Context, p Problem, o ...Option) error { return firstError(Paths(ctx, p, o...)) },
	"Table":    func(ctx context.Context, p Problem, o ...Option) error { return firstError(Table(ctx, p, o...)) },
	"WritePaths": func(ctx context.Context, p Problem, o ...Option) error {
		return WritePaths(ctx, io.Discard, p, FormatDefault, o...)
	},
	"Tally": func(ctx context.Context, p Problem, o ...Option) error {
		p.Stats = []string{"RD"}
		return firstError(Tally(ctx, p, o...))
	},
	"Sequence": func(ctx context.Context, p Problem, o ...Option) error {
		return firstError(Sequence(ctx, slices.Values([]Problem{p, p}), o...))
	},
	"ExplainSequence": func(ctx context.Context, p Problem, o ...Option) error {
		return errorOf(ExplainSequence(ctx, slices.Values([]Problem{p, p}), o...))
	},
}

func indexCalls(ctx context.Context, x *Index) map[string]error {
	return map[string]error{
		"Rank":   errorOf(x.Rank(ctx)),
		"Unrank": errorOf(x.Unrank(ctx, new(big.Int))),
		"Sample": firstError(x.Sample(ctx, 1, 1)),
		"Shares": x.Shares(ctx, func(int, []int, float64) {}),
	}
}

func requireInvalid(t *testing.T, errs map[string]error, cause string) {
	t.Helper()
	for name, err := range errs {
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want bad input that mentions %q", name, err, cause)
		}
	}
}

func TestANilContextIsAnError(t *testing.T) {
	var none context.Context
	p := Problem{Dims: []int{2, 2}}
	index, err := NewIndex(t.Context(), p)
	shard, shardErr := CountShard(t.Context(), p, 1, 1)
	if err = errors.Join(err, shardErr); err != nil {
		t.Fatal(err)
	}
	errs := indexCalls(none, index)
	for name, call := range everyCall {
		errs[name] = call(none, p)
	}
	errs["Merge"] = errorOf(Merge(none, []Shard{shard}))
	errs["Multinomial"] = errorOf(bigcount.Multinomial(none, 2, 2))
	errs["MultinomialMod"] = errorOf(bigcount.MultinomialMod(none, 7, 2, 2))
	errs["AppendDecimal"] = errorOf(bigcount.AppendDecimal(none, nil, new(big.Int)))
	errs["Digits"] = errorOf(bigcount.Digits(none, new(big.Int)))
	requireInvalid(t, errs, "context is nil")
}

func TestANilReaderOrWriterIsAnError(t *testing.T) {
	requireInvalid(t, map[string]error{
		"ReadPoints": errorOf(obstacles.ReadPoints(nil, 2)),
		"ReadMap":    errorOf(obstacles.ReadMap(nil, obstacles.MapOptions{})),
		"WritePaths": WritePaths(t.Context(), nil, Problem{Dims: []int{2, 2}}, FormatDefault),
	}, "er is nil")
}

func TestAnIndexOfNoProblemHasNoPaths(t *testing.T) {
	for _, x := range []*Index{nil, {}} {
		errs := indexCalls(t.Context(), x)
		errs["Parse"] = errorOf(x.Parse("RD"))
		requireInvalid(t, errs, "NewIndex")
		if x.Count().Sign() != 0 {
			t.Errorf("its count is %v", x.Count())
		}
	}
}

// A panic on a worker's own goroutine would end the test's process.
func TestAPanicInASetReachesTheCaller(t *testing.T) {
	const value = "the set is broken"
	recovered := func(call func() error) (got any) {
		defer func() {
			if value := recover(); value != nil {
				got = value
			}
		}()
		return call()
	}
	// Planning asks about the ends and the middle, so these points are left to the work itself.
	broken := obstacles.Func(func(p []int) bool {
		if p[0] > p[1] && p[1] > 2*p[len(p)-1]/3 && p[0]%16 == 11 {
			panic(value)
		}
		return false
	})
	for name, call := range everyCall {
		if !strings.HasPrefix(name, "Explain") {
			if got := recovered(func() error { return call(t.Context(), Problem{Dims: []int{30, 30}, Blocked: broken}, WithThreads(4)) }); got != value {
				t.Errorf("%s: got %v", name, got)
			}
		}
	}
	for _, m := range []Method{Sweep, Walk} {
		for _, dims := range [][]int{{3000, 3000}, {150, 150, 150}} {
			if got := recovered(func() error {
				return errorOf(Count(t.Context(), Problem{Dims: dims, Blocked: broken}, WithThreads(4), WithMethod(m)))
			}); got != value {
				t.Errorf("%s of %v: got %v", m, dims, got)
			}
		}
	}
	if got, err := Count(t.Context(), Problem{Dims: []int{6, 6}, Blocked: obstacles.Horse(3, 3)}); err != nil || got.Int64() != 6 {
		t.Errorf("after the panics, a count gives %v, %v", got, err)
	}
}
