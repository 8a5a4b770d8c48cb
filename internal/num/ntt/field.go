package ntt

import (
	"math/big"
	"math/bits"
	"sync"
)

// The primes lie just under 2^48.3. Their product M is over 2^193, and each has
// roots of unity of order 2^maxDepth.
const (
	prime0 = 80683<<32 + 1
	prime1 = 80665<<32 + 1
	prime2 = 80650<<32 + 1
	prime3 = 80646<<32 + 1

	maxDepth = 32
)

// residues is one number modulo each of the primes. Every lane holds an integer,
// of either sign: at most 2p in size for data, and 0.54p for roots and other
// constant factors. Each kernel keeps these bounds, and under them every
// floating-point step is either exact or only chooses a multiple of p to subtract.
type residues [4]float64

var (
	primes      = [4]int64{prime0, prime1, prime2, prime3}
	moduli      = residues{prime0, prime1, prime2, prime3}
	reciprocals = residues{1.0 / prime0, 1.0 / prime1, 1.0 / prime2, 1.0 / prime3}
)

// remainderTheorem turns residues back into a number v < 2^192. With
// y_i ≡ v/(M/p_i) modulo p_i, v is Σ y_i·M/p_i − k·M, where k is the integer
// nearest Σ y_i/p_i, because v/M < 0.44. Adding p_i to the first three y_i,
// negating the last and folding k into it leaves four positive multipliers.
type remainderTheorem struct {
	weights   residues     // ±1/p_i
	fold      residues     // what each unit of k adds
	bias      residues     // what makes the multipliers positive
	cofactors [4][3]uint64 // ±M/p_i modulo 2^192
}

// field is what is worked out from the primes at first use.
type field struct {
	remainderTheorem
	unity, inverseUnity [maxDepth + 1]residues // [k] has order 2^k, and is the square of [k+1]
	scales              [maxDepth + 1]residues // [k] is ±1/(2^k·M/p_i)
}

var (
	fieldOnce sync.Once
	theField  *field
)

func getField() *field {
	fieldOnce.Do(func() {
		f := &field{remainderTheorem: remainderTheorem{
			weights: residues{1.0 / prime0, 1.0 / prime1, 1.0 / prime2, -1.0 / prime3},
			fold:    residues{0, 0, 0, prime3},
			bias:    residues{prime0, prime1, prime2, 3 * prime3},
		}}
		for lane := range primes {
			f.findRoots(lane)
			f.findCofactor(lane)
		}
		theField = f
	})
	return theField
}

func (f *field) findRoots(lane int) {
	p := modulus(primes[lane])
	nonSquare := uint64(2)
	for p.pow(nonSquare, uint64(p)/2) == 1 {
		nonSquare++
	}
	root := p.pow(nonSquare, uint64(p)>>maxDepth)
	inverse := p.invert(root)
	for k := maxDepth; k >= 0; k-- {
		f.unity[k][lane], f.inverseUnity[k][lane] = p.balance(root), p.balance(inverse)
		root, inverse = p.mul(root, root), p.mul(inverse, inverse)
	}
}

func (f *field) findCofactor(lane int) {
	p := modulus(primes[lane])
	cofactor := big.NewInt(1)
	if f.weights[lane] < 0 {
		cofactor.Neg(cofactor)
	}
	for other, q := range primes {
		if other != lane {
			cofactor.Mul(cofactor, big.NewInt(q))
		}
	}
	scale := p.invert(new(big.Int).Mod(cofactor, big.NewInt(primes[lane])).Uint64())
	for k := range f.scales {
		f.scales[k][lane] = p.balance(scale)
		scale = p.mul(scale, uint64(p+1)/2)
	}
	for i, word := range cofactor.Mod(cofactor, new(big.Int).Lsh(big.NewInt(1), 192)).Bits() {
		f.cofactors[lane][i] = uint64(word)
	}
}

// modulus is plain arithmetic modulo a prime, for setting up.
type modulus uint64

func (p modulus) mul(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return bits.Rem64(hi, lo, uint64(p))
}

func (p modulus) pow(base, exponent uint64) uint64 {
	power := uint64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 != 0 {
			power = p.mul(power, base)
		}
		base = p.mul(base, base)
	}
	return power
}

func (p modulus) invert(a uint64) uint64 { return p.pow(a, uint64(p)-2) }

// balance returns the representative of a that is nearest zero.
func (p modulus) balance(a uint64) float64 {
	if a > uint64(p)/2 {
		return -float64(uint64(p) - a)
	}
	return float64(a)
}
