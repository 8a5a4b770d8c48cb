package sparse

import "math/bits"

const (
	// lanes is the number of primes in a batch. They fill eight AVX2 registers, whose products
	// are independent, so that the processor need not wait for any one. vector_amd64.s has this
	// number built into its macros, offsets and shifts.
	lanes = 32

	// Primes and words are below 2^laneBits. Fewer bits would take more primes, and with more
	// the products in vector_amd64.s would not be exact. Those, and the shifts in
	// newPrimeVector and barrettProduct, also need the primes to be above 2^50.
	laneBits = 51
)

// A vector holds one residue for each prime p of a primeVector, as an integer strictly
// between −p and p. It is in floating point because AVX2 has no wide product of integers,
// whereas a fused multiply-add gives the exact low half of four products at once.
type vector [lanes]float64

// A primeVector holds a batch of primes between 2^(laneBits−1) and 2^laneBits. The leaves
// read the first two fields, by their offsets, and the twins read the others.
type primeVector struct {
	prime, reciprocal vector
	integer, barrett  [lanes]uint64 // p and ⌊2^103/p⌋
}

func newPrimeVector(primes []uint64) *primeVector {
	v := new(primeVector)
	for lane, p := range primes[:lanes] {
		v.prime[lane], v.reciprocal[lane] = float64(p), 1/float64(p)
		v.integer[lane] = p
		v.barrett[lane], _ = bits.Div64(1<<39, 0, p)
	}
	return v
}

func vectorAt(table []float64, slot int) *vector { return (*vector)(table[slot*lanes:]) }

// canonical returns the residue x as a number from 0 to p−1.
func canonical(x float64, p uint64) uint64 {
	n := int64(x)
	return uint64(n) + p&uint64(n>>63)
}

// barrettProduct returns a·b mod p for a and b below 2^laneBits, by Barrett's reduction.
// The twins use it because math.FMA is slow on a processor that lacks the instruction.
//
// The quotient is ⌊a·b/2^39⌋·barrett/2^64. Its first factor is below 2^63 and its second is
// short by less than 1, so it is short by little over 1/2 before it is rounded down, and by
// at most 1 after. One conditional correction is therefore enough.
func barrettProduct(a, b, p, barrett uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	quotient, _ := bits.Mul64(hi<<25|lo>>39, barrett)
	rest := lo - quotient*p - p
	return rest + p&uint64(int64(rest)>>63)
}

// These start as the twins below. leaves_amd64.go replaces them with the leaves, if the
// processor can run those.
var multiplyByWords, subtractProducts = multiplyByWordsGo, subtractProductsGo

// multiplyByWordsGo sets dst to src times all the words.
func multiplyByWordsGo(dst, src *vector, words []float64, primes *primeVector) {
	var product [lanes]uint64
	for lane := range lanes {
		product[lane] = canonical(src[lane], primes.integer[lane])
	}
	for _, word := range words {
		factor := uint64(int64(word))
		for lane := range lanes {
			product[lane] = barrettProduct(product[lane], factor, primes.integer[lane], primes.barrett[lane])
		}
	}
	for lane := range lanes {
		dst[lane] = float64(int64(product[lane]))
	}
}

// subtractProductsGo cuts slots into groups of width ≥ 2, and takes from sum the product of
// each group's vectors in the table.
func subtractProductsGo(sum *vector, table []float64, slots []uint32, width int, primes *primeVector) {
	var total, product [lanes]uint64
	for lane := range lanes {
		total[lane] = canonical(sum[lane], primes.integer[lane])
	}
	for ; len(slots) > 0; slots = slots[width:] {
		for lane, x := range vectorAt(table, int(slots[0])) {
			product[lane] = canonical(x, primes.integer[lane])
		}
		for _, slot := range slots[1:width] {
			for lane, x := range vectorAt(table, int(slot)) {
				p := primes.integer[lane]
				product[lane] = barrettProduct(product[lane], canonical(x, p), p, primes.barrett[lane])
			}
		}
		for lane := range lanes {
			rest := total[lane] - product[lane]
			total[lane] = rest + primes.integer[lane]&uint64(int64(rest)>>63)
		}
	}
	for lane := range lanes {
		sum[lane] = float64(int64(total[lane]))
	}
}
