package modular

import (
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Multinomial returns (Σparts)!/Πparts! mod m, for parts ≥ 0 whose sum may pass 2^64.
func Multinomial(job work.Job, parts []int, m uint64) (uint64, error) {
	if exact, fits := wordMultinomial(parts); fits {
		return exact % m, job.Advance(1)
	}
	var room [8]int
	return multinomialQuotient(room[:0], parts).mod(job, m)
}

// MultinomialCost estimates Multinomial.
func MultinomialCost(parts []int, m uint64, threads int) work.Cost {
	if _, fits := wordMultinomial(parts); fits {
		return work.Cost{Seconds: wordMultinomialSeconds}
	}
	var room [8]int
	return multinomialQuotient(room[:0], parts).cost(m, threads)
}

func multinomialQuotient(room, parts []int) quotient {
	room = append(room, parts...)
	slices.Sort(room)
	return quotient{top: sumOf(parts), bottoms: room}
}

const wordMultinomialSeconds = 60e-9

// wordMultinomial returns the multinomial itself if it fits a word. Every step
// at least doubles it, so a failure is quick.
func wordMultinomial(parts []int) (product uint64, fits bool) {
	product = 1
	var sum uint64
	for _, part := range parts {
		smaller, larger := min(sum, uint64(part)), max(sum, uint64(part))
		if sum += uint64(part); smaller >= 64 || sum < larger {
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

// Tableaux returns the number of standard Young tableaux mod m, for weakly
// decreasing row lengths ≥ 0.
func Tableaux(job work.Job, rows []int, m uint64) (uint64, error) {
	return tableauxQuotient(rows).mod(job, m)
}

// TableauxCost estimates Tableaux.
func TableauxCost(rows []int, m uint64, threads int) work.Cost {
	return tableauxQuotient(rows).cost(m, threads)
}

// tableauxQuotient is the hook-length formula, n!·Π(hᵢ−hⱼ)/Πhᵢ!, where h are
// the hooks of the first column.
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
