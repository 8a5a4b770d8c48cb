package lattice

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/obstacles"
)

func mapProblem(t *testing.T, text string, options obstacles.MapOptions) Problem {
	m, err := obstacles.ReadMap(strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return MapProblem(m)
}

func TestAProblemWithTwoReadingsIsRefusedByEveryCall(t *testing.T) {
	board, line, simple := []int{4, 4}, [][]int{{1}, {-1}}, named("simple", 2)
	upper := where("y>=0")
	for want, p := range map[string]Problem{
		`"^R*D*$"`:           {Dims: board, Require: []string{"R*D*"}},
		`"^(RR|D?)$"`:        {Dims: board, Forbid: []string{"RR|D?"}},
		`"RRR|DDD"`:          {Dims: board, Forbid: []string{"RRR DDD"}},
		`"RR+([^R]|$)"`:      {Dims: board, Stats: []string{"RR+"}, MinStat: new(1)},
		`"D*D{2}"`:           {Dims: board, Stats: []string{"R|D{2,}"}, MinStat: new(1)},
		`Forbid ".[x=0]."`:   {From: []int{0}, Steps: line, Stop: "x=0", Length: new(6)},
		"outside the bounds": {From: []int{0}, Steps: line, Stop: "x<0 or x>3", MaxLength: new(6), Blocked: obstacles.Outside([]int{0}, []int{3})},
		"U is −y":            {FreeEnd: true, Steps: simple, Length: new(3), Blocked: upper, Require: []string{"^U"}},
		"U=0,1":              {FreeEnd: true, Steps: simple, Length: new(3), Forbid: []string{"U[y=1]"}},
		"MapOptions.Walls 0": mapProblem(t, "10\n11\n", obstacles.MapOptions{}),
		"(0,0) is a wall":    mapProblem(t, "type octile\nheight 1\nwidth 2\nmap\nT.\n", obstacles.MapOptions{}),
	} {
		_, countErr := Count(t.Context(), p)
		_, indexErr := NewIndex(t.Context(), p)
		_, planErr := Explain(t.Context(), p)
		_, shardErr := CountShard(t.Context(), p, 1, 1)
		for i, err := range []error{countErr, indexErr, planErr, shardErr} {
			if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("call %d: got %v, want an error with %s", i, err, want)
			}
		}
	}
}

func TestAProblemWithOneReadingIsCounted(t *testing.T) {
	board, line, simple := []int{4, 4}, [][]int{{1}, {-1}}, named("simple", 2)
	upper, chosen := where("y>=0"), mapProblem(t, "10\n01\n", obstacles.MapOptions{})
	chosen.From = []int{0, 0} // which is the default too, and a wall
	for i, test := range []struct {
		p    Problem
		want int64
	}{
		{Problem{Dims: []int{6, 4}, Blocked: where("y <= 2/3*x")}, 23},
		{Problem{Dims: board, Require: []string{"^R*D*$"}}, 1},
		{Problem{Dims: board, Forbid: []string{"R R D"}}, 16},
		{Problem{Dims: board, Stats: []string{"^R+"}, StatIs: "4"}, 1},
		{Problem{From: []int{0}, Steps: line, Stop: "x=0", MaxLength: new(6)}, 1},
		{Problem{FreeEnd: true, Steps: simple, Length: new(2), Blocked: upper, Forbid: []string{"UD|DU"}}, 9},
		{Problem{FreeEnd: true, Steps: simple, Length: new(2), Blocked: where("x>=0"), Require: []string{"^U"}}, 3},
		{Problem{FreeEnd: true, Steps: simple, Names: "RUDL", Length: new(2), Blocked: upper, Require: []string{"^U"}}, 4},
		{Problem{FreeEnd: true, From: []int{0, 0}, Blocked: obstacles.Outside([]int{0, 0}, []int{1, 1})}, 5},
		{mapProblem(t, "10\n11\n", obstacles.MapOptions{Walls: "0"}), 1},
		{chosen, 0},
	} {
		if got, err := Count(t.Context(), test.p, WithVerify()); err != nil || got.Int64() != test.want {
			t.Errorf("problem %d: got %v, %v; want %d", i, got, err, test.want)
		}
	}
}

func TestTheEdgeOfASequenceKeepsItsPlainAnswer(t *testing.T) {
	terms := []Problem{
		{Dims: []int{2, 2}, Require: []string{"R{0}"}},
		{From: []int{0}, Steps: [][]int{{1}, {-1}}, Stop: "x=0", Length: new(2)},
	}
	var got []string
	for result, err := range Sequence(t.Context(), slices.Values(terms)) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, result.Count.String())
	}
	if !slices.Equal(got, []string{"6", "0"}) {
		t.Errorf("got %v", got)
	}
}

func TestAShareSaysWhatItIsAmong(t *testing.T) {
	twoPeaks := Problem{Dims: []int{4, 4}, Blocked: where("y<=x"), Stats: []string{"RD"}, StatIs: "2"}
	for among, want := range map[Among]string{AmongAll: "3/35", AmongUnblocked: "3/7", "": "", "some": ""} {
		got, err := CountRat(t.Context(), twoPeaks, WithMeasure(MeasureShare), WithAmong(among), WithVerify())
		if want == "" && !errors.Is(err, ErrInvalid) || want != "" && (err != nil || got.String() != want) {
			t.Errorf("among %q: got %v, %v; want %s", among, got, err, want)
		}
	}
}
