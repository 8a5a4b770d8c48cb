package recur

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

func TestACoefficientIsThatOfLongDivision(t *testing.T) {
	job, random := work.New(t.Context()), rand.New(rand.NewPCG(2, 6))
	moduli := []uint64{1, 2, 360, 998244353, 1e9 + 7, 1<<63 - 1, 257, 7340033, 1073479681}
	for trial := range 280 {
		m, length := moduli[trial%len(moduli)], 1+random.IntN(400)
		if trial < len(moduli) && !testing.Short() { // several tasks
			length = 33000 + random.IntN(9000)
		}
		n, over, under := random.IntN(4*length+200), make([]uint64, 1+random.IntN(length)), make([]uint64, length)
		for i := range over {
			over[i] = m - 1 - random.Uint64N(m)>>(trial%3*30)
		}
		places := []int{length - 1}
		for range min(length, 40) {
			places = append(places, random.IntN(length))
		}
		slices.Sort(places)
		places = slices.DeleteFunc(slices.Compact(places), func(place int) bool { return place == 0 })
		under[0] = 1 % m
		for _, place := range places {
			under[place] = m - 1 - random.Uint64N(m)>>(trial%3*30)
		}
		series := make([]uint64, n+1)
		copy(series, over)
		for k := range series {
			for _, place := range places {
				if place <= k {
					series[k] = modular.Sub(series[k], modular.Mul(under[place], series[k-place], m), m)
				}
			}
		}
		for _, accelerated = range []bool{false, accelerated} {
			if got, err := Coefficient(job, m, n, over, under); err != nil || got != series[n] {
				t.Fatalf("term %d of order %d modulo %d: got %d, %v, want %d", n, length-1, m, got, err, series[n])
			}
		}
	}
}

func BenchmarkCoefficient(b *testing.B) {
	const m, order = 998244353, 800_000
	for b.Loop() {
		under := make([]uint64, order+1, order+2)
		under[0], under[1], under[order] = 1, m-1, m-1
		if _, err := Coefficient(work.New(b.Context()), m, 1e18, []uint64{1}, under); err != nil {
			b.Fatal(err)
		}
	}
}
