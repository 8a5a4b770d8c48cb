package rank

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var listable = rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Via), oracle.Walks(6, oracle.Any|oracle.Via))

func drawIndex(t *rapid.T, c oracle.Case) *Index {
	oracle.Set(t, &wholeBytes, rapid.SampledFrom([]float64{0, wholeBytes}).Draw(t, "whole bytes"))
	x, err := New(oracle.Job(oracle.Threads.Draw(t, "threads")), c.Graph())
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func (x *Index) rankAll(t *rapid.T, paths []Path) []*big.Int {
	for _, path := range paths {
		if err := x.graph.Follow(path); err != nil {
			t.Fatalf("%v: %v", path, err)
		}
	}
	ranks, err := x.Rank(oracle.Job(2), paths)
	if err != nil {
		t.Fatal(err)
	}
	return ranks
}

func equalNumbers(a, b *big.Int) bool { return a.Cmp(b) == 0 }

func samePath(a, b Path) bool { return slices.Equal(a.From, b.From) && slices.Equal(a.Steps, b.Steps) }

// listed draws a problem, with or without rules, and all its paths.
var listed = rapid.OneOf(oracle.WithRules, oracle.WithRules, rapid.Map(listable, func(c oracle.Case) oracle.Ruled {
	ruled := oracle.Ruled{Case: c}
	for _, steps := range c.List() {
		ruled.Paths = append(ruled.Paths, Path{From: c.From, Steps: steps})
	}
	return ruled
}))

func TestRankAndUnrankAgreeWithTheListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			c := listed.Draw(t, "case")
			x, paths := drawIndex(t, c.Case), c.Paths
			if x.Total.Int64() != int64(len(paths)) {
				t.Fatalf("the total is %v, want %d", x.Total, len(paths))
			}
			var ranks []*big.Int
			for i := range paths {
				ranks = append(ranks, big.NewInt(int64(i)))
			}
			if got := x.rankAll(t, paths); !slices.EqualFunc(got, ranks, equalNumbers) {
				t.Fatalf("the ranks are %v", got)
			}
			if got, err := x.Unrank(oracle.Job(2), ranks); err != nil || !slices.EqualFunc(got, paths, samePath) {
				t.Fatalf("got %v, %v; want %v", got, err, paths)
			}
		}
	})
}

func TestRankInvertsUnrankAmongVeryManyPaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Boxes(6000, oracle.Any|oracle.Via), oracle.Boxes(9000, 0), oracle.Walks(40, oracle.Any|oracle.Via)).Draw(t, "case")
		x := drawIndex(t, c)
		if want := c.Count(0); x.Total.Cmp(want) != 0 {
			t.Fatalf("the total is %v, want %v", x.Total, want)
		} else if want.Sign() == 0 {
			return
		}
		ranks := []*big.Int{new(big.Int), new(big.Int).Rsh(x.Total, uint(x.Total.BitLen()/2+1)), new(big.Int).Div(x.Total, big.NewInt(3)), new(big.Int).Sub(x.Total, big.NewInt(1))}
		paths, err := x.Unrank(oracle.Job(2), ranks)
		if got := x.rankAll(t, paths); err != nil || !slices.EqualFunc(got, ranks, equalNumbers) {
			t.Fatalf("got %v, %v; want %v", got, err, ranks)
		}
	})
}

func TestSamplesDontDependOnCheckpointsThreadsOrBatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Boxes(2000, oracle.Any|oracle.Via), oracle.Walks(20, oracle.Any|oracle.Via)).Draw(t, "case")
		one, other := drawIndex(t, c), drawIndex(t, c)
		if one.Total.Sign() == 0 {
			return
		}
		all, err1 := one.Sample(oracle.Job(1), 5, 0, 6)
		later, err2 := other.Sample(oracle.Job(3), 5, 4, 2)
		if err1 != nil || err2 != nil || !slices.EqualFunc(all[4:], later, samePath) {
			t.Fatalf("%v, %v; but %v, %v", all[4:], err1, later, err2)
		}
		one.rankAll(t, all)
	})
}

func TestLegsShareTheMemoryLimit(t *testing.T) {
	spec := problem.Spec{Dims: []int{8000, 8000}, Blocked: obstacles.Random(0.001, 1)}
	for x := 200; x < 8000; x += 200 {
		spec.Via = append(spec.Via, []int{x, x})
	}
	job := oracle.Job(2)
	job.MaxBytes = 16 << 20
	x, err := New(job, oracle.Case{Spec: spec}.Graph())
	if err != nil {
		t.Fatal(err)
	}
	held := 0.0
	for _, l := range x.legs {
		held += layerBytes(slices.Concat(l.(*checkpoints).saved...))
	}
	if held == 0 || held > job.MaxBytes {
		t.Errorf("the legs hold %.0f bytes", held)
	}
}

func TestSharesAgreeWithTheListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := listable.Draw(t, "case")
		x, want, got := drawIndex(t, c), c.Landings(false), map[string]float64{}
		err := x.Shares(oracle.Job(2), func(_ int, point []int, share float64) { got[fmt.Sprint(0, point)] += share })
		if err != nil || len(got) != len(want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
		for state, n := range want {
			if math.Abs(got[state]*float64(x.Total.Int64())-float64(n)) > 1e-6 {
				t.Fatalf("%s has the share %v of %v, want %d", state, got[state], x.Total, n)
			}
		}
	})
}
