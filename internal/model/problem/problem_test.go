package problem

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

func TestSetFillsInWhatASpecLeavesOut(t *testing.T) {
	box := &polytope.Box{Lo: []int{0, 0}, Hi: []int{1, 1}}
	for want, spec := range map[string]Spec{
		"[0 0] {[2 -1] -1} [[1 0] [0 -1]] [] false":          {Dims: []int{2, -1}},
		"[5 5] {[5 8] 3} [[0 1]] [] false":                   {From: []int{5, 5}, Dims: []int{0, 3}, Length: new(3)},
		"[0 0] {[] 4} [[1 0] [0 1]] [] false":                {From: []int{0, 0}, FreeEnd: true, Length: new(4)},
		"[0 0] {[3 3] -1} [[1 0] [0 1]] [[1 1] [2 1]] false": {Dims: []int{3, 3}, Via: [][]int{{2, 1}, {1, 1}}},
		"[0 0] {[3 3] 0} [[1 0] [0 1]] [] true":              {Dims: []int{3, 3}, MaxLength: new(9)},
		"[1 1] {[-2 -2] -1} [[-1 0] [0 -1]] [] true":         {Starts: box, Targets: &polytope.Box{Lo: []int{-2, -2}, Hi: []int{-2, -2}}},
		"[0 0] {[3 3] -1} [[1 0] [0 1]] [] false":            {Dims: []int{3, 3}, MinLength: new(6), Slide: true},
	} {
		var p Problem
		if err := p.Set(t.Context(), &spec); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(p.From, p.End, p.Steps.Vectors(), p.Via, p.Rules != nil); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSetNamesEachMistake(t *testing.T) {
	board, box := []int{3, 3}, &polytope.Box{Lo: []int{-1, -1}, Hi: []int{1, 1}}
	for want, spec := range map[string]Spec{
		"no target":                    {From: board},
		"both a target and a free end": {Dims: board, FreeEnd: true},
		"is negative":                  {Dims: board, Length: new(-1)},
		"has 1 axes":                   {Dims: board, Via: [][]int{{1}}},
		"beyond the limit":             {From: []int{1e18}, Dims: []int{1}},
		"back to where it was":         {Dims: board, Steps: [][]int{{1, 1}, {-1, 0}, {0, -1}}},
		"in the set twice":             {Dims: board, Steps: [][]int{{1, 1}, {1, 1}}},
		"both sides":                   {From: []int{0, 0}, Targets: box},
		"can't be given a length":      {Dims: board, Shortest: true, Length: new(6)},
		"need a statistic":             {Dims: board, MinStat: new(1)},
		"no step joins":                {Dims: board, BlockedEdges: [][2][]int{{{0, 0}, {2, 0}}}},
		`the rule forbid "R("`:         {Dims: board, Forbid: []string{"R("}},
		`the rule weight "R"`:          {Dims: board, Weights: []string{"R"}},
	} {
		if err := new(Problem).Set(t.Context(), &spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// fill makes a value, and all that it holds, other than zero.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Array:
		fill(v.Index(0))
	case reflect.Struct:
		fill(v.Field(0))
	case reflect.Interface:
		v.Set(reflect.ValueOf(map[bool]any{true: fault.ErrLimit, false: new(shape.Horse)}[v.Type().Name() == "error"]))
	case reflect.String:
		v.SetString("text")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// clearInnermost undoes the last step of fill in place, as a caller who reuses a slice would.
func clearInnermost(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		clearInnermost(v.Elem())
	case reflect.Slice, reflect.Array:
		clearInnermost(v.Index(0))
	case reflect.Struct:
		clearInnermost(v.Field(0))
	default:
		v.SetZero()
	}
}

func TestEveryFieldHasARoleAndIsCopiedAndCompared(t *testing.T) {
	for i, role := range roles {
		var spec Spec
		field, name := reflect.ValueOf(&spec).Elem().Field(i), reflect.TypeFor[Spec]().Field(i).Name
		fill(field)
		if !slices.Contains([]Role{Frame, Obstacle, Filter}, role) || !spec.Has(role) {
			t.Errorf("%s has the role %q", name, role)
		}
		clone := spec.Clone()
		if !reflect.DeepEqual(clone, spec) || !clone.SameText(&spec) {
			t.Errorf("%s isn't copied", name)
		}
		if clearInnermost(field); name == "Cells" { // which never change, and so are shared
			field.SetZero()
			clone.Cells.Width = 1
		}
		isEnd := slices.Contains([]string{"From", "Dims", "Targets", "Length", "MaxLength", "MinStat", "MaxStat"}, name)
		if reflect.DeepEqual(clone, spec) || clone.SameText(&spec) != isEnd {
			t.Errorf("a change to %s reaches the copy, or isn't noticed", name)
		}
		if clone.Drop(role); !reflect.ValueOf(clone).IsZero() {
			t.Errorf("%s isn't dropped", name)
		}
	}
}
