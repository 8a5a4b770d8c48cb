package lattice

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestPathsParseBackToTheirRanksInEveryFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Boxes(30, oracle.Any|oracle.Via), oracle.Walks(5, oracle.Any|oracle.Via)).Draw(t, "case")
		index, err := NewIndex(t.Context(), problemOf(c))
		if err != nil {
			t.Fatal(err)
		}
		want := c.List()
		rank := rapid.IntRange(0, len(want)).Draw(t, "offset")
		for path, err := range Paths(t.Context(), problemOf(c), WithOffset(big.NewInt(int64(rank)))) {
			if err != nil || !slices.EqualFunc(path.Points(), c.Points(want[rank]), slices.Equal) {
				t.Fatalf("path %d is %v, %v", rank, path, err)
			}
			for _, format := range []Format{FormatDefault, FormatLetters, FormatChinese, FormatArrows, FormatVectors, FormatPoints, FormatJSON} {
				text, err := path.Append(nil, format)
				if err != nil && (format == FormatLetters || format == FormatChinese || format == FormatArrows) {
					continue
				}
				parsed, err := index.Parse(string(text))
				ranks, rankErr := index.Rank(t.Context(), parsed, path)
				if err != nil || rankErr != nil || ranks[0].Int64() != int64(rank) || ranks[1].Int64() != int64(rank) {
					t.Fatalf("%s has the ranks %v, %v, %v; want %d", text, ranks, err, rankErr, rank)
				}
			}
			rank++
		}
		if rank != len(want) {
			t.Fatalf("the listing ended at %d of %d", rank, len(want))
		}
	})
}

func TestSamplesAreUniform(t *testing.T) {
	for name, p := range map[string]Problem{
		"open board":    {Dims: []int{2, -2, 1}},
		"blocked board": {Dims: []int{6, 6}, Blocked: obstacles.Horse(3, 2)},
		"via":           {Dims: []int{4, 3}, Via: [][]int{{2, 1}}, Blocked: obstacles.Points([]int{3, 3})},
		"walk":          {Dims: []int{0, 0}, Steps: named("simple", 2), Length: new(6), Blocked: where("min(*)>=0")},
		"free end":      {FreeEnd: true, Steps: [][]int{{1}, {-1}}, Length: new(7), Blocked: where("x>=0")},
		"open space":    {FreeEnd: true, Steps: [][]int{{1}, {-1}, {0}}, Length: new(3)},
	} {
		index, err := NewIndex(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		const each = 200
		paths, seen := int(index.Count().Int64()), map[string]float64{}
		for path, err := range index.Sample(t.Context(), 1, each*paths) {
			if err != nil {
				t.Fatal(err)
			}
			seen[path.String()]++
		}
		chiSquare, freedom := 0.0, float64(paths-1)
		for _, n := range seen {
			chiSquare += (n - each) * (n - each) / each
		}
		if len(seen) != paths || chiSquare > freedom+4*math.Sqrt(2*freedom) || chiSquare < freedom/10 {
			t.Errorf("%s: %d of %d paths were drawn, with χ² = %.1f", name, len(seen), paths, chiSquare)
		}
	}
}

func TestIndexRefusesWhatIsNotItsOwn(t *testing.T) {
	index, _ := NewIndex(t.Context(), Problem{Dims: []int{2, 2}, Blocked: obstacles.Points([]int{2, 0})})
	for _, other := range []Problem{{Dims: []int{2, 2}}, {Dims: []int{-2, 2}}, {Dims: []int{1, 1, 1}}} {
		for path, err := range Paths(t.Context(), other, WithMaxPaths(1)) {
			if err != nil {
				t.Fatal(err)
			}
			if _, err := index.Rank(t.Context(), path); !errors.Is(err, ErrInvalid) {
				t.Errorf("%v: got %v", path, err)
			}
		}
	}
	if _, err := index.Rank(t.Context(), Path{}); !errors.Is(err, ErrInvalid) {
		t.Errorf("the zero path: got %v", err)
	}
	for _, rank := range []*big.Int{nil, big.NewInt(-1), index.Count()} {
		if _, err := index.Unrank(t.Context(), rank); !errors.Is(err, ErrInvalid) {
			t.Errorf("rank %v: got %v", rank, err)
		}
	}
}

func TestIndexOfATubeWalksIt(t *testing.T) {
	oracle.SkipIfShort(t)
	tube := Problem{Dims: []int{1000, 1000, 1000, 1000}, Blocked: where("(x-y)^2+(y-z)^2+(z-w)^2 < 9")}
	index, err := NewIndex(t.Context(), tube, WithMaxMemory(30<<20))
	if want, _ := Count(t.Context(), tube); err != nil || index.Count().Cmp(want) != 0 {
		t.Errorf("a tube, whose box no sweep could hold: %v", err)
	}
}

func TestIndexServesManyGoroutines(t *testing.T) {
	index, _ := NewIndex(t.Context(), Problem{Dims: []int{20, 20}})
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			landings := 0.0
			if err := index.Shares(t.Context(), func(_ int, _ []int, share float64) { landings += share }); err != nil || math.Abs(landings-41) > 1e-9 {
				t.Errorf("a path lands on %v points, %v", landings, err)
			}
		})
	}
	all.Wait()
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"RRDDR", "右右下下右", "[1,0][1,0][0,1][0,1][1,0]", "(0,0) (1,0)", `{"points":[[0,0],[1,0]]}`, "[[0,0]]", "[", "()", `{"points":[]}`} {
		f.Add(seed)
	}
	index, _ := NewIndex(f.Context(), Problem{Dims: []int{3, 2}, Blocked: obstacles.Points([]int{0, 2})})
	f.Fuzz(func(t *testing.T, text string) {
		path, err := index.Parse(text)
		if err != nil {
			if !errors.Is(err, ErrInvalid) && !errors.Is(err, ErrLimit) {
				t.Fatalf("an error of no kind: %v", err)
			}
			return
		}
		ranks, err := index.Rank(t.Context(), path)
		if back, _ := index.Unrank(t.Context(), ranks...); err != nil || back[0].String() != path.String() {
			t.Fatalf("%v came back as %v, %v", path, back, err)
		}
	})
}
