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
