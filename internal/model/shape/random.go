package shape

import (
	"math"
	"slices"
)

// Random contains each point with a given probability, except for the spared points. It
// stores nothing: a point is in the set if a hash of the seed and its coordinates is below
// a threshold, so the answer doesn't depend on the order of the questions or on the
// problem's size.
//
// Counts depend on the hash, so it must stay the same in every release.
type Random struct {
	Threshold uint64 // the probability, in units of 2^-53
	Seed      uint64
	Spared    [][]int
}

// RandomScale is the threshold of probability 1.
const RandomScale = 1 << 53

// Contains implements Set.
func (s *Random) Contains(p []int) bool {
	hash := Mix(s.Seed)
	for _, x := range p {
		hash = Mix(hash ^ uint64(x))
	}
	// The top 53 bits are compared, as many as a float64 probability has.
	if hash>>11 >= s.Threshold {
		return false
	}
	return !slices.ContainsFunc(s.Spared, func(spared []int) bool { return slices.Equal(spared, p) })
}

// Along returns a word whose bit i is set if the set contains first + i·direction, for each i below n ≤ 64. It hashes
// one axis at a time, so the processor can work on many points at once.
func (s *Random) Along(first, direction []int, n int) (word uint64) {
	var storage [64]uint64
	hashes, shared, axis, last := storage[:n], Mix(s.Seed), 0, len(first)-1
	for ; axis < last && direction[axis] == 0; axis++ {
		shared = Mix(shared ^ uint64(first[axis]))
	}
	// A point's hash so far is its entry xor shared, one of which is 0.
	for ; axis < last; axis, shared = axis+1, 0 {
		x, gain := uint64(first[axis]), uint64(direction[axis])
		for i, hash := range hashes {
			hashes[i], x = Mix(hash^shared^x), x+gain
		}
	}
	x, gain, threshold := uint64(first[last]), uint64(direction[last]), s.Threshold
	for _, hash := range hashes { // each bit enters at the top
		word, x = word>>1|(Mix(hash^shared^x)>>11-threshold)&(1<<63), x+gain
	}
	word >>= 64 - n
	for _, spared := range s.Spared {
		word &^= placesOf(spared, first, direction, n)
	}
	return word
}

// placesOf returns a word whose bit i is set if a point is first + i·direction, for each i below n.
func placesOf(point, first, direction []int, n int) uint64 {
	moving, place := slices.IndexFunc(direction, func(x int) bool { return x != 0 }), 0
	if moving >= 0 {
		place = (point[moving] - first[moving]) / direction[moving]
	}
	for axis, x := range direction {
		if first[axis]+place*x != point[axis] || uint(place) >= uint(n) {
			return 0
		}
	}
	if moving < 0 {
		return math.MaxUint64
	}
	return 1 << place
}

// Mix scrambles the bits of x, one to one. It is the output of the SplitMix64 generator
// (Steele, Lea and Flood, 2014) from the state x.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
