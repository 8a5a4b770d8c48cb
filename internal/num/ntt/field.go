package ntt

import (
	"math"
	"math/big"
	"sync"
)

// Each prime is one more than a multiple of 2^maxDepth, so it has roots of unity of that
// order, and a polynomial can be split up to maxDepth times.
//
// The primes lie just under 2^48.3, and there is little room either way. Larger ones break
// the bounds given for residues and in tips_amd64.s. Smaller ones bring their product M,
// which is over 2^193, too near the 2^192 that remainderTheorem must recover.
// TestTheFieldIsAsTheBoundsAssume checks both sides.
const (
	prime0 = 80683<<32 + 1
	prime1 = 80665<<32 + 1
	prime2 = 80650<<32 + 1
	prime3 = 80646<<32 + 1

	maxDepth = 32
)

// A residues is one number modulo each of the four primes, and fills one AVX2 register.
// Each of its lanes holds a whole number, of either sign, that is not fully reduced. With p
// the lane's prime, every leaf and twin may assume these bounds, and must keep them:
//
//	|x| ≤ 2p      for a coefficient
//	|w| ≤ 0.54p   for a root of unity or another constant factor
//
// A float64 holds every integer up to 2^53, which is over 25p, so sums of a few
// coefficients are exact. A product is reduced as a·b − q·p, where q is a·b/p rounded to an
// integer. Only q is approximate. A wrong q still gives the right residue, and merely
// leaves it further from zero.
//
// Up to three roundings go into a·b/p, each with a relative error of 2^-53, and 3p/2^53 is
// under 0.116. Rounding to an integer adds 1/2, and the way it is done (see rounder) needs
// a quotient under 2^51, which is just over 6.4p. Hence the rule from which the other
// bounds in this package follow:
//
//	if |a·b| ≤ 6.4p², the reduced product is at most p/2 + 0.116·|a·b|/p in size
//
// For example, a coefficient times a root comes to at most 0.63p. A root times a fully
// reduced constant comes to under 0.54p, so a table of roots built that way keeps its
// bound.
type residues [4]float64

// The assembly reads moduli and reciprocals by name.
var (
	primes      = [4]int64{prime0, prime1, prime2, prime3}
	moduli      = residues{prime0, prime1, prime2, prime3}
	reciprocals = residues{1.0 / prime0, 1.0 / prime1, 1.0 / prime2, 1.0 / prime3}
)

// A remainderTheorem holds the constants that turn four residues back into a number
// v < 2^192, by the Chinese remainder theorem. Let M be the product of the primes, c_i the
// cofactor ±M/p_i, and y_i ≡ v/c_i modulo p_i. Then for some integer k,
//
//	v = Σ y_i·c_i − k·M,   and so   Σ ±y_i/p_i = k + v/M
//
// Since v/M < 0.44, k is the integer nearest that sum, and floating point finds it safely.
// As |y_i| ≤ 0.63p, k is between −2 and 2.
//
// The sum for v is then taken modulo 2^192, and is cheapest with unsigned multipliers. So
// the last cofactor is the negative one, and the multipliers are
//
//	y_0 + p_0,   y_1 + p_1,   y_2 + p_2,   y_3 + k·p_3 + 3·p_3
//
// The first three add 3M between them, and the last takes away 3M + k·M. All four are
// positive and under 2^52.
type remainderTheorem struct {
	weights   residues     // ±1/p_i, with the sign of c_i
	fold      residues     // what each unit of k adds to the multipliers
	bias      residues     // what makes the multipliers positive
	cofactors [4][3]uint64 // c_i modulo 2^192, low word first
}

// A field holds the constants that are worked out from the primes at first use.
type field struct {
	remainderTheorem
	// unity[k] is a root of unity of order 2^k, and is the square of unity[k+1].
	unity, inverseUnity [maxDepth + 1]residues
	// scales[k] is 1/(2^k·c_i). One product by it both undoes the doubling by k tiers of
	// joins and gives the y_i of remainderTheorem.
	scales [maxDepth + 1]residues
}

// getField returns the one field, which is never changed.
var getField = sync.OnceValue(func() *field {
	f := &field{remainderTheorem: remainderTheorem{
		weights: residues{1.0 / prime0, 1.0 / prime1, 1.0 / prime2, -1.0 / prime3},
		fold:    residues{0, 0, 0, prime3},
		bias:    residues{prime0, prime1, prime2, 3 * prime3},
	}}
	for lane := range primes {
		f.findRoots(lane)
		f.findCofactor(lane)
	}
	return f
})

// findRoots fills one lane of unity and inverseUnity. A number that is not a square has −1
// as its power (p−1)/2, by Euler's criterion, so its power (p−1)/2^maxDepth has order
// exactly 2^maxDepth.
func (f *field) findRoots(lane int) {
	p := big.NewInt(primes[lane])
	nonSquare := int64(2)
	for big.Jacobi(big.NewInt(nonSquare), p) == 1 {
		nonSquare++
	}
	root := new(big.Int).Exp(big.NewInt(nonSquare), big.NewInt(primes[lane]>>maxDepth), p)
	inverse := new(big.Int).ModInverse(root, p)
	for k := maxDepth; k >= 0; k-- {
		f.unity[k][lane], f.inverseUnity[k][lane] = balance(root, lane), balance(inverse, lane)
		root.Mul(root, root).Mod(root, p)
		inverse.Mul(inverse, inverse).Mod(inverse, p)
	}
}

// findCofactor fills one lane of cofactors and scales.
func (f *field) findCofactor(lane int) {
	p := big.NewInt(primes[lane])
	cofactor := big.NewInt(1)
	if f.weights[lane] < 0 {
		cofactor.Neg(cofactor)
	}
	for other, q := range primes {
		if other != lane {
			cofactor.Mul(cofactor, big.NewInt(q))
		}
	}
	scale := new(big.Int).ModInverse(cofactor, p)
	half := big.NewInt((primes[lane] + 1) / 2) // 1/2 modulo p
	for k := range f.scales {
		f.scales[k][lane] = balance(scale, lane)
		scale.Mul(scale, half).Mod(scale, p)
	}
	for i, word := range cofactor.Mod(cofactor, new(big.Int).Lsh(big.NewInt(1), 192)).Bits() {
		f.cofactors[lane][i] = uint64(word)
	}
}

// balance returns the representative of a that is nearest zero, modulo one lane's prime.
func balance(a *big.Int, lane int) float64 { return math.Remainder(float64(a.Int64()), moduli[lane]) }
