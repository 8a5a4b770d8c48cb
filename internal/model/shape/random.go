package shape

import "slices"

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

// Mix scrambles the bits of x, one to one. It is the output of the SplitMix64 generator
// (Steele, Lea and Flood, 2014) from the state x.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
