package model

import (
	"fmt"
	"testing"

	"github.com/latticepath/latticepath/obstacles"
)

func describe(r *Route) string {
	text := fmt.Sprint(r.From, r.End, r.Steps.Unit, r.Steps.Moves, r.Steps.Vectors(), r.Steps.timed)
	for _, leg := range r.Legs {
		text += fmt.Sprint(leg.From, leg.End, leg.Unreachable, leg.Independent, leg.Sides, leg.Region.Box, leg.Region.Points, len(leg.Region.Fences), leg.ends, leg.space)
	}
	return text
}

// A route's storage is reused, and the plain board has a path of its own.
func TestAReusedRouteIsAsGoodAsANewOne(t *testing.T) {
	horse := obstacles.Horse(2, -1)
	specs := []Spec{
		{Dims: []int{5, -4}, Blocked: horse},
		{Dims: []int{-1e18, 7}, From: []int{0, 0}},
		{Dims: []int{5, 0}, Blocked: horse},
		{Dims: []int{5, -4}, From: []int{1, 1}, Via: [][]int{{2, 0}}, Blocked: horse},
		{Dims: []int{3, 3}, From: []int{1, 2}},
		{Dims: []int{1, 2, 3}},
		{Dims: []int{3, 3}, Steps: [][]int{{1, 2}, {2, 1}}, Blocked: obstacles.Outside([]int{0, 0}, []int{2, 9})},
		{Dims: []int{2, 2}, Length: new(3)},
	}
	var reused Route
	for _, first := range specs {
		for _, spec := range specs {
			var fresh Route
			if reused.Set(t.Context(), &first) != nil || reused.Set(t.Context(), &spec) != nil || fresh.setAny(t.Context(), &spec) != nil {
				t.Fatalf("%+v is refused", spec)
			}
			if got, want := describe(&reused), describe(&fresh); got != want {
				t.Errorf("after %+v:\ngot  %s\nwant %s", first, got, want)
			}
		}
	}
}
