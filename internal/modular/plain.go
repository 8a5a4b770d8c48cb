package modular

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/work"
)

// IsPrime reports whether n is prime.
func IsPrime(n uint64) bool { return new(big.Int).SetUint64(n).ProbablyPrime(0) }

// Primes returns the count largest primes below 2^62, descending.
func Primes(job work.Job, count int) ([]uint64, error) {
	var primes []uint64
	for n := uint64(1<<62 - 1); len(primes) < count; n -= 2 {
		if IsPrime(n) {
			primes = append(primes, n)
		}
	}
	return primes, job.Err()
}

// Combine returns the number below the product of primes that has the given residues.
func Combine(job work.Job, primes, residues []uint64) (*big.Int, error) {
	x, product := new(big.Int), big.NewInt(1)
	for i, p := range primes {
		step := Mul(Sub(residues[i]%p, rest(x, p), p), Inverse(rest(product, p), p), p)
		x.Add(x, new(big.Int).Mul(product, new(big.Int).SetUint64(step)))
		product.Mul(product, new(big.Int).SetUint64(p))
	}
	return x, job.Err()
}

func rest(x *big.Int, m uint64) uint64 {
	return new(big.Int).Mod(x, new(big.Int).SetUint64(m)).Uint64()
}

func exactMultinomial(parts []int) *big.Int {
	product, sum := big.NewInt(1), 0
	for _, part := range parts {
		sum += part
		product.Mul(product, new(big.Int).Binomial(int64(sum), int64(part)))
	}
	return product
}

// Multinomial returns (Σparts)! / Πparts! mod m.
func Multinomial(job work.Job, parts []int, m uint64) (uint64, error) {
	return rest(exactMultinomial(parts), m), job.Advance(1)
}

// MultinomialCost estimates Multinomial.
func MultinomialCost(_ []int, _ uint64, _ int) work.Cost { return work.Cost{Seconds: 1e-6} }

// Tableaux returns the number of standard Young tableaux with the given rows, mod m.
func Tableaux(job work.Job, rows []int, m uint64) (uint64, error) {
	top, bottom := exactMultinomial(rows), big.NewInt(1)
	for i := range rows {
		for j := i + 1; j < len(rows); j++ {
			top.Mul(top, big.NewInt(int64(rows[i]-rows[j]+j-i)))
			bottom.Mul(bottom, big.NewInt(int64(rows[i]+j-i)))
		}
	}
	return rest(top.Quo(top, bottom), m), job.Advance(1)
}

// TableauxCost estimates Tableaux.
func TableauxCost(_ []int, _ uint64, _ int) work.Cost { return work.Cost{Seconds: 1e-6} }

// Multinomials answers many multinomials to one modulus.
type Multinomials struct{ m uint64 }

// NewMultinomials prepares for about `queries` multinomials, each with Σparts ≤ Σsides.
func NewMultinomials(job work.Job, _ []int, _ float64, m uint64) (*Multinomials, error) {
	return &Multinomials{m}, job.Err()
}

// Of returns (Σparts)! / Πparts! mod m.
func (t *Multinomials) Of(job work.Job, parts []int) (uint64, error) {
	return Multinomial(job.Part(0), parts, t.m)
}

// MultinomialsCost estimates NewMultinomials and all its queries.
func MultinomialsCost(_ []int, queries float64, _ uint64, _ int) work.Cost {
	return work.Cost{Seconds: 1e-6 * queries}
}
