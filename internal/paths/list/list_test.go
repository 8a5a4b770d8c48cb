package list

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var listable = rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Via), oracle.Boxes(45, 0), oracle.Walks(6, oracle.Any|oracle.Via))

func TestSearchAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := listable.Draw(t, "case")
		want := c.List()
		first := rapid.IntRange(0, len(want)).Draw(t, "offset")
		var got [][]stepset.Index
		err := Each(oracle.Job(1), c.Graph(), Range{big.NewInt(int64(first)), math.MaxInt}, func(path graph.Path) bool {
			got = append(got, slices.Clone(path.Steps))
			return true
		})
		if err != nil || !slices.EqualFunc(got, want[first:], slices.Equal) {
			t.Fatalf("got %v, %v; want %v", got, err, want[first:])
		}
	})
}

func TestWriteAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oracle.Set(t, &endingBits, rapid.SampledFrom([]float64{0, 3, endingBits}).Draw(t, "ending bits"))
		oracle.Set(t, &cacheBytes, rapid.SampledFrom([]int{0, cacheBytes}).Draw(t, "cache"))
		oracle.Set(t, &streamedBytes, rapid.SampledFrom([]float64{0, streamedBytes}).Draw(t, "streamed"))
		c := listable.Draw(t, "case")
		paths := c.List()
		for _, format := range []string{"", pathtext.Chinese, pathtext.Points, pathtext.JSON} {
			notation, err := pathtext.New(format, pathtext.AlphabetOf(c.Graph()))
			if err != nil {
				continue
			}
			listing := Range{new(big.Int), math.MaxInt}
			first := 0
			if len(paths) > 0 && rapid.Bool().Draw(t, "part") {
				first, listing.Limit = rapid.IntRange(0, len(paths)-1).Draw(t, "offset"), rapid.IntRange(0, len(paths)).Draw(t, "limit")
				listing.Offset = big.NewInt(int64(first))
			}
			var got, want bytes.Buffer
			for i, path := range paths[first:][:min(listing.Limit, len(paths)-first)] {
				line := notation.AppendPath(nil, graph.Path{From: c.From, Steps: path})
				if notation.Ranked {
					line = fmt.Appendf(nil, `{"rank":"%d",%s`, first+i, line[1:])
				}
				want.Write(append(line, '\n'))
			}
			if err := Write(t.Context(), &work.Limits{}, &got, c.Graph(), notation, listing); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Fatalf("%q: %v, and wrote\n%.300s\nwant\n%.300s", format, err, &got, &want)
			}
		}
	})
}

func TestNoDeadEndIsSearchedTwice(t *testing.T) {
	const side = 60
	tests := 0
	pocket := obstacles.Func(func(p []int) bool {
		tests++
		return p[0] > 0 && p[1] == side-1
	})
	s, err := newSearch(oracle.Job(1), oracle.Case{Spec: problem.Spec{Dims: []int{side, side}, Blocked: pocket}}.Graph(), 0)
	if err != nil {
		t.Fatal(err)
	}
	if found, err := s.advance(); !found || s.Steps[0] != 1 || tests > 2*(side+1)*(side+1) {
		t.Errorf("found %v (%v) after testing %d points", s.Steps, err, tests)
	}
}

func TestListingKeepsToTheMemoryLimit(t *testing.T) {
	const side = 1200
	pocket := obstacles.Func(func(p []int) bool { return p[0] > 0 && p[1] == side-1 })
	for name, spec := range map[string]problem.Spec{
		"a long path":    {Dims: []int{1e6, 1e6}, Blocked: obstacles.Horse(9, 9)},
		"many dead ends": {Dims: []int{side, side}, Blocked: pocket},
	} {
		limits, g := &work.Limits{MaxBytes: 64 << 10}, oracle.Case{Spec: spec}.Graph()
		notation, _ := pathtext.New("", pathtext.AlphabetOf(g))
		one := Range{new(big.Int), 1}
		for _, err := range []error{
			Each(limits.Job(t.Context()), g, one, func(graph.Path) bool { return true }),
			Write(t.Context(), limits, io.Discard, g, notation, one),
		} {
			if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Memory {
				t.Errorf("%s: got %v, want the memory limit", name, err)
			}
		}
	}
}

func TestWriteWithRulesAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oracle.Set(t, &endingBits, rapid.SampledFrom([]float64{0, 3}).Draw(t, "ending bits"))
		for range 4 {
			c := oracle.WithRules.Draw(t, "case")
			notation, _ := pathtext.New(pathtext.Points, pathtext.AlphabetOf(c.Graph()))
			first := rapid.IntRange(0, len(c.Paths)).Draw(t, "offset")
			var got, want bytes.Buffer
			for _, path := range c.Paths[first:] {
				want.Write(append(notation.AppendPath(nil, path), '\n'))
			}
			err := Write(t.Context(), &work.Limits{}, &got, c.Graph(), notation, Range{big.NewInt(int64(first)), math.MaxInt})
			if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Fatalf("%v, and wrote\n%.300s\nwant\n%.300s", err, &got, &want)
			}
		}
	})
}
