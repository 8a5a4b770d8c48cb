package boardfile

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// CheckDefaultEnds takes the corners of a map that serve as a problem's ends for want of
// markers. It returns an error where walls in them suggest that the user meant something
// other than a count of 0. If choseAnEnd, the user has given the start or the target.
func CheckDefaultEnds(blocked shape.Set, corners [][]int, choseAnEnd bool) error {
	for grid := range shape.Find[*shape.Grid](blocked) {
		walls := slices.DeleteFunc(slices.Clone(corners), func(corner []int) bool { return !grid.Contains(corner) })
		switch {
		case len(walls) == 0:
		case grid.MovingAI:
			return fault.Invalidf("a MovingAI map marks no ends, and its corner %s is a wall; "+
				"give the ends with Problem.From and Problem.To",
				problem.Format(walls[0]))
		case grid.Binary && !choseAnEnd && len(walls) == len(corners):
			return fault.Invalidf("the map has a 1 where paths start and end, so 1 could mean open; " +
				"if it does, give MapOptions.Walls 0, and if 1 is a wall, MapOptions.Walls 1")
		}
	}
	return nil
}
