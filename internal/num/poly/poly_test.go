package poly

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// randomPoly draws coefficients of up to so many bits. Many are 0 or next to a power of 2, where digits borrow.
func randomPoly(rng *rand.Rand, length, bits int) Poly {
	p := Zeros(length)
	for _, c := range p {
		switch c.Lsh(big.NewInt(1), uint(bits)); rng.IntN(4) {
		case 0:
			c.SetInt64(0)
		case 1:
			c.Sub(c, big.NewInt(1))
		default:
			c.Quo(c, big.NewInt(rng.Int64N(1000)+1))
		}
		if rng.IntN(2) == 0 {
			c.Neg(c)
		}
	}
	return p
}

func equal(x, y Poly) bool {
	return slices.EqualFunc(x, y, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

func TestMulMatchesTheSchoolbookProduct(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x, y := randomPoly(rng, rng.IntN(8), rng.IntN(140)), randomPoly(rng, rng.IntN(8), rng.IntN(140))
		want := Zeros(rng.IntN(18))
		for i, a := range x {
			for j, b := range y[:max(min(len(y), len(want)-i), 0)] {
				want[i+j].Add(want[i+j], new(big.Int).Mul(a, b))
			}
		}
		if got, err := Mul(work.New(t.Context()), x, y, len(want)); err != nil || !equal(got, want) {
			t.Fatalf("%v times %v: got %v, %v; want %v", x, y, got, err, want)
		}
	}
}

func TestIntegersUsesTheLeastDenominator(t *testing.T) {
	got, under, err := Integers(work.New(t.Context()), []*big.Rat{big.NewRat(1, 4), big.NewRat(-5, 6), new(big.Rat)})
	if err != nil || under.Int64() != 12 || !equal(got, Poly{big.NewInt(3), big.NewInt(-10), new(big.Int)}) {
		t.Errorf("got %v over %v, %v", got, under, err)
	}
}

func TestPowersOfXGiveTheTermsOfARecurrence(t *testing.T) {
	rng, job := rand.New(rand.NewPCG(5, 6)), work.New(t.Context())
	for trial := range 100 {
		order, n, modulus := rng.IntN(5)+1, big.NewInt(rng.Int64N(70)), uint64(trial%2*1009)
		recurrence := append(Poly{big.NewInt(rng.Int64N(3) + 1)}, randomPoly(rng, order, 12)...)
		ring, _ := NewRing(job, recurrence, modulus)
		terms, _ := ring.Terms(job, randomPoly(rng, order, 12), 70)
		power := Poly{big.NewInt(1)}
		for i := 7; i >= 0; i-- {
			power, _ = ring.Square(job, power, n.Bit(i))
		}
		got, err := Dot(job, power, terms)
		if want := terms[n.Int64()]; err != nil || modular.Reduce(got.Sub(got, want), modulus).Sign() != 0 {
			t.Fatalf("term %v of %v modulo %d is out by %v, %v", n, recurrence, modulus, got, err)
		}
	}
}
