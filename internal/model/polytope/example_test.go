package polytope

import (
	"fmt"
	"math/big"
)

func Example() {
	fence := func(x, y, most int64) Fence {
		return NewFence([]*big.Int{big.NewInt(x), big.NewInt(y)}, big.NewInt(most))
	}
	p := New(Box{[]int{0, 0}, []int{4, 4}}, []Fence{fence(-1, 1, 0), fence(1, 1, 4)})
	fmt.Println(p.Span([]int{3, 0}))
	fmt.Println(p.Measure(2))
	fmt.Println(p.Box)
	fmt.Println(fence(2, 4, 7))
	// Output:
	// 0 1
	// 3 1
	// {[0 0] [4 4]}
	// {[{0 1} {1 2}] 3}
}
