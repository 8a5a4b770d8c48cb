package chart

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

var roomy = draw.Terminal{Columns: 400, Rows: 200}

// heatOnly is a medium with so many cells and no room for counts.
type heatOnly struct{ columns, rows int }

func (heatOnly) MayFitCounts(_, _ draw.Axis) bool      { return false }
func (heatOnly) FitsCounts(*draw.Board) bool           { return false }
func (m heatOnly) MostCells(_, _ draw.Axis) (int, int) { return m.columns, m.rows }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newChart(t *testing.T, p lattice.Problem) *Chart {
	if p.From == nil {
		p.From = make([]int, len(p.Dims))
	}
	c := &Chart{Problem: p, Spec: request.Spec(p), Index: must(lattice.NewIndex(t.Context(), p)), Axes: DefaultAxes(request.Spec(p))}
	return must(c, c.AddTotal(t.Context()))
}

// eachPrefix visits the end of every walk of at most so many steps, with its length.
func eachPrefix(p lattice.Problem, steps [][]int, at []int, taken, most int, visit func(state []int)) {
	if p.Blocked.Contains(at) {
		return
	}
	visit(state(at, taken))
	for i := 0; i < len(steps) && taken < most; i++ {
		next := slices.Clone(at)
		for axis, x := range steps[i] {
			next[axis] += x
		}
		eachPrefix(p, steps, next, taken+1, most, visit)
	}
}

func TestCountsAreThoseOfBruteForce(t *testing.T) {
	for name, c := range map[string]struct {
		lattice.Problem
		axes    Axes
		longest int
	}{
		"plain":      {lattice.Problem{From: []int{2, -1}, Dims: []int{-4, 5}}, Axes{0, 1}, 9},
		"transposed": {lattice.Problem{From: []int{0, 0}, Dims: []int{5, 3}}, Axes{1, 0}, 8},
		"long steps": {lattice.Problem{From: []int{0, 0}, Dims: []int{5, 5}, Steps: [][]int{{2, 1}, {0, 1}, {1, 0}}}, Axes{0, 1}, 10},
		"slanting":   {lattice.Problem{From: []int{0, 0}, Dims: []int{6, 0}, Steps: [][]int{{1, 1}, {1, -1}, {2, 0}}}, Axes{0, 1}, 6},
		"graph":      {lattice.Problem{From: []int{3}, Dims: []int{1}, Steps: [][]int{{1}, {-1}, {-2}}, Length: new(7)}, Axes{1, 0}, 7},
		"free end":   {lattice.Problem{From: []int{0, 0}, FreeEnd: true, Steps: [][]int{{1, 0}, {-1, 0}, {0, 1}, {0, 0}}, Length: new(5)}, Axes{0, 1}, 5},
	} {
		for seed := range int64(20) {
			p, steps := c.Problem, c.Steps
			if p.Blocked = obstacles.Random(0.2, seed, p.From); steps == nil {
				steps = must(lattice.NamedSteps("unit", p.Dims))
			}
			chart := newChart(t, p)
			chart.Axes = c.axes
			b, want := must(chart.Board(t.Context(), roomy)), make(map[*draw.Cell]int)
			eachPrefix(p, steps, p.From, 0, c.longest, func(u []int) { want[c.axes.cell(b, u)]++ })
			for i := range b.Cells {
				cell := &b.Cells[i]
				if omitted := cell.Count == "" && want[cell] == 0; !omitted && cell.Count != strconv.Itoa(want[cell]) {
					t.Fatalf("%s, seed %d: cell %d has %q, want %d\n%s", name, seed, i, cell.Count, want[cell], roomy.Text(b))
				}
			}
		}
	}
}

func TestHeatIsTheMeanOfListedPathsInEachBin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range []lattice.Problem{
		{Dims: []int{7, -6}, Blocked: obstacles.Random(0.1, 3)},
		{Dims: []int{6, 6}, Via: [][]int{{2, 3}}},
		{Dims: []int{3, 2, 3}, Blocked: obstacles.Points([]int{1, 1, 1})},
		{Dims: []int{2}, Steps: [][]int{{1}, {-1}}, Length: new(10), Blocked: obstacles.Points([]int{-2})},
		{From: []int{-1e18, 1e18}, Dims: []int{4e9, -3e9}, Steps: [][]int{{1e9, 0}, {0, -1e9}}},
		{From: []int{0, 0}, FreeEnd: true, Steps: must(lattice.NamedSteps("knight", []int{1, 1})), Length: new(3)},
	} {
		for range 10 {
			c := newChart(t, p)
			b, visits := must(c.Board(t.Context(), heatOnly{1 + random.IntN(12), 1 + random.IntN(12)})), make(map[*draw.Cell]float64)
			for path, err := range lattice.Paths(t.Context(), c.Problem) {
				for step, point := range must(path, err).Points() {
					visits[c.Axes.cell(b, state(point, step))]++
				}
			}
			if visits[nil] > 0 || len(visits) == 0 {
				t.Fatalf("%v: paths leave the board, or there are none", p)
			}
			for i := range b.Cells {
				points := b.Right.PointsIn(i%b.Right.Cells()) * b.Down.PointsIn(i/b.Right.Cells())
				if want := visits[&b.Cells[i]] / float64(b.Total.Num().Int64()) / float64(points); math.Abs(b.Cells[i].Heat-want) > 1e-9 {
					t.Fatalf("%v: cell %d has heat %v, want %v", p, i, b.Cells[i].Heat, want)
				}
			}
		}
	}
}

func TestProjectedCellIsAWallOnlyIfAllOfItIsBlocked(t *testing.T) {
	blocked := obstacles.Union(obstacles.Box([]int{1, 0, 0}, []int{1, 0, 3}), obstacles.Points([]int{1, 1, 2}))
	b := must(newChart(t, lattice.Problem{Dims: []int{2, 2, 3}, Blocked: blocked}).Board(t.Context(), roomy))
	if whole, part := b.At(1, 0), b.At(1, 1); whole.Cover != 1 || part.Cover != 0.25 || !slices.Equal(b.Summed, []string{"z"}) {
		t.Errorf("covers are %v and %v, summed over %v", whole.Cover, part.Cover, b.Summed)
	}
	if got := b.At(0, 1).Count; got != "10" { // 1 + 2 + 3 + 4
		t.Errorf("the count at (0,1) is %s, want 10", got)
	}
}

func TestCoarseBinsKeepFewObstacles(t *testing.T) {
	blocked := obstacles.Union(obstacles.Horse(250, 250), obstacles.Points([]int{433, 71}), obstacles.Box([]int{77, 300}, []int{77, 499}))
	c := newChart(t, lattice.Problem{Dims: []int{499, 499}, Blocked: blocked})
	c.Horses = [][]int{{250, 250}}
	b := must(c.Board(t.Context(), heatOnly{5, 5}))
	if !b.At(2, 2).Controlled {
		t.Error("the horse is lost")
	}
	b = must(c.Board(t.Context(), heatOnly{10, 10}))
	if !b.At(8, 1).Speck || !b.At(1, 7).Speck || b.At(3, 3).Speck {
		t.Errorf("the specks are wrong:\n%s", roomy.Text(b))
	}
}

func TestLongWalkIsCroppedToWhereItGoes(t *testing.T) {
	p := lattice.Problem{From: []int{0}, FreeEnd: true, Steps: [][]int{{1}, {-1}}, Length: new(400)}
	b := must(newChart(t, p).Board(t.Context(), draw.Figure{}))
	if top := b.Down.First; !b.Cropped || top < 80 || top > 130 || b.Down.Last() != -top || b.Right.Bin != 2 {
		t.Errorf("cropped: %v, to %+v and %+v", b.Cropped, b.Right, b.Down)
	}
}

func TestLargeBoardMakesSmallFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	end := []int{2000, 2000}
	c := newChart(t, lattice.Problem{Dims: end, Blocked: obstacles.Random(0.05, 7, []int{0, 0}, end)})
	for path, err := range c.Index.Sample(t.Context(), 1, 5) {
		c.Paths = append(c.Paths, must(path, err).Clone())
	}
	b := must(c.Board(t.Context(), draw.Figure{}))
	svg, png := draw.SVG(b), must(draw.PNG(b))
	if len(svg) > 2e6 || len(png) > 2e6 {
		t.Errorf("the SVG has %d bytes and the PNG %d", len(svg), len(png))
	}
	if err := xml.NewDecoder(bytes.NewReader(svg)).Decode(new(struct{})); err != nil {
		t.Error(err)
	}
}

func TestParseAxes(t *testing.T) {
	p := lattice.Problem{From: make([]int, 3), Length: new(2)}
	for text, want := range map[string]Axes{"x,z": {0, 2}, "Y， X": {1, 0}, "x3,x1": {2, 0}, "step,y": {3, 1}, "z": {2, noAxis}} {
		if got, err := ParseAxes(text, request.Spec(p)); err != nil || got != want {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "x,", "x,w", "x,x1", "x,y,z", "x0,y", "x4,y"} {
		if got, err := ParseAxes(text, request.Spec(p)); err == nil {
			t.Errorf("%q gives %v; want an error", text, got)
		}
	}
}
