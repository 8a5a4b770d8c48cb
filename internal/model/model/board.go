package model

import (
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// plainBoard is the storage of the commonest route: the default steps in 2D, from
// the origin. Setting that without loops takes a fifth off a tiny count.
type plainBoard struct {
	from, to, lo, hi, sides [2]int
	moves                   [2]Move
	legs                    [1]Problem
}

func isPlainBoard(s *Spec) bool {
	moves := func(d int) bool { return d != 0 && -fault.MaxCoordinate <= d && d <= fault.MaxCoordinate }
	return len(s.Dims) == 2 && moves(s.Dims[0]) && moves(s.Dims[1]) &&
		(s.From == nil || len(s.From) == 2 && s.From[0]|s.From[1] == 0) &&
		s.Steps == nil && s.Length == nil && len(s.Via) == 0 && !s.FreeEnd
}

// setPlainBoard does what setAny would.
func (r *Route) setPlainBoard(spec *Spec) error {
	b, x, y := &r.board, spec.Dims[0], spec.Dims[1]
	b.from, b.to, b.sides = [2]int{}, [2]int{x, y}, [2]int{max(x, -x), max(y, -y)}
	b.lo, b.hi = [2]int{min(x, 0), min(y, 0)}, [2]int{max(x, 0), max(y, 0)}
	b.moves = [2]Move{{0, x>>63 | 1}, {1, y>>63 | 1}}
	r.From, r.End, r.Legs = b.from[:], End{b.to[:], AnyLength}, b.legs[:]
	r.Steps = Steps{Unit: true, Moves: b.moves[:], axes: 2}
	leg := &b.legs[0]
	leg.From, leg.End, leg.Steps, leg.Blocked = r.From, r.End, &r.Steps, spec.Blocked
	leg.Unreachable, leg.Independent, leg.Sides, leg.space = false, true, b.sides[:], nil
	return leg.Region.Compile(spec.Blocked, polytope.Box{Lo: b.lo[:], Hi: b.hi[:]})
}
