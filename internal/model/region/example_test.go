package region

import (
	"fmt"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

func Example() {
	condition, _ := expr.Parse("y <= x and x*y != 12")
	set := &shape.Union{Members: []shape.Set{
		&shape.Where{Expr: condition},
		&shape.Points{Axes: 2, Coords: []int{7, 1, 50, 50}},
	}}
	var r Region
	_ = r.Compile(set, polytope.Box{Lo: []int{0, 0}, Hi: []int{9, 9}})
	fmt.Println(r.Fences, r.Points, len(r.tests))

	// The diagonal from (8,0) meets the point (7,1), and x*y is 12 at (6,2).
	view := r.View(Frame{Origin: []int{0, 0}, Basis: [][]int{{1, 0}, {-1, 1}}}, Omit{})
	fmt.Printf("%05b\n", view.Mask(new(Scratch), []int{8, 0}, 5)[0])
	at := view.locate([]int{1, 1})
	fmt.Println(at.place, at.line == view.locate([]int{0, 2}).line)
	// Output:
	// [{[{0 -1} {1 1}] 0}] [7 1] 1
	// 00110
	// -1 true
}
