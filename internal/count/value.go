package count

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// This file is the arithmetic of results, which may be fractions or residues.

// totalOf adds up the rows of a tally, modulo modulus unless that is 0. With byValue, each row is
// multiplied by its value.
func totalOf(job work.Job, t method.Tally, byValue bool, modulus uint64) (result Result, _ error) {
	ways, powers := t.Sum(), t.Scale
	result.IsRounded = t.IsRounded
	if unit := cmp.Or(t.Best, t.Unit); byValue && unit != nil {
		if t.Best == nil {
			ways = t.Moment()
		}
		ways = new(big.Int).Mul(ways, unit.Num())
		powers = append(slices.Clip(powers), bignum.Power{Base: unit.Denom(), Exponent: -1})
		if divisor := unit.Denom(); modulus != 0 && !graph.HasInverse(divisor, modulus) {
			return result, graph.NoInverse("a value", divisor, modulus)
		}
	}
	switch {
	case modulus != 0:
		result.Count = new(big.Int).SetUint64(residueOfProduct(ways, powers, modulus))
	case len(powers) == 0 || ways.Sign() == 0:
		result.Count = ways
	default:
		value, err := bignum.Fraction(job, ways, powers)
		if err != nil {
			return result, err
		}
		result.set(value)
	}
	return result, nil
}

// set makes a fraction the result: as Count if it is whole.
func (r *Result) set(value *big.Rat) {
	r.Count, r.Fraction = nil, value
	if value.IsInt() {
		r.Count, r.Fraction = value.Num(), nil
	}
}

// terms returns the result's numerator and its denominator.
func (r *Result) terms() (over, under *big.Int) {
	if r.Fraction != nil {
		return r.Fraction.Num(), r.Fraction.Denom()
	}
	return r.Count, big.NewInt(1)
}

// reduce replaces the result by its residue.
func (r *Result) reduce(modulus uint64) error {
	residue, err := method.Residue(new(big.Rat).SetFrac(r.terms()), modulus, "the result")
	r.Count, r.Fraction = new(big.Int).SetUint64(residue), nil
	return err
}

var errZeroDivisor = errors.New("the count to divide by")

// divide divides the result by another.
func (r *Result) divide(job work.Job, by Result, o *Options) error {
	a, b := r.terms()
	c, d := by.terms()
	r.addChecker(by.VerifiedBy)
	r.IsRounded = r.IsRounded || by.IsRounded
	switch {
	case o.Modulus != 0 && !graph.HasInverse(c, o.Modulus):
		return fault.Invalidf("%w is %d modulo %d, which has no inverse; use another modulus, or none",
			errZeroDivisor, c, o.Modulus)
	case o.Modulus != 0:
		r.Count = new(big.Int).SetUint64(residueOfProduct(a, []bignum.Power{{Base: c, Exponent: -1}}, o.Modulus))
		return nil
	case c.Sign() == 0:
		return fault.Invalidf("%w is 0, so there is no %s", errZeroDivisor, o.Measure)
	}
	over, overErr := bignum.Mul(job, a, d)
	under, underErr := bignum.Mul(job, b, c)
	if err := cmp.Or(overErr, underErr); err != nil {
		return err
	}
	value, err := bignum.Abandonable(job, under.BitLen(), func() *big.Rat { return new(big.Rat).SetFrac(over, under) })
	if err == nil {
		r.set(value)
	}
	return err
}

// addChecker notes another method that checked a part of the result.
func (r *Result) addChecker(name string) {
	if r.VerifiedBy == "" {
		r.VerifiedBy = name
	} else if !strings.Contains(r.VerifiedBy, name) {
		r.VerifiedBy += " and " + name
	}
}

// finish writes the result's text if that is wanted, and checks its digits if the result was checked.
func (r *Result) finish(job work.Job, o *Options) error {
	if !o.Decimal {
		return nil
	}
	if r.Fraction == nil {
		return r.appendWhole(job, r.Count)
	}
	if err := r.appendWhole(job.Part(0.5), r.Fraction.Num()); err != nil {
		return err
	}
	r.Decimal = append(r.Decimal, '/')
	return r.appendWhole(job.Part(0.5), r.Fraction.Denom())
}

// appendDecimal is a variable so that a test can spoil the digits.
var appendDecimal = bignum.AppendDecimal

func (r *Result) appendWhole(job work.Job, n *big.Int) (err error) {
	start := len(r.Decimal)
	r.Decimal, err = appendDecimal(job, r.Decimal, n)
	if err != nil || r.VerifiedModulo == 0 {
		return err
	}
	digits, negative := bytes.CutPrefix(r.Decimal[start:], []byte("-"))
	want := residueOfProduct(new(big.Int).Abs(n), nil, r.VerifiedModulo)
	if negative != (n.Sign() < 0) || decimalResidue(digits, r.VerifiedModulo) != want {
		return fmt.Errorf("%w: its decimal digits don't agree with %s", ErrMismatch, r.VerifiedBy)
	}
	return nil
}

// residueOfProduct returns n times some powers, modulo m. The bases of negative powers have inverses.
func residueOfProduct(n *big.Int, powers []bignum.Power, m uint64) uint64 {
	residue := modular.Reduce(new(big.Int).Set(n), m).Uint64()
	for _, p := range powers {
		base := modular.Reduce(new(big.Int).Set(p.Base), m).Uint64()
		if p.Exponent < 0 {
			base = modular.Inverse(base, m)
		}
		residue = modular.Mul(residue, modular.Pow(base, uint64(max(p.Exponent, -p.Exponent)), m), m)
	}
	return residue
}

func decimalResidue(digits []byte, modulus uint64) uint64 {
	const group = 18 // digits that fit a word
	var residue uint64
	for chunk := range slices.Chunk(digits, group) {
		value, _ := strconv.ParseUint(string(chunk), 10, 64) // a chunk that isn't digits spoils the residue, as it should
		scale := uint64(1)
		for range chunk {
			scale *= 10
		}
		residue = modular.Add(modular.Mul(residue, scale%modulus, modulus), value%modulus, modulus)
	}
	return residue
}
