package bignum

import "math/big"

// reciprocal returns W^(len(d)+precision)/d to within 3, where W is 2^64 and d is trimmed.
//
// It is Newton's iteration: if r is near 1/d, then r + r·(1 − d·r) has the square of its
// relative error. So r is found to just over half the precision, by recursion, and improved
// once. The whole costs a few multiplications of the final length.
//
// The small constants below are guard words. With them, the square of r's error, the
// truncation of d and the truncation of 1 − d·r each cost under 2^-50 of a unit in the
// result. Only the last window costs more, and that is under 2.
func (m multiplier) reciprocal(d nat, precision int) (nat, error) {
	d = d[max(len(d)-precision-3, 0):]
	if precision <= max(2*tuned().transformWords, 2) {
		r := new(big.Int).Lsh(big.NewInt(1), uint(wordBits*(len(d)+precision)))
		return r.Quo(r, asInt(d)).Bits(), m.job.Err()
	}
	half := precision/2 + 1
	rough, err := m.reciprocal(d, half)
	if err != nil {
		return nil, err
	}
	// rough is within 3, so taking 4 from it makes it too small for certain. The shortfall
	// W^(len(d)+half) − d·rough is then between d and 7d. It is positive and short, so the
	// low words of d·rough, negated, are enough to give it.
	lowered := asInt(rough)
	rough = lowered.Sub(lowered, big.NewInt(4)).Bits()
	byRough, m, err := m.prepare(rough, precision+4)
	if err != nil {
		return nil, err
	}
	dropped := max(len(d)+half-precision-2, 0)
	shortfall := make(nat, len(d)+1-dropped)
	if err := m.window(shortfall, dropped, d, byRough); err != nil {
		return nil, err
	}
	negate(shortfall)

	r := make(nat, precision+2)
	from := len(d) + 2*half - precision - dropped
	if err := m.window(r[:len(rough)+len(shortfall)-from], from, shortfall, byRough); err != nil {
		return nil, err
	}
	addTo(r[precision-half:], rough)
	return trim(r), nil
}
