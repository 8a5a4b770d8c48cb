package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// distances holds how many steps the shortest path to each state has. The shortest
// paths are then those that are at every state as early as any path can be, so a DP
// needs to visit each state only once: on the level of its distance.
//
// They are the best paths (best.go) when every step costs 1. A breadth-first search meets the states in order of
// that cost, so it needs no list of the arcs, and can stop at the first end even if the region has no bounds.
type distances struct {
	// One of these two has them.
	*stateNumbers
	flood *Flooded

	levels []reached
}

// reached is what the search found on one level.
type reached struct {
	states int
	bits   float64 // from any one start, fewer than 2^bits shortest paths lead there
}

// isEarliest reports whether t, which follows the point in at, is the fewest steps in which any path reaches the
// state.
func (d *distances) isEarliest(at []int, mode int) bool {
	if d.flood != nil {
		return d.flood.IsAt(at[:len(at)-1], d.flood.classes[mode], at[len(at)-1])
	}
	return int(d.get(at, d.representatives[mode])) == at[len(d.shifts)]+1
}

// distances returns nil unless only the shortest paths count.
func (g *Graph) distances() *distances {
	if g.Spread == nil {
		return nil
	}
	return g.Spread.shortest
}

// Flood returns the flood that has found the graph's shortest paths, or nil if no flood did.
func (g *Graph) Flood() *Flooded {
	if d := g.distances(); d != nil {
		return d.flood
	}
	return nil
}

// Reached returns how many states the search for the shortest paths has reached: in all, and at any one distance.
func (g *Graph) Reached() (states, widest float64) {
	for _, level := range g.Spread.shortest.levels {
		states, widest = states+float64(level.states), max(widest, float64(level.states))
	}
	return states, widest
}

// isLate reports whether only the shortest paths count, and some path reaches the state in fewer than t steps.
func (g *Graph) isLate(at []int, mode int) bool {
	return g.distances() != nil && !g.distances().isEarliest(at, mode)
}

// KeepShortest restricts a graph that has a Spread to its shortest paths. It finds the first level on
// which a path can end, and the distances up to there.
//
// A searcher begins, since an end may be near. Once that has taken as long as a flood needs to get ready, the flood
// starts afresh.
func (g *Graph) KeepShortest(job work.Job) error {
	spread, axes := g.Spread, g.Axes()
	s, err := g.newSearcher(job, g.ZonesReadTime())
	if err != nil {
		return err
	}
	d := &distances{stateNumbers: s.stateNumbers}
	g.Unreachable = g.Hopeless()
	var level []int
	flood, cost := s.planFlood()
	err = s.start()
	for bits, next := 0.0, make([]int, axes+1); err == nil && !g.Unreachable; s.depth++ {
		if flood != nil && s.visits >= FloodVisits && float64(s.visits)*VisitSeconds >= cost.Seconds &&
			job.Afford(cost) == nil {
			d = &distances{flood: flood}
			if d.levels, err = flood.run(s); err == nil && flood.Ends != nil {
				spread.First, spread.Last, spread.shortest = len(d.levels)-1, len(d.levels)-1, d
				return nil
			}
			g.Unreachable, s.depth = err == nil, len(d.levels)
			break
		}
		level, s.next = s.next, level[:0]
		d.levels = append(d.levels, reached{len(level) / (axes + 2), bits})
		for state := range slices.Chunk(level, axes+2) {
			if s.mayEnd(state[:axes+1], state[axes+1]) {
				spread.First, spread.Last = s.depth, s.depth
				if s.values == nil { // otherwise its modes aren't the graph's, and the length must do
					spread.shortest = d
				}
				return g.shrinkRegion(s.box)
			}
		}
		most := 1 // ways in which a shortest path can go on from any one state
		for rest := level; len(rest) > 0 && err == nil; rest = rest[axes+2:] {
			var ways int
			ways, err = s.expand(rest[:axes+2], next)
			most = max(most, ways)
		}
		bits += math.Log2(float64(most)) * (1 + 1e-9)
		g.Unreachable = len(s.next) == 0
	}
	spread.Last = len(d.levels)
	if _, isOver := errors.AsType[*fault.ResourceError](err); isOver {
		return fmt.Errorf("no path of up to %d steps reaches an end, and the search for one must stop: %w", s.depth-1, err)
	}
	return err
}
