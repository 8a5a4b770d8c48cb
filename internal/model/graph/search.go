package graph

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A searcher is a breadth-first search of a graph's states. It has two uses. For the shortest paths it stops at the
// first end, and keeps each state's distance (shortest.go). Otherwise it goes everywhere, and lists the states and the
// arcs between them (states.go). In a large bounded region, a flood takes over the first of those jobs (flood.go).
type searcher struct {
	*stateNumbers
	graph   *Graph
	job     work.Job
	lasting *polytope.Polytope // holds every point of a path
	isOpen  func(point []int) bool
	isEnd   func(point []int) bool
	values  *valueModes // nil unless only some values of the statistic count
	listed  *States     // nil unless the states are being listed

	scratch Scratch
	next    []int        // the states of the level being found: each a point, t and a mode
	box     polytope.Box // the bounding box of the points met so far
	depth   int          // the steps to the states being visited
	visits  int          // in all
	checked int          // when the limits were last looked at
	began   time.Time
}

// stateNumbers is the result of a search: a number for each state, which is −1 if no path may be at the state's
// point.
type stateNumbers struct {
	pages
	// representatives has for each mode the first mode with the same future. Such modes differ only in how a path may
	// enter them, so at one point they make one state.
	representatives []int
}

func (g *Graph) newSearcher(job work.Job, withTime bool) (s *searcher, err error) {
	s = &searcher{graph: g, job: job, isEnd: g.EndsAt, box: g.Starts().Clone(), began: time.Now()}
	lasting := &polytope.Polytope{Box: g.Region.Box}
	if spread := g.Spread; spread != nil {
		// A limit on the last point holds at every point, if no step can bring a path back within it.
		canReturn := func(limit polytope.Fence) bool {
			return slices.ContainsFunc(g.Steps.Vectors(), func(step []int) bool { return limit.Dot(step).Sign() < 0 })
		}
		lasting = polytope.New(g.Region.Box, slices.DeleteFunc(slices.Clone(spread.Limits), canReturn))
		noEnd := spread.Ends.Tester()
		s.isEnd = func(point []int) bool { return spread.Ends.Box.Contains(point) && !noEnd(point) }
	}
	blocks := g.Region.Tester()
	s.lasting = lasting
	s.isOpen = func(point []int) bool { return lasting.Contains(point) && !blocks(point) }
	if g.Statistic != nil && g.Statistic.IsBounded() {
		s.values, err = newValueModes(g)
		withTime = withTime || slices.ContainsFunc(g.Effects, func(e Effect) bool {
			return slices.Contains(e.Adds.Reads(), g.Axes())
		})
	}
	s.stateNumbers = &stateNumbers{newPages(g.Axes(), withTime), representativesOf(g.Modes)}
	return s, err
}

// representativesOf returns for each mode the first mode that has the same arcs, and in which paths end in the same
// way.
func representativesOf(modes []Mode) (representatives []int) {
	var futures vec.Index
	var firsts []int
	for m, mode := range modes {
		future := []int{-1}
		if mode.Ends {
			future[0] = int(mode.AtEnd)
		}
		for _, arc := range mode.Arcs {
			future = append(future, int(arc.Step), int(arc.To), int(arc.Effect))
		}
		number, isNew := futures.Add(future)
		if isNew {
			firsts = append(firsts, m)
		}
		representatives = append(representatives, firsts[number])
	}
	return representatives
}

// mayEnd reports whether a path may end in a state, whatever its length.
func (s *searcher) mayEnd(at []int, mode int) bool {
	return s.graph.Modes[s.values.own(mode)].Ends && s.isEnd(at[:len(at)-1]) && s.values.mayEnd(mode, at)
}

// start visits the states in which paths begin.
func (s *searcher) start() error {
	starts, found := s.graph.Starts().Intersect(s.graph.Region.Bounds())
	for at := append(slices.Clone(starts.Lo), 0); found; found = starts.Next(at[:len(starts.Lo)]) {
		for m, mode := range s.graph.Modes {
			if mode.Starts {
				s.listed.addArc(s.visit(at, none, m, mode.AtStart), mode.AtStart)
			}
		}
		if err := s.watch(); err != nil {
			return err
		}
	}
	return nil
}

// expand visits all that one step leads to from a state. It returns how many of those a path may enter.
func (s *searcher) expand(state, next []int) (ways int, err error) {
	axes, steps := len(s.shifts), s.graph.Steps.Vectors()
	if slices.Min(state[:axes]) < -fault.MaxCoordinate || slices.Max(state[:axes]) > fault.MaxCoordinate {
		return 0, ErrTooFar
	}
	next[axes] = state[axes] + 1
	for _, arc := range s.graph.Modes[s.values.own(state[axes+1])].Arcs {
		if s.graph.ObstructsFrom(&s.scratch, state[:axes], arc.Step) {
			continue
		}
		for axis, x := range steps[arc.Step] {
			next[axis] = state[axis] + x
		}
		if number := s.visit(next, state[axes+1], int(arc.To), arc.Effect); number > 0 {
			s.listed.addArc(number, arc.Effect)
			ways++
		}
	}
	return ways, s.watch()
}

// visit returns the number of the state that an arc or a start leads to, or 0 if a path may not enter the state. If
// the states are being listed, a state's number is its node. Otherwise the number is 1 more than the state's
// distance, and a path may enter the state only at the time t that equals its distance.
func (s *searcher) visit(at []int, from, mode int, effect int32) int32 {
	s.visits++
	pair := s.values.after(from, s.representatives[mode], effect, at)
	if pair == none {
		return 0
	}
	point, where := at[:len(s.shifts)], s.add(at, pair)
	number, own := s.number(where), int32(at[len(s.shifts)]+1)
	if *number == 0 && !s.isOpen(point) {
		*number = -1
	}
	if *number < 0 || *number > 0 && *number != own && s.listed == nil || !s.graph.InZone(mode, at) {
		return 0
	}
	if *number == 0 {
		if *number = own; s.listed != nil {
			*number = s.listed.addNode(where)
		}
		s.next = append(append(s.next, at...), pair)
		s.box.Include(point)
	}
	return *number
}

// watch returns an error if the search is cancelled, or is over the limits on time or memory. It looks only once in
// many visits.
func (s *searcher) watch() error {
	const visitsBetweenChecks, levelBytes, garbageFactor = 1 << 14, 16, 3
	if s.visits-s.checked < visitsBetweenChecks {
		return nil
	}
	s.checked = s.visits
	if s.depth > math.MaxInt32-2*visitsBetweenChecks || s.listed != nil && s.visits > math.MaxInt32/2 {
		return fault.Limitf("the search of the states has met its limit of 2^31 steps, or 2^30 arcs")
	}
	bytes := s.bytes() + s.values.bytes() + s.listed.bytes() + garbageFactor*(8*cap(s.next)+levelBytes*s.depth)
	return cmp.Or(s.job.Err(), s.job.Afford(work.Cost{Bytes: float64(bytes), Seconds: time.Since(s.began).Seconds()}))
}
