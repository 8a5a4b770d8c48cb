package ntt

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A Multiplier is a ring with the storage for one goroutine's products. After an error,
// which is that of its job, its results have the right length but mean nothing.
type Multiplier struct {
	*Ring
	Job work.Job
	Err error

	spectrum, scratch Spectrum
}

// NewMultiplier prepares for products of up to longest coefficients.
func NewMultiplier(job work.Job, modulus uint64, longest int) (*Multiplier, error) {
	ring, err := NewRing(job, modulus, longest)
	return &Multiplier{Ring: ring, Job: job}, err
}

// shortFactor is the most coefficients for which the schoolbook product is quicker. Tests force it to extremes.
var shortFactor = 12

// Product returns the lowest terms of x·y, in a new slice. Neither is empty.
func (m *Multiplier) Product(x, y []uint64, terms int) []uint64 {
	x, y = x[:min(len(x), terms)], y[:min(len(y), terms)]
	whole := len(x) + len(y) - 1
	z := make([]uint64, min(terms, whole))
	switch {
	case m.Err != nil:
	case min(len(x), len(y)) <= shortFactor:
		for k := range z {
			var hi, lo uint64
			for i := max(k-len(y)+1, 0); i <= min(k, len(x)-1); i++ {
				over, under := bits.Mul64(x[i], y[k-i])
				var carry uint64
				lo, carry = bits.Add64(lo, under, 0)
				hi += over + carry
				hi = min(hi, hi-m.modulus) // which takes away a multiple of the modulus
			}
			_, z[k] = bits.Div64(hi, lo, m.modulus)
		}
	case len(x) == len(y) && &x[0] == &y[0]:
		m.Err = m.Square(m.Job, z, whole, x, &m.scratch)
	default:
		if m.Err = m.Transform(m.Job, &m.spectrum, whole, y); m.Err == nil {
			m.Err = m.Mul(m.Job, z, 0, x, &m.spectrum, &m.scratch)
		}
	}
	return z
}
