package lattice

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// termsNear draws problems that differ from a case in their ends, in any order.
func termsNear(t *rapid.T, c oracle.Case) (terms []Problem) {
	steps := c.Vectors()
	if !c.FreeEnd && rapid.Bool().Draw(t, "in a line") { // whose ends may be out of reach, but not its middle
		stride := rapid.SliceOfN(rapid.IntRange(-1, 1), len(c.Dims), len(c.Dims)).Draw(t, "stride")
		p := problemOf(c)
		for range 3 {
			p.Dims = vec.Difference(p.Dims, stride)
		}
		for range 7 {
			terms, p.Dims = append(terms, p), oracle.Add(p.Dims, stride)
		}
		return terms
	}
	for range rapid.IntRange(1, 12).Draw(t, "terms") {
		p := problemOf(c)
		back := rapid.IntRange(0, 6).Draw(t, "steps back")
		if p.Length != nil {
			p.Length = new(max(*p.Length-back, 0))
		}
		for i := 0; i < back && len(steps) > 0 && !p.FreeEnd; i++ {
			p.Dims = vec.Difference(p.Dims, rapid.SampledFrom(steps).Draw(t, "step"))
		}
		terms = append(terms, p)
	}
	return terms
}

func TestSequenceAgreesWithSeparateCounts(t *testing.T) {
	cases := rapid.OneOf(oracle.Boxes(60, oracle.Any|oracle.Via), oracle.Boxes(20_000, oracle.Any), oracle.Walks(25, oracle.Any))
	rapid.Check(t, func(t *rapid.T) {
		c := cases.Draw(t, "case")
		terms := append(termsNear(t, c), termsNear(t, cases.Draw(t, "other case"))...)
		if rapid.Bool().Draw(t, "shuffled") {
			terms = rapid.Permutation(terms).Draw(t, "order")
		}
		options, _ := drawOptions(t)
		methods := []Method{Auto, Walk}
		if !slices.ContainsFunc(terms, func(p Problem) bool { return p.Steps != nil }) {
			methods = append(methods, Sweep)
		}
		for _, m := range methods {
			i := 0
			for got, err := range Sequence(t.Context(), slices.Values(terms), append(options, WithMethod(m))...) {
				want, wantErr := Count(t.Context(), terms[i], options...)
				if err != nil || wantErr != nil || got.Count.Cmp(want) != 0 {
					t.Fatalf("%s, term %d: got %v, %v; want %v, %v", m, i, got.Count, err, want, wantErr)
				}
				i++
			}
			if i != len(terms) {
				t.Fatalf("%s gave %d of %d terms", m, i, len(terms))
			}
		}
	})
}

func TestSequenceMakesOnePass(t *testing.T) {
	const side = 300
	var asked atomic.Int64
	blocked := obstacles.Func(func(p []int) bool {
		asked.Add(1)
		return p[0] == 7 && p[1] == 9
	})
	terms := func(yield func(Problem) bool) {
		for n := 0; n <= side; n++ {
			if !yield(Problem{Dims: []int{n, n}, Blocked: blocked}) {
				return
			}
		}
	}
	for _, err := range Sequence(t.Context(), terms) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if box := int64((side + 1) * (side + 1)); asked.Load() < box || asked.Load() > 2*box {
		t.Errorf("the set was asked about %d points, and the box has %d", asked.Load(), box)
	}
}

func TestEndlessSequenceStopsAtALimitAfterItsEarlierTerms(t *testing.T) {
	blocked := obstacles.Random(0.01, 1)
	terms := func(yield func(Problem) bool) {
		for n := 0; ; n++ {
			if !yield(Problem{Dims: []int{10 * n, 10 * n, 10 * n}, Blocked: blocked}) {
				return
			}
		}
	}
	answered := 0
	for _, err := range Sequence(t.Context(), terms, WithMaxMemory(2<<20)) {
		if err == nil {
			answered++
		} else if !errors.Is(err, ErrLimit) {
			t.Fatal(err)
		}
	}
	next := Problem{Dims: slices.Repeat([]int{10 * answered}, 3), Blocked: blocked}
	if _, err := Count(t.Context(), next, WithMaxMemory(2<<20)); answered < 5 || !errors.Is(err, ErrLimit) {
		t.Errorf("it stopped after %d terms, where a count gives %v", answered, err)
	}
}
