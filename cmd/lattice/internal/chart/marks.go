package chart

import (
	"cmp"
	"maps"
	"slices"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// landmark is a role, and the coordinates that are shown of a state that has it.
type landmark struct {
	role draw.Role
	x, y int
}

func (s *charting) severalStarts() bool {
	return !slices.Equal(s.graph.Starts().Lo, s.graph.Starts().Hi)
}

// leastLength returns the fewest steps that a path may have, by the problem's length.
func (s *charting) leastLength() int {
	least, _ := s.graph.Lengths()
	return max(least, 0)
}

func (s *charting) mayStart(point []int) bool {
	_, found := s.graph.StartMode(state(point, 0))
	return found
}

// note marks a state that is on some path, if it is one of several starts or ends.
func (s *charting) note(u []int) {
	const mostMarks = 1 << 16 // more would cover a picture anyway
	rules, point, step := s.asked.Rules, u[:s.stepAxis], u[s.stepAxis]
	if rules == nil || !rules.Spread || len(s.marked) > mostMarks {
		return
	}
	x, y := s.Axes.project(u)
	if s.severalStarts() && step == 0 && rules.Starts.Contains(point) && s.mayStart(point) {
		s.marked[landmark{draw.Start, x, y}] = slices.Clone(u)
	}
	if (rules.Targets != nil || rules.Ends != nil) && step >= s.leastLength() && s.graph.EndsAt(point) {
		s.marked[landmark{draw.Target, x, y}] = slices.Clone(u)
	}
}

// landmarks yields the start, the target and the via points, as states. Of several
// starts or ends, it yields those that have been noted.
func (s *charting) landmarks(yield func(draw.Role, []int) bool) {
	p := s.asked
	more := s.severalStarts() || yield(draw.Start, state(p.From, 0))
	if more && p.To != nil && (len(s.marked) == 0 || !s.showsStep()) {
		more = yield(draw.Target, state(p.To, s.leastLength()))
	}
	for i := 0; more && i < len(s.Spec.Via); i++ {
		more = yield(draw.Via, state(s.Spec.Via[i], 0))
	}
	order := func(a, b landmark) int {
		return cmp.Or(cmp.Compare(b.role, a.role), cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
	}
	for _, mark := range slices.SortedFunc(maps.Keys(s.marked), order) {
		more = more && yield(mark.role, s.marked[mark])
	}
}

// addMarks adds the landmarks and the closed edges that are on the board.
func (s *charting) addMarks(b *draw.Board) {
	seen := map[draw.Mark]bool{}
	for role, u := range s.landmarks {
		if mark := (draw.Mark{Role: role, Spot: s.Axes.spot(b, u)}); !seen[mark] && s.Axes.cell(b, u) != nil {
			b.Marks, seen[mark] = append(b.Marks, mark), true
		}
	}
	for _, edge := range s.Spec.BlockedEdges {
		closed := draw.Edge{Text: vec.Format(edge[0]) + ":" + vec.Format(edge[1])}
		p, q := state(edge[0], 0), state(edge[1], 0)
		if !s.showsStep() && s.Axes.cell(b, p) != nil && s.Axes.cell(b, q) != nil {
			closed.Ends = [2]draw.Spot{s.Axes.spot(b, p), s.Axes.spot(b, q)}
		}
		b.Edges = append(b.Edges, closed)
	}
}
