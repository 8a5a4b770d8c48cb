package modular

// Many multinomials modulo any m, from a table of every factorial with the
// primes of m taken out: n! = unit(n)·Π p^v(n,p). The units are invertible and
// the exponents subtract. Building takes two products an entry; a query takes
// one for each part and each prime.

import (
	"github.com/latticepath/latticepath/internal/base/work"
)

// maxStrippedParts keeps a multinomial's exponents, which are below
// parts·log2(sum), under 2^16.
const maxStrippedParts = 1024

type strippedFactorials struct {
	m               uint64
	units, inverses []uint64
	exponents       []uint16   // v(n,p) mod 2^16: for each n, one for each prime
	powers          [][]uint64 // for each prime, its first powers mod m
	primes          []uint64
}

// missSeconds is the added time of a scattered read in a table of the given size.
func missSeconds(bytes float64) float64 {
	const cacheBytes, slowest = 24 << 20, 50e-9
	return slowest * bytes / (bytes + cacheBytes)
}

func strippedCost(factors []factor, largest uint64) (setUp work.Cost, factorialSeconds float64) {
	const perEntry, perEntryAndPrime, perRead, perReadAndPrime = 20e-9, 4e-9, 6e-9, 3e-9
	var primes float64
	for _, f := range factors {
		if !f.isRough() {
			primes++
		}
	}
	entries := float64(largest) + 1
	setUp.Seconds = 300e-9*(1+primes) + entries*(perEntry+perEntryAndPrime*primes)
	setUp.Bytes = entries * (16 + 2*primes)
	return setUp, perRead + perReadAndPrime*primes + missSeconds(setUp.Bytes)
}

func newStrippedFactorials(job work.Job, factors []factor, largest int, m uint64) (*strippedFactorials, error) {
	const keptPowers = 32
	t := &strippedFactorials{m: m, units: work.Table[uint64](largest + 1), inverses: work.Table[uint64](largest + 1)}
	for _, f := range factors {
		if f.isRough() {
			continue
		}
		powers := make([]uint64, keptPowers)
		powers[0] = 1
		for i := 1; i < keptPowers; i++ {
			powers[i] = Mul(powers[i-1], f.prime, m)
		}
		t.primes, t.powers = append(t.primes, f.prime), append(t.powers, powers)
	}
	t.exponents = make([]uint16, (largest+1)*len(t.primes))

	// Until the way back, inverses[n−1] holds n without the primes.
	t.units[0] = 1 % m
	for lo := 0; lo < largest; lo += stretchChunk {
		if err := job.Err(); err != nil {
			return nil, err
		}
		hi := min(lo+stretchChunk, largest)
		t.strip(lo, hi)
		for n := lo; n < hi; n++ {
			t.units[n+1] = Mul(t.units[n], t.inverses[n], m)
		}
	}
	t.inverses[largest] = Inverse(t.units[largest], m)
	for n := largest; n > 0; n-- {
		t.inverses[n-1] = Mul(t.inverses[n], t.inverses[n-1], m)
		if n%stretchChunk == 0 && job.Err() != nil {
			return nil, job.Err()
		}
	}
	return t, nil
}

// strip takes the primes out of the numbers above lo and up to hi, and totals their exponents.
func (t *strippedFactorials) strip(lo, hi int) {
	for n := lo; n < hi; n++ {
		t.inverses[n] = uint64(n + 1)
	}
	count := len(t.primes)
	for i, prime := range t.primes {
		for power := int(prime); power <= hi; power *= int(prime) {
			for n := lo - lo%power + power; n <= hi; n += power {
				t.inverses[n-1] /= prime
				t.exponents[n*count+i]++
			}
		}
	}
	for i := (lo + 1) * count; i < (hi+1)*count; i++ {
		t.exponents[i] += t.exponents[i-count]
	}
}

func (t *strippedFactorials) multinomial(sum int, parts []int) uint64 {
	residue := t.units[sum]
	for _, part := range parts {
		residue = Mul(residue, t.inverses[part], t.m)
	}
	for i, powers := range t.powers {
		exponent := t.exponents[sum*len(t.powers)+i]
		for _, part := range parts {
			exponent -= t.exponents[part*len(t.powers)+i]
		}
		if int(exponent) < len(powers) {
			residue = Mul(residue, powers[exponent], t.m)
		} else {
			residue = Mul(residue, Pow(t.primes[i], uint64(exponent), t.m), t.m)
		}
	}
	return residue
}
