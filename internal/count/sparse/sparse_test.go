package sparse

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/modular"
)

var moduli = []uint64{
	0, 1, 2, 60, 97, 97 * 97, 1 << 32, 1e9 + 7, 1<<32 - 5, (1e9 + 7) * (1e9 + 7), 1<<61 - 1, 1<<63 - 25, 1<<63 - 1,
}

func testJob() work.Job { return work.New(context.Background()) }

// plainCount fills the whole box.
func plainCount(p problem) *big.Int {
	strides := []int{1}
	for axis, side := range p.Sides {
		strides = append(strides, strides[axis]*(side+1))
	}
	cells := make([]big.Int, strides[len(p.Sides)])
	blocked := make([]bool, len(cells))
	for point := range slices.Chunk(p.Points, len(p.Sides)) {
		at := 0
		for axis, x := range point {
			at += x * strides[axis]
		}
		blocked[at] = true
	}
	cells[0].SetInt64(1)
	for at := range cells {
		for axis, side := range p.Sides {
			if at/strides[axis]%(side+1) > 0 {
				cells[at].Add(&cells[at], &cells[at-strides[axis]])
			}
		}
		if blocked[at] {
			cells[at].SetInt64(0)
		}
	}
	return &cells[len(cells)-1]
}

func scattered(seed uint64, count int, modulus uint64, sides ...int) problem {
	random := rand.New(rand.NewPCG(seed, 1))
	p := problem{Sides: sides, Modulus: modulus}
	for i := range count * len(sides) {
		p.Points = append(p.Points, random.IntN(sides[i%len(sides)]+1))
	}
	return p
}

func horse(side int, modulus uint64) problem {
	p := problem{Sides: []int{side, side}, Modulus: modulus}
	for _, offset := range []int{0, 0, 1, 2, 2, 1, -1, 2, -2, 1, 1, -2, 2, -1, -1, -2, -2, -1} {
		p.Points = append(p.Points, side/2+offset)
	}
	return p
}

// waysFor lists the ways that can solve p.
func waysFor(p problem) map[string]way {
	s := newSurvey(p)
	switch {
	case p.isPlainlyZero():
		return nil
	case p.Modulus == 0 && s.length < 1e6:
		return map[string]way{"integers": countByIntegers, "many primes": countByManyPrimes}
	case p.Modulus == 0:
		return map[string]way{"integers": countByIntegers}
	case s.length < 1e7 && modular.HasFactorials(uint64(s.length), p.Modulus):
		ways := map[string]way{"multinomials": countByMultinomials, "wide factorials": countByFactorials[uint64]}
		if p.Modulus < 1<<32 {
			ways["narrow factorials"] = countByFactorials[uint32]
		}
		return ways
	}
	return map[string]way{"multinomials": countByMultinomials}
}

type failer interface{ Fatalf(string, ...any) }

// checkEveryWay also checks the meter, and that p is left as it was.
func checkEveryWay(t failer, p problem, threads int, exact *big.Int) {
	want := exact
	if p.Modulus != 0 {
		want = new(big.Int).Mod(exact, new(big.Int).SetUint64(p.Modulus))
	}
	before := slices.Clone(p.Points)
	check := func(name any, count func(work.Job) (*big.Int, error)) {
		done := 0.0
		got, err := count(testJob().WithThreads(threads).WithProgress(func(d float64) { done = d }))
		if err != nil || got.Cmp(want) != 0 || math.Abs(done-1) > 1e-5 || !slices.Equal(p.Points, before) {
			t.Fatalf("%v, sides %v mod %d: got %v (error %v, meter %v), want %v", name, p.Sides, p.Modulus, got, err, done, want)
		}
	}
	check("the best way", p.count)
	sorted := p
	sorted.Points, _ = sortedDistinct(testJob(), p.Points, len(p.Sides))
	for name, count := range waysFor(p) {
		// The number of pairs decides which tables are built.
		for _, pairs := range []float64{1, newSurvey(p).pairs, 1e7} {
			if pairs < 1e7 || slices.Max(p.Sides) < 1e4 {
				check(fmt.Sprint(name, " for ", pairs), func(job work.Job) (*big.Int, error) {
					return count(job, sorted, pairs)
				})
			}
		}
	}
}

func TestEveryWayMatchesThePlainCount(t *testing.T) {
	defer func(buckets, points int) { groupBuckets, bandPoints = buckets, points }(groupBuckets, bandPoints)
	rapid.Check(t, func(t *rapid.T) {
		groupBuckets, bandPoints = rapid.IntRange(1, 16).Draw(t, "group"), rapid.IntRange(1, 4).Draw(t, "band")
		axes := rapid.IntRange(1, 5).Draw(t, "axes")
		sides := rapid.SliceOfN(rapid.IntRange(1, []int{0, 50, 120, 24, 9, 5}[axes]), axes, axes).Draw(t, "sides")
		p := scattered(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 50).Draw(t, "points"), 0, sides...)
		threads, want := rapid.IntRange(1, 5).Draw(t, "threads"), plainCount(p)
		for _, p.Modulus = range moduli {
			checkEveryWay(t, p, threads, want)
		}
	})
}

func TestManyBucketsAndBatches(t *testing.T) {
	for _, p := range []problem{scattered(1, 600, 0, 90, 70), scattered(4, 1100, 0, 20, 25, 30), scattered(3, 20, 0, 1100, 900)} {
		want := plainCount(p)
		if want.Sign() == 0 {
			t.Fatal("the test problem has no path")
		}
		for i, m := range []uint64{0, 1<<32 - 5, 1<<63 - 25, 720720 << 20} {
			p.Modulus = m
			checkEveryWay(t, p, 1+2*(i%2), want)
		}
	}
}

func TestWaysAgreeOnLargeBoxes(t *testing.T) {
	for _, p := range []problem{
		scattered(1, 12, 0, 140000, 300), scattered(2, 20, 0, 1e12, 3), scattered(3, 20, 0, 2, 2e18, 5), horse(20000, 0),
	} {
		want, _ := p.count(testJob())
		for _, p.Modulus = range moduli {
			checkEveryWay(t, p, 2, want)
		}
	}
}

func TestOnePointOnAThinBox(t *testing.T) {
	// Paths through (5,1): 6·C(1e12−3, 2).
	want := new(big.Int).Binomial(1e12-3, 2)
	want.Mul(want, big.NewInt(-6)).Add(want, new(big.Int).Binomial(1e12+3, 3))
	for _, m := range moduli {
		checkEveryWay(t, problem{[]int{1e12, 3}, []int{5, 1, 5, 1}, nil, m}, 2, want)
	}
}

func TestCancellingStopsEveryWay(t *testing.T) {
	for _, p := range []problem{scattered(1, 300, 0, 1e5, 1e5), scattered(1, 50000, 1e9+7, 1e6, 1e6)} {
		p.Points, _ = sortedDistinct(testJob(), p.Points, 2)
		for name, count := range waysFor(p) {
			ctx, cancel := context.WithTimeout(context.Background(), 60*time.Millisecond)
			_, err := count(work.New(ctx).WithThreads(3), p, newSurvey(p).pairs)
			cancel()
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: got the error %v", name, err)
			}
		}
	}
}

func TestAbsurdProblemsHaveEstimates(t *testing.T) {
	for _, m := range []uint64{0, 1<<61 - 1} {
		for _, axes := range []int{2, 1024} {
			cost := bestWay(testJob(), scattered(1, 30, m, slices.Repeat([]int{1e18}, axes)...))
			if !(cost.Seconds > 1e6) || math.IsInf(cost.Seconds+cost.Bytes, 0) || math.IsNaN(cost.Bytes) {
				t.Errorf("%d axes mod %d: %+v", axes, m, cost)
			}
		}
	}
}

var benchmarks = []struct {
	name    string
	problem func() problem
}{
	{"plane-mod", func() problem { return scattered(1, 20000, 1e9+7, 1e6, 1e6) }},
	{"plane-mod-wide", func() problem { return scattered(1, 10000, 1<<61-1, 1e6, 1e6) }},
	{"plane-mod-composite", func() problem { return scattered(1, 1000, 1e18, 1e6, 1e6) }},
	{"cube-mod", func() problem { return scattered(1, 20000, 1e9+7, 1e5, 1e5, 1e5) }},
	{"plane-exact", func() problem { return scattered(1, 100, 0, 1e5, 1e5) }},
	{"horse-exact", func() problem { return horse(1e5, 0) }},
	{"horse-small", func() problem { return horse(20, 1e9+7) }},
	{"thin-exact", func() problem { return scattered(1, 300, 0, 1e12, 3) }},
}

func BenchmarkCount(b *testing.B) {
	for _, c := range benchmarks {
		b.Run(c.name, func(b *testing.B) {
			p, job := c.problem(), testJob()
			for b.Loop() {
				_, _ = p.count(job)
			}
			b.ReportMetric(1e9*bestWay(job, p).Seconds, "estimated-ns/op")
		})
	}
}

func BenchmarkEstimate(b *testing.B) {
	for _, p := range []problem{horse(20, 0), horse(1e5, 0), horse(20, 1e9+7), horse(1e5, 1e9+7)} {
		b.Run(fmt.Sprint(p.Sides[0], " mod ", p.Modulus), func(b *testing.B) {
			for b.Loop() {
				bestWay(testJob(), p)
			}
		})
	}
}

func TestWordMatchesThePlainCount(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for seed := range uint64(2000) {
		width := random.IntN(wordLength)
		height := []int{wordLength - 1 - width, random.IntN(wordLength - width), random.IntN(min(4, wordLength-width))}[seed%3]
		p := scattered(seed, random.IntN(wordPoints+1), moduli[random.IntN(len(moduli))], width, height)
		// The first side runs down the second axis, and the second up the first.
		box := &graph.Box{Origin: []int{-5, 9}, Sides: p.Sides, Steps: &stepset.Set{Unit: true, Units: []stepset.UnitStep{{Axis: 1, Sign: -1}, {Axis: 0, Sign: 1}}}}
		for point := range slices.Chunk(p.Points, 2) {
			box.Region.Points = append(box.Region.Points, point[1]-5, 9-point[0])
		}
		want := plainCount(p).Uint64()
		if p.Modulus != 0 {
			want %= p.Modulus
		}
		if got := Word(box, p.Modulus); !FitsWord(box) || got != want {
			t.Fatalf("%+v: got %d, want %d", p, got, want)
		}
	}
}
