// Package bignum does the arithmetic on huge integers that math/big is too slow
// for: products, multinomials and decimal text. Long calls can be cancelled.
// Results never share memory with arguments, which are never changed.
package bignum

import "github.com/latticepath/latticepath/internal/ntt"

// tuning holds the measured points at which one method overtakes another. No
// result depends on them.
type tuning struct {
	transformWords int     // a shorter factor goes to math/big
	reusedWords    int     // likewise, for a factor whose transform is used again
	decimalWords   int     // a shorter number is printed by math/big
	leafDigits     int     // the most digits that are taken from a fraction word by word
	directBits     float64 // a smaller multinomial is built a factor at a time
	thinRatio      int     // a total this many times the smaller parts is not sieved up to
	parallelWords  int     // a shorter product has one thread
}

var (
	vectorTuning   = tuning{60, 32, 100, 1600, 400, 32, 1 << 14}
	portableTuning = tuning{3000, 1000, 8000, 1000, 400, 32, 1 << 13}
)

func tuned() *tuning {
	if ntt.Accelerated() {
		return &vectorTuning
	}
	return &portableTuning
}
