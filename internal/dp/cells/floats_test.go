package cells

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

// heavyFloats returns a row of floats, whose lengths are far apart and whose bits favour carries.
func heavyFloats(random *rand.Rand, n int) (row []uint64) {
	for range n {
		words := heavyWords(random, 2, math.MaxUint64)
		number := new(big.Int).SetBits([]big.Word{big.Word(words[0]), big.Word(words[1])})
		x := floatOf(number.Lsh(number, uint(random.IntN(140))).Rsh(number, uint(random.IntN(2)*random.IntN(128))))
		row = append(row, x.low, x.top)
	}
	return row
}

// checkLoss fails unless a number is at most an exact one, and within what so many roundings may lose.
func checkLoss(t *testing.T, got, exact *big.Int, roundings int64) {
	t.Helper()
	loss := new(big.Int).Sub(exact, got)
	if loss.Sign() < 0 || loss.Lsh(loss, FloatBits).Cmp(new(big.Int).Mul(exact, big.NewInt(roundings))) > 0 {
		t.Fatalf("%x was rounded to %x", exact, got)
	}
}

func TestFloatsRoundDownByLittle(t *testing.T) {
	a, random := Floats(), rand.New(rand.NewPCG(4, 4))
	number := func(row []uint64, i int) *big.Int { return a.Big(new(big.Int), row[2*i:][:2]) }
	for trial := range 3000 {
		n := 1 + trial%19
		xs, ys := heavyFloats(random, n), heavyFloats(random, n)
		sums, fallback, products := slices.Clone(xs), make([]uint64, 2*n), make([]uint64, 2*n)
		a.Add(sums, ys)
		if addFloatsGo(fallback, xs, ys); !slices.Equal(sums, fallback) {
			t.Fatalf("%x + %x gives %x, but %x in Go", xs, ys, sums, fallback)
		}
		factor := new(big.Int).Add(number(ys, 0), big.NewInt(1))
		a.AddTimesBig(products, xs, 2, factor, new(big.Int))
		var dot Dot
		exactDot := new(big.Int)
		for i := range n {
			checkLoss(t, number(sums, i), new(big.Int).Add(number(xs, i), number(ys, i)), 1)
			checkLoss(t, number(products, i), new(big.Int).Mul(number(xs, i), factor), 2)
			if x := floatAt(products, 2*i); x != floatOf(number(products, i)) || floatAt(sums, 2*i) != floatOf(number(sums, i)) {
				t.Fatalf("%x or %x is not in its one form", products, sums)
			}
			exactDot.Add(exactDot, new(big.Int).Mul(number(xs, i), number(ys, n-1-i)))
		}
		if err := dot.AddMirrored(work.New(context.Background()), a, xs, 2, ys, 2); err != nil {
			t.Fatal(err)
		}
		checkLoss(t, a.Total([]Dot{dot}), exactDot, int64(n+1))
	}
}

func TestAnAccumulatorOfFloatsLosesNothingAsItSpills(t *testing.T) {
	var total Accumulator
	for range 2*LongestTotal + 5 {
		total.Add(Floats(), []uint64{3, 0, 4, 0}, 2, 1)
	}
	got := new(big.Int)
	if total.MoveTo(got, Floats(), 2); got.Int64() != 7*(2*LongestTotal+5) {
		t.Errorf("got %d", got)
	}
}

func TestRescaleDividesEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for trial := range 3000 {
		a, n, width := For(0, []int{2, 99, 999}[trial%3]), 1+random.IntN(9), 2+random.IntN(2)*random.IntN(4)
		wider, shift := width+random.IntN(2)*random.IntN(3), uint(random.IntN(70)+random.IntN(2)*random.IntN(99))
		src, dst := heavyWords(random, n*width, math.MaxUint64>>1), make([]uint64, n*wider+1)
		for i := width - 1; i < len(src); i += width {
			src[i] >>= 65 - a.limb // so that the cell is within its capacity
		}
		a.Rescale(dst[:n*wider], wider, src, width, shift)
		for i := range n {
			want := value(a, src[i*width:][:width])
			if got := value(a, dst[i*wider:][:wider]); got.Cmp(want.Rsh(want, shift)) != 0 || dst[n*wider] != 0 {
				t.Fatalf("%x over 2^%d, with limbs of %d bits, gives %x", src, shift, a.limb, dst)
			}
		}
		if fallback := make([]uint64, 2*n); wider == 2 && shift <= a.limb {
			if rescalePairsGo(fallback, src, a.limb, shift); !slices.Equal(fallback, dst[:2*n]) {
				t.Fatalf("%x over 2^%d gives %x, but %x in Go", src, shift, dst, fallback)
			}
		}
	}
}
