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
			rows, before := slices.Repeat([]Interval{{-9, 2}}, 12), random.IntN(12)
			p.NarrowRows([]int{u[0], u[1] - before, 0}, rows)
			if row := rows[before]; (row.Lo <= u[2] && u[2] <= row.Hi) != (inside && u[2] <= 2) {
				t.Fatalf("%v has the row %v for %v", u, row, fences)
			}
		}
	}
}

func fence(most int, coefficients ...int) Fence {
	numbers := make([]*big.Int, len(coefficients))
	for i, c := range coefficients {
		numbers[i] = big.NewInt(int64(c))
	}
	return NewFence(numbers, big.NewInt(int64(most)))
}

// between returns the two fences that hold a sum from least to most.
func between(least, most int, coefficients ...int) []Fence {
	opposite := make([]int, len(coefficients))
	for i, c := range coefficients {
		opposite[i] = -c
	}
	return []Fence{fence(most, coefficients...), fence(-least, opposite...)}
}

func TestShavingASlabLosesNoPoint(t *testing.T) {
	const side = 50
	random := rand.New(rand.NewPCG(2, 2))
	number := func(most int) int { return random.IntN(2*most+1) - most }
	shaved := 0
	for range 150 {
		var rows [][5]int // the coefficients, the least and the most
		var fences []Fence
		a, b := 1+random.IntN(3), 1+random.IntN(3)
		for _, slant := range [][2]int{{a, a}, {b, -b}, {number(3), number(3)}}[:2+random.IntN(2)] {
			least := number(30)
			row := [5]int{number(3), slant[0], slant[1], least, least + random.IntN(25)}
			rows, fences = append(rows, row), append(fences, between(row[3], row[4], row[:3]...)...)
		}
		box := Box{[]int{0, -side, -side}, []int{2, side, side}}
		p, first := New(box, fences), random.IntN(3)
		slab, found := p.Slab(first, 2)
		box.Lo[0] = first
		for u, more := slices.Clone(box.Lo), true; more; more = box.Next(u) {
			outside := func(row [5]int) bool {
				sum := row[0]*u[0] + row[1]*u[1] + row[2]*u[2]
				return sum < row[3] || sum > row[4]
			}
			if !slices.ContainsFunc(rows, outside) && (!found || !slab.Contains(u)) {
				t.Fatalf("%v is not in the slab %v of %v", u, slab, rows)
			}
		}
		if tight, some := box.Intersect(p.Box); some && p.tighten(tight) && (!found || slab.Volume() < tight.Volume()) {
			shaved++
		}
	}
	if shaved < 10 {
		t.Errorf("only %d slabs were shaved", shaved)
	}
}

func TestFencesThatHoldOnlyTogetherGiveASmallSlab(t *testing.T) {
	const far = 1e7
	for name, test := range map[string]struct {
		fences []Fence
		most   float64
	}{
		// A knight's steps keep the colour of t+x+y, so its states are in slanted coordinates.
		"a slanted chessboard": {slices.Concat(between(0, 7, -1, 1, 1), between(0, 7, 0, 1, -1)), 15 * 15},
		// On the level x+y+z, with the coordinates y and z: no two of the three differ by over 2.
		"a thin band": {slices.Concat(between(-2, 2, 1, -2, -1), between(-2, 2, 1, -1, -2), between(-2, 2, 0, 1, -1)), 9 * 9},
	} {
		p := New(Box{[]int{0, -far, -far}, []int{far, far, far}}, test.fences)
		if slab, found := p.Slab(far/2, far/2); !found || slab.Volume() > test.most {
			t.Errorf("%s: the slab is %v, %v", name, slab, found)
		}
	}
}
