package sweep

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func countCase(job work.Job, c oracle.Case, modulus uint64) (*big.Int, error) {
	box, _ := c.Graph().Box()
	return planCount(job, box, modulus).Run(job)
}

func checkCount(t *rapid.T, c oracle.Case) {
	modulus := oracle.Moduli.Draw(t, "modulus")
	got, err := countCase(oracle.Job(oracle.Threads.Draw(t, "threads")), c, modulus)
	if want := c.Count(modulus); err != nil || got.Cmp(want) != 0 {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
}

func drawTiles(t *rapid.T) {
	oracle.Set(t, &smallCells, 0)
	oracle.Set(t, &pipelineWords, 0)
	oracle.Set(t, &shortRowWords, rapid.SampledFrom([]int{0, shortRowWords}).Draw(t, "short rows"))
	oracle.Set(t, &groupLevels, rapid.SampledFrom([]int{1, 3, groupLevels, 300}).Draw(t, "levels in a group"))
	oracle.Set(t, &nearBytes, rapid.SampledFrom([]int{0, 1 << 10, nearBytes}).Draw(t, "near bytes"))
	oracle.Set(t, &farBytes, rapid.SampledFrom([]int{0, farBytes}).Draw(t, "far bytes"))
}

func TestSmallBoxesAgreeWithTheDP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkCount(t, rapid.OneOf(oracle.Boxes(60, oracle.Any), oracle.Boxes(4000, oracle.Any)).Draw(t, "case"))
	})
}

func TestPassesAgreeWithTheDP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		drawTiles(t)
		checkCount(t, rapid.OneOf(oracle.Boxes(60, oracle.Any), oracle.Boxes(8000, oracle.Any)).Draw(t, "case"))
	})
}

// Numbers as long as these are too slow for the oracle, so the plain tiles stand in for it.
func TestCascadesAgreeWithTiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := oracle.Boxes(200_000, oracle.Any).Filter(func(c oracle.Case) bool { return len(c.Dims) == 2 }).Draw(t, "case")
		oracle.Set(t, &cascadeCells, 1<<30)
		want, _ := countCase(oracle.Job(2), c, 0)
		drawTiles(t)
		cascadeCells = rapid.SampledFrom([]int{0, 96}).Draw(t, "span")
		if got, err := countCase(oracle.Job(oracle.Threads.Draw(t, "threads")), c, 0); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

// These have many epochs, moving windows and cells of many vectors.
func TestLongSweepsAgreeWithTheDP(t *testing.T) {
	band, _ := obstacles.Where("-40 <= x-y <= 25")
	tube, _ := obstacles.Where("max(*)-min(*) <= 3")
	walls := make([][]bool, 1101)
	for y := range walls {
		walls[y] = make([]bool, 1201)
		for x := range walls[y] {
			walls[y][x] = (x*x+31*y*y+x*y)%23 == 7
		}
	}
	wide, _ := obstacles.Where("-20 <= x-y <= 120")
	usualSpan := cascadeCells
	var scatter [][]int
	for i := range 3000 {
		scatter = append(scatter, []int{5 + i*7919%590, 5 + i*104729%547})
	}
	for name, spec := range map[string]problem.Spec{
		"band":      {From: []int{0, 0}, Dims: []int{1300, 1310}, Blocked: obstacles.Union(band, obstacles.Horse(700, 705))},
		"tube":      {From: []int{0, 0, 0}, Dims: []int{300, 301, 302}, Blocked: tube},
		"map":       {From: []int{0, 0}, Dims: []int{1200, 1100}, Blocked: obstacles.Union(wide, obstacles.Grid(walls))},
		"map, back": {From: []int{1200, 1100}, Dims: []int{-1200, -1100}, Blocked: obstacles.Union(wide, obstacles.Grid(walls))},
		"mixed":     {From: []int{0, 0}, Dims: []int{600, 560}, Blocked: obstacles.Union(obstacles.Points(scatter...), obstacles.Box([]int{300, 200}, []int{340, 260}), obstacles.Random(0.03, 2, []int{0, 0}, []int{600, 560}))},
		"thin":      {From: []int{0, 0}, Dims: []int{-5, 6000}, Blocked: obstacles.Horse(-1, 4000)},
	} {
		c := oracle.Case{Spec: spec, Grade: spec.Dims}
		want := c.Count(0)
		if want.Sign() == 0 {
			t.Fatalf("%s has no paths, so it tests nothing", name)
		}
		for threads, span := range map[int]int{1: usualSpan, 2: 1 << 30, 6: 0, 7: 40} {
			oracle.Set(t, &cascadeCells, span)
			oracle.Set(t, &pipelineWords, 0)
			for _, modulus := range []uint64{0, 1e9 + 7, 1<<63 - 1} {
				got, err := countCase(oracle.Job(threads), c, modulus)
				if err != nil || got.Cmp(cells.For(modulus, 2).Reduce(new(big.Int).Set(want))) != 0 {
					t.Errorf("%s on %d threads modulo %d: got %v, %v", name, threads, modulus, got, err)
				}
			}
		}
	}
}

// An open board makes every number as large as its bound allows.
func TestOpenBoardsAtEveryWidth(t *testing.T) {
	for _, small := range []int{0, smallCells} {
		oracle.Set(t, &smallCells, small)
		for _, n := range []int{32, 33, 34, 35, 66, 67, 68, 69, 116, 117, 130, 131, 132, 900, 901, 1500} {
			c := oracle.Case{Spec: problem.Spec{Dims: []int{n, n}}}
			got, err := countCase(oracle.Job(2), c, 0)
			if want := new(big.Int).Binomial(int64(2*n), int64(n)); err != nil || got.Cmp(want) != 0 {
				t.Errorf("%d×%d: got %v, %v; want %v", n, n, got, err, want)
			}
		}
	}
}
