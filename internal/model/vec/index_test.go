package vec

import (
	"math/rand/v2"
	"testing"
)

func TestAnIndexNumbersVectorsAsAMapDoes(t *testing.T) {
	random, numbers := rand.New(rand.NewPCG(1, 2)), map[[3]int]int{}
	var index Index
	for range 5000 {
		v := [3]int{random.IntN(9) - 4, random.IntN(9) << 40, random.IntN(30)}
		want, known := numbers[v]
		if found := index.Find(v[:]); known && found != want || !known && found != -1 {
			t.Fatalf("%v was found at %d", v, found)
		}
		if !known {
			want, numbers[v] = len(numbers), len(numbers)
		}
		if got, isNew := index.Add(v[:]); got != want || isNew == known {
			t.Fatalf("%v has the number %d, %v, want %d", v, got, isNew, want)
		}
	}
}
