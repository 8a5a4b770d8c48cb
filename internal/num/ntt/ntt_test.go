package ntt

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func randomWords(rng *rand.Rand, n int) []big.Word {
	words := make([]big.Word, n)
	for i := range words {
		words[i] = big.Word(rng.Uint64())
	}
	return words
}

func allOnes(n int) []big.Word { return slices.Repeat([]big.Word{^big.Word(0)}, n) }

func number(words []big.Word) *big.Int { return new(big.Int).SetBits(words) }

// window returns count words of the cyclic product, starting at from.
func window(tb testing.TB, shape Shape, x, y []big.Word, from, count int) *big.Int {
	tb.Helper()
	job := work.New(tb.Context())
	plan, err := NewPlan(job, shape)
	if err != nil {
		tb.Fatal(err)
	}
	z, spectrum := allOnes(count), NewBuffer(plan.Length())
	if err := plan.Transform(job, spectrum, y); err != nil {
		tb.Fatal(err)
	}
	if err := plan.Mul(job, z, from, x, spectrum, NewBuffer(plan.Length())); err != nil {
		tb.Fatal(err)
	}
	return number(z)
}

func TestEveryShapeMultipliesExactlyWhenFull(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for depth := minDepth; depth <= 12; depth++ {
		for tip := minTip; tip <= maxTip; tip++ {
			for _, width := range []int{narrow, wide} {
				shape := Shape{tip, depth, width}
				n := shape.Words()
				cut := 1 + rng.IntN(min(n-1, 2000))
				for _, words := range [][]big.Word{allOnes(n), randomWords(rng, n)} {
					x, y := words[:cut], words[cut:]
					if window(t, shape, x, y, 0, n).Cmp(new(big.Int).Mul(number(x), number(y))) != 0 {
						t.Fatalf("%+v: wrong product of %d and %d words", shape, len(x), len(y))
					}
				}
			}
		}
	}
}

func TestTheLargestCoefficientsFit(t *testing.T) {
	const longestWide = maxWideTerms * wide / group
	for _, n := range []int{longestWide, longestWide + 1} {
		want := new(big.Int).Lsh(number(allOnes(n)), uint(64*n))
		want.Sub(want, number(allOnes(n)))
		if window(t, ShapeFor(2*n, n), allOnes(n), allOnes(n), 0, 2*n).Cmp(want) != 0 {
			t.Errorf("wrong square of %d words of ones", n)
		}
	}
}

func TestWindowsAreAtMostOneShort(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 300 {
		n := 2 + rng.IntN(200)
		if i%50 == 0 {
			n += 12000
		}
		words := randomWords(rng, n)
		if i%3 == 0 {
			words = allOnes(n)
		}
		cut, from := 1+rng.IntN(min(n-1, 300)), rng.IntN(n)
		x, y, count := words[:cut], words[cut:], 1+rng.IntN(n-from)
		short := new(big.Int).Mul(number(x), number(y))
		short.Rsh(short, uint(64*from)).Sub(short, window(t, ShapeFor(n, cut), x, y, from, count))
		if short.And(short, number(allOnes(count))).BitLen() > 1 {
			t.Fatalf("words %d+%d of a product of %d and %d are wrong", from, count, len(x), len(y))
		}
	}
}

func TestShapesAreLongEnoughAndClose(t *testing.T) {
	for words := 1; words < 1<<34; words += 1 + words/97 {
		shape := ShapeFor(words, words/2)
		if shape.Words() < words || shape.Words() > max(words+words/4+1, 44) ||
			shape.tip < minTip || shape.tip > maxTip || shape.depth < minDepth {
			t.Fatalf("ShapeFor(%d) = %+v", words, shape)
		}
	}
}

func BenchmarkMul(b *testing.B) {
	rng := rand.New(rand.NewPCG(3, 3))
	job := work.New(b.Context()).WithThreads(1)
	for _, n := range []int{176, 1408, 2464, 14080, 157696} {
		b.Run(fmt.Sprint(n, "words"), func(b *testing.B) {
			plan, err := NewPlan(job, ShapeFor(n, n/2))
			if err != nil {
				b.Fatal(err)
			}
			x, z := randomWords(rng, n), make([]big.Word, n)
			spectrum, scratch := NewBuffer(plan.Length()), NewBuffer(plan.Length())
			for b.Loop() {
				_ = plan.Transform(job, spectrum, x[:n/2])
				_ = plan.Mul(job, z, 0, x[n/2:], spectrum, scratch)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/word")
		})
	}
}
