// Package bignum does the arithmetic on huge integers that math/big is too slow
// for: products, multinomials and decimal text. Long calls can be cancelled.
// Results never share memory with arguments, which are never changed.
package bignum

import "github.com/latticepath/latticepath/internal/num/ntt"

// tuning holds the measured points at which one method overtakes another. No
// result depends on them.
type tuning struct {
	transformWords int     // a shorter factor goes to math/big
	reusedWords    int     // likewise, for a factor whose transform is used again
	decimalWords   int     // a shorter number is printed by math/big
	leafDigits     int     // the most digits that are taken from a fraction word by word
	directBits     float64 // a multinomial with a shorter numerator is built a step at a time
	thinRatio      int     // a total this many times the smaller parts is not sieved up to
	parallelWords  int     // a shorter product has one thread
}

var (
	vectorTuning = tuning{
		transformWords: 60, reusedWords: 32, decimalWords: 100, leafDigits: 1600,
		directBits: 1600, thinRatio: 32, parallelWords: 1 << 14,
	}
	portableTuning = tuning{
		transformWords: 3000, reusedWords: 1000, decimalWords: 20000, leafDigits: 1600,
		directBits: 1600, thinRatio: 32, parallelWords: 1 << 13,
	}
)

func tuned() *tuning {
	if ntt.Accelerated() {
		return &vectorTuning
	}
	return &portableTuning
}
