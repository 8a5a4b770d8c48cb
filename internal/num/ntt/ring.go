package ntt

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A Ring multiplies polynomials modulo any number from 1 to 2^63−1. A polynomial is a slice
// of residues, lowest degree first. A Ring is never changed, so goroutines may share it.
type Ring struct {
	modulus uint64
	field   *field
	roots   *rootTable

	// With k and y_i as in remainderTheorem, and all cofactors positive, a coefficient is
	// Σ (y_i + p_i)·cofactors[i] + excess[k+2].
	cofactors []factor
	excess    [6]uint64
}

// ringDepth is the least depth at which every ring's last nodes can lie side by side.
const ringDepth = 4

// Length returns the shortest transform with at least n coefficients.
func Length(n int) int { return ringShape(n).Length() }

func ringShape(n int) Shape { return shapeOf(max(n, minTip<<ringDepth), 0) }

// primesFor returns how many of the four primes a ring needs, or 1 if its own modulus will do.
func primesFor(modulus uint64, longest int) int {
	switch m := float64(modulus); {
	case modulus <= prime0 && modulus%OwnStride(longest) == 1 && unityOf(int64(modulus)) != nil:
		return 1
	case m*m*float64(Length(longest)) < 0.4*prime0*prime1: // as remainderTheorem needs
		return 2
	}
	return 4
}

var sharedFields = map[int]func() *field{
	2: sync.OnceValue(func() *field { return newField(primes[:2], cofactorsOf(primes[:2])) }),
	4: sync.OnceValue(func() *field { return newField(primes[:], cofactorsOf(primes[:])) }),
}

// NewRing prepares for transforms of up to Length(longest), which is below 2^32.
func NewRing(job work.Job, modulus uint64, longest int) (_ *Ring, err error) {
	r := &Ring{modulus: modulus}
	if count := primesFor(modulus, longest); count == 1 {
		r.field = newField([]int64{int64(modulus)}, []*big.Int{big.NewInt(1)})
	} else {
		r.field = sharedFields[count]()
		m, cofactors := new(big.Int).SetUint64(modulus), cofactorsOf(primes[:count])
		for i := range r.excess {
			multiple := big.NewInt(-int64(count+i-2) * prime0)
			r.excess[i] = multiple.Mod(multiple.Mul(multiple, cofactors[0]), m).Uint64()
		}
		for _, cofactor := range cofactors {
			r.cofactors = append(r.cofactors, newFactor(cofactor.Mod(cofactor, m).Uint64(), modulus))
		}
	}
	r.roots, err = r.field.getRoots(job, ringShape(longest).depth)
	return r, err
}

// OwnStride returns a power of two s. A prime k·s + 1 that is at most OwnPrime has the roots of unity
// for transforms of up to Length(longest). Its ring needs no other primes, and so is the quickest
// kind.
func OwnStride(longest int) uint64 { return 1 << ringShape(longest).depth }

// OwnPrime is the largest prime that a ring can use as its own field, and OwnPrimeBits is about its
// length in bits.
const (
	OwnPrime     = prime0
	OwnPrimeBits = 48
)

// RingCost estimates one transform of a ring, forward or back, on one thread. The memory
// is that of a Spectrum, and a ring's roots take about as much as one of its longest.
func RingCost(modulus uint64, longest int) func(length int) work.Cost {
	tierSeconds, edgeSeconds := 0.22e-9, 2e-9 // for each lane: in a tier, and in loading, tips and storing
	if !Accelerated() {
		tierSeconds, edgeSeconds = 2.5e-9, 10e-9
	}
	lanes := float64(primesFor(modulus, longest))
	return func(length int) work.Cost {
		size := lanes * float64(Length(length))
		return work.Cost{Seconds: size * (edgeSeconds + tierSeconds*math.Log2(size)), Bytes: 8 * size}
	}
}

// A Spectrum is a transformed polynomial. The zero value is ready, and its storage is reused.
type Spectrum struct {
	shape  Shape
	buffer Buffer
}

func (r *Ring) load(job work.Job, s *Spectrum, shape Shape, x []uint64) (Plan, error) {
	ways := r.field.ways
	if size := shape.Length() / ways; size > cap(s.buffer) {
		s.buffer = NewBuffer(size)
	}
	s.shape, s.buffer = shape, s.buffer[:shape.Length()/ways]
	count := len(residues{}) / ways
	lanes := flat(s.buffer)
	clear(lanes[len(x)*count:])
	err := job.EachChunk(len(x), ringChunk, func(_, first, end int) error {
		x, lanes := x[first:end], lanes[first*count:end*count]
		switch count {
		case 1:
			for i := range lanes[:len(x)] {
				lanes[i] = float64(int64(x[i]))
			}
		case 2:
			for i, c := range x {
				lanes[2*i], lanes[2*i+1] = float64(int64(c)), float64(int64(c))
			}
		default:
			for i, c := range x {
				s.buffer[first+i] = residues{
					float64(int64(c % prime0)), float64(int64(c % prime1)),
					float64(int64(c % prime2)), float64(int64(c % prime3)),
				}
			}
		}
		return nil
	})
	return Plan{shape, r.field, r.roots}, err
}

func flat(x []residues) []float64 {
	return unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(x))), len(x)*len(residues{}))
}

// ringChunk is how many coefficients one task loads, scales or stores.
const ringChunk = 4 * taskLength

// Transform sets s to the spectrum of y, for products modulo x^Length(n) − 1. y is no longer than that.
func (r *Ring) Transform(job work.Job, s *Spectrum, n int, y []uint64) error {
	p, err := r.load(job, s, ringShape(n), y)
	if err != nil {
		return err
	}
	return p.transform(job, s.buffer, nil)
}

// Mul sets z to the coefficients of x·y from the degree from on, given the spectrum of y.
// Those past the transform's length wrap round to the lowest, and can't be asked for.
// It overwrites scratch. z may overlap x.
func (r *Ring) Mul(job work.Job, z []uint64, from int, x []uint64, y, scratch *Spectrum) error {
	p, err := r.load(job, scratch, y.shape, x)
	if err == nil {
		err = p.transform(job, scratch.buffer, y.buffer)
	}
	if err != nil {
		return err
	}
	ways := r.field.ways
	used := scratch.buffer[from/ways : (from+len(z)+ways-1)/ways]
	err = job.EachChunk(len(used), ringChunk, func(_, first, end int) error {
		r.field.scale(used[first:end], used[first:end], &r.field.scales[p.depth])
		return nil
	})
	if err != nil {
		return err
	}
	count := len(residues{}) / ways
	return job.EachChunk(len(z), ringChunk, func(_, first, end int) error {
		r.store(z[first:end], flat(scratch.buffer)[(from+first)*count:])
		return nil
	})
}

// Square is Mul with x for y, in a transform of Length(n).
func (r *Ring) Square(job work.Job, z []uint64, n int, x []uint64, scratch *Spectrum) error {
	scratch.shape = ringShape(n)
	return r.Mul(job, z, 0, x, scratch, scratch)
}

// store recovers coefficients from their lanes, which are scaled.
func (r *Ring) store(z []uint64, lanes []float64) {
	m, f := r.modulus, r.field
	if r.cofactors == nil {
		for i, y := range lanes[:len(z)] {
			z[i] = min(uint64(int64(y)), uint64(int64(y))+m)
		}
		return
	}
	for i := range z {
		var sum uint64
		multiples := 2.5 // which rounds k+2 to the nearest
		for lane, y := range lanes[i*len(r.cofactors):][:len(r.cofactors)] {
			multiples += y * f.reciprocals[lane]
			sum += r.cofactors[lane].times(uint64(int64(y+f.moduli[lane])), m)
			sum = min(sum, sum-m)
		}
		sum += r.excess[int(multiples)]
		z[i] = min(sum, sum-m)
	}
}

// A factor is a residue with its ratio to the modulus, which spares a division (Shoup's method).
type factor struct{ value, ratio uint64 }

func newFactor(value, m uint64) factor {
	ratio, _ := bits.Div64(value, 0, m)
	return factor{value, ratio}
}

func (f factor) times(x, m uint64) uint64 {
	quotient, _ := bits.Mul64(x, f.ratio)
	product := x*f.value - quotient*m
	return min(product, product-m)
}
