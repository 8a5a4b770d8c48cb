package lattice

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// The examples of each field of Problem. Each pair of problems differs in that
// field, and so in its count.
var fieldExamples = func() map[string][][2]Problem {
	board, point, delannoy := []int{4, 4}, []int{1, 2}, named("delannoy", 2)
	horse, rook := obstacles.Horse(4, 1), [][]int{{1, 0}, {2, 0}, {3, 0}, {0, 1}, {0, 2}, {0, 3}}
	square, simple := obstacles.Outside([]int{0, 0}, []int{2, 2}), named("simple", 2)
	walks := Problem{Dims: []int{2, 2}, Blocked: square, Steps: simple, Length: new(8)}
	avoiding, hamiltonian, trails := walks, Problem{Dims: []int{2, 2}, Blocked: square, Hamiltonian: true}, walks
	avoiding.SelfAvoiding, trails.Trail = true, true
	rising, _ := obstacles.NumberMap([][]int{{0, 1}, {1, 2}})
	uneven, _ := obstacles.NumberMap([][]int{{0, 1}, {0, 2}})
	return map[string][][2]Problem{
		"Start":        {{{Targets: &Box{board, board}, Starts: &Box{[]int{0, 0}, point}}, {Targets: &Box{board, board}, Starts: &Box{[]int{0, 0}, point}, Start: []string{"x!=y"}}}},
		"Cells":        {{{Dims: board, Forbid: []string{"[cell=1]D"}, Cells: rising.Cells}, {Dims: board, Forbid: []string{"[cell=1]D"}, Cells: uneven.Cells}}},
		"SelfAvoiding": {{walks, avoiding}},
		"Hamiltonian":  {{{Dims: []int{2, 2}, Blocked: square, SelfAvoiding: true}, hamiltonian}},
		"Trail":        {{walks, trails}},
		"From":         {{{Dims: board, Blocked: horse}, {Dims: board, Blocked: horse, From: point}}},
		"Dims":         {{{Dims: board}, {Dims: point}}},
		"To":           {{{To: board}, {To: point}}, {{From: point, To: board, Blocked: horse}, {From: point, To: []int{4, 5}, Blocked: horse}}},
		"FreeEnd":      {{{Dims: board, Length: new(8)}, {FreeEnd: true, From: []int{0, 0}, Length: new(8)}}},
		"Length":       {{{Dims: board}, {Dims: board, Length: new(7)}}, {{Dims: board, Steps: delannoy}, {Dims: board, Steps: delannoy, Length: new(6)}}},
		"Steps":        {{{Dims: board}, {Dims: board, Steps: delannoy}}},
		"StepBox":      {{{Dims: board}, {Dims: board, StepBox: &Box{[]int{0, 0}, point}}}},
		"Via":          {{{Dims: board}, {Dims: board, Via: [][]int{point}}}, {{Dims: board, Steps: delannoy}, {Dims: board, Steps: delannoy, Via: [][]int{point}}}},
		"Names":        {{{Dims: board, Steps: delannoy, Names: "ABC", Forbid: []string{"AA"}}, {Dims: board, Steps: delannoy, Names: "BAC", Forbid: []string{"AA"}}}},
		"Starts":       {{{Targets: &Box{board, board}}, {Targets: &Box{board, board}, Starts: &Box{[]int{0, 0}, point}}}},
		"Targets":      {{{Targets: &Box{point, board}}, {Targets: &Box{point, []int{4, 3}}}}},
		"End":          {{{Targets: &Box{point, board}}, {Targets: &Box{point, board}, End: []string{"x!=y"}}}},
		"Stop":         {{{Dims: board}, {Dims: board, Stop: "x=y>0"}}},
		"MaxLength":    {{{Dims: board, Steps: delannoy, Length: new(5)}, {Dims: board, Steps: delannoy, Length: new(5), MaxLength: new(6)}}},
		"MinLength":    {{{Dims: board, Steps: delannoy}, {Dims: board, Steps: delannoy, MinLength: new(6)}}, {{Dims: board, MinLength: new(8)}, {Dims: board, MinLength: new(9)}}},
		"Slide":        {{{Dims: board, Steps: rook, Blocked: horse}, {Dims: board, Steps: rook, Blocked: horse, Slide: true}}},
		"StatIs":       {{{Dims: board, Stats: []string{"RD: 1/2"}, StatIs: "1/2.."}, {Dims: board, Stats: []string{"RD: 1/2"}, StatIs: "3/2.."}}},
		"Shortest":     {{{Dims: board, Steps: delannoy}, {Dims: board, Steps: delannoy, Shortest: true}}},
		"BlockedEdges": {{{Dims: board}, {Dims: board, BlockedEdges: [][2][]int{{point, {2, 2}}}}}},
		"Forbid":       {{{Dims: board}, {Dims: board, Forbid: []string{"RRR"}}}, {{Dims: board, Via: [][]int{point}}, {Dims: board, Via: [][]int{point}, Forbid: []string{"RRR"}}}},
		"Require":      {{{Dims: board}, {Dims: board, Require: []string{"RRR"}}}},
		"Weights":      {{{Dims: board}, {Dims: board, Weights: []string{"R: 2"}}}, {{Dims: board}, {Dims: board, Weights: []string{"RD: 2"}}}},
		"Stats":        {{{Dims: board, Stats: []string{"RD"}, MaxStat: new(2)}, {Dims: board, Stats: []string{"RD", "RD"}, MaxStat: new(2)}}},
		"MinStat":      {{{Dims: board, Stats: []string{"RD"}, MinStat: new(1)}, {Dims: board, Stats: []string{"RD"}, MinStat: new(2)}}},
		"MaxStat":      {{{Dims: board, Stats: []string{"RD"}, MaxStat: new(1)}, {Dims: board, Stats: []string{"RD"}, MaxStat: new(2)}}},
		"Blocked":      {{{Dims: board}, {Dims: board, Blocked: horse}}, {{Dims: board, Via: [][]int{point}}, {Dims: board, Via: [][]int{point}, Blocked: horse}}},
	}
}()

// A new field fails this test until it has an example, and then until everything
// that reads a problem has heard of it.
func TestEveryFieldOfAProblemIsKnownEverywhere(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Problem]()) {
		if field.IsExported() && len(fieldExamples[field.Name]) == 0 {
			t.Errorf("Problem.%s has no example", field.Name)
		}
		for _, pair := range fieldExamples[field.Name] {
			without, with := reflect.ValueOf(pair[0]).FieldByIndex(field.Index), reflect.ValueOf(pair[1]).FieldByIndex(field.Index)
			if reflect.DeepEqual(without.Interface(), with.Interface()) {
				t.Errorf("the example of %s doesn't differ in it", field.Name)
			}
			t.Run(field.Name, func(t *testing.T) { checkFieldIsKnown(t, pair) })
		}
	}
}

func checkFieldIsKnown(t *testing.T, pair [2]Problem) {
	var counts, fingerprints []string
	for _, p := range pair {
		c, err := newCall(t.Context(), &p, compile.ForPaths, nil)
		if err != nil {
			t.Fatal(err)
		}
		listed := 0
		for _, err := range Paths(t.Context(), p) {
			if err == nil {
				listed++
			}
		}
		want := strconv.Itoa(listed)
		if len(p.Weights) > 0 { // which can't be listed, so ask the table for the paths through the start
			for cell, err := range Table(t.Context(), p) {
				if err != nil {
					t.Fatal(err)
				}
				want = cell.Through.String()
				break
			}
		}
		for _, name := range count.Names() {
			m := Method(name)
			if got, err := Count(t.Context(), p, WithMethod(m)); got.String() != want && (err == nil || m == Auto || m == Walk && c.Graph.Avoids == nil) {
				t.Errorf("%s gives %v, %v, but the graph lists %s", m, got, err, want)
			}
		}
		for _, size := range []plain.Size{{Last: 99, Box: c.Graph.Region.Box}, {Box: c.Graph.Region.Box, States: 1e9, Last: 99}} { // which choose its two traversals
			if got, err := plain.PlanTally(oracle.Job(1), &c.Problem, size, 1e9+7).Run(oracle.Job(1)); err != nil || fmt.Sprint(sumOf(got)) != want {
				t.Errorf("the plain DP gives %v, %v, but the graph lists %s", got, err, want)
			}
		}
		part, err := CountShard(t.Context(), p, 1, 1)
		counts, fingerprints = append(counts, want), append(fingerprints, fmt.Sprint(part.stored.Fingerprint, err))
	}
	if counts[0] == counts[1] {
		t.Errorf("the graph has %s paths either way", counts[0])
	}
	if fingerprints[0] == fingerprints[1] {
		t.Error("a shard has the same fingerprint either way, and isn't refused")
	}
	for _, m := range []Method{Auto, Walk} { // walk shares a pass wherever it can
		if m == Walk && (pair[1].SelfAvoiding || pair[1].Hamiltonian || pair[1].Trail) {
			m = "search"
			if !pair[0].SelfAvoiding {
				continue
			}
		}
		var terms []string
		for result, err := range Sequence(t.Context(), slices.Values(pair[:]), WithMethod(m)) {
			if err != nil {
				t.Fatal(err)
			}
			terms = append(terms, result.Count.String())
		}
		if !slices.Equal(terms, counts) {
			t.Errorf("a sequence gives %v, want %v", terms, counts)
		}
	}
}

func sumOf(tally plain.Tally) (sum uint64) {
	for _, ways := range tally {
		sum += ways
	}
	return sum
}

// With a StepBox, as with Steps, a table has only the points that are on a path.
func TestATableKnowsAStepBox(t *testing.T) {
	cells := 0
	for cell, err := range Table(t.Context(), Problem{Dims: []int{4, 4}, StepBox: &Box{[]int{1, 1}, []int{2, 2}}}) {
		if cells++; err != nil || cell.Through.Sign() == 0 {
			t.Errorf("got %+v, %v", cell, err)
		}
	}
	if cells != 9 {
		t.Errorf("got %d cells, want 9", cells)
	}
}
