package bignum

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func randomInt(rng *rand.Rand, words int) *big.Int {
	z := make(nat, words)
	for i := range z {
		z[i] = big.Word(rng.Uint64())
	}
	return asInt(z)
}

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }

func allOnes(bits int) *big.Int { return plus(new(big.Int).Lsh(big.NewInt(1), uint(bits)), -1) }

func tenTo(k int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(k)), nil) }

// underEachTuning runs test with the real thresholds, and with all at either extreme.
func underEachTuning(t *testing.T, test func(t *testing.T, job work.Job)) {
	t.Helper()
	measured := *tuned()
	defer func() { *tuned() = measured }()
	const never = 1 << 30
	for _, c := range []struct {
		name    string
		tuning  tuning
		threads int
	}{
		{"measured", measured, 2},
		{"eager", tuning{1, 1, 1, 40, 1e-9, 1, 1}, 3},
		{"reluctant", tuning{never, never, 1, 5000, 50000, 2000, never}, 1},
	} {
		*tuned() = c.tuning
		t.Run(c.name, func(t *testing.T) { test(t, work.New(t.Context()).WithThreads(c.threads)) })
	}
}

// metered runs task, and fails unless it advances the meter by want.
func metered(t *testing.T, job work.Job, want float64, task func(job work.Job) error) {
	t.Helper()
	done := 0.0
	if err := task(job.WithProgress(func(d float64) { done = 2 * d }).Part(0.5)); err != nil {
		t.Fatal(err)
	}
	if math.Abs(done-want) > 1e-5 {
		t.Fatalf("the meter moved by %v, want %v", done, want)
	}
}
