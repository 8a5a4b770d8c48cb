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

// newClasses judges a period by some blocks of that many terms.
func newClasses(terms []*big.Float, period int) classes {
	c := classes{period: period, roughness: math.Inf(1)}
	var fastest *big.Float
	for j := range period {
		if terms[j].Sign() == 0 {
			continue
		}
		if gain := quo(terms[len(terms)-period+j], terms[j]); fastest == nil || gain.Cmp(fastest) > 0 {
			fastest, c.dominant = gain, j
		}
	}
	if c.keepsSign(terms) {
		c.logBase = roughLog(fastest) / float64(len(terms)-period)
		c.roughness = c.largestDifference(terms, len(terms)/period-2)
	}
	return c
}

// keepsSign reports whether the dominant terms of some blocks are all positive or all negative.
func (c *classes) keepsSign(terms []*big.Float) bool {
	for n := c.dominant; n < len(terms); n += c.period {
		if terms[n].Sign()*terms[c.dominant].Sign() <= 0 {
			return false
		}
	}
	return true
}

// largestDifference measures how rough some blocks of terms are. For each class it lists, block by
// block, the ratio of that class's term to the dominant term. For the dominant class itself, it takes
// the ratio from one block to the next. It returns the largest finite difference of the given order in
// those lists, relative to the size of the ratios. If the period is right, the ratios change so
// smoothly that differences of high order are tiny.
func (c *classes) largestDifference(terms []*big.Float, order int) (largest float64) {
	for j := range c.period {
		distance := j - c.dominant
		if distance == 0 {
			distance = c.period
		}
		ratios := make([]*big.Float, len(terms)/c.period-1)
		for b := range ratios {
			ratios[b] = quo(terms[b*c.period+c.dominant+distance], terms[b*c.period+c.dominant])
		}
		logSize := max(float64(distance)*c.logBase, roughLog(ratios[0]))
		for _, difference := range differences(ratios, order) {
			largest = max(largest, math.Exp(roughLog(difference)-logSize))
		}
	}
	return largest
}

// scatter returns about how far the last so many terms of a stretch stray from smooth classes, relative to their size.
//
// A fit reads only some of the terms, and findClasses only the last few. Both may miss a term that stands out at every
// 16th n, and so agree on an amplitude that isn't there.
func (c *classes) scatter(s *stretch, count int) float64 {
	const highestOrder = 16
	end, blocks := len(s.values)-(s.residue+len(s.values))%c.period, max(count/c.period-1, 4)
	terms, order := s.values[end-blocks*c.period:end], min(2*blocks/3, highestOrder)
	if !c.keepsSign(terms) {
		return math.Inf(1)
	}
	return math.Ldexp(c.largestDifference(terms, order), -order) // each order of differences may double the noise
}

// differences returns the differences of some order between neighbours in a list. It overwrites the list.
func differences(list []*big.Float, order int) []*big.Float {
	for range order {
		for i, next := range list[1:] {
			list[i].Sub(next, list[i])
		}
		list = list[:len(list)-1]
	}
	return list
}
