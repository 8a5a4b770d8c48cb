package shape

import (
	"sync"
	"testing"

	"github.com/latticepath/latticepath/internal/model/expr"
)

func TestWhereServesAnyNumberOfAxesAtOnce(t *testing.T) {
	parsed, err := expr.Parse("sum(*) <= n and y >= 0")
	if err != nil {
		t.Fatal(err)
	}
	where := &Where{Expr: parsed, Vars: expr.Vars{N: 4, HasN: true}}
	var group sync.WaitGroup
	for _, test := range []struct {
		p       []int
		blocked bool
	}{
		{[]int{2, 2}, false}, {[]int{2, 3}, true}, {[]int{1, 1, 2}, false}, {[]int{1, 1, 3}, true},
		{[]int{9}, false}, {[]int{9, 9, 9, 9, 9}, false}, // neither has an axis y
	} {
		group.Go(func() {
			if got := where.Contains(test.p); got != test.blocked {
				t.Errorf("Contains(%v) = %v", test.p, got)
			}
		})
	}
	group.Wait()
}
