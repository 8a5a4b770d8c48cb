package lattice_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// Paths and Table reuse what they yield, so copy whatever must outlive its turn.
func Example() {
	ctx, p := context.Background(), lattice.Problem{To: []int{2, 2}, Blocked: obstacles.Points([]int{1, 1})}
	fmt.Println(lattice.Count(ctx, p))

	var paths []lattice.Path
	for path, err := range lattice.Paths(ctx, p) {
		if err != nil {
			log.Fatal(err)
		}
		paths = append(paths, path.Clone()) // without Clone, the next path would overwrite this one
	}
	fmt.Println(paths)

	var points [][]int
	var ways []*big.Int
	for cell, err := range lattice.Table(ctx, p) {
		if err != nil {
			log.Fatal(err)
		}
		if cell.Point[0] == 2 { // the next cell will overwrite both the slice and the number
			points, ways = append(points, slices.Clone(cell.Point)), append(ways, new(big.Int).Set(cell.FromStart))
		}
	}
	fmt.Println(points, ways)
	// Output:
	// 2 <nil>
	// [RRDD DDRR]
	// [[2 0] [2 1] [2 2]] [1 1 2]
}

func ExampleMapProblem() {
	lake, err := obstacles.ReadMap(strings.NewReader("SFFF\nFHFH\nFFGH\n"), obstacles.MapOptions{Walls: "H", Markers: "SG"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lattice.Count(context.Background(), lattice.MapProblem(lake)))
	// Output: 2 <nil>
}

func ExampleCount() {
	p := lattice.Problem{Dims: []int{6, 6}, Blocked: obstacles.Horse(3, 3)}
	fmt.Println(lattice.Count(context.Background(), p))
	// Output: 6 <nil>
}

func ExampleCountMod() {
	p := lattice.Problem{Dims: []int{1000, 1000}}
	fmt.Println(lattice.CountMod(context.Background(), p, 1_000_000_007))
	// Output: 72475738 <nil>
}

// Walks of a king that stay in the quarter plane.
func ExampleNamedSteps() {
	steps, err := lattice.NamedSteps("king", []int{1, 1})
	if err != nil {
		log.Fatal(err)
	}
	quarter, err := obstacles.Where("x >= 0 and y >= 0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lattice.Count(context.Background(), lattice.Problem{FreeEnd: true, Length: new(8), Steps: steps, Blocked: quarter}))
	// Output: 1564080 <nil>
}

func ExampleResourceError() {
	p := lattice.Problem{Dims: []int{300, 300, 300}, Blocked: obstacles.Random(0.1, 7)}
	_, err := lattice.Count(context.Background(), p, lattice.WithMaxMemory(4<<20))
	if over, ok := errors.AsType[*lattice.ResourceError](err); ok {
		fmt.Println(over.Resource, over.ModFits)
	}
	// Output: memory true
}

func ExampleSequence() {
	horse := obstacles.Horse(3, 3)
	squares := func(yield func(lattice.Problem) bool) {
		for n := 6; n <= 8; n++ {
			if !yield(lattice.Problem{Dims: []int{n, n}, Blocked: horse}) {
				return
			}
		}
	}
	for result, err := range lattice.Sequence(context.Background(), squares) {
		fmt.Println(result.Count, err)
	}
	// Output:
	// 6 <nil>
	// 40 <nil>
	// 204 <nil>
}

func ExamplePaths() {
	for path, err := range lattice.Paths(context.Background(), lattice.Problem{Dims: []int{2, -1}}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path, path.Points())
	}
	// Output:
	// RRU [[0 0] [1 0] [2 0] [2 -1]]
	// RUR [[0 0] [1 0] [1 -1] [2 -1]]
	// URR [[0 0] [0 -1] [1 -1] [2 -1]]
}

func ExampleWritePaths() {
	p := lattice.Problem{Dims: []int{8, 4}}
	if err := lattice.WritePaths(context.Background(), os.Stdout, p, lattice.FormatArrows, lattice.WithMaxPaths(2)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// →→→→→→→→↓↓↓↓
	// →→→→→→→↓→↓↓↓
}

func ExampleIndex() {
	ctx := context.Background()
	index, err := lattice.NewIndex(ctx, lattice.Problem{Dims: []int{6, 6}, Blocked: obstacles.Horse(3, 3)})
	if err != nil {
		log.Fatal(err)
	}
	paths, err := index.Unrank(ctx, big.NewInt(2))
	fmt.Println(paths, err)
	fmt.Println(index.Rank(ctx, paths...))
	// Output:
	// [RRRDDRDRRDDD] <nil>
	// [2] <nil>
}

func ExampleTable() {
	for cell, err := range lattice.Table(context.Background(), lattice.Problem{Dims: []int{1, 1}}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(cell.Point, cell.FromStart, cell.ToTarget, cell.Through)
	}
	// Output:
	// [0 0] 1 2 2
	// [0 1] 1 1 1
	// [1 0] 1 1 1
	// [1 1] 2 1 2
}

func ExampleMerge() {
	ctx, p := context.Background(), lattice.Problem{Dims: []int{50, 50}}
	var shards []lattice.Shard
	for part := 1; part <= 3; part++ {
		shard, err := lattice.CountShard(ctx, p, part, 3)
		if err != nil {
			log.Fatal(err)
		}
		shards = append(shards, shard)
	}
	fmt.Println(lattice.Merge(ctx, shards))
	// Output: 100891344545564193334812497256 <nil>
}

func Example_cheapestPaths() {
	costs, _ := obstacles.NumberMap([][]int{{1, 3, 1}, {1, 5, 1}, {4, 2, 1}})
	p := lattice.MapProblem(costs)
	p.Stats, p.StatIs = []string{"^|.: cell"}, "min"
	result, _ := lattice.Solve(context.Background(), p)
	fmt.Println(result.Count, "path costs", result.Stat.RatString())
	// Output: 1 path costs 7
}
