package obstacles_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/obstacles"
)

func ExampleWhere() {
	aboveDiagonal, err := obstacles.Where("y <= x")
	if err != nil {
		panic(err)
	}
	fmt.Println(aboveDiagonal.Contains([]int{3, 2}), aboveDiagonal.Contains([]int{2, 3}))

	_, err = obstacles.Where("y <= 1/2x")
	fmt.Println(err)
	// Output:
	// false true
	// column 6: "1/2x" could be read two ways; write "x/2" or "1/(2x)"
}

func TestWhereReportsWhatNoNumberOfAxesCouldMend(t *testing.T) {
	for _, text := range []string{"", "y<=", "x+y", "x/0<1", "x/y<1", "x^-1<1", "x<n", "x<x5", "x2000>0"} {
		if set, err := obstacles.Where(text); set != nil || !errors.Is(err, fault.ErrInvalid) {
			t.Errorf("Where(%q) = %v, %v", text, set, err)
		}
	}
	for _, text := range []string{"w>0", "x1<x1024", "min(*)>=0", "y<x4", "1<2"} {
		if _, err := obstacles.Where(text); err != nil {
			t.Errorf("Where(%q): %v", text, err)
		}
	}
}
