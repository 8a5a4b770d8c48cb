package count_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// isAt returns the condition that holds at just one point.
func isAt(point []int) string {
	var parts []string
	for axis, x := range point {
		parts = append(parts, fmt.Sprintf("x%d=%d", axis+1, x))
	}
	return strings.Join(parts, " and ")
}

// drawToRespell draws paths that can't turn back, to a target about so far away, perhaps past a wall or in a band.
func drawToRespell(d *drawer, size int) {
	axes := pick(d, 2, 2, 3)
	d.From, d.Dims = d.vector(axes, -2, 2), d.vector(axes, size, size+2)
	d.Steps = must(stepset.ByName(pick(d, "unit", "unit", "delannoy"), d.Dims))
	switch d.IntN(4) {
	case 0:
		d.where("x2<=x1+%d", d.between(7, 9))
	case 1:
		d.where("max(*)-min(*)<=%d", d.between(7, 9))
	}
}

// A spelling adds to a problem something about a point, which is neither its start nor its target.
type spelling func(d *drawer, point []int)

// synonyms has groups of spellings that mean the same.
var synonyms = map[string][]spelling{
	"a blocked point": {
		func(d *drawer, p []int) { d.block("a point", obstacles.Points(p)) },
		func(d *drawer, p []int) { d.blockBox(p, p) },
		func(d *drawer, p []int) { d.where("not (%s)", isAt(p)) },
		func(d *drawer, p []int) { d.Forbid = []string{"[" + isAt(p) + "]"} },
		func(d *drawer, p []int) { d.Forbid = []string{".[" + isAt(p) + "]"} },
		func(d *drawer, p []int) { d.Forbid = []string{"[" + isAt(p) + "]."} },
	},
	"a closed edge": {
		func(d *drawer, p []int) { d.BlockedEdges = [][2][]int{{p, oracle.Add(p, d.Steps[0])}} },
		func(d *drawer, p []int) { d.BlockedEdges = [][2][]int{{oracle.Add(p, d.Steps[0]), p}} },
		func(d *drawer, p []int) {
			d.Forbid = []string{"[" + isAt(p) + "].[" + isAt(oracle.Add(p, d.Steps[0])) + "]"}
		},
	},
	"a wall": {
		func(d *drawer, _ []int) { d.where("x1-x2<=8") },
		func(d *drawer, _ []int) { d.where("not x1>x2+8") },
		func(d *drawer, _ []int) { d.Forbid = []string{"[x1>x2+8]"} },
		func(d *drawer, _ []int) { d.Forbid = []string{".[x1>x2+8]"} },
	},
	"nothing": {
		func(*drawer, []int) {},
		func(d *drawer, _ []int) { d.Length, d.MaxLength = new(0), new(int(1e18)) },
		func(d *drawer, _ []int) { d.where("x1^2+x2^2<=10^30") },
		func(d *drawer, _ []int) { d.Weights = []string{".: 1"} },
		func(d *drawer, _ []int) { d.Forbid = []string{"[x1<-9]"} },
		func(d *drawer, _ []int) {
			far := slices.Repeat([]int{1e15}, d.Axes())
			d.block("all that is far away", obstacles.Outside(slices.Repeat([]int{-9}, d.Axes()), far))
		},
		func(d *drawer, _ []int) {
			to := oracle.Add(d.From, d.Dims)
			d.Dims, d.Targets = nil, &polytope.Box{Lo: to, Hi: to}
		},
	},
}

func TestAGenerousLengthCostsNothingInManyAxes(t *testing.T) {
	spec := problem.Spec{Dims: slices.Repeat([]int{2}, 300), Length: new(0), MaxLength: new(int(1e18))}
	if plan := must(count.Explain(oracle.Job(1), &spec, count.Options{Method: count.Auto})); plan.Method != "formula" {
		t.Error(plan.Text)
	}
}

// Small problems show that the counts are equal, and large ones that the plans are.
func TestEqualQuestionsHaveTheSameCountAndPlan(t *testing.T) {
	const small, mostRatio = 5, 3
	o := count.Options{Method: count.Auto, Modulus: 1e9 + 7}
	for meaning, spellings := range synonyms {
		for _, seed := range seeds(0, 32) {
			size := []int{small, small, 300, 1e5}[seed%4]
			var first count.Explanation
			var want string
			for i, spell := range spellings {
				d := &drawer{Rand: rand.New(rand.NewPCG(uint64(seed), 23))}
				drawToRespell(d, size)
				spell(d, oracle.Add(d.From, d.vector(d.Axes(), 1, 3)))
				plan, got := must(count.Explain(oracle.Job(1), &d.Spec, o)), ""
				if r := new(count.Result); size == small {
					if err := new(count.Counter).Count(t.Context(), &d.Spec, &o, r); err != nil {
						t.Fatal(err)
					}
					got = r.Count.String()
				}
				if i == 0 {
					first, want = plan, got
				}
				ratio := max(plan.Seconds/first.Seconds, first.Seconds/plan.Seconds)
				if got != want || size != small && (plan.Method != first.Method || ratio > mostRatio) {
					t.Errorf("%s, spelling %d, seed %d: %s paths by %s in %g s, want %s by %s in %g s\n%v",
						meaning, i, seed, got, plan.Method, plan.Seconds, want, first.Method, first.Seconds, d)
				}
			}
		}
	}
}
