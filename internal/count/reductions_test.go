package count

import (
	"iter"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// Sizes at which the numbers are long, and orbits have more points than a word can count.
func TestReductionsAgreeWithOneAnotherInManyAxes(t *testing.T) {
	oracle.SkipIfShort(t)
	delannoy := func(axes int) *polytope.Box {
		return &polytope.Box{Lo: make([]int, axes), Hi: slices.Repeat([]int{1}, axes)}
	}
	orthant, _ := obstacles.Where("min(*)>=0")
	for other, spec := range map[string]problem.Spec{
		Formula: {Dims: slices.Repeat([]int{2}, 70), StepBox: delannoy(70)},
		"axes":  {Dims: make([]int, 90), Steps: must(stepset.ByName("simple", make([]int, 90))), Length: new(30), Blocked: orthant},
	} {
		for _, modulus := range []uint64{0, 1e9 + 7, 1 << 40} {
			got, want := must(solve(t, &spec, &Options{Method: "symmetry", Modulus: modulus})), must(solve(t, &spec, &Options{Method: other, Modulus: modulus}))
			if got.Count.Cmp(want.Count) != 0 || modulus == 0 && got.Count.BitLen() < 128 {
				t.Errorf("modulo %d, symmetry gives %v and %s %v", modulus, got.Count, other, want.Count)
			}
		}
	}
}

// A group keeps the problem of its first term, whose target a later pass must not use.
func TestALaterPassHasItsOwnTarget(t *testing.T) {
	oracle.SkipIfShort(t)
	simple := must(stepset.ByName("simple", make([]int, 4)))
	var specs []problem.Spec
	for _, x := range []int{0, 2, 4} {
		for _, length := range []int{120, 122} {
			specs = append(specs, problem.Spec{Dims: []int{x, 0, 0, 0}, Steps: simple, Length: new(length)})
		}
	}
	o, n := &Options{Method: Auto, Modulus: 1e9 + 7}, 0
	err := Sequence(t.Context(), slices.Values(specs), o, func(r *Result) bool {
		if want := must(solve(t, &specs[n], o)); r.Count.Cmp(want.Count) != 0 {
			t.Errorf("term %d is %v, want %v", n, r.Count, want.Count)
		}
		n++
		return true
	})
	if err != nil || n != len(specs) {
		t.Errorf("%d terms, %v", n, err)
	}
}

func TestSequencesShareAReduction(t *testing.T) {
	oracle.SkipIfShort(t)
	band, simple := must(obstacles.Where("max(*)-min(*)<=2")), must(stepset.ByName("simple", make([]int, 8)))
	var rook [][]int
	for i := 1; i <= 200; i++ {
		rook = append(rook, []int{i, 0}, []int{0, i}, []int{i, i})
	}
	for _, test := range []struct {
		method string
		term   func(n int) problem.Spec
	}{
		{"symmetry", func(n int) problem.Spec { return problem.Spec{Dims: slices.Repeat([]int{n + 1}, 12), Blocked: band} }},
		{"symmetry", func(n int) problem.Spec {
			return problem.Spec{Dims: make([]int, 8), Steps: simple, Length: new(n), Blocked: band, Forbid: []string{"[max(*)=1].[max(*)=0]"}}
		}},
		{"symmetry", func(n int) problem.Spec {
			return problem.Spec{FreeEnd: true, Steps: simple, Length: new(n), Blocked: band}
		}},
		{"axes", func(n int) problem.Spec { return problem.Spec{Dims: make([]int, 8), Steps: simple, Length: new(4 * n)} }},
		{"axes", func(n int) problem.Spec {
			return problem.Spec{Dims: make([]int, 8), Steps: simple, Length: new(3), MaxLength: new(4*n + 3)}
		}},
		{"rays", func(n int) problem.Spec { return problem.Spec{Dims: []int{3 * n, 2 * n}, Steps: rook} }},
	} {
		const terms = 25
		specs := func(yield func(problem.Spec) bool) {
			for n := range terms {
				if !yield(test.term(n)) {
					return
				}
			}
		}
		var f forecast
		next, stop := iter.Pull(specs)
		_, _ = f.add(oracle.Job(1), newSequence(t.Context(), next, &Options{Method: Auto}))
		if stop(); f.kinds[0].method != test.method || f.kinds[0].how != "in shared passes" {
			t.Errorf("want a shared %s, but got %+v", test.method, f.kinds[0])
		}
		n := 0
		err := Sequence(t.Context(), specs, &Options{Method: Auto}, func(r *Result) bool {
			if want := must(solve(t, new(test.term(n)), &Options{Method: Auto})); r.Count.Cmp(want.Count) != 0 {
				t.Errorf("%s: term %d is %v, want %v", test.method, n, r.Count, want.Count)
			}
			n++
			return true
		})
		if err != nil || n != terms {
			t.Errorf("%s: %d terms, %v", test.method, n, err)
		}
	}
}
