package sparse

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/latticepath/latticepath/internal/modular"
)

// TestKernelsMatchPlainResidues favours the extremes, where rounding has least room.
func TestKernelsMatchPlainResidues(t *testing.T) {
	const slots = 16
	random := rand.New(rand.NewPCG(1, 2))
	list, _ := modular.PrimesBelow(testJob(), laneBits, 100*lanes)
	below := func(limit uint64) float64 {
		return float64([]uint64{random.Uint64N(limit), limit - 1 - random.Uint64N(1<<20), limit - 1, limit / 2, random.Uint64N(1e4)}[random.IntN(5)])
	}
	for length := range 100 {
		primes := newPrimeVector(list[length*lanes:])
		table := make([]float64, slots*lanes)
		for i := range table {
			table[i] = below(primes.integer[i%lanes]) * float64(1-2*random.IntN(2))
		}
		width := 2 + length%4
		words, factors := make([]float64, length), make([]uint32, length*width)
		for i := range factors {
			words[i/width], factors[i] = below(1<<laneBits), random.Uint32N(slots)
		}

		start := vectorAt(table, 0)
		var products [2]vector
		multiplyByWords(&products[0], start, words, primes)
		multiplyByWordsGo(&products[1], start, words, primes)
		sums := [2]vector{*start, *start}
		subtractProducts(&sums[0], table, factors, width, primes)
		subtractProductsGo(&sums[1], table, factors, width, primes)

		for lane, p := range primes.integer {
			product, sum := canonical(start[lane], p), canonical(start[lane], p)
			for i, word := range words {
				product = modular.Mul(product, uint64(word), p)
				term := uint64(1)
				for _, slot := range factors[i*width:][:width] {
					term = modular.Mul(term, canonical(vectorAt(table, int(slot))[lane], p), p)
				}
				sum = modular.Sub(sum, term, p)
			}
			is := func(x float64, want uint64) bool { return math.Abs(x) < float64(p) && canonical(x, p) == want }
			for kernel := range 2 {
				if !is(products[kernel][lane], product) || !is(sums[kernel][lane], sum) {
					t.Fatalf("kernel %d, length %d, lane %d: got %v and %v, want %d and %d",
						kernel, length, lane, products[kernel][lane], sums[kernel][lane], product, sum)
				}
			}
		}
	}
}
