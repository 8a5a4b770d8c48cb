package growth

import (
	"math"
	"math/big"
)

const (
	longestPeriod = 12
	everyPeriod   = 27720 // the least common multiple of the periods
	// tailLength is the most terms that findClasses reads.
	tailLength = 10 * longestPeriod
)

// classes says how to split a sequence into smooth ones, by the residue of n modulo a period. That may
// be a multiple of the period of the amplitudes: 2^n·(1 + (−1)^n/n) has one amplitude and two classes.
type classes struct {
	period    int
	dominant  int     // the residue of the class that grows fastest
	logBase   float64 // about log μ
	roughness float64 // infinite if the terms can't have the growth that is sought
}

// findClasses returns the classes that are smoothest at the end of a stretch.
func findClasses(s *stretch) classes {
	length := min(len(s.values), tailLength)
	longest := min(longestPeriod, length/8)
	// Every period is judged by equally many blocks of terms, or the results couldn't be compared.
	blocks := min(length/longest-1, len(s.values)/(2*longest))
	best := classes{period: 1, roughness: math.Inf(1)}
	for period := 1; period <= longest; period++ {
		end := len(s.values) - (s.residue+len(s.values))%period
		if c := newClasses(s.values[end-blocks*period:end], period); c.roughness < best.roughness {
			best = c
		}
	}
	return best
}

// newClasses judges a period by some blocks of that many terms. It follows the ratio of each term, and
// of the next block's dominant term, to the dominant term of the block. If the period is right, those
// ratios change so smoothly that their differences of high order are tiny.
func newClasses(terms []*big.Float, period int) classes {
	c, blocks := classes{period: period, roughness: math.Inf(1)}, len(terms)/period
	var fastest *big.Float
	for j := range period {
		if terms[j].Sign() == 0 {
			continue
		}
		if gain := quo(terms[len(terms)-period+j], terms[j]); fastest == nil || gain.Cmp(fastest) > 0 {
			fastest, c.dominant = gain, j
		}
	}
	for n := c.dominant; n < len(terms); n += period {
		if terms[n].Sign()*terms[c.dominant].Sign() <= 0 {
			return c
		}
	}
	c.logBase, c.roughness = roughLog(fastest)/float64(len(terms)-period), 0
	for j := range period {
		distance := j - c.dominant
		if distance == 0 {
			distance = period
		}
		ratios := make([]*big.Float, blocks-1)
		for b := range ratios {
			ratios[b] = quo(terms[b*period+c.dominant+distance], terms[b*period+c.dominant])
		}
		logSize := max(float64(distance)*c.logBase, roughLog(ratios[0]))
		c.roughness = max(c.roughness, math.Exp(roughLog(highestDifference(ratios))-logSize))
	}
	return c
}

// highestDifference returns the difference of the highest order that some numbers have. It overwrites them.
func highestDifference(list []*big.Float) *big.Float {
	for ; len(list) > 1; list = list[:len(list)-1] {
		for i, next := range list[1:] {
			list[i].Sub(next, list[i])
		}
	}
	return list[0]
}
