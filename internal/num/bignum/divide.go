package bignum

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
)

// plainDivisionBits is the length of quotient and divisor up to which math/big divides as
// quickly as divide. Above it Mul gains; far below it, the recursion would be all
// overhead.
const plainDivisionBits = 1 << 14

// Divide returns ⌊x/d⌋ and x mod d for x ≥ 0 and d > 0. Unlike math/big's division it can be
// cancelled, and multiplies by Mul.
func Divide(job work.Job, x, d *big.Int) (quotient, rest *big.Int, err error) {
	return divide(job, x, d, plainDivisionBits)
}

// divide shrinks the division in two ways by turns, until it is within plainBits. If d is
// longer than the quotient, its low bits hardly matter and are dropped. Otherwise the
// quotient is found in halves, as in long division with two digits.
func divide(job work.Job, x, d *big.Int, plainBits int) (quotient, rest *big.Int, err error) {
	// d keeps this many more bits than the quotient has. With fewer, the rough quotient
	// could need more than one correction.
	const guardBits = 8
	quotientBits := x.BitLen() - d.BitLen()
	if quotientBits <= 0 || max(quotientBits, d.BitLen()-guardBits) <= plainBits {
		quotient, rest = new(big.Int).QuoRem(x, d, new(big.Int))
		return quotient, rest, job.Err()
	}
	if spare := d.BitLen() - quotientBits - guardBits; spare > 0 {
		// The leading bits give a quotient that is right or one too large.
		quotient, _, err = divide(job, new(big.Int).Rsh(x, uint(spare)), new(big.Int).Rsh(d, uint(spare)), plainBits)
		if err != nil {
			return nil, nil, err
		}
		rest, err = Mul(job, quotient, d)
		if err != nil {
			return nil, nil, err
		}
		for rest.Sub(x, rest); rest.Sign() < 0; rest.Add(rest, d) {
			quotient.Sub(quotient, big.NewInt(1))
		}
		return quotient, rest, nil
	}
	half := uint(quotientBits / 2)
	top := new(big.Int).Rsh(x, half)
	high, rest, err := divide(job, top, d, plainBits)
	if err != nil {
		return nil, nil, err
	}
	// top becomes high·d·2^half, the part of x that the high half accounts for.
	top.Sub(top, rest).Lsh(top, half)
	quotient, rest, err = divide(job, top.Sub(x, top), d, plainBits)
	if err != nil {
		return nil, nil, err
	}
	return quotient.Add(quotient, high.Lsh(high, half)), rest, nil
}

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
