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

// powers returns a function that gives v, Mv, M²v and so on, and counts its calls.
func powers(matrix [][]int64, v []*big.Int, calls *int) func() ([]*big.Int, error) {
	return func() ([]*big.Int, error) {
		*calls++
		old := v
		v = make([]*big.Int, len(old))
		for i, row := range matrix {
			v[i] = new(big.Int)
			for j, x := range row {
				v[i].Add(v[i], new(big.Int).Mul(big.NewInt(x), old[j]))
			}
		}
		return old, nil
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
		var want []*big.Int
		for next := powers(matrix, start, &calls); calls <= n; {
			want, _ = next()
		}
		calls = 0
		got, err := Integers(job, n, powers(matrix, start, &calls))
		if err != nil || !slices.EqualFunc(got, want, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) || calls > 2*size+10 {
			t.Fatalf("%v^%d·%v: got %v, %v after %d vectors, want %v", matrix, n, start, got, err, calls, want)
		}
		for _, m := range []uint64{1, 2, 4, 360, 1 << 32, 998244353, 1e9 + 7, 1<<63 - 1} {
			calls = 0
			next := powers(matrix, start, &calls)
			got, err := Residues(job, m, n, func() ([]uint64, error) {
				v, err := next()
				return residuesOf(v, m), err
			})
			if err != nil || !slices.Equal(got, residuesOf(want, m)) || calls > 2*size+3 {
				t.Fatalf("%v^%d·%v modulo %d: got %v, %v after %d vectors", matrix, n, start, m, got, err, calls)
			}
		}
	}
}

func TestNumbersThatOutgrowTheMemoryAreRefused(t *testing.T) {
	job := work.New(t.Context())
	job.MaxBytes = 1 << 20
	_, err := Integers(job, 1e18, powers([][]int64{{1, 1}, {1, 0}}, []*big.Int{big.NewInt(1), big.NewInt(0)}, new(int)))
	if !errors.Is(err, fault.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

// Modulo the first prime that is tried, these vectors satisfy a shorter relation than they do exactly.
func TestAnUnluckyPrimeIsLeftOut(t *testing.T) {
	job := work.New(t.Context())
	primes, _ := modular.Primes(job, 1)
	factor, power, given := new(big.Int).SetUint64(primes[0]+1), big.NewInt(1), 0
	got, err := Integers(job, 1000, func() ([]*big.Int, error) {
		vector := []*big.Int{big.NewInt(1), power}
		power = new(big.Int).Mul(power, factor)
		if given++; given > 12 {
			return nil, errors.New("no relation has been found")
		}
		return vector, nil
	})
	if want := new(big.Int).Exp(factor, big.NewInt(1000), nil); err != nil || got[1].Cmp(want) != 0 {
		t.Errorf("the power is wrong, or %v", err)
	}
}
