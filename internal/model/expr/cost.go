package expr

// This file estimates the time of the operations that take far longer than a call: those in
// math/big, and any gcd. It reads only the lengths of the numbers, and never the clock, so the
// same problem always gets the same plan. The constants were fitted to timings. A wrong one can
// change which method is chosen or what is refused, but never a count.

import (
	"math"
	"math/rand/v2"
)

// slowSeconds estimates the time of c's own operation, without that of its operands. It is 0
// for an operation that takes about as long as a call.
func (c compiled) slowSeconds(args []compiled) float64 {
	const (
		perOperand  = 60e-9 // in math/big, where most of it goes in allocating
		perWord     = 3e-9
		perSquaring = 40e-9
		perGCDWord  = 250e-9
		perGCDBit   = 2.5e-9 // in int64
	)
	if c.wide == nil {
		if c.node.op == opGCD {
			return perGCDBit * float64(c.bits()*(len(args)-1))
		}
		return 0
	}
	var seconds float64
	for _, arg := range args {
		seconds += perOperand + perWord*arg.words()
	}
	switch c.node.op {
	case opMul:
		seconds += productSeconds(args[0].words(), args[1].words())
	case opDiv, opMod: // which take about two products of the quotient and the divisor
		seconds += 2 * productSeconds(max(args[0].words()-args[1].words(), 1), args[1].words())
	case opGCD: // which takes quadratic time
		for i := 1; i < len(args); i++ {
			a, b := args[i-1].words(), args[i].words()
			seconds += perGCDWord*min(a, b) + perWord*a*b
		}
	case opPow, opExp: // whose last squaring takes most of the time, if the power is long
		seconds += perSquaring*float64(args[1].bits()) + productSeconds(c.words()/2, c.words()/2)
	}
	return seconds
}

// words returns the length of the interval's longest value, in machine words.
func (r interval) words() float64 { return float64(r.bits()/64 + 1) }

// productSeconds estimates a product of numbers that have a and b words. Up to a length, math/big
// multiplies every pair of words. Beyond it, Karatsuba's method takes three times as long for
// twice the length.
func productSeconds(a, b float64) float64 {
	const perPair, karatsubaWords = 0.8e-9, 40
	shorter := min(a, b)
	if shorter > karatsubaWords {
		shorter = karatsubaWords * math.Pow(shorter/karatsubaWords, math.Log2(3)-1)
	}
	return perPair * max(a, b) * shorter
}

// testSeconds estimates the time of the slow operations in one test of a condition that c has
// compiled for the box from lo to hi.
//
// An "and" or an "or" stops at the first operand that decides it, so in "x > 20 or x^1000 > y^1000"
// the powers may hardly ever be computed. The estimate is therefore a mean over a few fixed points.
// It is at least the time at the middle of the box, since paths may be confined to a band through it.
func (c *compiler) testSeconds(n *node, lo, hi []int) float64 {
	const samples = 4
	const worthSampling = 100e-9 // below this, a sample would cost more than a high estimate loses
	var most, middle, total float64
	c.addSlowSeconds(&most, n, func(*node) Verdict { return Undecided })
	if most < worthSampling || n.op == opChain {
		return most
	}
	p := make([]int, len(lo))
	addAt := func(seconds *float64, share func() float64) {
		for axis := range p {
			p[axis] = lo[axis] + int(share()*float64(hi[axis]-lo[axis]))
		}
		c.addSlowSeconds(seconds, n, newCompiler(p, p).verdict)
	}
	addAt(&middle, func() float64 { return 0.5 })
	if middle == most { // No other point can raise the estimate.
		return most
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range samples {
		addAt(&total, random.Float64)
	}
	return max(middle, total/samples)
}

// addSlowSeconds adds to total the time of the comparisons that a test reaches, given their
// verdicts, and returns the verdict of n.
func (c *compiler) addSlowSeconds(total *float64, n *node, verdictOf func(*node) Verdict) Verdict {
	if n.op == opChain {
		*total += c.slow[n]
		return verdictOf(n)
	}
	return joinVerdicts(n.op, len(n.args), func(i int) Verdict { return c.addSlowSeconds(total, n.args[i], verdictOf) })
}
