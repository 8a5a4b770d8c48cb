package bignum

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/work"
)

// This file has the short forms of a long number: its count of digits, its logarithm and its leading digits.

// logError bounds the absolute error of roughLog10 several times over; that error is a few
// roundings of numbers near 1. A result this close to a boundary is settled exactly.
// Raising it sends more numbers the slow way, and lowering it below the true error gives
// wrong digits.
const logError = 4e-15

// roughLog10 returns log10 of a trimmed, positive n as whole + part, with 0 ≤ part < 1.4.
//
// With n = m·2^e and 1 ≤ m < 2, that is e·log10(2) + log10(m). The first term is taken in
// 128-bit fixed point, so the error doesn't grow with the length of n.
func roughLog10(n nat) (whole int, part float64) {
	const log10Of2High, log10Of2Low = 0x4d104d427de7fbcc, 0x47c4acd605be48bc // times 2^128
	zeros := bits.LeadingZeros(uint(n[len(n)-1]))
	top := uint64(n[len(n)-1]) << zeros
	if len(n) > 1 {
		top |= uint64(n[len(n)-2]) >> (wordBits - zeros)
	}
	exponent := uint64(len(n)*wordBits - zeros - 1)
	integer, fraction := bits.Mul64(exponent, log10Of2High)
	below, _ := bits.Mul64(exponent, log10Of2Low)
	fraction, carry := bits.Add64(fraction, below, 0)
	return int(integer + carry), float64(fraction)*0x1p-64 + math.Log(float64(top)*0x1p-63)*math.Log10E
}

// Digits returns the number of decimal digits of n, without its sign; 0 has one.
// It does not advance the meter.
func Digits(job work.Job, n *big.Int) (int, error) {
	if n.Sign() == 0 {
		return 1, nil
	}
	whole, part := roughLog10(n.Bits())
	nearest := math.Round(part)
	if math.Abs(part-nearest) > logError {
		return whole + int(part) + 1, nil
	}
	// n is too near 10^k for the logarithm to tell. It is at least 10^k exactly when
	// ⌊n/2^k⌋ is at least 5^k, which is only 7/10 as long.
	k := whole + int(nearest)
	five, err := raise(job, big.NewInt(5), k)
	if err != nil {
		return 0, err
	}
	if new(big.Int).Rsh(asInt(n.Bits()), uint(k)).Cmp(five) >= 0 {
		k++
	}
	return k, nil
}

// logScale is 10 to the number of decimals in a logarithm.
const logScale = 1_000_000_000_000

// Log10 returns the decimal logarithm of n ≥ 0, correctly rounded to 12 decimals.
// That of 0 is "-inf".
func Log10(n *big.Int) string {
	if n.Sign() == 0 {
		return "-inf"
	}
	return Log10OfFraction(n, big.NewInt(1))
}

// Log10OfFraction is Log10 for over/under, which is above 0.
func Log10OfFraction(over, under *big.Int) string {
	whole, part := roughLog10(over.Bits())
	wholeUnder, partUnder := roughLog10(under.Bits())
	scaled := (part - partUnder) * logScale
	if math.Abs(scaled-math.Round(scaled)) > 0.5-2*logError*logScale {
		return slowLog10(over, under)
	}
	log := big.NewInt(int64(whole - wholeUnder))
	log.Mul(log, big.NewInt(logScale)).Add(log, big.NewInt(int64(math.Round(scaled))))
	return new(big.Rat).SetFrac(log, big.NewInt(logScale)).FloatString(12)
}

// slowLog10 is Log10OfFraction for a logarithm that may be near the boundary between two results.
//
// It works in fixed point, and doubles the precision until both ends of the error's range
// round the same way (Ziv's strategy). That must happen, because the logarithm of a fraction is
// whole or irrational, and so never a tie.
func slowLog10(over, under *big.Int) string {
	for precision := 128; ; precision *= 2 {
		// In units of the last bit, a logarithm is out by less than 2^32 times its number's
		// length, mostly from multiplying ln 2 by that. Scaling by logScale < 2^40 leaves the
		// error under 2^128.
		const doubtfulBits = 128
		fractionBits := precision + doubtfulBits
		one := new(big.Int).Lsh(big.NewInt(1), uint(fractionBits))
		ln2 := logOfRatio(big.NewInt(2), big.NewInt(1), uint(fractionBits))
		ln10 := logOfRatio(big.NewInt(10), big.NewInt(8), uint(fractionBits))
		ln10.Add(ln10, new(big.Int).Mul(ln2, big.NewInt(3)))
		ln := func(n *big.Int) *big.Int {
			exponent := n.BitLen() - 1
			mantissa := new(big.Int).Rsh(n, uint(max(exponent-fractionBits, 0)))
			log := logOfRatio(mantissa.Lsh(mantissa, uint(max(fractionBits-exponent, 0))), one, uint(fractionBits))
			return log.Add(log, new(big.Int).Mul(ln2, big.NewInt(int64(exponent))))
		}
		log := new(big.Int).Sub(ln(over), ln(under))
		log.Mul(log, big.NewInt(logScale)).Lsh(log, uint(fractionBits)).Quo(log, ln10)
		log.Add(log, new(big.Int).Rsh(one, 1))

		doubt := new(big.Int).Lsh(big.NewInt(1), doubtfulBits)
		low, high := new(big.Int).Sub(log, doubt), new(big.Int).Add(log, doubt)
		if low.Rsh(low, uint(fractionBits)).Cmp(high.Rsh(high, uint(fractionBits))) == 0 {
			return new(big.Rat).SetFrac(low, big.NewInt(logScale)).FloatString(12)
		}
	}
}

// logOfRatio returns 2^fractionBits·ln(a/b), for b ≤ a ≤ 2b. It sums the series
// 2·(t + t³/3 + t⁵/5 + ⋯) with t = (a−b)/(a+b), and each term adds a few units of error.
func logOfRatio(a, b *big.Int, fractionBits uint) *big.Int {
	term := new(big.Int).Sub(a, b)
	term.Lsh(term, fractionBits).Quo(term, new(big.Int).Add(a, b))
	square := new(big.Int).Mul(term, term)
	square.Rsh(square, fractionBits)
	sum, share := new(big.Int), new(big.Int)
	for k := int64(1); term.Sign() > 0; k += 2 {
		sum.Add(sum, share.Quo(term, big.NewInt(k)))
		term.Mul(term, square).Rsh(term, fractionBits)
	}
	return sum.Lsh(sum, 1)
}

// Log2 returns about log₂|n|, or 0 for 0.
func Log2(n *big.Int) float64 {
	if n.Sign() == 0 {
		return 0
	}
	whole, part := roughLog10(n.Bits())
	return (float64(whole) + part) * math.Log2(10)
}

// Scientific writes a fraction with so many digits, rounded half to even, as in -3.125e-01.
func Scientific(job work.Job, f *big.Rat, digits int) (string, error) {
	if f.Sign() == 0 {
		return fmt.Sprintf("%.*e", digits-1, 0.0), nil
	}
	// Divide to a few more digits than are wanted, since the logarithms may be a little out.
	shift := digits + 2 - int(math.Floor((Log2(f.Num())-Log2(f.Denom()))*math.Log10(2)))
	ten, err := NewScale(job, []Power{{big.NewInt(10), shift}})
	if err != nil {
		return "", err
	}
	over, overErr := Mul(job, new(big.Int).Abs(f.Num()), ten.over)
	under, underErr := Mul(job, f.Denom(), ten.under)
	if err := cmp.Or(overErr, underErr); err != nil {
		return "", err
	}
	quotient, inexact := over.QuoRem(over, under, new(big.Int))
	text := quotient.String()
	kept, _ := new(big.Int).SetString(text[:digits], 10)
	dropped := strings.TrimRight(text[digits:]+strconv.Itoa(inexact.Sign()), "0")
	if dropped > "5" || dropped == "5" && kept.Bit(0) == 1 {
		kept.Add(kept, big.NewInt(1))
	}
	rounded, sign := kept.String(), strings.Repeat("-", max(-f.Sign(), 0))
	return fmt.Sprintf("%s%s.%se%+03d", sign, rounded[:1], rounded[1:digits], len(text)-1-shift+len(rounded)-digits), nil
}
