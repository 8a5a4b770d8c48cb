package boardfile

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file refuses to take a map's corners as the ends of its paths, if the map suggests other ends.

// CheckDefaultEnds checks the corners that serve as a problem's ends because the map marks none. It
// returns an error if the map suggests that the user meant other ends. choseAnEnd is true if the user
// has given the start or the target.
func CheckDefaultEnds(blocked shape.Set, corners [][]int, choseAnEnd bool) error {
	for grid := range shape.Find[*shape.Grid](blocked) {
		onWall := slices.IndexFunc(corners, grid.Contains)
		switch {
		case len(corners) == 0:
		case grid.MovingAI && onWall >= 0:
			return fault.Invalidf("a MovingAI map marks no ends, and its corner %s is a wall; "+
				"give the ends with Problem.From and Problem.To", vec.Format(corners[onWall]))
		case grid.Binary && !choseAnEnd && grid.Wall(0, 0) && grid.Wall(grid.Width-1, grid.Height-1):
			return fault.Invalidf("the map has a 1 in the corners where paths start and end, so 1 could mean open; " +
				"if it does, give MapOptions.Walls 0, and if 1 is a wall, MapOptions.Walls 1")
		case grid.LoneWall != 0:
			return fault.Invalidf("the map marks only one end, so its one %s could be the other end or a wall; "+
				"name both ends with MapOptions.Markers, or all the walls with MapOptions.Walls",
				fault.Quote(string(grid.LoneWall)))
		}
	}
	return nil
}

// CheckUnmarked refuses a map of values that has one S, or one E, while a corner serves as that end.
func CheckUnmarked(cells *valuemap.Map, startsAtCorner, endsAtCorner bool) error {
	if cells == nil || cells.Symbols == nil {
		return nil
	}
	s := cells.Symbols
	letter, end, flag := "S", "start", "Problem.From"
	switch {
	case s.LoneS && startsAtCorner:
	case s.LoneE && endsAtCorner:
		letter, end, flag = "E", "target", "Problem.To"
	default:
		return nil
	}
	return fault.Invalidf("the map has one %s, which could be a value or mark the %s; "+
		"for a marker give MapOptions.Markers, as in SE, and for a value give the %[2]s with %s", letter, end, flag)
}
