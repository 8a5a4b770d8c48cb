package vec

import (
	"math/bits"
	"slices"
)

// An Index numbers vectors from 0, in the order in which they first come. Unlike a map with the keys of AppendKey,
// it makes no copy of them, so they must not change. Its zero value is empty.
type Index struct {
	vectors [][]int
	slots   []int32 // a hash table of numbers plus 1, which is at most half full
}

// Add returns the number of a vector, and whether the vector is new.
func (x *Index) Add(v []int) (number int, isNew bool) {
	const leastSlots, growth = 16, 4
	if 2*len(x.vectors) >= len(x.slots) {
		x.slots = make([]int32, max(leastSlots, growth*len(x.slots)))
		x.vectors = slices.Grow(x.vectors, len(x.slots)/2-len(x.vectors))
		for i, earlier := range x.vectors {
			*x.slotOf(earlier) = int32(i + 1)
		}
	}
	slot := x.slotOf(v)
	if isNew = *slot == 0; isNew {
		x.vectors = append(x.vectors, v)
		*slot = int32(len(x.vectors))
	}
	return int(*slot) - 1, isNew
}

// Find returns the number of a vector, or −1 if it has none.
func (x *Index) Find(v []int) int {
	if x.slots == nil {
		return -1
	}
	return int(*x.slotOf(v)) - 1
}

// slotOf returns the slot that has a vector, or the empty one where it belongs.
func (x *Index) slotOf(v []int) *int32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, whose multiples are spread evenly
	var hash uint64
	for _, entry := range v {
		hash = (bits.RotateLeft64(hash, 29) + uint64(entry)) * golden
	}
	for i := hash >> (64 - bits.TrailingZeros(uint(len(x.slots)))); ; i = (i + 1) & uint64(len(x.slots)-1) {
		if x.slots[i] == 0 || slices.Equal(x.vectors[x.slots[i]-1], v) {
			return &x.slots[i]
		}
	}
}
