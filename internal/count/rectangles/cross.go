package rectangles

import (
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// tables is what both fronts need for one modulus.
type tables struct {
	modular.Montgomery
	ring       *ntt.Ring
	factorials []uint64
	inverses   []uint64 // of the factorials, in Montgomery's form, so that a product with one isn't
}

func newTables(job work.Job, modulus uint64, b *board) (t *tables, err error) {
	t = &tables{Montgomery: modular.NewMontgomery(modulus)}
	err = job.Each(2, func(_, task int) (err error) {
		if task == 0 {
			t.ring, err = ntt.NewRing(job, modulus, b.longest)
			return err
		}
		largest := min(b.longest, b.Sides[0]+b.Sides[1]-2)
		t.factorials, t.inverses, err = modular.Factorials[uint64](job, largest, b.longest/2, modulus)
		radix := t.Form(t.Form(1))
		for i, inverse := range t.inverses {
			t.inverses[i] = t.Mul(inverse, radix)
		}
		return err
	})
	return t, err
}

// cross passes an open rectangle by products. Its rows and its columns play the same part.
func (f *front) cross(columns, rows []uint64) {
	if f.factor == nil {
		f.multiplier.Reserve(f.longest)
		f.factor = work.Table[uint64](f.longest / 2)
		f.leaving = [2][]uint64{work.Table[uint64](f.longest / 2), work.Table[uint64](f.longest / 2)}
	}
	byColumns, byRows := f.leaving[0][:len(columns)], f.leaving[1][:len(rows)]
	f.leave(byColumns, columns, rows)
	f.leave(byRows, rows, columns)
	copy(columns, byColumns)
	copy(rows, byRows)
}

// leave finds the paths that leave by each row of a rectangle that is w columns wide. Row j gets
//
//	C(w−1 + j−k, w−1)    of each path that enters by row k ≤ j
//	C(w−1−i + j, j)      of each that enters by column i
//
// The first depends on j−k alone. The second is (w−1−i+j)! over a factor for i and one for j.
// So each sum is a product of two polynomials.
func (f *front) leave(out, rows, columns []uint64) {
	w, h := len(columns), len(rows)
	if first, entering := trim(columns); len(entering) > 0 {
		n := len(entering)
		mulReversed(f.Montgomery, f.factor[:n], entering, f.inverses[w-first-n:])
		if n > 1 && w-first+h < mostShared {
			f.multiplier.MiddleBy(out, w-1-first, f.factor[:n], f.spectrumOf(w-first+h-1))
		} else {
			f.multiplier.Middle(out, n-1, f.factor[:n], f.factorials[w-first-n:][:n+h-1])
		}
		mulEach(f.Montgomery, out, out, f.inverses)
	} else {
		clear(out)
	}
	if first, entering := trim(rows); len(entering) > 0 {
		straight := f.factor[:h-first]
		mulEach(f.Montgomery, straight, f.factorials[w-1:], f.inverses)
		f.multiplier.Middle(straight, 0, entering, straight)
		addMultiple(f.Montgomery, out[first:], straight, f.inverses[w-1])
	}
}

// The next three loops are functions of their own so that their operands stay in registers.

// mulEach sets each z[i] to x[i]·y[i].
//
//go:noinline
func mulEach(r modular.Montgomery, z, x, y []uint64) {
	x, y = x[:len(z)], y[:len(z)]
	for i := range z {
		z[i] = r.Mul(x[i], y[i])
	}
}

// mulReversed sets each z[i] to x[i]·y[len(z)−1−i].
//
//go:noinline
func mulReversed(r modular.Montgomery, z, x, y []uint64) {
	x, y = x[:len(z)], y[:len(z)]
	for i := range z {
		z[i] = r.Mul(x[i], y[len(z)-1-i])
	}
}

// addMultiple adds x[i]·y to each z[i].
//
//go:noinline
func addMultiple(r modular.Montgomery, z, x []uint64, y uint64) {
	x = x[:len(z)]
	for i := range z {
		z[i] = modular.Add(z[i], r.Mul(x[i], y), r.M)
	}
}

// mostShared is the length below which a spectrum of the factorials is kept for other rectangles.
const mostShared = 1 << 16

// spectrumOf returns the transform of at least the first n factorials.
func (f *front) spectrumOf(n int) *ntt.Spectrum {
	n = ntt.Length(n)
	if f.spectra[n] == nil {
		f.spectra[n] = f.multiplier.Spectrum(n, f.factorials[:min(n, len(f.factorials))])
	}
	return f.spectra[n]
}

// trim returns a side without the zeros at its ends, and where that begins.
func trim(side []uint64) (first int, _ []uint64) {
	for len(side) > 0 && side[len(side)-1] == 0 {
		side = side[:len(side)-1]
	}
	for first < len(side) && side[first] == 0 {
		first++
	}
	return first, side[first:]
}
