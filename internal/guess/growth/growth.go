// Package growth estimates μ, α and C in a(n) ~ C·μ^n·n^α, and says how many of their digits to trust.
//
// # The fit
//
// C may depend on n modulo a period (period.go). On the residue class that grows fastest, assume that
//
//	log|a(n)| = n·log μ + α·log n + log C + c₁·t + c₂·t² + ⋯ + c_K·t^K     where t = n^(−1/s)
//
// and solve for the K+3 unknowns from K+3 terms (fit.go). This is Richardson's extrapolation. The
// ratios of the other classes to that one are extrapolated to t = 0 in the same way. The characteristic
// roots of a recurrence are not used, since the largest need not occur in the sequence.
//
// # The error
//
// A model is a choice of s, of K and of how far apart the terms lie. Each is fitted four times, to terms
// that end at four different places, and again with one more correction. Each number is taken from the
// model whose fits agree best. Its error is put at ten times their spread, or more if they are drifting
// slowly one way, as they do when the growth has another form (measure.go).
//
// # The terms
//
// With no recurrence, there are only the given terms. A recurrence gives thousands more, in floating
// point (step.go). Constant coefficients give terms beyond n = 10^26, where only the largest roots are
// left, however close the next ones are (leap.go).
package growth

import (
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
)

// Growth has the trusted digits of each number, as decimal text. A number with none is empty.
type Growth struct {
	Base, Exponent string
	Amplitudes     []string // one for each residue of n modulo the least period, or none

	settled bool // more terms would add no digit
}

// Estimate returns the growth of a sequence with no modulus. Its recurrence may be nil. Estimate does not
// advance the meter. It gives up, and returns no digits, rather than take more than some seconds.
func Estimate(job work.Job, s relation.Sequence, recurrence *relation.Relation) (Growth, error) {
	switch {
	case recurrence == nil:
		return fromTerms(job, s.First, floats(s.Terms, precision))
	case recurrence.Degree() == 0:
		return byLeaping(job, s, recurrence)
	}
	return byStepping(job, s, recurrence)
}

// isAffordable reports whether some work is within so many seconds, mostBytes and the job's limits.
func isAffordable(job work.Job, cost work.Cost, seconds float64) bool {
	return cost.Seconds <= seconds && cost.Bytes <= mostBytes && job.Afford(cost) == nil
}

// One attempt to find more terms is made only if its estimated cost is within these bounds.
const mostSeconds, mostBytes = 20, 512 << 20

// A stretch is consecutive terms, each divided by one positive scale.
type stretch struct {
	start    *big.Float // the index of the first
	residue  int        // that index modulo everyPeriod
	logScale *big.Float
	values   []*big.Float
}

// fromTerms returns the growth of the terms from the index first on.
func fromTerms(job work.Job, first int, terms []*big.Float) (Growth, error) {
	const fewestTerms, mostScatterTerms = 16, 600
	if first < 1 { // a logarithm needs n > 0
		first, terms = 1, terms[min(1-first, len(terms)):]
	}
	if len(terms) < fewestTerms {
		return Growth{}, nil
	}
	s := &stretch{fromInt(first), first % everyPeriod, newFloat(), terms}
	c := findClasses(s)
	var f findings
	try := func(nodes, stridesToZero int, roots []int) error {
		l, err := c.layout(job, s, first, nodes, stridesToZero)
		if err != nil {
			return err
		}
		return f.fit(job, l, roots)
	}
	const firstNodes = 24
	err := try(firstNodes, 64, everyRoot)
	switch {
	case err != nil || f.isSettled():
	case f.best != nil && f.best[logAmplitude].corrections == firstNodes-3: // all it could have, so more should help
		err = try(60, 120, []int{f.best[logAmplitude].root})
	default: // the terms may not be smooth, and distant ones then do better
		err = try(6, 8, everyRoot)
	}
	// The four fits end at places in the last half of the terms, so those terms must be smooth.
	return c.growth(&f, c.scatter(s, min(len(terms)*9/20, mostScatterTerms))), err
}

// layout returns up to so many nodes for each fit, in a stretch that starts at the index first. The nodes
// of a fit that ends at n lie about n/stridesToZero apart.
func (c *classes) layout(job work.Job, s *stretch, first, nodes, stridesToZero int) (l layout, err error) {
	const endRatio = 0.8 // where each fit ends, relative to the one before
	limit := first + len(s.values)
	err = job.Each(len(l), func(_, i int) error {
		end := min(int(float64(limit)*math.Pow(endRatio, float64(i))), limit)/c.period*c.period - c.period
		stride := max(end/stridesToZero/c.period, 1) * c.period
		for n := end; n >= max(first, end/4) && len(l[i]) < nodes; n -= stride {
			l[i] = append(l[i], c.node(s, n-first))
		}
		return nil
	})
	return l, err
}
