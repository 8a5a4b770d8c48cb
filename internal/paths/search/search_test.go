package search

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestMain(m *testing.M) { oracle.Main(m) }

var listable = rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Stops), oracle.Boxes(45, 0), oracle.Walks(6, oracle.Any|oracle.Stops))

func TestSearchAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := listable.Draw(t, "case")
		s, err := New(oracle.Job(1), c.Route(), nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range c.List() {
			if found, err := s.Next(); !found || !slices.Equal(s.Steps, want) {
				t.Fatalf("path %d is %v (%v, %v), want %v", i, s.Steps, found, err, want)
			}
		}
		if found, err := s.Next(); found || err != nil {
			t.Fatalf("after the last path: %v, %v", s.Steps, err)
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
			notation, err := pathtext.New(format, c.From, c.Vectors())
			if err != nil {
				continue
			}
			listing := Listing{Notation: notation, Rank: new(big.Int), Limit: math.MaxInt}
			first := 0
			if len(paths) > 0 && rapid.Bool().Draw(t, "part") {
				first, listing.Limit = rapid.IntRange(0, len(paths)-1).Draw(t, "offset"), rapid.IntRange(0, len(paths)).Draw(t, "limit")
				listing.Start, listing.Rank = paths[first], big.NewInt(int64(first))
			}
			var got, want bytes.Buffer
			for i, path := range paths[first:][:min(listing.Limit, len(paths)-first)] {
				line := notation.AppendPath(nil, path)
				if notation.Ranked {
					line = fmt.Appendf(nil, `{"rank":"%d",%s`, first+i, line[1:])
				}
				want.Write(append(line, '\n'))
			}
			if err := Write(oracle.Job(oracle.Threads.Draw(t, "threads")), &got, c.Route(), listing); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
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
	s, err := New(oracle.Job(1), oracle.Case{Spec: model.Spec{Dims: []int{side, side}, Blocked: pocket}}.Route(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if found, err := s.Next(); !found || s.Steps[0] != 1 || tests > 2*(side+1)*(side+1) {
		t.Errorf("found %v (%v) after testing %d points", s.Steps, err, tests)
	}
}
