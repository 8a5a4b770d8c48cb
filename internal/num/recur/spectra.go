package recur

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Modulo a small prime that has roots of unity, such as 998244353, Coefficient never leaves the transform.
// That takes four transforms in each round in place of ten, on numbers half as wide as those of package ntt,
// whose comment explains the terms. A tip here has eight coefficients, and fills one AVX2 register.
//
// Tips 2k and 2k+1 of a spectrum are a polynomial's remainders by x⁸ − w and by x⁸ + w. The even
// coefficients of their products with Q(−x) are the remainders of the next polynomial by x⁴ − w and x⁴ + w.
// Joining those gives its tip k. So the first half of the next spectrum comes straight from the tips, and
// only the second half has to go through the coefficients.

// A tip is the remainder of a polynomial by x⁸ − w. Its coefficients are below four times the prime.
type tip [8]uint32

// A root is a constant factor, with its ratio to the prime in 32 bits, which spares a division (Shoup's method).
type root struct{ value, ratio uint32 }

// A smallField is arithmetic modulo a prime below 2^30. The assembly knows where its first three fields lie.
type smallField struct {
	prime        uint32
	minusInverse uint32 // −1/prime modulo 2^32
	undo         root   // the inverse of the number of tips in half a spectrum

	// Node k of any tier is split by forward[k], and joined by inverse[k].
	forward, inverse []root
}

// tipsFor returns the number of tips in half the spectrum of a polynomial with so many coefficients.
func tipsFor(length int) int { return 1 << bits.Len(uint(max(length-1, len(tip{}))/len(tip{}))) }

// hasSmallTransform reports whether m is a prime for which a smallField can serve such polynomials.
func hasSmallTransform(m uint64, length int) bool {
	return m < 1<<30 && m%uint64(2*tipsFor(length)) == 1 && modular.IsPrime(m)
}

func newSmallField(prime uint32, tips int) *smallField {
	m, nonSquare := uint64(prime), uint64(2)
	for modular.Pow(nonSquare, m/2, m) == 1 {
		nonSquare++
	}
	f := &smallField{prime: prime, minusInverse: -uint32(modular.Inverse(m, 1<<32))}
	f.forward, f.inverse = f.rootTable(nonSquare, tips), f.rootTable(modular.Inverse(nonSquare, m), tips)
	return f
}

func (f *smallField) rootOf(value uint64) root {
	return root{uint32(value), uint32(value << 32 / uint64(f.prime))}
}

// rootTable doubles a table until it is long enough. Each new half is the old one times a root of unity
// of the next higher order.
func (f *smallField) rootTable(nonSquare uint64, count int) []root {
	m, table := uint64(f.prime), append(make([]root, 0, count), f.rootOf(1))
	for len(table) < count {
		unity := modular.Pow(nonSquare, m/uint64(4*len(table)), m)
		for _, w := range table {
			table = append(table, f.rootOf(uint64(w.value)*unity%m))
		}
	}
	return table
}

// cachedTips is the most tips in a node that is finished a tier at a time. That many fit the
// first-level cache.
const cachedTips = 1 << 9

// transform splits the polynomial of a node down to its tips.
func (f *smallField) transform(x []tip, node int) {
	half := len(x) / 2
	if len(x) > cachedTips {
		f.split(x, half, f.forward[node:])
		f.transform(x[:half], 2*node)
		f.transform(x[half:], 2*node+1)
		return
	}
	for ; half > 0; half, node = half/2, 2*node {
		f.split(x, half, f.forward[node:])
	}
}

// untransform undoes transform, but for a factor of len(x).
func (f *smallField) untransform(x []tip, node int) {
	half := 1
	if len(x) > cachedTips {
		half = len(x) / 2
		f.untransform(x[:half], 2*node)
		f.untransform(x[half:], 2*node+1)
	}
	for ; half < len(x); half *= 2 {
		f.join(x, half, f.inverse[node*len(x)/(2*half):])
	}
}

// coefficientInSpectra is Coefficient for a prime that hasSmallTransform. One thread keeps the dividend, and
// another the divisor. Each round multiplies both by the same constant, which cancels at the end.
func coefficientInSpectra(job work.Job, prime uint32, n int, over, under []uint64) (uint64, error) {
	tips, whole := tipsFor(len(under)), allTerms(n, len(under))
	f := newSmallField(prime, tips)
	var spectra, next [2][]tip
	constants := [2]uint32{uint32(over[0]), uint32(under[0])}
	err := threadsFor(job, len(under)).Each(2, func(_, i int) error {
		spectra[i], next[i] = newTips(2*tips), newTips(2*tips)
		for k, c := range [2][]uint64{over, under}[i] {
			spectra[i][k/len(tip{})][k%len(tip{})] = uint32(c)
		}
		f.transform(spectra[i], 0)
		return nil
	})
	for ; n > 0 && err == nil; n /= 2 {
		tips = len(spectra[0]) / 2
		f.undo = f.rootOf(modular.Inverse(uint64(tips), uint64(prime)))
		err = threadsFor(job, tips*len(tip{})).Each(2, func(_, i int) error {
			first, second := next[i][:tips], next[i][tips:2*tips]
			f.halve(first, second, spectra[i], spectra[1], n%2*(1-i))
			f.untransform(second, 0)
			constants[i] = second[0][0]
			if tips > 2 && n < tips*len(tip{}) { // the upper coefficients can't matter, so the spectrum can shrink
				clear(second[tips/2:])
				f.transform(second, 0)
				next[i] = second
			} else {
				f.transform(second, 1)
				next[i] = next[i][:2*tips]
			}
			return job.Advance(float64(min(len(under), n+1)) / whole / 2)
		})
		spectra, next = next, spectra
	}
	m := uint64(prime)
	return modular.Mul(uint64(constants[0]), modular.Inverse(uint64(constants[1]), m), m), err
}

func newTips(count int) []tip {
	words := work.Table[uint32](count * len(tip{}))
	return unsafe.Slice((*tip)(unsafe.Pointer(unsafe.SliceData(words))), count)
}

// spectraRoundCost estimates one round of coefficientInSpectra on one thread, and all its memory.
func spectraRoundCost(length int) work.Cost {
	const tipBytes = 8*32 + 2*8 // four spectra of two halves, and two tables of roots
	tierSeconds, tips := 3.2e-9, float64(tipsFor(length))
	if !accelerated {
		tierSeconds *= 8
	}
	return work.Cost{Seconds: tips * tierSeconds * (math.Log2(tips) + 12), Bytes: tips * tipBytes}
}
