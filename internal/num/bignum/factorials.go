package bignum

import "github.com/latticepath/latticepath/internal/base/work"

// factorialRatio is total!/(top!·Π rest!), which is factored and never divided out.
type factorialRatio struct {
	total, top int
	rest       []int // falling, and none above top
}

// isThin reports whether the numbers from top to total are too few to be worth
// finding every prime below them.
func isThin(total, window float64) bool { return total > float64(tuned().thinRatio)*window }

// factor multiplies ps by r, and advances the meter by 1.
func (r factorialRatio) factor(job work.Job, ps *powers) error {
	switch {
	case isThin(float64(r.total), float64(r.total-r.top)):
		return r.factorThin(job, ps)
	case r.total <= maxListedPrime:
		r.addPrimes(ps, primesUpTo(r.total))
		return job.Advance(1)
	}
	found := make([]powers, max(min(job.Threads, r.total/maxListedPrime), 1))
	err := eachPrimes(job.WithThreads(len(found)), r.total, func(worker int, primes []int) error {
		r.addPrimes(&found[worker], primes)
		return nil
	})
	for i := range found {
		ps.absorb(&found[i])
	}
	return err
}

// legendre is the exponent of the prime p in n!.
func legendre(n, p int) (exponent int) {
	for n >= p {
		n = int(uint(n) / uint(p))
		exponent += n
	}
	return exponent
}

// inRest is the exponent of the prime p in Π rest!.
func (r factorialRatio) inRest(p int) (exponent int) {
	for _, k := range r.rest {
		if k < p {
			break
		}
		exponent += legendre(k, p)
	}
	return exponent
}

// exponent is that of the prime p in r.
func (r factorialRatio) exponent(p int) int {
	return legendre(r.total, p) - legendre(r.top, p) - r.inRest(p)
}

// addPrimes multiplies ps by r's powers of the given sorted primes.
func (r factorialRatio) addPrimes(ps *powers, primes []int) {
	// Well above the square root, long runs of primes have the same exponent.
	runsFrom := 4 * (squareRoot(r.total) + 1)
	for ; len(primes) > 0 && primes[0] < runsFrom; primes = primes[1:] {
		p := primes[0]
		ps.addPrime(p, r.exponent(p))
	}
	for len(primes) > 0 {
		exponent, last := r.run(primes[0])
		end := 1
		for end < len(primes) && primes[end] <= last {
			end++
		}
		ps.add(exponent, primes[:end]...)
		primes = primes[end:]
	}
}

// run returns the exponent of a prime p above the square root of total, and a
// number up to which larger primes have the same.
func (r factorialRatio) run(p int) (exponent, last int) {
	exponent = r.total / p
	last = r.total / exponent
	for i, k := 0, r.top; k >= p; i, k = i+1, r.rest[i] {
		exponent, last = exponent-k/p, min(last, k/(k/p))
		if i == len(r.rest) {
			break
		}
	}
	return exponent, last
}
