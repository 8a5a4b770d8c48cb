package ntt

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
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
// the lane's prime, every kernel and fallback may assume these bounds, and must keep them:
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

// A lanes says which prime each lane of a residues has. The assembly knows its layout.
type lanes struct{ moduli, reciprocals residues }

var (
	primes = [4]int64{prime0, prime1, prime2, prime3}
	// fourPrimes is the lanes of a product of numbers. The assembly reads it by name.
	fourPrimes = lanesOf(primes[:]...)
)

// lanesOf gives the lanes one, two or four primes in turn.
func lanesOf(primes ...int64) (ls lanes) {
	for i := range ls.moduli {
		ls.moduli[i] = float64(primes[i%len(primes)])
		ls.reciprocals[i] = 1 / ls.moduli[i]
	}
	return ls
}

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

// A field holds the constants that are worked out from the primes of some lanes.
type field struct {
	lanes
	// ways is how many coefficients share a residues, each with a lane for each prime.
	ways int
	// unity[k] is a root of unity of order 2^k, and is the square of unity[k+1].
	unity, inverseUnity [maxDepth + 1]residues
	// scales[k] is 1/(2^k·c_i). One product by it both undoes the doubling by k tiers of
	// joins and gives the y_i of remainderTheorem.
	scales [maxDepth + 1]residues

	roots atomic.Pointer[rootTable] // the longest that is kept
}

// newField returns the field of some primes, given the cofactor of each.
func newField(primes []int64, cofactors []*big.Int) *field {
	f := &field{lanes: lanesOf(primes...), ways: len(residues{}) / len(primes)}
	for i, prime := range primes {
		p, root := big.NewInt(prime), unityOf(prime)
		fill := func(table *residues, value int64) {
			for lane := i; lane < len(table); lane += len(primes) {
				table[lane] = math.Remainder(float64(value), f.moduli[lane]) // the nearest to zero
			}
		}
		w, inverse := root.Int64(), new(big.Int).ModInverse(root, p).Int64()
		for k := depthOf(prime); k >= 0; k-- {
			fill(&f.unity[k], w)
			fill(&f.inverseUnity[k], inverse)
			w, inverse = f.at(i).whole(w, w), f.at(i).whole(inverse, inverse)
		}
		scale := new(big.Int).ModInverse(cofactors[i], p).Int64()
		for k := range f.scales {
			fill(&f.scales[k], scale)
			scale = (scale + scale%2*prime) / 2
		}
	}
	return f
}

// whole returns a·b modulo p, between 0 and p−1. a and b must be in that range too.
func (l lane) whole(a, b int64) int64 {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return int64(bits.Rem64(hi, lo, uint64(l.p)))
}

func depthOf(p int64) int { return min(bits.TrailingZeros64(uint64(p-1)), maxDepth) }

// unityOf returns a root of unity of order 2^depthOf(p), or nil if it finds none. By Euler's criterion,
// half the numbers have −1 as their power (p−1)/2 modulo a prime. Any such number gives a
// root with which the transform is exact, so p need not be proved prime.
func unityOf(p int64) *big.Int {
	const tries = 64
	modulus, power := big.NewInt(p), new(big.Int)
	for n := int64(2); n < min(p, tries); n++ {
		if big.Jacobi(big.NewInt(n), modulus) == -1 {
			if power.Exp(big.NewInt(n), big.NewInt(p>>1), modulus).Int64() != p-1 {
				return nil
			}
			return power.Exp(big.NewInt(n), big.NewInt(p>>depthOf(p)), modulus)
		}
	}
	return nil
}

// cofactorsOf returns for each prime the product of the others.
func cofactorsOf(primes []int64) (cofactors []*big.Int) {
	for _, p := range primes {
		product := big.NewInt(1)
		for _, q := range primes {
			if q != p {
				product.Mul(product, big.NewInt(q))
			}
		}
		cofactors = append(cofactors, product)
	}
	return cofactors
}

// A numberField is the field in which numbers are multiplied.
type numberField struct {
	*field
	remainderTheorem
}

// getField returns the one numberField.
var getField = sync.OnceValue(func() *numberField {
	cofactors := cofactorsOf(primes[:])
	cofactors[3].Neg(cofactors[3])
	f := &numberField{newField(primes[:], cofactors), remainderTheorem{
		weights: residues{1.0 / prime0, 1.0 / prime1, 1.0 / prime2, -1.0 / prime3},
		fold:    residues{0, 0, 0, prime3},
		bias:    residues{prime0, prime1, prime2, 3 * prime3},
	}}
	for lane, cofactor := range cofactors {
		for i, word := range cofactor.Mod(cofactor, new(big.Int).Lsh(big.NewInt(1), 192)).Bits() {
			f.cofactors[lane][i] = uint64(word)
		}
	}
	return f
})

// A rootTable holds the w of every split, and its inverse for the join. The nodes of each
// tier are numbered from 0. Node j is a polynomial modulo x^2n − forward[j]², and its
// children 2j and 2j+1 are modulo x^n − forward[j] and x^n + forward[j]. With i a square
// root of −1 and r a square root of i, the table begins
//
//	1, i, r, r·i, …
//
// This is known as bit-reversed order. A node's root doesn't depend on its tier, so a long
// table serves every shorter transform too.
type rootTable struct {
	depth            int // of the longest transform that it serves
	forward, inverse roots
}

// roots is one half of a rootTable.
//
// If several coefficients share one residues, the last two tiers would have to mix its lanes. So
// before those tiers, turn lays f.ways nodes side by side, each in its own share of the lanes. The
// roots in last and tips are laid out in the same way. If a residues holds only one coefficient, the
// three tables are the same.
type roots struct {
	upper      []residues // of one node, in all the lanes
	last, tips []residues // of nodes that lie side by side, and of their children
}

// maxSharedDepth is the depth of the longest table of roots that is kept for later plans, which takes
// 4 MiB. A plan that needs more builds its own table. Raising it saves that work, but the memory is
// held until the program ends.
const maxSharedDepth = 17

// getRoots returns a table for transforms of up to the given depth.
func (f *field) getRoots(job work.Job, depth int) (*rootTable, error) {
	known := f.roots.Load()
	if known != nil && known.depth >= depth {
		return known, nil
	}
	table := &rootTable{depth, f.newRoots(job, depth, &f.unity), f.newRoots(job, depth, &f.inverseUnity)}
	if job.Err() == nil && depth <= maxSharedDepth {
		f.roots.CompareAndSwap(known, table)
	}
	return table, job.Err()
}

// newRoots returns roots that are incomplete if the job is cancelled.
func (f *field) newRoots(job work.Job, depth int, unity *[maxDepth + 1]residues) roots {
	// table doubles some roots until there are enough. Each new half is the old one times a
	// root of unity of the next higher order.
	table := func(first []residues, count, ways int) []residues {
		all := NewBuffer(max(count, len(first)))
		for have := copy(all, first); have < len(all); have *= 2 {
			factor := &unity[bits.Len(uint(have*ways))+1]
			for at := 0; at < have && job.Err() == nil; at += taskLength {
				end := min(at+taskLength, have)
				f.scale(all[have+at:have+end], all[at:end], factor)
			}
		}
		return all
	}
	pairs := 1 << (depth - 1) // of tips
	if f.ways == 1 {
		all := table(unity[:1], pairs, 1)
		return roots{all, all, all}
	}
	upper := table(unity[:1], max(pairs/4, 2*f.ways), 1)
	var last residues
	var tips [2]residues
	for lane := range last {
		node := lane * f.ways / len(last)
		last[lane], tips[0][lane], tips[1][lane] = upper[node][lane], upper[2*node][lane], upper[2*node+1][lane]
	}
	return roots{upper, table([]residues{last}, pairs/2/f.ways, f.ways), table(tips[:], pairs/f.ways, f.ways)}
}
