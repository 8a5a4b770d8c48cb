package basis

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomSteps(random *rand.Rand, count, axes, reach int) [][]int {
	steps := make([][]int, count)
	for i := range steps {
		for range axes {
			steps[i] = append(steps[i], random.IntN(2*reach+1)-reach)
		}
	}
	return steps
}

// returns searches for steps that add up to zero. With entries up to 2 in 2D, a
// shortest cycle can be ordered to stay well within the box.
func returns(steps [][]int) bool {
	const bound = 12
	seen, queue := map[[2]int]bool{}, [][2]int{{}}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps {
			next := [2]int{queue[0][0] + step[0], queue[0][1] + step[1]}
			if max(next[0], -next[0], next[1], -next[1]) <= bound && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return seen[[2]int{}]
}

func TestGradeExistsJustWhenNoPathReturns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		steps := randomSteps(random, 1+random.IntN(5), 2, 2)
		// A shear of the plane hides every obvious grade.
		sheared := make([][]int, len(steps))
		for i, s := range steps {
			sheared[i] = []int{89*s[0] + 55*s[1], 144*s[0] + 89*s[1], s[0] - s[1]}
		}
		for _, set := range [][][]int{steps, sheared} {
			grade, err := Grade(t.Context(), set)
			if err != nil || (grade == nil) != returns(steps) {
				t.Fatalf("%v: got %v, %v", set, grade.Pointers(), err)
			}
			if grade != nil && slices.ContainsFunc(set, func(step []int) bool { return grade.Dot(step).Sign() <= 0 }) {
				t.Fatalf("%v is no grade of %v", grade.Pointers(), set)
			}
		}
	}
}

func TestLatticeCoordinatesRebuildTheVectorsAndTheConeHoldsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		vectors := randomSteps(random, 1+random.IntN(6), 2+random.IntN(3), []int{1, 3, 1000}[random.IntN(3)])
		for _, v := range vectors {
			v[0] = 1 + random.IntN(2)
		}
		lattice, err := NewLattice(t.Context(), vectors)
		if err != nil {
			t.Fatal(err)
		}
		var coords [][]int
		for i, v := range vectors {
			rest := NewVector(v)
			located, _ := lattice.Locate(NewVector(v))
			for j := range lattice.Basis {
				rest.subtract(&located[j], lattice.Basis[j])
			}
			u, _ := lattice.Coords[i].Ints(1 << 60)
			if again, _ := located.Ints(1 << 60); rest.leading() >= 0 || !slices.Equal(u, again) {
				t.Fatalf("%v: vector %d has the coordinates %v", vectors, i, u)
			}
			coords = append(coords, u)
		}
		normals, _ := Cone(coords)
		for _, normal := range normals {
			if slices.ContainsFunc(coords, func(u []int) bool { return normal.Dot(u).Sign() < 0 }) {
				t.Fatalf("%v cuts off one of %v", normal.Pointers(), coords)
			}
		}
	}
}
