package modular

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Multinomial returns (Σparts)!/Πparts! mod m, and advances the meter by 1. The parts must
// not be negative; their sum may pass 2^64.
func Multinomial(job work.Job, parts []int, m uint64) (uint64, error) {
	if exact, fits := wordMultinomial(parts); fits {
		return exact % m, job.Advance(1)
	}
	var room [8]int
	return multinomialQuotient(room[:0], parts).mod(job, m)
}

// MultinomialCost estimates Multinomial.
func MultinomialCost(job work.Job, parts []int, m uint64) work.Cost {
	if _, fits := wordMultinomial(parts); fits {
		return work.Cost{Seconds: wordMultinomialSeconds}
	}
	var room [8]int
	return multinomialQuotient(room[:0], parts).cost(job, m)
}

// multinomialQuotient sorts a copy of parts in room, which can be on the caller's stack.
func multinomialQuotient(room, parts []int) quotient {
	room = append(room, parts...)
	slices.Sort(room)
	return quotient{top: sumOf(parts), bottoms: room}
}

// wordMultinomialSeconds is the time of a typical call of wordMultinomial.
const wordMultinomialSeconds = 60e-9

// wordMultinomial returns the multinomial itself, if it fits a word. It is a product of
// binomials, one for each part, and each is built a factor at a time. Every factor at least
// doubles the product, so there are at most 64 before it is done or fails.
func wordMultinomial(parts []int) (product uint64, fits bool) {
	product = 1
	var sum uint64
	for _, part := range parts {
		smaller, larger := min(sum, uint64(part)), max(sum, uint64(part))
		sum += uint64(part)
		if smaller >= 64 || sum < larger {
			return 0, false
		}
		for i := uint64(1); i <= smaller; i++ {
			hi, lo := bits.Mul64(product, larger+i)
			if hi >= i {
				return 0, false
			}
			product, _ = bits.Div64(hi, lo, i)
		}
	}
	return product, true
}

// Tableaux returns [bignum.Tableaux] mod m: the number of standard Young tableaux whose
// rows have the given lengths. Those must not be negative or rise.
// It advances the meter by 1.
func Tableaux(job work.Job, rows []int, m uint64) (uint64, error) {
	return tableauxQuotient(rows).mod(job, m)
}

// TableauxCost estimates Tableaux.
func TableauxCost(job work.Job, rows []int, m uint64) work.Cost {
	return tableauxQuotient(rows).cost(job, m)
}

// tableauxQuotient returns the hook-length formula, n!·Π(h_i − h_j)/Π h_i!, where h_i is
// the length of row i plus the number of rows after it that aren't empty.
func tableauxQuotient(rows []int) quotient {
	hooks := make([]int, 0, len(rows))
	for _, row := range slices.Backward(rows) {
		if row > 0 {
			hooks = append(hooks, row+len(hooks))
		}
	}
	if len(hooks) == 0 {
		hooks = append(hooks, 0)
	}
	return quotient{top: sumOf(rows), bottoms: hooks, differences: true}
}
