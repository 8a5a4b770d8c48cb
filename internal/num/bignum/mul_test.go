package bignum

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

func checkMul(t *testing.T, job work.Job, x, y *big.Int) {
	t.Helper()
	metered(t, job, 0, func(job work.Job) error {
		want := new(big.Int).Mul(x, y)
		got, err := Mul(job, x, y)
		if err == nil && got.Cmp(want) != 0 {
			t.Fatalf("wrong product of %d and %d words", len(x.Bits()), len(y.Bits()))
		}
		return err
	})
}

func TestMulMatchesMathBigAtEveryBoundary(t *testing.T) {
	underEachTuning(t, func(t *testing.T, job work.Job) {
		rng := seeded()
		for words := 2; words < 8000; words = ntt.ShapeFor(words+1, 1).Words() {
			for total := words; total <= words+1; total++ {
				for _, short := range []int{total / 2, total / 9, total / 10, 1 + total/50} {
					checkMul(t, job, allOnes(64*short), allOnes(64*(total-short)))
					x := randomInt(rng, total-short)
					checkMul(t, job, x.Neg(x), randomInt(rng, short))
				}
				ones, nines := allOnes(32*total), plus(tenTo(total*96/10), -1)
				checkMul(t, job, ones, ones)
				checkMul(t, job, nines.Neg(nines), nines)
			}
		}
		for words := range 120 {
			checkMul(t, job, allOnes(64*words), randomInt(rng, 100))
		}
	})
}

func TestMulOfHugeFactors(t *testing.T) {
	job, rng := work.New(t.Context()).WithThreads(3), seeded()
	checkMul(t, job, randomInt(rng, 20000), randomInt(rng, 17000))
	checkMul(t, job, randomInt(rng, 200000), allOnes(64*3500))
	checkMul(t, job, allOnes(64<<21), randomInt(rng, 10))
}

func TestProductMatchesALoop(t *testing.T) {
	underEachTuning(t, func(t *testing.T, job work.Job) {
		rng := seeded()
		for count := range 40 {
			want, factors := big.NewInt(1), make([]*big.Int, count)
			for i := range factors {
				factors[i] = plus(randomInt(rng, rng.IntN(1<<rng.IntN(9))), int64(-rng.IntN(50)))
				want.Mul(want, factors[i])
			}
			got, err := Product(job.WithThreads(1+count%4), factors)
			if err != nil || got.Cmp(want) != 0 || count > 0 && got == factors[0] {
				t.Fatalf("wrong product of %d factors (%v)", count, err)
			}
		}
	})
}

func TestReciprocalIsWithinThree(t *testing.T) {
	underEachTuning(t, func(t *testing.T, job work.Job) {
		rng := seeded()
		for range 100 {
			words, precision := 1+rng.IntN(400), 1+rng.IntN(400)
			least := plus(allOnes(64*(words-1)), 1)
			for _, d := range []*big.Int{randomInt(rng, words), allOnes(64 * words), least, allOnes(64*words - 63)} {
				got, err := multiplier{job: job}.reciprocal(d.Bits(), precision)
				miss := plus(allOnes(64*(words+precision)), 1)
				if err != nil || miss.Quo(miss, d).Sub(miss, asInt(got)).CmpAbs(big.NewInt(2)) > 0 {
					t.Fatalf("the reciprocal of %d words to %d is wrong (%v)", words, precision, err)
				}
			}
		}
	})
}

func BenchmarkMul(b *testing.B) {
	job, rng := work.New(b.Context()).WithThreads(1), seeded()
	for _, words := range []int{10, 100, 1000, 10000, 100000} {
		x, y := randomInt(rng, words), randomInt(rng, words)
		b.Run(fmt.Sprint(words, "words"), func(b *testing.B) {
			for b.Loop() {
				_, _ = Mul(job, x, y)
			}
		})
	}
}
