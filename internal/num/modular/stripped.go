package modular

// Many multinomials modulo any m, from a table of every factorial with the primes of m
// stripped out: n! = unit(n)·Π p^v(n,p). The units can be divided modulo m, and the
// exponents subtract. Modulo 10,
//
//	6! = 9·2⁴·5   and   3! = 3·2,   so   6!/(3!·3!) = 9/(3·3)·2²·5 ≡ 0
//
// Building takes two products for each entry, and a query takes one for each part and each
// prime. That is the quickest way, if there is room for the table.

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// maxStrippedParts is the most parts in a query that the tables answer. The exponents of a
// factorial are kept only modulo 2^16. Their difference is still right, because an exponent
// in a multinomial is below parts·log2(sum), and 1024·64 is 2^16. A higher limit needs
// wider exponents.
const maxStrippedParts = 1024

// maxStrippedRows is the same for tableaux, whose exponents are below rows²·log2(sum).
const maxStrippedRows = 32

type strippedFactorials struct {
	m               uint64
	units, inverses []uint64   // unit(n) and its inverse, mod m
	exponents       []uint16   // v(n,p) mod 2^16: for each n, one for each prime
	powers          [][]uint64 // for each prime, its first powers mod m
	primes          []uint64
}

// missSeconds is the added time of a scattered read in a table of the given size. It rises
// towards slowest, the time of a read from main memory, and is half of that at cacheBytes.
func missSeconds(bytes float64) float64 {
	const cacheBytes, slowest = 24 << 20, 50e-9
	return slowest * bytes / (bytes + cacheBytes)
}

// strippedCost estimates building the table, and then one factorial from it.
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
	// Powers of a prime from this one on are rare in a multinomial, and are left to Pow.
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
		t.primes = append(t.primes, f.prime)
		t.powers = append(t.powers, powers)
	}
	t.exponents = make([]uint16, (largest+1)*len(t.primes))

	// On the way up, inverses[n−1] holds n without the primes. On the way down it is
	// replaced by its product with inverses[n], so the whole table needs only one Inverse.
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

// strip sets inverses[n−1] to n without the primes, and fills in the exponents of n!, for
// lo < n ≤ hi. Those of lo! must be there already.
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

// ratio returns Π over!/Π under!, which must be a whole number. over must not be empty.
func (t *strippedFactorials) ratio(over, under []int) uint64 {
	residue := t.units[over[0]]
	for _, n := range over[1:] {
		residue = Mul(residue, t.units[n], t.m)
	}
	for _, n := range under {
		residue = Mul(residue, t.inverses[n], t.m)
	}
	for i, powers := range t.powers {
		var exponent uint16
		for _, n := range over {
			exponent += t.exponents[n*len(t.powers)+i]
		}
		for _, n := range under {
			exponent -= t.exponents[n*len(t.powers)+i]
		}
		if int(exponent) < len(powers) {
			residue = Mul(residue, powers[exponent], t.m)
		} else {
			residue = Mul(residue, Pow(t.primes[i], uint64(exponent), t.m), t.m)
		}
	}
	return residue
}

// quotient returns the residue of q. Each of its differences d is read as d!/(d−1)!.
func (t *strippedFactorials) quotient(q quotient) uint64 {
	over, under := []int{int(q.top.lo)}, slices.Clip(q.bottoms)
	q.eachDifference(func(d uint64) { over, under = append(over, int(d)), append(under, int(d-1)) })
	return t.ratio(over, under)
}
