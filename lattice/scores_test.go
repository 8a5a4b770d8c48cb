package lattice

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// definedScores draws cases whose weights are defined on every path.
var definedScores = oracle.WithScores.Filter(func(c oracle.Scored) bool { return !c.Undefined })

func checkScores(t *testing.T, check func(t *rapid.T, c oracle.Scored, p Problem)) {
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			c := definedScores.Draw(t, "case")
			check(t, c, problemOf(c.Case))
		}
	})
}

// forCount drops a statistic that doesn't change the count.
func forCount(p Problem) Problem {
	if p.MinStat == nil && p.MaxStat == nil && p.StatIs == "" {
		p.Stats = nil
	}
	return p
}

// drawPrime draws options whose modulus, if any, has an inverse for every divisor of the cases.
func drawPrime(t *rapid.T) (options []Option, reduced func(*big.Rat) *big.Rat) {
	options = []Option{WithThreads(oracle.Threads.Draw(t, "threads")), WithVerify(), WithDecimal()}
	prime := rapid.SampledFrom([]int64{0, 0, 1e9 + 7, 1<<63 - 25}).Draw(t, "prime")
	if prime == 0 {
		return options, func(f *big.Rat) *big.Rat { return f }
	}
	return append(options, WithModulus(uint64(prime))), func(f *big.Rat) *big.Rat {
		residue := new(big.Int).ModInverse(f.Denom(), big.NewInt(prime))
		return new(big.Rat).SetInt(residue.Mod(residue.Mul(residue, f.Num()), big.NewInt(prime)))
	}
}

func addTo[K comparable](sums map[K]*big.Rat, key K, term *big.Rat) {
	sums[key] = new(big.Rat).Add(cmp.Or(sums[key], new(big.Rat)), term)
}

func TestMeasuresAgreeWithBruteForce(t *testing.T) {
	checkScores(t, func(t *rapid.T, c oracle.Scored, p Problem) {
		options, reduced := drawPrime(t)
		want := map[Measure]*big.Rat{MeasureCount: new(big.Rat), MeasureSum: new(big.Rat)}
		for i, weight := range c.WeightOf {
			addTo(want, MeasureCount, weight)
			addTo(want, MeasureSum, new(big.Rat).Mul(weight, c.StatOf[i]))
		}
		if want[MeasureCount].Sign() != 0 {
			want[MeasureMean] = new(big.Rat).Quo(want[MeasureSum], want[MeasureCount])
		}
		ofPaths := p
		if p.Stop != "" && p.Weights == nil {
			ofPaths.Weights = []string{".: 1"}
		}
		for measure, asked := range map[Measure]Problem{MeasureCount: forCount(p), MeasureSum: p, MeasureMean: ofPaths} {
			got, err := Solve(t.Context(), asked, append(options, WithMeasure(measure))...)
			if want[measure] == nil && errors.Is(err, ErrInvalid) {
				continue
			}
			if err != nil || want[measure] == nil || string(got.Decimal) != reduced(want[measure]).RatString() || got.Rat().RatString() != string(got.Decimal) {
				t.Fatalf("the %s is %s, %v; want %v", measure, got.Decimal, err, want[measure])
			}
		}
	})
}

func TestTalliesAgreeWithBruteForce(t *testing.T) {
	checkScores(t, func(t *rapid.T, c oracle.Scored, p Problem) {
		options, reduced := drawPrime(t)
		want := map[string]*big.Rat{}
		for i, weight := range c.WeightOf {
			addTo(want, c.StatOf[i].RatString(), weight)
		}
		maps.DeleteFunc(want, func(_ string, count *big.Rat) bool { return count.Sign() == 0 })
		var values []*big.Rat
		for bin, err := range Tally(t.Context(), p, options...) {
			if err != nil || want[bin.Value.RatString()] == nil || string(bin.Decimal) != reduced(want[bin.Value.RatString()]).RatString() {
				t.Fatalf("got %v: %s, %v; want %v", bin.Value, bin.Decimal, err, want)
			}
			values = append(values, bin.Value)
		}
		if len(values) != len(want) || !slices.IsSortedFunc(values, (*big.Rat).Cmp) {
			t.Fatalf("got the values %v, want %v", values, want)
		}
	})
}

func TestADivisionByZeroIsAnErrorJustWhereAPathMeetsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := oracle.WithScores.Filter(func(c oracle.Scored) bool { return !c.Shortest }).Draw(t, "case")
		options, _ := drawPrime(t)
		_, err := Solve(t.Context(), forCount(problemOf(c.Case)), options...)
		if (err != nil) != c.Undefined || err != nil && !strings.Contains(err.Error(), ") divides by zero") {
			t.Fatalf("got %v", err)
		}
	})
}

func TestWeightedTablesAndSharesAgreeWithBruteForce(t *testing.T) {
	checkScores(t, func(t *rapid.T, c oracle.Scored, p Problem) {
		options, reduced := drawPrime(t)
		want, total := map[string]*big.Rat{}, new(big.Rat)
		for i, path := range c.Paths {
			total.Add(total, c.WeightOf[i])
			for step, point := range c.PointsOf(path) {
				if !c.IsTimed() {
					step = 0
				}
				addTo(want, fmt.Sprint(step, point), c.WeightOf[i])
			}
		}
		maps.DeleteFunc(want, func(_ string, through *big.Rat) bool { return through.Sign() == 0 })
		rows := 0
		for cell, err := range Table(t.Context(), p, options...) {
			own := want[fmt.Sprint(cell.Step, cell.Point)]
			if err != nil || own == nil || (Result{Count: cell.Through, Fraction: cell.Fraction}).Rat().Cmp(reduced(own)) != 0 {
				t.Fatalf("got %+v, %v; want %v", cell, err, want)
			}
			rows++
		}
		index, err := NewIndex(t.Context(), p)
		if err != nil && strings.Contains(err.Error(), "negative") {
			return
		}
		if err == nil {
			err = index.Shares(t.Context(), func(step int, point []int, share float64) {
				own, _ := new(big.Rat).Quo(want[fmt.Sprint(step, point)], total).Float64()
				if math.Abs(share/own-1) > 1e-6 {
					t.Fatalf("%d %v has the share %v, want %v", step, point, share, own)
				}
				rows++
			})
		}
		if err != nil || rows != 2*len(want) {
			t.Fatalf("%v, and %d rows and shares for %v", err, rows, want)
		}
	})
}

// Every rank is as likely as another, so each path must have them in proportion to its weight.
func TestAPathHasRanksInProportionToItsWeight(t *testing.T) {
	checkScores(t, func(t *rapid.T, c oracle.Scored, p Problem) {
		index, err := NewIndex(t.Context(), p)
		if err != nil && strings.Contains(err.Error(), "negative") {
			return
		}
		if err != nil || slices.ContainsFunc(c.WeightOf, func(w *big.Rat) bool { return w.Sign() < 0 }) {
			t.Fatalf("got %v, with the weights %v", err, c.WeightOf)
		}
		total := new(big.Rat)
		for _, weight := range c.WeightOf {
			total.Add(total, weight)
		}
		if total.Sign() != index.index.Total.Sign() {
			t.Fatalf("there are %v ranks, for a weight of %v", index.index.Total, total)
		}
		first := new(big.Int)
		for i, weight := range c.WeightOf {
			if weight.Sign() == 0 {
				continue
			}
			ranks := new(big.Rat).Quo(weight, total)
			ranks.Mul(ranks, new(big.Rat).SetInt(index.index.Total))
			next := new(big.Int).Add(first, ranks.Num())
			got, err := index.index.Unrank(oracle.Job(1), []*big.Int{first, new(big.Int).Sub(next, big.NewInt(1))})
			if err != nil || !ranks.IsInt() || !samePath(Path{path: got[0]}, c.Paths[i]) || !samePath(Path{path: got[1]}, c.Paths[i]) {
				t.Fatalf("the %v ranks from %v have %v, %v; want %v", ranks, first, got, err, c.Paths[i])
			}
			first = next
		}
	})
}

func TestARangeOfTheStatisticListsRanksAndShardsAsBruteForceDoes(t *testing.T) {
	checkScores(t, func(t *rapid.T, c oracle.Scored, p Problem) {
		p.Weights = nil
		checkListing(t, c.Ruled, p)
		part, err := CountShard(t.Context(), forCount(p), 1, 1, WithVerify())
		if got, mergeErr := Merge(t.Context(), []Shard{part}); err != nil || mergeErr != nil || got.Int64() != int64(len(c.Paths)) {
			t.Fatalf("a shard gives %v, %v, %v", got, err, mergeErr)
		}
	})
}

func TestSequencesOfEveryMeasureAgreeWithSeparateCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemOf(definedScores.Draw(t, "case").Case)
		options, _ := drawPrime(t)
		measure := rapid.SampledFrom([]Measure{MeasureCount, MeasureSum, MeasureMean, MeasureShare}).Draw(t, "measure")
		if measure == MeasureCount || measure == MeasureShare {
			p = forCount(p)
		}
		var terms []Problem
		for _, term := range termsWithRules(t, p) {
			terms = append(terms, term)
			if term.MaxStat != nil && !term.Shortest {
				term.MaxStat = new(*term.MaxStat + rapid.IntRange(-2, 2).Draw(t, "more"))
				terms = append(terms, term)
			}
		}
		options = append(options, WithMeasure(measure))
		if measure == MeasureShare {
			options = append(options, WithAmong(rapid.SampledFrom([]Among{AmongAll, AmongUnblocked}).Draw(t, "among")))
		}
		i := 0
		for got, err := range Sequence(t.Context(), slices.Values(terms), append(options, WithMethod(Walk))...) {
			want, wantErr := Solve(t.Context(), terms[i], options...)
			if errors.Is(wantErr, count.ErrWholeShare) { // which a term is not refused for
				return
			}
			if (err == nil) != (wantErr == nil) || err != nil && !errors.Is(err, ErrInvalid) || !bytes.Equal(got.Decimal, want.Decimal) {
				t.Fatalf("term %d: got %s, %v; want %s, %v", i, got.Decimal, err, want.Decimal, wantErr)
			}
			i++
		}
	})
}

// Brute force can't reach numbers of several words, but the plain DP can.
func TestLongPathsWithScoresPassTheirChecks(t *testing.T) {
	long := oracle.WithScores.Filter(func(c oracle.Scored) bool { return c.IsTimed() && c.Axes() == 1 && len(c.Steps) <= 3 })
	rapid.Check(t, func(t *rapid.T) {
		p := problemOf(long.Draw(t, "case").Case)
		p.Shortest, p.Stop, p.Forbid, p.Require, p.MinStat, p.MaxStat = false, "", nil, nil, nil, nil
		p.StatIs = ""
		p.Length, p.FreeEnd = new(rapid.IntRange(20, 40).Draw(t, "length")), p.Dims == nil && p.Targets == nil
		if p.MaxLength != nil {
			p.MaxLength = new(*p.Length + 3)
		}
		options, _ := drawPrime(t)
		if _, err := Solve(t.Context(), p, append(options, WithMeasure(MeasureSum))...); err != nil && !strings.Contains(err.Error(), "divides by zero") {
			t.Fatal(err)
		}
	})
}

func TestJoinsOfLongTalliesPassTheirChecks(t *testing.T) {
	statistics := [][]string{
		{"R: y"}, {".: x-y"}, {"RD|DR"}, {"R: 3y", "RD: 1000"}, {"R: 100y+1"}, {"X: 10^15", "R: y^2"},
		{"$: x", "^: 5", "DD"}, {".[x+y<=7]: y", ".[x+y>9]: 1000y"},
	}
	if testing.Short() {
		statistics = statistics[:2]
	}
	for _, stats := range statistics {
		for _, weights := range [][]string{nil, {"X: 2^70", "RR: 1/3"}, {"D: x-9"}} {
			for _, options := range [][]Option{{WithVerify()}, {WithVerify(), WithModulus(1<<63 - 25)}} {
				p := Problem{Dims: []int{9, 7}, Steps: named("delannoy", 2), Names: "XRD", Blocked: obstacles.Points([]int{3, 3}), Stats: stats, Weights: weights}
				bins := 0
				for _, err := range Tally(t.Context(), p, options...) {
					if err != nil {
						t.Fatalf("%q %q: %v", stats, weights, err)
					}
					bins++
				}
				if bins < 2 {
					t.Errorf("%q %q: only %d bins", stats, weights, bins)
				}
			}
		}
	}
}

func TestThePathsThatTouchAPlaceAreAllLessTheOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problemOf(rapid.OneOf(oracle.Boxes(300, oracle.Any|oracle.Via), oracle.Walks(12, oracle.Any|oracle.Via)).Draw(t, "case"))
		p.Require = []string{rapid.SampledFrom([]string{"[abs(x1)>=4]", "[sum(*)%5=0]"}).Draw(t, "place")}
		if doubt.CheckTestsAtStart(p.fill(new(problem.Spec))) != nil {
			t.Skip("every path touches the place")
		}
		options, _ := drawOptions(t)
		got, err := Count(t.Context(), p, append(options, WithVerify())...)
		if want, wantErr := Count(t.Context(), p, append(options, WithMethod(Walk))...); err != nil || wantErr != nil || got.Cmp(want) != 0 {
			t.Fatalf("got %v, %v; want %v, %v", got, err, want, wantErr)
		}
	})
}
