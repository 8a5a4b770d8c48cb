package recur

import (
	"cmp"
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// Coefficient returns that of x^n in the power series over/under, modulo m. Neither polynomial is empty,
// over is no longer than under, and the constant term of under is 1.
//
// Write P/Q as P(x)·Q(−x) over Q(x)·Q(−x). That divisor has only even powers, so the even coefficients of
// the series come from the even ones of the dividend, and the odd from the odd. Keeping just one kind halves
// n (Bostan and Mori, "A simple and fast algorithm for computing the N-th term of a linearly recurrent
// sequence", 2021). For example, the odd coefficients of Fibonacci's series
//
//	1/(1 − x − x²) = 1 + x + 2x² + 3x³ + 5x⁴ + 8x⁵ + …     make     1/(1 − 3x + x²) = 1 + 3x + 8x² + …
func Coefficient(job work.Job, m uint64, n int, over, under []uint64) (uint64, error) {
	over, under = upTo(over, n), upTo(under, n)
	if hasSmallTransform(m, len(under)) {
		return coefficientInSpectra(job, uint32(m), n, over, under)
	}
	ring, err := ntt.NewRing(job, m, 2*len(under))
	fraction := [2][]uint64{make([]uint64, len(under), 2*len(under)), make([]uint64, len(under), 2*len(under))}
	copy(fraction[0], over)
	copy(fraction[1], under)
	var mirrored ntt.Spectrum
	var scratch [2]ntt.Spectrum
	for whole := allTerms(n, len(under)); n > 0 && err == nil; n /= 2 {
		length := min(len(fraction[1]), n+1)
		divisor := fraction[1][length:length] // the room after it
		divisor = append(divisor, fraction[1][:length]...)
		for i := 1; i < length; i += 2 {
			divisor[i] = modular.Sub(0, divisor[i], m)
		}
		if err = ring.Transform(job, &mirrored, 2*length, divisor); err != nil {
			break
		}
		err = threadsFor(job, length).Each(2, func(_, i int) error {
			product, parity := fraction[i][:2*length], n%2*(1-i)
			err := ring.Mul(job.WithThreads(job.Threads/2), product, 0, product[:length], &mirrored, &scratch[i])
			for k := range length {
				product[k] = product[2*k+parity]
			}
			fraction[i] = product[:length]
			return cmp.Or(err, job.Advance(float64(length)/whole/2))
		})
	}
	return fraction[0][0], err
}

// upTo returns the terms of a polynomial up to x^n. Higher terms can't change the coefficient of x^n
// in a quotient.
func upTo(p []uint64, n int) []uint64 { return p[:min(len(p), n+1)] }

// threadsFor returns the job for a round on polynomials of some length. A short round gets one thread,
// since it is over before a second core has woken.
func threadsFor(job work.Job, length int) work.Job {
	const leastLength = 1 << 13
	if length < leastLength {
		return job.WithThreads(1)
	}
	return job
}

// allTerms returns the sum of the divisor's lengths over all the rounds.
func allTerms(n, length int) (sum float64) {
	for ; n > 0; n /= 2 {
		sum += float64(min(length, n+1))
	}
	return sum
}

// CoefficientCost estimates Coefficient for a divisor of the given length.
func CoefficientCost(job work.Job, m uint64, n, length int) work.Cost {
	const roundSeconds = 2e-6
	length = min(length, n+1)
	round := spectraRoundCost(length)
	if !hasSmallTransform(m, length) {
		const transforms, spectra, words = 5, 4, 4 // the ring's roots count as a spectrum
		transform := ntt.RingCost(m, 2*length)(2 * length)
		round = work.Cost{Seconds: transforms * transform.Seconds, Bytes: spectra*transform.Bytes + 8*words*float64(length)}
	}
	seconds := round.Seconds * allTerms(n, length) / float64(length) / work.Speedup(min(job.Threads, 2))
	return work.Cost{Seconds: seconds + roundSeconds*math.Log2(float64(n)+1), Bytes: round.Bytes}
}
