package stencil

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// checkKernel compares a kernel with sums of one lane at a time, for every short range. No other lane may change.
func checkKernel[T lane](t *testing.T, sum kernel[T], modulus T) {
	const length = 160
	random := rand.New(rand.NewPCG(1, uint64(modulus)))
	row := func() []T {
		lanes := make([]T, length)
		for i := range lanes {
			if lanes[i] = T(random.Uint64()); modulus != 0 {
				lanes[i] = []T{0, modulus - 1, lanes[i] % modulus}[random.IntN(3)]
			}
		}
		return lanes
	}
	for from := range 18 {
		for end := from + 1; end <= length; end++ {
			got, sources := row(), [][]T{row(), row(), row(), row()}[:1+(from+end)%4]
			want := slices.Clone(got)
			for i := from; i < end; i++ {
				total := uint64(0)
				for _, source := range sources {
					total += uint64(source[i])
				}
				if want[i] = T(total); modulus != 0 {
					want[i] = T(total % uint64(modulus))
				}
			}
			if sum(got, sources, from, end, modulus); !slices.Equal(got, want) {
				t.Fatalf("modulo %d, from %d to %d: got %v, want %v", modulus, from, end, got, want)
			}
		}
	}
}

func TestKernelsAddJustTheirLanes(t *testing.T) {
	for _, modulus := range []uint16{1, 2, 32749, 1 << 15} {
		checkKernel(t, sum16, modulus)
		checkKernel(t, sumNarrowGo, modulus)
	}
	for _, modulus := range []uint32{1<<15 + 1, 1e9 + 7, 1 << 31} {
		checkKernel(t, sum32, modulus)
		checkKernel(t, sumNarrowGo, modulus)
	}
	checkKernel(t, sum64, 0)
}
