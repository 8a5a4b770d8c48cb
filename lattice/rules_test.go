package lattice

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/oracle"
)

// problemOf copies a case's fields by name.
func problemOf(c oracle.Case) (p Problem) {
	for field, value := range reflect.ValueOf(c.Spec).Fields() {
		if own := reflect.ValueOf(&p).Elem().FieldByName(field.Name); own.IsValid() && field.Name != "To" {
			own.Set(value.Convert(own.Type()))
		}
	}
	return p
}

// checkRules runs a test on many more cases than rapid's default, since each is tiny.
func checkRules(t *testing.T, check func(t *rapid.T, c oracle.Ruled, p Problem)) {
	rapid.Check(t, func(t *rapid.T) {
		for range 6 {
			c := oracle.WithRules.Draw(t, "case")
			check(t, c, problemOf(c.Case))
		}
	})
}

func TestRulesCountAsBruteForceDoes(t *testing.T) {
	checkRules(t, func(t *rapid.T, c oracle.Ruled, p Problem) {
		options, modulus := drawOptions(t)
		want := cells.For(modulus, 2).Reduce(big.NewInt(int64(len(c.Paths))))
		for _, m := range []Method{Auto, Formula, Sparse, Sweep, Walk} {
			got, err := Solve(t.Context(), p, append(options, WithMethod(m), WithVerify())...)
			if errors.Is(err, ErrInvalid) && m != Auto && m != Walk {
				continue
			}
			if err != nil || got.Count.Cmp(want) != 0 || p.Shortest && *got.Length != len(c.Paths[0].Steps) {
				t.Fatalf("%s gives %+v, %v; want %v", m, got, err, want)
			}
		}
		part, err := CountShard(t.Context(), p, 1, 1)
		if got, mergeErr := Merge(t.Context(), []Shard{part}); err != nil || mergeErr != nil || got.Int64() != int64(len(c.Paths)) {
			t.Fatalf("a shard gives %v, %v, %v", got, err, mergeErr)
		}
	})
}

func TestPatternsMatchAsBruteForceDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			c := oracle.Words.Draw(t, "case")
			if got, err := Count(t.Context(), problemOf(c.Case)); !errors.Is(err, ErrLimit) && (err != nil || got.Int64() != int64(len(c.Paths))) {
				t.Fatalf("got %v, %v; want %d", got, err, len(c.Paths))
			}
		}
	})
}

// Brute force can't reach counts of several words, but the plain DP can.
func TestLongPathsWithRulesPassTheirCheckAndRankBothWays(t *testing.T) {
	long := oracle.WithRules.Filter(func(c oracle.Ruled) bool { return c.IsTimed() && c.Axes() == 1 })
	rapid.Check(t, func(t *rapid.T) {
		p := problemOf(long.Draw(t, "case").Case)
		p.Shortest, p.Stop, p.Blocked, p.Length = false, "", nil, new(rapid.IntRange(50, 70).Draw(t, "length"))
		if p.MaxLength != nil {
			p.MaxLength = new(*p.Length + 9)
		}
		p.FreeEnd = p.Dims == nil && p.Targets == nil
		result, err := Solve(t.Context(), p, WithVerify())
		index, indexErr := NewIndex(t.Context(), p)
		if err != nil || indexErr != nil || index.Count().Cmp(result.Count) != 0 {
			t.Fatalf("got %v, %v, and an index with %v", result.Count, err, indexErr)
		}
		if result.Count.Sign() == 0 {
			return
		}
		rank := new(big.Int).Div(result.Count, big.NewInt(3))
		paths, err := index.Unrank(t.Context(), rank)
		if back, backErr := index.Rank(t.Context(), paths...); err != nil || backErr != nil || back[0].Cmp(rank) != 0 {
			t.Fatalf("the rank %v comes back as %v, %v, %v", rank, back, err, backErr)
		}
	})
}

func samePath(got Path, want graph.Path) bool {
	return slices.Equal(got.path.From, want.From) && slices.Equal(got.path.Steps, want.Steps)
}

func TestRulesListAndParseAsBruteForceDoes(t *testing.T) { checkRules(t, checkListing) }

func checkListing(t *rapid.T, c oracle.Ruled, p Problem) {
	index, err := NewIndex(t.Context(), p)
	if err != nil || index.Count().Int64() != int64(len(c.Paths)) {
		t.Fatalf("%v; want %d paths", err, len(c.Paths))
	}
	texts := map[string]int{}
	for _, path := range c.Paths {
		texts[fmt.Sprint(c.PointsOf(path))]++
	}
	rank := rapid.IntRange(0, len(c.Paths)).Draw(t, "offset")
	offset := WithOffset(big.NewInt(int64(rank)))
	var lines [2][]byte
	for path, err := range Paths(t.Context(), p, offset) {
		if err != nil || rank == len(c.Paths) || !samePath(path, c.Paths[rank]) {
			t.Fatalf("path %d is %v, %v", rank, path, err)
		}
		text, _ := path.Append(nil, FormatPoints)
		parsed, err := index.Parse(string(text))
		if unique := texts[fmt.Sprint(path.Points())] == 1; unique != (err == nil) || unique && !samePath(parsed, c.Paths[rank]) {
			t.Fatalf("%s, of %d paths, is read as %v, %v", text, texts[fmt.Sprint(path.Points())], parsed.path, err)
		}
		object, _ := path.Append(nil, FormatJSON)
		if parsed, err := index.Parse(string(object)); bytes.Contains(object, []byte("word")) && (err != nil || !samePath(parsed, c.Paths[rank])) {
			t.Fatalf("%s is read as %v, %v", object, parsed.path, err)
		}
		lines[0], lines[1] = fmt.Appendln(lines[0], path), fmt.Appendf(lines[1], "{\"rank\":\"%d\",%s\n", rank, object[1:])
		rank++
	}
	for i, format := range []Format{FormatDefault, FormatJSON} {
		var written bytes.Buffer
		if err := WritePaths(t.Context(), &written, p, format, offset); err != nil || rank != len(c.Paths) || !bytes.Equal(written.Bytes(), lines[i]) {
			t.Fatalf("%v after %d of %d paths; wrote\n%.400s\nwant\n%.400s", err, rank, len(c.Paths), &written, lines[i])
		}
	}
}

func TestRulesGiveTheTablesAndSharesOfBruteForce(t *testing.T) {
	checkRules(t, func(t *rapid.T, c oracle.Ruled, p Problem) {
		want := map[string]int{}
		for _, path := range c.Paths {
			for step, point := range c.PointsOf(path) {
				if !c.IsTimed() {
					step = 0
				}
				want[fmt.Sprint(step, point)]++
			}
		}
		var rows [][]int
		for cell, err := range Table(t.Context(), p) {
			if err != nil || cell.Through.Int64() != int64(want[fmt.Sprint(cell.Step, cell.Point)]) || c.HasMemory() != (cell.FromStart == nil) {
				t.Fatalf("got %+v, %v; want %v", cell, err, want)
			}
			rows = append(rows, append([]int{cell.Step}, cell.Point...))
		}
		if len(rows) != len(want) || !slices.IsSortedFunc(rows, slices.Compare) {
			t.Fatalf("got the rows %v, want %v", rows, want)
		}
		index, _ := NewIndex(t.Context(), p)
		err := index.Shares(t.Context(), func(step int, point []int, share float64) {
			key := fmt.Sprint(step, point)
			if math.Abs(share*float64(len(c.Paths))-float64(want[key])) > 1e-6 {
				t.Fatalf("%s has the share %v, want %d of %d", key, share, want[key], len(c.Paths))
			}
			delete(want, key)
		})
		if err != nil || len(want) > 0 {
			t.Fatalf("%v, and no share for %v", err, want)
		}
	})
}

// termsWithRules draws problems that differ from one in their ends.
func termsWithRules(t *rapid.T, p Problem) (terms []Problem) {
	for range 5 {
		term, more := p, rapid.IntRange(0, 4).Draw(t, "more steps")
		if p.MaxLength != nil {
			term.MaxLength = new(*p.MaxLength + more - 1)
		} else if p.Length != nil {
			term.Length = new(*p.Length + more - 1)
		}
		for i := 0; i < more && p.Dims != nil && p.MaxLength == nil; i++ {
			term.Dims = oracle.Add(term.Dims, rapid.SampledFrom(p.Steps).Draw(t, "step"))
		}
		terms = append(terms, term)
	}
	if p.Shortest {
		terms = []Problem{p, p} // a further target may have no path, and an endless search
	}
	return terms
}

func TestSequencesWithRulesAgreeWithSeparateCounts(t *testing.T) {
	checkRules(t, func(t *rapid.T, _ oracle.Ruled, p Problem) {
		terms := termsWithRules(t, p)
		options, _ := drawOptions(t)
		i := 0
		for got, err := range Sequence(t.Context(), slices.Values(terms), append(options, WithMethod(Walk))...) {
			if want, wantErr := Count(t.Context(), terms[i], options...); err != nil || wantErr != nil || got.Count.Cmp(want) != 0 {
				t.Fatalf("term %d: got %v, %v; want %v, %v", i, got.Count, err, want, wantErr)
			}
			i++
		}
	})
}
