package symmetry

import (
	"math"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// An arrival rules out points that are too far from the ends for the steps that are left. It
// looks at each axis of a group, or at the sum of all the axes.
type arrival struct{ lo, hi, slowest, fastest float64 }

// allows has a margin that covers the rounding.
func (a *arrival) allows(x, steps, size float64) bool {
	margin := 1e-9 * (size + math.Abs(a.lo) + math.Abs(a.hi) + steps*(math.Abs(a.slowest)+math.Abs(a.fastest)))
	return x+a.slowest*steps-margin <= a.hi && x+a.fastest*steps+margin >= a.lo
}

// setArrivals makes one for each group, and then one for the sum.
func (s *quotient) setArrivals(ends []stepset.End) {
	g := s.graph
	targets := polytope.Box{Lo: g.Target(), Hi: g.Target()}.Clone()
	if len(ends) > 0 {
		targets = polytope.Box{Lo: ends[0].To, Hi: ends[0].To}.Clone()
	}
	s.arrivals = nil
	if !s.timed || targets.Lo == nil {
		return
	}
	for _, end := range ends {
		targets.Include(end.To)
	}
	// A rate of 0 is always allowed, since paths may end early.
	targets, s.arrivals = s.common(targets), make([]arrival, len(s.Groups)+1)
	sum := &s.arrivals[len(s.Groups)]
	for group, axes := range s.Groups {
		own := &s.arrivals[group]
		own.lo, own.hi = float64(targets.Lo[group]), float64(targets.Hi[group])
		sum.lo, sum.hi = sum.lo+own.lo*float64(len(axes)), sum.hi+own.hi*float64(len(axes))
	}
	for _, kind := range s.kinds {
		var down, up float64
		for _, c := range kind.changes {
			own, total := &s.arrivals[c.group], float64(c.by)*float64(s.most(c))
			own.slowest, own.fastest = min(own.slowest, float64(c.by)), max(own.fastest, float64(c.by))
			if c.count == anyCount {
				down, up = down+min(total, 0), up+max(total, 0)
			} else {
				down, up = down+total, up+total
			}
		}
		sum.slowest, sum.fastest = min(sum.slowest, down), max(sum.fastest, up)
	}
}
