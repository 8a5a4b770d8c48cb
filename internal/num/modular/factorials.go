package modular

import "github.com/latticepath/latticepath/internal/base/work"

// HasFactorials reports whether Factorials works up to n: m is odd and above 1,
// and no prime up to n divides it.
func HasFactorials(n, m uint64) bool {
	var room [4]factor
	factors := joinAbove(split(room[:0], m, n), n)
	return len(factors) == 1 && factors[0].isRough()
}

// Factorials returns the tables 0!, …, n! and 1/0!, …, 1/inverted! modulo m. It needs
// HasFactorials(n, m), inverted ≤ n, and a T that can hold m−1.
//
// The factorial at the start of each chunk is found first, so that threads can fill the
// chunks independently. A chunk's inverses come from its last, by 1/(k−1)! = k·(1/k!).
func Factorials[T uint32 | uint64](job work.Job, n, inverted int, m uint64) (factorials, inverses []T, err error) {
	// chunk is the entries in one task. Each costs an Inverse, so shorter ones waste more.
	const chunk = 1 << 16
	f := factor{modulus: m}
	r := NewMontgomery(m)
	starts, err := f.unitsEvery(job, chunk, n/chunk)
	if err != nil {
		return nil, nil, err
	}
	factorials, inverses = work.Table[T](n+1), work.Table[T](inverted+1)
	one := r.Form(1)
	err = job.EachChunk(n+1, chunk, func(_, lo, end int) error {
		value := starts[lo/chunk]
		multiplier := r.Form(uint64(lo)) // It stays in Montgomery's form, so value never is.
		for k := lo; k < end; k++ {
			factorials[k] = T(value)
			multiplier = Add(multiplier, one, m)
			value = r.Mul(value, multiplier)
		}
		hi := min(end-1, inverted)
		if hi < lo {
			return nil
		}
		value = Inverse(uint64(factorials[hi]), m)
		multiplier = r.Form(uint64(hi))
		for k := hi; k >= lo; k-- {
			inverses[k] = T(value)
			value = r.Mul(value, multiplier)
			multiplier = Sub(multiplier, one, m)
		}
		return nil
	})
	return factorials, inverses, err
}
