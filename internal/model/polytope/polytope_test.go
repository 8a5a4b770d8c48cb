package polytope

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPolytopesHoldJustThePointsInsideTheirFences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	box, centre := Box{[]int{-4, -3, -5}, []int{3, 4, 5}}, []int{2, -7, 1}
	for range 300 {
		fences := make([]Fence, random.IntN(4))
		for i := range fences {
			shift := []uint{0, 0, 58, 100}[random.IntN(4)] // some fit a word, some nearly, some not
			number := func() *big.Int {
				n := big.NewInt(random.Int64N(9) - 3)
				return n.Add(n.Lsh(n, shift), big.NewInt(random.Int64N(2)))
			}
			fences[i] = NewFence([]*big.Int{number(), number(), number()}, number())
		}
		p := New(box, fences)
		mirrored := p.Mirror(centre)
		for u, more := slices.Clone(box.Lo), true; more; more = box.Next(u) {
			inside := !slices.ContainsFunc(fences, func(w Fence) bool { return w.Dot(u).Cmp(w.Max) > 0 })
			if p.Contains(u) != inside || mirrored.Contains([]int{centre[0] - u[0], centre[1] - u[1], centre[2] - u[2]}) != inside {
				t.Fatalf("%v: inside is %v for %v", u, inside, fences)
			}
			if slab, found := p.Slab(u[0], u[0]); inside && (!found || !slab.Contains(u)) {
				t.Fatalf("%v is not in its slab %v", u, slab)
			}
		}
	}
}
