package ntt

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/latticepath/latticepath/internal/base/cpu"
	"github.com/latticepath/latticepath/internal/base/work"
)

// extreme returns residues of size up to bound·p, half of them at the very edge.
func extreme(rng *rand.Rand, n int, bound float64) []residues {
	x := make([]residues, n)
	sameSign := rng.IntN(3) == 0
	for j := range x {
		for i, p := range fourPrimes.moduli {
			x[j][i] = math.Floor(bound*p) - float64(rng.IntN(1000))
			if sameSign {
				continue
			}
			x[j][i] = math.Trunc(x[j][i] * [...]float64{1, -1, rng.Float64(), -rng.Float64()}[rng.IntN(4)])
		}
	}
	return x
}

func checkCongruent(t *testing.T, kernel string, got, want []residues) {
	t.Helper()
	for j := range got {
		for i, p := range primes {
			a, b := got[j][i], want[j][i]
			if a != math.Trunc(a) || max(math.Abs(a), math.Abs(b)) > 2*fourPrimes.moduli[i] || (int64(a)-int64(b))%p != 0 {
				t.Fatalf("%s: [%d][%d] is %v, and its fallback's is %v", kernel, j, i, a, b)
			}
		}
	}
}

// withFallbacks runs f as on a processor that can't run the kernels.
func withFallbacks(f func()) {
	defer func(had bool) { cpu.FMA = had }(cpu.FMA)
	cpu.FMA = false
	f()
}

func TestKernelsMatchTheirFallbacksAtTheBounds(t *testing.T) {
	rng, wide := rand.New(rand.NewPCG(4, 4)), cpu.AVX512
	defer func() { cpu.AVX512 = wide }()
	for round := range 1000 {
		cpu.AVX512 = wide && rng.IntN(2) == 0
		n, tip, width := round%100, minTip+round%4, narrow+round/100%2
		quarter, nodes, fours := 1+rng.IntN(9), rng.IntN(4), rng.IntN(4)
		columns, words := rng.IntN(quarter+1), randomWords(rng, (n*width+7)/8)
		if round%3 == 0 {
			words = allOnes(len(words))
		}
		// What a kernel should not touch must match too.
		data, other, roots := extreme(rng, 200, 2), extreme(rng, 200, 2), extreme(rng, 16, 0.54)
		compare := func(name string, loop func(x []residues)) {
			got, want := slices.Clone(data), slices.Clone(data)
			loop(got)
			withFallbacks(func() { loop(want) })
			checkCongruent(t, name, got, want)
		}
		compare("scale", func(x []residues) { fourPrimes.scale(x[:n], other, &roots[0]) })
		compare("spread", func(x []residues) { spread(x[:n], words, width) })
		compare("butterfly", func(x []residues) { fourPrimes.butterfly(x[:n], x[100:]) })
		compare("split", func(x []residues) { fourPrimes.split(x, quarter, columns, nodes, roots[3:], roots[6:]) })
		compare("join", func(x []residues) { fourPrimes.join(x, quarter, columns, nodes, roots[3:], roots[6:]) })
		compare("mulTips", func(x []residues) { fourPrimes.mulTips(x[:4*tip*fours], other, tip, roots) })
		compare("turn", func(x []residues) {
			for i := range x { // lanes change places, so all must be within the bound of each
				x[i] = residues{float64(4 * i), float64(4*i + 1), float64(4*i + 2), float64(4*i + 3)}
			}
			turn(x[:4*tip*(fours+1)], 4, 4*tip, n%3 == 0)
		})
		compare("squared tips", func(x []residues) { fourPrimes.mulTips(x[:4*tip*fours], x, tip, roots) })
	}
}

func TestGatherRecoversCoefficientsOfAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	f := getField()
	for round := range 200 {
		n, width := group*(1+round%5), narrow+round%2
		src, want := make([]residues, n), new(big.Int)
		for j := range src {
			v := number(randomWords(rng, rng.IntN(4)))
			if rng.IntN(3) == 0 {
				v.Lsh(number(allOnes(1)), 128)
			}
			for i, p := range primes {
				src[j][i] = float64(new(big.Int).Mod(v, big.NewInt(p)).Int64() + int64(rng.IntN(4)-2)*p)
			}
			want.Add(want, v.Lsh(v, uint(8*width*j)))
		}
		for name, run := range map[string]func(func()){"kernel": func(f func()) { f() }, "fallback": withFallbacks} {
			var carry [2]uint64
			words := n / group * width
			dst := make([]big.Word, words+2)
			run(func() { gather(dst, slices.Clone(src), width, &f.scales[0], &f.remainderTheorem, &carry) })
			if dst[words+1] != 0 || number(append(dst[:words], big.Word(carry[0]), big.Word(carry[1]))).Cmp(want) != 0 {
				t.Fatalf("the %s is wrong for %d coefficients of %d bytes", name, n, width)
			}
		}
	}
}

func TestTheFieldIsAsTheBoundsAssume(t *testing.T) {
	job, product := work.New(t.Context()), 1.0
	roots, err := getField().getRoots(job, maxSharedDepth+1)
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range primes {
		if !big.NewInt(p).ProbablyPrime(0) || math.Log2(fourPrimes.moduli[i]) > 48.3 || getField().unity[1][i] != -1 {
			t.Errorf("prime %d is unfit", p)
		}
		product *= fourPrimes.moduli[i]
		for j := range roots.forward.upper {
			w, inverse := roots.forward.upper[j][i], roots.inverse.upper[j][i]
			if max(math.Abs(w), math.Abs(inverse)) > 0.54*fourPrimes.moduli[i] || fourPrimes.at(i).mul(w, inverse) != 1 {
				t.Fatalf("root %d modulo %d is unfit", j, p)
			}
		}
	}
	if 0x1p192/product > 0.44 {
		t.Error("the primes are too small")
	}
}

// BenchmarkKernels reports each kernel's best time, which other load does not disturb.
func BenchmarkKernels(b *testing.B) {
	const n, tip = 384, 6
	rng := rand.New(rand.NewPCG(6, 6))
	x, y, roots, words := extreme(rng, n, 1), extreme(rng, n, 1), extreme(rng, n, 0.5), randomWords(rng, 2*n)
	f := getField()
	for _, kernel := range []struct {
		name string
		run  func()
	}{
		{"spread", func() { spread(x, words, wide) }},
		{"butterfly", func() { fourPrimes.butterfly(x[:n/2], x[n/2:]) }},
		{"split", func() { fourPrimes.split(x, 4*tip, 4*tip, n/16/tip, roots, roots) }},
		{"join", func() { fourPrimes.join(x, 4*tip, 4*tip, n/16/tip, roots, roots) }},
		{"tips", func() { fourPrimes.mulTips(x, y, tip, roots) }},
		{"gather", func() {
			copy(x, y)
			gather(words, x, wide, &f.scales[0], &f.remainderTheorem, new([2]uint64))
		}},
	} {
		b.Run(kernel.name, func(b *testing.B) {
			const repeats = 16
			best := time.Hour
			for b.Loop() {
				start := time.Now()
				for range repeats {
					kernel.run()
				}
				best = min(best, time.Since(start))
			}
			b.ReportMetric(float64(best)/(repeats*n), "ns/coefficient")
		})
	}
}
