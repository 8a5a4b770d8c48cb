package sparse

const (
	// lanes is the number of primes in a batch. They fill eight AVX2 registers, whose products
	// are independent, so that the processor need not wait for any one. vector_amd64.s has this
	// number built into its macros, offsets and shifts.
	lanes = 32

	// Primes and words are below 2^laneBits. Fewer bits would take more primes, and with more
	// the products in vector_amd64.s would not be exact. Those also need the primes to be
	// above 2^50.
	laneBits = 51
)

// A vector holds one residue for each prime p of a primeVector, as an integer strictly
// between −p and p. It is in floating point because AVX2 has no wide product of integers,
// whereas a fused multiply-add gives the exact low half of four products at once.
type vector [lanes]float64

// A primeVector holds a batch of primes between 2^(laneBits−1) and 2^laneBits. The assembly kernels read the first two
// fields by their offsets, and the generic fallbacks also read the last.
type primeVector struct {
	prime, reciprocal vector
	integer           [lanes]uint64
}

func newPrimeVector(primes []uint64) *primeVector {
	v := new(primeVector)
	for lane, p := range primes[:lanes] {
		v.prime[lane], v.reciprocal[lane] = float64(p), 1/float64(p)
		v.integer[lane] = p
	}
	return v
}

func vectorAt(table []float64, slot int) *vector { return (*vector)(table[slot*lanes:]) }

// canonical returns the residue x as a number from 0 to p−1.
func canonical(x float64, p uint64) uint64 {
	n := int64(x)
	return uint64(n) + p&uint64(n>>63)
}

// times returns a number that is congruent to a·b modulo a lane's prime p. It takes b in two forms.
// If |a| ≤ 4p and |b| < 2^laneBits, the result is also at most 4p in size.
//
// The generic fallbacks use it because math.FMA is slow on a processor that lacks the instruction. Three roundings go
// into the quotient, and add under 3/4·|a| to the remainder. Dropping its fraction adds under p. The two
// products overflow, but their difference is small, so arithmetic modulo 2^64 gets it right.
func (v *primeVector) times(lane int, a int64, b float64, wholeB int64) int64 {
	return a*wholeB - int64(float64(a)*(b*v.reciprocal[lane]))*int64(v.integer[lane])
}

// reduce returns a number that is congruent to a modulo a lane's prime p, and barely over p/2 in size at
// most. It needs |a| ≤ 8p.
func (v *primeVector) reduce(lane int, a int64) int64 {
	quotient := int64(float64(a)*v.reciprocal[lane]+8.5) - 8 // which rounds to the nearest
	return a - quotient*int64(v.integer[lane])
}

// These start as the generic fallbacks below. kernels_amd64.go replaces them with assembly kernels, if the processor
// can run those.
var multiplyByWords, subtractProducts = multiplyByWordsGo, subtractProductsGo

// multiplyByWordsGo sets dst to src times all the words.
func multiplyByWordsGo(dst, src *vector, words []float64, primes *primeVector) {
	var product [lanes]int64
	for lane := range lanes {
		product[lane] = int64(src[lane])
	}
	for _, word := range words {
		whole := int64(word)
		for lane := range lanes {
			product[lane] = primes.times(lane, product[lane], word, whole)
		}
	}
	for lane := range lanes {
		dst[lane] = float64(primes.reduce(lane, product[lane]))
	}
}

// subtractProductsGo cuts slots into groups of width ≥ 2, and takes from sum the product of
// each group's vectors in the table.
func subtractProductsGo(sum *vector, table []float64, slots []uint32, width int, primes *primeVector) {
	var product [lanes]int64
	for ; len(slots) > 0; slots = slots[width:] {
		for lane, x := range vectorAt(table, int(slots[0])) {
			product[lane] = int64(x)
		}
		for _, slot := range slots[1:width] {
			for lane, x := range vectorAt(table, int(slot)) {
				product[lane] = primes.times(lane, product[lane], x, int64(x))
			}
		}
		for lane := range lanes {
			sum[lane] = float64(primes.reduce(lane, int64(sum[lane])-product[lane]))
		}
	}
}
