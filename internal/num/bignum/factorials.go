package bignum

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A factorialRatio is total!/(top!·Π rest!). It need not be a whole number: see
// powers.owed.
type factorialRatio struct {
	total, top int
	rest       []int // falling, and none above top
}

// isThin reports whether a ratio is left to factorThin. window is total − top, the number of factors
// in total!/top!. If those factors are few, it is cheaper to go through them than to find every prime
// up to total.
func isThin(total, window float64) bool { return total > float64(tuned().thinRatio)*window }

// factor multiplies ps by the prime factors of r, and advances the meter by 1.
func (r factorialRatio) factor(job work.Job, ps *powers) error {
	switch {
	case isThin(float64(r.total), float64(r.total-r.top)):
		return r.factorThin(job, ps)
	case r.total <= maxListedPrime:
		r.addPrimes(ps, PrimesUpTo(r.total))
		return job.Advance(1)
	}
	// Each worker collects its own powers, so that none needs a lock.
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

// legendre returns the exponent of the prime p in n!, by Legendre's formula.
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

// exponent returns the exponent of the prime p in r.
func (r factorialRatio) exponent(p int) int {
	return legendre(r.total, p) - legendre(r.top, p) - r.inRest(p)
}

// addPrimes multiplies ps by r's powers of the given sorted primes.
func (r factorialRatio) addPrimes(ps *powers, primes []int) {
	// Well above the square root, many primes in a row have the same exponent, and one call
	// of span serves them all. Any multiple of the root is correct, but close to it the
	// spans are too short to pay.
	spansFrom := 4 * (squareRoot(r.total) + 1)
	for ; len(primes) > 0 && primes[0] < spansFrom; primes = primes[1:] {
		p := primes[0]
		ps.addPrime(p, r.exponent(p))
	}
	for len(primes) > 0 {
		exponent, last := r.span(primes[0])
		end := 1
		for end < len(primes) && primes[end] <= last {
			end++
		}
		ps.add(exponent, primes[:end]...)
		primes = primes[end:]
	}
}

// span returns the exponent of a prime p above the square root of total, and a number up to
// which the larger primes have the same exponent. For such a prime, Legendre's formula for
// k! is just ⌊k/p⌋, and that stays the same until p passes k/⌊k/p⌋.
func (r factorialRatio) span(p int) (exponent, last int) {
	exponent = r.total / p
	last = r.total / exponent
	for i, k := 0, r.top; k >= p; i, k = i+1, r.rest[i] {
		exponent -= k / p
		last = min(last, k/(k/p))
		if i == len(r.rest) {
			break
		}
	}
	return exponent, last
}

// factorThin is factor for a thin ratio, such as the binomial of 10^18 and 3, whose total
// is too large to sieve up to. The numerator total!/top! is the product of the numbers from
// top+1 to total. Only the primes of Π rest! need to cancel, so only those are taken out of
// the numbers. What is left of each number is a factor of the result, prime or not:
//
//	100·101·102/3! = (2³·3 · 25·101·17)/(2·3) = 2² · 25·101·17
func (r factorialRatio) factorThin(job work.Job, ps *powers) error {
	numbers := work.Table[uint](r.total - r.top)
	for i := range numbers {
		if err := checkAt(job, i); err != nil {
			return err
		}
		n := uint(r.top + 1 + i)
		numbers[i] = n >> bits.TrailingZeros(n)
	}
	ps.addPrime(2, r.exponent(2))
	removeAll := func(_ int, primes []int) error {
		for _, p := range primes {
			if p == 2 {
				continue
			}
			found, err := removePrime(job, numbers, uint(r.top), uint(p))
			if err != nil {
				return err
			}
			ps.addPrime(p, found-r.inRest(p))
		}
		return nil
	}
	if err := eachPrimes(job.WithThreads(1), r.rest[0], removeAll); err != nil {
		return err
	}
	once := ps.packer(0)
	for i, n := range numbers {
		if err := checkAt(job, i); err != nil {
			return err
		}
		once.add(int(n))
	}
	return nil
}

// removePrime divides every factor of the odd prime p out of numbers, and counts them.
// numbers[i] began as top+1+i. It divides the multiples of p once, then those of p² once
// more, and so on, so it never has to test a number.
func removePrime(job work.Job, numbers []uint, top, p uint) (found int, err error) {
	inverse := InverseModWord(p)
	size := uint(len(numbers))
	for power, overflow := p, uint(0); overflow == 0; overflow, power = bits.Mul(power, p) {
		at := power - 1 - top%power
		if at >= size {
			break
		}
		for at < size {
			if size > turnsPerCheck && job.Err() != nil {
				return 0, job.Err()
			}
			end := min(size, at+min(power, size)*turnsPerCheck)
			for ; at < end; at += power {
				numbers[at] *= inverse
				found++
			}
		}
	}
	return found, nil
}

// InverseModWord returns 1/odd modulo 2^64, by Newton's iteration. Multiplying a multiple
// of odd by it gives the exact quotient, without a division.
func InverseModWord(odd uint) uint {
	inverse := 3*odd ^ 2 // With ^ as XOR, this is right to 5 bits. Each turn doubles that.
	for range 4 {
		inverse *= 2 - odd*inverse
	}
	return inverse
}
