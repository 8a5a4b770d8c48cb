package bignum

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// byFactorials cancels only the largest factorial.
func byFactorials(parts []int) *big.Int {
	sorted := append([]int{0}, slices.Sorted(slices.Values(parts))...)
	top := int64(sorted[len(sorted)-1])
	total, below := top, big.NewInt(1)
	for _, part := range sorted[:len(sorted)-1] {
		total += int64(part)
		below.Mul(below, new(big.Int).MulRange(1, int64(part)))
	}
	above := new(big.Int).MulRange(top+1, total)
	return above.Quo(above, below)
}

func checkMultinomial(t *testing.T, job work.Job, parts []int) {
	t.Helper()
	want := byFactorials(parts)
	metered(t, job, 1, func(job work.Job) error {
		got, err := Multinomial(job, parts)
		if err == nil && got.Cmp(want) != 0 {
			t.Fatalf("wrong multinomial of %v", parts)
		}
		return err
	})
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(want).MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	if bound, log := MultinomialBits(parts), float64(exponent)+math.Log2(fraction); bound < log || bound > log+1 {
		t.Fatalf("MultinomialBits(%v) = %v, but the logarithm is %v", parts, bound, log)
	}
}

func TestMultinomialMatchesFactorials(t *testing.T) {
	underEachTuning(t, func(t *testing.T, job work.Job) {
		for _, parts := range [][]int{
			nil, {0}, {2e18}, {0, 0, 5}, {1e18, 3}, {5, 1e18, 7}, {2e18, 300}, {math.MaxInt - 40, 40}, {1e12, 3000, 0, 20},
			{1 << 40, 1}, {1<<20 - 2000, 2000}, {1<<20 - 1999, 2000}, {9000, 9000, 9000}, slices.Repeat([]int{1}, 1024),
		} {
			checkMultinomial(t, job, parts)
		}
		for n := range 70 {
			for k := range n + 1 {
				checkMultinomial(t, job, []int{k, n - k})
			}
		}
		rng := seeded()
		for range 300 {
			parts := make([]int, 1+rng.IntN(7))
			for i := range parts {
				parts[i] = rng.IntN(1 << rng.IntN(12))
			}
			parts[rng.IntN(len(parts))] += rng.IntN(1 << max(rng.IntN(120)-60, 0))
			checkMultinomial(t, job, parts)
		}
	})
}

func TestLargeMultinomialsModuloAPrime(t *testing.T) {
	prime := big.NewInt(1<<31 - 1)
	rangeProduct := func(low, high int) *big.Int {
		product := 1
		for i := low + 1; i <= high; i++ {
			product = product * i % (1<<31 - 1)
		}
		return big.NewInt(int64(product))
	}
	for _, parts := range [][]int{{1_500_000, 700_001}, {3_000_000, 100_000, 50_000}, {1e9, 140_000}} {
		metered(t, work.New(t.Context()).WithThreads(3), 1, func(job work.Job) error {
			got, err := Multinomial(job, parts)
			if err != nil {
				return err
			}
			total := parts[0]
			for _, part := range parts[1:] {
				total += part
				got.Mul(got, rangeProduct(0, part))
			}
			if got.Mod(got, prime).Cmp(rangeProduct(parts[0], total)) != 0 {
				t.Errorf("wrong multinomial of %v", parts)
			}
			return nil
		})
	}
}

func TestAbsurdMultinomialsAreRefused(t *testing.T) {
	job := work.New(t.Context())
	for _, parts := range [][]int{{1e18, 1e18}, {1e12, 1e12}, slices.Repeat([]int{2e18}, 1024)} {
		_, err := Multinomial(job, parts)
		_, tableauxErr := Tableaux(job, parts)
		if !errors.Is(err, fault.ErrLimit) || !errors.Is(tableauxErr, fault.ErrLimit) {
			t.Errorf("%d parts of %d: %v and %v", len(parts), parts[0], err, tableauxErr)
		}
		want := float64(len(parts)) * float64(parts[0]) * math.Log2(float64(len(parts)))
		if got := MultinomialBits(parts); math.Abs(got/want-1) > 1e-9 {
			t.Errorf("%d parts of %d have %v bits, want %v", len(parts), parts[0], got, want)
		}
	}
	if _, err := Multinomial(job, []int{3, -1}); !errors.Is(err, fault.ErrInvalid) {
		t.Errorf("a negative part: %v", err)
	}
	if _, err := Tableaux(job, []int{3, 0, 1}); !errors.Is(err, fault.ErrInvalid) {
		t.Errorf("rising rows: %v", err)
	}
}

// byHooks is the hook-length formula. The first row's overhang is cancelled.
func byHooks(rows []int) *big.Int {
	cells, below := 0, big.NewInt(1)
	for i, row := range rows {
		cells += row
		for column := range min(row, rows[1]) {
			height := 0
			for i+height < len(rows) && rows[i+height] > column {
				height++
			}
			below.Mul(below, big.NewInt(int64(row-column+height-1)))
		}
	}
	above := new(big.Int).MulRange(int64(rows[0]-rows[1]+1), int64(cells))
	return above.Quo(above, below)
}

func TestTableauxMatchHookLengths(t *testing.T) {
	shapes := [][]int{{0, 0}, {4, 0}, {1, 1}, {1e18, 3}, {1e18, 40, 40, 1}, {3000, 3000, 3000}, slices.Repeat([]int{5}, 1000)}
	rng := seeded()
	for range 400 {
		rows, longest := make([]int, 2+rng.IntN(12)), 2<<rng.IntN(8)
		for i := range rows {
			rows[i] = rng.IntN(longest)
		}
		slices.Sort(rows)
		slices.Reverse(rows)
		rows[0] += rng.IntN(1 << max(rng.IntN(120)-60, 0))
		shapes = append(shapes, rows)
	}
	underEachTuning(t, func(t *testing.T, job work.Job) {
		for _, rows := range shapes {
			metered(t, job, 1, func(job work.Job) error {
				got, err := Tableaux(job, rows)
				if err == nil && got.Cmp(byHooks(rows)) != 0 {
					t.Fatalf("wrong count for %v", rows)
				}
				return err
			})
		}
	})
}

func TestSievesFindThePrimes(t *testing.T) {
	for limit, want := range map[int]int{1: 0, 2: 1, 13: 6, 17: 7, 289: 61, 65536: 6542, 65537: 6543, 1<<20 + 7: 82026, 1e7: 664579} {
		count := 0
		err := eachPrimes(work.New(t.Context()).WithThreads(1), limit, func(_ int, primes []int) error {
			count += len(primes)
			return nil
		})
		if err != nil || count != want || limit < maxListedPrime && len(PrimesUpTo(limit)) != want {
			t.Errorf("%d primes up to %d, want %d (%v)", count, limit, want, err)
		}
	}
}

func TestLongWorkStopsWhenCancelled(t *testing.T) {
	huge := allOnes(2e8)
	for name, task := range map[string]func(job work.Job) error{
		"Mul":           func(job work.Job) error { _, err := Mul(job, huge, huge); return err },
		"Product":       func(job work.Job) error { _, err := Product(job, []*big.Int{huge, huge, huge}); return err },
		"Multinomial":   func(job work.Job) error { _, err := Multinomial(job, []int{4e8, 4e8}); return err },
		"thin":          func(job work.Job) error { _, err := Multinomial(job, []int{1e15, 1e7}); return err },
		"Tableaux":      func(job work.Job) error { _, err := Tableaux(job, []int{4e8, 4e8}); return err },
		"AppendDecimal": func(job work.Job) error { _, err := AppendDecimal(job, nil, huge); return err },
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		start := time.Now()
		err := task(work.New(ctx).WithThreads(2))
		cancel()
		if took := time.Since(start); !errors.Is(err, context.DeadlineExceeded) || took > 3*time.Second {
			t.Errorf("%s returned %v after %v", name, err, took)
		}
	}
}

func BenchmarkMultinomial(b *testing.B) {
	job := work.New(b.Context())
	for _, parts := range [][]int{
		{10, 10}, {100, 100}, {1e18, 3}, {500, 500}, {5000, 5000}, {50000, 50000}, {1e12, 1e5}, {5e6, 5e6}, {1e6, 1e6, 1e6, 1e6, 1e6},
	} {
		b.Run(fmt.Sprint(parts), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Multinomial(job, parts)
			}
		})
	}
}
