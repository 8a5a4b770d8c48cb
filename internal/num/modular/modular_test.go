package modular

import (
	"context"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
)

func testJob() work.Job { return work.New(context.Background()) }

func bigOf(x uint64) *big.Int { return new(big.Int).SetUint64(x) }

func rest(x *big.Int, m uint64) uint64 { return new(big.Int).Mod(x, bigOf(m)).Uint64() }

func moduli() *rapid.Generator[uint64] {
	return rapid.OneOf(
		rapid.SampledFrom([]uint64{
			1, 2, 4, 8, 9, 60, 97, 97 * 97, 720720, 1 << 32, 1e9 + 7, 1<<32 - 5, 1e18, 1<<61 - 1, 1 << 62, 1<<63 - 1,
			10007 * 10007, (1e9 + 7) * (1e9 + 7), (1e9 + 7) * 998244353, 614889782588491410, 4052555153018976267,
		}),
		rapid.Uint64Range(1, 3000),
		rapid.Uint64Range(1, 1<<63-1),
	)
}

func TestArithmeticMatchesBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := moduli().Draw(t, "m")
		a, b := rapid.Uint64().Draw(t, "a"), rapid.Uint64().Draw(t, "b")
		check := func(name string, got uint64, want *big.Int) {
			if got != rest(want, m) {
				t.Fatalf("%s = %d, want %d", name, got, rest(want, m))
			}
		}
		x, y := bigOf(a), bigOf(b)
		check("Mul", Mul(a, b, m), new(big.Int).Mul(x, y))
		check("Add", Add(a%m, b%m, m), new(big.Int).Add(x, y))
		check("Sub", Sub(a%m, b%m, m), new(big.Int).Sub(x, y))
		check("Pow", Pow(a, b, m), new(big.Int).Exp(x, y, bigOf(m)))
		if GCD(a, m) == 1 {
			check("a·Inverse", Mul(a, Inverse(a, m), m), big.NewInt(1))
		}
		if m%2 == 1 {
			r := NewMontgomery(m)
			check("Montgomery", r.Restore(r.Mul(a%m, b), 1), new(big.Int).Mul(x, y))
		}
	})
}

func TestIsPrimeMatchesBig(t *testing.T) {
	// Strong pseudoprimes to many bases, and the primes of the bases themselves.
	numbers := []uint64{
		2047, 3215031751, 4759123141, 2152302898747, 3474749660383, 341550071728321,
		3825123056546413051, 407521, 299210837,
	}
	for i := range uint64(20000) {
		numbers = append(numbers, i, 1<<32-10000+i, -i)
	}
	for _, n := range numbers {
		if got := IsPrime(n); got != bigOf(n).ProbablyPrime(0) {
			t.Fatalf("IsPrime(%d) = %v", n, got)
		}
	}
}

func TestPrimesSkipNone(t *testing.T) {
	var want []uint64
	for n := uint64(1<<62 - 1); len(want) < 1200; n -= 2 {
		if bigOf(n).ProbablyPrime(0) {
			want = append(want, n)
		}
	}
	for _, count := range []int{0, 1, 2, 3, 10, 341, 342, 1200} {
		got, err := Primes(testJob().WithThreads(3), count)
		if err != nil || len(got) != count {
			t.Fatalf("Primes(%d): %d primes, %v", count, len(got), err)
		}
		for i := range got {
			if got[i] != want[i] {
				t.Fatalf("Primes(%d)[%d] = %d, want %d", count, i, got[i], want[i])
			}
		}
	}
}

func TestSplitFindsEveryPrimeUpToItsLimit(t *testing.T) {
	check := func(t interface{ Fatalf(string, ...any) }, m, limit uint64) {
		product := uint64(1)
		for _, f := range split(nil, m, limit) {
			product *= f.modulus
			sound := GCD(f.modulus, m/f.modulus) == 1
			if f.isRough() {
				for p := uint64(2); p <= min(max(limit, 2), 1<<17); p++ {
					sound = sound && f.modulus%p != 0
				}
			} else {
				sound = sound && IsPrime(f.prime) && Pow(f.prime, f.exponent, 1<<63-1) == f.modulus
			}
			if !sound {
				t.Fatalf("split(%d, %d) has %+v", m, limit, f)
			}
		}
		if product != m {
			t.Fatalf("split(%d, %d) multiplies to %d", m, limit, product)
		}
	}
	for n := uint64(1); n < 3000; n++ {
		check(t, n, 300)
		check(t, n*n, 1<<62)
		check(t, n*n*n*41, 1<<62)
	}
	rapid.Check(t, func(t *rapid.T) {
		check(t, moduli().Draw(t, "m"), rapid.Uint64Range(0, 1<<17).Draw(t, "limit"))
	})
}

func TestCombineInvertsRemainders(t *testing.T) {
	job := testJob().WithThreads(3)
	for _, count := range []int{0, 1, 2, 3, 7, 64, 65, 2500} {
		primes, _ := Primes(job, count)
		product := big.NewInt(1)
		for _, p := range primes {
			product.Mul(product, bigOf(p))
		}
		for _, want := range []*big.Int{new(big.Int), new(big.Int).Sub(product, big.NewInt(1)), new(big.Int).Quo(product, big.NewInt(777))} {
			residues := make([]uint64, count)
			for i, p := range primes {
				residues[i] = rest(want, p)
			}
			if got, err := Combine(job, primes, residues); err != nil || got.Cmp(want) != 0 {
				t.Fatalf("%d primes: wrong number (error %v)", count, err)
			}
		}
	}
	if _, err := Combine(job, []uint64{7, 5, 7}, []uint64{1, 2, 3}); err == nil {
		t.Error("a repeated prime was accepted")
	}
}

func TestFactorialsMatchARunningProduct(t *testing.T) {
	const n, inverted, m = 140000, 1 << 16, 1<<32 - 5
	factorials, inverses, _ := Factorials[uint32](testJob(), n, inverted, m)
	want := uint64(1)
	for k := range n + 1 {
		if uint64(factorials[k]) != want || k <= inverted && Mul(want, uint64(inverses[k]), m) != 1 {
			t.Fatalf("wrong at %d", k)
		}
		want = Mul(want, uint64(k+1), m)
	}
}

func BenchmarkPrimes(b *testing.B) {
	for b.Loop() {
		_, _ = Primes(testJob(), 4000)
	}
}

func BenchmarkCombine(b *testing.B) {
	primes, _ := Primes(testJob(), 4000)
	residues := make([]uint64, len(primes))
	for i, p := range primes {
		residues[i] = p / 3
	}
	for b.Loop() {
		_, _ = Combine(testJob(), primes, residues)
	}
}
