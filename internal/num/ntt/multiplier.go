package ntt

import (
	"cmp"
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

// shortFactor is the most coefficients for which the schoolbook product is quicker.
const shortFactor = 12

// Product returns the first terms coefficients of x·y, in a new slice. Neither factor may be empty.
func (m *Multiplier) Product(x, y []uint64, terms int) []uint64 {
	x, y = x[:min(len(x), terms)], y[:min(len(y), terms)]
	z := make([]uint64, min(terms, len(x)+len(y)-1))
	m.Middle(z, 0, x, y)
	return z
}

// Middle sets z to the coefficients of x·y from the degree from on. They must all lie within the
// product. Coefficients above them may wrap round onto those below them, so the transform can be
// shorter than the product. If from is 0, z may be x or y.
func (m *Multiplier) Middle(z []uint64, from int, x, y []uint64) {
	length := max(from+len(z), len(x)+len(y)-1-from, len(x), len(y))
	switch {
	case m.Err != nil:
	case min(len(x), len(y)) == 1 && len(z) > 1:
		if len(y) == 1 {
			x, y = y, x
		}
		only := newFactor(x[0], m.modulus)
		for k := range z {
			z[k] = only.times(y[from+k], m.modulus)
		}
	case min(len(x), len(y)) <= shortFactor && length <= 8*shortFactor:
		for k := len(z) - 1; k >= 0; k-- {
			z[k] = m.term(from+k, x, y)
		}
	case from == 0 && len(x) == len(y) && &x[0] == &y[0]:
		m.Err = m.Square(m.Job, z, length, x, &m.scratch)
	default:
		m.Err = m.Transform(m.Job, &m.spectrum, length, y)
		m.MiddleBy(z, from, x, &m.spectrum)
	}
}

// Spectrum returns the spectrum of y in a transform of Length(n), for a factor that will be used many
// times.
func (m *Multiplier) Spectrum(n int, y []uint64) *Spectrum {
	s := new(Spectrum)
	m.Err = cmp.Or(m.Err, m.Transform(m.Job, s, n, y))
	return s
}

// MiddleBy is Middle for a factor y that Spectrum has transformed. That transform must be long enough.
func (m *Multiplier) MiddleBy(z []uint64, from int, x []uint64, y *Spectrum) {
	if m.Err == nil {
		m.Err = m.Mul(m.Job, z, from, x, y, &m.scratch)
	}
}

// Reserve allocates the buffers for a transform of Length(n) at once. Otherwise a series of ever
// longer products would leave each shorter buffer as garbage.
func (m *Multiplier) Reserve(n int) {
	m.spectrum.buffer, m.scratch.buffer = NewBuffer(Length(n)/m.field.ways), NewBuffer(Length(n)/m.field.ways)
}

// term returns one coefficient of x·y, by the schoolbook method.
func (m *Multiplier) term(degree int, x, y []uint64) uint64 {
	var hi, lo, carry uint64
	for i := max(degree-len(y)+1, 0); i <= min(degree, len(x)-1); i++ {
		over, under := bits.Mul64(x[i], y[degree-i])
		lo, carry = bits.Add64(lo, under, 0)
		hi += over + carry
		hi = min(hi, hi-m.modulus) // which takes away a multiple of the modulus
	}
	_, lo = bits.Div64(hi, lo, m.modulus)
	return lo
}
