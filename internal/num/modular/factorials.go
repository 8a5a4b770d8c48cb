package modular

import "github.com/latticepath/latticepath/internal/base/work"

// HasFactorials reports whether Factorials works up to n: m is odd and above 1,
// and no prime up to n divides it.
func HasFactorials(n, m uint64) bool {
	var room [4]factor
	factors := joinAbove(split(room[:0], m, n), n)
	return len(factors) == 1 && factors[0].isRough()
}

// Factorials returns 0!, …, n! and 1/0!, …, 1/inverted! mod m, for inverted ≤ n
// and residues that fit T. See HasFactorials.
func Factorials[T uint32 | uint64](job work.Job, n, inverted int, m uint64) (factorials, inverses []T, err error) {
	const chunk = 1 << 16
	f, r := factor{modulus: m}, NewMontgomery(m)
	starts, err := f.unitsEvery(job, chunk, n/chunk)
	if err != nil {
		return nil, nil, err
	}
	factorials, inverses = work.Table[T](n+1), work.Table[T](inverted+1)
	one := r.form(1)
	err = job.Each(len(starts), func(_, i int) error {
		lo := i * chunk
		hi := min(lo+chunk-1, n)
		value, step := starts[i], r.form(uint64(lo))
		for k := lo; k <= hi; k++ {
			factorials[k] = T(value)
			step = Add(step, one, m)
			value = r.Mul(value, step)
		}
		if hi = min(hi, inverted); hi < lo {
			return nil
		}
		value, step = Inverse(uint64(factorials[hi]), m), r.form(uint64(hi))
		for k := hi; k >= lo; k-- {
			inverses[k] = T(value)
			value = r.Mul(value, step)
			step = Sub(step, one, m)
		}
		return nil
	})
	return factorials, inverses, err
}
