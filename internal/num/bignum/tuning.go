package bignum

import "github.com/latticepath/latticepath/internal/num/ntt"

// A tuning holds the sizes at which one algorithm overtakes another. They affect only the
// speed: the tests force them to both extremes and expect the same results. To measure one
// again, vary it under the benchmark that its comment names.
type tuning struct {
	// A product goes to math/big if its shorter factor has fewer words (BenchmarkMul).
	transformWords int
	// reusedWords is the same for a factor whose spectrum serves many products, so that the
	// transform pays sooner (BenchmarkAppendDecimal).
	reusedWords int
	// A number of fewer words is printed by math/big (BenchmarkAppendDecimal).
	decimalWords int
	// tipDigits is the most digits in a tip of the decimal tree. Doubling it saves a tier, and
	// doubles the time in the tips (BenchmarkAppendDecimal).
	tipDigits int
	// A multinomial whose numerator has fewer bits is left to directMultinomial, which needs
	// no primes but takes quadratic time (BenchmarkMultinomial).
	directBits float64
	// A multinomial is left to factorThin if its total is over thinRatio times the sum of all
	// the parts but the largest (BenchmarkMultinomial).
	thinRatio int
	// A product of fewer words gets one thread, since more would cost more to start than they
	// save (BenchmarkMul, given more threads).
	parallelWords int
}

// The transform is several times slower without its assembly kernels, so it overtakes
// math/big much later, and gains from threads sooner.
var (
	vectorTuning = tuning{
		transformWords: 60, reusedWords: 32, decimalWords: 100, tipDigits: 1600,
		directBits: 1600, thinRatio: 32, parallelWords: 1 << 14,
	}
	portableTuning = tuning{
		transformWords: 3000, reusedWords: 1000, decimalWords: 20000, tipDigits: 1600,
		directBits: 1600, thinRatio: 32, parallelWords: 1 << 13,
	}
)

func tuned() *tuning {
	if ntt.Accelerated() {
		return &vectorTuning
	}
	return &portableTuning
}
