package lattice

import "github.com/latticepath/latticepath/internal/count"

// Method is a way to count.
type Method string

// The methods. Which one Auto picks may change between releases.
const (
	Auto    Method = count.Auto    // the cheapest that fits, by estimate
	Formula Method = count.Formula // a closed form
	Sparse  Method = count.Sparse  // inclusion-exclusion over the blocked points
	Sweep   Method = count.Sweep   // the DP across a box, for unit steps
	Walk    Method = count.Walk    // the DP for any steps
)
