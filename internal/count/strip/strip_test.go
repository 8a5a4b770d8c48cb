package strip

import (
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestKnownCountsAndRefusals(t *testing.T) {
	const prime = 1e9 + 7
	dice, walk := [][]int{{1}, {2}, {3}, {4}, {5}, {6}}, [][]int{{1}, {-1}}
	king, _ := stepset.ByName("king", []int{0, 0})
	simple, _ := stepset.ByName("simple", []int{0, 0, 0})
	ladder := [][]int{{1, 0}, {0, 1}}
	for _, test := range []struct {
		name    string
		spec    problem.Spec
		modulus uint64
		want    string // the count, or some words of the reason that the method doesn't fit
	}{
		{"CSES 1096, Throwing Dice", problem.Spec{Dims: []int{1e18}, Steps: dice}, prime, "106021903"},
		// Two of the four ways to take two steps from 0 end the game, and the others come back: 2^500 ≡ 4 (mod 7).
		{"a stop that confines a walk", problem.Spec{From: []int{0}, Steps: walk, Length: new(1000), Stop: "abs(x)>=2"}, 7, "4"},
		// The one step down comes at any of 10^6 + 1 places. With r steps after it, they weigh 2^r.
		{"a weight of the axis across", problem.Spec{Dims: []int{1e6, 1}, Steps: ladder, Weights: []string{"R: y+1"}}, 7, "3"},
		{"a weight of the axis along", problem.Spec{Dims: []int{1e6, 1}, Steps: ladder, Weights: []string{"R: x"}}, prime, "only a few places"},
		{"a weight of the time", problem.Spec{Dims: []int{0}, Steps: walk, Length: new(1000), Blocked: oracle.Where("abs(x)<=2"), Weights: []string{".: t"}}, prime, "only a few places"},
		{"a stop round a square", problem.Spec{From: []int{0, 0}, Steps: king, Length: new(int(1e18)), Stop: "max(abs(x),abs(y))>=3"}, prime, "690779825"},
		{"a stop round a diamond", problem.Spec{From: []int{0, 0}, Steps: king, Length: new(int(1e18)), Stop: "abs(x)+abs(y)>=3"}, prime, "800885620"},
		{"a stop round an octahedron", problem.Spec{From: []int{0, 0, 0}, Steps: simple, MaxLength: new(int(1e18)), Stop: "abs(x)+abs(y)+abs(z)>=4"}, prime, "732739553"},
		// Between two walls, every second step is forced back to 0: 2^500 again.
		{"two blocked points", problem.Spec{Dims: []int{0}, Steps: walk, Length: new(1000), Blocked: obstacles.Points([]int{-2}, []int{2})}, 7, "4"},
		{"an open board", problem.Spec{Dims: []int{1e6, 1e6}}, prime, "narrow region"},
	} {
		if got := oracle.Ask(&Method, test.spec, test.modulus); got != test.want && (test.want[0] <= '9' || !strings.Contains(got, test.want)) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

// The bound of this count has 10^18 bits, so only a trial can show that the count is short.
func TestAnExactCountIsTriedWithinSmallLimits(t *testing.T) {
	job := oracle.Job(1)
	job.MaxBytes = 1 << 30
	for forbid, want := range map[string]bool{"[dx=dy=1]": true, "[dy=1]{3}": true, "[dx=9]": false} {
		spec := problem.Spec{Dims: []int{1e18, 1}, Steps: [][]int{{1, 0}, {0, 1}, {1, 1}}, Forbid: []string{forbid}}
		if !want {
			spec.Steps = append(spec.Steps, []int{2, 0})
		}
		p := Method.Plan(job, &method.Request{Graph: oracle.Case{Spec: spec}.Graph(), Want: method.Total})
		if fits := job.Afford(p.Required()) == nil; fits != want {
			t.Errorf("with %s forbidden: %+v", forbid, p.Estimate)
		}
	}
}
