package bignum

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// logError bounds the error of roughLog10, several times over.
const logError = 4e-15

// roughLog10 returns log10 of a trimmed, positive n as whole + part, 0 ≤ part < 1.4.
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
	// n is very near 10^k, and reaches it just if n/2^k reaches 5^k.
	k := whole + int(nearest)
	var five nat
	err := withMultiplier(job, len(n.Bits())*7/10+2, func(m multiplier) (err error) {
		five, err = m.power(5, k)
		return err
	})
	if err != nil {
		return 0, err
	}
	if new(big.Int).Rsh(asInt(n.Bits()), uint(k)).Cmp(asInt(five)) >= 0 {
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
	whole, part := roughLog10(n.Bits())
	decimals := int(math.Round(part * logScale))
	if math.Abs(part*logScale-float64(decimals)) > 0.5-logError*logScale {
		whole, decimals = exactLog10(asInt(n.Bits()))
	}
	return fmt.Sprintf("%d.%012d", whole+decimals/logScale, decimals%logScale)
}

// exactLog10 raises the precision until the rounding is certain. That ends,
// because the logarithm of an integer is whole or irrational, and so never a tie.
func exactLog10(n *big.Int) (whole, decimals int) {
	exponent := n.BitLen() - 1
	for precision := 128; ; precision *= 2 {
		// The errors come to under 2^32·exponent units before scaling, and so
		// under 2^128 after it.
		const doubtfulBits = 128
		point := uint(precision + doubtfulBits)
		one := new(big.Int).Lsh(big.NewInt(1), point)
		mantissa := new(big.Int).Rsh(n, uint(max(exponent-int(point), 0)))
		mantissa.Lsh(mantissa, uint(max(int(point)-exponent, 0)))

		ln2 := logOfRatio(big.NewInt(2), big.NewInt(1), point)
		ln10 := logOfRatio(big.NewInt(10), big.NewInt(8), point)
		ln10.Add(ln10, new(big.Int).Mul(ln2, big.NewInt(3)))
		log := logOfRatio(mantissa, one, point)
		log.Add(log, new(big.Int).Mul(ln2, big.NewInt(int64(exponent))))
		log.Mul(log, big.NewInt(logScale)).Lsh(log, point).Quo(log, ln10)
		log.Add(log, new(big.Int).Rsh(one, 1))

		doubt := new(big.Int).Lsh(big.NewInt(1), doubtfulBits)
		low, high := new(big.Int).Sub(log, doubt), new(big.Int).Add(log, doubt)
		if low.Rsh(low, point).Cmp(high.Rsh(high, point)) == 0 {
			low.QuoRem(low, big.NewInt(logScale), high)
			return int(low.Int64()), int(high.Int64())
		}
	}
}

// logOfRatio returns 2^point·ln(a/b), for b ≤ a ≤ 2b, to within a few units a
// term of the series for 2·artanh((a−b)/(a+b)).
func logOfRatio(a, b *big.Int, point uint) *big.Int {
	term := new(big.Int).Sub(a, b)
	term.Lsh(term, point).Quo(term, new(big.Int).Add(a, b))
	square := new(big.Int).Mul(term, term)
	square.Rsh(square, point)
	sum, share := new(big.Int), new(big.Int)
	for k := int64(1); term.Sign() > 0; k += 2 {
		sum.Add(sum, share.Quo(term, big.NewInt(k)))
		term.Mul(term, square).Rsh(term, point)
	}
	return sum.Lsh(sum, 1)
}
