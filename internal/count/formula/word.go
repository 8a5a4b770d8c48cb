package formula

import (
	"math/bits"
	"sync"
)

// Word returns the multinomial of short sides, modulo modulus unless that is 0,
// or false if it doesn't fit a word. It allocates nothing.
func Word(sides []int, modulus uint64) (uint64, bool) {
	count, steps := uint64(1), uint64(0)
	for _, side := range sides {
		// Each side multiplies the count by a binomial. A division is slow, so it takes
		// as many factors at a time as a word is sure to hold.
		shorter := min(steps, uint64(side))
		steps += uint64(side)
		if count == 1 && steps < pascalRows {
			count = pascal()[steps][shorter]
			continue
		}
		for i := uint64(1); i <= shorter; {
			over, under := uint64(1), uint64(1)
			for ; i <= shorter && bits.Len64(over)+bits.Len64(steps) <= 64; i++ {
				over, under = over*(steps-shorter+i), under*i
			}
			hi, lo := bits.Mul64(count, over)
			if hi >= under { // the quotient would not fit
				return 0, false
			}
			count, _ = bits.Div64(hi, lo, under)
		}
	}
	if modulus != 0 {
		count %= modulus
	}
	return count, true
}

// pascalRows is how many rows of Pascal's triangle are kept. All their entries fit a word.
const pascalRows = 64

// pascal returns those rows, which hold the binomial C(n, k) at [n][k].
var pascal = sync.OnceValue(func() *[pascalRows][pascalRows]uint64 {
	rows := new([pascalRows][pascalRows]uint64)
	for n := range rows {
		rows[n][0] = 1
		for k := 1; k <= n; k++ {
			rows[n][k] = rows[n-1][k-1] + rows[n-1][k]
		}
	}
	return rows
})
