package chain

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// This file solves a system exactly, by Dixon's p-adic lifting (1982). One solving modulo a prime p gives the last
// digit of every unknown in base p. What that leaves of the right sides is a multiple of p, and dividing it out gives
// the equations of the next digit. So the system is factored only once. With enough digits, just one fraction that is
// short enough has them, and Euclid's algorithm finds it.

// earlyDigits is how many digits are kept of every unknown, to see whether the fractions are as short as that.
const earlyDigits = 6

// digits returns how many are sure to be enough.
func (s *system) digits() int { return max(int((2*s.bits+2)/modular.PrimeBits)+1, earlyDigits) }

// solve returns the answer, modulo modulus unless that is 0. Finding all its digits would take so many seconds.
func (s *system) solve(job work.Job, modulus uint64, seconds float64) (method.Tally, error) {
	if modulus != 0 {
		f, err := s.factor(job, modulus)
		if err != nil {
			return method.Tally{}, err
		}
		if f != nil {
			x := make([]uint64, len(s.rows))
			x[0] = 1 % modulus
			f.solve(x)
			return method.TallyOf(new(big.Int).SetUint64(x[len(x)-1])), nil
		}
	}
	answer, err := s.solveExactly(job, seconds)
	if err != nil {
		return method.Tally{}, err
	}
	if modulus == 0 {
		return tallyOf(answer), nil
	}
	residue, err := method.Residue(answer, modulus, "the result")
	return method.TallyOf(new(big.Int).SetUint64(residue)), err
}

func (s *system) solveExactly(job work.Job, seconds float64) (_ *big.Rat, err error) {
	var f *factors
	for prime := uint64(1<<62 - 1); f == nil; prime -= 2 { // a pivot is a multiple of hardly any
		if modular.IsPrime(prime) {
			if f, err = s.factor(job.Part(0), prime); err != nil {
				return nil, err
			}
		}
	}
	l, last := newLifter(f), len(s.rows)-1
	var early [][]uint64
	var digits []uint64
	for len(digits) < s.digits() {
		x := l.next()
		if digits = append(digits, x[last]); len(digits) <= earlyDigits {
			early = append(early, slices.Clone(x))
		}
		if len(digits) == earlyDigits {
			if answer := f.shortAnswer(early); answer != nil {
				return answer, nil
			}
			err = job.Afford(work.Cost{Seconds: seconds})
		}
		if err := cmp.Or(err, job.Advance(1/float64(s.digits()))); err != nil {
			return nil, err
		}
	}
	number, power := fromDigits(digits, f.modulus)
	return reconstruct(job, number, power)
}

// A lifter gives the digits of the unknowns, from the lowest.
type lifter struct {
	*factors
	inverse uint64     // of the prime, modulo 2^64
	small   []int64    // the right side of each row that is small
	long    []*big.Int // and of each other
	x       []uint64
}

func newLifter(f *factors) *lifter {
	n := len(f.rows)
	inverse := uint64(bignum.InverseModWord(uint(f.modulus)))
	l := &lifter{f, inverse, make([]int64, n), make([]*big.Int, n), make([]uint64, n)}
	for i, r := range f.rows {
		if r.small == nil {
			l.long[i] = new(big.Int)
		}
	}
	l.small[0] = 1
	return l
}

// next returns the next digit of each unknown, which is valid until the next call.
func (l *lifter) next() []uint64 {
	prime := new(big.Int).SetUint64(l.modulus)
	var z, digit big.Int
	for i, side := range l.small {
		if l.x[i] = uint64(side%int64(l.modulus)+int64(l.modulus)) % l.modulus; l.long[i] != nil {
			l.x[i] = z.Mod(l.long[i], prime).Uint64()
		}
	}
	l.solve(l.x)
	for i, r := range l.rows {
		if side := l.long[i]; side != nil {
			for k, column := range r.columns {
				side.Sub(side, z.Mul(r.long[k], digit.SetUint64(l.x[column])))
			}
			side.Quo(side, prime)
			continue
		}
		// The quotient is exact and fits a word, so it is right to let the sum wrap round, and multiply by the inverse.
		side := uint64(l.small[i])
		for k, column := range r.columns {
			side -= uint64(r.small[k]) * l.x[column]
		}
		l.small[i] = int64(side * l.inverse)
	}
	return l.x
}

// shortAnswer returns the answer if some digits are enough for all the unknowns, as for a fair game, and otherwise nil.
// No bound says that they are, so it tries the fractions in every equation.
func (f *factors) shortAnswer(digits [][]uint64) *big.Rat {
	_, power := fromDigits(make([]uint64, len(digits)), f.modulus)
	half, base := new(big.Int).Rsh(power, 1), new(big.Int).SetUint64(f.modulus)
	var x, z, quotient big.Int
	// times returns an unknown times a number, as the residue that is nearest to 0. It is valid until the next call.
	times := func(i int, by *big.Int) *big.Int {
		x.SetInt64(0)
		for _, own := range slices.Backward(digits) {
			x.Add(z.Mul(&x, base), quotient.SetUint64(own[i]))
		}
		quotient.QuoRem(z.Add(z.Mul(&x, by), half), power, &x)
		return x.Sub(&x, half)
	}
	under := big.NewInt(1) // a common denominator
	for i := range f.rows {
		if x := times(i, under); x.BitLen() > power.BitLen()/2 {
			more, _ := reconstruct(work.New(context.Background()), x.Mod(x, power), power)
			if under.Mul(under, more.Denom()); under.BitLen() > power.BitLen()/2 {
				return nil
			}
		}
	}
	overs := make([]*big.Int, len(f.rows))
	for i := range overs {
		overs[i] = new(big.Int).Set(times(i, under))
	}
	sum := new(big.Int)
	for _, r := range f.rows[1:] {
		for k, column := range r.columns {
			sum.Add(sum, z.Mul(r.long[k], overs[column]))
		}
		if sum.Sign() != 0 {
			return nil
		}
	}
	return new(big.Rat).SetFrac(overs[len(overs)-1], under) // the first equation makes overs[0] equal to under
}

// fromDigits returns the number with some digits in a base, lowest first, and the base to the power of their count.
func fromDigits(digits []uint64, base uint64) (number, power *big.Int) {
	if len(digits) == 1 {
		return new(big.Int).SetUint64(digits[0]), new(big.Int).SetUint64(base)
	}
	low, lowPower := fromDigits(digits[:len(digits)/2], base)
	high, highPower := fromDigits(digits[len(digits)/2:], base)
	return low.Add(low, high.Mul(high, lowPower)), lowPower.Mul(lowPower, highPower)
}

// reconstruct returns the fraction that has a residue modulo m, if its two parts are below the square root of m/2. Each
// remainder of Euclid's algorithm is the residue times a cofactor, and the first that is so small is the numerator.
func reconstruct(job work.Job, residue, m *big.Int) (*big.Rat, error) {
	most := new(big.Int).Sqrt(new(big.Int).Rsh(m, 1))
	before, over := new(big.Int).Set(m), new(big.Int).Set(residue)
	earlier, under := new(big.Int), big.NewInt(1)
	var quotient, z big.Int
	for over.Cmp(most) > 0 {
		quotient.QuoRem(before, over, before)
		earlier.Sub(earlier, z.Mul(&quotient, under))
		before, over, earlier, under = over, before, under, earlier
		if err := job.Err(); err != nil {
			return nil, err
		}
	}
	return new(big.Rat).SetFrac(over, under), nil
}

// reconstructionSeconds estimates reconstruct, for a fraction whose parts have so many bits.
func reconstructionSeconds(bits float64) float64 { return 4e-11 * bits * bits }
