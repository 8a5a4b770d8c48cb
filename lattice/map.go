package lattice

import (
	"slices"

	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/obstacles"
)

// MapProblem returns the problem of crossing a map, from its marked start, or else the top
// left cell, to its marked target, or else the bottom right.
//
// Two kinds of map are an error to count while the problem keeps those corners. One is a
// MovingAI map with a wall in either. The other is a map of 0s and 1s with a 1 in both,
// where 1 may mean open; MapOptions.Walls settles that.
func MapProblem(m obstacles.Map) Problem {
	corners := &mapCorners{[]int{0, 0}, []int{m.Width - 1, m.Height - 1}}
	p := Problem{From: slices.Clone(corners.start), To: slices.Clone(corners.target), Blocked: m.Blocked, corners: corners}
	if m.Start != nil {
		p.From, corners.start = slices.Clone(m.Start), nil
	}
	if m.Target != nil {
		p.To, corners.target = slices.Clone(m.Target), nil
	}
	return p
}

// mapCorners are the ends that MapProblem chose for want of markers. A marked end is nil.
type mapCorners struct{ start, target []int }

// checkCorners judges those of the chosen ends that the caller has left as they were.
func (p *Problem) checkCorners() error {
	var kept [][]int
	for _, end := range [][2][]int{{p.corners.start, p.From}, {p.corners.target, p.To}} {
		if end[0] != nil && slices.Equal(end[0], end[1]) {
			kept = append(kept, end[0])
		}
	}
	return boardfile.CheckDefaultEnds(p.Blocked, kept, len(kept) < 2)
}
