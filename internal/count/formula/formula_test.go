package formula

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func planCase(job work.Job, c oracle.Case, modulus uint64) plan.Count {
	g := c.Graph()
	if g.Hopeless() {
		return plan.Count{}
	}
	return recognize(job, g, modulus)
}

// check holds a form to the DP, and returns its name, or "" if none fits.
func check(t *rapid.T, c oracle.Case) string {
	job, modulus := oracle.Job(oracle.Threads.Draw(t, "threads")), oracle.Moduli.Draw(t, "modulus")
	p := planCase(job, c, modulus)
	if !p.Fits() {
		return ""
	}
	got, err := p.Run(job)
	if want := c.Count(modulus); err != nil || got.Cmp(want) != 0 {
		t.Fatalf("%s gives %v, %v; want %v", p.How, got, err, want)
	}
	return p.How
}

func boxWhere(t *rapid.T, from, dims []int, condition string) oracle.Case {
	set, err := obstacles.Where(condition)
	if err != nil {
		t.Fatal(err)
	}
	return oracle.Case{Spec: problem.Spec{From: from, Dims: dims, Blocked: set}, Grade: dims, Obstacles: condition}
}

func TestWhateverFitsAgreesWithTheDP(t *testing.T) {
	used := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			used[check(t, rapid.OneOf(oracle.Boxes(900, oracle.Fences), oracle.Walks(14, oracle.Fences)).Draw(t, "case"))] = true
		}
	})
	for _, name := range []string{"multinomial", "a power", "reflection"} {
		if !used[name] && !testing.Short() {
			t.Errorf("no random problem used the form %q", name)
		}
	}
}

func TestBandsInEveryDirection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "number") }
		a, b, sx, sy := draw(1, 60), draw(1, 60), 2*draw(0, 1)-1, 2*draw(0, 1)-1
		from := []int{draw(-5, 5), draw(-5, 5)}
		lead := fmt.Sprintf("(%d)*(x-(%d)) - (%d)*(y-(%d))", sx, from[0], sy, from[1])
		condition := fmt.Sprintf("%d <= %s <= %d", min(a-b, 0)-draw(0, 70), lead, max(a-b, 0)+draw(0, 70))
		if check(t, boxWhere(t, from, []int{sx * a, sy * b}, condition)) == "" {
			t.Fatal("no form fits a band")
		}
	})
}

func TestBothWaysToSumABandAgree(t *testing.T) {
	for upper := range 12 {
		b := newBand([]int{150, 153}, []lead{{0, 1, upper}, {1, 0, 3 + upper%3}})
		one, err1 := b.sum().exact(oracle.Job(2))
		other, err2 := b.byRatios(oracle.Job(2))
		if err1 != nil || err2 != nil || one.Sign() <= 0 || one.Cmp(other) != 0 {
			t.Errorf("%+v: %v, %v one by one; %v, %v by ratios", b, one, err1, other, err2)
		}
	}
}

func TestChainsOverPermutedAxes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.IntRange(0, 6), 3, 5).Draw(t, "rows")
		slices.Sort(rows)
		order := rapid.Permutation([]int{0, 1, 2, 3, 4}[:len(rows)]).Draw(t, "axes")
		dims, names := make([]int, len(rows)), make([]string, len(rows))
		for i, axis := range order {
			dims[axis], names[i] = rows[i], fmt.Sprint("x", axis+1)
		}
		from := slices.Repeat([]int{rapid.IntRange(-4, 4).Draw(t, "start")}, len(rows))
		if check(t, boxWhere(t, from, dims, strings.Join(names, "<="))) == "" {
			t.Fatal("no form fits a chain")
		}
	})
}

func TestNearMissesAreNotClaimed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, condition := range []string{"z<=y+1 and y<=x", "z<=x and y<=x", "z<=y<=x and x<=z+2", "z<=y<=2x"} {
			if name := check(t, boxWhere(t, []int{0, 0, 0}, []int{4, 4, 4}, condition)); name != "" {
				t.Fatalf("%s was taken for %s", condition, name)
			}
		}
	})
}

func TestWordIsExactOrSaysSo(t *testing.T) {
	for a := range 80 {
		for b := range 80 {
			want := new(big.Int).Binomial(int64(a+b), int64(a))
			want.Mul(want, new(big.Int).Binomial(int64(a+b+a%3), int64(a%3)))
			if got, fits := Word([]int{a, b, a % 3}, 0); fits != want.IsUint64() || fits && got != want.Uint64() {
				t.Fatalf("%d, %d, %d: got %d, %v; want %v", a, b, a%3, got, fits, want)
			}
		}
	}
}

func TestIndependentStepsAtAMillion(t *testing.T) {
	c := oracle.Case{Spec: problem.Spec{Dims: []int{999999, 999999}, Steps: [][]int{{1, 2}, {2, 1}}}}
	got, err := planCase(oracle.Job(2), c, 1e9+7).Run(oracle.Job(2))
	if err != nil || got.Cmp(big.NewInt(151840682)) != 0 { // AtCoder ABC 145 D, sample 3
		t.Errorf("got %v, %v", got, err)
	}
}
