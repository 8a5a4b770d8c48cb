package sparse

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/latticepath/latticepath/internal/num/modular"
)

// TestVectorLeavesMatchPlainResidues favours the extremes, where rounding has least room.
func TestVectorLeavesMatchPlainResidues(t *testing.T) {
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
			for version := range 2 {
				if !is(products[version][lane], product) || !is(sums[version][lane], sum) {
					t.Fatalf("version %d, length %d, lane %d: got %v and %v, want %d and %d",
						version, length, lane, products[version][lane], sums[version][lane], product, sum)
				}
			}
		}
	}
}

func TestPlaneLeafMatchesItsTwin(t *testing.T) {
	const side = 50
	random := rand.New(rand.NewPCG(3, 4))
	large := func() uint32 { return math.MaxUint32 - random.Uint32()>>random.IntN(32) }
	table := make([]uint32, 3*side+2)
	for i := range table {
		table[i] = large()
	}
	factorials, inverses := table[:2*side+1], table[2*side+1:]
	dest, next := &planePoint{x: side, y: side}, &planePoint{x: 1 << 28}
	for length := range 100 {
		sources := make([]planePoint, length+1)
		for i := range sources {
			sources[i] = planePoint{random.Uint32N(side + 1), random.Uint32N(side + 1), large()}
		}
		got := wideSum{math.MaxUint64, math.MaxUint64, 7}
		want := got
		addPlaneTerms(&got, sources[:length], dest, next, factorials, inverses)
		addPlaneTermsGo(&want, sources[:length], dest, factorials, inverses)
		if got != want {
			t.Fatalf("length %d: got %v, want %v", length, got, want)
		}
	}
}
