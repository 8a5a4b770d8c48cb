package bignum

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// factorThin is factor for a thin ratio. Only the primes of Π rest! are taken
// out of the numbers from top+1 to total, and what is left of each is a factor.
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

// removePrime takes every factor of the odd prime p out of numbers, which began
// as those after top, and counts them.
func removePrime(job work.Job, numbers []uint, top, p uint) (found int, err error) {
	inverse, size := inverseModWord(p), uint(len(numbers))
	for power, overflow := p, uint(0); overflow == 0; overflow, power = bits.Mul(power, p) {
		at := power - 1 - top%power
		if at >= size {
			break
		}
		for at < size {
			if size > stepsPerCheck && job.Err() != nil {
				return 0, job.Err()
			}
			end := min(size, at+min(power, size)*stepsPerCheck)
			for ; at < end; at += power {
				numbers[at] *= inverse
				found++
			}
		}
	}
	return found, nil
}

// inverseModWord returns what divides multiples of an odd number by multiplying.
func inverseModWord(odd uint) uint {
	inverse := 3*odd ^ 2 // right to 5 bits, and each step doubles that
	for range 4 {
		inverse *= 2 - odd*inverse
	}
	return inverse
}
