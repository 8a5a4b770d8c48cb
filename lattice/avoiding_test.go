package lattice

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/count/frontier"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/model/walker"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

type spot = [2]int

// A small board, whose paths are found below by a brute force that shares nothing with the library.
type smallBoard struct {
	Problem
	width, height int
	starts, ends  []spot
	walls, via    []spot
	closedEdge    [2]spot
	least, most   int
}

func drawSmallBoard(r *rand.Rand) *smallBoard {
	b := &smallBoard{width: 1 + r.IntN(4), height: 1 + r.IntN(4), most: 99}
	b.Steps = [][][]int{named("simple", 2), named("simple", 2), named("king", 2), {{1, 0}, {0, 1}, {-1, -1}}, {{2, 0}, {-2, 0}, {1, 1}, {-1, -1}, {0, 1}, {0, -1}}}[r.IntN(5)]
	*[]*bool{&b.SelfAvoiding, &b.SelfAvoiding, &b.Hamiltonian, &b.Trail}[r.IntN(4)] = true
	if len(b.Steps) > 4 || b.Trail {
		b.width, b.height = min(b.width, 3), min(b.height, 3)
	}
	if len(b.Steps) > 4 && b.Trail {
		b.height = min(b.height, 2)
	}
	some := func() spot { return spot{r.IntN(b.width), r.IntN(b.height)} }
	corner, all := []int{b.width - 1, b.height - 1}, []spot{}
	for i := range b.width * b.height {
		all = append(all, spot{i / b.height, i % b.height})
	}
	from, to := some(), some()
	b.starts, b.ends = []spot{from}, []spot{to}
	switch r.IntN(6) {
	case 0:
		b.Starts, b.FreeEnd, b.starts, b.ends = &Box{[]int{0, 0}, corner}, true, all, all
	case 1:
		b.From, b.FreeEnd, b.ends = from[:], true, all
	case 2:
		b.From, b.To, b.ends = from[:], from[:], b.starts
	default:
		b.From, b.To = from[:], to[:]
	}
	b.Blocked = obstacles.Outside([]int{0, 0}, corner)
	if wall := some(); r.IntN(3) == 0 {
		b.walls, b.Blocked = []spot{wall}, obstacles.Union(b.Blocked, obstacles.Points(wall[:]))
	}
	if tail := some(); r.IntN(4) == 0 {
		head := oracle.Add(tail[:], b.Steps[0])
		b.closedEdge, b.BlockedEdges = [2]spot{tail, spot(head)}, [][2][]int{{tail[:], head}}
	}
	if via := some(); r.IntN(6) == 0 {
		b.via, b.Via = []spot{via}, [][]int{via[:]}
	}
	switch r.IntN(7) {
	case 1:
		b.least = r.IntN(6)
		b.MinLength = &b.least
	case 2:
		b.least, b.most = r.IntN(4), 3+r.IntN(6)
		b.Length, b.MaxLength = &b.least, &b.most
	}
	return b
}

// paths lists them in order.
func (b *smallBoard) paths() (found [][]spot) {
	var grow func(path []spot)
	grow = func(path []spot) {
		last, steps := path[len(path)-1], len(path)-1
		closes := !b.Trail && slices.Contains(path[:steps], last)
		if last[0] < 0 || last[0] >= b.width || last[1] < 0 || last[1] >= b.height || slices.Contains(b.walls, last) ||
			steps > b.most || closes && (b.To == nil || last != spot(b.To) || last != path[0] || steps < 3) {
			return
		}
		points := len(path) - map[bool]int{true: 1}[closes]
		if slices.Contains(b.ends, last) && steps >= b.least && (b.via == nil || slices.Contains(path, b.via[0])) &&
			(!b.Hamiltonian || points == b.width*b.height-len(b.walls)) {
			found = append(found, slices.Clone(path))
		}
		for _, step := range b.Steps {
			next, isFree := spot{last[0] + step[0], last[1] + step[1]}, !closes
			isEdge := func(p, q spot) bool { return p == last && q == next || p == next && q == last }
			for i := range steps {
				isFree = isFree && !isEdge(path[i], path[i+1])
			}
			if isFree && !isEdge(b.closedEdge[0], b.closedEdge[1]) {
				grow(append(path, next))
			}
		}
	}
	for _, start := range b.starts {
		grow([]spot{start})
	}
	return found
}

func TestEveryCallAgreesWithABruteForceOnPathsThatAvoidThemselves(t *testing.T) {
	oracle.Set(t, &frontier.FewestColumns, 3)
	byFrontier := 0
	for seed := range oracle.Few(700) {
		oracle.Set(t, &walker.FewSteps, []int{0, 24}[seed%2])
		b := drawSmallBoard(rand.New(rand.NewPCG(uint64(seed), 24)))
		want := b.paths()
		for _, m := range []Method{Auto, "search", "frontier"} {
			got, err := Count(t.Context(), b.Problem, WithMethod(m), WithVerify())
			if m == "frontier" && errors.Is(err, ErrInvalid) {
				continue
			}
			if err != nil || got.Int64() != int64(len(want)) {
				t.Fatalf("seed %d, by %s: got %v, %v, want %d\n%+v", seed, m, got, err, len(want), b)
			}
			if m == "frontier" && len(want) > 1 {
				byFrontier++
			}
		}
		if err := errors.Join(b.checkOrder(t, want), b.checkTable(t, want)); err != nil {
			t.Fatalf("seed %d: %v\n%+v", seed, err, b)
		}
	}
	if byFrontier < oracle.Few(150) {
		t.Errorf("frontier fitted only %d problems", byFrontier)
	}
}

func (b *smallBoard) checkOrder(t *testing.T, want [][]spot) error {
	var listed []Path
	for path, err := range Paths(t.Context(), b.Problem) {
		if err != nil || len(listed) == len(want) || fmt.Sprint(path.Points()) != fmt.Sprint(want[len(listed)]) {
			return errors.Join(fmt.Errorf("path %d is %v", len(listed), path), err)
		}
		listed = append(listed, path.Clone())
	}
	x, err := NewIndex(t.Context(), b.Problem)
	if err != nil || len(listed) != len(want) || len(want) == 0 {
		return errors.Join(err, map[bool]error{false: errors.New("some paths are not listed")}[len(listed) == len(want)])
	}
	place := len(want) * 2 / 3
	ranks, rankErr := x.Rank(t.Context(), listed[place], listed[0])
	paths, unrankErr := x.Unrank(t.Context(), big.NewInt(int64(place)))
	if err := errors.Join(rankErr, unrankErr); err != nil || ranks[0].Int64() != int64(place) || ranks[1].Sign() != 0 ||
		paths[0].String() != listed[place].String() {
		return errors.Join(fmt.Errorf("path %d has the rank %v, and that rank the path %v", place, ranks, paths), err)
	}
	for path, err := range x.Sample(t.Context(), 1, 5) {
		if _, mistake := x.Parse(path.String()); err != nil || mistake != nil {
			return errors.Join(err, mistake)
		}
	}
	return nil
}

func (b *smallBoard) checkTable(t *testing.T, paths [][]spot) error {
	want, got := map[[3]int]int64{}, map[[3]int]int64{}
	for _, path := range paths {
		for step, p := range path {
			if b.MaxLength != nil {
				want[[3]int{step, p[0], p[1]}]++
			} else if slices.Index(path, p) == step {
				want[[3]int{0, p[0], p[1]}]++
			}
		}
	}
	for cell, err := range Table(t.Context(), b.Problem) {
		if err != nil {
			return err
		}
		got[[3]int{cell.Step, cell.Point[0], cell.Point[1]}] = cell.Through.Int64()
	}
	if !maps.Equal(got, want) {
		return fmt.Errorf("the table is %v, want %v", got, want)
	}
	return nil
}

// A weight for each step leaves the table to the frontier method, and one for the start to the listing.
func TestATableByBlockingEachPointAgreesWithTheListing(t *testing.T) {
	oracle.SkipIfShort(t)
	for _, p := range []Problem{{Dims: []int{3, 4}, Trail: true}, {Dims: []int{0, 0}, SelfAvoiding: true, MinLength: new(9)}} {
		p.Blocked = obstacles.Union(obstacles.Outside([]int{0, 0}, []int{3, 4}), obstacles.Points([]int{0, 4}))
		if p.SelfAvoiding {
			p.Blocked = obstacles.Outside([]int{0, 0}, []int{4, 5})
		}
		var tables [2][]string
		for i, weights := range [][]string{{".: 2/3"}, {".: 2/3", "^: 2", "$: 1/2"}} {
			p.Weights = weights
			for cell, err := range Table(t.Context(), p) {
				tables[i] = append(tables[i], fmt.Sprint(cell.Point, cell.Through, cell.Fraction, err))
			}
		}
		if len(tables[0]) < 19 || !slices.Equal(tables[0], tables[1]) {
			t.Errorf("got %v, want %v", tables[0], tables[1])
		}
	}
}

func TestOpenWalksAreTheSameWithTheirArmsAsBits(t *testing.T) {
	triangular := [][]int{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
	for _, steps := range [][][]int{named("simple", 1), named("simple", 2), named("simple", 4), named("knight", 2), triangular} {
		for _, trail := range []bool{false, true} {
			p := Problem{FreeEnd: true, Steps: steps, Length: new(1), MaxLength: new(5), Trail: trail, SelfAvoiding: !trail, Stats: []string{"."}}
			oracle.Set(t, &search.AlwaysArms, true)
			if result, err := Solve(t.Context(), p, WithMethod("search"), WithMeasure(MeasureSum), WithVerify()); err != nil ||
				result.VerifiedBy != "a plain search" {
				t.Errorf("%v: %+v, %v", p, result, err)
			}
		}
	}
}

// The three ways to sample are the diagram, trial and error, and the listing.
func TestSamplesOfPathsThatAvoidThemselvesHaveTheSharesOfTheTable(t *testing.T) {
	const samples = 4000
	board := obstacles.Outside([]int{0, 0}, []int{4, 4})
	for _, p := range []Problem{
		{Dims: []int{4, 4}, Blocked: board, SelfAvoiding: true},
		{Dims: []int{4, 4}, Blocked: board, SelfAvoiding: true, Weights: []string{".: 1/3"}},
		{Dims: []int{0, 0}, Blocked: board, SelfAvoiding: true, MaxLength: new(14)},
		{From: []int{0, 0}, FreeEnd: true, Length: new(9), SelfAvoiding: true, Forbid: []string{"RD"}},
		{Dims: []int{1, 1}, MaxLength: new(8), Trail: true, Weights: []string{"R: 3", "LL: 1/2"}},
	} {
		x, err := NewIndex(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]float64{}
		for path, err := range x.Sample(t.Context(), 7, samples) {
			if err != nil {
				t.Fatal(err)
			}
			for step, point := range path.Points() {
				if p.Length == nil && p.MaxLength == nil {
					step = 0
				}
				seen[fmt.Sprint(step, point)] += 1.0 / samples
			}
		}
		err = x.Shares(t.Context(), func(step int, point []int, share float64) {
			if got := seen[fmt.Sprint(step, point)]; got < share-0.035 || got > share+0.035 {
				t.Errorf("%+v: %.3f of the samples are at %v after step %d, want %.3f", p, got, point, step, share)
			}
		})
		if err != nil {
			t.Error(err)
		}
	}
}
