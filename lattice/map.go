package lattice

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/obstacles"
)

// MapProblem returns the problem of crossing a map, from its marked start, or else the top
// left cell, to its marked target, or else the bottom right.
//
// Where a default corner is probably not what was meant, a count of the problem is an error:
//
//   - A MovingAI map has a wall there.
//   - A map of 0s and 1s has a 1 in both corners, so 1 may mean open.
//   - The map marks one end, and has a single X, @ or * among other walls, which may be the other end.
//   - A map of values has one S or one E, which MapOptions.Markers doesn't name.
//
// Setting From and To settles each of these. MapOptions.Walls also settles the second and the third.
func MapProblem(m obstacles.Map) Problem {
	p := Problem{From: slices.Clone(m.Start), To: slices.Clone(m.Target), Blocked: m.Blocked, Cells: m.Cells}
	if m.Start == nil {
		p.From = p.addCorner(0, 0)
	}
	if m.Target == nil {
		p.To = p.addCorner(m.Width-1, m.Height-1)
	}
	return p
}

// A mapCorner is an end that MapProblem chose for want of a marker.
type mapCorner struct {
	given []int // the very slice that the problem got
	point [2]int
}

// addCorner returns a point, and remembers that it is a default.
func (p *Problem) addCorner(x, y int) []int {
	point := []int{x, y}
	p.corners = append(p.corners, mapCorner{point, [2]int{x, y}})
	return point
}

// checkCorners judges those of the chosen ends that the caller has neither replaced nor changed.
func (p *Problem) checkCorners() error {
	var kept [][]int
	var isKept [2]bool
	for _, corner := range p.corners {
		for i, end := range [][]int{p.From, p.To} {
			if slices.Equal(end, corner.point[:]) && &end[0] == &corner.given[0] {
				kept, isKept[i] = append(kept, end), true
			}
		}
	}
	if isKept[0] && len(p.Start) > 0 {
		return problem.ErrStartInNoBox
	}
	return cmp.Or(
		boardfile.CheckDefaultEnds(p.Blocked, kept, len(kept) < len(p.corners)),
		boardfile.CheckUnmarked((*valuemap.Map)(p.Cells), isKept[0], isKept[1]),
	)
}
