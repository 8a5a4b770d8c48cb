package ntt

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

// ringModuli need one, two and four primes, and lie at the edges between those.
var ringModuli = []uint64{1, 2, 17, 97, 257, 97 * 193, 65 * 65, 1<<32 + 1, 65537, 998244353, prime3, 1e9 + 7, 1 << 32, 1<<37 + 1, 1<<41 - 1, 1 << 44, 1<<61 - 1, 1<<63 - 1}

func TestRingsMultiplyAsAtSchool(t *testing.T) {
	job, random := work.New(t.Context()), rand.New(rand.NewPCG(1, 2))
	var spectrum, scratch Spectrum
	sizes := []int{1, 64, 65, 100, 129, 224, 300, 1500, 2600, 9000}
	if !testing.Short() {
		sizes = append(sizes, 20000, 70000)
	}
	for _, m := range ringModuli {
		for _, n := range sizes {
			ring, err := NewRing(job, m, n)
			if err != nil {
				t.Fatal(err)
			}
			length := Length(n)
			x, y := slices.Repeat([]uint64{m - 1}, length), slices.Repeat([]uint64{m - 1}, length)
			if random.IntN(3) > 0 { // else the largest sums
				x, y = x[:1+random.IntN(length)], y[:1+random.IntN(length)]
				for _, p := range [][]uint64{x, y} {
					for i := range p {
						p[i] = random.Uint64N(m)
					}
				}
			}
			from := random.IntN(length)
			product, square := make([]uint64, length-from), make([]uint64, length)
			if ring.Transform(job, &spectrum, n, y) != nil || ring.Mul(job, product, from, x, &spectrum, &scratch) != nil || ring.Square(job, square, n, x, &scratch) != nil {
				t.Fatal("a product failed")
			}
			for range 12 {
				k := from + random.IntN(len(product))
				if product[k-from] != coefficient(x, y, k, length, m) || square[k] != coefficient(x, x, k, length, m) {
					t.Fatalf("modulo %d, coefficient %d of %d is wrong", m, k, length)
				}
			}
		}
	}
}

func coefficient(x, y []uint64, k, length int, m uint64) (sum uint64) {
	for i, c := range x {
		if j := (k - i + length) % length; j < len(y) {
			hi, lo := bits.Mul64(c, y[j])
			sum = (sum + bits.Rem64(hi, lo, m)) % m
		}
	}
	return sum
}

func BenchmarkRing(b *testing.B) {
	job := work.New(b.Context()).WithThreads(1)
	for _, m := range []uint64{998244353, 1e9 + 7, 1<<61 - 1} {
		for _, n := range []int{448, 1 << 12, 1 << 20} {
			b.Run(fmt.Sprint(m, "/", n), func(b *testing.B) {
				var spectrum, scratch Spectrum
				ring, _ := NewRing(job, m, n)
				x := slices.Repeat([]uint64{m / 3}, n/2)
				for b.Loop() {
					_ = ring.Transform(job, &spectrum, n, x)
					_ = ring.Mul(job, x, n/2, x, &spectrum, &scratch)
				}
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/3/RingCost(m, n)(n).Seconds, "real/estimate")
			})
		}
	}
}
