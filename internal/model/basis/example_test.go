package basis

import (
	"context"
	"fmt"
)

func printVectors(name string, vectors ...Vector) {
	fmt.Print(name)
	for _, v := range vectors {
		fmt.Print(" ", v.Pointers())
	}
	fmt.Println()
}

func Example() {
	ctx := context.Background()
	steps := [][]int{{1, 1}, {1, -1}}
	grade, _ := Grade(ctx, steps)
	printVectors("grade", grade)
	lattice, _ := NewLattice(ctx, steps)
	printVectors("basis", lattice.Basis...)
	printVectors("steps", lattice.Coords...)
	normals, _ := Cone([][]int{{1, 1}, {1, 0}})
	printVectors("cone", normals...)
	solver, _ := NewSolver(ctx, steps)
	times, _ := solver.Solve([]int{6, 2})
	printVectors("times", times)
	// Output:
	// grade [1 0]
	// basis [1 -1] [0 2]
	// steps [1 1] [1 0]
	// cone [0 1] [1 -1]
	// times [4 2]
}

func ExampleLattice() {
	lattice, _ := NewLattice(context.Background(), [][]int{{1, 0, 0}, {1, 1, 10}, {1, 1, 11}, {1, 0, 1}})
	printVectors("Basis", lattice.Basis...)
	printVectors("Coords", lattice.Coords...)
	// Output:
	// Basis [1 0 0] [0 1 10] [0 0 1]
	// Coords [1 0 0] [1 1 0] [1 1 1] [1 0 1]
}
