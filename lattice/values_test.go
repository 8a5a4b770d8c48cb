package lattice

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/model/corridor"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// This file holds maps of values and best paths to a brute force that shares nothing with the engine. Each rule is
// written twice: as text for the problem, and as Go for the brute force.

type walked struct {
	points [][]int
	steps  []int
	stat   *big.Rat
}

type valued struct {
	Problem
	cells   [][]*big.Rat
	walls   [][]int
	mayStep func(path []int, from, to []int) bool // the last of the path's steps leads to the second point
	adds    func(path []int, at []int) *big.Rat   // at the start, the path has no steps
	weight  func(w walked) *big.Rat
	starts  func(at []int) bool
	ends    func(at []int) bool
	wants   func(s *big.Rat) bool
	longest int
	simple  bool // no path that counts lands on a point twice
}

func (v *valued) cell(at []int) *big.Rat { return v.cells[at[1]][at[0]] }

func (v *valued) isOpen(at []int) bool {
	isAt := func(wall []int) bool { return slices.Equal(wall, at) }
	return min(at[0], at[1]) >= 0 && at[1] < len(v.cells) && at[0] < len(v.cells[0]) && !slices.ContainsFunc(v.walls, isAt)
}

// paths lists them in the order of Paths.
func (v *valued) paths() (all []walked) {
	var walk func(w walked)
	walk = func(w walked) {
		at := w.points[len(w.points)-1]
		hasVia := v.Via == nil || slices.ContainsFunc(w.points, func(p []int) bool { return slices.Equal(p, v.Via[0]) })
		if v.ends(at) && hasVia && len(w.steps) >= *cmp.Or(v.Length, v.MinLength, new(0)) && v.wants(w.stat) {
			all = append(all, w)
		}
		for i, step := range v.Steps {
			next, steps := oracle.Add(at, step), append(slices.Clip(w.steps), i)
			returns := slices.ContainsFunc(w.points, func(p []int) bool { return slices.Equal(p, next) })
			if len(steps) <= v.longest && v.isOpen(next) && v.mayStep(steps, at, next) && (!v.simple || !returns) {
				walk(walked{append(slices.Clip(w.points), next), steps, new(big.Rat).Add(w.stat, v.adds(steps, next))})
			}
		}
	}
	for x := range v.cells[0] {
		for y := range v.cells {
			if at := []int{x, y}; v.isOpen(at) && v.starts(at) {
				walk(walked{[][]int{at}, nil, v.adds(nil, at)})
			}
		}
	}
	keep := func(order func(a, b walked) int) {
		if len(all) > 0 {
			best := slices.MinFunc(all, order)
			all = slices.DeleteFunc(all, func(w walked) bool { return order(w, best) != 0 })
		}
	}
	switch v.StatIs {
	case "min":
		keep(func(a, b walked) int { return a.stat.Cmp(b.stat) })
	case "max":
		keep(func(a, b walked) int { return b.stat.Cmp(a.stat) })
	}
	if v.Shortest {
		keep(func(a, b walked) int { return len(a.steps) - len(b.steps) })
	}
	return all
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func drawValued(t *testing.T, r *rand.Rand) *valued {
	width, height := 2+r.IntN(3), 2+r.IntN(2)
	kind := oneOf(r, "levels", "levels", "length", "rising", "costs", "avoiding")
	unit := oneOf(r, big.NewRat(1, 1), big.NewRat(1, 1), big.NewRat(1, 7), big.NewRat(1e12, 1))
	v := &valued{longest: 99, wants: func(*big.Rat) bool { return true }}
	v.StatIs = oneOf(r, "min", "min", "max", "s%3=0", "s%2=1 and s>2", "s<=4 or s>=9", "3..", "s%(1/2)=0")
	least, kinds := oneOf(r, -2, 0, 1), oneOf(r, 2, 3, 6)
	if kind == "costs" {
		v.StatIs, v.simple, least = "min", true, 1
	}
	isBest := v.StatIs == "min" || v.StatIs == "max"
	if isBest && kind != "avoiding" && r.IntN(5) == 0 {
		unit.SetString("1e30")
	}
	for range height {
		var row []*big.Rat
		for range width {
			row = append(row, new(big.Rat).Mul(unit, big.NewRat(int64(least+r.IntN(kinds)), 1)))
		}
		v.cells = append(v.cells, row)
	}
	m, err := obstacles.NumberMap(v.cells)
	if err != nil {
		t.Fatal(err)
	}
	v.Cells, v.Blocked, v.From, v.To = m.Cells, m.Blocked, []int{0, 0}, []int{width - 1, height - 1}
	if r.IntN(4) == 0 {
		v.walls = [][]int{{r.IntN(width), r.IntN(height)}}
		v.Blocked = obstacles.Union(v.Blocked, obstacles.Box(v.walls[0], v.walls[0]))
	}
	v.drawSteps(r, kind)
	v.drawEnds(r, &Box{[]int{0, 0}, []int{width - 1, height - 1}})
	v.drawScores(r, kind)
	return v
}

func (v *valued) drawSteps(r *rand.Rand, kind string) {
	v.Steps, v.Names = [][]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, "RDLU"
	v.mayStep = func([]int, []int, []int) bool { return true }
	switch kind {
	case "levels":
		v.Steps = append(v.Steps[:2], oneOf(r, nil, nil, [][]int{{1, 1}}, [][]int{{2, 0}, {1, -1}})...)
		if r.IntN(4) == 0 {
			v.Forbid = []string{"RR"}
			v.mayStep = func(path, _, _ []int) bool { return len(path) < 2 || path[len(path)-1]+path[len(path)-2] > 0 }
		}
	case "length":
		v.longest = 2 + r.IntN(4)
		v.Length, v.MaxLength = new(oneOf(r, 1, v.longest)), &v.longest
	case "rising":
		v.Forbid = []string{"[cell<=cell(x-dx,y-dy)]"}
		v.mayStep = func(_, from, to []int) bool { return v.cell(to).Cmp(v.cell(from)) > 0 }
	case "avoiding":
		v.SelfAvoiding, v.simple = true, true
	}
	switch choice := r.IntN(8); {
	case kind == "length" || choice < 4:
	case choice < 6:
		v.Shortest = true
	case kind == "costs":
	case choice == 6:
		v.MinLength = new(1 + r.IntN(3))
	default:
		v.Via = [][]int{{1, r.IntN(2)}}
	}
}

func (v *valued) drawEnds(r *rand.Rand, board *Box) {
	from, to, value := v.From, v.To, v.cells[1][1]
	v.starts = func(at []int) bool { return slices.Equal(at, from) }
	v.ends = func(at []int) bool { return slices.Equal(at, to) }
	if r.IntN(3) == 0 {
		v.From, v.Starts, v.Start = nil, board, []string{"cell<=cell(1,1) and x<2"}
		v.starts = func(at []int) bool { return v.cell(at).Cmp(value) <= 0 && at[0] < 2 }
	}
	if r.IntN(3) == 0 {
		v.To, v.End = nil, []string{"cell>=" + value.RatString(), "x+y>1"}
		v.ends = func(at []int) bool { return v.cell(at).Cmp(value) >= 0 && at[0]+at[1] > 1 }
	}
}

func (v *valued) drawScores(r *rand.Rand, kind string) {
	zero := new(big.Rat)
	v.Stats, v.adds = []string{"^|.: cell"}, func(_, at []int) *big.Rat { return v.cell(at) }
	switch choice := r.IntN(5); {
	case choice == 0:
		v.Stats = []string{".: cell"}
		v.adds = func(path, at []int) *big.Rat {
			if path == nil {
				return zero
			}
			return v.cell(at)
		}
	case choice == 1 && kind != "costs":
		v.Stats = append(v.Stats, "RD: 2^y")
		v.adds = func(path, at []int) *big.Rat {
			if n := len(path); n >= 2 && path[n-2] == 0 && path[n-1] == 1 {
				return new(big.Rat).Add(v.cell(at), big.NewRat(1<<at[1], 1))
			}
			return v.cell(at)
		}
	}
	isMultiple := func(s *big.Rat, over, under int64) bool { return new(big.Rat).Quo(s, big.NewRat(over, under)).IsInt() }
	above := func(s *big.Rat, n int64) int { return s.Cmp(big.NewRat(n, 1)) }
	if wants := map[string]func(s *big.Rat) bool{
		"s%3=0":         func(s *big.Rat) bool { return isMultiple(s, 3, 1) },
		"s%2=1 and s>2": func(s *big.Rat) bool { return s.IsInt() && !isMultiple(s, 2, 1) && above(s, 2) > 0 },
		"s<=4 or s>=9":  func(s *big.Rat) bool { return above(s, 4) <= 0 || above(s, 9) >= 0 },
		"3..":           func(s *big.Rat) bool { return above(s, 3) >= 0 },
		"s%(1/2)=0":     func(s *big.Rat) bool { return isMultiple(s, 1, 2) },
	}[v.StatIs]; wants != nil {
		v.wants = wants
	}
	v.weight = func(walked) *big.Rat { return big.NewRat(1, 1) }
	if r.IntN(4) == 0 {
		v.Weights = []string{"R: (-2/3)^(y-1)"}
		v.weight = func(w walked) *big.Rat {
			product := big.NewRat(1, 1)
			for i, step := range w.steps {
				if step == 0 {
					product.Mul(product, []*big.Rat{big.NewRat(-3, 2), big.NewRat(1, 1), big.NewRat(-2, 3)}[w.points[i][1]])
				}
			}
			return product
		}
	}
}

func residueOf(f *big.Rat, m int64) *big.Rat {
	z := new(big.Int).ModInverse(f.Denom(), big.NewInt(m))
	return new(big.Rat).SetInt(z.Mod(z.Mul(z, f.Num()), big.NewInt(m)))
}

func (v *valued) checkMeasures(t *testing.T, paths []walked) {
	want := map[Measure]*big.Rat{MeasureCount: new(big.Rat), MeasureSum: new(big.Rat)}
	for _, w := range paths {
		want[MeasureCount].Add(want[MeasureCount], v.weight(w))
		want[MeasureSum].Add(want[MeasureSum], new(big.Rat).Mul(v.weight(w), w.stat))
	}
	if len(paths) > 0 {
		order := func(a, b walked) int { return a.stat.Cmp(b.stat) }
		want[MeasureMin], want[MeasureMax] = slices.MinFunc(paths, order).stat, slices.MaxFunc(paths, order).stat
	}
	for _, measure := range []Measure{MeasureCount, MeasureSum, MeasureMin, MeasureMax} {
		for _, method := range []Method{Auto, Walk, "best", "chain"} {
			options := []Option{WithMeasure(measure), WithMethod(method)}
			if method == Auto {
				options = append(options, WithVerify())
			}
			got, err := Solve(t.Context(), v.Problem, options...)
			switch {
			case err != nil && method != Auto && strings.Contains(err.Error(), "doesn't fit"):
				continue
			case want[measure] == nil && errors.Is(err, ErrInvalid) && strings.Contains(err.Error(), "no path"):
				continue
			case err != nil || want[measure] == nil || got.Rat().Cmp(want[measure]) != 0:
				t.Fatalf("the %s by %s is %v, %v; want %v", measure, method, got.Rat(), err, want[measure])
			case (v.StatIs == "min" || v.StatIs == "max") && fmt.Sprint(got.Stat) != fmt.Sprint(want[MeasureMin]):
				t.Fatalf("the %s by %s has the statistic %v, want %v", measure, method, got.Stat, want[MeasureMin])
			case measure == MeasureMin || measure == MeasureMax:
				continue
			}
			got, err = Solve(t.Context(), v.Problem, append(options, WithModulus(25))...)
			if err != nil || got.Rat().Cmp(residueOf(want[measure], 25)) != 0 {
				t.Fatalf("the %s by %s modulo 25 is %v, %v; want that of %v", measure, method, got.Rat(), err, want[measure])
			}
		}
	}
}

func (v *valued) checkPaths(t *testing.T, paths []walked) {
	var got, want []string
	through := map[string]int64{}
	for _, w := range paths {
		want = append(want, fmt.Sprint(w.points))
		for step, point := range w.points {
			if v.Length == nil && !v.Shortest {
				step = 0
			}
			through[fmt.Sprint(step, point)]++
		}
	}
	index, err := NewIndex(t.Context(), v.Problem)
	if err != nil {
		t.Fatal(err)
	}
	for path, err := range Paths(t.Context(), v.Problem) {
		if err != nil {
			t.Fatal(err)
		}
		if rank := len(got); rank < 3 || rank == len(want)-1 {
			ranks, rankErr := index.Rank(t.Context(), path)
			same, err := index.Unrank(t.Context(), big.NewInt(int64(rank)))
			if err := cmp.Or(rankErr, err); err != nil || ranks[0].Int64() != int64(rank) || same[0].String() != path.String() {
				t.Fatalf("path %d, %v, has the rank %v, and that rank the path %v: %v", rank, path, ranks, same, err)
			}
		}
		got = append(got, fmt.Sprint(path.Points()))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the paths are %v, want %v", got, want)
	}
	table := map[string]int64{}
	for cell, err := range Table(t.Context(), v.Problem) {
		if err != nil {
			t.Fatal(err)
		}
		table[fmt.Sprint(cell.Step, cell.Point)] = cell.Through.Int64()
	}
	if !maps.Equal(table, through) {
		t.Fatalf("the table is %v, want %v", table, through)
	}
}

func TestValuesAgreeWithBruteForce(t *testing.T) {
	oracle.Set(t, &corridor.LeastCells, 0)
	trials, several := 400, 0
	if testing.Short() {
		trials = 40
	}
	for seed := range trials {
		v := drawValued(t, rand.New(rand.NewPCG(uint64(seed), 25)))
		paths := v.paths()
		if len(paths) > 1 {
			several++
		}
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if v.checkMeasures(t, paths); v.Weights == nil {
				v.checkPaths(t, paths)
			}
			if best := v.StatIs; best == "min" && !v.Shortest && len(paths) > 0 { // which the measure finds by itself
				v.StatIs = ""
				if got, err := CountRat(t.Context(), v.Problem, WithMeasure(MeasureMin)); err != nil || got.Cmp(paths[0].stat) != 0 {
					t.Fatalf("the least statistic is %v, %v; want %v", got, err, paths[0].stat)
				}
			}
		})
		if !passed {
			t.Fatalf("%+v\nwith the cells %v and the walls %v", v.Problem, v.cells, v.walls)
		}
	}
	if several < trials/5 {
		t.Errorf("only %d of %d problems had several paths", several, trials)
	}
}
