package shape

import "slices"

// Random is each point, but the spared ones, whose hash is below a threshold.
// The hash is part of the compatibility promise: results depend on it.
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
	if hash>>11 >= s.Threshold {
		return false
	}
	return !slices.ContainsFunc(s.Spared, func(spared []int) bool { return slices.Equal(spared, p) })
}

// Mix is the output of the SplitMix64 generator from state x.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
