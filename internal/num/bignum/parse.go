package bignum

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
)

// plainParseDigits is the most digits that ParseDecimal gives to math/big, whose time is quadratic.
const plainParseDigits = 1 << 12

// ParseDecimal returns the value of a text that holds one or more decimal digits and nothing else.
// It does not advance the meter.
func ParseDecimal(job work.Job, digits string) (*big.Int, error) {
	if len(digits) <= plainParseDigits {
		n, _ := new(big.Int).SetString(digits, 10)
		return n, nil
	}
	// Read pieces from the right, and then join them in pairs: 123456 is 12·100² + (34·100 + 56).
	var pieces []*big.Int
	for end := len(digits); end > 0; end -= plainParseDigits {
		if err := job.Err(); err != nil {
			return nil, err
		}
		piece, _ := new(big.Int).SetString(digits[max(end-plainParseDigits, 0):end], 10)
		pieces = append(pieces, piece)
	}
	for base := new(big.Int).Exp(big.NewInt(10), big.NewInt(plainParseDigits), nil); ; {
		var err error
		if pieces, err = joinPairs(job, pieces, base); err != nil {
			return nil, err
		}
		if len(pieces) == 1 {
			return pieces[0], nil
		}
		if base, err = Mul(job, base, base); err != nil {
			return nil, err
		}
	}
}

// joinPairs turns a number's digits in some base, lowest first, into its digits in the square of that base.
func joinPairs(job work.Job, digits []*big.Int, base *big.Int) ([]*big.Int, error) {
	joined := make([]*big.Int, ceilDiv(len(digits), 2))
	err := job.Each(len(joined), func(_, i int) error {
		if joined[i] = digits[2*i]; 2*i+1 == len(digits) {
			return nil
		}
		high, err := Mul(job.WithThreads(job.Threads/len(joined)), digits[2*i+1], base)
		if err == nil {
			joined[i].Add(joined[i], high)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return joined, nil
}
