package shape

import (
	"math/rand/v2"
	"testing"
)

func TestRandomRowsAgreeWithTheirPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 2000 {
		axes, n := 1+random.IntN(4), 1+random.IntN(64)
		first, direction := make([]int, axes), make([]int, axes)
		for axis := range axes {
			first[axis], direction[axis] = random.IntN(21)-10, []int{0, 0, 1, -1, 3}[random.IntN(5)]
		}
		point := func(i int) (p []int) {
			for axis, x := range first {
				p = append(p, x+i*direction[axis])
			}
			return p
		}
		set := &Random{Threshold: []uint64{0, RandomScale / 3, RandomScale}[random.IntN(3)], Seed: random.Uint64()}
		set.Spared = [][]int{point(random.IntN(80) - 8), make([]int, axes)}
		word := set.Along(first, direction, n)
		for i := range 64 {
			if got := word>>i&1 != 0; got != (i < n && set.Contains(point(i))) {
				t.Fatalf("%+v: bit %d of %d from %v along %v is %v", set, i, n, first, direction, got)
			}
		}
	}
}
