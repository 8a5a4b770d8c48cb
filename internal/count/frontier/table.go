package frontier

import (
	"math/bits"
	"slices"
)

// A table numbers states from 0.
type table struct {
	states []state
	places []int32 // a hash table of numbers plus 1
	shift  int
}

// reset empties the table, and makes room for so many states.
func (t *table) reset(most int) {
	size := 1 << bits.Len(uint(most+most/4+1))
	t.states, t.places = t.states[:0], slices.Grow(t.places[:0], size)[:size]
	t.shift = 64 - bits.TrailingZeros(uint(size))
	clear(t.places)
}

// add returns the number of a state.
func (t *table) add(s state) int32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, whose multiples are spread evenly
	hash := (s[0] + s[1]*golden) * golden
	for i := int((hash ^ hash>>32) * golden >> t.shift); ; i = (i + 1) & (len(t.places) - 1) {
		if t.places[i] == 0 {
			t.states = append(t.states, s)
			t.places[i] = int32(len(t.states))
		} else if t.states[t.places[i]-1] != s {
			continue
		}
		return t.places[i] - 1
	}
}
