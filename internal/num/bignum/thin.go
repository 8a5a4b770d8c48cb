package bignum

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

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
