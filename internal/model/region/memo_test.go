package region

import (
	"math/rand/v2"
	"testing"
)

func TestAMemoGivesItsFunctionsValuesAndEvaluatesEachAboutOnce(t *testing.T) {
	defer func(bytes int) { MemoBytes = bytes }(MemoBytes)
	for _, MemoBytes = range []int{0, 2000, 1 << 20} {
		var memo Memo[int, int64]
		random, directions := rand.New(rand.NewPCG(1, 2)), [][]int{{0, 1}, {-2, 1}, {3, -3}}
		asked, evaluated := 0, 0
		for range 5000 {
			function, n := random.IntN(3), 1+random.IntN(40)
			direction, p := directions[function], []int{random.IntN(9) - 4, random.IntN(31) - 15}
			valueAt := func(p []int, i int) int64 {
				return int64(1e6*function + 1e3*(p[0]+i*direction[0]) + p[1] + i*direction[1])
			}
			values := memo.Row(function, p, direction, n, func(p []int, values []int64) {
				for i := range values {
					values[i] = valueAt(p, i)
				}
				evaluated += len(values)
				clear(p)
			})
			for i := range n {
				if values[i] != valueAt(p, i) {
					t.Fatalf("with %d bytes, value %d from %v along %v is %d", MemoBytes, i, p, direction, values[i])
				}
			}
			asked += n
		}
		if memo.held > MemoBytes || MemoBytes == 1<<20 && evaluated > asked/4 {
			t.Errorf("a memo of %d bytes holds %d, and evaluated %d of %d values", MemoBytes, memo.held, evaluated, asked)
		}
	}
}
