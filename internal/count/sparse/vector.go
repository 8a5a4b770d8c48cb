package sparse

import "math/bits"

const (
	lanes    = 32 // enough independent products to hide the latency of one
	laneBits = 51 // primes and words are below 2^laneBits
)

// A vector holds one residue for each prime p of a primeVector, as an integer
// strictly between −p and p. It is in floating point because a fused
// multiply-add gives the exact low half of a product, four lanes at a time.
type vector [lanes]float64

// primeVector holds primes between 2^(laneBits−1) and 2^laneBits. The assembly
// reads its first two fields.
type primeVector struct {
	prime, reciprocal vector
	integer, barrett  [lanes]uint64 // p and ⌊2^103/p⌋
}

func newPrimeVector(primes []uint64) *primeVector {
	v := new(primeVector)
	for lane, p := range primes[:lanes] {
		v.prime[lane], v.reciprocal[lane], v.integer[lane] = float64(p), 1/float64(p), p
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

// barrettProduct returns a·b mod p for a and b below 2^laneBits. The quotient
// is at most one too small. Processors without a fused multiply-add are why
// the Go kernels work in integers.
func barrettProduct(a, b, p, barrett uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	quotient, _ := bits.Mul64(hi<<25|lo>>39, barrett)
	rest := lo - quotient*p - p
	return rest + p&uint64(int64(rest)>>63)
}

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

// subtractProductsGo takes from sum the product of each group of width ≥ 2 slots of the table.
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
