package modular

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
)

// plainMultinomial takes time in proportion to the parts other than the largest.
func plainMultinomial(parts []int) *big.Int {
	product, sum := big.NewInt(1), 0
	for _, part := range parts {
		sum += part
		product.Mul(product, new(big.Int).Binomial(int64(sum), int64(part)))
	}
	return product
}

// lucasMultinomial is Lucas's theorem for a small prime.
func lucasMultinomial(parts []int, p int) uint64 {
	parts, product := slices.Clone(parts), uint64(1)
	for slices.Max(parts) > 0 {
		digits := make([]int, len(parts))
		for i := range parts {
			parts[i], digits[i] = parts[i]/p, parts[i]%p
		}
		product = product * rest(plainMultinomial(digits), uint64(p)) % uint64(p)
	}
	return product
}

// everyWay returns the multinomial in each way that is within reach.
func everyWay(parts []int, m uint64) map[string]uint64 {
	job, got := testJob(), map[string]uint64{}
	got["Multinomial"], _ = Multinomial(job, parts, m)
	got["quotient"], _ = multinomialQuotient(nil, parts).mod(job, m)
	t := bareMultinomials(parts, m)
	got["one by one"], _ = t.Of(job, parts)
	if t.largest < 1e5 || m < 1e5 {
		for _, factorials := range []float64{1, 1e12} {
			_ = t.buildLucas(job, factorials, MaxTableBytes)
			got[fmt.Sprint("Lucas tables for ", factorials)], _ = t.Of(job, parts)
		}
	}
	if t.largest < 1e5 {
		t.stripped, _ = newStrippedFactorials(job, t.factors, int(t.largest), m)
		got["stripped factorials"], _ = t.Of(job, parts)
	}
	return got
}

func checkEveryWay(t *rapid.T, parts []int, m, want uint64) {
	for way, got := range everyWay(parts, m) {
		if got != want {
			t.Fatalf("%s: %v mod %d = %d, want %d", way, parts, m, got, want)
		}
	}
}

func TestEveryWayMatchesBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.IntRange(0, 700), 1, 5).Draw(t, "parts")
		want := plainMultinomial(parts)
		for _, m := range rapid.SliceOfN(moduli(), 8, 8).Draw(t, "moduli") {
			checkEveryWay(t, parts, m, rest(want, m))
		}
	})
}

func TestThinBoxesAreInstantModuloAnything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := moduli().Draw(t, "m")
		thin := rapid.SliceOfN(rapid.IntRange(0, 60), 1, 3).Draw(t, "thin")
		// Arguments wrap or fold near multiples of half the modulus.
		for _, long := range []int{rapid.IntRange(0, 2e18).Draw(t, "long"), int(m/2) - 9, int(m) - 9, 1<<60 - 5, 1<<61 - 9} {
			parts := append([]int{min(max(long, 0), 2e18)}, thin...)
			checkEveryWay(t, parts, m, rest(plainMultinomial(parts), m))
		}
	})
}

func TestHugePartsFollowLucas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom([]int{2, 3, 7, 97, 1009}).Draw(t, "p")
		parts := make([]int, rapid.IntRange(2, 4).Draw(t, "count"))
		for place := 1; place < 2e18/p; place *= p {
			room := p - 1 // carries would make nearly every answer 0
			for i := range parts {
				digit := rapid.IntRange(0, room).Draw(t, "digit")
				parts[i] += digit * place
				room -= digit
			}
		}
		checkEveryWay(t, parts, uint64(p), lucasMultinomial(parts, p))
	})
	if got, _ := Multinomial(testJob(), []int{602238832500139593, 255030816176893275}, 10007); got != 3678 {
		t.Errorf("got %d, want 3678", got)
	}
}

func TestSumsPastAWord(t *testing.T) {
	const p, place = 1009, 1009 * 1009 * 1009 * 1009 * 1009 * 1009
	parts := slices.Repeat([]int{place + 2}, 300)
	want := lucasMultinomial(parts, p)
	for way, got := range everyWay(parts, p) {
		if got != want || want == 0 {
			t.Errorf("%s: got %d, want %d", way, got, want)
		}
	}
}

// TestPascalsRule reaches prime powers and long walks that math/big is too slow for.
func TestPascalsRule(t *testing.T) {
	for _, c := range []struct {
		a, b int
		m    uint64
	}{
		{1e18, 1 << 59, 1 << 22}, {1e18 + 1, 7e17, 4782969}, {3e6, 2e6, 1e18}, {3e6, 2e6, 1<<63 - 1},
		{1e12, 1e6, 1<<61 - 1}, {5e6, 4e6, 4052555153018976267}, {2e6 * (1e7 + 19), 3e6*(1e7+19) + 5, 1e7 + 19},
	} {
		whole, _ := Multinomial(testJob().WithThreads(3), []int{c.a, c.b}, c.m)
		left, _ := Multinomial(testJob().WithThreads(1), []int{c.a - 1, c.b}, c.m)
		right, _ := Multinomial(testJob(), []int{c.a, c.b - 1}, c.m)
		if whole != Add(left, right, c.m) {
			t.Errorf("%+v: %d ≠ %d + %d", c, whole, left, right)
		}
	}
}

func TestACarryIsInstant(t *testing.T) {
	parts := []int{2e18, 1e18}
	if got, _ := Multinomial(testJob(), parts, 1<<61-1); got != 0 || MultinomialCost(testJob(), parts, 1<<61-1).Seconds > 1e-4 {
		t.Errorf("got %d, or a high cost", got)
	}
}

func TestTableauxMatchEveryHook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.IntRange(0, 60), 0, 7).Draw(t, "rows")
		slices.Sort(rows)
		slices.Reverse(rows)
		want, hooks, cells := big.NewInt(1), big.NewInt(1), int64(0)
		for i, row := range rows {
			for column := range row {
				hook := row - column
				for _, below := range rows[i+1:] {
					if below > column {
						hook++
					}
				}
				cells++
				want.Mul(want, big.NewInt(cells))
				hooks.Mul(hooks, big.NewInt(int64(hook)))
			}
		}
		want.Quo(want, hooks)
		for _, m := range rapid.SliceOfN(moduli(), 8, 8).Draw(t, "moduli") {
			if got, _ := Tableaux(testJob(), rows, m); got != rest(want, m) {
				t.Fatalf("mod %d: got %d, want %d", m, got, rest(want, m))
			}
		}
	})
}

func TestTwoRowsAreBallotNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := rapid.IntRange(1, 1e18).Draw(t, "b")
		a := b + rapid.IntRange(0, 1e18).Draw(t, "lead")
		m := rapid.SampledFrom([]uint64{1 << 19, 531441, 10007, 1e6}).Draw(t, "m")
		all, _ := Multinomial(testJob(), []int{a, b}, m)
		crossing, _ := Multinomial(testJob(), []int{a + 1, b - 1}, m)
		if got, _ := Tableaux(testJob(), []int{a, b}, m); got != Sub(all, crossing, m) {
			t.Fatalf("got %d, want %d", got, Sub(all, crossing, m))
		}
	})
}

func TestMultinomialsKeepToTheirMemory(t *testing.T) {
	job := testJob()
	job.MaxBytes = 1 << 16
	table, _ := NewMultinomials(job, []int{1e6, 1e6}, 1e9, 1e9+7)
	if table.stripped != nil || len(table.lucas) != 1 || 8*len(table.lucas[0].known) > 1<<16 {
		t.Fatal("the tables don't fit")
	}
	for _, parts := range [][]int{{1999000, 1000}, {2000001, 5}} {
		if got, _ := table.Of(job, parts); got != rest(plainMultinomial(parts), 1e9+7) {
			t.Errorf("%v: got %d", parts, got)
		}
	}
}

func TestMeterFillsAndCancellingStops(t *testing.T) {
	for _, parts := range [][]int{{3, 3}, {1e6, 2e6}, {1e18, 1e18}} {
		done := 0.0
		_, _ = Multinomial(testJob().WithProgress(func(d float64) { done = d }), parts, 60*10007*10009)
		if math.Abs(done-1) > 1e-5 {
			t.Errorf("%v: the meter ends at %v", parts, done)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	if _, err := Multinomial(work.New(ctx), []int{1e15, 1e15}, 1<<61-1); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got the error %v", err)
	}
}

func BenchmarkMultinomial(b *testing.B) {
	for _, c := range []struct {
		parts []int
		m     uint64
	}{
		{[]int{6, 6}, 1<<63 - 25}, {[]int{100, 100}, 1<<63 - 25}, {[]int{1e18, 3}, (1e9 + 7) * 998244353},
		{[]int{602238832500139593, 255030816176893275}, 10007}, {[]int{5e7, 5e7}, 1e9 + 7},
		{[]int{1e12, 5e7}, 1<<61 - 1}, {[]int{5e7, 5e7}, 1e18},
	} {
		b.Run(fmt.Sprint(c.parts, c.m), func(b *testing.B) {
			job := testJob()
			for b.Loop() {
				_, _ = Multinomial(job, c.parts, c.m)
			}
			b.ReportMetric(1e9*MultinomialCost(job, c.parts, c.m).Seconds, "estimated-ns/op")
		})
	}
}
