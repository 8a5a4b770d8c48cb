package frontier

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drawBoard returns paths between the short sides of a board, with some walls, a via point and a closed edge.
func drawBoard(r *rand.Rand, width, height int) problem.Spec {
	some := func() []int { return []int{r.IntN(width), r.IntN(height)} }
	end := func() []int { return []int{r.IntN(width), r.IntN(2) * (height - 1)} }
	spec := problem.Spec{From: end(), SelfAvoiding: true, Hamiltonian: r.IntN(5) == 0}
	spec.SetTarget(end())
	spec.SetDefaultSteps()
	walls := []obstacles.Set{obstacles.Outside([]int{0, 0}, []int{width - 1, height - 1})}
	for range r.IntN(width) {
		corner := some()
		walls = append(walls, obstacles.Box(corner, oracle.Add(corner, []int{0, r.IntN(2) * r.IntN(height/2)})))
	}
	if spec.Blocked = obstacles.Union(walls...); r.IntN(3) == 0 {
		tail := some()
		spec.Via, spec.BlockedEdges = [][]int{some()}, [][2][]int{{tail, oracle.Add(tail, spec.Steps[r.IntN(4)])}}
	}
	return spec
}

// boardOf returns nil if there is plainly no path.
func boardOf(t *testing.T, spec problem.Spec) *board {
	if g := &must(compile.New(t.Context(), &spec, compile.ForPaths, nil)).Graph; !g.Hopeless() {
		return newBoard(g, false)
	}
	return nil
}

var moduli = []uint64{0, 0, 1, 60, 1e9 + 7, 1 << 31, 1<<63 - 25}

func TestThePlanarEngineAgreesWithTheTableOfMates(t *testing.T) {
	oracle.Set(t, &FewestColumns, 3)
	compared := 0
	for seed := range oracle.Few(300) {
		r, job := rand.New(rand.NewPCG(uint64(seed), 1)), oracle.Job(1+seed%3)
		width := 3 + r.IntN(6)
		if seed%60 == 0 { // which is wide enough for threads
			width = 12
		}
		spec, modulus := drawBoard(r, width, 12+r.IntN(14-width)), moduli[seed%len(moduli)]
		b := boardOf(t, spec)
		if b == nil || !b.planPlanar(job, modulus).Fits() {
			continue
		}
		got, want := must(b.planPlanar(job, modulus).Run(job))[0], must(b.planMates(modulus).Run(job))[0]
		if got.Cmp(want) != 0 {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		compared += want.Sign()
	}
	if compared < oracle.Few(100) {
		t.Errorf("only %d counts were compared", compared)
	}
}

// vary gives a board's paths other steps, other ends or another rule.
func vary(r *rand.Rand, spec *problem.Spec, corner []int) {
	switch r.IntN(5) {
	case 0:
		spec.SelfAvoiding, spec.Hamiltonian, spec.Trail, spec.Via = false, false, true, nil
	case 1:
		spec.Steps = append(spec.Steps, []int{1, 2}, []int{-1, -2})
	}
	switch r.IntN(5) {
	case 2:
		spec.Dims, spec.Stop = nil, fmt.Sprintf([]string{"y>=%d", "y=%d and x=0", "y<%d-3 and x=1"}[r.IntN(3)], r.IntN(corner[1]+1))
		spec.End = []string{"x!=2"}[:r.IntN(2)]
	case 0:
		spec.Dims = []int{0, 0}
	case 1:
		spec.From, spec.Dims, spec.FreeEnd = nil, nil, true
		spec.Starts = &polytope.Box{Lo: []int{0, r.IntN(corner[1])}, Hi: corner}
	}
}

func TestALeapAgreesWithPassingEverySlice(t *testing.T) {
	oracle.Set(t, &leastExactLeap, 0)
	leapt := 0
	for seed := range oracle.Few(150) {
		r, job := rand.New(rand.NewPCG(uint64(seed), 2)), oracle.Job(1)
		width, modulus := 1+r.IntN(3), moduli[seed%len(moduli)]
		spec := drawBoard(r, width, 250)
		vary(r, &spec, []int{width - 1, 249})
		b := boardOf(t, spec)
		if b == nil {
			continue
		}
		oracle.Set(t, &leastLeap, 999)
		want := must(b.planMates(modulus).Run(job))[0]
		oracle.Set(t, &leastLeap, 2)
		if got := must(b.planMates(modulus).Run(job))[0]; got.Cmp(want) != 0 {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		leapt += min(len(b.sections()), want.Sign())
	}
	if leapt < oracle.Few(40) {
		t.Errorf("only %d counts had a leap", leapt)
	}
}

func TestTheFrontierAgreesWithTheSearch(t *testing.T) {
	for seed := range oracle.Few(100) {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		spec := drawBoard(r, 3, 5)
		vary(r, &spec, []int{2, 4})
		if seed%4 == 0 { // a block in space
			spec = problem.Spec{Dims: []int{r.IntN(2), r.IntN(3), r.IntN(3)}, SelfAvoiding: true, Length: new(r.IntN(9)), MaxLength: new(14)}
			spec.Blocked = obstacles.Outside([]int{0, 0, 0}, []int{1, 2, 2})
			spec.SetDefaultSteps()
		}
		if boardOf(t, spec) == nil {
			continue
		}
		if got, want := oracle.Ask(&Method, spec, 0), oracle.Ask(&search.Method, spec, 0); got != want {
			t.Fatalf("seed %d: got %s, want %s", seed, got, want)
		}
	}
}

func TestADiagramHasEachPathOnce(t *testing.T) {
	for seed := range oracle.Few(100) {
		r := rand.New(rand.NewPCG(uint64(seed), 4))
		spec := drawBoard(r, 2+seed%2, 4-seed%2)
		vary(r, &spec, []int{1 + seed%2, 3 - seed%2})
		b := boardOf(t, spec)
		if b == nil {
			continue
		}
		g := &must(compile.New(t.Context(), &spec, compile.ForPaths, nil)).Graph
		d, seen := must(PlanDiagram(g, seed%3 == 0, false).Run(oracle.Job(1))), map[string]graph.Path{}
		for class, own := range d.Classes {
			for number := range own.Ways.Int64() {
				path := d.Path(class, big.NewInt(number))
				if err := g.Follow(path); err != nil || d.byLength && len(path.Steps) != own.Length {
					t.Fatalf("seed %d: %v: %v", seed, path, err)
				}
				seen[fmt.Sprint(path)] = path
			}
		}
		if want := oracle.Ask(&search.Method, spec, 0); fmt.Sprint(len(seen)) != want {
			t.Fatalf("seed %d: there are %d different paths, want %s", seed, len(seen), want)
		}
	}
}

func TestAddWordsAgreesWithItsFallback(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for length := range 200 {
		var got, addend []uint64
		for range length/5 + 1 {
			got, addend = append(got, r.Uint64()|-r.Uint64N(2)), append(addend, r.Uint64()&-r.Uint64N(2))
		}
		want := slices.Clone(got)
		addWords(got[:length/5], addend[:length/5])
		if addWordsGo(want[:length/5], addend); !slices.Equal(got, want) {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}
