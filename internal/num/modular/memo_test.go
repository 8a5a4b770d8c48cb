package modular

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
)

func memoJob(m uint64, maxBytes float64) (work.Job, *memo) {
	ctx := WithMemo(context.Background(), m, maxBytes)
	return work.New(ctx), ctx.Value(memoKey{}).(*memo)
}

func TestAMemoChangesNoResidue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := moduli().Draw(t, "m")
		job, o := memoJob(m, rapid.SampledFrom([]float64{200 * mostEntryBytes, math.Inf(1)}).Draw(t, "bytes"))
		for range 6 {
			parts := rapid.SliceOfN(rapid.IntRange(0, rapid.SampledFrom([]int{1, 30, 300}).Draw(t, "largest")), 1, maxStrippedRows+2).Draw(t, "parts")
			slices.Sort(parts)
			slices.Reverse(parts)
			for name, compute := range map[string]func(work.Job, []int, uint64) (uint64, error){
				"Multinomial": Multinomial,
				"Tableaux":    Tableaux,
				"Multinomials": func(job work.Job, parts []int, m uint64) (uint64, error) {
					table, err := NewMultinomials(job, parts, 1, m)
					if err != nil {
						return 0, err
					}
					return table.Of(job, parts)
				},
			} {
				o.spent = math.Inf(1) // so that it builds a table at once
				got, err := compute(job, parts, m)
				if want, _ := compute(testJob(), parts, m); err != nil || got != want {
					t.Fatalf("%s of %v: got %d, %v; want %d", name, parts, got, err, want)
				}
			}
		}
		if float64(o.largest)*mostEntryBytes > o.maxBytes {
			t.Fatalf("the table goes up to %d", o.largest)
		}
	})
}

func TestAMemoWaitsUntilItPaysAndThenGrowsByDoubling(t *testing.T) {
	const m, last = 1e9 + 7, 5000
	job, o := memoJob(m, math.Inf(1))
	if _, err := Multinomial(job, []int{1e6, 50}, m); err != nil || o.table != nil {
		t.Fatalf("one thin box made a table of %d, %v", o.largest, err)
	}
	tables, want := map[*strippedFactorials]bool{}, uint64(1)
	for n := uint64(1); n <= last; n++ {
		want = Mul(Mul(want, 4*n-2, m), Inverse(n, m), m)
		if got, err := Multinomial(job, []int{int(n), int(n)}, m); err != nil || got != want {
			t.Fatalf("n = %d: got %d, %v; want %d", n, got, err, want)
		}
		tables[o.table] = true
	}
	if o.largest < 2*last || len(tables) > 10 {
		t.Errorf("it made %d tables, the last up to %d", len(tables), o.largest)
	}
}

func TestAMemoServesOnlyItsOwnModulus(t *testing.T) {
	job, o := memoJob(1e9+7, math.Inf(1))
	parts := []int{100, 90}
	for _, m := range []uint64{1e9 + 7, 998244353} {
		o.spent = math.Inf(1)
		if got, err := Multinomial(job, parts, m); err != nil || got != rest(plainMultinomial(parts), m) {
			t.Errorf("mod %d: got %d, %v", m, got, err)
		}
	}
}

// A table of nothing gives 0/0, and processors differ in the integer that they make of a NaN.
func TestALucasStrideIsAlwaysInRange(t *testing.T) {
	for _, m := range []uint64{2, 4, 97, 1e9 + 7} {
		for _, largest := range []uint64{0, 1, 1e18} {
			for _, f := range split(nil, m, math.MaxUint32) {
				for _, budget := range []float64{0, 1, math.Inf(1)} {
					if stride := lucasStride(f, largest, 0, budget); stride < 1 || stride > longestStride {
						t.Errorf("mod %d, up to %d in %v bytes: the stride is %d", m, largest, budget, stride)
					}
				}
			}
		}
	}
}
