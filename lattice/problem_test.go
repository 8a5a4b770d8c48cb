package lattice

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestToIsTheStartPlusDims(t *testing.T) {
	cases := rapid.OneOf(oracle.Boxes(60, oracle.Listed|oracle.Via), oracle.Walks(6, oracle.Listed)).Filter(func(c oracle.Case) bool { return !c.FreeEnd })
	rapid.Check(t, func(t *rapid.T) {
		c := cases.Draw(t, "case")
		p := problemOf(c)
		p.To, p.Dims = oracle.Add(c.From, c.Dims), nil
		if got, want := mustCount(t, p), c.Count(0); got.Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestToWithOtherStarts(t *testing.T) {
	var got []string
	terms := []Problem{
		{To: []int{2, -2}},
		{To: []int{2, 2}, Starts: &Box{[]int{0, 0}, []int{1, 0}}},
		{To: []int{1e18, 1}, From: []int{-1e18, 0}},
		{Dims: []int{1, 1}},
	}
	for result, err := range Sequence(t.Context(), slices.Values(terms)) {
		got = append(got, fmt.Sprint(result.Count, err))
	}
	if want := "6 <nil>, 9 <nil>, 2000000000000000001 <nil>, 2 <nil>"; strings.Join(got, ", ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestABadToIsAnErrorInEveryCall(t *testing.T) {
	point := []int{2, 2}
	for cause, problems := range map[string][]Problem{
		"To takes the place": {{To: point, Dims: point}, {To: point, Targets: &Box{point, point}}},
		"the target":         {{To: point, From: []int{1}}},
		"no axes":            {{To: []int{}}},
		"both a target":      {{To: point, FreeEnd: true, Length: new(4)}},
	} {
		for _, p := range problems {
			errs := map[string]error{}
			for name, call := range everyCall {
				errs[name] = call(t.Context(), p)
			}
			requireInvalid(t, errs, cause)
		}
	}
	if got, err := Count(t.Context(), Problem{From: []int{math.MinInt}, To: []int{math.MaxInt}}); err == nil {
		t.Errorf("a displacement that wraps gives %v", got)
	}
}

func TestAMapsProblemGoesBetweenItsMarksOrItsCorners(t *testing.T) {
	for text, want := range map[string]string{
		"...\n.#.\n": "[0 0] [2 1] 1",
		"..S\nE..\n": "[2 0] [0 1] 3",
		".S.\n...\n": "[1 0] [2 1] 2",
		"...\n.E.\n": "[0 0] [1 1] 2",
	} {
		m, err := obstacles.ReadMap(strings.NewReader(text), obstacles.MapOptions{})
		if err != nil {
			t.Fatal(err)
		}
		p := MapProblem(m)
		clear(m.Start) // the problem has its own copies
		clear(m.Target)
		if count, err := Count(t.Context(), p); err != nil || fmt.Sprint(p.From, p.To, count) != want {
			t.Errorf("%q: got %v %v %v, %v; want %s", text, p.From, p.To, count, err, want)
		}
	}
}

func TestAPathsJSONIsReadBack(t *testing.T) {
	for want, p := range map[string]Problem{
		`{"points":[[1,1],[2,1],[2,0]]}`: {From: []int{1, 1}, To: []int{2, 0}},
		`{"points":[[5]]}`:               {From: []int{5}, To: []int{5}},
		`{"points":[[0,0],[1,1]]}`:       {Dims: []int{1, 1}, Steps: named("delannoy", 2)},
	} {
		index, err := NewIndex(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		var texts []string
		for path, err := range Paths(t.Context(), p) {
			text, marshalErr := json.Marshal(path)
			back, parseErr := index.Parse(string(text))
			if err != nil || marshalErr != nil || parseErr != nil || back.String() != path.String() {
				t.Fatalf("%v, %v is %s, %v, and is read as %v, %v", path, err, text, marshalErr, back, parseErr)
			}
			texts = append(texts, string(text))
		}
		if len(texts) == 0 || texts[0] != want {
			t.Errorf("got %v, want %s first", texts, want)
		}
	}
	if text, err := json.Marshal([]Path{{}}); err != nil || string(text) != `[{"points":[]}]` {
		t.Errorf("the zero Path is %s, %v", text, err)
	}
}
