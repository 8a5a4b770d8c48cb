package count

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count/symmetry"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// A drawer draws problems, and keeps what a failure's report needs.
type drawer struct {
	*rand.Rand
	problem.Spec
	told []string
}

func pick[T any](d *drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *drawer) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

func (d *drawer) block(what string, set obstacles.Set) {
	d.told = append(d.told, what)
	if d.Blocked != nil {
		set = obstacles.Union(d.Blocked, set)
	}
	d.Blocked = set
}

func (d *drawer) where(format string, args ...any) {
	set, err := obstacles.Where(fmt.Sprintf(format, args...))
	if err != nil {
		panic(err)
	}
	d.block(fmt.Sprintf(format, args...), set)
}

func (d *drawer) blockBox(lo, hi []int) { d.block(fmt.Sprint("box", lo, hi), obstacles.Box(lo, hi)) }

func (d *drawer) String() string {
	value := func(n *int) int { return *cmp.Or(n, new(-1)) }
	return fmt.Sprintf("%+v\nlengths %d %d, boxes %v %v %v, blocked %q", d.Spec, value(d.Length), value(d.MaxLength), d.StepBox, d.Starts, d.Targets, d.told)
}

var awkwardModuli = []uint64{1, 2, 60, 97, 998244353, 1 << 32, 1e9 + 7, 1<<61 - 1, 1<<63 - 1}

// checkMethod holds a method to walk exactly, and to the plain DP modulo a number, on each of
// some problems that it fits. It must fit so many, with a count above 1.
func checkMethod(t *testing.T, method string, problems, leastFitting int, draw func(*drawer)) {
	fitting := 0
	for seed := range problems {
		d := &drawer{Rand: rand.New(rand.NewPCG(uint64(seed), 15))}
		draw(d)
		want, err := solve(t, &d.Spec, &Options{Method: Walk})
		if errors.Is(err, fault.ErrInvalid) {
			continue
		}
		modulus, g := pick(d, awkwardModuli...), new(graph.Graph)
		if err := cmp.Or(err, g.Set(t.Context(), &d.Spec, nil)); err != nil {
			t.Fatalf("seed %d: %v\n%v", seed, err, d)
		}
		if want.Count == nil { // a fraction, whose divisor is 7
			want.Count = want.Fraction.Num()
		}
		wantResidue := modular.Reduce(new(big.Int).Set(want.Count), modulus)
		if len(d.Weights) > 0 {
			modulus = pick(d, awkwardModuli[:8]...)
			wantResidue = must(solve(t, &d.Spec, &Options{Method: Walk, Modulus: modulus})).Count
		} else if check := offerPlain(oracle.Job(1), g, modulus); check.Seconds < 0.005 {
			wantResidue, _ = check.Run(oracle.Job(1))
		}
		listed := stepset.MostListed
		stepset.MostListed = pick(d, 4, listed)
		for modulus, want := range map[uint64]*big.Int{0: want.Count, modulus: wantResidue} {
			o := Options{Method: method, Modulus: modulus}
			o.Threads = 1 + seed%3
			got, err := solve(t, &d.Spec, &o)
			if errors.Is(err, fault.ErrInvalid) || errors.Is(err, fault.ErrLimit) && d.StepBox != nil {
				continue
			}
			if got.Count == nil && err == nil {
				got.Count = got.Fraction.Num()
			}
			if err != nil || got.Count.Cmp(want) != 0 {
				t.Fatalf("seed %d modulo %d: got %v, %v, want %v\n%v", seed, modulus, got.Count, err, want, d)
			}
			if modulus == 0 && want.BitLen() > 1 && got.Method == method {
				fitting++
			}
		}
		stepset.MostListed = listed
	}
	if fitting < leastFitting {
		t.Errorf("it fitted only %d of %d problems", fitting, problems)
	}
}

// orders returns a vector with its first so many coordinates in every order.
func orders(v []int, alike int) (all [][]int) {
	if alike <= 1 {
		return [][]int{slices.Clone(v)}
	}
	for i := range alike {
		v[i], v[alike-1] = v[alike-1], v[i]
		all = append(all, orders(v, alike-1)...)
		v[i], v[alike-1] = v[alike-1], v[i]
	}
	slices.SortFunc(all, slices.Compare)
	return slices.CompactFunc(all, slices.Equal)
}

// drawSymmetric makes the first three or four axes alike, and then often spoils that in one place.
func drawSymmetric(d *drawer) {
	alike := d.between(3, 4)
	axes := alike + d.IntN(6-alike)
	even := func(lo, hi int) []int {
		return append(slices.Repeat([]int{d.between(lo, hi)}, alike), slices.Repeat([]int{d.between(lo, hi)}, axes-alike)...)
	}
	uneven := func(lo, hi int) (v []int) {
		for range axes {
			v = append(v, d.between(lo, hi))
		}
		return v
	}
	// nearly leaves one out, now and then.
	nearly := func(all [][]int) [][]int { return all[min(len(all)-1, d.IntN(6)/5):] }
	d.From, d.Dims = even(0, 1), even(1, 3)
	timed := false
	switch d.IntN(7) {
	case 0:
		d.Dims = even(-3, 3)
	case 1:
		d.StepBox = &polytope.Box{Lo: even(0, 0), Hi: even(1, 1)}
	case 2:
		d.StepBox, d.Steps, timed = &polytope.Box{Lo: even(-1, 0), Hi: even(0, 1)}, pick(d, nil, [][]int{even(0, 0)}, [][]int{even(-2, -2)}), true
	case 3:
		d.Steps, _ = stepset.ByName("simple", d.Dims)
		d.Steps, d.Dims, timed = nearly(d.Steps), even(0, 1), true
	case 4: // every step advances on each axis, so the grade is one axis
		d.Steps, d.Dims = append(nearly(orders(append([]int{2}, even(1, 1)[1:]...), alike)), even(1, 1)), slices.Repeat([]int{6}, axes)
	default:
		d.Steps, _ = stepset.ByName("unit", d.Dims)
		more := nearly(orders(uneven(-d.IntN(2), 2), alike))
		d.Names = string(slices.Repeat([]byte("A"), len(d.Steps))) + string(slices.Repeat([]byte("B"), len(more)))
		d.Steps = append(d.Steps, more...)
		d.Forbid = pick(d, nil, []string{"BB"}, []string{"AAAB"})
	}
	if timed || d.IntN(5) == 0 {
		d.Length = new(d.between(2, 4))
		if d.IntN(3) == 0 {
			d.MaxLength = new(*d.Length + 1)
		}
	}
	switch d.IntN(9) {
	case 0:
		d.Dims, d.FreeEnd = nil, true
	case 1:
		d.From, d.Dims, d.Starts, d.Targets = nil, nil, &polytope.Box{Lo: even(-1, 0), Hi: even(0, 1)}, &polytope.Box{Lo: even(1, 2), Hi: even(2, 3)}
	case 2:
		d.Dims, d.Stop = nil, pick(d, "max(*)>=3", "sum(*)>=7", "x1+x2>=4 or max(*)>=3")
	case 3:
		d.Dims, d.End = nil, []string{"max(*)<=3", pick(d, "min(*)=1", "sum(*)%2=0", "x1=x2")}
	case 4:
		d.Via = [][]int{even(1, 2)}
	}
	for range d.IntN(3) {
		switch d.IntN(5) {
		case 0:
			d.where("%s", pick(d, "max(*)-min(*)<=2", "min(*)>=0", "sum(*)!=5", "x1*x2*x3!=2", "x1*x2*x2!=2", "x1^2+x2^2+x3^2!=5", "x1<=x2+1", "gcd(*)!=2",
				"x1!=x2+2 and x2!=x1+2 and x1!=x3+2 and x3!=x1+2 and x2!=x3+2 and x3!=x2+2", "x1<2 or 2>x2 or x3<2", "x1<2 or 2<x2 or x3<2", "x1+x2+2x3<=11"))
		case 1:
			for _, point := range nearly(orders(uneven(0, 2), alike)) {
				d.blockBox(point, point)
			}
		case 2:
			d.blockBox(even(1, 2), even(2, 4))
		case 3:
			for _, corner := range nearly(orders(uneven(-9, 2), alike)) {
				d.blockBox(corner, oracle.Add(corner, slices.Repeat([]int{9}, axes)))
			}
		default:
			d.Forbid = append(d.Forbid, pick(d, "[max(*)=2].[max(*)=2].[max(*)=2]", "[t=2 and min(*)=1]", "[dx1+dx2+dx3=0]{2}", "[dx1=1]{2}", "[x1=1].[x1=1]", "[x1*dx1+x2*dx2+x3*dx3=2]{2}"))
		}
	}
}

func TestSymmetryAgreesWithTheDPsOrDoesNotFit(t *testing.T) {
	checkMethod(t, Symmetry, 500, 100, drawSymmetric)
}

func TestBandsThatDriftAgreeWithTheDPs(t *testing.T) {
	oracle.Set(t, &symmetry.LongDrift, 0)
	checkMethod(t, Symmetry, 100, 60, func(d *drawer) {
		axes, sign := d.between(3, 4), pick(d, 1, -1)
		d.From, d.Dims = slices.Repeat([]int{d.between(-2, 2)}, axes), slices.Repeat([]int{sign * d.between(1, 9)}, axes)
		d.Steps = must(stepset.ByName(pick(d, "unit", "delannoy"), d.Dims))
		d.Steps = append(d.Steps, pick(d, nil, orders([]int{2 * sign, 0, 0, 0}[:axes], axes), orders([]int{2 * sign, -sign, 0, 0}[:axes], axes))...)
		d.where(pick(d, "max(*)-min(*)<=%[2]d", "%[1]d*max(*)-sum(*)<=2*%[2]d", "max(*)-min(*)<=%[2]d and sum(*)-%[1]d*min(*)<=5", "2*max(*)-min(*)<=%[2]d+9"), axes, d.between(1, 4))
	})
}

// drawIndependent often ties two axes together in one place.
func drawIndependent(d *drawer) {
	axes := d.between(1, 4)
	side, timed := 24/axes/axes+2, d.IntN(2) == 0
	d.From, d.Dims, d.Steps = make([]int, axes), make([]int, axes), [][]int{}
	for axis := range axes {
		lengths := pick(d, []int{1}, []int{1, 2}, []int{2, 3}, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, []int{1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26})
		sign := pick(d, 1, 1, -1)
		d.Dims[axis] = sign * d.between(0, side)
		if timed {
			lengths = pick(d, []int{-1, 1}, []int{-1, 1}, []int{-2, 1}, append(lengths, -1))
			d.Dims[axis] /= 3
		}
		for _, length := range lengths {
			d.Steps = append(d.Steps, make([]int, axes))
			d.Steps[len(d.Steps)-1][axis] = sign * length
		}
		switch d.IntN(8) {
		case 0:
			d.where("x%d*%d>=0", axis+1, sign)
		case 1:
			d.where("x%d%%4!=3 and x1!=5", axis+1)
		case 2:
			lo, hi := slices.Repeat([]int{-999}, axes), slices.Repeat([]int{999}, axes)
			lo[axis], hi[axis] = 2, 2
			d.blockBox(lo, hi)
		case 3:
			d.where("%s", pick(d, "sum(*)<=9", "max(*)<=4", "min(*)!=1"))
		}
	}
	if timed || d.IntN(4) == 0 {
		d.Length = new(d.between(0, 24/axes))
		d.MaxLength = pick(d, nil, nil, new(*d.Length+2))
		d.Steps = append(d.Steps, pick(d, nil, nil, [][]int{make([]int, axes)})...)
	}
	switch d.IntN(6) {
	case 0:
		d.Dims, d.FreeEnd, d.End = nil, true, pick(d, nil, []string{"x1%2=0"}, []string{"min(*)>=0"})
	case 1:
		ones := slices.Repeat([]int{1}, axes)
		d.Starts, d.Targets = &polytope.Box{Lo: d.From, Hi: ones}, &polytope.Box{Lo: d.Dims, Hi: oracle.Add(d.Dims, ones)}
		d.From, d.Dims = nil, nil
	}
}

func TestIndependentAxesAgreeWithTheDPsOrDoNotFit(t *testing.T) {
	checkMethod(t, Axes, 400, 130, drawIndependent)
}

func drawRays(d *drawer) {
	axes := d.between(1, 2)
	d.From, d.Dims = make([]int, axes), []int{d.between(20, 120/axes), d.between(5, 40)}[:axes]
	for _, direction := range [][]int{{1, 0}, {0, 1}, {1, 1}, {2, -1}}[:d.between(1, axes*axes)] {
		first, stride := pick(d, 1, 1, 2, 3), pick(d, 1, 1, 2)
		for i := range pick(d, 2, 12, 15, 130) {
			step := direction[:axes:axes]
			d.Steps = append(d.Steps, []int{step[0] * (first + i*stride), step[axes-1] * (first + i*stride)}[:axes])
		}
	}
	d.Shuffle(len(d.Steps), func(i, j int) { d.Steps[i], d.Steps[j] = d.Steps[j], d.Steps[i] })
	switch d.IntN(6) {
	case 0:
		d.block("random", obstacles.Random(0.2, 1, d.From, d.Dims))
	case 1:
		d.blockBox([]int{5, -3}[:axes], []int{15, 9}[:axes])
	case 2:
		d.where("%s", pick(d, "sum(*)%7!=3", "min(*)>=0", "x>=max(*)-4"))
	}
	switch d.IntN(6) {
	case 0:
		d.Via = [][]int{[]int{18, 4}[:axes]}
	case 1:
		d.Starts, d.Targets = &polytope.Box{Lo: d.From, Hi: []int{2, 1}[:axes]}, &polytope.Box{Lo: []int{17, 3}[:axes], Hi: d.Dims}
		d.From, d.Dims = nil, nil
	case 2:
		d.Forbid = []string{"[dx=2]{2}"}
	}
}

func TestRaysAgreeWithTheDPsOrDoNotFit(t *testing.T) { checkMethod(t, Rays, 150, 60, drawRays) }

func TestTheDelannoyFormulaAgreesWithTheDPs(t *testing.T) {
	checkMethod(t, Formula, 120, 50, func(d *drawer) {
		for range d.between(2, 4) {
			d.Dims = append(d.Dims, d.between(-5, 7))
		}
		box, _ := stepset.BoxByName("delannoy", d.Dims)
		d.StepBox, d.Length = &box, pick(d, nil, nil, new(d.between(0, 16)))
		if d.IntN(6) == 0 {
			box.Hi[0] = 1 - box.Hi[0]
		}
	})
}

// Sizes at which the numbers are long, and orbits have more points than a word can count.
func TestReductionsAgreeWithOneAnotherInManyAxes(t *testing.T) {
	delannoy := func(axes int) *polytope.Box {
		return &polytope.Box{Lo: make([]int, axes), Hi: slices.Repeat([]int{1}, axes)}
	}
	orthant, _ := obstacles.Where("min(*)>=0")
	for other, spec := range map[string]problem.Spec{
		Formula: {Dims: slices.Repeat([]int{2}, 70), StepBox: delannoy(70)},
		Axes:    {Dims: make([]int, 90), Steps: must(stepset.ByName("simple", make([]int, 90))), Length: new(30), Blocked: orthant},
	} {
		for _, modulus := range []uint64{0, 1e9 + 7, 1 << 40} {
			got, want := must(solve(t, &spec, &Options{Method: Symmetry, Modulus: modulus})), must(solve(t, &spec, &Options{Method: other, Modulus: modulus}))
			if got.Count.Cmp(want.Count) != 0 || modulus == 0 && got.Count.BitLen() < 128 {
				t.Errorf("modulo %d, symmetry gives %v and %s %v", modulus, got.Count, other, want.Count)
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A series keeps the problem of its first term, whose target a later pass must not use.
func TestALaterPassHasItsOwnTarget(t *testing.T) {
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
	ends := []stepset.End{{To: []int{2, 0, 0, 0}, Length: 120}, {To: []int{2, 0, 0, 0}, Length: 122}}
	counts := must(planEnds(oracle.Job(1), must(graph.Cover(t.Context(), specs[0], ends)), ends, false, o.Modulus).Run(oracle.Job(1)))
	if got := fmt.Sprint(counts); got != "[505559796 760629854]" {
		t.Errorf("the cover of other ends gives %s", got)
	}
}

func TestSequencesShareAReduction(t *testing.T) {
	band, simple := must(obstacles.Where("max(*)-min(*)<=2")), must(stepset.ByName("simple", make([]int, 8)))
	var rook [][]int
	for i := 1; i <= 200; i++ {
		rook = append(rook, []int{i, 0}, []int{0, i}, []int{i, i})
	}
	for _, test := range []struct {
		method string
		term   func(n int) problem.Spec
	}{
		{Symmetry, func(n int) problem.Spec { return problem.Spec{Dims: slices.Repeat([]int{n + 1}, 12), Blocked: band} }},
		{Symmetry, func(n int) problem.Spec {
			return problem.Spec{Dims: make([]int, 8), Steps: simple, Length: new(n), Blocked: band, Forbid: []string{"[max(*)=1].[max(*)=0]"}}
		}},
		{Symmetry, func(n int) problem.Spec {
			return problem.Spec{FreeEnd: true, Steps: simple, Length: new(n), Blocked: band}
		}},
		{Axes, func(n int) problem.Spec { return problem.Spec{Dims: make([]int, 8), Steps: simple, Length: new(4 * n)} }},
		{Axes, func(n int) problem.Spec {
			return problem.Spec{Dims: make([]int, 8), Steps: simple, Length: new(3), MaxLength: new(4*n + 3)}
		}},
		{Rays, func(n int) problem.Spec { return problem.Spec{Dims: []int{3 * n, 2 * n}, Steps: rook} }},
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
		_, _ = f.add(oracle.Job(1), &sequence{options: &Options{Method: Auto}, terms: termQueue{next: next}})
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
