package cells

import (
	"fmt"

	"github.com/latticepath/latticepath/internal/num/bignum"
)

// The figures in this file were fitted to timings. They steer the planner and the
// refusals, and can't change a count.

// AddSeconds estimates the time for each word of a row to which some others are
// added, carrying included. Far rows are those beyond the core's own caches.
func (a Arith) AddSeconds(addends float64, far bool) float64 {
	seconds := 0.08e-9 + 0.11e-9*addends
	if !a.Exact() {
		seconds = 0.1e-9 + 0.15e-9*addends
	}
	if a.floats {
		seconds = 0.6e-9 * (addends - 1)
	}
	if !vectorised {
		seconds *= 3
	}
	if far {
		seconds += 0.3e-9
	}
	return seconds
}

// ProductSeconds estimates the time for each pair of cells in a Dot.
func ProductSeconds(width float64) float64 {
	if width <= columnWidth {
		return 3e-9 + 1e-9*width*width
	}
	return 40e-9 + 5e-9*width + bignum.MulSeconds(56*width, 56*width)
}

// Describe names, for people, the numbers that hold values below 2^bitCount.
func (a Arith) Describe(bitCount float64) string {
	switch words := a.Words(bitCount); {
	case !a.Exact():
		return "residues"
	case a.floats:
		return fmt.Sprintf("rounded to %d bits", mantissaBits)
	case words == 1:
		return "uint64"
	default:
		return fmt.Sprintf("up to %.6g limbs of %d bits", words, a.limb)
	}
}
