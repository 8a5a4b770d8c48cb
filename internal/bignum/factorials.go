package bignum

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/work"
)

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
		return r.factorWindow(job, ps)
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

// addPrimes multiplies ps by r's powers of the given sorted primes.
func (r factorialRatio) addPrimes(ps *powers, primes []int) {
	// Well above the square root, long runs of primes have the same exponent.
	runsFrom := 4 * (squareRoot(r.total) + 1)
	for ; len(primes) > 0 && primes[0] < runsFrom; primes = primes[1:] {
		p := primes[0]
		ps.add(legendre(r.total, p)-legendre(r.top, p)-r.inRest(p), p)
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

// window is the numbers above top, as they lose their small prime factors.
type window struct {
	job     work.Job
	top     int
	numbers []uint
	steps   int // since the last check for cancellation
}

// stepsPerCheck is how much of a window is worked on between checks for cancellation.
const stepsPerCheck = 1 << 18

// factorWindow is factor for a thin ratio. Only the primes of Π rest! are taken
// out of the numbers from top+1 to total, and what is left of each is a factor.
func (r factorialRatio) factorWindow(job work.Job, ps *powers) error {
	w := window{job: job, top: r.top, numbers: work.Table[uint](r.total - r.top)}
	for i := range w.numbers {
		if err := w.step(); err != nil {
			return err
		}
		n := uint(r.top + 1 + i)
		w.numbers[i] = n >> bits.TrailingZeros(n)
	}
	ps.add(legendre(r.total, 2)-legendre(r.top, 2)-r.inRest(2), 2)
	err := eachPrimes(job.WithThreads(1), r.rest[0], func(_ int, primes []int) error {
		for _, p := range primes {
			if p == 2 {
				continue
			}
			found, err := w.remove(p)
			if err != nil {
				return err
			}
			ps.add(found-r.inRest(p), p)
		}
		return nil
	})
	if err != nil {
		return err
	}
	once := ps.packer(0)
	for _, n := range w.numbers {
		if err := w.step(); err != nil {
			return err
		}
		once.add(int(n))
	}
	return nil
}

func (w *window) step() error {
	if w.steps++; w.steps%stepsPerCheck != 0 {
		return nil
	}
	return w.job.Err()
}

// remove takes every factor of the odd prime p out of the window, and counts them.
func (w *window) remove(p int) (found int, err error) {
	inverse, size := inverseModWord(uint(p)), uint(len(w.numbers))
	for power := uint(p); ; {
		first := power - 1 - uint(w.top)%power
		for i := first; i < size; i += power {
			if err := w.step(); err != nil {
				return 0, err
			}
			w.numbers[i] *= inverse
			found++
		}
		overflow, next := bits.Mul(power, uint(p))
		if first >= size || overflow != 0 || next > uint(w.top)+size {
			return found, nil
		}
		power = next
	}
}

// inverseModWord returns what divides multiples of an odd number by multiplying.
func inverseModWord(odd uint) uint {
	inverse := 3*odd ^ 2 // right to 5 bits, and each step doubles that
	for range 4 {
		inverse *= 2 - odd*inverse
	}
	return inverse
}
