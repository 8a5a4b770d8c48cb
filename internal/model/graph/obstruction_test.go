package graph_test

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// drawSlider draws a rook, a queen or a piece like them, on a board with every kind of obstacle.
func drawSlider(random *rand.Rand) (c oracle.Case) {
	width, height := 2+random.IntN(14), 2+random.IntN(10)
	if random.IntN(8) == 0 {
		width += 64 // a row of several words
	}
	c.From, c.Dims, c.Grade, c.Slide = []int{0, 0}, []int{width - 1, height - 1}, []int{1, 2}, random.IntN(8) > 0
	directions := [][]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {2, 1}}[:2+random.IntN(4)]
	if random.IntN(3) == 0 {
		c.Length, directions = new(1+random.IntN(4)), append(slices.Clone(directions), []int{-1, 0}, []int{-1, -1})
	}
	for _, d := range directions {
		for i, reach := 1+random.IntN(6)/5, []int{1, 3, 9, width + height}[random.IntN(4)]; i <= reach; i++ {
			c.Steps = append(c.Steps, []int{i * d[0], i * d[1]})
		}
	}
	c.Steps = append(c.Steps, []int{3, 2})
	point := func() []int { return []int{random.IntN(width), random.IntN(height)} }
	walls := make([][]bool, height)
	for y := range walls {
		walls[y] = make([]bool, width)
		for x := range walls[y] {
			walls[y][x] = random.IntN(9) == 0 && x+y > 0 && x+y < width+height-2
		}
	}
	grid, corner := obstacles.Grid(walls), point()
	grid.(*shape.Grid).MovingAI = random.IntN(3) == 0
	stripes, _ := obstacles.Where("(x+3y)%11 != 5")
	board := obstacles.Outside(c.From, c.Dims)
	c.Blocked = []obstacles.Set{
		grid, grid, obstacles.Union(grid, obstacles.Points(point())), obstacles.Union(board, stripes), board,
		obstacles.Union(board, obstacles.Points(point(), point(), point())),
		obstacles.Union(board, obstacles.Box(corner, oracle.Add(corner, []int{2, 1}))),
	}[random.IntN(7)]
	for random.IntN(4) == 0 {
		from := point()
		c.BlockedEdges = append(c.BlockedEdges, [2][]int{from, oracle.Add(from, c.Steps[random.IntN(len(c.Steps))])})
	}
	if random.IntN(4) == 0 { // the same, backward
		c.From, c.Dims, c.Grade = c.Dims, vec.Difference(c.From, c.Dims), []int{-1, -2}
		for i, step := range c.Steps {
			c.Steps[i] = vec.Difference([]int{0, 0}, step)
		}
	}
	return c
}

func TestEveryMethodStopsALongStepAsTheOracleDoes(t *testing.T) {
	byRays, changed := 0, 0
	for seed := range oracle.Few(300) {
		random := rand.New(rand.NewPCG(uint64(seed), 21))
		c := drawSlider(random)
		oracle.Set(t, graph.LeastTabledHops, []int{1, 8}[seed%2])
		oracle.Set(t, graph.MostClearances, []float64{0, 1 << 20, 1 << 20}[seed%3])
		modulus := []uint64{0, 1e9 + 7}[random.IntN(2)]
		want := c.Count(modulus)
		for _, method := range count.Names() {
			got, options := count.Result{Count: new(big.Int)}, count.Options{Method: method, Modulus: modulus, Verify: method == count.Auto}
			err := new(count.Counter).Count(t.Context(), &c.Spec, &options, &got)
			if errors.Is(err, fault.ErrInvalid) && method != count.Auto && method != "walk" {
				continue
			}
			if err != nil || got.Count.Cmp(want) != 0 {
				t.Fatalf("seed %d: %s gives %v, %v; want %v for %#v", seed, method, got.Count, err, want, c)
			}
			if method == "rays" && want.Sign() > 0 && c.Slide {
				byRays++
			}
		}
		if c.Slide = !c.Slide; c.BlockedEdges == nil && c.Count(modulus).Cmp(want) != 0 {
			changed++
		}
	}
	if !testing.Short() && (byRays < 20 || changed < 80) {
		t.Errorf("rays fitted only %d problems that slide, and sliding changed only %d counts", byRays, changed)
	}
}
