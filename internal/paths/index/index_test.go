package index

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var listable = rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Stops), oracle.Walks(6, oracle.Any|oracle.Stops))

func drawIndex(t *rapid.T, c oracle.Case) *Index {
	oracle.Set(t, &wholeBytes, rapid.SampledFrom([]float64{0, wholeBytes}).Draw(t, "whole bytes"))
	x, err := New(oracle.Job(oracle.Threads.Draw(t, "threads")), c.Route())
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func (x *Index) rankAll(t *rapid.T, paths []Path) []*big.Int {
	var split [][]Path
	for _, path := range paths {
		legs, err := x.route.Split(path)
		if err != nil {
			t.Fatalf("%v: %v", path, err)
		}
		split = append(split, legs)
	}
	ranks, err := x.Rank(oracle.Job(2), split)
	if err != nil {
		t.Fatal(err)
	}
	return ranks
}

func equalNumbers(a, b *big.Int) bool { return a.Cmp(b) == 0 }

func TestRankAndUnrankAgreeWithTheListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := listable.Draw(t, "case")
		x, paths := drawIndex(t, c), c.List()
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
		if got, err := x.Unrank(oracle.Job(2), ranks); err != nil || !slices.EqualFunc(got, paths, slices.Equal) {
			t.Fatalf("got %v, %v; want %v", got, err, paths)
		}
	})
}

func TestRankInvertsUnrankAmongVeryManyPaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Boxes(6000, oracle.Any|oracle.Stops), oracle.Boxes(9000, 0), oracle.Walks(40, oracle.Any|oracle.Stops)).Draw(t, "case")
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
		c := rapid.OneOf(oracle.Boxes(2000, oracle.Any|oracle.Stops), oracle.Walks(20, oracle.Any|oracle.Stops)).Draw(t, "case")
		one, other := drawIndex(t, c), drawIndex(t, c)
		if one.Total.Sign() == 0 {
			return
		}
		all, err1 := one.Sample(oracle.Job(1), 5, 0, 6)
		later, err2 := other.Sample(oracle.Job(3), 5, 4, 2)
		if err1 != nil || err2 != nil || !slices.EqualFunc(all[4:], later, slices.Equal) {
			t.Fatalf("%v, %v; but %v, %v", all[4:], err1, later, err2)
		}
		one.rankAll(t, all)
	})
}

func TestLegsShareTheMemoryLimit(t *testing.T) {
	spec := model.Spec{Dims: []int{8000, 8000}, Blocked: obstacles.Random(0.001, 1)}
	for x := 200; x < 8000; x += 200 {
		spec.Via = append(spec.Via, []int{x, x})
	}
	job := oracle.Job(2)
	job.MaxBytes = 16 << 20
	x, err := New(job, oracle.Case{Spec: spec}.Route())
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

// landings counts the listed paths through each state.
func landings(c oracle.Case, byStep bool) map[string]int {
	through := map[string]int{}
	for _, path := range c.List() {
		for step, point := range c.Points(path) {
			if !byStep {
				step = 0
			}
			through[fmt.Sprint(step, point)]++
		}
	}
	return through
}

func TestSharesAgreeWithTheListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := listable.Draw(t, "case")
		x, want, got := drawIndex(t, c), landings(c, false), map[string]float64{}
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

func TestTableAgreesWithTheListingAndTheDP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oracle.Set(t, &bandBytes, rapid.SampledFrom([]float64{1000, bandBytes}).Draw(t, "band bytes"))
		c, modulus := listable.Draw(t, "case"), oracle.Moduli.Draw(t, "modulus")
		wholeBox, want := c.Steps == nil && c.Via == nil, landings(c, c.Length != nil)
		var rows [][]int
		err := Table(oracle.Job(2), c.Route(), wholeBox, modulus, func(row *Row) error {
			rows = append(rows, append([]int{row.Step}, row.Point...))
			through := uint64(want[fmt.Sprint(row.Step, row.Point)])
			if through == 0 && !wholeBox {
				t.Fatalf("%+v is on no path", row)
			}
			if modulus != 0 {
				through %= modulus
			}
			upTo := c
			if upTo.Dims, upTo.FreeEnd = model.Difference(row.Point, c.From), false; c.Length != nil {
				upTo.Length = &row.Step
			}
			if row.Through.Uint64() != through || c.Via == nil && row.FromStart.Cmp(upTo.Count(modulus)) != 0 {
				t.Fatalf("got %+v; want %v from the start and %d through", row, upTo.Count(modulus), through)
			}
			return nil
		})
		wantRows := len(want)
		if wholeBox {
			wantRows = int(c.Route().Legs[0].Region.Box.Volume())
		}
		if err != nil || !slices.IsSortedFunc(rows, slices.Compare) || len(rows) != wantRows || len(slices.CompactFunc(rows, slices.Equal)) != wantRows {
			t.Fatalf("%v, and the rows %v; want %d in order", err, rows, wantRows)
		}
	})
}
