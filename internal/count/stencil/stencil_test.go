package stencil_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/count/stencil"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// A drawer draws walks that fill boxes, and keeps what a failure's report needs.
type drawer struct {
	*rand.Rand
	lattice.Problem
	told []string
}

func pick[T any](d *drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *drawer) vector(lo, hi int) (v []int) {
	for range d.From {
		v = append(v, lo+d.IntN(hi-lo+1))
	}
	return v
}

func (d *drawer) near(reach int) []int { return oracle.Add(d.From, d.vector(-reach, reach)) }

// coordinate names an axis, less the start.
func (d *drawer) coordinate() string {
	axis := d.IntN(len(d.From))
	return fmt.Sprintf("(x%d-(%d))", axis+1, d.From[axis])
}

func (d *drawer) condition() string {
	a, b, c := d.coordinate(), d.coordinate(), d.IntN(5)
	return fmt.Sprintf(pick(d, "%[1]s>=-%[3]d", "%[1]s>=-%[3]d", "%[1]s<=%[3]d", "%[1]s-%[2]s<=%[3]d",
		"%[1]s*%[2]s!=%[3]d+1", "%[1]s%%7!=%[3]d+1", "%[1]s!=%[3]d+1"), a, b, c)
}

func (d *drawer) block(what any, set obstacles.Set) {
	if d.told = append(d.told, fmt.Sprint(what)); d.Blocked != nil {
		set = obstacles.Union(d.Blocked, set)
	}
	d.Blocked = set
}

// draw returns the terms of a sequence, whose lengths are about so many steps in one axis, and fewer in more.
func draw(seed, longest int) (*drawer, []lattice.Problem) {
	d := &drawer{Rand: rand.New(rand.NewPCG(uint64(seed), 7))}
	d.From = make([]int, pick(d, 1, 2, 2, 2, 3, 3, 4))
	d.From = d.vector(-3, 3)
	for reach, steps := pick(d, 1, 1, 2), 2+d.IntN(5); steps > 0; steps-- {
		if step := d.vector(-reach, 1); !slices.ContainsFunc(d.Steps, func(s []int) bool { return slices.Equal(s, step) }) {
			d.Steps, d.Names = append(d.Steps, step), d.Names+string(rune('A'+len(d.Steps)))
		}
	}
	onlyTraps := d.IntN(4) == 0
	for range 1 + d.IntN(3) {
		switch kind, point := d.IntN(6), d.near(3); {
		case kind == 0 || onlyTraps && kind < 4:
			d.block(point, obstacles.Points(point))
		case kind == 1 || onlyTraps:
			far := oracle.Add(point, d.vector(0, pick(d, 1, 9, 999)))
			d.block([][]int{point, far}, obstacles.Box(point, far))
		case kind == 2 && d.IntN(3) == 0:
			d.block("random", obstacles.Random(0.05, int64(seed), d.From))
		default:
			text := d.condition()
			set, _ := obstacles.Where(text)
			d.block(text, set)
		}
	}
	if !onlyTraps && len(d.Steps) > 1 && d.IntN(3) == 0 {
		d.Forbid = []string{pick(d, "AA", "AB|BA", "A.B", "A["+d.condition()+"]", "A[t%3=0]", "B$", "^A")}
	}
	if !onlyTraps && d.IntN(8) == 0 {
		d.Require = []string{"[not " + d.condition() + "]"}
	}
	if d.IntN(3) == 0 {
		d.Weights = []string{"A: " + pick(d, "2", "1/3", "18/37", "0", "1000003/7"), pick(d, ".: 1", ".: 1/5", "AA: 3")}
	}
	ends := d.IntN(6)
	if ends == 0 && !onlyTraps {
		d.End = []string{d.condition()}
	}
	var terms []lattice.Problem
	cumulative, to := d.IntN(4) == 0, d.near(2)
	length := 1 + d.IntN(longest/[]int{1, 2, 7, 14}[len(d.From)-1])
	for _, n := range []int{0, 1, length / 2, length - 1, length} {
		term := d.Problem
		if term.Length = new(n); cumulative {
			term.Length, term.MaxLength = new(0), new(n)
		}
		if term.FreeEnd = ends > 1 || ends == 0 && onlyTraps; ends == 1 {
			term.To = to
		}
		terms = append(terms, term)
	}
	return d, terms
}

// solve returns the terms as a sequence gives them, and then the last as a count does.
func solve(terms []lattice.Problem, options ...lattice.Option) (results []lattice.Result, _ error) {
	for result, err := range lattice.Sequence(context.Background(), slices.Values(terms), options...) {
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	last, err := lattice.Solve(context.Background(), terms[len(terms)-1], options...)
	return append(results, last), err
}

// eachSetting runs trials in each direction, with the thresholds at their extremes. It requires that so many fit.
func eachSetting(t *testing.T, trials, least int, trial func(seed int) (fits bool)) {
	directions := *stencil.Directions
	for round := range 6 {
		levels := []int{1, 3, 12}[round/2]
		oracle.Set(t, stencil.Directions, directions[round%2:][:1])
		oracle.Set(t, stencil.FewestLevels, levels)
		oracle.Set(t, stencil.MostLevels, levels)
		oracle.Set(t, stencil.BatchLanes, []float64{1e9, 1, 1e4}[round/2])
		oracle.Set(t, stencil.BusyLanes, 0)
		oracle.Set(t, stencil.PieceLanes, []int{1, 7, 1 << 11}[round/2])
		oracle.Set(t, stencil.ShortRowBytes, []int{1 << 30, 0, 1 << 30}[round/2])
		fitted := 0
		for seed := 0; seed < trials && (!testing.Short() || seed < trials/10); seed++ {
			if trial(round*1e6 + seed) {
				fitted++
			}
		}
		if fitted < least && !testing.Short() {
			t.Errorf("only %d trials fitted in round %d, want %d", fitted, round, least)
		}
	}
}

func declines(err error) bool { return err != nil && strings.Contains(err.Error(), "doesn't fit") }

func TestStencilAgreesWithWalk(t *testing.T) {
	eachSetting(t, 150, 50, func(seed int) bool {
		d, terms := draw(seed, 120)
		options := []lattice.Option{lattice.WithThreads(1 + seed%3)}
		if modulus := pick[uint64](d, 0, 0, 0, 2, 32749, 1<<15, 65521, 1<<31-1, 1<<31, 1<<61-1); modulus != 0 {
			options = append(options, lattice.WithModulus(modulus))
		}
		want, err := solve(terms, append(options, lattice.WithMethod(lattice.Walk))...)
		if err != nil {
			return false
		}
		got, err := solve(terms, append(options, lattice.WithMethod("stencil"))...)
		if declines(err) {
			return false
		}
		same := func(a, b lattice.Result) bool { return a.Rat().Cmp(b.Rat()) == 0 && !a.IsRounded }
		if err != nil || !slices.EqualFunc(got, want, same) {
			t.Fatalf("seed %d: got %v, %v, want %v\n%+v\n%q", seed, got, err, want, terms[len(terms)-1], d.told)
		}
		return want[len(want)-1].Rat().Sign() != 0
	})
}

// checkRounding fails unless a method's results are within a precision of walk's exact ones. It reports whether any differs.
func checkRounding(t *testing.T, seed int, method lattice.Method, precisions ...int) (differs bool) {
	d, terms := draw(seed, 260)
	if len(d.From) > 2 {
		return false
	}
	want, err := solve(terms, lattice.WithMethod(lattice.Walk))
	if err != nil {
		return false
	}
	precision := pick(d, precisions...)
	got, err := solve(terms, lattice.WithMethod(method), lattice.WithPrecision(precision), lattice.WithThreads(1+seed%2))
	if declines(err) {
		return false
	}
	isNear := func(a, b lattice.Result) bool {
		gap := new(big.Rat).Sub(b.Rat(), a.Rat())
		differs = differs || gap.Sign() != 0
		gap.Mul(gap, new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(precision))))
		return gap.Sign() == 0 || a.IsRounded && gap.Sign() > 0 && gap.Cmp(a.Rat()) <= 0
	}
	if err != nil || !slices.EqualFunc(got, want, isNear) {
		t.Fatalf("seed %d, %d bits: got %v, %v, want %v\n%+v\n%q", seed, precision, got, err, want, terms[len(terms)-1], d.told)
	}
	return differs
}

func TestRoundedCountsAreJustBelowTheExactOnes(t *testing.T) {
	eachSetting(t, 100, 8, func(seed int) bool { return checkRounding(t, seed, "stencil", 1, 4, 20, 56) })
}

func TestWalkRoundsWithinItsPrecision(t *testing.T) {
	oracle.Set(t, &walk.FewestRoundedBits, 0)
	differing := 0
	for seed := range 200 {
		if (!testing.Short() || seed < 20) && checkRounding(t, seed, lattice.Walk, 56, 76) {
			differing++
		}
	}
	if differing < 30 && !testing.Short() {
		t.Errorf("only %d counts were rounded", differing)
	}
}

// The first terms are so small that no loss could be told from them. They must not cost the later ones their pass.
func TestASequenceOfChancesKeepsOneRoundedPass(t *testing.T) {
	var terms []lattice.Problem
	trap := obstacles.Points([]int{3, 1})
	for n := range 901 {
		steps := [][]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
		terms = append(terms, lattice.Problem{Steps: steps, Length: new(n), FreeEnd: true, Blocked: trap})
	}
	results, err := solve(terms, lattice.WithPrecision(56), lattice.WithMaxMemory(8<<20))
	if err != nil || results[3].IsRounded || results[3].Count.Int64() != 64 || !results[900].IsRounded {
		t.Fatalf("got %v", err)
	}
}
