package recur

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// times returns a function that multiplies a vector by a matrix, and counts its calls.
func times(matrix [][]int64, calls *int) func(int, []*big.Int) error {
	return func(_ int, v []*big.Int) error {
		*calls++
		old := slices.Clone(v)
		for i, row := range matrix {
			v[i] = new(big.Int)
			for j, x := range row {
				v[i].Add(v[i], new(big.Int).Mul(big.NewInt(x), old[j]))
			}
		}
		return nil
	}
}

func residuesOf(v []*big.Int, m uint64) (residues []uint64) {
	for _, x := range v {
		residues = append(residues, new(big.Int).Mod(x, new(big.Int).SetUint64(m)).Uint64())
	}
	return residues
}

func TestLeapsLandWhereStepsDo(t *testing.T) {
	job, random := work.New(t.Context()), rand.New(rand.NewPCG(1, 6))
	for range 200 {
		size, n, largest := 1+random.IntN(18), random.IntN(130), []int64{1, 2, 6, 1 << 40}[random.IntN(4)]
		matrix, start := make([][]int64, size), make([]*big.Int, size)
		for i := range matrix { // often singular
			matrix[i], start[i] = make([]int64, size), big.NewInt(random.Int64N(4))
			for range random.IntN(4) {
				matrix[i][random.IntN(size)] = random.Int64N(2*largest+1) - largest
			}
		}
		var calls int
		want := slices.Clone(start)
		for k := range n {
			_ = times(matrix, &calls)(k, want)
		}
		calls = 0
		got, err := Integers(job, n, start, times(matrix, &calls))
		if err != nil || !slices.EqualFunc(got, want, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) || calls > 2*size+10 {
			t.Fatalf("%v^%d·%v: got %v, %v after %d vectors, want %v", matrix, n, start, got, err, calls, want)
		}
		for _, m := range []uint64{1, 2, 4, 360, 1 << 32, 998244353, 1e9 + 7, 1<<63 - 1} {
			calls = 0
			KeptWords = []int{0, 3 * size, 1 << 20}[random.IntN(3)]
			got, err := Residues(job, m, n, residuesOf(start, m), func(k int, residues []uint64) error {
				var v []*big.Int
				for _, residue := range residues {
					v = append(v, new(big.Int).SetUint64(residue))
				}
				err := times(matrix, &calls)(k, v)
				copy(residues, residuesOf(v, m))
				return err
			})
			if err != nil || !slices.Equal(got, residuesOf(want, m)) || calls > 2*size+3 && KeptWords > 3*size {
				t.Fatalf("%v^%d·%v modulo %d: got %v, %v after %d vectors", matrix, n, start, m, got, err, calls)
			}
		}
	}
}

func TestNumbersThatOutgrowTheMemoryAreRefused(t *testing.T) {
	job := work.New(t.Context())
	job.MaxBytes = 1 << 20
	_, err := Integers(job, 1e18, []*big.Int{big.NewInt(1), big.NewInt(0)}, times([][]int64{{1, 1}, {1, 0}}, new(int)))
	if !errors.Is(err, fault.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

// Modulo the first prime that is tried, these vectors satisfy a shorter relation than they do exactly.
func TestAnUnluckyPrimeIsLeftOut(t *testing.T) {
	job := work.New(t.Context())
	primes, _ := modular.Primes(job, 1)
	factor := new(big.Int).SetUint64(primes[0] + 1)
	got, err := Integers(job, 1000, []*big.Int{big.NewInt(1), big.NewInt(1)}, func(k int, v []*big.Int) error {
		if v[1] = new(big.Int).Mul(v[1], factor); k > 12 {
			return errors.New("no relation has been found")
		}
		return nil
	})
	if want := new(big.Int).Exp(factor, big.NewInt(1000), nil); err != nil || got[1].Cmp(want) != 0 {
		t.Errorf("the power is wrong, or %v", err)
	}
}
